"""Look for leaks in a split: ways in which the test rows are not new to the model."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from .._arguments import same_index
from ..tables import as_split
from .copies import check_copies
from .giveaways import check_giveaways
from .groups import check_ids, groups_in, likely_groups, subjects
from .overlap import check_dates, check_groups
from .report import Check, SplitReport
from .synthetic import check_synthetic

__all__ = ["Check", "SplitReport", "check_split", "likely_groups", "subjects"]


def check_split(
    X_train: Any,
    y_train: Any,
    X_test: Any,
    y_test: Any,
    *,
    groups_train: Any = None,
    groups_test: Any = None,
    dates_train: Any = None,
    dates_test: Any = None,
    kinds: Mapping[Any, Any] | None = None,
    task: str | None = None,
) -> SplitReport:
    """Run eight leak checks on a split. Each says found, clear or not applicable.

    ================ ================================================================
    shared rows      test rows are copies of training rows
    repeated rows    rows are copied within one side
    synthetic rows   rows were made from others, by SMOTE or ADASYN, before the split
    shared groups    a subject, firm or other group is on both sides
    time order       test dates come before training dates
    giveaway column  one column gives the target away
    giveaway mix     a weighted sum of columns gives the target away
    ID column        a column only names or numbers the rows
    ================ ================================================================

    The checks see only the tables. They cannot see a step that was fitted before the split, or
    know when a column's value becomes known, so eight clear checks do not prove a split sound.

    Parameters
    ----------
    X_train, X_test : DataFrame or array of shape (n_rows, n_columns)
        The features, as the model will get them.
    y_train, y_test : array of shape (n_rows,)
        The labels: numbers or classes.
    groups_train, groups_test : array of shape (n_rows,), optional
        The group of each row, such as the patient that it was measured on.
    dates_train, dates_test : array of shape (n_rows,), optional
        When each row happened: dates, or numbers such as years.
    kinds : dict, optional
        What some columns hold, to overrule a guess, such as ``{"rank": "number"}``.
    task : {"classification", "regression"}, optional
        Whether the labels are classes or amounts. A few whole numbers count as classes.

    Returns
    -------
    SplitReport
        The checks, each with its evidence and, if it found something, the mend.

    Examples
    --------
    >>> import lessonlib as ll
    >>> X, y = ll.diabetes_bmi()
    >>> ll.check_split(X[:353], y[:353], X[353:], y[353:]).found
    []
    >>> report = ll.check_split(
    ...     X[:4], y[:4], X[4:6], y[4:6], groups_train=list("aabb"), groups_test=list("bc")
    ... )
    >>> print(report["shared groups"].evidence)
    Groups on both sides: 'b'. They hold 1 of the 2 test rows.
    """
    split = as_split(X_train, y_train, X_test, y_test, groups_train, groups_test, kinds=kinds)
    same_index(X_train=X_train, dates_train=dates_train)
    same_index(X_test=X_test, dates_test=dates_test)
    time_order = check_dates(split, dates_train, dates_test)
    y, is_amount = split.target(task)
    n_train = len(split.y_train)
    labels = pd.factorize(y, sort=y.dtype.kind in "iuf")[0]

    groups = groups_in(split.X, split.schema, labels)
    ids = check_ids(split.X_train, split.schema, groups, told=kinds or ())
    possible = tuple(
        name
        for name in (groups if groups_train is None else ())
        if (named := subjects(split.X[name]))[n_train:].dropna().isin(named[:n_train]).mean() > 0.2
    )
    has_subjects = bool(groups) or groups_train is not None
    shared, repeated = check_copies(split.X, y, n_train, ids.columns, has_subjects)
    single, mix, close = check_giveaways(
        split, y[:n_train].to_numpy(), is_amount, groups, repeated.train_rows
    )
    synthetic = check_synthetic(split, None if is_amount else labels)
    overlaps = check_groups(split, possible), time_order
    return SplitReport((shared, repeated, synthetic, *overlaps, single, mix, ids), possible, close)
