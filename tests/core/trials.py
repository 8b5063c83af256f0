"""Seeded simulations of what the intervals promise, for the tests and the longer benchmark."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri
from sklearn.neighbors import KNeighborsRegressor

import lessonlib as ll

REPEATS = 2000  # a rate near 95% then has a standard error of half a point

# For each kind of loss: how to draw n of them, and their true mean.
LOSSES = {
    "squared": (lambda rng, n: rng.normal(size=n) ** 2, 1),
    "absolute": (lambda rng, n: abs(rng.normal(size=n)), np.sqrt(2 / np.pi)),
    "0/1, 2% wrong": (lambda rng, n: rng.random(n) < 0.02, 0.02),
    "0/1, 30% wrong": (lambda rng, n: rng.random(n) < 0.3, 0.3),
}
HEAVY_TAILS = {
    "squared t(5)": (lambda rng, n: rng.standard_t(5, n) ** 2, 5 / 3),
    "squared t(3)": (lambda rng, n: rng.standard_t(3, n) ** 2, 3),
    "squared lognormal": (lambda rng, n: rng.lognormal(0, 1, n) ** 2, np.exp(2)),
}


class Coverage(NamedTuple):
    """How often intervals contain the true value, and how wide they are."""

    rate: float
    #: The median width over 3.92 standard deviations of the estimates, which an oracle would use.
    relative_width: float


def summarize_coverage(estimates, truth):
    values = [e.score if isinstance(e, ll.ScoreEstimate) else e.mean for e in estimates]
    low, high = np.transpose([(e.low, e.high) for e in estimates])
    rate = np.mean((low <= truth) & (truth <= high))
    return Coverage(float(rate), float(np.median(high - low) / (3.92 * np.std(values))))


def coverage(kind, n, repeats, seed=0):
    """The coverage of the true mean of independent losses."""
    draw, truth = (LOSSES | HEAVY_TAILS)[kind]
    rng = np.random.default_rng(seed)
    return summarize_coverage([ll.estimate_error(draw(rng, n)) for _ in range(repeats)], truth)


def grouped_misses(rng, n_groups):
    """Standard normal misses, half of whose variance is shared within a group of 1 to 9 rows."""
    groups = np.repeat(np.arange(n_groups), rng.integers(1, 10, n_groups))
    return (rng.normal(size=n_groups)[groups] + rng.normal(size=len(groups))) / np.sqrt(2), groups


# The loss of a miss, and its mean for a standard normal one.
OF_A_MISS = {
    "squared": (np.square, 1),
    "absolute": (np.abs, np.sqrt(2 / np.pi)),
    "0/1": (lambda miss: miss > 0.8416212335729143, 0.2),
}


def grouped_coverage(kind, n_groups, repeats, seed=0, use_groups=True):
    loss, truth = OF_A_MISS[kind]
    rng = np.random.default_rng(seed)
    estimates = []
    for _ in range(repeats):
        misses, groups = grouped_misses(rng, n_groups)
        estimates.append(ll.estimate_error(loss(misses), groups=groups if use_groups else None))
    return summarize_coverage(estimates, truth)


def tied_losses_ranked(kind, n, repeats, seed=0, grouped=False, scale_a=1):
    """How often one of two models is called better. ``n`` counts rows or groups.

    They are tied unless ``scale_a``, which multiplies the residuals of the first, is changed.
    """
    loss, _ = OF_A_MISS[kind]
    rng = np.random.default_rng(seed)
    ranked = 0
    for _ in range(repeats):
        a, groups = grouped_misses(rng, n) if grouped else (rng.normal(size=n), None)
        b = rng.normal(size=len(a))
        if grouped:
            b = (b + rng.normal(size=n)[groups]) / np.sqrt(2)
        shared = rng.normal(size=len(a))
        losses = loss(scale_a * (shared + a)), loss(shared + b)
        ranked += bool(ll.compare_losses(*losses, groups=groups).better)
    return ranked / repeats


def tied_runs_ranked(repeats, seed=0, neighbor=False, n_splits=(10, 30, 100), weights=(1, 1)):
    """The same for ``compare_runs``, with one learner given each of two inputs of these weights."""
    model = {"": KNeighborsRegressor(1) if neighbor else ll.Line()}
    rng = np.random.default_rng(seed)
    ranked = dict.fromkeys(n_splits, 0)
    for _ in range(repeats):
        X = rng.normal(size=(235, 2))
        y = X @ weights + rng.normal(size=len(X))
        both = [
            ll.reshuffle(model, X[:, [i]], y, n_test=47, n_splits=max(n_splits))[""] for i in (0, 1)
        ]
        for j in n_splits:
            first = [replace(runs, train=runs.train[:j], test=runs.test[:j]) for runs in both]
            ranked[j] += bool(ll.compare_runs(*first).better)
    return {j: count / repeats for j, count in ranked.items()}


def uneven_groups(share, n_rows=600, n_groups=30):
    """The first group has this share of the rows, or as many as the others if that is more."""
    first = max(round(share * n_rows), n_rows // n_groups)
    return np.r_[np.zeros(first, int), 1 + np.arange(n_rows - first) % (n_groups - 1)]


def noise(rng, n, groups=None):
    """Standard normal. With groups, half of the variance is shared within each."""
    if groups is None:
        return rng.normal(size=n)
    return (rng.normal(size=groups.max() + 1)[groups] + rng.normal(size=n)) / np.sqrt(2)


FEW_LARGE = [
    np.repeat(np.arange(k + n), [size] * k + [1] * n)
    for k, size, n in ((5, 100, 100), (10, 40, 200))
]


def with_fixed_groups(kind, groups, repeats, seed=0):
    """The coverage, and how often tied models are ranked."""
    loss, truth = OF_A_MISS[kind]
    rng, estimates, ranked = np.random.default_rng(seed), [], 0
    for _ in range(repeats):
        shared, *own = (noise(rng, len(groups), groups) for _ in range(3))
        a, b = (loss((shared + miss) / np.sqrt(2)) for miss in own)
        estimates.append(ll.estimate_error(a, groups=groups))
        ranked += bool(ll.compare_losses(a, b, groups=groups).better)
    return summarize_coverage(estimates, truth), ranked / repeats


def simulate_grouped_error_rate(groups, correlation, rate, repeats, seed=0):
    """The coverage of an error rate, if a group's rows share this part of a latent variance."""
    rng, estimates = np.random.default_rng(seed), []
    for _ in range(repeats):
        shared, own = rng.normal(size=groups.max() + 1)[groups], rng.normal(size=len(groups))
        latent = np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * own
        estimates.append(ll.estimate_error(latent < ndtri(rate), groups=groups))
    return summarize_coverage(estimates, rate)


def simulate_planned_power(kind, difference, repeats, group_size=1, pilot_size=400, seed=0):
    """How often a test set of the planned size names the better model. Each has a new pilot."""
    rng, found = np.random.default_rng(seed), 0

    def draw(n):
        groups = np.arange(n) // group_size if group_size > 1 else None
        shared = noise(rng, n, groups)
        a, b = ((shared + noise(rng, n, groups)) / np.sqrt(2) for _ in range(2))
        if kind == "0/1":
            return a < ndtri(0.2), b < ndtri(0.2 + difference), groups
        return a**2, (1 + difference) * b**2, groups

    for _ in range(repeats):
        a, b, groups = draw(pilot_size)
        a, b, groups = draw(ll.estimate_sample_size(a, b, difference=difference, groups=groups))
        found += ll.compare_losses(a, b, groups=groups).better == "a"
    return found / repeats


def tied_grouped_runs_ranked(sizes, repeats, seed=0):
    """How often ``compare_runs`` ranks two tied lines, on groups of these sizes."""
    rng, groups = np.random.default_rng(seed), np.repeat(np.arange(len(sizes)), sizes)
    options = {"n_test": len(groups) // 5, "n_splits": 30, "groups": groups}
    ranked = 0
    for _ in range(repeats):
        a, b, rest = (noise(rng, len(groups), groups) for _ in range(3))
        both = [
            ll.reshuffle({"": ll.Line()}, x[:, None], a + b + rest, **options)[""] for x in (a, b)
        ]
        ranked += bool(ll.compare_runs(*both).better)
    return ranked / repeats
