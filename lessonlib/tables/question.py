"""How a column is written, and the doubts about it that only the user can settle."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Form = Literal["number", "date", "time"]


@dataclass(frozen=True)
class Style:
    """How a column is written: what the user has said, or what earlier rows have shown."""

    form: Form | None = None
    decimal: str | None = None
    dot_is_decimal: bool = True  # False where 1.234 may be a thousand and more
    unit: str = ""
    dayfirst: bool | None = None
    last_year: int | None = None


class Question(ValueError):
    """The input can be read in several ways, and an argument says which is meant."""

    def __init__(
        self,
        message: str,
        answers: Sequence[dict[str, Any]] = (),
        *,
        column: Hashable = None,
        line: int | None = None,
        cell: str | None = None,
    ) -> None:
        super().__init__(message)
        #: The ways to settle it, each as keyword arguments, such as ``{"dayfirst": True}``.
        self.answers = list(answers)
        #: The column in doubt, if it is one column.
        self.column = column
        #: The line of the file, counted from 1, if the doubt has one.
        self.line = line
        #: A cell that shows the doubt, as it is written.
        self.cell = cell

    @property
    def argument(self) -> str:
        """The argument that most likely settles it."""
        return next(iter(self.answers[0]))


class Doubt(NamedTuple):
    """A cell that can be read in two ways. In a file, it becomes a ``Question``."""

    cell: str
    readings: str  # goes on from the cell: "could be 1.234 or 1234"
    advice: str
    answers: list[dict[str, Any]]
