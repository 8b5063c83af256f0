"""Which columns say whose row this is? Their names can tell, and so can the other columns."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from .._arguments import listed
from ..tables import Schema, as_table, is_named_like
from .report import Check

FEWEST = 5  # groups: fewer cannot fill both a test set and folds
SEVERAL, MANY = 10, 20  # values: a column with fewer is more likely an ordinary category
MOST_ROWS, MOST_COLUMNS = 20_000, 50  # that are searched for a likeness within groups


def likely_groups(
    table: Any, target: Hashable | None = None, kinds: Mapping[Any, Any] | None = None
) -> tuple[Hashable, ...]:
    """The columns that seem to name subjects with several rows each, likeliest first.

    Examples
    --------
    >>> likely_groups(pd.DataFrame({"patient": list("abcdeabcde"), "kg": np.arange(10) / 4}))
    ('patient',)
    """
    table = as_table(table, "table")
    schema = Schema.of(table, kinds)
    table = schema.apply(table)
    labels = None if target is None else pd.factorize(table.pop(target), sort=True)[0]
    return groups_in(table, schema, labels)


def groups_in(
    table: pd.DataFrame, schema: Schema, labels: np.ndarray | None
) -> tuple[Hashable, ...]:
    named, unnamed = [], {}
    for name, column in table.items():
        kind = schema.kinds[name]
        is_subject = is_named_like("subject", name)
        if kind in ("date", "constant") or (is_named_like("time", name) and not is_subject):
            continue
        if kind == "number" and (column > np.floor(column)).any():
            continue
        codes = pd.factorize(groups := subjects(column), sort=True)[0]
        sizes = np.bincount(codes[codes >= 0])
        if len(sizes) < FEWEST or len(sizes) > 0.9 * sizes.sum():
            continue
        if groups is not column or is_subject:
            named.append((-len(sizes), name))
        elif _could_be_subjects(sizes, len(table), kind == "number"):
            unnamed[name] = codes
    unnamed = dict(list(unnamed.items())[:MOST_COLUMNS])
    likeness = _likeness(table, schema, unnamed, labels) if unnamed else {}
    by_name = [name for _, name in sorted(named, key=lambda pair: pair[0])]
    return (*by_name, *sorted(likeness, key=lambda name: -likeness[name]))


def subjects(column: pd.Series) -> pd.Series:
    """Each row's group: the column itself, or the stems of names such as ``ada_1``, ``ada_2``."""
    if column.dtype.kind != "O" or column.nunique() <= 0.9 * column.count():
        return column
    text = column.astype("str")
    stems = text.str.replace(r"(?s)[-_./#:]\d+$", "", regex=True)
    is_date = stems.str.fullmatch(r"\d+[-./:]\d+([ T].*)?").all()
    visits = text.str.replace(r"(?s).*\D", "", regex=True)
    repeat = stems.nunique() >= FEWEST and max(stems.nunique(), visits.nunique()) <= len(text) / 2
    return stems if repeat and not is_date and not (stems == text).any() else column


def check_ids(
    train: pd.DataFrame, schema: Schema, groups: Collection[Hashable], told: Collection[Hashable]
) -> Check:
    ids = tuple(
        name
        for name, kind in schema.kinds.items()
        if (kind == "id" and train[name].count() > len(train) / 2)
        or (
            name in groups
            and name not in told
            and is_named_like("id", name)
            and train[name].nunique() >= MANY
        )
    )
    if not ids:
        return Check("ID column", "clear", "No column only names or numbers the rows.")
    counts = ", ".join(f"{train[name].nunique():,} in column {listed([name])}" for name in ids[:5])
    return Check(
        "ID column",
        "found",
        f"Values that look like names or row numbers: {counts}, for {len(train):,} training rows.",
        f"Leave {listed(ids)} out of the features: a model can use an ID to memorize rows or their "
        "order. If it names a subject, split by it.",
        ids,
    )


def _could_be_subjects(sizes: np.ndarray, n_rows: int, is_number: bool) -> bool:
    """Whether groups of these sizes, in the order of their values, look like a study's subjects."""
    n_groups, mean = len(sizes), sizes.mean()
    if n_groups < SEVERAL or sizes[sizes > 1].sum() < 0.8 * n_rows or sizes.max() > n_rows / 4:
        return False
    if special.chdtr(n_groups - 1, n_groups * sizes.var() / mean) < 0.01:
        return True  # more even than chance would make them: each was measured about as often
    # A measurement is common in one part of its range and rare in another. A name is not.
    fifths = [part.mean() for part in np.array_split(sizes, 5)]
    if n_groups < MANY or (is_number and (max(fifths) > 3 * min(fifths) or sizes.std() > mean)):
        return False
    # A few values with very many rows each are categories. Names and even sizes earn some leeway.
    return mean < n_groups * (1 if is_number and sizes.std() >= mean / 2 else 4)


def _likeness(
    table: pd.DataFrame,
    schema: Schema,
    candidates: dict[Hashable, np.ndarray],
    labels: np.ndarray | None,
) -> dict[Hashable, float]:
    """For the candidates whose rows are alike: the share of a column's variance that they explain.

    Rows of one age are alike too, but so are rows of the next age. So a number must set its rows
    apart from those of the numbers on either side, as only a name does.
    """
    names = [name for name in schema.named("number", "category") if name in table][:MOST_COLUMNS]
    columns = {name: pd.factorize(table[name], sort=True)[0] for name in names}
    if labels is not None:
        columns[None] = labels
    names, table = list(columns), pd.DataFrame(dict(enumerate(columns.values())))
    ranks = table.rank(pct=True).to_numpy()
    ranks = (ranks - ranks.mean(axis=0)) / np.maximum(ranks.std(axis=0), 1e-9)
    # What each column holds beyond the others: a chick's weight, given its age.
    own = ranks @ np.linalg.inv(ranks.T @ ranks / len(ranks) + 0.01 * np.eye(len(names)))
    distinct = ~table.duplicated().to_numpy()

    likeness = {}
    for name, codes in candidates.items():
        # The first groups, with all their rows. Copied rows would make any column look like a name.
        keep = distinct & (codes >= 0) & (codes <= max(MANY, codes.max() * MOST_ROWS / len(codes)))
        values = pd.DataFrame(own[keep][:, [other != name for other in names]])
        grouped = values.groupby(codes[keep])
        means, sizes = grouped.mean().to_numpy(), grouped.size().to_numpy()
        n_groups, freedom = len(sizes), keep.sum() - len(sizes)
        if freedom < n_groups / 2 or values.empty:
            continue
        within = ((values - grouped.transform("mean")) ** 2).sum().to_numpy() / freedom
        jumps = means[1:-1] - (means[:-2] + means[2:]) / 2
        noise = 1 / sizes[1:-1] + (1 / sizes[:-2] + 1 / sizes[2:]) / 4
        # The median passes over a few steps, such as a pension at 65. For noise alone it is 0.455.
        apart = np.median(jumps**2 / noise[:, None], axis=0) / 0.455
        share = (apart - within) / (1.5 * np.median(1 / noise)) / (values.var().to_numpy() + 1e-9)
        chance = special.fdtrc(n_groups / 4, freedom, apart / np.maximum(within, 1e-9))
        alike = (chance < 0.003 / len(names) / len(candidates)) & (share > 0.15)
        if alike.any():
            likeness[name] = float(share[alike].clip(max=1).sum())
    return likeness
