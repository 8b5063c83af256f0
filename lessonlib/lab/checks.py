"""Hold out test rows, and put a model through every check of the course."""

from collections.abc import Collection, Hashable, Mapping
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import whole_number
from ..jobs import copy_of
from ..leaks import check_split, likely_groups
from ..reference import prepares_itself, reference_range, settings_of
from ..tables import Prepare, as_table, with_preprocessing
from . import budget
from .forecast import calendar
from .holdout import Holdout, hold_out
from .report import Report
from .rows import Rows, likely_time, usable_rows
from .scores import choose_metric, measure, rare_class


def check_table(
    table: Any,
    target: Hashable,
    *,
    task: str | None = None,
    model: Any = None,
    scoring: Any = None,
    group: Hashable | None = None,
    time: Hashable | None = None,
    leave_out: Collection[Hashable] = (),
    kinds: Mapping[Any, str] | None = None,
    drop_repeats: bool = False,
    name: str | None = None,
    models: Any = None,
    seed: int = 0,
    n_jobs: int | None = -1,
) -> Report:
    """Find out how well a model predicts one column of a table, and whether to believe it.

    A fifth of the rows is held out. The report opens with four answers: can I trust it, how good
    is it, is it overfit, and what next. Behind them are the leak checks, the test score with its
    interval, the comparison with a baseline, a learning curve, the reference range and the check
    for a shift. Rows with no label, group or time are left out and counted.

    Parameters
    ----------
    table
        A pandas or polars DataFrame with at least 30 rows, such as ``read_table`` returns.
    target
        The column to predict.
    task
        ``"classification"`` or ``"regression"``. Needed only if the target could be either.
    model
        The name of a model of the panel, or any scikit-learn estimator. It runs behind
        ``with_preprocessing``, except that a pipeline gets the columns as they are. The default is
        a random forest, or gradient boosting on a large table.
    scoring
        A scorer's name, a scorer, or a function of labels and predictions. The default is mean
        squared error or accuracy. With a rare class it is that class's average precision, or
        balanced accuracy among more than two classes.
    group
        The column that names the patient, firm or other group of each row. Whole groups are held
        out. Names such as ``ada_1`` and ``ada_2`` count as one group. It is not used as a feature.
    time
        The column of dates or numbers that says when each row happened. The latest rows are held
        out, the model gets a date's hour, weekday and month, and the baseline may repeat an
        earlier label. With ``group`` too, the test rows are late rows of new groups. If the errors
        drift too slowly for the test period, the report gives no interval and says so.
    leave_out
        Columns that the model must not see.
    kinds
        What some columns hold, to overrule a guess, such as ``{"rank": "number"}``.
    drop_repeats
        Whether to keep only the first of rows that are equal in every feature and the target.
    name
        What the report calls the table.
    models, seed, n_jobs
        As for ``reference_range``. The seed also draws the test rows.

    Returns
    -------
    Report
        Show it in a notebook, print it, or ``save`` it as one HTML file.

    Examples
    --------
    >>> import lessonlib as ll
    >>> from sklearn.datasets import load_diabetes
    >>> from sklearn.linear_model import Ridge
    >>> table = load_diabetes(as_frame=True).frame
    >>> quick = {"models": {"ridge": Ridge()}, "n_jobs": 1}  # omit these for the full panel
    >>> report = ll.check_table(table, "target", model="lasso", **quick)
    >>> report.leaks.found, report.comparison.better, report.assessment.verdict
    ([], 'a', 'typical')
    """
    if isinstance(table, str | bytes | PathLike):
        raise ValueError("table must be a DataFrame, not a file. Get one from read_table(path).")
    seed = whole_number(seed, "seed", at_least=0)
    reading, table = tuple(getattr(table, "attrs", {}).get("notes", ())), as_table(table, "table")
    budget.check_size(table)
    own = None if model is None or isinstance(model, str) else copy_of(model)
    if ours := _our_step(own):
        kinds = {**(ours.kinds or {}), **(kinds or {})}
    rows = usable_rows(
        table,
        target,
        task=task,
        group=group,
        time=time,
        leave_out=[leave_out] if isinstance(leave_out, str | int) else list(leave_out),
        kinds=kinds,
        drop_repeats=drop_repeats,
    )
    task, held, model_name = rows.target.task, hold_out(rows, seed), None
    is_bare = own is None or not prepares_itself(own)
    X, kinds_of_X, left_out = _features(table, rows, held, typed=is_bare or bool(ours))
    if own is None:
        model_name, model = budget.choose_model(model, X.iloc[held.train], rows, seed)
    rare = rare_class(rows, held.test)
    metric = choose_metric(scoring, rows, rare, model)

    split = held.sides(X=X, y=rows.y, groups=rows.groups)
    split.update(kinds=kinds_of_X, task=task)
    leaks = check_split(**split, **held.sides(dates=rows.times))
    reference = reference_range(
        **split,
        scoring=metric,
        cv=held.cv,
        models=models,
        budget=budget.for_panel(len(held.train)),
        seed=seed,
        n_jobs=n_jobs,
    )
    # Around the model itself and no copy, so that it is noticed if it was fitted.
    run = with_preprocessing(model, kinds_of_X).set_params(model=model) if is_bare else model
    assessment = reference.assess(run, name=model_name)

    # In time order, old subjects come back in the test rows just as they will in use.
    groups = likely_groups(table, target, kinds) if group is None and time is None else ()
    others = rows.schema.only(column for column in table if column not in (target, group))
    return Report(
        **measure(assessment, rows, held, metric, rare, leaks, seed),
        name=name,
        target=target,
        task=task,
        features=tuple(X.columns),
        calendar=tuple(column for column in X if column not in rows.X),
        train=rows.y.index.to_numpy()[held.train],
        test=rows.y.index.to_numpy()[held.test],
        leaks=leaks,
        assessment=assessment,
        settings=settings_of(model),
        learning_curve=assessment.learning_curve(),
        shift=reference.shift,
        units={kind: len(np.unique(units)) for kind, units in held.units.items()},
        group=group,
        time=time,
        possible_group=next(iter(groups), None),
        possible_time=likely_time(table, others.kinds) if time is None else None,
        warnings=tuple(rows.target.warnings),
        guesses=tuple(rows.guesses),
        reading=reading,
        notes=(
            f"The table has {len(table):,} rows and {table.shape[1]:,} columns.",
            *rows.notes,
            *left_out,
        ),
        holdout=tuple(held.sentences),
        seed=seed,
    )


def _our_step(model: Any) -> Prepare | None:
    """Our own preprocessing, if a pipeline or a search holds it. It skips IDs, and has kinds."""
    parts = () if model is None else model.get_params().values()
    return next((part for part in parts if isinstance(part, Prepare)), None)


def _features(
    table: pd.DataFrame, rows: Rows, held: Holdout, *, typed: bool
) -> tuple[pd.DataFrame, dict[Hashable, Any], list[str]]:
    """What the model gets, the kind of each column, and a note on those that it does not get."""
    schema = rows.schema.only(rows.X)
    # No model of ours sees an ID, so it must not count as a leak. A pipeline might use it.
    X = rows.X if typed else table.loc[rows.X.index, rows.X.columns]
    X = X.drop(columns=list(schema.left_out) * typed)
    kinds: dict[Hashable, Any] = schema.only(X).kinds
    if rows.times is not None:
        parts = calendar(rows.times, rows.times.iloc[held.train])
        parts = parts.drop(columns=X.columns, errors="ignore")
        X, kinds = X.join(parts), kinds | dict.fromkeys(parts, "category")
    notes = schema.notes if typed else []
    if not X.shape[1]:
        reasons = ["No column is left to learn from.", *rows.notes, *notes]
        raise ValueError(" ".join([*reasons, "Keep a column of numbers or categories."]))
    return X, kinds, notes
