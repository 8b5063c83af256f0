"""Lines that are no rows: footnotes, totals, and the column names once more."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..question import Question, Style
from ..values import Cells, is_value

_TOTAL = r"(?:(?:grand|sub)[- ]?)?totals?|sum|summe|gesamt"
_MEAN = "average|avg|mean|mittelwert"
_STATISTICS: dict[str, Callable[..., Any]] = {
    _MEAN: np.nanmean,
    "median": np.nanmedian,
    "min|minimum": np.nanmin,
    "max|maximum": np.nanmax,
    "count|n": lambda values: np.isfinite(values).sum(),
    "sd|std|stdev|std dev|standard deviation": lambda values: np.nanstd(values, ddof=1),
}
TOTAL = re.compile(rf"\b(?:{_TOTAL})\b", re.IGNORECASE)
SUMMARY = re.compile(rf"{TOTAL.pattern}|^(?:{'|'.join(_STATISTICS)})\b", re.IGNORECASE)
_OPENS_FOOTER = re.compile(rf"{TOTAL.pattern}|^(?:{_MEAN})\b", re.IGNORECASE)
_REMARK = re.compile(r"(?i)[#*†©(]|(sources?|notes?|quelle)\b|\S+ \S+ \S")


def footnotes(cells: np.ndarray, lines: np.ndarray) -> list[int]:
    """Those of the last few lines that hold only a remark in their first cell."""
    cells = cells[:, (cells != "").any(axis=0)]
    filled = cells != ""
    if filled.shape[1] < 2:
        return []
    alone = filled[:, 0] & ~filled[:, 1:].any(axis=1)
    n = int(alone[::-1].argmin())
    if not n or alone[:-n].any():
        return []
    apart = lines[-n] > lines[-n - 1] + 1 and not is_value(cells[-n, 0])
    is_remark = apart or (filled.shape[1] > 2 and _REMARK.match(cells[-n, 0]))
    return lines[-n:].tolist() if is_remark else []


def repeated_names(raw: pd.DataFrame, names: list[str]) -> list[int]:
    """The lines that hold the column names again, as in files that were joined."""
    named = [at for at, name in enumerate(names[: raw.shape[1]]) if name]
    if len(named) < 2 or any(raw[at].dtype.kind != "O" for at in named):
        return []
    for at in named[:50]:
        raw = raw.take(np.flatnonzero(raw[at] == names[at]))
    return raw.index.tolist()


def totals(raw: pd.DataFrame, style: Style) -> list[int]:
    """The lines that only sum up other rows. What follows the last of them is in doubt."""
    found, last = _totals(raw, style), _labels(_words(raw.iloc[-8:]), _OPENS_FOOTER)
    if last.any() and raw.index[-1] not in found:
        end = len(raw) - int(np.argmax(last[::-1] != ""))
        above, rest = _totals(raw.iloc[:end], style), raw.index[end:].tolist()
        if raw.index[end - 1] in above:
            raise Question(
                f"Line {above[-1]} sums up the rows above it, and more lines follow. Pass "
                f"skip={above + rest} if they are no rows either, or skip={above} if they are.",
                [{"skip": above + rest}, {"skip": above}],
                line=rest[0],
            )
    return found


def _totals(raw: pd.DataFrame, style: Style) -> list[int]:
    """A label is not enough: the numbers must agree."""
    words = _words(raw)
    last = _labels(words.iloc[-8:], SUMMARY)
    footer = int(np.append(last[::-1] != "", False).argmin())
    if not footer and not _labels(words.iloc[:1], TOTAL)[0]:
        return _unlabeled_total(raw)
    labels = _labels(words, TOTAL)
    labels[len(raw) - footer :] = last[len(last) - footer :]
    numbers, rows = _numbers(raw, style), labels == ""
    if rows.sum() < 2:
        return []
    found, start = [], 0
    for row in np.flatnonzero(~rows).tolist():
        # "Average" may be a grade, but then other rows have it too.
        is_grade = (words[rows] == labels[row]).any(axis=None)
        above = numbers[start:row], numbers[rows]  # a subtotal, or a total
        if not is_grade and any(_sums_up(numbers[row], each, labels[row]) for each in above):
            found.append(int(raw.index[row]))
        start = row + 1
    return found if len(found) > (~rows).sum() / 2 else []


def _words(raw: pd.DataFrame) -> pd.DataFrame:
    return raw.loc[:, [dtype.kind == "O" for dtype in raw.dtypes]]


def _labels(words: pd.DataFrame, pattern: re.Pattern[str]) -> np.ndarray:
    """For each row, its first cell that the pattern finds, or ""."""
    labels = np.full(len(words), "", dtype=object)
    for column in words.to_numpy(dtype=object).T[::-1]:
        hits = {cell for cell in set(column) if isinstance(cell, str) and pattern.search(cell)}
        if hits:
            labels = np.where([cell in hits for cell in column], column, labels)
    return labels


def _numbers(raw: pd.DataFrame, style: Style) -> np.ndarray:
    columns = []
    for _, column in raw.items():
        if column.dtype.kind in "if":
            columns.append(column)
        elif (reading := Cells.of(column).read(style)) and reading.style.form == "number":
            columns.append(reading.values)
    return np.array(columns, dtype=float).reshape(len(columns), len(raw)).T


def _sums_up(row: np.ndarray, above: np.ndarray, label: str) -> bool:
    """Whether half of a row's numbers are a sum, a mean or the statistic that its label names."""
    named = [each for words, each in _STATISTICS.items() if re.match(rf"(?i)({words})\b", label)]
    agree = []
    for value, column in zip(row, above.T, strict=True):
        if np.isfinite(value) and np.isfinite(column).sum() > 1:
            rounding = 0.51 * 10.0 ** -len(f"{value:.10g}".partition(".")[2])
            statistics = [each(column) for each in named or (np.nansum, np.nanmean)]
            # A sum that is a little out of date is still far above any row.
            slack = [1e-3] if named else [0.05 if len(column) >= 10 else 1e-3, 1e-3]
            fits = np.isclose(value, statistics, rtol=slack, atol=rounding).any()
            # A value that ordinary rows have too proves nothing, as 1 does among 0s and 1s.
            if not fits or value not in column or (named and np.nanmean not in named):
                agree.append(fits)
    unsaved = len(above) > 1 and len(row) > 0 and np.isnan(row).all()  # formulas with no values
    return bool(sum(agree) >= len(agree) / 2 > 0 or unsaved)


def _unlabeled_total(raw: pd.DataFrame) -> list[int]:
    """With no label, a coincidence must be out of the question."""
    numbers = raw.select_dtypes("number").to_numpy(dtype=float)
    last, above = numbers[-1], numbers[:-1]
    largest = np.isfinite(last) & (last > np.fmax.reduce(above, axis=0, initial=0))
    last, above = last[largest], above[:, largest]
    adds_up = np.isclose(last, np.nansum(above, axis=0), rtol=1e-4, atol=0)
    return [int(raw.index[-1])] if (adds_up & ((above > 0).sum(axis=0) >= 10)).sum() >= 2 else []
