"""Categories and free text as a bounded number of columns."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from .target import FEW_CLASSES
from .values import loosely

FOLDS = 5
MAX_WORDS = 5_000
MAX_LETTERS = 4_000_000  # of one column, since its text is cut into words anew in every fold

# In Chinese and Japanese, each character counts as a word.
_Words = partial(CountVectorizer, binary=True, token_pattern=r"[\u3040-\u9fff]|\b\w\w+\b")


def as_signals(y: Any, most: int) -> np.ndarray:
    """Labels as standardized columns: the amount, or 0/1 for each of the commonest classes."""
    labels = pd.Series(np.asarray(y).reshape(len(y), -1)[:, 0]).infer_objects()
    if labels.dtype.kind == "f" or (labels.dtype.kind in "iu" and labels.nunique() > FEW_CLASSES):
        signals = labels.to_numpy(dtype=float)[:, None]
    else:
        counts = labels.value_counts()
        commonest = counts.index[: 1 if len(counts) == 2 else most]
        signals = (commonest.get_indexer(labels)[:, None] == range(len(commonest))).astype(float)
    spreads = signals.std(axis=0)
    return (signals - signals.mean(axis=0)) / np.where(spreads > 0, spreads, 1)


def telling_blanks(table: pd.DataFrame, y: Any) -> list[Hashable]:
    """The columns whose rows with a blank differ in their labels, by over 3.5 standard errors."""
    blank = table.isna().to_numpy()
    some = blank.any(axis=0) & ~blank.all(axis=0)
    if y is None or not some.any():
        return []
    blank, signals = blank[:, some], as_signals(y, FEW_CLASSES)
    z = abs(signals.T @ blank).max(axis=0) / np.sqrt(len(blank) * blank.var(axis=0))
    return list(table.columns[some][z > 3.5])


class Levels:
    """The values of a category or the words of a text, commonest first, and their effects.

    A level's effect is the mean label of its rows, shrunk toward the mean of all rows.
    """

    def __init__(self, column: pd.Series) -> None:
        self.effects: np.ndarray | None = None
        self.letters = max(50, MAX_LETTERS // len(column))
        self.words: CountVectorizer | None = None
        if isinstance(column.dtype, pd.CategoricalDtype):
            codes, names = _codes(column)
            counts = np.bincount(codes, minlength=len(names))
            self.names = names[np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]]
            return
        self.words = _Words(min_df=3, max_df=0.95, max_features=MAX_WORDS)
        try:
            counts = self.words.fit_transform(self._starts(column)).sum(axis=0).A1
        except ValueError:  # no word recurs
            self.names = pd.Index([])
            return
        self.names = pd.Index(
            self.words.get_feature_names_out()[np.argsort(-counts, kind="stable")]
        )
        self.words = _Words(vocabulary=list(self.names))

    def marks(self, column: pd.Series) -> sparse.csr_array:
        """A row for each row and a column for each level, with 1 where the row has that level."""
        if self.words is not None:
            return sparse.csr_array(self.words.transform(self._starts(column)), dtype=float)
        codes, names = _codes(column)
        places = self.names.get_indexer(names)
        is_used = np.bincount(codes, minlength=len(names)) > 0
        if (new := is_used & (places < 0)).any():
            known = dict(zip(_key(self.names)[::-1], range(len(self.names))[::-1], strict=True))
            places[new] = [known.get(name, -1) for name in _key(names[new])]
        levels = places[codes]
        seen = levels >= 0
        return sparse.csr_array(
            (np.ones(seen.sum()), levels[seen], np.append(0, seen.cumsum())),
            shape=(len(column), len(self.names)),
        )

    def learn_effects(self, marks: sparse.csr_array, signals: np.ndarray) -> np.ndarray:
        """Learn the effects, and return those of the training rows.

        A training row gets the effects that the other folds show. With its own label in them, a
        model would trust them far more than they deserve on new rows.
        """
        weighted = np.column_stack([np.ones(len(signals)), signals])
        totals = marks.T @ weighted
        counts, sums = totals[:, :1], totals[:, 1:]
        # The correlation of two labels with the same level says how far to trust a level's mean.
        alike = (sums**2 - marks.T @ signals**2).sum(axis=0) / max(1, (counts**2 - counts).sum())
        shrinkage = 1 / alike.clip(0.01, 0.99) - 1
        crossed = np.empty(signals.shape)
        for fold in np.array_split(np.random.default_rng(0).permutation(len(signals)), FOLDS):
            held = marks[fold]
            others = totals - held.T @ weighted[fold]
            crossed[fold] = held @ (others[:, 1:] / (others[:, :1] + shrinkage))
        spreads = np.where(crossed.std(axis=0) > 1e-9, crossed.std(axis=0), np.inf)
        self.effects = sums / (counts + shrinkage) / spreads
        return crossed / spreads

    def _starts(self, column: pd.Series) -> list[str]:
        return [text[: self.letters] for text in column.fillna("").tolist()]


def _key(names: pd.Index) -> list[str]:
    """What a new value must share with a known one to be taken for it, as 1001 is for 01001."""
    plain = [{"yes": "1", "no": "0"}.get(name, name) for name in map(loosely, names)]
    return [name and name.zfill(12) for name in plain]


def _codes(column: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """Each row's place among the names. A blank is a value too, and has the name ""."""
    values = column.array
    names = pd.Index([*values.categories.tolist(), ""], dtype=object)
    return values.codes.astype(np.intp) % len(names), names
