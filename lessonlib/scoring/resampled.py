"""Score a model's responses, and see how far the score moves when the rows are drawn again.

A unit is a row, or a group of rows that are alike. ``units`` numbers each row's unit from 0.
"""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn import metrics

from .._stats.intervals import draw_counts
from .._stats.units import bundle_units
from .formulas import Formula, formula, per_example
from .metrics import Metric, ignore_undefined_scores

DRAWS, FEWEST_DRAWS = 1000, 200
CELLS = 100_000  # sums that are held at a time, few enough to stay in the processor's cache


def score(metric: Metric, y: np.ndarray, responses: np.ndarray) -> float:
    """The metric's value, or a ``ValueError`` that says why it has none."""
    if responses.dtype.kind == "f" and not np.isfinite(responses).all():
        raise ValueError("they include NaN or infinity")
    # scikit-learn divides by machine epsilon there, and returns about 1e15.
    if metric.function is metrics.mean_absolute_percentage_error and not y.all():
        raise ValueError(
            f"the label is 0 in {np.sum(y == 0):,} of {len(y):,} rows, and a percentage error "
            "divides by the label. Use scoring='neg_mean_absolute_error'"
        )
    value = weighted_scores(metric, y, responses, np.ones((1, len(y))))[0]
    if not np.isfinite(value):
        raise ValueError("the score is undefined")
    return float(value)


def weighted_scores(
    metric: Metric, y: np.ndarray, responses: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """A score for each row of ``weights``, which counts the examples. NaN where undefined."""
    with ignore_undefined_scores():
        return formula(metric, y, responses)(weights)


def error_terms(
    metric: Metric, y: np.ndarray, responses: np.ndarray, units: np.ndarray, seed: Any
) -> np.ndarray:
    """Terms whose squares add up to the score's variance: one for each unit, or for each draw.

    With the same units and seed, all models have their terms in the same order, so subtracting
    them pairs the models row by row.
    """
    n_units = units.max() + 1
    small_sample = np.sqrt(n_units / max(n_units - 1, 1))
    if (values := per_example(metric, y, responses)) is not None:
        return small_sample * np.bincount(units, values - values.mean()) / len(y)
    rng = np.random.default_rng(seed)
    with ignore_undefined_scores():
        scores = by_unit(formula(metric, y, responses), bundle_units(units, DRAWS, rng))
        draws = _drawn(scores, draw_counts(scores.tallies.shape[0], FEWEST_DRAWS, rng))
    defined = np.isfinite(draws)
    if not defined.any():
        raise ValueError("the score is undefined when the rows are drawn again")
    deviations = np.where(defined, draws - draws[defined].mean(), 0)
    return small_sample * deviations / np.sqrt(defined.sum())


def n_draws(scores: Formula) -> int:
    """Fewer for a very large table, whose score has a bell-shaped spread that few draws show."""
    return min(max(50_000_000 // scores.tallies.shape[1], FEWEST_DRAWS), DRAWS)


def by_unit(scores: Formula, units: np.ndarray) -> Formula:
    """The same formula, with a row of tallies for each unit."""
    members = sparse.csr_array((np.ones(len(units)), (units, np.arange(len(units)))))
    members.indices, members.indptr = sparse.safely_cast_index_arrays(members)
    return Formula(members @ scores.tallies, scores.of_sums)


def bootstrap(scores: Formula, rng: np.random.Generator) -> np.ndarray:
    """The scores of new test sets, drawn from the formula's rows with replacement."""
    n, draws = scores.tallies.shape[0], n_draws(scores)
    first, sizes = _find_distinct_rows(scores, rng)
    if len(sizes) < min(n, draws) / 4:
        kinds = Formula(scores.tallies[first], scores.of_sums)
        return _drawn(kinds, rng.multinomial(n, sizes / n, draws))
    scores = by_unit(scores, bundle_units(np.arange(n), draws, rng))
    return _drawn(scores, draw_counts(min(n, draws), draws, rng))


def jackknife(scores: Formula, rng: np.random.Generator) -> np.ndarray:
    """The score without each of the formula's rows in turn, or each random bundle if too many."""
    first, sizes = _find_distinct_rows(scores, rng)
    if len(first) > (limit := n_draws(scores)):
        scores = by_unit(scores, bundle_units(np.arange(sizes.sum()), limit, rng))
        first, sizes = np.arange(limit), np.ones(limit, dtype=int)
    totals, step = scores.tallies.sum(axis=0), max(CELLS // scores.tallies.shape[1], 1)
    batches = (scores.tallies[first[at : at + step]] for at in range(0, len(first), step))
    return np.concatenate([scores.of_sums(totals - rows.toarray()) for rows in batches]).repeat(
        sizes
    )


def _find_distinct_rows(scores: Formula, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return the first index and the count of each distinct row of tallies."""
    fingerprints = scores.tallies @ rng.random(scores.tallies.shape[1])
    return np.unique(fingerprints, return_index=True, return_counts=True)[1:]


def _drawn(scores: Formula, counts: np.ndarray) -> np.ndarray:
    step = max(CELLS // scores.tallies.shape[1], 1)
    return np.concatenate([scores(counts[at : at + step]) for at in range(0, len(counts), step)])
