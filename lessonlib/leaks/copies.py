"""Are equal rows copies, or equal by chance?

Two passengers can share a class and a sex, but two wines do not share eleven measurements. So
each row gets an estimate of how many equal rows chance would give it, and only rows that should
have none count as evidence. A second sign needs no estimate: pairs of equal rows that are parted
by the split more often than a shuffle would part them.
"""

from collections.abc import Collection, Hashable, Iterator
from itertools import islice

import numpy as np
import pandas as pd
from scipy import stats

from .._arguments import listed
from ..tables import same_spelling
from .report import Check

RARE = 0.02  # a row is distinctive if chance gives it fewer equal rows than this
# Related columns make equal rows likelier than estimated, so allow these factors.
SHARED_MARGIN, REPEATED_MARGIN = 10, 20
LOOKALIKE_DOUBT = 4  # look-alikes are counted, not estimated, and need less of those margins
FALSE_ALARMS = 0.001

SHARED = (
    "shared rows",
    "test rows equal a training row",
    "If they are copies, remove them with drop_duplicates(), then split again.",
)
REPEATED = (
    "repeated rows",
    "rows repeat an earlier row on their own side",
    "If they are copies, remove them with drop_duplicates(): they would land on both sides of a "
    "cross-validation fold, or count twice in the test score.",
)


def check_copies(
    table: pd.DataFrame, y: pd.Series, n_train: int, ids: Collection[Hashable], has_subjects: bool
) -> list[Check]:
    columns = {name: _codes(same_spelling(column)) for name, column in table.items()}
    labels = _codes(same_spelling(y))
    checks = _compare(columns, labels, n_train, ())
    # A copy may have been given an ID of its own, or the name of the file that it came from.
    # But rows that differ in a measurement, or are visits of one subject, are no copies.
    odd = [] if has_subjects or len(columns) - len(ids) < 4 else _odd_column(columns, labels, ids)
    odd = [name for name in odd if table[name].dtype.kind != "f" or not (table[name] % 1).any()]
    for apart in dict.fromkeys([tuple(ids), (*ids, *odd)]):
        if 0 < len(apart) < len(columns) and any(check.status != "found" for check in checks):
            again = _compare(columns, labels, n_train, apart)
            checks = [
                b if a.status != "found" == b.status else a
                for a, b in zip(checks, again, strict=True)
            ]
    return checks


def _odd_column(
    columns: dict[Hashable, np.ndarray], labels: np.ndarray, ids: Collection[Hashable]
) -> list[Hashable]:
    """The column, if there is one, in which alone many rows differ from another."""
    names = [name for name in columns if name not in ids]
    whole, *rest = (each.max() for each in _without_each([*(columns[n] for n in names), labels]))
    lost = [whole - distinct for distinct in rest[:-1]]
    # Where rows are alike by nature, they have near misses in other columns too.
    return [
        name
        for name, n in zip(names, lost, strict=True)
        if n > max(len(labels) / 20, 0.9 * sum(lost))
    ]


def _without_each(columns: list[np.ndarray]) -> Iterator[np.ndarray]:
    """The codes of whole rows, and then of the rows without each column in turn."""
    rng = np.random.default_rng(0)
    marks = [rng.integers(2**62, size=column.max() + 1) for column in columns]
    whole = sum(mark[column] for column, mark in zip(columns, marks, strict=True))
    yield _codes(whole)  # a sum of marks, from which one is easily taken out
    for column, mark in zip(columns, marks, strict=True):
        yield _codes(whole - mark[column])


def _compare(
    table: dict[Hashable, np.ndarray], labels: np.ndarray, n_train: int, apart: Collection[Hashable]
) -> list[Check]:
    columns = [codes for name, codes in table.items() if name not in apart]
    n, rows = len(labels), _joined([*columns, labels])
    in_test = np.arange(n) >= n_train
    shared = in_test & np.isin(rows, rows[:n_train])
    repeated = pd.Series(2 * rows + in_test).duplicated().to_numpy()
    chance, distinctive = _equal_by_chance(columns, labels, rows)
    # The share of the table that each row was compared with.
    training_side = in_test * n_train / n
    earlier = (np.arange(n) - in_test * n_train) / n

    checks = []
    for (name, what, mend), equal, among, allowed, parted in (
        (SHARED, shared, n - n_train, SHARED_MARGIN * training_side, _parted(rows, in_test)),
        (REPEATED, repeated, n, REPEATED_MARGIN * earlier, False),
    ):
        seen = f"{equal.sum():,} of the {among:,} {what}"
        seen += f" apart from {listed(apart)}" if apart else ""
        expected = (chance * allowed)[distinctive].sum()
        if not equal.any():
            checks.append(Check(name, "clear", f"None of the {among:,} {what}."))
        elif parted or stats.poisson.sf((equal & distinctive).sum() - 1, expected) < FALSE_ALARMS:
            train, test = (tuple(np.flatnonzero(s).tolist()) for s in np.split(equal, [n_train]))
            seen += ", too many for chance."
            if apart:
                subject = "If they are one subject's, split by subject."
                mend = f"{subject} Else leave out {listed(apart)}. {mend}"
            checks.append(Check(name, "found", seen, mend, tuple(apart), test, train))
        elif distinctive.mean() > 0.5 and expected < among / 20:
            checks.append(Check(name, "clear", f"{seen}, which chance can explain."))
        else:
            why = "Equal rows are natural in this table, so copies would not stand out."
            checks.append(Check(name, "not applicable", f"{seen}. {why}"))
    return checks


def _parted(rows: np.ndarray, in_test: np.ndarray) -> bool:
    """Whether too many pairs of equal rows have one row on each side."""
    n_test = np.bincount(rows, weights=in_test)[np.bincount(rows) == 2]
    n = len(rows)
    by_chance = 2 * in_test.sum() * (n - in_test.sum()) / (n * (n - 1))
    return stats.binom.sf(np.sum(n_test == 1) - 1, len(n_test), by_chance) < FALSE_ALARMS


def _equal_by_chance(
    columns: list[np.ndarray], labels: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each row, how many others would equal it if none were a copy, and whether that is few."""
    n = len(rows)
    if rows.max() == n - 1:
        return np.zeros(n), np.ones(n, dtype=bool)
    blocks = [*_blocks(columns), labels]
    # If the blocks were independent, the chances of matching in each would multiply.
    chance = np.full(n, n - 1.0)
    for block in blocks:
        chance *= _others(block) / (n - 1)
    unusual, lookalikes, equal = chance < RARE, 0.0, _others(rows)
    # They seldom are. But rows that are equal by chance come with near misses, which differ in
    # one block only, such as the label. Copies do not.
    for block, rest in zip(blocks, islice(_without_each(blocks), 1, None), strict=True):
        near_misses, matches = _others(rest) - equal, _others(block)
        implied = near_misses * matches / np.maximum(n - 1 - matches, 1)
        chance = np.maximum(chance, implied)
        # Most look-alikes have no near miss of their own, so those of other rows speak for them.
        if np.count_nonzero(near_misses[unusual]) >= 6:
            odds = matches.mean() / (n - 1 - matches.mean())
            lookalikes = max(lookalikes, (near_misses[unusual] > 0).mean() * odds)
    return chance + lookalikes / LOOKALIKE_DOUBT, chance < RARE


def _blocks(columns: list[np.ndarray]) -> Iterator[np.ndarray]:
    """Join coarse columns, such as one-hot columns, while their combinations stay common."""
    block = np.zeros_like(columns[0])
    for column in columns:
        if column.max() >= 50:
            yield column
            continue
        joined = _joined([block, column])
        if joined.max() > len(column) / 4:
            yield block
            joined = column
        block = joined
    yield block


def _codes(values: pd.Series | np.ndarray) -> np.ndarray:
    """Number the distinct values 0, 1, 2 and on. Missing is a value like any other."""
    return pd.factorize(values, use_na_sentinel=False)[0]


def _joined(columns: list[np.ndarray]) -> np.ndarray:
    """One code for each combination of codes."""
    codes = columns[0]
    for column in columns[1:]:
        if codes.max() == len(codes) - 1:
            break  # all rows differ already
        codes = _codes(codes * len(codes) + column)
    return codes


def _others(codes: np.ndarray) -> np.ndarray:
    """For each row, how many other rows have its code."""
    return np.bincount(codes)[codes] - 1
