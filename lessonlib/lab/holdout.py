"""Hold out a fifth of the rows, so that they are as new to the model as its future rows will be."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import listed
from ..reference import Fold
from ..tables import written
from .rows import Rows, count

SHARE = 0.2
FOLDS = 5
FEWEST_TRAIN, FEWEST_STRETCHES = 20, 5


@dataclass(frozen=True, eq=False)
class Holdout:
    """Positions among the usable rows, with what follows from the way they were chosen."""

    train: np.ndarray
    test: np.ndarray
    cv: int | list[Fold]  # how to cross-validate on the training rows
    units: dict[str, np.ndarray]  # each way in which test rows hang together, by name
    sentences: list[str]

    def sides(self, **columns: Any) -> dict[str, Any]:
        """``X=...`` becomes ``X_train`` and ``X_test``."""
        return {
            f"{name}_{side}": column.iloc[positions]
            for name, column in columns.items()
            for side, positions in (("train", self.train), ("test", self.test))
            if column is not None
        }


def hold_out(rows: Rows, seed: int) -> Holdout:
    # Whatever order the file was in, it must not decide anything.
    order = np.random.default_rng(seed).permutation(len(rows.y))
    groups = None if rows.groups is None else pd.factorize(rows.groups)[0]
    has_classes = rows.target.task == "classification"
    classes = pd.factorize(rows.y)[0] if has_classes else np.zeros_like(order)
    if rows.times is None:
        in_test = _drawn(np.arange(len(order)) if groups is None else groups, classes, seed)[order]
        train, test = order[~in_test], order[in_test]
    else:
        times = pd.factorize(rows.times, sort=True)[0]
        order = order[np.argsort(times[order], kind="stable")]
        late = times[order] >= _first_test_time(times)
        train, test = order[~late], order[late]
        if groups is not None:
            train, test = _apart(train, test, groups, seed)

    units = {} if groups is None else {"groups": groups[test]}
    if rows.times is not None and len(set(times[test])) > 1:
        units["stretches of time"] = stretches(times[test])
    if len(train) < FEWEST_TRAIN or len(set(units.get("groups", test))) < 2:
        raise ValueError(
            f"Keeping groups or times apart leaves {count(len(train), 'row')} to train on and "
            f"{len(test):,} to test on, too few or too alike for a fair test. Bring more rows, or "
            "choose another group or time column."
        )
    if rows.y.iloc[train].nunique() == 1 or not np.isin(classes[test], classes[train]).any():
        raise ValueError(
            f"The training rows have only {listed(rows.y.iloc[train].unique().tolist(), 3)} in "
            f"{listed([rows.y.name])}, so no model can learn what the test rows need. Bring more "
            "rows of the other values, or choose another group or time column."
        )
    if has_classes and not np.ptp(classes[test]):
        others = rows.y[classes != classes[test[0]]]
        raise ValueError(
            f"No test row has {listed(others.unique().tolist(), 3)} in {listed([rows.y.name])}, "
            "so no score could show whether a model finds it. The table has "
            f"{count(len(others), 'such row')}. Bring more, from all times and many groups."
        )
    cv = _forward_folds(times[train]) if rows.times is not None and groups is None else FOLDS
    return Holdout(train, test, cv, units, _describe(rows, train, test))


def _is_large(sizes: np.ndarray) -> np.ndarray:
    """Mark the groups that would drown out the others in a test set. They always train."""
    return sizes > max(SHARE / 2 * sizes.sum(), 2 * np.median(sizes))


def _drawn(units: np.ndarray, classes: np.ndarray, seed: int) -> np.ndarray:
    """Mark random units that hold about a fifth of the rows, and of each class."""
    sizes = np.bincount(units)
    counts = pd.DataFrame({"unit": units, "class": classes}).value_counts().reset_index()
    commonest = counts.drop_duplicates("unit").sort_values("unit")["class"].to_numpy()
    open_units = np.random.default_rng(seed).permutation(np.flatnonzero(~_is_large(sizes)))
    # Deal the classes out evenly along one queue, so that any start of it is a fair sample.
    by_class = pd.Series(open_units).groupby(commonest[open_units])
    place = (by_class.cumcount() + 0.5) / by_class.transform("size")
    queue = open_units[np.argsort(place.to_numpy(), kind="stable")]
    nearest = 1 + abs(np.cumsum(sizes[queue]) - SHARE * len(units)).argmin()
    return np.isin(units, queue[: max(2, min(nearest, 2 * len(queue) // 3))])


def _first_test_time(times: np.ndarray) -> int:
    """The cut that comes nearest to a fifth. It never parts equal times."""
    before = np.cumsum(np.bincount(times))[:-1]  # the training rows, for a cut at time 1, 2, 3...
    misses = abs(np.log((len(times) - before) / before * (1 - SHARE) / SHARE))
    cut = 2 + int(misses[2:-1].argmin())  # the folds need three times, and an interval two
    drowned = before[-1] > max(2 * int(before[cut]), len(times) / 2)
    return len(before) if drowned else 1 + cut  # unless the second has most of the training rows


def _apart(early: np.ndarray, late: np.ndarray, groups: np.ndarray, seed: int) -> Fold:
    """Give each group to one side. Its rows on the other side of the cut cannot be used."""
    n_early, n_late = (np.bincount(groups[at], minlength=groups.max() + 1) for at in (early, late))
    earliness = n_early / (n_early + n_late)
    earliness[_is_large(n_early + n_late) & (n_early > n_late)] = 1
    shuffled = np.random.default_rng(seed).permutation(len(n_late))
    latest = shuffled[np.argsort(earliness[shuffled], kind="stable")]
    # The sizes of the two sides, if the 1, 2, 3... latest groups are tested.
    n_test, n_train = np.cumsum(n_late[latest]), len(early) - np.cumsum(n_early[latest])
    misses = abs(n_test / np.maximum(n_test + n_train, 1) - SHARE)
    fewest = max(2, int(np.sum(n_early == 0)))
    most = min(int(np.sum(n_late > 0)), len(latest) - 2)
    n_groups = min(range(fewest, max(fewest, most) + 1), key=lambda n: misses[n - 1])
    tested = np.isin(groups, latest[:n_groups])
    return early[~tested[early]], late[tested[late]]


def stretches(times: np.ndarray) -> np.ndarray:
    """Cut a period into stretches, which count as independent where neighboring times do not.

    Their number grows as the cube root of the number of times, so they also grow ever longer.
    """
    steps, distinct = pd.factorize(times, sort=True)
    n_stretches = min(len(distinct), max(FEWEST_STRETCHES, round(len(distinct) ** (1 / 3))))
    return steps * n_stretches // len(distinct)


def _forward_folds(times: np.ndarray) -> list[Fold]:
    """Like ``TimeSeriesSplit``, which would part the rows of one day."""
    values, counts = np.unique_counts(times)
    goals = np.arange(1, FOLDS + 1)[:, None] / (FOLDS + 1) * len(times)
    starts = np.unique(values[1:][abs(np.cumsum(counts)[:-1] - goals).argmin(axis=1)])
    if len(starts) < 2:  # one time holds most of the rows
        starts = values[-2:]
    return [
        (np.flatnonzero(times < start), np.flatnonzero((start <= times) & (times < end)))
        for start, end in zip(starts, [*starts[1:], values[-1] + 1], strict=True)
    ]


def _describe(rows: Rows, train: np.ndarray, test: np.ndarray) -> list[str]:
    sentences, reasons = [], []
    if rows.groups is not None:
        n_train, n_test = (rows.groups.iloc[side].nunique() for side in (train, test))
        sentences.append(
            f"Each group in {listed([rows.groups.name])} is on one side only: {n_train:,} train "
            f"and {n_test:,} test. The folds keep groups together too."
        )
        reasons.append(f"each side needs several whole groups, and {_largest(rows.groups)}")
    if rows.times is not None:
        folds = "look forward too" if rows.groups is None else "mix the earlier times"
        sentences.append(
            f"By {listed([rows.times.name])}, the test rows start at "
            f"{_plain(rows.times.iloc[test].min())}, after every training row. The folds {folds}."
        )
        reasons.append(f"times stay whole, an interval needs two, and {_largest(rows.times)}")
    if unused := len(rows.y) - len(train) - len(test):
        sentences.append(
            f"That left out {count(unused, 'row')}: early rows of the test groups, and late rows "
            "of the training groups."
        )
    if not reasons:
        fair = ", with each class in its usual share" * (rows.target.task == "classification")
        sentences.append(f"The test rows were drawn at random{fair}.")
    elif not 0.15 <= (share := len(test) / (len(train) + len(test))) <= 0.27:
        because = "; also, ".join(reasons)
        sentences.append(
            f"The test rows are {share:.0%} of the rows and not a fifth, because {because}."
        )
    return sentences


def _largest(column: pd.Series) -> str:
    shares = column.value_counts(normalize=True)
    return (
        f"the largest of the {len(shares):,}, {_plain(shares.index[0])}, has {shares.iloc[0]:.0%} "
        "of the rows"
    )


def _plain(value: Any) -> str:
    return listed([value]) if isinstance(value, str) else written(value)
