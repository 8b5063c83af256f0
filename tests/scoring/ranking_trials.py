"""Seeded leaderboards, for the tests and the benchmark of ``rank_models``."""

import numpy as np
from scipy.special import ndtri

from lessonlib._stats.ranks import find_rank_limits
from tests.core.trials import noise

# From a standard normal latent skill to a score, where higher is better.
SCORES = {
    "50% correct": lambda latent: (latent > 0) * 1.0,
    "90% correct": lambda latent: (latent > ndtri(0.1)) * 1.0,
    "normal": lambda latent: latent,
    "lognormal loss": lambda latent: -np.exp(-latent),
}


def draw_scores(kind, rng, n, leads, groups=None):
    """A row for each model. Half of the latent variance is the example's difficulty."""
    difficulty = noise(rng, n, groups)
    latent = [lead + (difficulty + noise(rng, n, groups)) / np.sqrt(2) for lead in leads]
    return SCORES[kind](np.array(latent))


def simulate_retention(kind, n, leads, repeats, groups=None, seed=0):
    """For each model, how often it could be the best."""
    rng, units = np.random.default_rng(seed), np.arange(n) if groups is None else groups
    tables = (draw_scores(kind, rng, n, leads, groups) for _ in range(repeats))
    return np.mean([find_rank_limits(table, units, 0.05, 0)[0] == 1 for table in tables], axis=0)
