"""How much a model flatters itself, and how far a test score can be trusted.

To see how the lessons' numbers are made, read three short files: ``models``, ``resampling`` and
``uncertainty``. The folders ``reading``, ``leaks``, ``reference`` and ``lab`` are the tools for
your own tables. ``explorers``, ``exercises`` and ``widget`` are the book's interactive parts.

Each public name loads when it is first used, so that ``import lessonlib`` is instant.
"""

lazy from ._stats.results import Comparison, Estimate
lazy from ._stats.split_comparisons import compare_cv_scores, compare_runs
lazy from .data import diabetes_bmi
lazy from .lab import check_table, lab_form
lazy from .leaks import check_split
lazy from .models import BinnedTable, Line
lazy from .reference import reference_range
lazy from .resampling import Runs, reshuffle, split
lazy from .scoring import ScoreComparison, ScoreEstimate, compare_scores, estimate_score
lazy from .shift import check_shift
lazy from .tables import read_table, with_preprocessing
lazy from .uncertainty import compare_losses, estimate_error

__all__ = [
    "BinnedTable",
    "Comparison",
    "Estimate",
    "Line",
    "Runs",
    "ScoreComparison",
    "ScoreEstimate",
    "check_shift",
    "check_split",
    "check_table",
    "compare_cv_scores",
    "compare_losses",
    "compare_runs",
    "compare_scores",
    "diabetes_bmi",
    "estimate_error",
    "estimate_score",
    "lab_form",
    "read_table",
    "reference_range",
    "reshuffle",
    "split",
    "with_preprocessing",
]
