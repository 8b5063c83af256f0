"""Confidence limits for each model's rank, by multiple comparisons with a multiplier bootstrap."""

import numpy as np
from scipy.spatial.distance import pdist, squareform

from .intervals import BATCH_SIZE, MAX_UNITS, count_batches
from .units import bundle_units

TOLERANCE = 1e-9  # two statistics that differ by less are tied, as those of 0/1 scores often are


def find_rank_limits(
    scores: np.ndarray, units: np.ndarray, alpha: float, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """The best and the worst rank of each model. ``scores`` has a row a model; higher is better.

    A model's best rank is one plus the number of models that beat it significantly. The test for
    that takes the largest absolute value of its studentized paired differences, and compares it
    with the same maximum after each unit's differences have been given a random sign.
    """
    rng = np.random.default_rng(seed)
    totals = _sum_units(scores, units)
    means = totals.sum(axis=1)
    statistics = (means - means[:, None]) / _get_pair_norms(totals)  # [i, j]: j's lead over i

    bundled = _sum_units(scores, bundle_units(units, MAX_UNITS, rng))
    norms = _get_pair_norms(bundled)
    batches = range(count_batches(alpha))
    shape = bundled.shape[1], BATCH_SIZE
    sums = np.hstack([bundled @ (2.0 * rng.integers(2, size=shape) - 1) for _ in batches])

    index = sums.shape[1] - int(alpha * (sums.shape[1] + 1))
    critical = np.empty((len(scores), 1))
    for model, model_norms in enumerate(norms):
        maxima = (abs(sums - sums[model]) / model_norms[:, None]).max(axis=0)
        critical[model] = np.partition(maxima, index)[index] + TOLERANCE
    return 1 + (statistics > critical).sum(axis=1), len(scores) - (statistics < -critical).sum(
        axis=1
    )


def _sum_units(scores: np.ndarray, units: np.ndarray) -> np.ndarray:
    return np.array([np.bincount(units, row) for row in scores])


def _get_pair_norms(totals: np.ndarray) -> np.ndarray:
    """For each pair, the root sum of squares of its differences, which signs do not change.

    It is infinite for a pair that differs only by rounding, so that neither beats the other.
    """
    norms = squareform(pdist(totals))
    sizes = np.linalg.norm(totals, axis=1)
    return np.where(norms > 1e-12 * np.maximum.outer(sizes, sizes), norms, np.inf)
