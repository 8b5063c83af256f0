"""Seeded simulations of what the scores' intervals promise, for the tests and the benchmark."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri
from sklearn import metrics

import lessonlib as ll
from tests.core.trials import noise, summarize_coverage

RANKING = {"roc_auc": metrics.roc_auc_score, "average_precision": metrics.average_precision_score}
COUNTING = {
    "f1": metrics.f1_score,
    "recall": metrics.recall_score,
    "precision": metrics.precision_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
}
METRICS = RANKING | COUNTING


def predict(scoring, y, auc, misses):
    """A model with this true AUC. Its threshold lies 60% of the way up to the positives' mean."""
    distance = np.sqrt(2) * ndtri(auc)
    scores = y * distance + misses
    return scores if scoring in RANKING else (scores > 0.6 * distance).astype(int)


@cache
def truth(scoring, auc, rate):
    """scikit-learn's score for the whole population, laid out on an even grid."""
    grid = ndtri((np.arange(20_000) + 0.5) / 20_000)
    y = np.repeat([1, 0], len(grid))
    weights = np.where(y, rate, 1 - rate)
    return METRICS[scoring](y, predict(scoring, y, auc, np.tile(grid, 2)), sample_weight=weights)


def labels(rng, n, positives):
    """So many positives on average, as in a real test set."""
    return rng.random(n) < positives / n


def coverage(scoring, auc, positives, n, repeats, groups=None, seed=0):
    """The coverage of the true score."""
    rng, true = np.random.default_rng(seed), truth(scoring, auc, positives / n)
    estimates = []
    for _ in range(repeats):
        y = labels(rng, n, positives).astype(int)
        predictions = predict(scoring, y, auc, noise(rng, n, groups))
        estimates.append(ll.estimate_score(y, predictions, scoring, groups=groups))
    return summarize_coverage(estimates, true)


def ranked(scoring, auc, positives, n, repeats, groups=None, seed=0, auc_b=None):
    """How often one of two models is called better. They share half of their noise."""
    rng, count = np.random.default_rng(seed), 0
    for _ in range(repeats):
        y, shared = labels(rng, n, positives).astype(int), noise(rng, n, groups)
        a, b = (
            predict(scoring, y, skill, (shared + noise(rng, n, groups)) / np.sqrt(2))
            for skill in (auc, auc_b or auc)
        )
        count += ll.compare_scores(y, a, b, scoring, groups=groups).better is not None
    return count / repeats


class Population(NamedTuple):
    """A multiclass problem. Class k has a frequency proportional to 1 / k ** ``exponent``."""

    class_count: int
    row_count: int
    exponent: float = 0
    #: The chance that the model knows a row's class, for the commonest and for the rarest class.
    skill: tuple[float, float] = (0.7, 0.7)
    #: Whether its other predictions follow the class frequencies. Otherwise they are uniform.
    guesses_by_frequency: bool = False

    @property
    def frequencies(self):
        weights = np.arange(1.0, self.class_count + 1) ** -self.exponent
        return weights / weights.sum()

    @property
    def confusion(self):
        """The probability of each prediction (column), given the class (row)."""
        skill = np.linspace(*self.skill, self.class_count)
        uniform = np.full(self.class_count, 1 / self.class_count)
        guesses = self.frequencies if self.guesses_by_frequency else uniform
        return np.diag(skill) + np.outer(1 - skill, guesses)

    def draw_labels(self, rng):
        return rng.choice(self.class_count, self.row_count, p=self.frequencies)

    def draw_predictions(self, rng, y):
        return (rng.random((len(y), 1)) > self.confusion.cumsum(axis=1)[y, :-1]).sum(axis=1)

    def compute_true_score(self, scoring):
        """scikit-learn's score on every cell of the confusion matrix, weighted by probability."""
        y, predictions = np.indices(self.confusion.shape).reshape(2, -1)
        weights = (self.frequencies[:, None] * self.confusion).ravel()
        scorer = metrics.get_scorer(scoring)
        return scorer._score_func(y, predictions, sample_weight=weights, **scorer._kwargs)


def simulate_macro_coverage(scoring, population, repeats, seed=0):
    """Return the coverage of the true score, and the median width of the intervals."""
    rng, estimates = np.random.default_rng(seed), []
    for _ in range(repeats):
        y = population.draw_labels(rng)
        estimates.append(ll.estimate_score(y, population.draw_predictions(rng, y), scoring))
    coverage = summarize_coverage(estimates, population.compute_true_score(scoring))
    return coverage.rate, np.median([e.high - e.low for e in estimates])


def simulate_macro_ranking(scoring, population_a, population_b, repeats, seed=0):
    """Return how often one of two models is called better, and the median width."""
    rng, comparisons = np.random.default_rng(seed), []
    for _ in range(repeats):
        y = population_a.draw_labels(rng)
        a, b = (each.draw_predictions(rng, y) for each in (population_a, population_b))
        comparisons.append(ll.compare_scores(y, a, b, scoring))
    rate = np.mean([c.better is not None for c in comparisons])
    return rate, np.median([c.high - c.low for c in comparisons])
