"""Turn a model's responses into its two scores, and how far luck could move them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..scoring import Metric, error_terms, is_quick, score
from .fitting import Fit, reason
from .folds import Folds
from .problem import Problem

# How many of the folds' models get error terms on the test rows. Each can cost a bootstrap.
MAX_TERM_ROWS, MAX_TERM_ROWS_WITHOUT_FORMULA = 10, 2


@dataclass(frozen=True, eq=False)
class Scores:
    """A model's scores. The average or difference of several models' scores is one too.

    The squares of a score's terms add up to its variance. All models have their terms in the same
    order, so subtracting them pairs the models row by row.
    """

    cv: float  # the mean of the folds' scores
    pooled: float  # the score of all the folds' rows together
    test: float  # the score of the model that was refitted to all training rows
    matched_test: float  # the mean test score of the folds' models, capped in time order
    cv_terms: np.ndarray
    test_terms: np.ndarray
    matched_terms: np.ndarray  # a row for each fold's model; a single row in time order

    def __sub__(self, other: Self) -> Self:
        return replace(self, **{key: own - vars(other)[key] for key, own in vars(self).items()})

    @classmethod
    def average(cls, models: Sequence[Self]) -> Self:
        totals: Any = {key: sum(vars(model)[key] for model in models) for key in vars(models[0])}
        return cls(**{key: total / len(models) for key, total in totals.items()})


@dataclass(frozen=True, eq=False)
class Scorer:
    """Scores every model in the same way, on the same rows and the same bootstrap draws."""

    problem: Problem
    folds: Folds
    metric: Metric
    seed: int

    def among(self, train: np.ndarray, test: np.ndarray) -> Self:
        """The same for a sample, given as the sorted positions of its rows on each side."""
        problem = self.problem
        sample = replace(problem, train=problem.train.take(train), test=problem.test.take(test))
        return replace(self, problem=sample, folds=self.folds.among(train, test))

    def scores_or_reason(self, fits: list[Fit]) -> Scores | str:
        """From a fit for each fold, and perhaps one more for the test rows."""
        if failures := [fit.failure for fit in fits if fit.failure]:
            return failures[-1]
        n_folds = len(self.folds.pairs)
        on_test = [fit.responses for fit in fits[n_folds:]]
        try:
            on_folds = out_of_fold(fits[:n_folds])
            return self.scores(on_folds, *on_test, fold_responses=get_test_responses(fits))
        except Exception as error:  # a user's metric may raise anything
            return f"its answers cannot be scored by {self.metric.name}: {reason(error)}"

    def scores(
        self,
        on_folds: np.ndarray,
        on_test: np.ndarray | None = None,
        *,
        fold_responses: Sequence[np.ndarray] = (),
    ) -> Scores:
        """``fold_responses`` holds the responses of each fold's model to the test rows."""
        metric, folds = self.metric, self.folds
        y, y_test = self.problem.train.y[folds.rows], self.problem.test.y
        pooled = score(metric, y, on_folds)
        cv = float(
            np.mean([score(metric, y[at], on_folds[at]) for at in self.scored_folds] or pooled)
        )
        terms = error_terms(metric, y, on_folds, folds.cv_units, [self.seed, 0])
        if on_test is None:
            return Scores(cv, pooled, np.nan, np.nan, terms, np.empty(0), np.empty(0))
        test, test_terms = score(metric, y_test, on_test), self._compute_test_terms(on_test)
        matched_test, matched_terms = self._score_fold_models(fold_responses, test, test_terms)
        if folds.unit == "block":
            # The test rows lie at a longer forecast horizon than a model's own fold, so drift
            # biases ``matched_test``, as the training size biases ``test``. Only the part of the
            # gap that both show counts.
            is_refit_nearer = abs(test - cv) < abs(matched_test - cv)
            matched_terms = np.atleast_2d(test_terms if is_refit_nearer else matched_terms.mean(0))
            matched_test = float(np.median([cv, test, matched_test]))
        return Scores(cv, pooled, test, matched_test, terms, test_terms, matched_terms)

    def _score_fold_models(
        self, fold_responses: Sequence[np.ndarray], test: float, test_terms: np.ndarray
    ) -> tuple[float, np.ndarray]:
        """The mean test score of the folds' models, and a row of terms for each of the first few.

        The refitted model's ``test`` and ``test_terms`` replace those that are undefined.
        """
        term_count = MAX_TERM_ROWS if is_quick(self.metric) else MAX_TERM_ROWS_WITHOUT_FORMULA
        values = np.full(len(fold_responses), test)
        terms = np.tile(test_terms, (min(term_count, len(values)), 1))
        for index, responses in enumerate(fold_responses):
            with suppress(ValueError):
                values[index] = score(self.metric, self.problem.test.y, responses)
                if index < term_count:
                    terms[index] = self._compute_test_terms(responses)
        return float(values.mean()), terms

    def _compute_test_terms(self, responses: np.ndarray) -> np.ndarray:
        y, units = self.problem.test.y, self.folds.test_units
        return error_terms(self.metric, y, responses, units, [self.seed, 1])

    @cached_property
    def rounding(self) -> float:
        """A difference in score that is too small to be more than rounding error."""
        y = self.problem.train.y[self.folds.rows]
        return 1e-12 * abs(score(self.metric, y, self._guesses(len(y))))

    @cached_property
    def scored_folds(self) -> list[np.ndarray]:
        """Where each fold lies among all scored rows, if the metric has a value in it."""
        y = self.problem.train.y[self.folds.rows]
        ends = np.cumsum([len(scored) for _, scored in self.folds.pairs])
        return [at for at in np.split(np.arange(len(y)), ends[:-1]) if not self._obstacle(y[at])]

    def notes(self) -> list[str]:
        """Say where the metric has no value, and refuse one that cannot score these labels."""
        name, y = self.metric.name, self.problem.train.y[self.folds.rows]
        for side, labels in ("training", y), ("test", self.problem.test.y):
            if obstacle := self._obstacle(labels):
                if self.problem.task == "classification" and (labels == labels[0]).all():
                    obstacle = "they have only one class, so split again with stratify=y"
                raise ValueError(
                    f"The metric, {name}, cannot score the {side} labels: {obstacle}. "
                    "Mend that, or choose another scoring."
                )
        n_scored, n_folds = len(self.scored_folds), len(self.folds.pairs)
        if n_scored == n_folds:
            return []
        instead = "the mean of the others" if n_scored else "taken on all their rows together"
        return [
            f"The metric, {name}, is undefined in {n_folds - n_scored} of the {n_folds} folds, "
            f"which have too few rows or classes. The cv score is {instead}."
        ]

    def _obstacle(self, y: np.ndarray) -> str:
        """Why even well-formed responses cannot be scored against these labels, if they cannot."""
        try:
            score(self.metric, y, self._guesses(len(y)))
        except Exception as error:
            return reason(error)
        return ""

    def _guesses(self, n: int) -> np.ndarray:
        y, classes = self.problem.train.y, self.problem.classes
        if len(classes):
            return self.metric.responses_for(np.resize(classes, n))
        return (np.random.default_rng(0).choice(y, n) + y.mean()) / 2


def out_of_fold(fits: Sequence[Fit]) -> np.ndarray:
    return np.concatenate([fit.responses for fit in fits])


def get_test_responses(fits: Sequence[Fit]) -> list[np.ndarray]:
    """The responses of the folds' models to the test rows. Empty if they did not predict them."""
    return [fit.test_responses for fit in fits if fit.test_responses is not None]
