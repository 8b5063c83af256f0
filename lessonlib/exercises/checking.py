"""Try a reader's function on a few cases, and say what is off.

The page runs this file alone, so it may import only NumPy and the standard library.
"""

import copy
import dis
import re
import textwrap
import traceback
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

Function = Callable[..., Any]

HINT = "Work that case by hand, then print each step of your function to see where they part."
#: Gets each verdict, and whether the function passed. The page replaces it, to save progress.
report_verdict: Callable[[str, bool], object] = lambda text, passed: print(text)  # noqa: E731


def check(
    function: Function,
    *,
    like: Function,
    cases: Iterable[tuple[Any, ...]],
    slips: Mapping[Function, str] | None = None,
    hint: str = HINT,
) -> None:
    """Print whether ``function`` gives the same results as ``like``, and if not, what is off.

    A mistake in ``function`` is described, never raised, so the rest of a notebook still runs.

    Parameters
    ----------
    function : callable
        The reader's attempt.
    like : callable
        A right solution. Numbers must agree with it to six significant digits.
    cases : list of tuple
        The arguments of each call. Every call gets its own copy.
    slips : dict of callable to str, optional
        For each usual wrong solution, a hint. Each must fail on some case.
    hint : str, optional
        How to start, for any other wrong solution.

    Examples
    --------
    >>> def gap(train, test):
    ...     return train - test
    >>> check(gap, like=lambda train, test: test - train, cases=[(1200, 1500)],
    ...       slips={lambda train, test: train - test: "The gap is test minus training."})
    Not yet. gap(1200, 1500) gave -300, but should give 300.
    Hint: The gap is test minus training.
    """
    cases = list(cases)
    if not cases or not all(isinstance(case, tuple) for case in cases):
        raise ValueError("cases must be a list of tuples of arguments, such as [([1, 2, 3],)].")
    expected = [like(*copy.deepcopy(case)) for case in cases]
    known = [([_attempt(slip, c) for c in cases], words) for slip, words in (slips or {}).items()]
    for results, words in known:
        if _same(results, expected):
            raise ValueError(f"The slip with the hint {words!r} passes. Add a case that it fails.")

    if not callable(function):
        problem = "Give check the function itself: its name, with no parentheses after it."
        report_verdict(f"Not yet. {problem}", False)
        return
    name = getattr(function, "__name__", "your function")
    results = [_attempt(function, case) for case in cases]
    if all(result is None or result is ... for result in results):
        report_verdict(_describe_missing_return(function, name), False)
        return

    for case, result, right in zip(cases, results, expected, strict=True):
        if _same(result, right):
            continue
        call = f"{name}({', '.join(map(_show, case))})"
        problem = f"gave {_show(result)}, but should give {_show(right)}."
        if isinstance(result, Exception):
            problem = f"stopped{_where(result, function)} with {type(result).__name__}: {result}"
        if np.isscalar(right) and isinstance(result, list | tuple | np.ndarray):
            hint = "Return one value, not a list or an array."
        if isinstance(result, TypeError) and re.search(r"bitwise_xor|for \^", str(result)):
            hint = "Python writes a power with two stars, as in x**2. The sign ^ does another job."
        hint = next((words for wrong, words in known if _same(results, wrong)), hint)
        report_verdict(f"Not yet. {call} {problem}\nHint: {hint}", False)
        return
    passed = {1: "the case", 2: "both cases"}.get(len(cases), f"all {len(cases)} cases")
    report_verdict(f"Right. {name} passes {passed}.", True)


def _describe_missing_return(function: Function, name: str) -> str:
    """Return the verdict on a function that returned nothing in every case."""
    code = getattr(function, "__code__", None)
    if code and "print" in code.co_names:
        return f"Not yet. {name} prints, but returns nothing. Hand its result back with return."
    # An empty body, such as `...` or `pass`, uses no global name and no local variable.
    if code and not (code.co_names or any("FAST" in op.opname for op in dis.Bytecode(code))):
        return f"{name} is not written yet: it returns nothing. Add a return line and run it again."
    return f"Not yet. {name} returns nothing. End it with a return line that gives its result."


def _attempt(function: Function, case: tuple[Any, ...]) -> Any:
    """Return the result of the call, or the exception that it raised."""
    try:
        return function(*copy.deepcopy(case))
    except Exception as error:
        return error


def _where(error: Exception, function: Function) -> str:
    """Return the last line of the reader's own cell that ran, in words."""
    cell = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [
        step.lineno for step in traceback.extract_tb(error.__traceback__) if step.filename == cell
    ]
    return f" at line {lines[-1]}" if lines else ""


def _same(result: Any, right: Any) -> bool:
    try:
        if isinstance(right, Mapping):
            return set(result) == set(right) and all(_same(result[k], right[k]) for k in right)
        if isinstance(right, list | tuple):  # the parts may differ in shape
            return all(_same(a, b) for a, b in zip(result, right, strict=True))
        if np.shape(result) != np.shape(right):
            return False
        if np.asarray(right).dtype.kind in "fc":
            return bool(np.allclose(result, right, rtol=1e-6, atol=1e-12, equal_nan=True))
        if np.asarray(right).dtype.kind in "iu":
            return bool(np.allclose(result, right, rtol=0, atol=1e-6))
        return bool(np.array_equal(result, right))
    except TypeError, ValueError, LookupError:  # the result is another kind of thing altogether
        return False


def _show(value: Any) -> str:
    if isinstance(value, float | np.floating):
        return f"{value:.7g}"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist() if value.ndim == 0 else value
    if isinstance(value, np.ndarray):
        text = np.array2string(value, separator=", ", threshold=8, edgeitems=2, precision=6)
    elif isinstance(value, tuple):
        text = f"({', '.join(map(_show, value))})"
    else:
        text = repr(value)
    return textwrap.shorten(text, 80, placeholder=" ...")
