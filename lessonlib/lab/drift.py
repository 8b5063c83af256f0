"""Detect forecast errors that drift too slowly for the test period to support an interval."""

import numpy as np
import pandas as pd

MIN_EFFECTIVE_TIMES = 5
MAX_BINS = 30


def is_drifting(errors: np.ndarray, times: np.ndarray) -> bool:
    """Whether ``errors`` are worth fewer than ``MIN_EFFECTIVE_TIMES`` independent times.

    That effective sample size is T(1 - rho)/(1 + rho), for T values of an AR(1) series. Always
    ``False`` with at most ``MIN_EFFECTIVE_TIMES`` distinct ``times``, too few to estimate rho.

    ``errors`` are signed residuals or 0/1 losses. Squared residuals would hide most of the drift.
    """
    time_index, distinct_times = pd.factorize(times, sort=True)
    bin_count = min(len(distinct_times), MAX_BINS)
    if bin_count <= MIN_EFFECTIVE_TIMES:
        return False
    # Averaging within bins keeps white noise from masking a slow drift at lag 1.
    bins = time_index * bin_count // len(distinct_times)
    means = np.bincount(bins, errors) / np.bincount(bins)
    if np.ptp(means) <= 1e-12 * abs(means).max():
        return False
    deviations = means - means.mean()
    rho = deviations[1:] @ deviations[:-1] / (deviations @ deviations)
    rho += (1 + 3 * rho) / bin_count  # Kendall's first-order bias correction
    return bool(bin_count * (1 - rho) < MIN_EFFECTIVE_TIMES * (1 + rho))
