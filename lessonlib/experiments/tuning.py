"""Tune models on the diabetes patients, and on made-up data whose truth is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from scipy.special import ndtr

import lessonlib as ll
from lessonlib.experiments.cures import Y, binned_predictions, with_products
from lessonlib.experiments.patients import N_TEST

N_FOLDS = 5
BINS = [2, 5, 10, 25, 50, 125]
ALPHAS = [0, 1, 3, 10, 30]
GRID = list(product(BINS, ALPHAS))
STEP_SIZE, N_DESCENTS = 0.01, 100
STEPS = np.append(np.outer(10 ** np.arange(5), [1, 2, 5]), 100_000)

N_FEATURES, N_REAL, SIGNAL = 64, 4, 0.4
N_ROWS, N_DATA_SETS = 50, 400
KEPT = [1, 2, 4, 8, 16, 32, 64]  # how many features each candidate keeps


def turns(rows: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each fold of ``rows``, the rows that train and the fold itself."""
    for fold in np.array_split(rows, N_FOLDS):
        yield rows[~np.isin(rows, fold)], fold


def grid_errors(train: np.ndarray, *sets: np.ndarray) -> np.ndarray:
    """Fit all of ``GRID`` to the patients ``train``. Give a row of errors for each set of rows."""
    losses = (Y - np.vstack([binned_predictions(train, n, ALPHAS) for n in BINS])) ** 2
    return np.array([losses[:, rows].mean(axis=1) for rows in sets])


def cross_validate(rows: np.ndarray) -> np.ndarray:
    """The mean training error and the cross-validation error of each candidate in ``GRID``."""
    return np.mean([grid_errors(train, train, fold) for train, fold in turns(rows)], axis=0)


def nest(rows: np.ndarray) -> tuple[list[tuple[int, int]], list[float]]:
    """For each outer fold, the winner of a search without it, and that winner's error on it."""
    winners, errors = [], []
    for train, fold in turns(rows):
        best = cross_validate(train)[1].argmin()
        winners.append(GRID[best])
        errors.append(grid_errors(train, fold)[0, best])
    return winners, errors


def descend(seed: int) -> np.ndarray:
    """A linear model's training, validation and test error after ``STEPS`` gradient steps."""
    pool, test = ll.split(len(Y), N_TEST, seed)
    train, validation = pool[:-N_TEST], pool[-N_TEST:]
    features, labels = with_products(train), Y - Y[train].mean()
    # Along each singular direction, a step closes a fixed share of the way to the full fit.
    left, sizes, right = np.linalg.svd(features[train], full_matrices=False)
    done = 1 - (1 - STEP_SIZE * sizes**2 / len(train)) ** STEPS[:, None]
    weights = (done * (labels[train] @ left) / sizes) @ right
    losses = (labels - weights @ features.T) ** 2
    return np.array([losses[:, rows].mean(axis=1) for rows in (train, validation, test)])


@cache
def descents(seeds: range = range(N_DESCENTS)) -> np.ndarray:
    """What `descend` gives for each seed, of shape (splits, 3, steps)."""
    return np.array([descend(seed) for seed in seeds])


def stopped_early(errors: np.ndarray) -> np.ndarray:
    """For each of the `descents`, the test error at the step with the lowest validation error."""
    return errors[np.arange(len(errors)), 2, errors[:, 1].argmin(axis=1)]


@dataclass(frozen=True)
class Searches:
    """Accuracies on made-up data. The first axis is the data set, and the last the candidate."""

    inner: np.ndarray  #: For each outer fold, the cross-validated accuracy without that fold.
    outer: np.ndarray  #: For each outer fold, the accuracy on it.
    true: np.ndarray  #: The accuracy on the population, after a fit to all rows.

    @property
    def scores(self) -> np.ndarray:
        """What a plain search sees: each candidate's cross-validated accuracy."""
        return self.outer.mean(axis=1)

    def among(self, m: int) -> Searches:
        """The same searches, with only the first ``m`` candidates."""
        return Searches(*(a[..., :m] for a in (self.inner, self.outer, self.true)))

    @property
    def best_score(self) -> np.ndarray:
        """The winner's cross-validated accuracy: scikit-learn's ``best_score_``."""
        return self.scores.max(axis=1)

    @property
    def nested_folds(self) -> np.ndarray:
        """Each outer fold's accuracy, by the candidate that won without it."""
        return _of_winner(self.outer, self.inner)

    @property
    def nested(self) -> np.ndarray:
        """The nested cross-validation score."""
        return self.nested_folds.mean(axis=1)

    @property
    def shipped(self) -> np.ndarray:
        """The true accuracy of the plain search's winner."""
        return _of_winner(self.true, self.scores)


def winners(scores: np.ndarray) -> np.ndarray:
    """The place of the best score along the last axis. Of tied scores, the first wins."""
    return scores.round(9).argmax(axis=-1)


def _of_winner(values: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.take_along_axis(values, winners(scores)[..., None], axis=-1)[..., 0]


def made_up(n: int, signal: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Random features, and labels that alternate between -1 and 1, so that folds are stratified.

    The first ``N_REAL`` features lean toward the label by ``signal``. At 0, all are pure noise.
    """
    y = np.tile([-1, 1], n // 2)
    X = np.random.default_rng(seed).normal(size=(n, N_FEATURES))
    X[:, :N_REAL] += signal * y[:, None]
    return X, y


@cache
def searches(n: int = N_ROWS, signal: float = 0, seeds: range = range(N_DATA_SETS)) -> Searches:
    """Standardize, keep the best features, and answer the class with the nearest centroid.

    There is one data set for each seed. ``n`` must be a multiple of 50, so that every inner fold
    holds as many of one class as of the other.

    Examples
    --------
    >>> found = searches(seeds=range(100))
    >>> print(f"{found.best_score.mean():.1f} {found.nested.mean():.1f}")
    0.6 0.5
    """
    if n % (2 * N_FOLDS**2):
        raise ValueError(f"n must be a multiple of {2 * N_FOLDS**2}, but it is {n}.")
    X = np.array([made_up(n, signal, seed)[0] for seed in seeds])
    y, squares, rows = np.tile([-1, 1], n // 2), X**2, np.arange(n)

    def fit(train: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Weights of shape (data sets, features, candidates), and the features' means."""
        share = np.isin(rows, train) / len(train)
        mean = share @ X
        variance = share @ squares - mean**2
        # With equal classes, the centroids lie this far to either side of the mean.
        lean = (share * y) @ X
        rank = np.argsort(np.argsort(-(lean**2) / variance))
        return (lean / variance)[..., None] * (rank[..., None] < KEPT), mean[:, None]

    def accuracy(train: np.ndarray, fold: np.ndarray) -> np.ndarray:
        weights, mean = fit(train)
        return np.mean(np.sign((X[:, fold] - mean) @ weights) == y[fold, None], axis=1)

    outer = [accuracy(*turn) for turn in turns(rows)]
    inner = [np.mean([accuracy(*turn) for turn in turns(rest)], axis=0) for rest, _ in turns(rows)]

    # On the population, the weighted sum of a class's features has a normal distribution.
    weights, mean = fit(rows)
    apart, offset = signal * weights[:, :N_REAL].sum(axis=1), (mean @ weights)[:, 0]
    spread = np.linalg.norm(weights, axis=1)
    true = (ndtr((apart - offset) / spread) + ndtr((apart + offset) / spread)) / 2
    return Searches(np.stack(inner, axis=1), np.stack(outer, axis=1), true)
