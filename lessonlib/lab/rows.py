"""Part a table into features, labels, groups and times, and count whatever is left out."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import listed
from ..leaks import subjects
from ..tables import Schema, Target, as_text, is_named_like, read_target, read_times, same_spelling

FEWEST_ROWS = 30
FEWEST_UNITS = 5  # groups or times: fewer cannot fill both a test set and folds

_TASK_OF_KIND = {"number": "regression", "category": "classification"}


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that can be used. Each keeps its position in the table as its index."""

    X: pd.DataFrame  # typed, and with the columns that no model gets
    y: pd.Series
    groups: pd.Series | None
    times: pd.Series | None
    target: Target
    schema: Schema  # of the whole table
    notes: list[str]

    @cached_property
    def classes(self) -> np.ndarray:
        """The classes, sorted. Amounts have none."""
        return np.unique(self.y.to_numpy() if self.target.task == "classification" else [])

    @property
    def guesses(self) -> list[str]:
        """What the features and labels leave in doubt, and could change every score."""
        guesses = list(self.schema.only(self.X).remarks.values())
        if len(self.classes) == 2 and self.y.value_counts().nunique() == 1:
            guesses.append(
                "The classes have exactly as many rows each. If that comes from oversampling, go "
                "back to the original rows: in columns with few values, no check can see it."
            )
        return guesses


def usable_rows(
    table: pd.DataFrame,
    target: Hashable,
    *,
    task: str | None = None,
    group: Hashable | None = None,
    time: Hashable | None = None,
    leave_out: Collection[Hashable] = (),
    kinds: Mapping[Any, Any] | None = None,
    drop_repeats: bool = False,
) -> Rows:
    roles = [target, *(name for name in (group, time) if name is not None)]
    _check_names(table, roles, [*leave_out, *(kinds or ())])
    schema = Schema.of(table, kinds)
    leave_out = [name for name in leave_out if name not in roles]
    notes = [f"Left out as you asked: {listed(leave_out, 20)}."] if leave_out else []

    task = task or _TASK_OF_KIND.get((kinds or {}).get(target, ""))
    _check_enough(table[target].count(), [])
    labels = read_target(table[target], task, name=str(target))
    groups = None if group is None else _groups(table[group], notes)
    X = schema.apply(table)
    times = None
    if time is not None:
        times = read_times((X if time in (kinds or ()) else table)[time], str(time))
        times = times.rename(time)
    y, keep = labels.values.rename(target), pd.Series(True, table.index)
    for what, column in ("label", y.reindex(table.index)), ("group", groups), ("time", times):
        if column is not None and (n := (keep & column.isna()).sum()):
            notes.append(f"Left out {count(n, 'row')} with no {what} in {listed([column.name])}.")
            keep &= column.notna()

    X = X.drop(columns=[*roles, *leave_out])[keep]
    if drop_repeats:
        # Visits at two times are two rows, whatever was measured.
        seen = [X.drop(columns=schema.named("id"), errors="ignore"), y, times]
        repeats = pd.concat(seen, axis="columns", join="inner").duplicated()
        notes.append(f"Left out {count(repeats.sum(), 'row')} that an earlier row equals.")
        X = X[~repeats]
    _check_enough(len(X), notes)

    groups, times = (None if column is None else column[X.index] for column in (groups, times))
    for role, column in ("group", groups), ("time", times):
        if column is not None and column.nunique() < FEWEST_UNITS:
            raise ValueError(
                f"The {role} column {listed([column.name])} has only "
                f"{count(column.nunique(), 'value')}, and a fair test needs {FEWEST_UNITS}. "
                f"Choose another {role} column, or none."
            )
    return Rows(X, y[X.index], groups, times, labels, schema, notes + labels.notes)


def likely_time(table: pd.DataFrame, kinds: Mapping[Hashable, str]) -> Hashable | None:
    """The first column that seems to say when each row happened."""
    for name, kind in kinds.items():
        # A year of study or of age is no time, but a year of the calendar is, also as 87.
        is_named = kind in ("number", "id") and is_named_like("moment", name)
        is_year = is_named and pd.to_numeric(table[name], errors="coerce").max() > 50
        is_date = kind == "date" and not is_named_like("birth", name)
        if (is_year or is_date) and table[name].nunique() >= FEWEST_UNITS:
            return name
    return None


def count(n: int, thing: str) -> str:
    return f"{n:,} {thing}{'s' * int(n != 1)}"


def _check_names(table: pd.DataFrame, roles: list[Hashable], others: list[Hashable]) -> None:
    for name in [*roles, *others]:
        if not isinstance(name, Hashable):
            raise ValueError(f"Give a column's name, not a {type(name).__name__}.")
        if name not in table.columns:
            raise ValueError(
                f"The table has no column {name!r}. Choose from {listed(table.columns, 20)}."
            )
    if len(set(roles)) < len(roles):
        raise ValueError("The target, the group and the time must be different columns.")


def _check_enough(n_rows: int, notes: list[str]) -> None:
    if n_rows < FEWEST_ROWS:
        reason = f"Only {count(n_rows, 'row')} can be used, and the checks need {FEWEST_ROWS}."
        raise ValueError(" ".join([reason, *notes, "Bring more rows that have a label."]))


def _groups(column: pd.Series, notes: list[str]) -> pd.Series:
    names, groups = as_text(column), as_text(subjects(column)).rename(column.name)
    if groups.nunique() < names.nunique():
        first = groups.first_valid_index()
        notes.append(
            f"The groups are the names in {listed([column.name])} without their last number: "
            f"{names[first]!r} belongs to {groups[first]!r}."
        )
    elif groups.count() and groups.nunique() == groups.count():
        raise ValueError(
            f"Every row has its own value in {listed([column.name])}, so it forms no groups. "
            "Choose a column that is the same for all rows of one subject, or none."
        )
    # Joining two subjects by mistake does no harm, but parting one would leak.
    joined = same_spelling(groups)
    if joined.nunique() < groups.nunique():
        notes.append("Groups whose names differ only in letter case or spaces count as one.")
    return joined
