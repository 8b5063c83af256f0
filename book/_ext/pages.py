"""The book's pages."""

import copy
import functools
from pathlib import Path
from typing import Any

from sphinx_external_toc.parsing import parse_toc_yaml
lazy import jupytext

from book._ext.numbers.prose import without_names

ROOT = Path(__file__).resolve().parents[2]


def all_pages() -> list[Path]:
    """Every page in ``_toc.yml``, in reading order."""
    toc = parse_toc_yaml(ROOT / "_toc.yml")

    def walk(name: str) -> list[Path]:
        below = [page for child in toc[name].child_files() for page in walk(child)]
        return [(ROOT / name).with_suffix(".md"), *below]

    return walk(toc.root.docname)


def choose_pages(names: list[str]) -> list[Path]:
    """The pages with these names, or every page if none is given."""
    pages = {page.stem: page for page in all_pages()}
    if unknown := set(names) - set(pages):
        raise SystemExit(
            f"{', '.join(unknown)} is not in _toc.yml. Choose from {', '.join(pages)}."
        )
    return [pages[name] for name in names or pages]


def is_notebook(page: Path) -> bool:
    """Whether the page opens with the front matter that makes it a notebook."""
    return page.read_text(encoding="utf-8").startswith("---\n")


def is_visible(cell: Any) -> bool:
    """Whether a reader sees the code cell's source."""
    return {"remove-input", "remove-cell"}.isdisjoint(cell.metadata.get("tags", []))


def read_cells(page: Path) -> Any:
    """The page as a notebook that has not been run."""
    return copy.deepcopy(_parsed(without_names(page.read_text(encoding="utf-8"))))


@functools.cache
def _parsed(text: str) -> Any:
    return jupytext.reads(text, fmt="md:myst")
