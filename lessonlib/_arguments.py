"""Checks on arguments, with errors that say what to change."""

from collections.abc import Iterable
from itertools import combinations
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd


def whole_number(value: object, name: str, *, at_least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < at_least:
        raise ValueError(f"{name} must be a whole number, {at_least} or more, not {value!r}.")
    return int(value)


def get_alpha(confidence_level: object) -> float:
    """One minus a valid ``confidence_level``."""
    if not isinstance(confidence_level, Real) or not 0.5 <= float(confidence_level) <= 0.9999:
        raise ValueError(
            "confidence_level must be a number from 0.5 to 0.9999, such as 0.95; "
            f"got {confidence_level!r}."
        )
    return round(1 - float(confidence_level), 12)


def validate_flag(value: object, name: str) -> bool:
    if not isinstance(value, bool | np.bool):
        raise ValueError(f"{name} must be True or False; got {value!r}.")
    return bool(value)


def validate_bounds(bounds: Any, **values: np.ndarray) -> tuple[float, float]:
    """``bounds`` as two increasing numbers that contain each of ``values``."""
    try:
        low, high = map(float, bounds)
    except TypeError, ValueError:
        low = high = np.nan
    if not low < high:
        raise ValueError(f"bounds must be (low, high), such as (0, np.inf); got {bounds!r}.")
    for name, array in values.items():
        if not low <= array.min() <= array.max() <= high:
            raise ValueError(
                f"{name} must lie within bounds={bounds!r}; got values from {array.min():g} to "
                f"{array.max():g}. Widen bounds, or correct the values."
            )
    return low, high


def one_per_row(values: ArrayLike, name: str) -> np.ndarray:
    array = np.asarray(values)
    if array.dtype.kind == "U" and not hasattr(values, "dtype"):
        array = np.asarray(values, dtype=object)  # or a NaN in a list of words would become a word
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(
            f"{name} has shape {array.shape}. Give one value for each example, in a single column."
        )
    if len(array) == 0:
        raise ValueError(f"{name} is empty. Give one value for each example.")
    return array


def numbers(values: ArrayLike, name: str) -> np.ndarray:
    """One finite number for each example."""
    array = one_per_row(values, name)
    if array.dtype.kind in "mMc":  # NumPy would turn a missing time, NaT, into -9e18
        raise ValueError(
            f"{name} must hold plain numbers, not {array.dtype}. Convert them, for instance "
            "durations by dividing them by np.timedelta64(1, 's'), and fill in any NaT."
        )
    try:
        array = array.astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers: {error}.") from None
    refuse_rows(~np.isfinite(array), name, "NaN or infinite")
    return array


def labels(values: ArrayLike, name: str) -> np.ndarray:
    """One label or group for each example, as a new array: all of one kind, and none missing."""
    column = pd.Series(one_per_row(values, name)).infer_objects()
    refuse_rows(column.isna().to_numpy(), name, "missing (NaN)")
    if column.dtype.kind == "f":
        refuse_rows(np.isinf(column.to_numpy()), name, "infinite")
    if pd.api.types.infer_dtype(column) in ("mixed", "mixed-integer"):
        raise ValueError(f"{name} mixes text with other values. Pass {name}.astype(str).")
    return column.to_numpy(copy=True)


def number_units(n: int, groups: ArrayLike | None) -> np.ndarray:
    """Number the independent units from zero: the ``n`` rows, or their groups."""
    units = np.arange(n)
    if groups is not None:
        units = pd.factorize(labels(groups, "groups"))[0]
    if units.max() == 0:
        kind = "example" if groups is None else "group"
        raise ValueError(f"One {kind} shows no spread. Give at least 2 {kind}s.")
    return units


def refuse_rows(bad: np.ndarray, name: str, fault: str) -> None:
    if bad.any():
        raise ValueError(
            f"{name} is {fault} in {bad.sum():,} of {len(bad):,} rows, first at position "
            f"{bad.argmax()}. Fill those rows in or leave them out."
        )


def same_rows(**given: Any) -> None:
    """Refuse arguments that differ in length, or whose pandas indexes say that their rows differ.

    Give the arguments as the user did. One that is ``None`` is skipped.
    """
    given = {name: rows for name, rows in given.items() if rows is not None}
    lengths = {}
    for name, rows in given.items():
        if not hasattr(rows, "__len__") or getattr(rows, "shape", None) == ():
            raise ValueError(
                f"{name} is a {type(rows).__name__}, which has no rows. Give a list, an array or a "
                "table. For a lazy table, that is table.collect()."
            )
        lengths[name] = rows.shape[0] if hasattr(rows, "shape") else len(rows)
    if len(set(lengths.values())) > 1:
        found = " but ".join(f"{name} has {n:,} rows" for name, n in lengths.items())
        raise ValueError(f"{found}. Give one value for each example, in the same order.")
    same_index(**given)


def same_index(**given: Any) -> None:
    indexes = {name: rows.index for name, rows in given.items() if hasattr(rows, "iloc")}
    for (a, first), (b, second) in combinations(indexes.items(), 2):
        reordered = not first.equals(second) and first.isin(second).all()
        # pandas numbers rows from 0 when it is given no index, which says nothing about them.
        if reordered or not (first.equals(second) or _counts_up(first) or _counts_up(second)):
            fault = "the same index in a different order" if reordered else "different indexes"
            raise ValueError(
                f"{a} and {b} have {fault}. Pass {b}.loc[{a}.index] to match them by index, "
                f"or {b}.to_numpy() to match them by position."
            )


def _counts_up(index: Any) -> bool:
    return np.array_equal(index, np.arange(len(index)))


def listed(names: Iterable[Any], limit: int = 8) -> str:
    """Name the first few of ``names`` in a message.

    Examples
    --------
    >>> listed(["age", 3, "sex"], limit=2)
    "'age', 3 and 1 more"
    """
    shown = [repr(str(name)) if isinstance(name, str) else str(name) for name in names]
    if len(shown) > limit:
        shown[limit:] = [f"{len(shown) - limit:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
