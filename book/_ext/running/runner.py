"""Run one cell of a page, after the code that it needs. This file runs in the reader's browser."""

import ast
import builtins
import io
import linecache
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from typing import Any

from lessonlib.exercises import checking

from . import integers
from .errors import LAST_CELL, describe_error
from .needs import Story, statements

type Program = list[dict[str, Any]]  # see cells.read_page
type Edits = dict[str, str]  # the reader's text of each edited cell, by key
MAX_CHARACTERS = 20_000  # a loop that prints without end must not swamp the page


class Output(io.TextIOBase):
    """Pass on what is printed at once, so that it shows even if the cell never ends."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self.send, self.remaining = send, MAX_CHARACTERS

    def write(self, text: str) -> int:
        if text and self.remaining >= 0:
            is_cut = len(text) > self.remaining
            self.send(text[: self.remaining] + "\n[The rest of the output is left out.]\n" * is_cut)
            self.remaining -= len(text)
        return len(text)


def find_dependencies(program: Program) -> list[set[int]]:
    """For each piece, its index and those of the pieces that it needs. A piece runs whole."""
    story, dependencies = Story(), list[set[int]]()
    for index, piece in enumerate(program):
        story.forget(piece.get("lacks", []))
        needed: set[int] = set()
        # An edit that does not compile still stands for the names of the cell that it replaced.
        for source in (piece.get("edit"), piece.get("source")):
            try:
                compile(source, "<cell>", "exec")  # type: ignore[arg-type]
            except SyntaxError, TypeError:
                continue
            steps = [story.add(index, node) for node in statements(source or "")]
            needed = {earlier.cell for step in steps for earlier in step.needs} - {index}
            break
        dependencies.append({index}.union(*(dependencies[earlier] for earlier in needed)))
    return dependencies


def find_unaffected(sources: Program, edits: Edits, outputs: dict[str, Edits]) -> dict[str, Any]:
    """List the cells whose output would be the same with the current ``edits``.

    ``sources`` is from ``cells.list_sources``. ``outputs`` has, by a cell's key, the edits with
    which its output was made.
    """
    keys = [piece.get("key") for piece in sources]

    @cache
    def list_needed_code(items: frozenset[tuple[str, str]]) -> list[list[str]]:
        version = dict(items)
        program = [p | {"edit": version.get(p.get("key", ""), p["source"])} for p in sources]
        texts = [*map(_get_text, program)]
        return [[texts[i] for i in sorted(needed)] for needed in find_dependencies(program)]

    def get_needed_code(key: str, version: Edits) -> list[str]:
        return list_needed_code(frozenset(version.items()))[keys.index(key)]

    return {
        "unaffected": [
            key
            for key, earlier_edits in outputs.items()
            if get_needed_code(key, earlier_edits) == get_needed_code(key, edits)
        ]
    }


def run(
    program: Program,
    send: Callable[[str], object],
    send_verdict: Callable[[str, bool], object] | None = None,
) -> dict[str, Any]:
    """Run the last piece of ``program`` in a new namespace, and ``send`` what it prints.

    A check's verdict goes to ``send_verdict``, or else to ``send``, and is never cut off. The
    result says whether a check passed, and which line of which cell raised an error, if one did.
    """
    namespace = {
        "__name__": "__main__",
        "__builtins__": vars(builtins) | {"input": _refuse_input} | integers.BUILTINS,
    }
    needed, result = find_dependencies(program)[-1], {"solved": False}
    widen = not any(integers.names_int32(_get_text(program[index])) for index in needed)
    if not widen:
        send(integers.NOT_WIDENED)

    def report_verdict(text: str, passed: bool) -> None:
        if is_last:
            result["solved"] |= passed
            send_verdict(f"{text}\n", passed) if send_verdict else send(f"{text}\n")

    lacking: set[str] = set()
    default_report, checking.report_verdict = checking.report_verdict, report_verdict
    try:
        for index, piece in enumerate(program):
            for name in piece.get("lacks", []):
                namespace.pop(name, None)
                lacking.add(name)
            if index in needed:
                is_last = index == len(program) - 1
                output = Output(send if is_last else lambda text: None)
                with (
                    redirect_stdout(output),
                    redirect_stderr(output),
                    warnings.catch_warnings(action="default"),
                ):
                    warnings.showwarning = _print_warning
                    _execute(_get_text(piece), _get_file_name(program, index), namespace, widen)
    except BaseException as error:  # exit() too
        keys = {_get_file_name(program, i): p["key"] for i, p in enumerate(program) if "key" in p}
        return result | describe_error(error, keys, lacking) | ({} if is_last else {"before": True})
    finally:
        checking.report_verdict = default_report
    return result


def _print_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    print(f"{category.__name__}: {message}")  # without its file, which is seldom the reader's


def _refuse_input(prompt: object = "") -> str:
    raise RuntimeError("input() cannot ask in the page. Write the value in the code.")


def _get_text(piece: dict[str, Any]) -> str:
    return piece.get("edit", piece["source"])


def _get_file_name(program: Program, index: int) -> str:
    return LAST_CELL if index == len(program) - 1 else f"earlier cell {index + 1}"


def _execute(source: str, file: str, namespace: dict[str, Any], widen: bool) -> None:
    """Run it as a notebook would: the value of a last expression is shown."""
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    tree = ast.parse(source, file)
    if widen:
        tree = integers.widen_code(tree)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, file, "exec"), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), file, "eval"), namespace)
        if value is not None:
            print(repr(value))
