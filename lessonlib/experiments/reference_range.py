"""The reference range on the published demonstration, and on made-up data with planted faults.

The made-up data sets are fitted with NumPy alone, so that hundreds of them take seconds. Their gaps
follow the lesson's formulas, and their verdicts come from the library's own rule.
"""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from sklearn import dummy, ensemble, linear_model, neighbors, svm, tree
from sklearn.datasets import make_classification
from sklearn.model_selection import StratifiedKFold

from lessonlib.reference import (
    EXCESS_LIMIT,
    LIMIT,
    Assessment,
    Gap,
    Summary,
    decide,
    reference_range,
)

N_TRAIN, N_FEATURES, N_PICKED, N_FOLDS = 200, 300, 40, 5
N_TEST, TEST_SIZES = 200, (25, 50, 100, 200, 400)
CANDIDATES = (1, 2, 5, 10, 20, N_PICKED)  # how many features the tuned model may pick
NOISE = {"healthy": 1, "leaky": 1, "tuned": 1, "harder": 1.5, "easier": 0.5}  # of the test labels
RIGHT = {
    "healthy": "typical",
    "leaky": "model",
    "tuned": "model",
    "harder": "split",
    "easier": "split",
}
PANEL = ("constant", "line", "small tree", "ridge", "neighbors", "kernel ridge")
PICTURED = 0  # the seed of the lesson's figure, where the explorer starts


@cache
def demonstration() -> Assessment:
    """A vote of 25 neighbors, held against the published panel on the published folds."""
    X, y = make_classification(1000, 5, random_state=42)
    panel = {
        "logistic regression": linear_model.LogisticRegression(),
        "decision tree": tree.DecisionTreeClassifier(),
        "random forest": ensemble.RandomForestClassifier(),
        "gradient boosting": ensemble.GradientBoostingClassifier(),
        "kernel SVM": svm.SVC(),
        "nearest neighbors": neighbors.KNeighborsClassifier(),
        "constant": dummy.DummyClassifier(),
    }
    split = X[:800], y[:800], X[800:], y[800:]
    reference = reference_range(*split, models=panel, cv=StratifiedKFold(10), n_jobs=1)
    return reference.assess(neighbors.KNeighborsClassifier(25), name="our model")


@dataclass(frozen=True)
class Outcome:
    """The gaps of one case on one data set. All but the last two fields are matched gaps."""

    each: np.ndarray  # of the panel's models
    panel: Gap
    own: Gap
    excess: Gap
    panel_validation_gaps: np.ndarray
    validation_gap: float

    @property
    def verdict(self) -> str:
        return decide(self.own, self.panel, self.excess)[0]

    @property
    def passes(self) -> tuple[bool, bool]:
        """The published checks: within one standard error of the mean, and inside its interval."""
        summary, size = Summary.of(abs(self.panel_validation_gaps)), abs(self.validation_gap)
        return abs(
            size - summary.mean
        ) <= summary.standard_error, summary.low <= size <= summary.high


def gap_of(cv_losses: np.ndarray, test_losses: np.ndarray, limit: float = LIMIT) -> Gap:
    """The lesson's formula."""
    test_variance = max(test_losses.var(), cv_losses.var())
    error = np.sqrt(cv_losses.var() / len(cv_losses) + test_variance / len(test_losses))
    size = test_losses.mean() - cv_losses.mean()
    return Gap(float(size), float(error), float(size / error), limit)


def compute_matched_gap(cv_losses: np.ndarray, test_losses: np.ndarray, limit: float) -> Gap:
    """The same with the lesson's fine print. ``test_losses`` has a row for each fold's model."""
    between_models = (test_losses - test_losses.mean(axis=1, keepdims=True)).var(axis=0).mean()
    averaged, cv_variance = test_losses.mean(axis=0), cv_losses.var()
    covariance = min(len(test_losses) * between_models, cv_variance)
    test_variance = max(averaged.var(), cv_variance - between_models)
    error = np.sqrt((cv_variance + covariance) / len(cv_losses) + test_variance / len(averaged))
    size = averaged.mean() - cv_losses.mean()
    return Gap(float(size), float(error), float(size / error), limit)


def made_up(seed: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Features of which only the first is useful, and each case's labels. Training rows lead."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(N_TRAIN + max(TEST_SIZES), N_FEATURES))
    noise, is_test = rng.normal(size=len(X)), np.arange(len(X)) >= N_TRAIN
    return X, {case: X[:, 0] / 2 + noise * np.where(is_test, s, 1) for case, s in NOISE.items()}


def outcomes(seed: int) -> dict[tuple[str, int], Outcome]:
    """Each case on one data set, at each size of the test set."""
    X, labels = made_up(seed)
    y, rows = labels["healthy"][:N_TRAIN], np.arange(N_TRAIN)
    test_rows = np.arange(N_TRAIN, len(X))
    products, seen_all = X @ X[:N_TRAIN].T, _ranked(X[:N_TRAIN], y)[:N_PICKED]
    predict = partial(_answers, X, y, products, seen_all)
    by_fold = [
        np.split(predict(np.delete(rows, fold), np.r_[fold, test_rows]), [len(fold)], axis=1)
        for fold in np.array_split(rows, N_FOLDS)
    ]
    cv_losses = (np.hstack([on_fold for on_fold, _ in by_fold]) - y) ** 2
    # Axes: model, fit (one for each fold, then the refit), test row.
    on_test = np.stack([*(on_test for _, on_test in by_fold), predict(rows, test_rows)], axis=1)
    panel, leaky = slice(len(PANEL)), len(PANEL)
    tuned = leaky + 1 + cv_losses[leaky + 1 :].mean(axis=1).argmin()

    found = {}
    for case, truth in labels.items():
        own = {"leaky": leaky, "tuned": tuned}.get(case, -1)
        test_losses = (on_test - truth[N_TRAIN:]) ** 2
        for n_test in TEST_SIZES:
            losses = test_losses[..., :n_test]
            gaps = losses.mean(axis=2) - cv_losses.mean(axis=1, keepdims=True)
            own_cv, own_test = cv_losses[own], losses[own, :-1]
            panel_cv, panel_test = cv_losses[panel].mean(axis=0), losses[panel, :-1].mean(axis=0)
            found[case, n_test] = Outcome(
                each=gaps[panel, :-1].mean(axis=1),
                panel=compute_matched_gap(panel_cv, panel_test, LIMIT),
                own=compute_matched_gap(own_cv, own_test, LIMIT),
                excess=compute_matched_gap(own_cv - panel_cv, own_test - panel_test, EXCESS_LIMIT),
                panel_validation_gaps=gaps[panel, -1],
                validation_gap=float(gaps[own, -1]),
            )
    return found


def _ranked(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The features, from the one that follows the label most closely."""
    return np.argsort(-abs((y - y.mean()) @ X) / X.std(axis=0))


def _answers(
    X: np.ndarray,
    y: np.ndarray,
    products: np.ndarray,
    seen_all: np.ndarray,
    fit: np.ndarray,
    new: np.ndarray,
) -> np.ndarray:
    """A row of answers for each model of the panel, the leaky model, and each candidate."""
    y, ranked = y[fit], _ranked(X[fit], y[fit])

    def linear(features: np.ndarray) -> np.ndarray:
        A = np.column_stack([np.ones(len(X)), X[:, features]])
        return A[new] @ np.linalg.solve(A[fit].T @ A[fit], A[fit].T @ y)

    def by_likeness(likeness: np.ndarray, penalty: float) -> np.ndarray:
        weights = np.linalg.solve(likeness[fit] + penalty * np.eye(len(fit)), y - y.mean())
        return y.mean() + likeness[new] @ weights

    lengths, high = np.vecdot(X, X), X[:, ranked[0]] > 0
    distances = lengths[:, None] + lengths[fit] - 2 * products[:, fit]
    panel = [
        np.full(len(new), y.mean()),
        linear(ranked[:1]),
        np.where(high[new], y[high[fit]].mean(), y[~high[fit]].mean()),
        by_likeness(products[:, fit], penalty=N_FEATURES),
        y[np.argpartition(distances[new], 5)[:, :5]].mean(axis=1),
        by_likeness(np.exp(-distances / N_FEATURES), penalty=1),
    ]
    return np.array([*panel, linear(seen_all), *(linear(ranked[:n]) for n in CANDIDATES)])
