"""What runs in a page's kernel before its first cell, and after its last to print JSON results."""

import contextlib
import importlib
import inspect
import io
import json
import traceback
import warnings
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from book._ext import stamps


def prepare_page() -> None:
    """Record the files that the page opens, and make every deprecation warning an error."""
    stamps.watch_files()
    for category in DeprecationWarning, PendingDeprecationWarning, FutureWarning:
        warnings.simplefilter("error", category)
    warnings.filterwarnings("ignore", category=PendingDeprecationWarning, module="ipykernel")


def print_files() -> None:
    print(json.dumps(stamps.files_used()))


def print_values(module: str | None, solutions: list[str], variables: dict[str, Any]) -> None:
    """Compute the page's values from the variables that its cells made, and try its solutions."""
    source = importlib.import_module(module) if module else None
    given, page, untrue = flatten(getattr(source, "GIVEN", {})), SimpleNamespace(**variables), []
    with contextlib.redirect_stdout(io.StringIO()):
        try:
            computed = flatten(getattr(source, "values", lambda _: {})(page))
        except AssertionError as error:
            # Words that are no longer true must not keep the numbers from being mended.
            untrue.append(_about(error))
            computed = flatten(_without_asserts(source)["values"](page))
    if twice := set(computed) & set(given):
        raise ValueError(f"Both computed and given: {', '.join(sorted(twice))}")
    for solution in solutions:
        with contextlib.redirect_stdout(io.StringIO()) as reply:
            exec(solution, variables)
        if "Right." not in reply.getvalue():
            raise ValueError(f"This solution does not pass:\n{solution}\n{reply.getvalue()}")
    files = stamps.files_used()
    print(json.dumps({"computed": computed, "given": given, "untrue": untrue, "files": files}))


def _about(error: AssertionError) -> str:
    step = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"{Path(step.filename).name}:{step.lineno}: the page says something in words that no "
        f"longer holds: {str(error) or step.line}"
    )


def _without_asserts(module: Any) -> dict[str, Any]:
    names = {"__name__": module.__name__, "__file__": module.__file__}
    exec(compile(inspect.getsource(module), module.__file__, "exec", optimize=1), names)
    return names


def flatten(value: Any, name: str = "") -> dict[str, float]:
    """``{"a": {"b": [7, 8]}}`` becomes ``{"a.b.0": 7, "a.b.1": 8}``. Text and None are left out."""
    if value is None or isinstance(value, str):
        return {}
    try:
        parts = value.items() if isinstance(value, Mapping) else enumerate(value)
    except TypeError:
        return {name: float(value)}
    flat: dict[str, float] = {}
    for key, part in parts:
        flat |= flatten(part, f"{name}.{key}" if name else str(key))
    return flat
