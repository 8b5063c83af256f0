"""Mark a page's cells for run.js."""

import json
from pathlib import Path

from bs4 import BeautifulSoup

from book._ext.pages import read_cells
from book._ext.running.cells import Cell, list_sources, read_page

NAMES = {"sklearn": "scikit-learn", "scipy": "SciPy", "lessonlib": "the whole of lessonlib"}


def mark_cells(body: BeautifulSoup, source: Path, *, can_run: bool) -> None:
    """Give each runnable cell its key, and say under each other cell where to run it."""
    notebook = read_cells(source)
    cells, program = read_page(source.stem, notebook)
    for box, cell in zip(body.select(".cell:has(.cell_input)"), cells, strict=True):
        if can_run and not cell.obstacle:
            box.attrs |= {"data-code": cell.key, "data-hash": cell.source_hash}
            if cell.is_exercise:
                box["data-exercise"] = ""
        else:
            box["data-notebook-code"] = cell.key
            box.append(_elsewhere(cell, source))
    if body.select_one("[data-code]"):
        _append_json(body, "page-program", program)
        _append_json(body, "page-sources", list_sources(notebook, cells))


def _append_json(body: BeautifulSoup, element_id: str, value: object) -> None:
    script = body.new_tag("script", attrs={"type": "application/json", "id": element_id})
    script.string = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    body.append(script)


def _elsewhere(cell: Cell, source: Path) -> BeautifulSoup:
    package = (cell.obstacle or "").partition(".")[0]
    why = f"This cell needs {NAMES.get(package, package)}. " if package else ""
    return BeautifulSoup(
        f'<p class="run-elsewhere">{why}Run it in <a href="{source.stem}.ipynb" download>'
        'the notebook</a>, after <a href="index.html#run-the-code">installing</a>.</p>',
        "html.parser",
    )
