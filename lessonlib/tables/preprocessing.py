"""Turn a table as it comes into numbers that any model can learn from."""

import warnings
from collections.abc import Hashable, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from .._arguments import listed, same_rows
from ..jobs import copy_of
from .encoding import Levels, as_signals, telling_blanks
from .frames import as_table, has_names, match_columns
from .schema import Schema, about_strays, refuse_infinity

MAX_CATEGORIES = 30  # 0/1 columns for one column
# The 0/1 columns of all categories together stay within both limits, and so do their effects.
MAX_WIDTH = 1_000
MAX_CELLS = 5_000_000

_DIALS = {"year": 365.25, "week": 7, "day": 1}
_DATE_PARTS = ["days", *(f"{dial}_{wave}" for wave in ("sin", "cos") for dial in _DIALS)]


def with_preprocessing(model: Any, kinds: Mapping[Any, str] | None = None) -> Pipeline:
    """Put the reference panel's imputing, scaling and encoding in front of a copy of ``model``.

    All of it is learned in ``fit``, so cross-validation learns it afresh inside each fold.

    - Numbers: a blank gets the median, and the column is scaled to mean 0 and spread 1. If the
      rows with a blank clearly differ in their labels, being blank is an input too.
    - Categories and booleans: a 0/1 column for each of the 30 commonest values, or for fewer in a
      large table. If there are more values, each also gets the mean label of its training rows.
    - Free text: the same, by its words.
    - Dates: the time elapsed, and the place in the year, the week and the day.
    - IDs and constant columns are left out. After fitting, ``pipeline[0].notes_`` says which.

    ``pipeline[:-1].get_feature_names_out()`` names the model's inputs, and after
    ``pipeline.set_output(transform="pandas")`` the model gets them as a DataFrame.

    Parameters
    ----------
    model
        Any scikit-learn estimator. It becomes the step named ``"model"``.
    kinds : dict, optional
        What some columns hold, in place of the guess: ``"number"``, ``"category"``, ``"date"``,
        ``"text"``, or ``"id"`` to leave one out.

    Examples
    --------
    >>> import lessonlib as ll, pandas as pd
    >>> from sklearn.linear_model import Ridge
    >>> X = pd.DataFrame({"id": [1, 2, 3], "kg": [61, None, 70], "ward": ["A", "B", "A"]})
    >>> pipeline = ll.with_preprocessing(Ridge()).fit(X, [5, 6, 7])
    >>> pipeline[0].left_out_
    {'id': 'id'}
    >>> pipeline[:-1].get_feature_names_out().tolist()
    ['kg', 'ward_A', 'ward_B']
    """
    return Pipeline([("prepare", Prepare(kinds)), ("model", copy_of(model))])


class Prepare(TransformerMixin, BaseEstimator):
    """The first step of ``with_preprocessing``.

    Attributes
    ----------
    left_out_ : dict
        Each unused column with its kind: ``"id"``, ``"constant"``, or ``"text"`` in which no word
        recurs.
    notes_ : list of str
        Whatever was left out or guessed, in sentences.
    """

    def __init__(
        self, kinds: Mapping[Any, str] | None = None, most_marks: int = MAX_CATEGORIES
    ) -> None:
        self.kinds, self.most_marks = kinds, most_marks

    def fit(self, X: Any, y: Any = None) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> np.ndarray:
        """Learn from the training rows and encode them, none with the help of its own label."""
        table, self.by_name_ = as_table(X), has_names(X)
        same_rows(X=X, y=y)
        self.schema_ = Schema.of(table, self.kinds)
        table, self.n_features_in_ = self.schema_.apply(table), table.shape[1]

        self.flagged_ = telling_blanks(table[self.schema_.named("number", "date")], y)
        numbers = self._measure(table)
        blank = np.isnan(numbers)
        self.medians_ = np.zeros(numbers.shape[1])
        gaps = blank.any(axis=0) & ~blank.all(axis=0)
        self.medians_[gaps] = np.nanmedian(numbers[:, gaps], axis=0)
        self.medians_[~blank.any(axis=0)] = np.median(numbers[:, ~blank.any(axis=0)], axis=0)
        filled = np.where(blank, self.medians_, numbers)
        self.varies_ = np.ptp(filled, axis=0) > 0
        self.means_, self.spreads_ = filled.mean(axis=0), filled.std(axis=0)

        levels = {name: Levels(table[name]) for name in self.schema_.named("category", "text")}
        self.levels_ = {name: each for name, each in levels.items() if len(each.names)}
        wordless = {name: "text" for name in levels if name not in self.levels_}
        self.left_out_ = self.schema_.left_out | wordless
        room = min(MAX_WIDTH, MAX_CELLS // len(table))
        sizes = np.array([len(each.names) for each in self.levels_.values()])
        self.n_marks_ = max(n for n in range(self.most_marks + 1) if sizes.clip(0, n).sum() <= room)
        many = [name for name, each in self.levels_.items() if len(each.names) > self.n_marks_]
        signals = None
        if many and y is not None:
            signals = as_signals(y, most=min(MAX_CATEGORIES, max(1, room // len(many))))
        self.notes_ = self.schema_.notes + self._notes(list(wordless), many, y is not None)
        return self._encode(table, filled, signals)

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        by_name = self.by_name_ and has_names(X)
        table = match_columns(as_table(X), self.schema_.kinds, "X", by_name=by_name)
        table, strays = self.schema_.read(table)
        for name, cells in strays.items():
            warnings.warn(about_strays(name, self.schema_.kinds[name], cells), stacklevel=2)
        numbers = self._measure(table)
        return self._encode(table, np.where(np.isnan(numbers), self.medians_, numbers))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The names of the columns that ``transform`` returns."""
        check_is_fitted(self)
        given = list(self.schema_.kinds if input_features is None else input_features)
        if input_features is None and not self.by_name_:
            given = [f"x{name}" for name in given]
        shown = dict(zip(self.schema_.kinds, map(str, given), strict=True))
        measured = [shown[name] for name in self.schema_.named("number")]
        measured += [
            f"{shown[n]}_{part}" for n in self.schema_.named("date") for part in _DATE_PARTS
        ]
        measured += [f"{shown[name]}_nan" for name in self.flagged_]
        names = [name for name, varies in zip(measured, self.varies_, strict=True) if varies]
        for name, levels in self.levels_.items():
            names += [f"{shown[name]}_{level or 'nan'}" for level in levels.names[: self.n_marks_]]
            if levels.effects is not None:
                names += [f"{shown[name]}_effect{i}" for i in range(levels.effects.shape[1])]
        return np.array(names or ["constant"], dtype=object)

    def _measure(self, table: pd.DataFrame) -> np.ndarray:
        """The numbers, the parts of each date, and the blanks that matter."""
        numbers = table.loc[:, [kind == "number" for kind in self.schema_.kinds.values()]]
        dates = [_date_parts(table[name]) for name in self.schema_.named("date")]
        refuse_infinity(numbers, "X")
        blanks = [table[name].isna().to_numpy()[:, None] for name in self.flagged_]
        return np.hstack([numbers.to_numpy(dtype=float), *dates, *blanks])

    def _encode(
        self, table: pd.DataFrame, numbers: np.ndarray, signals: np.ndarray | None = None
    ) -> np.ndarray:
        parts = [(numbers - self.means_)[:, self.varies_] / self.spreads_[self.varies_]]
        for name, levels in self.levels_.items():
            marks, many = levels.marks(table[name]), len(levels.names) > self.n_marks_
            parts.append((marks[:, : self.n_marks_] if many else marks).astype(bool).toarray())
            if many and signals is not None:
                parts.append(levels.learn_effects(marks, signals))
            elif levels.effects is not None:
                parts.append(marks @ levels.effects)
        encoded = np.hstack(parts)
        # With nothing to learn from, a model can still answer the same for every row.
        return np.ascontiguousarray(encoded) if encoded.size else np.zeros((len(table), 1))

    def _notes(self, wordless: list[Hashable], many: list[Hashable], labeled: bool) -> list[str]:
        texts = [name for name in self.schema_.named("text") if name not in wordless]
        many = [name for name in many if name not in texts]
        rest = "each value gets its mean training label" if labeled else "the rest count as one"
        notes = {
            "Left out {}: free text in which no word recurs.": wordless,
            "Rows with a blank have other labels, so a blank is an input too: {}.": self.flagged_,
            "Free text is used word by word: {}.": texts,
            f"There are many values in {{}}. The {self.n_marks_} commonest get a 0/1 column, "
            f"and {rest}.": many,
        }
        return [note.format(listed(names, 20)) for note, names in notes.items() if names]


def _date_parts(dates: pd.Series) -> np.ndarray:
    """Days elapsed, and the place on three dials, so that December lies next to January."""
    days = (dates.to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "D")
    turns = list(_DIALS.values())
    angles = 2 * np.pi * (days[:, None] % turns) / turns
    return np.column_stack([days, np.sin(angles).round(6), np.cos(angles).round(6)])
