"""Coverage, false rankings and power of the lab's intervals, for forecasts with AR(1) errors."""

from typing import NamedTuple

import numpy as np
from scipy import signal

import lessonlib as ll
from lessonlib.lab.drift import is_drifting
from lessonlib.lab.holdout import stretches
from tests.core.trials import summarize_coverage


def simulate_errors(rng, n_times, memory):
    """A stationary AR(1) series with variance 1 and lag-1 autocorrelation ``memory``."""
    shocks = rng.normal(size=n_times)
    shocks[1:] *= np.sqrt(1 - memory**2)
    return signal.lfilter([1], [1, -memory], shocks)


def coverage(n_times, memory, repeats, *, by_row=False):
    """The coverage of the intervals that the lab gives, and the share of runs that get none.

    With ``by_row``, every run gets an interval that treats the rows as independent.
    """
    times, estimates = np.arange(n_times), []
    for seed in range(repeats):
        errors = simulate_errors(np.random.default_rng([seed, n_times]), n_times, memory)
        if by_row or not is_drifting(errors, times):
            units = None if by_row else stretches(times)
            estimates.append(ll.estimate_error(errors**2, groups=units))
    return summarize_coverage(estimates, 1), 1 - len(estimates) / repeats


class RankingRates(NamedTuple):
    """The share of runs that rank two forecasts, with and without the drift check."""

    checked: float
    unchecked: float


def measure_ranking_rates(n_times, memory, repeats, *, scale=1, baseline_memory=None):
    """The baseline's errors are ``scale`` times the model's. Unless 1, only a right rank counts."""
    times, outcomes = np.arange(n_times), []
    for seed in range(repeats):
        rng = np.random.default_rng([seed, n_times, 1])
        model = simulate_errors(rng, n_times, memory)
        baseline = scale * simulate_errors(
            rng, n_times, memory if baseline_memory is None else baseline_memory
        )
        better = ll.compare_losses(model**2, baseline**2, groups=stretches(times)).better
        is_ranked = better is not None if scale == 1 else better == "ab"[scale < 1]
        has_drift = is_drifting(model, times) or is_drifting(baseline, times)
        outcomes.append((is_ranked and not has_drift, is_ranked))
    return RankingRates(*np.mean(outcomes, axis=0))
