"""A user's training and test rows, checked and typed alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import listed, same_rows
from .frames import as_labels, as_table, has_names, match_columns
from .kinds import read_column
from .question import Style
from .schema import Schema, about_strays, refuse_infinity
from .target import check_task, guess_task


@dataclass(frozen=True, eq=False)
class Split:
    """Both sides of a split, with the same typed columns and each indexed from 0."""

    schema: Schema
    X: pd.DataFrame  # the training rows, and then the test rows
    y: pd.Series
    X_train: pd.DataFrame
    y_train: np.ndarray
    X_test: pd.DataFrame
    y_test: np.ndarray
    groups_train: np.ndarray | None
    groups_test: np.ndarray | None
    notes: list[str]

    def target(self, task: str | None) -> tuple[pd.Series, bool]:
        """``y``, with any amounts that came as text read, and whether it holds amounts."""
        check_task(task, may_guess=True)
        is_amount = (task or guess_task(self.y)) == "regression"
        reading = read_column(self.y, Style()) if is_amount and self.y.dtype.kind == "O" else None
        return reading.values if reading and not reading.values.hasnans else self.y, is_amount


def as_split(
    X_train: Any,
    y_train: Any,
    X_test: Any,
    y_test: Any,
    groups_train: Any = None,
    groups_test: Any = None,
    *,
    kinds: Mapping[Any, Any] | None = None,
) -> Split:
    """Check a split, and give its columns the meaning that the training rows show."""
    train, test = as_table(X_train, "X_train"), as_table(X_test, "X_test")
    by_name = has_names(X_train) and has_names(X_test)
    test = match_columns(test, train.columns, "X_test", by_name=by_name)
    n_train, n_test = len(train), len(test)
    labels = as_labels(y_train, n_train, "y_train"), as_labels(y_test, n_test, "y_test")
    if (groups_train is None) != (groups_test is None):
        raise ValueError("Only one side has groups. Give both groups_train and groups_test.")
    groups = [
        None if given is None else as_labels(given, n, f"groups_{side}")
        for given, n, side in ((groups_train, n_train, "train"), (groups_test, n_test, "test"))
    ]
    same_rows(X_train=X_train, y_train=y_train, groups_train=groups_train)
    same_rows(X_test=X_test, y_test=y_test, groups_test=groups_test)

    schema = Schema.of(train, kinds)
    both_ways = train.columns[(train.dtypes == "f4") != (test.dtypes == "f4").to_numpy()]
    typed, (test, strays) = schema.apply(train), schema.read(test, "X_test")
    refuse_infinity(typed, "X_train")
    refuse_infinity(test, "X_test")
    # 0.1 in 32 bits is not 0.1 in 64, so a column that is stored both ways is rounded to 32.
    for name in set(schema.named("number")) & set(both_ways):
        typed[name], test[name] = (side[name].astype("f4").astype(float) for side in (typed, test))
    for name, cells in strays.items():
        if train[name].dtype.kind in "iufM" or not test[name].count():
            raise ValueError(
                f"Column {listed([name])} should hold {schema.kinds[name]}s, but in X_test it has "
                f"{listed(cells, 3)}. Correct those values, or leave them blank."
            )
    for name in schema.named("category"):
        both = pd.CategoricalDtype(typed[name].cat.categories.union(test[name].cat.categories))
        typed[name], test[name] = typed[name].astype(both), test[name].astype(both)
    X = pd.concat([typed, test], ignore_index=True)
    y = pd.concat(map(pd.Series, labels), ignore_index=True)
    unread = [about_strays(name, schema.kinds[name], cells) for name, cells in strays.items()]
    notes = list(dict.fromkeys(schema.notes + unread))
    return Split(schema, X, y, typed, labels[0], test, labels[1], groups[0], groups[1], notes)
