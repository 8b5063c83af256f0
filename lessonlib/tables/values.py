"""What a column of cells says: numbers, dates or words. Files and frames both come through here."""

import re
import unicodedata
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from .dates import CLOCK, DATE, are_dates, read_clocks, read_dates
from .names import is_named_like
from .numbers import NUMBER, read_numbers
from .question import Doubt, Form, Style

MISSING = frozenset(
    {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NaT", "NULL", "null", "<NA>", "\\N"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
# Missing among numbers or dates. Among words, "None" can be an answer.
NO_VALUE = MISSING | {"-", "--", "–", "—", ".", "..", "None", "none", "na", "n.a.", "NAN"}
FLAGS = {"true": "1", "false": "0"}


@dataclass(frozen=True, eq=False)
class Reading:
    """A column read as numbers, dates or times of day."""

    values: pd.Series
    style: Style
    strays: pd.Series  # the cells that hold something else, which are missing in ``values``
    doubt: Doubt | None
    is_code: bool  # digits that name and do not count, as in 01234, or too many for a float

    @property
    def has_few_strays(self) -> bool:
        """A few stray cells are slips or remarks. Many make it a column of labels."""
        distinct = self.values.nunique()
        few_words = self.strays.nunique() <= max(2, distinct / 10) < distinct
        return few_words or len(self.strays) <= self.values.count() / 9


@dataclass(frozen=True, eq=False)
class Cells:
    """A column as text. Each distinct cell is kept, and so read, only once."""

    column: pd.Series
    codes: np.ndarray
    texts: pd.Index
    is_tidy: bool  # whether the column is text already, with nothing to trim

    @classmethod
    def of(cls, column: pd.Series) -> Cells:
        codes, distinct = pd.factorize(column)
        if distinct.dtype != "str":
            distinct = pd.Index(
                [c if isinstance(c, str) else written(c) for c in distinct.tolist()], "str"
            )
        # Only letters beyond Latin-1, and its fixed space, can need tidying.
        untidy = distinct.str.contains("[^\x01-\x9f\xa1-\xff]").any()
        texts = (distinct.map(tidy) if untidy else distinct).str.strip()
        texts = texts.insert(len(texts), "") if (codes < 0).any() else texts
        return cls(column, codes, texts, column.dtype == "str" and texts.equals(distinct))

    def among(self, words: Collection[str]) -> np.ndarray:
        return self.texts.isin(list(words))

    def spread(self, values: np.ndarray | pd.Index) -> pd.Series:
        """One value for each distinct cell becomes one for each row."""
        return pd.Series(values.take(self.codes), self.column.index, name=self.column.name)

    def words(self, blank: Collection[str]) -> pd.Series:
        return self.spread(self.texts.where(~self.among(blank)))

    def blanks(self) -> frozenset[str]:
        """The words that mean a missing value. Among two-letter codes, NA is one of them."""
        others = set(self.texts[:1000].tolist()) - MISSING
        coded = others and all(re.fullmatch("[A-Z]{2}", text) for text in others)
        return MISSING - {"NA"} if coded else MISSING

    def read(self, style: Style, missing: Collection[str] = ()) -> Reading | None:
        """The column in ``style.form``, or else in the form of most cells. None means words."""
        blanks = NO_VALUE | set(missing)
        form = style.form or _form(self.texts, blanks, self.column.name)
        if form is None:
            return None
        known = ~self.among(blanks)
        texts = self._unmistakable()[known]
        style, doubt, is_code = replace(style, form=form), None, False
        if not len(texts):
            read = pd.Index([], dtype="M8[us]" if form == "date" else float)
        elif form == "date":
            read, style, doubt = read_dates(texts, style, self.column.name)
        elif form == "time":
            read = pd.Index(read_clocks(texts))
        else:
            numbers, style, doubt = read_numbers(texts, style)
            read, is_code = pd.Index(numbers), _are_codes(texts, numbers, self.column.name)
        read = read.take(np.where(known, known.cumsum() - 1, -1), fill_value=np.nan)
        stray = (known & read.isna())[self.codes]
        strays = pd.Series(
            self.texts.take(self.codes[stray]), self.column.index[stray], dtype=object
        )
        return Reading(self.spread(read), style, strays, doubt, is_code)

    def _unmistakable(self) -> np.ndarray:
        """The texts, with numbers that were stored as such written so that no mark is in doubt."""
        texts = self.texts.to_numpy(dtype=object, copy=True)
        if self.column.dtype == object:
            for at, cell in enumerate(pd.factorize(self.column)[1]):
                if isinstance(cell, float | Decimal) and re.search(r"\.\d{3}$", texts[at]):
                    texts[at] += "0"
        return texts


def tidy(text: str) -> str:
    """Make text that looks the same be the same."""
    for unseen in "\0\ufeff\u200b":
        text = text.replace(unseen, "") if unseen in text else text
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\u202f", " ")


def written(value: object) -> str:
    """A stored value as text, such that 1 and 1.0 are the same."""
    value = value.total_seconds() if isinstance(value, timedelta) else value
    value = value + 0.0 if isinstance(value, float) else value  # -0.0 is 0
    return str(value).removesuffix(".0").removesuffix(" 00:00:00")


def loosely(word: object) -> str:
    """A word without what varies by accident: letter case, spaces and a final dot."""
    plain = unicodedata.normalize("NFKC", str(word)).casefold()
    if not plain.isalnum():
        plain = " ".join(plain.replace("_", " ").split())
        plain = re.sub(r"(?<!\d) | (?!\d)|(?<=\w)[.,;!]+$", "", plain)  # 1_11 is not 11_1
    return FLAGS.get(plain, plain)


def spellings(words: Iterable[Any]) -> dict[Any, Any]:
    """The words that are another spelling of an earlier one, each with that one."""
    first: dict[str, Any] = {}
    pairs = ((word, first.setdefault(loosely(word), word)) for word in words)
    return {word: earlier for word, earlier in pairs if word != earlier}


def same_spelling(column: pd.Series) -> pd.Series:
    """Spell each word as it is at first. Numbers and dates stay as they are."""
    if column.dtype.kind == "O" and (others := spellings(column.dropna().unique().tolist())):
        return column.astype(object).map(lambda word: others.get(word, word))
    return column


def is_value(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or DATE.fullmatch(cell) or CLOCK.fullmatch(cell))


def _form(texts: pd.Index, blanks: Collection[str], name: Hashable) -> Form | None:
    sample = [text for text in texts[:: 1 + len(texts) // 100].tolist() if text not in blanks]
    if not sample:
        return None
    if are_dates(sample, (text for text in texts if text not in blanks), name):
        return "date"
    if sum(bool(CLOCK.fullmatch(text)) for text in sample) >= len(sample) / 2:
        return "time"
    numbers = sum(bool(NUMBER.fullmatch(text)) for text in sample)
    return "number" if numbers >= len(sample) / 2 else None


def _are_codes(texts: np.ndarray, numbers: np.ndarray, name: Hashable) -> bool:
    joined = "\0" + "\0".join(texts[~np.isnan(numbers)])
    bare = joined.replace(".", "") if is_named_like("code", name) else joined  # such as 038.9
    digits_only = bare.replace("\0", "").replace("-", "").isdecimal()
    return digits_only and bool(re.search(r"\x000\d", joined) or np.nanmax(abs(numbers)) >= 2**53)
