"""Hold gaps against their own standard errors, and decide.

The verdict tests matched gaps, which score the same fitted models on the folds and the test rows.
The validation gap does not: its test score comes from a model that was refitted to more rows.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy.special import ndtr, stdtrit

from .._stats.results import convert_fields
from .._stats.units import count_effective_units
from .scores import Scorer, Scores

LIMIT = 2.5  # standard errors, for a gap that can raise an alarm on either side of zero
EXCESS_LIMIT = 2  # the excess can do so on one side only
FAR_SMALLER = 20  # a test error this many times below the folds' is never typical

Verdict = Literal["typical", "model", "split"]
Direction = Literal["worse", "better"] | None


@dataclass(frozen=True)
class Gap:
    """How much worse a test score is than the cross-validated one."""

    size: float  #: Positive when the test score is worse.
    standard_error: float  #: How far luck typically moves it.
    z: float  #: The size in standard errors.
    limit: float = LIMIT  #: Beyond this ``z``, the gap is clear.

    def to_dict(self) -> dict[str, Any]:
        """Return the fields in types that JSON can hold."""
        return convert_fields(self)


def decide(own: Gap, panel: Gap, excess: Gap) -> tuple[Verdict, Direction]:
    """The rule, from three matched gaps: the model's, the panel's mean, and their difference."""
    if abs(panel.z) > panel.limit:
        return "split", "worse" if panel.z > 0 else "better"
    if excess.z > excess.limit and own.z > 0:
        return "model", "worse"
    if abs(own.z) > own.limit:
        return "split", "worse" if own.z > 0 else "better"
    return "typical", None


def is_far_easier(scores: Scores, scorer: Scorer) -> bool:
    """A few huge errors on the folds inflate the standard error, and can hide even this."""
    is_error = scorer.problem.task == "regression" and scorer.metric.worse > 0
    is_far = 0 <= FAR_SMALLER * scores.matched_test < scores.cv - scorer.rounding
    return is_error and is_far and len(scorer.problem.test) >= 20


def gap_of(scores: Scores, scorer: Scorer, limit: float = LIMIT) -> Gap:
    """The gap, with the standard error √(variance of the cv score + variance of the test score)."""
    cv_variance, test_variance = np.sum(scores.cv_terms**2), np.sum(scores.test_terms**2)
    # A small test set often misses the rare big losses, and then looks steadier than it is. If all
    # is well its losses vary as much as the folds' do, so it is granted at least that much.
    variance = cv_variance + max(test_variance, _get_unit_ratio(scorer) * cv_variance)
    return _build_gap(scores.test, variance, scores, scorer, limit)


def compute_matched_gap(scores: Scores, scorer: Scorer, limit: float = LIMIT) -> Gap:
    """The gap from the cv score to the mean test score of the folds' own models.

    Both estimate the k-fold test error of Bayle et al. (2020), the mean true error of those models.
    So on i.i.d. rows the gap has expectation zero, whatever the slope of the learning curve.
    """
    terms, unit_ratio = scores.matched_terms, _get_unit_ratio(scorer)
    cv_variance, test_variance = np.sum(scores.cv_terms**2), np.sum(terms.mean(axis=0) ** 2)
    between_models = np.sum(terms.var(axis=0))
    # The floor of ``gap_of``, less the variance that averaging over the models removes.
    test_variance = max(test_variance, unit_ratio * cv_variance - between_models)
    # Each fold trains the other folds' models, so the scores of an unstable model covary.
    # The variance of a row's loss across training sets bounds that covariance (Cauchy-Schwarz). The
    # folds' models give its delete-a-group jackknife estimate, and it is part of ``cv_variance``.
    jackknife_factor = np.mean([len(fit) / len(scored) for fit, scored in scorer.folds.pairs])
    instability = jackknife_factor * between_models * len(terms) / max(len(terms) - 1, 1)
    covariance = min(instability / unit_ratio, cv_variance)
    variance = cv_variance + covariance + test_variance
    return _build_gap(scores.matched_test, variance, scores, scorer, limit)


def _get_unit_ratio(scorer: Scorer) -> float:
    """Independent units in the folds per unit in the test rows."""
    folds = scorer.folds
    return count_effective_units(folds.cv_units) / count_effective_units(folds.test_units)


def _build_gap(test: float, variance: float, scores: Scores, scorer: Scorer, limit: float) -> Gap:
    error = float(np.sqrt(variance))
    size, pooled = (scorer.metric.worse * (test - cv) for cv in (scores.cv, scores.pooled))
    # R² or F1 in a small fold is off in a way that the error does not count. So only as much of a
    # gap is evidence as also shows when the folds' rows are scored together.
    evidence = float(np.median([0, size, pooled]))
    size = size if abs(size) > scorer.rounding else 0.0
    return Gap(size, error, _z(evidence, error, scorer), raised(limit, scorer))


def lead(a: Scores, b: Scores, scorer: Scorer) -> Gap:
    """By how much ``a`` beats ``b`` on the folds, with the standard error of that paired lead."""
    size = scorer.metric.worse * (b.cv - a.cv)
    error = float(np.linalg.norm(b.cv_terms - a.cv_terms))
    return Gap(size, error, _z(size, error, scorer))


def raised(limit: float, scorer: Scorer) -> float:
    """A limit in standard errors, raised along Student's curve when there are few units."""
    return float(stdtrit(max(count_effective_units(scorer.folds.cv_units) - 1, 1), ndtr(limit)))


def _z(size: float, error: float, scorer: Scorer) -> float:
    # Two exact fits differ only in rounding, and that must not raise an alarm.
    return 0.0 if abs(size) <= scorer.rounding else size / max(error, scorer.rounding, 1e-300)
