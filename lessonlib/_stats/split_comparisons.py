"""Compare two methods by their results on the same splits of one data set."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from .._arguments import numbers, same_rows
from ..uncertainty import make_comparison, subtract
from .intervals import apply_student
from .results import Comparison
from .units import count_effective_units
lazy from ..resampling import Runs


def compare_runs(runs_a: Runs, runs_b: Runs, *, confidence_level: float = 0.95) -> Comparison:
    """Compare two ways of fitting a model over the same reshuffles of one data set.

    The splits share rows, so J of them are worth far less than J experiments. Nadeau and Bengio's
    variance, (1/J + n_test/n_train)·s², allows for that; s² is the variance of the J differences
    (dividing by J − 1). It is an approximation, and too confident for very unstable models such as
    one nearest neighbor.

    Parameters
    ----------
    runs_a, runs_b
        Two entries of the result of ``reshuffle``.
    confidence_level
        As for ``estimate_error``.

    Examples
    --------
    >>> import lessonlib as ll
    >>> models = {"line": ll.Line(), "mean": ll.BinnedTable(1, low=18, high=43)}
    >>> runs = ll.reshuffle(models, *ll.diabetes_bmi(), n_test=89)
    >>> ll.compare_runs(runs["line"], runs["mean"]).better
    'a'
    """
    if not (isinstance(runs_a, Runs) and isinstance(runs_b, Runs)):
        raise ValueError('Give two entries of a reshuffle result, as in runs["a"], runs["b"].')
    plans = {(len(r.test), r.n_train, r.n_test, r.seed, r.loss) for r in (runs_a, runs_b)}
    if len(plans) > 1 or not np.array_equal(np.asarray(runs_a.groups), np.asarray(runs_b.groups)):
        raise ValueError("The runs differ in their splits or loss. Get both from one reshuffle.")
    if len(runs_a.test) < 2:
        raise ValueError("One split shows no spread. Reshuffle with n_splits of 2 or more.")
    # However many splits there are, they know no more about the spread than the groups do.
    group_count = np.inf if runs_a.groups is None else count_effective_units(runs_a.groups)
    return _compare_splits(
        subtract(runs_a.test, runs_b.test),
        runs_a.n_test / runs_a.n_train,
        confidence_level,
        runs_a.greater_is_better,
        group_count,
    )


def compare_cv_scores(
    a: Any,
    b: Any,
    *,
    n_train: float,
    n_test: float,
    greater_is_better: bool = True,
    confidence_level: float = 0.95,
) -> Comparison:
    """Compare two methods by their cross-validation scores on the same folds.

    Fold scores are not independent, because the folds share training rows. As in
    ``compare_runs``, Nadeau and Bengio's variance corrects for that.

    Parameters
    ----------
    a, b
        Each method's score on each fold, as ``cross_val_score`` returns them, or the whole result
        of ``cross_validate``. Both must come from the same ``cv``, with the same ``random_state``.
    n_train, n_test
        The number of training rows and of test rows in one fold.
    greater_is_better
        ``True`` for every scikit-learn scorer, also a ``neg_*`` one. Pass ``False`` for errors.
    confidence_level
        As for ``estimate_error``.

    Examples
    --------
    >>> import lessonlib as ll
    >>> a, b = [0.91, 0.88, 0.95, 0.90, 0.93], [0.89, 0.88, 0.91, 0.89, 0.90]
    >>> ll.compare_cv_scores(a, b, n_train=400, n_test=100)
    a - b = 0.020 (standard error 0.011; 95% interval -0.009 to 0.049)
    Higher is better. Cannot tell which is better.
    """
    for name, size in {"n_train": n_train, "n_test": n_test}.items():
        if not (isinstance(size, Real) and 0 < size < np.inf):
            raise ValueError(f"{name} must be the number of rows in one fold; got {size!r}.")
    a, b = _get_fold_scores(a, "a"), _get_fold_scores(b, "b")
    same_rows(a=a, b=b)
    if len(a) < 2:
        raise ValueError(f"a and b must hold the scores of at least 2 folds; got {len(a)}.")
    differences = subtract(numbers(a, "a"), numbers(b, "b"))
    return _compare_splits(differences, n_test / n_train, confidence_level, greater_is_better)


def _get_fold_scores(result: Any, name: str) -> Any:
    if not (isinstance(result, Mapping) or hasattr(result, "columns")):
        return result
    keys = [key for key in getattr(result, "columns", result) if str(key).startswith("test_")]
    if len(keys) != 1:
        raise ValueError(
            f"{name} must have exactly one 'test_' entry; got {keys}. Pass one of its arrays, such "
            f"as {name}[{(keys or ['test_score'])[0]!r}]."
        )
    return result[keys[0]]


def _compare_splits(
    differences: np.ndarray,
    test_to_train_ratio: float,
    confidence_level: float,
    greater_is_better: bool,
    group_count: float = np.inf,
) -> Comparison:
    mean, split_count = differences.mean(), len(differences)
    error = np.sqrt((1 / split_count + test_to_train_ratio) * differences.var(ddof=1))
    name = "Nadeau and Bengio's corrected t"
    method = apply_student(mean, error, min(split_count, group_count), name)
    return make_comparison(mean, error, method, confidence_level, greater_is_better)
