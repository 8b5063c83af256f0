"""The one place where a column gets its meaning."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, get_args

import numpy as np
import pandas as pd

from .._arguments import listed
from .frames import as_column, as_table, match_columns
from .kinds import Kind, guess_kind, plain_numbers, ranks_among, read_column
from .numbers import sentinels
from .question import Style
from .values import FLAGS, MISSING, Cells, Reading

KINDS: tuple[Kind, ...] = get_args(Kind)

_USELESS: dict[Kind, str] = {
    "constant": "every row is the same",
    "id": "nearly every row has a value of its own, as in an ID",
}


@dataclass(frozen=True, eq=False)
class Schema:
    """What each column of a table holds.

    Examples
    --------
    >>> table = pd.DataFrame({"id": [1, 2, 3], "fee": ["$1,200.50", "?", "$70"], "ward": "A"})
    >>> Schema.of(table).kinds
    {'id': 'id', 'fee': 'number', 'ward': 'constant'}
    >>> Schema.of(table).apply(table)["fee"].tolist()
    [1200.5, nan, 70.0]
    """

    #: The kind of each column: number, category, date, text, id or constant.
    kinds: dict[Hashable, Kind]
    #: How numbers and dates that came as text are written, so that new rows are read alike.
    styles: dict[Hashable, Style] = field(default_factory=dict)
    #: For some columns, what was guessed that could change a result, in sentences.
    remarks: dict[Hashable, str] = field(default_factory=dict)

    @classmethod
    def of(cls, table: Any, kinds: Mapping[Any, Any] | None = None) -> Self:
        """Guess each column's kind, unless ``kinds`` names it or an earlier schema has typed it."""
        table = as_table(table)
        settled, told = _settled(table), _checked(kinds, table)
        as_written, table.attrs = table.attrs.get("text", ()), {}
        found, styles = settled | told, {}
        remarks: dict[Hashable, str] = {}
        numeric = [n for n, dtype in table.dtypes.items() if dtype.kind in "iuf" and n not in found]
        if numeric:
            found |= dict.fromkeys(plain_numbers(table[numeric]), "number")
            remarks |= _remarks_on_sentinels(table[numeric])
        for name in table.columns:
            if name not in found:
                found[name], reading = guess_kind(table, name, as_written=name in as_written)
            elif told.get(name) in ("number", "date") and settled.get(name) != told[name]:
                reading = _read_as_told(table[name], told[name])
            else:
                continue
            if reading and found[name] in ("number", "date"):
                styles[name] = reading.style
                remarks |= {name: remark} if (remark := _remark(reading)) else {}
        if counters := [name for name in numeric if found[name] == "id"]:
            alone = set(found.values()) <= set(_USELESS)  # then a counter is the input
            found |= dict.fromkeys(counters if alone else ranks_among(table, counters), "number")
        return cls({name: found[name] for name in table.columns}, styles, remarks)

    def named(self, *kinds: Kind) -> list[Hashable]:
        """The columns of these kinds."""
        return [name for name, kind in self.kinds.items() if kind in kinds]

    def only(self, names: Iterable[Hashable]) -> Self:
        """The schema of some of the columns."""
        kinds = {name: self.kinds[name] for name in names}
        remarks = {name: remark for name, remark in self.remarks.items() if name in kinds}
        return replace(self, kinds=kinds, remarks=remarks)

    @property
    def left_out(self) -> dict[Hashable, Kind]:
        """The columns that no model is given, with their kinds."""
        return {name: self.kinds[name] for name in self.named(*_USELESS)}

    @property
    def notes(self) -> list[str]:
        """What is left out, and each guess that could change a result, in sentences."""
        useless = {why: self.named(kind) for kind, why in _USELESS.items()}
        left_out = [f"Left out {listed(n, 20)}: {why}." for why, n in useless.items() if n]
        return left_out + list(self.remarks.values())

    def apply(self, table: Any, name: str = "X") -> pd.DataFrame:
        """The table with typed columns. Any part of it keeps these kinds under ``Schema.of``."""
        return self.read(table, name)[0]

    def read(self, table: Any, name: str = "X") -> tuple[pd.DataFrame, dict[Hashable, list[str]]]:
        """Like ``apply``, and also the cells among numbers or dates that counted as missing."""
        table = match_columns(as_table(table, name), self.kinds, name)
        settled, table.attrs = _settled(table), {}
        numeric, typed = [], {}
        strays: dict[Hashable, list[str]] = {}
        for (at, kind), dtype in zip(self.kinds.items(), table.dtypes, strict=True):
            if settled.get(at) == kind:
                continue
            if kind == "number" and dtype.kind in "iufb":
                numeric.append(at)
            elif kind == "number" or kind == "date":
                typed[at], unread = _measured(table[at], self.styles.get(at, Style(kind)))
                strays |= {at: unread} if unread else {}
            else:
                typed[at] = as_text(table[at]).astype("category" if kind == "category" else "str")
        if numeric or typed:
            numbers = pd.DataFrame(table[numeric].to_numpy(float, na_value=np.nan), columns=numeric)
            parts = [table.drop(columns=[*numeric, *typed]), numbers, pd.DataFrame(typed)]
            table = pd.concat(parts, axis="columns")[list(self.kinds)].set_axis(
                table.columns, axis=1
            )
        table.attrs["schema"] = self
        return table, strays

    def __deepcopy__(self, memo: Any) -> Self:
        return self  # pandas copies a table's attrs at every step


def as_text(column: pd.Series) -> pd.Series:
    """A column as labels, in which 1, 1.0 and True are the same, and a blank is missing."""
    cells = Cells.of(column)
    texts = [FLAGS.get(text.lower(), text) for text in map(str, cells.texts.tolist())]
    texts = [text[:-2] if text[-2:] == ".0" and text[:-2].isdecimal() else text for text in texts]
    return replace(cells, texts=pd.Index(texts, dtype="str")).words(MISSING - {"NA"})


def read_times(values: Any, name: str = "time") -> pd.Series:
    """When each row happened, as dates or else as floats, indexed from 0."""
    column = as_column(values, name)
    reading = read_column(column, Style())
    if reading is None or len(reading.strays):
        odd = (column.dropna() if reading is None else reading.strays).unique()
        raise ValueError(
            f"{listed([name])} cannot be put in time order: it has values such as "
            f"{listed(odd[:2]) or 'none'}. Choose a column of dates or numbers."
        )
    if doubt := reading.doubt:
        raise ValueError(
            f"In {listed([name])}, {doubt.cell!r} {doubt.readings}. Convert the column first, "
            "for instance with pandas.to_datetime(dates, dayfirst=True), or dayfirst=False."
        )
    return _in_plain_type(reading.values)


def about_strays(name: Hashable, kind: str | None, strays: list[str]) -> str:
    return f"Column {listed([name])} holds {kind}s, so {listed(strays, 3)} counted as missing."


def _settled(table: pd.DataFrame) -> dict[Hashable, Kind]:
    """The kinds that a typed table carries, for the columns that still have their type."""
    schema = table.attrs.get("schema")
    kinds = schema.kinds if isinstance(schema, Schema) else {}
    types = {"number": np.dtype(float), "date": np.dtype("M8[us]"), "category": "category"}
    return {
        name: kinds[name]
        for name, dtype in zip(table.columns, table.dtypes, strict=True)
        if name in kinds and dtype == types.get(kinds[name], "str")
    }


def _checked(kinds: Mapping[Any, Any] | None, table: pd.DataFrame) -> dict[Hashable, Kind]:
    if not isinstance(kinds, Mapping | None):
        raise ValueError(f"kinds must be a dict such as {{'rank': 'number'}}, not {kinds!r}.")
    for name, kind in (kinds or {}).items():
        if name not in table.columns:
            raise ValueError(
                f"kinds= names {name!r}, but the columns are {listed(table.columns, 20)}."
            )
        if kind not in KINDS:
            raise ValueError(f"kinds= calls {name!r} {kind!r}. The kinds are {listed(KINDS)}.")
    return dict(kinds or {})


def _read_as_told(column: pd.Series, kind: Kind) -> Reading | None:
    reading = read_column(column, Style())
    if reading is None or (reading.style.form == "date") != (kind == "date"):
        reading = read_column(column, Style("date" if kind == "date" else "number"))
    if reading and len(reading.strays) and not reading.values.count():
        raise ValueError(
            f"kinds= calls {listed([column.name])} a {kind}, but it holds values such as "
            f"{listed(reading.strays.unique()[:3])}. Convert them, or call it a category."
        )
    return reading


def _measured(column: pd.Series, style: Style) -> tuple[pd.Series, list[str]]:
    reading = read_column(column, style)
    assert reading is not None, "a style with a form always gives a reading"
    flags = reading.strays.map(lambda cell: FLAGS.get(cell.lower())).dropna()
    if style.form != "number" or flags.empty:
        return _in_plain_type(reading.values), reading.strays.unique().tolist()
    strays = reading.strays.drop(flags.index).unique().tolist()
    return _in_plain_type(reading.values.fillna(flags.astype(float))), strays


def _in_plain_type(values: pd.Series) -> pd.Series:
    if values.dtype.kind == "M":
        return values.dt.tz_localize(None).dt.as_unit("us")
    return values


def refuse_infinity(typed: pd.DataFrame, name: str) -> None:
    numbers = typed.loc[:, [dtype.kind == "f" for dtype in typed.dtypes]]
    if (infinite := np.isinf(numbers.to_numpy(dtype=float)).any(axis=0)).any():
        raise ValueError(
            f"{name} has infinite values in column {listed(numbers.columns[infinite])}. Replace "
            "them, for instance with NaN, which counts as missing, or leave the column out."
        )


def _remark(reading: Reading) -> str:
    name, remarks = reading.values.name, []
    if len(reading.strays):
        remarks.append(about_strays(name, reading.style.form, reading.strays.unique().tolist()))
    if doubt := reading.doubt:
        remarks.append(
            f"In {listed([name])}, {doubt.cell!r} {doubt.readings}. The column is read as running "
            f"from {reading.values.min()} to {reading.values.max()}: if that is wrong, convert it."
        )
    return " ".join(remarks)


def _remarks_on_sentinels(numbers: pd.DataFrame) -> dict[Hashable, str]:
    values = numbers.to_numpy(dtype=float, na_value=np.nan)
    ends = np.nan_to_num([np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)])
    suspects = np.flatnonzero(((ends[0] <= -9) & (ends[0] % 10 == 1)) | (ends[1] % 100 == 99))
    found = {
        numbers.columns[at]: [f"{c:.15g}" for c in sentinels(values[:, at])] for at in suspects
    }
    return {
        name: f"In {listed([name])}, {' or '.join(codes)} lies far from the other values. If it "
        f"stands for a missing value, blank it, or read the file with missing={codes}."
        for name, codes in found.items()
        if codes
    }
