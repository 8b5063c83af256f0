"""What ``check_table`` hands back."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ..widget import get_keys_script
from . import lessons, markup
from .facts import Facts


@dataclass(frozen=True, repr=False, eq=False)
class Report(Facts):
    """Every check on one table and one model, as ``check_table`` returns it."""

    @property
    def summary(self) -> str:
        """The four answers that open the report, as text."""
        return markup.summary_text(self)

    def to_html(self) -> str:
        """Return the report as a whole web page that loads nothing from elsewhere."""
        return str(markup.html(self, "page.html", lessons.public_address))

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> Path:
        """Write ``to_html()`` to a file, and return its path.

        Parameters
        ----------
        path
            Where to write, such as ``"report.html"``.
        overwrite
            Whether to replace a file that is already there.
        """
        path, page = Path(path).expanduser(), self.to_html()
        try:
            with path.open("w" if overwrite else "x", encoding="utf-8") as file:
                file.write(page)
        except FileExistsError:
            raise ValueError(
                f"{str(path)!r} already exists. Choose another name, or pass overwrite=True."
            ) from None
        except OSError as error:
            raise ValueError(
                f"Cannot write {str(path)!r}: {error.strerror}. Choose another place."
            ) from error
        return path

    def __repr__(self) -> str:
        return markup.whole_text(self)

    def _repr_html_(self) -> str:
        return str(markup.html(self, "report.html", lessons.nearest_address)) + get_keys_script()
