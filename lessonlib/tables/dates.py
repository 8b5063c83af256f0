"""Dates as people write them: 2023-01-31, 31.1.23, Jan 2023 and 2023Q1, with or without a time."""

import datetime
import re
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .names import is_named_like
from .question import Doubt, Style

_NAMES = "january february march april may june july august september october november december"
MONTHS = {name[:n]: i for i, name in enumerate(_NAMES.split(), start=1) for n in (3, 4, None)}
_MONTH = rf"(?:{'|'.join(MONTHS)})\.?"
_YEAR, _DAY, _MM = r"(?:1[6-9]|2[01])\d\d", r"\d\d?(?:st|nd|rd|th|\.)?", r"(?:0[1-9]|1[0-2])"
_DAYS = [
    rf"{_YEAR}[-/.年]\d\d?[-/.月]\d\d?日?",
    rf"\d\d?(?P<mark>[-/]|\. ?)\d\d?(?P=mark)(?:{_YEAR}|\d\d)",
    rf"{_YEAR}[-/]{_MM}|{_YEAR}M\d\d?|(?:{_MM}|[1-9])[-/]{_YEAR}",
    rf"{_YEAR}[- ]?Q[1-4]|Q[1-4][-/ ]?{_YEAR}",
    rf"(?:{_DAY}[-/ ]?{_MONTH},?[-/ ]?|{_MONTH}[- ]{_DAY},?[- ])(?:{_YEAR}|\d\d)",
    rf"{_MONTH}(?:,?[-/ ]?{_YEAR}|(?:-| ?')\d\d)|{_YEAR}[-/ ]{_MONTH}(?:[-/ ]\d\d?)?",
]
# These are numbers too, so they count as dates only if a whole column is written so.
_COMPACT = rf"(?:19|20)\d\d{_MM}(?:0[1-9]|[12]\d|3[01])"
_MONTH_DOT_YEAR = rf"(?:{_MM}|[1-9])\.(?:19|20)\d\d"
_YEAR_DOT_MONTH = rf"(?:19|20)\d\d\.(?:{_MM}|[1-9])"
LIKE_A_NUMBER = re.compile(f"{_COMPACT}|{_MONTH_DOT_YEAR}|{_YEAR_DOT_MONTH}")
_SHORT_MONTH = rf"(?:{_MM}|[1-9])/\d\d"  # or a fraction, or a score: only a name can tell
_CLOCK = (
    r"(?P<hour>\d{1,3}):(?P<minute>[0-5]\d(?:\.\d+)?)(?::(?P<second>[0-6]\d(?:\.\d+)?))?"
    r" ?(?P<half>[AP]M)?"
)
CLOCK = re.compile(rf"(?:(?P<day>\d+) days?,? )?{_CLOCK}", re.IGNORECASE)
DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
    rf"(?P<day>{'|'.join(_DAYS)}|{LIKE_A_NUMBER.pattern})"
    rf"(?:(?:T|:|,? +){_CLOCK} ?(?P<zone>Z|UTC|GMT|(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?)?)?",
    re.IGNORECASE,
)
ISO_DATE = re.compile(rf"{_YEAR}-\d\d-\d\d(?:[ T][\d:.]+(?:Z|[-+]\d\d:?\d\d)?)?")


def are_dates(sample: list[str], cells: Iterable[str], name: Hashable) -> bool:
    """Whether these cells, which may read as numbers too, are mostly dates."""
    if all(map(LIKE_A_NUMBER.fullmatch, sample)) and all(map(LIKE_A_NUMBER.fullmatch, cells)):
        months = {min(cell.split("."), key=len) for cell in sample}
        if re.fullmatch(_YEAR_DOT_MONTH, sample[0]):  # 2021.5 is the middle of a year
            return len(months) > 2 and max(map(int, months)) > 10
        # An exchange rate stays near 1.2019.
        return len(months) > 2 or any(month[0] == "0" or len(month) > 2 for month in months)
    if all(re.fullmatch(_SHORT_MONTH, cell) for cell in sample):
        return is_named_like("month", name)
    if len(sample) > 1 and all(map(_is_season, sample)):
        return False
    dated = [DATE.fullmatch(cell) and not LIKE_A_NUMBER.fullmatch(cell) for cell in sample]
    return sum(map(bool, dated)) >= len(sample) / 2


def _is_season(cell: str) -> bool:
    years = re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", cell)  # 2001-02 runs into 2002
    return bool(years and (int(years[1]) + 1) % 100 == int(years[2]))


def read_dates(
    cells: np.ndarray, style: Style, name: Hashable
) -> tuple[pd.DatetimeIndex, Style, Doubt | None]:
    """The cells as dates or NaT, with the order and the century that were used, and any doubt."""
    if all(map(ISO_DATE.fullmatch, cells)) and len(zoned := {*map(_has_zone, cells)}) == 1:
        dates = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=zoned.pop())
        return dates.as_unit("us"), style, None  # the usual form, in bulk
    dayfirst, last_year = style.dayfirst, style.last_year
    if all(re.fullmatch(_SHORT_MONTH, cell) for cell in cells):
        cells, dayfirst = np.array([cell.replace("/", "/1/") for cell in cells], object), False
    found = list(map(DATE.fullmatch, cells))
    codes, days = pd.factorize(np.array([date["day"] if date else "" for date in found], object))
    words = [re.findall(r"(?<=q)\d|\d+|[a-z]{3,}|q", day.lower()) for day in days]
    doubt = None

    def first_cell(where: np.ndarray) -> str:
        return cells[(codes == where.argmax()).argmax()]

    read = {order: _parts(words, order) for order in ("mdy", "dmy", "ymd")}
    dated = {order: _days(parts, 2068) for order, parts in read.items()}
    orders = {None: ["mdy", "dmy"], True: ["dmy"], False: ["mdy"]}[dayfirst]
    if not dayfirst and (_span(dated["ymd"]) < _span(dated["dmy"]) or _fewer(dated)):
        orders.append("ymd")  # 23-01-31, 23-02-14 lie closer together with the year first
    valid = {order: (~np.isnat(dated[order])).sum() for order in orders}
    order, *rivals = [order for order in orders if valid[order] == max(valid.values())]
    if dayfirst is None and "dmy" in (order, *rivals) and rivals:
        other = dated[order if order != "dmy" else rivals[0]]
        if (differ := (other != dated["dmy"]) & ~np.isnat(other) & ~np.isnat(dated["dmy"])).any():
            one, two = (pd.Timestamp(each[differ][0]) for each in (dated["dmy"], other))
            doubt = Doubt(
                first_cell(differ),
                f"could be {one:%B %d} or {two:%B %d}",
                "Pass dayfirst=True if the day comes first, or dayfirst=False if it does not.",
                [{"dayfirst": True}, {"dayfirst": False}],
            )

    years = read[order][:, 0]
    if last_year is None and (short := (years >= 0) & (years < 100)).any():
        last_year, rival = _last_year(years[short], name)
        if (differ := _in_full(years, last_year) != _in_full(years, rival)).any():
            year = _in_full(years, last_year)[differ][0]
            doubt = doubt or Doubt(
                first_cell(differ),
                f"could be in {year} or {year + 100}",
                f"Name the latest year that can be meant: last_year={last_year} or {rival}.",
                [{"last_year": last_year}, {"last_year": rival}],
            )
        if max(map(len, words)) == 2 and years.max() in (29, 30, 31) and np.ptp(years[short]) > 20:
            advice = f"Pass text=[{name!r}] for days, or last_year={last_year} for years."
            answers: list[dict[str, Any]] = [{"text": [name]}, {"last_year": last_year}]
            cell = first_cell(years == years.max())
            doubt = Doubt(cell, "could end in a day or a year", advice, answers)
    midnights = _days(read[order], last_year or 0)[codes].astype("M8[us]")
    dates = pd.DatetimeIndex(midnights + (_seconds(found) * 1e6).round().astype("m8[us]"))
    zones = [date and date["zone"] for date in found]
    if any(zones):
        offsets = {zone: _offset(zone or "") for zone in set(zones)}
        dates = (dates - np.array([offsets[zone] for zone in zones], "m8[m]")).tz_localize("UTC")
        if bare := [date[0] for date in found if date and not date["zone"]]:
            advice = f"Give all times or none of them one, or pass text=[{name!r}]."
            doubt = Doubt(bare[0], "has no time zone, unlike others", advice, [{"text": [name]}])
    return dates, replace(style, dayfirst=order == "dmy", last_year=last_year), doubt


def read_clocks(cells: np.ndarray) -> np.ndarray:
    """Times of day and lengths of time, in seconds, or NaN."""
    found = list(map(CLOCK.fullmatch, cells))
    total = _seconds(found) + [86400 * int(time["day"] or 0) if time else np.nan for time in found]
    short = np.array([bool(time and not time["second"]) for time in found])
    in_minutes = (total[short] > 24 * 3600).any()  # no time of day, so 59:30 comes before 1:00:10
    return np.where(short & in_minutes, total / 60, total)


def _seconds(found: list[re.Match[str] | None]) -> np.ndarray:
    """The seconds since midnight of each match of ``DATE`` or ``CLOCK``."""
    total = np.zeros(len(found))
    for at, time in enumerate(found):
        if time and time["hour"]:
            hour, minute, second, half = time.group("hour", "minute", "second", "half")
            hours = int(hour) % 12 + 12 * (half[0] in "Pp") if half else int(hour)
            total[at] = 3600 * hours + 60 * float(minute) + float(second or 0)
    return total


def _has_zone(iso: str) -> bool:
    return not iso[11:].replace(":", "").replace(".", "").isdecimal() and len(iso) > 10


def _offset(zone: str) -> int:
    digits = re.sub(r"\D", "", zone) or "0"
    hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    return (60 * hours + minutes) * (-1 if "-" in zone else 1)


def _parts(days: list[list[str]], order: str) -> np.ndarray:
    """Year, month and day of each date. ``order`` settles only those made of three numbers."""
    return np.array([_year_month_day(words, order) for words in days], dtype=np.int64)


def _year_month_day(words: list[str], order: str) -> tuple[int, ...]:
    digits = [word for word in words if word.isdecimal()]
    named = [MONTHS[word] for word in words if word in MONTHS]
    if not digits:
        return -1, 0, 0
    if len(digits[0]) == 8:
        return int(digits[0][:4]), int(digits[0][4:6]), int(digits[0][6:])
    if len(digits[0]) == 4 or (len(digits) == 3 and order == "ymd" and len(digits[2]) == 2):
        year, *rest = map(int, digits)
    else:
        *rest, year = map(int, digits)
        rest = rest[::-1] if order == "dmy" else rest
    month, day, *_ = [*named, *rest, 1]
    return year, 3 * month - 2 if "q" in words else month, day


def _in_full(years: np.ndarray, last_year: int) -> np.ndarray:
    return np.where((years >= 0) & (years < 100), last_year - (last_year - years) % 100, years)


def _days(parts: np.ndarray, last_year: int) -> np.ndarray:
    year, month, day = parts.T
    months = (12 * (_in_full(year, last_year) - 1970) + month - 1).astype("M8[M]")
    days = months.astype("M8[D]") + (day - 1).astype("m8[D]")
    exists = (month >= 1) & (month <= 12) & (days.astype("M8[M]") == months)
    return np.where(exists, days, np.datetime64("NaT", "D"))


def _span(days: np.ndarray) -> float:
    known = days[~np.isnat(days)].astype(float)
    return float(np.ptp(known)) if len(known) else np.inf


def _fewer(dated: dict[str, np.ndarray]) -> bool:
    """Whether only the year first makes the most of the cells dates."""
    lost = {order: int(np.isnat(days).sum()) for order, days in dated.items()}
    return lost["ymd"] < min(lost["dmy"], lost["mdy"])


def _last_year(years: np.ndarray, name: Hashable) -> tuple[int, int]:
    """The latest year that two digits mean here, and another if that is as likely.

    Dates lie in the past, unless moving the turn of the century keeps them much closer together.
    """
    now, birth = datetime.date.today().year, is_named_like("birth", name)
    other = now - 20 if birth else now + 30
    gain = np.ptp(_in_full(years, now)) - np.ptp(_in_full(years, other))
    if gain > 10:
        return other, other
    return now, now if birth or gain < -10 else other
