"""Were rows made up by oversampling? SMOTE and ADASYN put each on a line between two others.

Rows also line up in a grid, in a smooth series, or by chance once they are rounded. But then they
do so in every class, whereas oversampling mostly leaves one alone. Where it leaves none, its lines
are exact and its rows lie anywhere on them, unlike the even steps of a grid or a series.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
lazy from sklearn.neighbors import NearestNeighbors

from ..tables import Split
from .report import Check

NAME = "synthetic rows"
MANY = 20  # values: in a column with fewer, rows line up all the time
NEIGHBORS = 10
MOST_COLUMNS = 20
SAMPLE = 300  # rows of each class, which decide
MOST_ROWS = 20_000  # that are then searched, to list them
ON_LINE = 0.5  # squared steps a column: as far off a line as rounding puts a row
FALSE_ALARMS = 0.0001


class Tally(NamedTuple):
    """How many rows of a class lie between two others."""

    n: int
    among: int
    near_misses: float  # for each hit
    halfway: float  # the share of them that lie in the very middle

    @property
    def is_unmistakable(self) -> bool:
        return self.n >= max(10, self.among / 20) and self.near_misses < 0.1 and self.halfway < 0.3

    def far_above(self, other: Tally) -> bool:
        both = self.among + other.among, self.n + other.n
        return (
            self.n / self.among > 2.5 * other.n / other.among
            and self.near_misses < max(0.7, other.near_misses / 4)
            and stats.hypergeom.sf(self.n - 1, *both, self.among) < FALSE_ALARMS
        )


def check_synthetic(split: Split, labels: np.ndarray | None) -> Check:
    if labels is None:
        return Check(NAME, "not applicable", "Oversampling makes rows of a class, not of amounts.")
    steps = _in_steps(split.X[split.schema.named("number")])
    if steps is None:
        return Check(NAME, "not applicable", f"It needs two full columns of over {MANY} values.")
    X, step = steps
    rng, n_train = np.random.default_rng(0), len(split.y_train)
    members = [rng.permutation(np.flatnonzero(labels == label)) for label in np.unique(labels)]
    members = [rows for rows in members if len(rows) > NEIGHBORS]
    sample = max(SAMPLE // max(len(members) // 5, 1), 50)

    @cache
    def tried(at: int, size: int) -> Tally:
        rows = members[at][:size]
        found, *shares = _between(X, step, rows, rows[:sample])
        return Tally(len(found), len(rows[:sample]), *shares)

    lines, sizes = np.empty((0, 3), dtype=int), np.array([len(rows) for rows in members])
    for at, rows in enumerate(members):
        # Sparse rows line up more easily, so larger classes are thinned to the same size.
        largest = np.flatnonzero(sizes >= 0.8 * np.delete(sizes, at).max(initial=0))
        others = (tried(i, min(len(rows), len(members[i]))) for i in largest if i != at)
        if (own := tried(at, len(rows))).is_unmistakable or any(map(own.far_above, others)):
            listed = rows[: MOST_ROWS * len(rows) // len(labels) * 2]
            found = _between(X, step, rows, listed)[0]
            if not _parallel((X[found[:, 1]] - X[found[:, 2]]) / X.std(axis=0)):
                lines = np.vstack([lines, found])
    if not len(lines):
        return Check(NAME, "clear", "No class shows the straight lines that oversampling leaves.")

    made = np.sort(lines[:, 0])
    train, test = made[made < n_train].tolist(), (made[made >= n_train] - n_train).tolist()
    seen = "lie on a straight line between two rows of their class, as SMOTE and ADASYN make them."
    # After a split, a line would have a test row in it about three times as often as this.
    if (lines >= n_train).any(axis=1).mean() < len(split.y_test) / len(labels):
        seen = (
            f"At least {len(train):,} training rows {seen} The test rows had no part in that. To "
            "cross-validate, oversample inside each fold."
        )
        return Check(NAME, "clear", seen, train_rows=tuple(train))
    return Check(
        NAME,
        "found",
        f"At least {len(train):,} training rows and {len(test):,} test rows {seen}",
        "Go back to the rows as they were collected, split them, and oversample the training rows "
        "only. Leaving out the made-up test rows is not enough: training rows were made from the "
        "real ones.",
        rows=tuple(test),
        train_rows=tuple(train),
    )


def _in_steps(table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray] | None:
    """The finest columns, and the step to which each may have been rounded."""
    values, steps = table.to_numpy(dtype=float), {}
    for at, column in enumerate(values.T):
        gaps = np.diff(np.unique(column))
        if len(gaps) >= MANY and not np.isnan(gaps).any():
            steps[at] = max(np.quantile(gaps, 0.02), _last_digit(column), 1e-5 * column.std())
        if len(steps) == 5 * MOST_COLUMNS:
            break
    finest = sorted(steps, key=lambda at: steps[at] / values[:, at].std())[:MOST_COLUMNS]
    if len(finest) < 2:
        return None
    return values[:, finest] - values[0, finest], np.array([steps[at] for at in finest])


def _last_digit(column: np.ndarray) -> float:
    """If a column was saved with few significant digits, the step of its larger values."""
    first = 10 ** np.floor(np.log10(np.maximum(abs(column), 1e-30)))
    for digits in range(3, 8):
        scaled = column / first * 10 ** (digits - 1)
        if np.allclose(scaled, scaled.round(), rtol=0, atol=1e-6):
            # Fixed decimals pass too, but only their largest values need all the digits.
            needed = scaled.round() % 10 > 0
            return np.quantile(first[needed], 0.9) / 10 ** (digits - 1) if needed.any() else 0
    return 0


def _parallel(lines: np.ndarray) -> bool:
    """Whether the lines mostly run one way, as they do where one column repeats another."""
    directions = lines / np.linalg.norm(lines, axis=1, keepdims=True)
    return np.linalg.eigvalsh(directions.T @ directions)[-1] > 0.9 * len(lines)


def _between(
    X: np.ndarray, step: np.ndarray, members: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, float, float]:
    """Those of ``rows`` that lie between two of ``members``, each with the two.

    Also the number of near misses, up to twice as far off, for each hit. Chance gives 1 or more.
    And the share of those rows that lie halfway between any two.
    """
    # The oversampler may have chosen its neighbors before the columns were scaled, or after.
    neighbors = np.hstack(
        [
            NearestNeighbors(n_neighbors=NEIGHBORS + 1)
            .fit(X[members] / scale)
            .kneighbors(X[rows] / scale, return_distance=False)[:, 1:]
            for scale in (1, X.std(axis=0))
        ]
    )
    first, second = np.triu_indices(2 * NEIGHBORS, 1)
    n_columns, lines, hits, near_misses, halfway = len(step), [], 0, 0, 0
    for part in np.array_split(np.arange(len(rows)), len(rows) // 2000 + 1):
        around = members[neighbors[part]]
        arms = (X[around] - X[rows[part], None]) / step
        # An arm within rounding of nothing, or along one column, lines up too easily.
        long = (abs(arms) > 2.5).sum(axis=2) >= min(3, n_columns)
        products = arms @ arms.transpose(0, 2, 1)
        lengths = (arms**2).sum(axis=2)
        a, b, ab = lengths[:, first], lengths[:, second], products[:, first, second]
        opposite = (ab < 0) & long[:, first] & long[:, second]
        # The squared distance from the line, per column, in steps.
        off = np.where(
            opposite, (a * b - ab**2) / np.maximum(a + b - 2 * ab, 1) / n_columns, np.inf
        )
        hits += (off <= ON_LINE).sum()
        near_misses += ((off > ON_LINE) & (off <= 4 * ON_LINE)).sum()
        halfway += ((off <= ON_LINE) & (abs(a - b) < 0.02 * a + 4 * np.sqrt(a))).any(axis=1).sum()
        best, each = off.argmin(axis=1), np.arange(len(part))
        ends = around[each, first[best]], around[each, second[best]]
        lines.append(np.column_stack([rows[part], *ends])[off[each, best] <= ON_LINE])
    found = np.vstack(lines)
    return found, near_misses / max(hits, 1), halfway / max(len(found), 1)
