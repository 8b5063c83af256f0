"""Guess what a column holds. Only one that can teach nothing about new rows is an ID."""

from collections.abc import Hashable
from typing import Literal

import numpy as np
import pandas as pd

from .names import is_named_like
from .question import Style
from .values import MISSING, Cells, Reading

Kind = Literal["number", "category", "date", "text", "id", "constant"]

_SEVERAL_WORDS = "[ |;,\u3040-\u9fff]"  # Chinese and Japanese need no spaces
FEW = 10  # with no more values, a column of numbers and remarks loses nothing as a category


def plain_numbers(numbers: pd.DataFrame) -> list[Hashable]:
    """The numeric columns that need no closer look. Doing all at once keeps wide tables quick."""
    values = numbers.to_numpy(dtype=float, na_value=np.nan)
    low, high = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    whole = ~(values > np.floor(values)).any(axis=0)
    named = np.array([is_named_like("serial", name) for name in numbers.columns], dtype=bool)
    may_count = whole & (named | (high >= low + len(values) / 2))
    plain = (high > low) & ~may_count & ~_may_be_dates(low, high)
    return list(numbers.columns[plain | np.isinf(low) | np.isinf(high)])


def ranks_among(table: pd.DataFrame, counters: list[Hashable]) -> list[Hashable]:
    """Row numbers all follow one order. A counter with an order of its own ranks the rows."""
    agree = table[counters].astype(float).corr(method="spearman").abs() > 0.99

    def may_number_rows(name: Hashable) -> bool:
        # In some of a table's rows, as after a split, its row numbers are shuffled and have gaps.
        column, is_alone = table[name], len(counters) == 1
        is_part = column.max() - column.min() >= len(column) or name == table.columns[0]
        return column.is_monotonic_increasing or (
            is_alone and (is_part or column.is_monotonic_decreasing)
        )

    return [
        name
        for name in counters
        if agree[name].sum() == 1 and not (is_named_like("serial", name) or may_number_rows(name))
    ]


def read_column(column: pd.Series, style: Style) -> Reading | None:
    """Read a column of a frame. Numbers such as 20230131 and 1.2023 may turn out to be dates."""
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    if column.dtype.kind == "m":
        column = column.dt.total_seconds()
    form = {"M": "date", **dict.fromkeys("iufb", "number")}.get(column.dtype.kind)
    if form == "number":
        column = column.astype(float)
        if style.form == "date" or (not style.form and _may_be_dates(column.min(), column.max())):
            # A float has lost the last digit of 10.2020 and of 2020.10.
            places = 4 if column.max() < 13 else 2 if column.max() < 2100 else 0
            digits = column.map(f"{{:.{places}f}}".format, na_action="ignore")
            dates = Cells.of(digits).read(style)
            exact = column.round(places).equals(column)
            if style.form or (exact and dates and dates.style.form == "date"):
                return dates
    if form is None or (style.form and (style.form == "date") != (form == "date")):
        return Cells.of(column).read(style)
    if form == "date":
        column = pd.to_datetime(column, utc=True)
    style = Style("date" if form == "date" else "number")
    return Reading(column, style, pd.Series(dtype=object), None, is_code=False)


def guess_kind(
    table: pd.DataFrame, name: Hashable, *, as_written: bool = False
) -> tuple[Kind, Reading | None]:
    """What a column holds, and how it reads if that is numbers or dates."""
    column = table[name]
    reading = None if as_written or column.dtype.kind == "b" else read_column(column, Style())
    if reading and _is_measured(reading, column) and reading.values.nunique() > 1:
        if reading.style.form == "date":
            return "date", reading
        return _kind_of_numbers(reading, table), reading
    words = Cells.of(column).words(MISSING - {"NA"})
    n_known, n_distinct = words.count(), words.nunique()
    if n_distinct <= 1:
        # One value and blanks, such as "yes" or nothing, still tell two kinds of row apart.
        return "category" if 0 < n_known < len(words) else "constant", None
    if n_distinct > n_known / 2:
        named = is_named_like("id", name)
        spaced = words.dropna().iloc[:200].str.contains(_SEVERAL_WORDS).mean() > 0.5
        if spaced and n_distinct > 20 and not named:
            return "text", None
        if _names_rows(words, table, named) and (named or n_distinct >= 10):
            return "text" if spaced and not named else "id", None
    return "category", None


def _may_be_dates(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    tails = np.modf([low, high])[0]
    month_first = (low > 1) & (high < 13) & (abs(tails - 0.2) <= 0.01).all(axis=0)
    year_first = (low > 1900) & (high < 2100) & (abs(tails - 0.065) < 0.06).all(axis=0)
    return ((low > 19e6) & (high < 21e6)) | month_first | year_first


def _is_measured(reading: Reading, column: pd.Series) -> bool:
    plain = reading.style.form == "number" and not reading.style.unit
    if reading.is_code or (plain and isinstance(column.dtype, pd.CategoricalDtype)):
        return False
    many = reading.values.nunique() > FEW and not is_named_like("label", column.name)
    mostly = not plain and len(reading.strays) <= reading.values.count() / 3
    return reading.strays.empty or (many and (reading.has_few_strays or mostly))


def _kind_of_numbers(reading: Reading, table: pd.DataFrame) -> Kind:
    values, name = reading.values, str(reading.values.name)
    if reading.style.unit or reading.style.form != "number" or (values > np.floor(values)).any():
        return "number"
    if is_named_like("id", name) and _names_rows(values, table, named=True):
        return "id"
    n, low, high = values.nunique(), values.min(), values.max()
    # Measurements this tightly packed would tie in about this many pairs. With 14 ties expected,
    # none at all happens less than once in a million tables.
    expected_ties = n * (n - 1) / 2 / (high - low + 1)
    # One row a year, or a dose, counts up like a row number, but is something that was measured.
    measured = is_named_like("quantity", name) or 1700 <= low < high <= 2100
    packed = expected_ties > 14 and n > (high - low) / 3
    if packed and not measured and _names_rows(values, table, named=False):
        return "id"
    return "category" if is_named_like("label", name) and n > 2 else "number"


def _names_rows(values: pd.Series, table: pd.DataFrame, named: bool) -> bool:
    """Whether nearly every row has a value of its own. A few rows may be copies of others."""
    n_distinct = values.nunique()
    if named or n_distinct < 0.75 * len(values):
        return named and n_distinct > len(values) / 2
    n_copies = table[values.duplicated(keep=False)].duplicated().sum()
    share = 0.99 if values.dtype.kind == "f" else 0.95  # ranks tie, and names may recur by chance
    return bool(n_distinct >= share * (len(values) - n_copies))
