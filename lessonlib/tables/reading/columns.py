"""From a grid's columns to a DataFrame. What pandas left as text is looked at closely."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import islice, takewhile

import numpy as np
import pandas as pd

from ..._arguments import listed
from ..dates import LIKE_A_NUMBER
from ..numbers import NUMBER, proved_marks, read_numbers
from ..question import Doubt, Question, Style
from ..values import FLAGS, Cells, Reading, spellings


def file_style(cells: Iterable[str], sep: str | None, told: Style) -> Style:
    """Add what the first cells of a file show about its decimal mark."""
    marks = proved_marks(cell for cell in islice(cells, 2000) if not LIKE_A_NUMBER.fullmatch(cell))
    proved = min(marks) if len(marks) == 1 and sep not in marks else None
    # Nobody writes 1.234 for a thousand and more where commas part the cells and none is decimal.
    dot_is_decimal = sep in (",", None) and "," not in marks
    return replace(told, decimal=told.decimal or proved, dot_is_decimal=dot_is_decimal)


def read_columns(
    raw: pd.DataFrame, style: Style, missing: list[str], text: Collection[str], notes: list[str]
) -> pd.DataFrame:
    """Read the columns that are still text, and blank the ``missing`` values in all."""
    read = {
        name: _convert(Cells.of(raw[name]), style, missing, name in text, notes)
        for name, dtype in raw.dtypes.items()
        if dtype.kind == "O"
    }
    if dated := [name for name, dtype in raw.dtypes.items() if dtype.kind == "M"]:
        notes.append(f"Read as dates: {listed(dated)}.")
    table = pd.concat([raw.drop(columns=[*read]), pd.DataFrame(read, raw.index)], axis="columns")
    for name in dated * bool(missing):  # such as 1900-01-01
        table[name] = table[name].mask(table[name].astype("str").isin(missing))
    if plain := [cell for cell in missing if NUMBER.fullmatch(cell)]:
        # As a number, -999 also covers -999.0 and -999,0.
        codes = [read_numbers(np.array([cell]), style)[0][0] for cell in plain]
        numbers = table.select_dtypes("number")
        for name in numbers.columns[numbers.isin(codes).any()]:
            table[name] = numbers[name].mask(numbers[name].isin(codes))
    return table[raw.columns]


def _convert(
    cells: Cells, style: Style, missing: list[str], as_written: bool, notes: list[str]
) -> pd.Series:
    name = cells.column.name
    if as_written:
        return cells.words({""})
    blanks = cells.blanks() | set(missing)
    absent = cells.among(blanks)
    if absent.all():
        return pd.Series(np.nan, cells.column.index)
    if len(cells.texts) <= 6 and all(text.lower() in FLAGS for text in cells.texts):
        return cells.spread(np.array([text.lower() == "true" for text in cells.texts]))
    reading = cells.read(style, missing)
    if reading and reading.style.form != "time" and _holds_values(reading, cells, notes):
        return _values(reading, cells, style, notes)

    words = [word for word in cells.texts[:300].tolist() if word not in blanks]
    if not reading and sum(word.lstrip("-+<>~.,")[:1].isdigit() for word in words) > len(words) / 2:
        notes.append(
            f"{name!r} is text: values such as {words[0][:60]!r} have digits, but are not all "
            "numbers or dates."
        )
    for word, first in list(spellings(words).items())[:1]:
        notes.append(f"In {name!r}, {first!r} and {word!r} count as different values.")
    if markers := [cell for cell in dict.fromkeys(cells.texts[absent]) if cell]:
        notes.append(f"In {name!r}, {listed(markers)} counts as missing.")
    if "NA" not in blanks and "NA" in words:
        notes.append(f"In {name!r}, 'NA' is a code like the others. If not, pass missing=['NA'].")
    return cells.column if cells.is_tidy and not absent.any() else cells.words(blanks)


def _holds_values(reading: Reading, cells: Cells, notes: list[str]) -> bool:
    """Whether to take the reading. A few stray cells are mistakes, and stop it."""
    name, strays, kind = cells.column.name, reading.strays, f"{reading.style.form}s"
    if reading.is_code:
        notes.append(
            f"{name!r} is text: leading zeros, very many digits or its name mark it as a code."
        )
        return False
    if strays.empty:
        return True
    is_scale = len(cells.texts) <= 10 and strays.str.contains(r"\d").sum() >= 5  # as in 1, 2, 3+
    if reading.has_few_strays and not is_scale:
        unknown, line = strays.unique().tolist(), int(strays.index[0])
        skip = list(takewhile(strays.index.__contains__, range(line, line + 3)))
        advice = (
            f"Correct it, or pass missing={unknown[:8]} if the value is unknown, skip={skip} if "
            f"the line is not a row, or text=[{name!r}] if the column holds labels."
        )
        answers = [{"missing": unknown}, {"skip": skip}, {"text": [name]}]
        raise _asked(Doubt(unknown[0], f"is in a column of {kind}", advice, answers), cells)
    share = 1 - len(strays) / (len(strays) + reading.values.count())
    notes.append(
        f"{name!r} is text, although {share:.0%} of its values look like {kind}: others are like "
        f"{strays.iloc[0][:60]!r}."
    )
    return False


def _values(reading: Reading, cells: Cells, style: Style, notes: list[str]) -> pd.Series:
    name, values = cells.column.name, reading.values
    if reading.doubt:
        raise _asked(reading.doubt, cells)
    if reading.style.form == "date":
        first = values.notna().argmax()
        cell, date = cells.texts[cells.codes[first]], values.iloc[first]
        notes.append(
            f"{name!r} holds dates{', now in UTC' if date.tz else ''}: {cell!r} is {date:%B} "
            f"{date.day}, {date.year}."
        )
        return values
    if reading.style.unit == "%":
        notes.append(f"{name!r} is read as fractions: 50% is 0.5.")
    elif reading.style.unit:
        notes.append(f"{name!r} is read as numbers, without its {reading.style.unit!r}.")
    if reading.style.decimal == "," != style.decimal:
        notes.append(f"In {name!r}, the decimal mark is a comma.")
    whole = (values % 1 == 0).all() and values.abs().max() < 2**53
    pointed = whole and (reading.style.decimal or ".") in "".join(cells.texts.tolist())
    return values.astype(np.int64) if whole and not pointed else values


def _asked(doubt: Doubt, cells: Cells) -> Question:
    name = cells.column.name
    line = int(cells.spread(cells.texts == doubt.cell).idxmax())
    return Question(
        f"{doubt.cell[:60]!r} (line {line}, column {name!r}) {doubt.readings}. {doubt.advice}",
        doubt.answers,
        column=name,
        line=line,
        cell=doubt.cell,
    )
