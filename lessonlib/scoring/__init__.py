"""Metrics, and their intervals, from labels and predictions.

The names load on first use, so that ``rank_models`` does not wait for scikit-learn.
"""

lazy from .estimates import ScoreComparison, ScoreEstimate, compare_scores, estimate_score
lazy from .formulas import is_mean, is_quick
lazy from .metrics import Metric, as_metric
lazy from .resampled import error_terms, score, weighted_scores

__all__ = [
    "Metric",
    "ScoreComparison",
    "ScoreEstimate",
    "as_metric",
    "compare_scores",
    "error_terms",
    "estimate_score",
    "is_mean",
    "is_quick",
    "score",
    "weighted_scores",
]
