"""Which of a page's cells can run in the browser, and the code that the browser gets for them."""

import ast
import hashlib
import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from nbformat import NotebookNode

import lessonlib.data
from book._ext.pages import is_visible
from book._ext.running.needs import Step, Story, statements

HEADING = re.compile(r"^(#{2,4}) (.*)", re.MULTILINE)
LIBRARY_HEADING = re.compile("library|scikit-learn", re.IGNORECASE)


@dataclass(frozen=True)
class Cell:
    """A code cell whose source the reader sees."""

    source: str
    #: What its edits are saved under. A coding exercise's key is also its name in the progress.
    key: str
    #: Changes when ``source`` does, which tells a reader's edit that the book's version changed.
    source_hash: str
    is_exercise: bool
    #: What keeps it from running in the page, such as "sklearn".
    obstacle: str | None
    in_library_section: bool


@cache
def data_functions() -> dict[str, Callable[[], Any]]:
    """The lessons' data functions. The browser gets the arrays that they return."""
    return {
        name: function
        for name, function in inspect.getmembers(lessonlib.data, inspect.isfunction)
        if function.__module__ == lessonlib.data.__name__
        and not (name.startswith("_") or inspect.signature(function).parameters)
    }


def find_obstacle(node: ast.stmt) -> str | None:
    """The first thing that the statement itself names and the browser lacks."""
    present = {"lessonlib", "lessonlib.exercises.check"}
    present |= {f"lessonlib.{at}{name}" for name in data_functions() for at in ("", "data.")}
    for part in ast.walk(node):
        match part:
            case ast.Import(aliases):
                used = [alias.name for alias in aliases]
            case ast.ImportFrom(module, aliases):
                used = [f"{module}.{alias.name}" for alias in aliases]
            case ast.Attribute(ast.Name("ll" | "lessonlib"), attribute):
                used = [f"lessonlib.{attribute}"]
            case _:
                used = []
        for name in used:
            package = name.partition(".")[0]
            if name not in present and package not in {"numpy", *sys.stdlib_module_names}:
                return name if package == "lessonlib" else package
    return None


def exercise_key(source: str) -> str | None:
    """A coding exercise defines a function, and ends by giving it to a ``check_...``."""
    body = ast.parse(source).body
    defined = {node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    match body:
        case [*_, ast.Expr(ast.Call(ast.Name(checker), [ast.Name(name), *_]))]:
            if checker.split("_")[0] == "check" and name in defined:
                return f"code-{name.replace('_', '-')}"
    return None


def list_sources(notebook: NotebookNode, cells: list[Cell]) -> list[dict[str, Any]]:
    """Every code cell whole, with its key if it is visible, for ``runner.find_unaffected``."""
    keys = (cell.key for cell in cells)
    return [
        {"source": cell.source} | ({"key": next(keys)} if is_visible(cell) else {})
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


def read_page(name: str, notebook: NotebookNode) -> tuple[list[Cell], list[dict[str, Any]]]:
    """The visible cells, and the page's program: what ``runner.run`` takes.

    The program holds each runnable cell whole, under its key. Of any other cell it holds the
    statements that can run, and for the rest only the names that they would have set.
    """
    story, cells = Story(), list[Cell]()
    program: list[dict[str, Any]] = []
    headings: dict[int, str] = {}
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type != "code":
            prose = re.sub(r"```python.*?```", "", cell.source, flags=re.DOTALL)
            for marks, title in HEADING.findall(prose):
                headings = {n: t for n, t in headings.items() if n < len(marks)}
                headings[len(marks)] = title
            continue

        steps = [story.add(number, node, find_obstacle(node)) for node in statements(cell.source)]
        obstacle = next((step.obstacle for step in steps if step.obstacle), None)
        if is_shown := is_visible(cell):
            exercise = exercise_key(cell.source)
            repeats = sum(cell.source == earlier.source for earlier in cells)
            digest = hashlib.sha256(f"{repeats}{cell.source}".encode()).hexdigest()[:8]
            key = exercise or cell.metadata.get("name") or f"{name}/{digest}"
            in_library = any(map(LIBRARY_HEADING.search, headings.values()))
            cells.append(Cell(cell.source, key, digest, bool(exercise), obstacle, in_library))
        if is_shown and not obstacle:
            program.append({"key": key, "source": cell.source})
        else:
            program += filter(None, map(_piece, steps))
    return cells, program


def _piece(step: Step) -> dict[str, Any] | None:
    if not step.touches:
        return None
    return {"lacks": sorted(step.touches)} if step.obstacle else {"source": ast.unparse(step.node)}
