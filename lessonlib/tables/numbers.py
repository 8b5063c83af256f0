"""Numbers as people write them: 1.234,5 and $1,234.50, (5) and 12%."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from .question import Doubt, Style

CURRENCIES = "$€£¥₹"


def _digits(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’\xa0\u202f]\d{{3}})+"
    in_lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}|" if thousands == "," else ""
    whole = rf"(?:{in_lakhs}{grouped}|\d+)"
    return re.compile(rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


DIGITS = {".": _digits(".", ","), ",": _digits(",", ".")}
# Digits with a sign, a currency or a unit around them: -$5, (5), 5-, 12 kg, $1.2M, 199,-.
NUMBER = re.compile(
    rf"(?P<sign>[-+−–(]?)(?P<currency>(?:US|R|A|C)?[{CURRENCIES}]|USD|EUR|GBP|CHF|Rs[. ])?\s?"
    rf"(?P<late_sign>[-−(]?)(?P<digits>{DIGITS['.'].pattern}|{DIGITS[','].pattern}|[iI]nf(?:inity)?)"
    r"(?:(?<=[.,])[-–—]{1,2})?(?(currency)(?P<times>[kKmMB])?)"
    rf"(?P<unit>\s?[%{CURRENCIES}]|\s?°[CF]?|[kmcµ]?[gml]|/[a-z]{{2,5}}"
    r"|\s[^\W\d_]{1,7}(?:\.? [a-z]{1,7}|/\w{1,3})?[²³]?)?(?P<end>[-)]?)[*†]*"
)
_ZERO = re.compile(rf"[{CURRENCIES}]\s*-|-\s*[{CURRENCIES}]")  # as accountants write it
_POWERS = {"k": 3, "K": 3, "m": 6, "M": 6, "B": 9}
_SHAPE = str.maketrans("23456789", "1" * 8)


def proved_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks of those cells that are a number in only one way, as 1,5 is."""
    found = map(NUMBER.fullmatch, {cell.translate(_SHAPE) for cell in cells})
    fits = (_marks_that_fit(number["digits"]) for number in found if number)
    return {marks[0] for marks in fits if len(marks) == 1}


def _marks_that_fit(digits: str) -> list[str]:
    return [mark for mark, pattern in DIGITS.items() if pattern.fullmatch(digits)]


def read_numbers(cells: np.ndarray, style: Style) -> tuple[np.ndarray, Style, Doubt | None]:
    """The cells as floats, with the decimal mark and the unit that were used, and any doubt.

    A cell is NaN if it is no number, or has another unit than the column.
    """
    # 31.50 and 72.90 have one shape, so even a long column has few to make sense of.
    codes, shapes = pd.factorize(np.array("\0".join(cells).translate(_SHAPE).split("\0"), object))
    places = pd.Series(codes).groupby(codes).indices
    found = {
        code: number
        for code, at in places.items()
        if (number := NUMBER.fullmatch(cells[at[0]])) and ("(" in number[0]) == (")" in number[0])
    }
    units: Counter[str] = Counter()
    for code, number in found.items():
        units[_unit(number)] += len(places[code])
    # A word after a few cells is the unit of all. Two, as in "5 or more", are a remark.
    unit = max(units, key=lambda u: (u not in ("", "%") and " " not in u, units[u]), default="")
    unit = unit and (style.unit or unit)  # new rows must not change it
    proved = proved_marks(number["digits"] for number in found.values())
    decimal = min(proved) if len(proved) == 1 else style.decimal

    values = np.array([0 if _ZERO.fullmatch(shape) else np.nan for shape in shapes], float)[codes]
    doubt = None
    for code, number in found.items():
        digits, (start, end) = number["digits"], number.span("digits")
        # A bare 5 beside $5 is on the same scale. Beside 5% it may not be.
        if _unit(number) != unit and (_unit(number) or (unit == "%" and digits.strip("0.,"))):
            continue
        marks = _marks_that_fit(digits)
        mark = marks[0] if len(marks) == 1 else decimal or "."
        settled = (
            style.dot_is_decimal if "." in digits else "," not in digits or unit[:1] in [*"$£"]
        )
        if len(marks) > 1 and not (decimal or settled or doubt):
            doubt = _which_mark(number)
        alike = cells[places[code]].tolist()
        # Moving the point, unlike dividing by 100, gives the very float that a workbook stores.
        power = -2 if unit == "%" else _POWERS.get(number["times"])
        tail = f"e{power}\0" if power and not re.search("[eEiI]", digits) else "\0"
        plain = tail.join(alike if digits == number[0] else [c[start:end] for c in alike]) + tail
        for between in set(re.findall(r"[\s'’.,]", digits)) - {mark}:
            plain = plain.replace(between, "")
        read = np.array(plain.replace(",", ".").split("\0")[:-1], dtype=float)
        negative = number["sign"] not in ("", "+") or number["late_sign"] or number["end"]
        values[places[code]] = read * (-1 if negative else 1)
    return values, replace(style, decimal=decimal, unit=unit), doubt


def _unit(number: re.Match[str]) -> str:
    unit = re.sub(r"(?<=[a-z]{3})s\b", "", number["unit"] or "")  # 1 year, 2 years
    return (number["currency"] or "").strip() + unit.strip()


def _which_mark(number: re.Match[str]) -> Doubt:
    digits = number["digits"]
    return Doubt(
        number[0],
        f"could be {digits.replace(',', '.')} or {re.sub('[.,]', '', digits)}",
        "Name the decimal mark: pass decimal='.' or decimal=','.",
        [{"decimal": "."}, {"decimal": ","}],
    )


_CODE_FOR_MISSING = re.compile(r"-1|-9|-?(99+[789]?|888+|777+)(\.9+)?")


def sentinels(values: np.ndarray) -> dict[float, int]:
    """Values such as -999 that lie apart from the rest, each with the number of its rows.

    Examples
    --------
    >>> sentinels(np.array([48, 52, -999, 50, 47, 55, 51, -999]))
    {-999.0: 2}
    """
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    ends = {*distinct[:3].tolist(), *distinct[-3:].tolist()}
    coded = np.isin(distinct, [end for end in ends if _CODE_FOR_MISSING.fullmatch(f"{end:.15g}")])
    rest = distinct[~coded]
    if len(rest) < 3 or not coded.any():
        return {}
    gaps, span = np.maximum(rest[0] - distinct, distinct - rest[-1]), rest[-1] - rest[0]
    apart = gaps > np.where(counts > 1, span / 2, 2 * span)
    alone_below_zero = (distinct < 0) & (rest[0] >= 0) & ((distinct <= -9) | (gaps > span / 5))
    found = np.flatnonzero(coded & (apart | alone_below_zero) & (gaps > 1))
    return {float(distinct[at]): int(counts[at]) for at in found}
