"""The one check of labels: which task they pose, and whether they can be learned at all."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import listed
from .frames import as_column
from .kinds import guess_kind, read_column
from .names import is_named_like
from .numbers import sentinels
from .question import Question, Style
from .values import Cells, Reading, spellings

TASKS = ("classification", "regression")
FEW_CLASSES = 20  # this many are fine in any table, and more whole numbers are taken for amounts
MAX_CLASSES = 100
ROWS_A_CLASS = 5  # on average, beyond FEW_CLASSES


@dataclass(frozen=True, eq=False)
class Target:
    """Labels that pose a task."""

    #: ``"classification"`` or ``"regression"``.
    task: str
    #: The labels of the rows that have one, indexed by position.
    values: pd.Series
    #: How the labels were read, in sentences.
    notes: list[str] = field(default_factory=list)
    #: Amounts such as -999 that seem to stand for a missing label, each with its number of rows.
    sentinels: dict[float, int] = field(default_factory=dict)
    #: Classes that seem to be another spelling of a commoner one, each with that one.
    spellings: dict[str, str] = field(default_factory=dict)

    @property
    def warnings(self) -> list[str]:
        """What is likely wrong with the labels, and how to mend it."""
        name, warnings = listed([self.values.name]), []
        if codes := [f"{code:.15g}" for code in self.sentinels]:
            n = sum(self.sentinels.values())
            warnings.append(
                f"{name} is {' or '.join(codes)} in {n:,} row{'s' * (n > 1)}, far from its other "
                "values. If that stands for a missing label, every score is wrong: leave those "
                f"rows out, or read the file with missing={codes}."
            )
        if self.spellings:
            pairs = ", ".join(f"{a!r} for {b!r}" for a, b in list(self.spellings.items())[:8])
            warnings.append(
                f"{name} seems to spell a class in several ways: {pairs}. Each spelling counts as "
                "a class of its own, which lowers every score. If they mean the same, write them "
                f"the same, for instance with .replace({self.spellings})."
            )
        return warnings


def check_task(task: str | None, *, may_guess: bool = False) -> None:
    if task not in TASKS and not (may_guess and task is None):
        raise ValueError(f'task must be "classification" or "regression", not {task!r}.')


def guess_task(values: Any) -> str | None:
    """The task that labels call for, or None if they could be classes or amounts.

    Examples
    --------
    >>> [guess_task(values) for values in (["a", "b"], ["52%", "7%", "1%"], [3, 4, 5, 4])]
    ['classification', 'regression', None]
    """
    column = as_column(values, getattr(values, "name", None))
    return _task(column, read_column(column, Style()))


def read_target(
    values: Any, task: str | None = None, *, name: Hashable = "y", default: str | None = None
) -> Target:
    """Read labels as classes or amounts, and refuse those that are neither.

    With no ``task`` it is guessed. A few whole numbers could pose either one: they get ``default``,
    and with no default a ``Question`` is raised.
    """
    check_task(task, may_guess=True)
    column, shown = as_column(values, name), listed([name])
    reading = read_column(column, Style())
    stored_as_numbers = column.dtype.kind in "iuf"
    if task and stored_as_numbers:
        reading = read_column(column, Style("number"))
    dated = reading and reading.style.form == "date"
    if reading and not dated and np.isinf(reading.values).any():
        raise ValueError(f"{shown} has infinite values. Correct them, or leave those rows out.")
    if dated and task != "classification":
        raise ValueError(
            f"{shown} holds dates. Choose a target that holds classes or amounts, such as the "
            "number of days until each date."
        )
    if not (stored_as_numbers and task == "regression" and not is_named_like("id", name)):
        _refuse_ids(column, reading, task)
    task = task or _task(column, reading) or (default if column.nunique() <= FEW_CLASSES else None)
    if task is None:
        raise _which_task(column, "holds whole numbers, which could be classes or amounts")

    target = _amounts(column, reading) if task == "regression" else _classes(column, reading)
    if target.values.nunique() < 2:
        if target.values.empty:
            raise ValueError(f"{shown} is missing in every row. Choose another target.")
        only = f"only one {'class' if task == 'classification' else 'value'}"
        raise ValueError(
            f"{shown} is the same in every row: it has {only}, {listed(target.values[:1])}. Choose "
            "a target that varies."
        )
    return target


def _task(column: pd.Series, reading: Reading | None) -> str | None:
    if reading is None or reading.is_code or isinstance(column.dtype, pd.CategoricalDtype):
        return "classification"
    counts = reading.values.value_counts()
    if len(counts) <= max(2, reading.strays.nunique()) or reading.style.form == "date":
        return "classification"
    if reading.style.unit or reading.style.form == "time" or (counts.index % 1 > 0).any():
        return "regression"
    if is_named_like("label", column.name):
        return "classification"
    if len(counts) <= FEW_CLASSES:
        return "classification" if len(reading.strays) else None
    # Numbered classes, such as 26 letters, count up from 0 or 1, and each is well filled.
    numbered = counts.index.min() in (0, 1) and np.ptp(counts.index) < len(counts) <= MAX_CLASSES
    return None if numbered and counts.min() >= max(3, counts.mean() / 4) else "regression"


def _which_task(column: pd.Series, doubt: str) -> Question:
    return Question(
        f'{listed([column.name])} {doubt}. Choose the task: task="classification" if they name '
        'kinds, task="regression" if a near miss is worth more than a far one.',
        [{"task": task} for task in TASKS],
        column=column.name,
    )


def _refuse_ids(column: pd.Series, reading: Reading | None, task: str | None) -> None:
    if reading and (len(reading.strays) or (reading.is_code and not task)):
        return
    # A second column, which differs in every row, keeps equal labels from passing for copied rows.
    name = "target" if column.name == "y" else column.name  # any labels are called y
    is_id = guess_kind(pd.DataFrame({name: column, (): column.index}), name)[0] == "id"
    message = (
        f"{listed([column.name])} has a value of its own in nearly every row, as an ID has, so "
        "there is nothing to predict. Choose another target"
    )
    is_named = is_named_like("id", name)
    if is_id and (is_named or (task != "regression" and (not reading or reading.is_code))):
        raise ValueError(message + ".")
    if reading and task != "regression" and reading.values.dtype.kind == "f":
        whole = (reading.values.dropna() % 1 == 0).all()
        is_serial = whole and is_named_like("serial", name) and not is_named_like("code", name)
        if is_id or (is_serial and column.nunique() > max(FEW_CLASSES, 0.95 * column.count())):
            advice = ', or pass task="regression" if it is an amount.'
            raise Question(message + advice, [{"task": "regression"}], column=column.name)


def _amounts(column: pd.Series, reading: Reading | None) -> Target:
    name = listed([column.name])
    reading = reading or read_column(column, Style("number"))
    assert reading is not None, "a style with a form always gives a reading"
    if len(reading.strays):
        raise ValueError(
            f"Regression needs numbers as labels: {name} should hold numbers, but has "
            f"{listed(reading.strays.unique(), 3)}. Correct those values or leave them blank. If "
            'they are classes, choose classification: task="classification".'
        )
    if doubt := reading.doubt:
        raise ValueError(
            f"In {name}, {doubt.cell!r} {doubt.readings}. Convert it to numbers first."
        )
    amounts = reading.values.dropna()
    notes = [f"{name} is read as fractions: 50% is 0.5."] if reading.style.unit == "%" else []
    if reading.style.form == "time" or column.dtype.kind == "m":
        notes.append(f"{name} is read in seconds.")
    return Target("regression", amounts, notes, sentinels=sentinels(amounts.to_numpy()))


def _classes(column: pd.Series, reading: Reading | None) -> Target:
    known = column.dropna()
    if isinstance(known.dtype, pd.CategoricalDtype):
        known = known.astype(known.cat.categories.dtype)
    known = known.infer_objects()
    fractions = known.dtype.kind == "f" and (known % 1 != 0).any()
    if known.dtype.kind in "iufb" and not fractions:
        classes = known.astype(bool if known.dtype.kind == "b" else np.int64)
    else:
        cells = Cells.of(known)
        classes = cells.words(cells.blanks()).dropna()
    counts = classes.value_counts()
    limit = min(MAX_CLASSES, max(FEW_CLASSES, len(classes) // ROWS_A_CLASS))
    if len(counts) > (FEW_CLASSES if fractions else limit):
        amounts = reading and not (reading.is_code or is_named_like("label", column.name))
        raise ValueError(
            f"{listed([column.name])} has {len(counts):,} different values in {len(classes):,} "
            f"rows, such as {listed(counts.index[:3])}: too many for classes, where the limit is "
            f"{FEW_CLASSES if fractions else limit}. "
            "Merge the rare ones, or choose another target."
            + ' If they are amounts, pass task="regression".'
            * bool(amounts)
        )
    if classes.dtype.kind == "i":
        return Target("classification", classes, sentinels=sentinels(classes.to_numpy(float)))
    return Target("classification", classes, spellings=spellings(counts.index.tolist()))
