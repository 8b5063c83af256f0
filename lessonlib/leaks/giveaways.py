"""Does a column, or a sum of columns, hold the answer? Judged on the training rows alone."""

from collections.abc import Callable, Collection, Hashable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy import stats

from .._arguments import listed
from ..tables import Split, as_text, sentinels
from .report import Check

SAMPLE = 5_000  # rows: plenty to recognize a relation that is almost exact
MANY = 20  # a target with no more values than this is also judged value by value

# Honest columns can be very good, so the bar is "almost exact".
RANK_CORRELATION, WITHOUT_STRAYS = 0.998, 0.9997
DISAGREEMENT, SUSPICIOUS = 0.05, 0.2  # between rows that are alike, as a share of strangers'
COPY_AGREEMENT, RECODED_AGREEMENT = 0.92, 0.96  # spelled as the target is, or in other words
MOST_STRAYS = 0.2  # the share of cells that may be typing errors, or codes such as 0 for unknown
SHORT_MIX, SHORT_MIX_ERROR, LONG_MIX_ERROR = 4, 0.01, 0.001

MEND = (
    "Ask whether {} known at the moment of predicting. If not, leave {} out. If so, this is no "
    "leak, and a simple rule may be all you need."
)


def check_giveaways(
    split: Split,
    y: np.ndarray,
    is_amount: bool,
    groups: Collection[Hashable],
    copies: tuple[int, ...],
) -> tuple[Check, Check, tuple[Hashable, ...]]:
    """The two checks, and the columns that come close to giving the target away."""
    # Copies lie side by side in the order of any column, and would make each look telling.
    train, y = split.X_train.drop(list(copies)), np.delete(y, copies)
    kinds = split.schema.kinds
    labels, classes = pd.factorize(y)
    is_quantity = is_amount and y.dtype.kind in "iufmM" and labels.max() >= MANY
    rows = _sample(np.zeros_like(labels) if is_quantity else labels)
    train, labels = train.iloc[rows], labels[rows]
    target = y[rows].astype(float) if y.dtype.kind in "iufmM" else labels.astype(float)

    # Among many columns, one can fit a handful of labels by luck.
    enough = 6 + np.log2(len(kinds))
    if len(rows) < 20 or len(rows) - np.bincount(labels).max() < enough:
        why = "There are too few training rows, or too few different labels, to tell."
        single, mix = (Check(f"giveaway {of}", "not applicable", why) for of in ("column", "mix"))
        return single, mix, ()

    numbers, telling, left = {}, {}, {}
    ranks = stats.rankdata(target) if is_quantity else None
    for name, column in train.items():
        if kinds[name] == "constant":
            continue
        is_number = kinds[name] == "number"
        # A trend in time is no leak, nor are names that the test rows lack, but a gap can be.
        is_known = is_number or split.X_test[name].isin(column.unique()).mean() > 0.5
        seen = column if is_known and kinds[name] != "date" else column.isna()
        left[name] = _disagreement(seen, labels, ranks)
        if ranks is not None and is_number:
            how = _same_order(column.to_numpy(), ranks)
        elif left[name] <= DISAGREEMENT:
            how = (
                "fixes the target: rows that are alike in it agree almost exactly in their labels "
                f"({left[name]:.0%} of the disagreement between random rows)"
            )
        else:
            how = None if is_quantity else _copies_classes(column, labels, classes)
            if not how and len(classes) == 2 and left[name] < 0.8:  # else it tells next to nothing
                how = _copies_classes(_usual_or_not(column), labels, classes)
        if how:
            telling[name] = f"Column {listed([name])} {how}."
        elif is_number:
            numbers[name] = column.to_numpy()

    close = tuple(n for n in left if left[n] <= SUSPICIOUS and n not in (*telling, *groups))
    evidence = "No single column gives the target almost exactly."
    evidence += f" Nearest to that: {listed(close, 3)}." * bool(close)
    single = Check("giveaway column", "clear", evidence)
    if telling:
        more = f" So do {listed(list(telling)[3:])}." if len(telling) > 3 else ""
        evidence = " ".join(list(telling.values())[:3]) + more
        mend = MEND.format(*(("it is", "it") if len(telling) == 1 else ("they are", "them")))
        if named := [name for name in telling if name in groups]:
            by = f"If {listed(named[:1])} names subjects, split by it to predict for new ones."
            mend = by if len(named) == len(telling) else f"{mend} {by}"
        single = Check("giveaway column", "found", evidence, mend, tuple(telling))
    return single, _check_mix(numbers, target, is_quantity), close


def _sample(classes: np.ndarray) -> np.ndarray:
    """Up to SAMPLE rows, taken from each class in turn so that a rare one is not lost."""
    rng = np.random.default_rng(0)
    rows = rng.permutation(len(classes))
    turn = pd.Series(rows).groupby(classes[rows]).cumcount().to_numpy()
    # Shuffled, or in a table sorted by its label any column of ties would look telling.
    return rng.permutation(rows[np.argsort(turn, kind="stable")[:SAMPLE]])


def _same_order(values: np.ndarray, ranks: np.ndarray) -> str | None:
    known = ~np.isnan(values)
    x, y = values[known], ranks[known]
    if len(x) < max(20, len(values) / 4) or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    sign = np.sign(_rank_correlation(x, y))

    def misses(keep: np.ndarray) -> np.ndarray:
        return abs(stats.rankdata(sign * x[keep]) - stats.rankdata(y[keep]))

    # Where most labels are one value, such as 0, the others must be in order too.
    uncommon = y != stats.mode(y).mode
    for keep in _without_strays(misses, len(x)):
        correlation = _rank_correlation(x[keep], y[keep])
        if abs(correlation) < 0.2:
            break
        if abs(correlation) >= (RANK_CORRELATION if keep.all() else WITHOUT_STRAYS):
            rest = keep & uncommon
            if keep[uncommon].mean() < 0.7 or abs(_rank_correlation(x[rest], y[rest])) < 0.99:
                break
            how = f"orders the rows as the target does (rank correlation {correlation:.3f})"
            return how + _strays(keep)
    return None


def _rank_correlation(x: np.ndarray, y: np.ndarray) -> float:
    x, y = (pd.Series(each).rank().to_numpy() - (len(each) + 1) / 2 for each in (x, y))
    return x @ y / max(np.sqrt((x @ x) * (y @ y)), 1)


def _without_strays(misses: Callable[[np.ndarray], np.ndarray], n: int) -> Iterator[np.ndarray]:
    """All the rows, and then fewer and fewer, without those that miss far more than most do.

    Ordinary noise has no such rows, so it is judged whole.
    """
    keep = np.ones(n, dtype=bool)
    for _ in range(8):
        yield keep
        off = misses(keep)
        keep = keep.copy()
        # The worst go first, since they push their neighbors out of place too.
        keep[keep] = off <= max(4 * np.median(off), off.max() / 2)
        if keep.sum() == len(off) or keep.mean() < 1 - MOST_STRAYS:
            return


def _strays(keep: np.ndarray) -> str:
    return "" if keep.all() else f", apart from {(~keep).sum():,} of {len(keep):,} rows"


def _copies_classes(column: pd.Series, labels: np.ndarray, classes: np.ndarray) -> str | None:
    """Whether each class has a value of its own, which nearly all of its rows hold."""
    codes, values = pd.factorize(column)
    if not 1 < len(values) <= labels.max() + 1 + MOST_STRAYS * len(codes):
        return None
    counts = np.zeros((labels.max() + 1, len(values) + 1))
    np.add.at(counts, (labels, codes), 1)
    large = np.flatnonzero(counts.sum(axis=1) >= 5)  # in a smaller class, one stray would decide
    own = counts[large, :-1].argmax(axis=1)
    counts = counts[large][:, own]  # other values, such as "unknown", neither agree nor disagree
    right, sizes = np.diag(counts), counts.sum(axis=1)
    if (
        len(set(own)) < max(len(own), 2)
        or sizes.sum() < (1 - MOST_STRAYS) * len(codes)
        or (agreement := np.mean(right / np.maximum(sizes, 1))) < COPY_AGREEMENT
        or (sizes - right).sum() > (sizes.sum() - sizes.max()) / 2
    ):
        return None
    ours, theirs = (as_text(pd.Series(np.asarray(each))) for each in (values[own], classes[large]))
    if agreement < RECODED_AGREEMENT and not ours.str.casefold().equals(theirs.str.casefold()):
        return None
    return f"tells the label by itself in {right.sum():,.0f} of {len(codes):,} rows"


def _usual_or_not(column: pd.Series) -> pd.Series:
    """What is filled in after the outcome is blank or 0 for one class, and varies in the other."""
    codes = pd.factorize(column, use_na_sentinel=False)[0]
    return pd.Series(pd.Categorical.from_codes(1 * (codes == np.bincount(codes).argmax()), [*"ab"]))


def _disagreement(column: pd.Series, labels: np.ndarray, ranks: np.ndarray | None) -> float:
    """How far the labels of rows that are alike in a column differ, as a share of strangers'.

    Rows are alike if they have the same category, or are neighbors in the order of a number.
    """
    is_number = column.dtype.kind == "f"
    values = column.to_numpy() if is_number else pd.factorize(column, use_na_sentinel=False)[0]
    order = np.argsort(values, kind="stable")
    alike = is_number | (values[order[1:]] == values[order[:-1]])

    def share(a: np.ndarray, b: np.ndarray) -> float:
        if ranks is None:
            apart = np.sum(labels[a] != labels[b])
            by_chance = len(a) - (np.bincount(labels[a]) ** 2).sum() / len(a)
        else:  # the rows are in random order, so a row's neighbor there is a stranger
            apart, by_chance = abs(ranks[a] - ranks[b]).sum(), abs(ranks[a] - ranks[a - 1]).sum()
        fewest = len(set(labels[b])) - 1 if is_number and ranks is None else 0  # one to each class
        return max(0, apart - fewest) / (by_chance - fewest) if by_chance >= 2 * fewest + 10 else 1

    # Blanks can give the label away, or hide that the other cells do.
    known = order[: column.count()] if is_number else order[:0]
    return min(
        share(order[:-1][alike], order[1:][alike]) if alike.mean() >= 0.5 else 1,
        share(known[:-1], known[1:]) if max(20, len(order) / 4) <= len(known) < len(order) else 1,
    )


def _check_mix(numbers: dict[Hashable, np.ndarray], y: np.ndarray, is_quantity: bool) -> Check:
    name = "giveaway mix"
    # A code such as 99999 would decide the weights alone, so it counts as missing.
    known = ~np.isin(y, list(sentinels(y)))
    numbers = {
        key: np.where(np.isin(x, list(sentinels(x))), np.nan, x)[known]
        for key, x in numbers.items()
    }
    y = y[known]
    varied = {key: x for key, x in numbers.items() if np.fmax.reduce(x) > np.fmin.reduce(x)}
    if len(varied) < 2:
        return Check(name, "not applicable", "No two columns of numbers are left to mix.")
    names, X = list(varied), np.column_stack(list(varied.values()))
    scaled = np.nan_to_num((X - np.nanmean(X, axis=0)) / np.nanstd(X, axis=0))
    candidates = _candidates(scaled, y - y.mean())
    weights = np.linalg.lstsq(scaled[:, candidates], y - y.mean())[0]
    heaviest = candidates[np.argsort(-abs(weights))]
    needed = int((abs(weights) > 1e-4 * y.std()).sum())

    for size in sorted({*range(2, min(len(heaviest), 8) + 1), max(needed, 2)}):
        columns = np.sort(heaviest[:size])
        complete = ~np.isnan(X[:, columns]).any(axis=1)
        parts, total = np.column_stack([scaled[:, columns], np.ones(len(y))])[complete], y[complete]
        if len(total) < max(20, 2 * size + 6):
            continue
        for keep in _without_strays(partial(_misses, parts, total), len(total)):
            error, is_short = _error_left(parts[keep], total[keep]), size <= SHORT_MIX
            if error <= (SHORT_MIX_ERROR if is_short and keep.all() else LONG_MIX_ERROR):
                mix = tuple(names[i] for i in columns)
                evidence = (
                    f"A weighted sum of columns {listed(mix)} gives the target, with {error:.1%} "
                    f"of the error of guessing its mean{_strays(keep)}."
                )
                return Check(name, "found", evidence, MEND.format("they are", "them"), mix)
            if not (is_short and is_quantity):  # among a few labels, every miss looks like a stray
                break
    return Check(name, "clear", "No weighted sum of columns gives the target almost exactly.")


def _candidates(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """All the columns. With too many for the rows, those that a greedy search picks first."""
    if X.shape[1] <= min(len(y) / 3, 500):
        return np.arange(X.shape[1])
    picked: list[int] = []
    left = y
    for _ in range(min(len(y) // 4, 20)):
        fit = abs(left @ X)
        fit[picked] = -1
        picked.append(int(fit.argmax()))
        left = y - X[:, picked] @ np.linalg.lstsq(X[:, picked], y)[0]
    return np.unique(picked)


def _misses(X: np.ndarray, y: np.ndarray, keep: np.ndarray) -> np.ndarray:
    return abs(y[keep] - X[keep] @ np.linalg.lstsq(X[keep], y[keep])[0])


def _error_left(X: np.ndarray, y: np.ndarray) -> float:
    """Fit on half of the rows. On the rest, the error as a share of the mean's."""
    if np.ptp(y[1::2]) == 0:
        return np.inf
    errors = y[1::2] - X[1::2] @ np.linalg.lstsq(X[::2], y[::2])[0]
    return abs(errors).mean() / abs(y[1::2] - y[1::2].mean()).mean()
