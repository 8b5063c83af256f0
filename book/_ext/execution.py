"""Run a page once, for its twin, its values and the build, and again only when it must."""

import functools
import json
import os
import re
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

lazy import nbformat
lazy from jupyter_client import KernelManager
lazy from nbclient import NotebookClient
lazy from nbclient.exceptions import CellExecutionError

from book._ext import stamps
from book._ext.numbers.matching import Values
from book._ext.pages import ROOT, is_notebook, read_cells

SOLUTION = re.compile(r"\{dropdown\} Solution(?:(?!\n:::).)*?```python\n(.*?)```", re.DOTALL)
SECONDS_A_CELL = 600
IN_KERNEL = "__import__('importlib').import_module('book._ext.{}')"


class PageError(Exception):
    """A page's cell, its values or one of its solutions raised."""


def outputs_of(page: Path) -> list[list[dict[str, Any]]]:
    """The outputs of each code cell."""
    found = _kept_outputs(page)
    return _run(page, with_values=False)[0] if found is None else found


def values_of(page: Path) -> Values:
    """The values that the page's numbers are named after."""
    found = _kept_values(page) or _run(page, with_values=True)[1]
    return Values(found["computed"], found["given"])


def untrue_words(page: Path) -> list[str]:
    """A message for an ``assert`` among the page's values that has failed."""
    found = _kept_values(page) or _run(page, with_values=True)[1]
    return [f"book/_values/{message}" for message in found["untrue"]]


def run_stale(pages: Sequence[Path], *, with_values: bool = False) -> dict[Path, str]:
    """Run the pages that need it, side by side. Return what went wrong on each that failed."""
    kept: Callable[[Path], Any] = _kept_values if with_values else _kept_outputs
    stale = [page for page in pages if kept(page) is None]
    attempt = functools.partial(_attempt, with_values=with_values)
    if len(stale) < 2:
        failures = [*map(attempt, stale)]
    else:
        prepare_kernels()
        stale.reverse()  # the later pages are the slower, and none should be left to run alone
        with ProcessPoolExecutor(min(len(stale), os.cpu_count() or 1, 4)) as pool:
            failures = [*pool.map(attempt, stale)]
    return {page: failure for page, failure in zip(stale, failures, strict=True) if failure}


def values_file(page: Path) -> Path:
    return ROOT / "book" / "_values" / f"{page.stem.replace('-', '_')}.py"


def _code(page: Path) -> list[str]:
    cells = read_cells(page).cells if is_notebook(page) else []
    return [cell.source for cell in cells if cell.cell_type == "code"]


def _checks(page: Path) -> tuple[str | None, list[str]]:
    """The module of the page's values, if it has one, and its solutions in code."""
    file = values_file(page)
    module = f"book._values.{file.stem}" if file.exists() else None
    return module, SOLUTION.findall(page.read_text(encoding="utf-8"))


def _kept_outputs(page: Path) -> Any:
    code = _code(page)
    return stamps.kept(f"{page.stem}.outputs", code) if code else []


def _kept_values(page: Path) -> Any:
    if not any(checks := _checks(page)):
        return {"computed": {}, "given": {}, "untrue": []}
    return stamps.kept(f"{page.stem}.values", (_code(page), checks))


def _attempt(page: Path, with_values: bool) -> str | None:
    try:
        _run(page, with_values)
    except PageError as error:
        return str(error)
    return None


def _run(page: Path, with_values: bool) -> tuple[Any, Any]:
    prepare_kernels()
    started, code, checks = time.time(), _code(page), _checks(page)
    sources = [
        f"{IN_KERNEL.format('in_kernel')}.prepare_page()",
        *code,
        f"{IN_KERNEL.format('in_kernel')}.print_files()",
    ]
    if with_values:
        sources.append(f"{IN_KERNEL.format('in_kernel')}.print_values(*{checks!r}, globals())")
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=SECONDS_A_CELL,
        startup_timeout=SECONDS_A_CELL,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--HistoryManager.enabled=False"],
    )

    def answer(cell: Any) -> Any:
        return json.loads(next(out.text for out in cell.outputs if out.get("name") == "stdout"))

    failure = None
    try:
        client.execute(cwd=page.parent, env=kernel_environment())
    except CellExecutionError as error:
        failure = re.sub(r"\x1b\[[\d;]*m", "", f"{page.relative_to(ROOT).as_posix()}: {error}")

    cells, after = notebook.cells[1 : len(code) + 1], notebook.cells[len(code) + 1]
    for count, cell in enumerate(cells, 1):
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = count
    outputs, values = [cell.outputs for cell in cells], None
    if after.outputs:
        stamps.keep(f"{page.stem}.outputs", code, answer(after), outputs, started)
    if failure:
        raise PageError(failure)
    if with_values:
        values = answer(notebook.cells[-1])
        stamps.keep(f"{page.stem}.values", (code, checks), values["files"], values, started)
    return outputs, values


def kernel_environment() -> dict[str, str]:
    """The environment variables of a kernel that runs a page."""
    # Pages run side by side, and their small matrices gain nothing from threads.
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return {
        **threads,
        **os.environ,
        "PYTHONPATH": paths,
        "LESSONLIB_PROGRESS": "0",
        # A kernel ends with joblib's workers still waiting, and joblib reports tidying them up.
        "PYTHONWARNINGS": "ignore:resource_tracker",
    }


def prepare_kernels() -> None:
    """Settings for the kernels that this process starts."""
    # On a new machine this builds the font cache. A cell that did so could fail on the notice.
    import matplotlib.font_manager  # noqa: F401

    # Otherwise each kernel warns that it is unencrypted.
    KernelManager.transport_encryption.default_value = "auto"
