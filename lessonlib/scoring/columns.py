"""Match the column names of a table of probabilities or scores to the classes."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

import numpy as np

from .._arguments import listed


def get_column_names(table: Any) -> list[Any]:
    """Return the column names of a pandas, Polars or Arrow table, or none for an array."""
    attribute = "column_names" if hasattr(type(table), "column_names") else "columns"
    return list(getattr(table, attribute, ()))


def match_columns(table: Any, classes: np.ndarray, name: str) -> np.ndarray | None:
    """Return the class of each column, or ``None`` if ``table`` has only default column names.

    ``classes`` holds the classes in ``y``. Each needs a column, and ``table`` may have columns for
    other classes too. Any other names raise a ``ValueError``: column order is no evidence then.
    """
    columns = get_column_names(table)
    indexes = list(range(len(columns)))
    if columns == [f"column_{index}" for index in indexes]:  # Polars' default names
        columns = indexes
    if columns == indexes and (not columns or classes.dtype.kind not in "biuf"):
        return None
    keys = [_normalize_label(column, classes) for column in columns]
    known = {_normalize_label(label, classes): label for label in classes}
    if missing := [label for key, label in known.items() if key not in keys]:
        if list(map(str, columns)) == list(map(str, indexes)):
            return None
        cause = f"none is named for the class {listed(missing, 3)} of y"
    elif len(set(keys)) < len(keys):
        cause = "two of them name the same class"
    elif invalid := [key for key in keys if key not in known and not _is_valid_class(key, classes)]:
        cause = f"{listed(invalid, 3)} cannot be a class of y"
    else:
        return np.array([known.get(key, key) for key in keys], dtype=classes.dtype)
    raise ValueError(
        f"{name} has the columns {listed(columns, 5)}, and {cause}. Name each column after its "
        f"class, as in columns=model.classes_, and drop any other. If the columns are in the "
        f"classes' sorted order ({listed(classes, 5)}), you can pass {name}.to_numpy() instead."
    )


def check_column_name(values: Any, classes: np.ndarray, positive: Any, name: str) -> None:
    """Refuse a single column of scores that is named after a class other than ``positive``."""
    column = next(iter(get_column_names(values)), getattr(values, "name", None))
    if column is None or str(column) == "0":  # pandas' default name
        return
    key = _normalize_label(column, classes)
    if other := [c for c in classes if c != positive and _normalize_label(c, classes) == key]:
        raise ValueError(
            f"{name} is named {listed([column])}, but the positive class is {listed([positive])}. "
            f"If the scores are for {listed(other)}, pass pos_label={listed(other)}. If the name "
            f"means nothing, pass {name}.to_numpy()."
        )


def _normalize_label(label: Any, classes: np.ndarray) -> Hashable:
    """Return a key that is equal for a class and for its text in a CSV header: 5, 5.0 and '5'."""
    text = str(label)
    if classes.dtype.kind in "biuf":
        for parse in int, float, ["False", "True"].index:
            with suppress(ValueError):
                return parse(text)
    return text


def _is_valid_class(key: Any, classes: np.ndarray) -> bool:
    """Return whether the dtype of ``classes`` can represent ``key`` as a class."""
    if classes.dtype.kind not in "biuf":
        return classes.dtype.kind == "O" and isinstance(classes[0], str)
    return not isinstance(key, str) and key % 1 == 0 and np.array(key).astype(classes.dtype) == key
