"""Count independent units, bundle them, and get a standard error by leaving each one out."""

import numpy as np


def count_effective_units(units: np.ndarray) -> float:
    """Kish's number of equal units that these are worth: (Σn)² / Σn², near 1 if one dominates."""
    return len(units) ** 2 / max(float(np.sum(np.bincount(units) ** 2.0)), 1)


def has_groups(units: np.ndarray) -> bool:
    """Whether any unit has more than one row."""
    return bool(units.max() + 1 < len(units))


def bundle_units(units: np.ndarray, max_count: int, rng: np.random.Generator) -> np.ndarray:
    """Join units at random into ``max_count`` bundles, which give the same spread for less work."""
    if units.max() < max_count:
        return units
    return (rng.permutation(units.max() + 1) % max_count)[units]


def compute_jackknife_error(without_each: np.ndarray, value: float) -> float:
    """The standard error of ``value``, from its values with each unit left out."""
    n = len(without_each)
    error = np.sqrt((n - 1) / n * np.sum((without_each - value) ** 2))
    return float(error) if np.isfinite(error) else np.inf  # it rests wholly on one unit


def compute_standard_error(values: np.ndarray, units: np.ndarray) -> float:
    """The jackknife's standard error of a mean, scaled so that single rows give s/√n."""
    if not np.ptp(values):
        return 0.0
    sizes = np.bincount(units)
    changes = np.bincount(units, values - values.mean()) / (len(values) - sizes)
    return compute_jackknife_error(changes, 0) * float(np.sqrt(1 - 1 / len(sizes)))
