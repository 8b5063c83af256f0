"""Describe an error in a reader's cell, with advice. This file runs in the reader's browser."""

import linecache
import sys
import traceback
from difflib import get_close_matches
from typing import Any

LAST_CELL = "this cell"  # the file name of the cell that the reader ran
USE_NOTEBOOK = (
    "Only NumPy and the standard library run in the page. For the rest, use the notebook."
)
NO_MAGICS = "A line that starts with % or ! works only in the notebook. Delete it to run this here."
# What the course's notebooks can import, and the names that readers know those imports by.
NOTEBOOK_PACKAGES = {"lessonlib", "matplotlib", "pandas", "scipy", "sklearn", "statsmodels"}
NOTEBOOK_ALIASES = {"pd", "plt", "pyplot", "sm", "sns", "display"}


def describe_error(error: BaseException, keys: dict[str, str], lacking: set[str]) -> dict[str, Any]:
    """The error, with the reader's own lines and none of NumPy's or of the runner's.

    ``keys`` has each cell's key by its file name, and ``lacking`` the names that only the
    notebook's cells set.
    """
    report = traceback.TracebackException.from_exception(error)
    locations = [(frame.filename, frame.lineno or 1) for frame in report.stack]
    *_, message = (line for line in report.format_exception_only() if type(error).__name__ in line)
    if isinstance(error, SyntaxError):
        locations.append((error.filename or "", error.lineno or 1))
    if advice := _get_advice(error, lacking):
        message = f"{type(error).__name__}: {getattr(error, 'msg', error)}\n{advice}"

    locations = [each for each in dict.fromkeys(locations) if each[0] in keys]  # recursion repeats
    lines = [
        f"Line {line}{'' if file == LAST_CELL else ' of an earlier cell'}:\n"
        f"    {linecache.getline(file, line).strip()}\n"
        for file, line in locations
    ]
    return {
        "error": "".join(lines) + message.strip(),
        "places": [{"key": keys[file], "line": line} for file, line in locations],
    }


def _get_advice(error: BaseException, lacking: set[str]) -> str | None:
    match error:
        case SyntaxError(text=str(line)) if line.lstrip().startswith(("%", "!")):
            return NO_MAGICS
        case NameError(name=name) if name in lacking | NOTEBOOK_PACKAGES | NOTEBOOK_ALIASES:
            return USE_NOTEBOOK
        case ImportError(name=name):
            return _get_import_advice((name or "lessonlib").partition(".")[0])
    return None


def _get_import_advice(package: str) -> str | None:
    if package in sys.modules and package not in NOTEBOOK_PACKAGES:
        return None  # the package is here, and Python's message names the part that it lacks
    if package in sys.stdlib_module_names:
        return f"The page's Python has no {package}. Use the notebook."
    if package in NOTEBOOK_PACKAGES:
        return USE_NOTEBOOK
    if package == "np":
        return "Did you mean: import numpy as np"
    known = {"numpy", "math", "random", "statistics", "itertools", "collections", "time"}
    matches = get_close_matches(package.lower(), known | NOTEBOOK_PACKAGES, n=1, cutoff=0.75)
    return f"Did you mean '{matches[0]}'?" if matches else USE_NOTEBOOK
