"""Is a difference between the sides more than a random split would make? Shuffle, and see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse, special, stats
lazy from sklearn.ensemble import ExtraTreesClassifier

from ..tables import Split

SHUFFLES = 999
MOST_UNITS = 10_000  # a side: enough to see a share move by 3 points
MOST_ROWS = 8_000  # for the classifier
MOST_CATEGORIES, FEWEST_ROWS = 50, 3  # rarer categories count as one
CUTS = np.array([0.05, *np.arange(1, 10) / 10, 0.95])


@dataclass(frozen=True, eq=False)
class Units:
    """What the split dealt out to its sides: rows, or whole groups."""

    kind: str
    of_row: np.ndarray  # each row's unit, numbered from 0
    is_test: np.ndarray  # each unit's side
    drawn: np.ndarray  # whether each unit is among those that are compared

    @classmethod
    def of(cls, split: Split, rng: np.random.Generator) -> Self:
        in_test = np.arange(len(split.X)) >= len(split.y_train)
        kind, of_row = "rows", np.arange(len(in_test))
        if split.groups_train is not None:
            groups = pd.factorize(
                pd.concat(map(pd.Series, [split.groups_train, split.groups_test]))
            )[0]
            # If most test rows have training rows in their group, it was rows that were dealt out.
            if np.isin(groups[in_test], groups[~in_test]).mean() < 0.5:
                kind, of_row = "groups", pd.factorize(2 * groups + in_test)[0]
        is_test = np.bincount(of_row, weights=in_test) > 0
        return cls(kind, of_row, is_test, _turns(is_test, rng) < MOST_UNITS)

    @property
    def in_test(self) -> np.ndarray:
        return self.is_test[self.of_row]


def p_values(
    columns: Sequence[pd.Series], units: Units, rng: np.random.Generator
) -> tuple[np.ndarray, float]:
    """For each column, the share of random splits in which *any* column stands out as far.

    Also the smallest p-value that so many units allow.
    """
    rows = np.flatnonzero(units.drawn[units.of_row])
    unit = (np.cumsum(units.drawn) - 1)[units.of_row[rows]]
    is_test = units.is_test[units.drawn]
    splits, weights = _splits(is_test, rng), 1 / np.bincount(unit)[unit]

    observed, furthest = np.full(len(columns), -np.inf), np.full(SHUFFLES + 1, -np.inf)
    for at, column in enumerate(columns):
        for codes, ordered in _views(column.iloc[rows]):
            shares = sparse.csr_array((weights.astype("float32"), (codes, unit)))
            total, test = shares.sum(axis=1)[:, None], shares @ splits
            sides = test / is_test.sum(), (total - test) / (~is_test).sum()
            if ordered:
                sides = sides[0].cumsum(axis=0)[:-1], sides[1].cumsum(axis=0)[:-1]
            # On this scale, luck moves a rare share about as far as a common one.
            a, b = (np.arcsin(np.sqrt(side.clip(0, 1))) for side in sides)
            distance = np.cbrt(((a - b) ** 2).sum(axis=0))
            if distance.std() > 1e-4:
                z = (distance - distance.mean()) / distance.std()
                observed[at], furthest = max(observed[at], z[0]), np.maximum(furthest, z)
    chances = (furthest >= observed[:, None] - 1e-3).mean(axis=1)
    return chances, 1 / special.comb(len(is_test), is_test.sum())


def told_apart(
    columns: Sequence[pd.Series], units: Units, rng: np.random.Generator
) -> tuple[float | None, float]:
    """Teach a forest the sides of half the units. Its AUC on the others, and that AUC's p-value."""
    if min(units.is_test.sum(), (~units.is_test).sum()) < 4:
        return None, 1.0
    learns = (_turns(units.is_test, rng) % 2 == 0)[units.of_row]
    # From each unit in turn, so that a large one does not crowd out the others.
    turn = _turns(units.of_row, rng) + rng.random(len(learns))
    rows = np.sort(
        np.concatenate(
            [
                np.flatnonzero(half)[np.argsort(turn[half])[: MOST_ROWS // 2]]
                for half in (learns, ~learns)
            ]
        )
    )
    X = np.column_stack([_ranks(column.iloc[rows]) for column in columns])
    learns, in_test, unit = learns[rows], units.in_test[rows], units.of_row[rows]
    forest = ExtraTreesClassifier(
        50, min_samples_leaf=3, class_weight="balanced", random_state=rng.integers(2**31)
    ).fit(X[learns], in_test[learns])
    guesses = pd.Series(forest.predict_proba(X[~learns])[:, -1]).groupby(unit[~learns]).mean()
    is_test, ranks = units.is_test[guesses.index], stats.rankdata(guesses)
    n_test, n_train = is_test.sum(), (~is_test).sum()
    if not n_test or not n_train:
        return None, 1.0
    sums = ranks @ _splits(is_test, rng)
    auc = (sums[0] - n_test * (n_test + 1) / 2) / (n_test * n_train)
    return float(auc), float(np.mean(sums >= sums[0]))


def _views(column: pd.Series) -> Iterator[tuple[np.ndarray, bool]]:
    """A column as a few codes, and whether they have an order: its blanks, and then its values."""
    blank = column.isna().to_numpy()
    if blank.any():
        yield blank.astype(int), False
    if column.dtype.kind == "O":
        yield _common(column), False
    elif not blank.all():
        values = column.to_numpy()
        known = np.sort(values[~blank])
        # Cut on both sides of a value, so that a very common one has a part of its own.
        cuts = np.unique(known[(CUTS * len(known)).astype(int)])
        codes = np.searchsorted(cuts, values, "left") + np.searchsorted(cuts, values, "right")
        yield np.unique(np.where(blank, -1, codes), return_inverse=True)[1], True


def _common(column: pd.Series) -> np.ndarray:
    """A code for each common category, and one for all others. No row's side has a say in it."""
    codes = pd.factorize(column.astype("str"), sort=True, use_na_sentinel=False)[0]
    counts = np.bincount(codes)
    places = np.argsort(np.argsort(-counts, kind="stable"))
    return np.minimum(places[codes], min(MOST_CATEGORIES, (counts >= FEWEST_ROWS).sum()))


def _ranks(column: pd.Series) -> np.ndarray:
    codes = _common(column) if column.dtype.kind == "O" else pd.factorize(column, sort=True)[0]
    return np.where(codes < 0, -codes.max() - 1, codes).astype("float32")


def _splits(is_test: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A column for each split, with 1 for its test units. The real split comes first."""
    splits = np.tile(is_test, (SHUFFLES + 1, 1))
    rng.permuted(splits[1:], axis=1, out=splits[1:])
    return np.ascontiguousarray(splits.T, dtype="float32")


def _turns(kinds: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Number the things of each kind from 0, in a random order."""
    shuffled = pd.Series(kinds).iloc[rng.permutation(len(kinds))]
    return shuffled.groupby(shuffled).cumcount().sort_index().to_numpy()
