"""How far a test error can be trusted, and whether two of them really differ."""

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import (
    get_alpha,
    number_units,
    numbers,
    same_rows,
    validate_bounds,
    validate_flag,
    whole_number,
)
from ._stats import intervals
from ._stats.intervals import Interval, Method
from ._stats.results import Comparison, Estimate
from ._stats.units import compute_standard_error, has_groups

MIN_BOOTSTRAP_ROWS = 20  # fewer rows give too few distinct resamples to rely on them alone


def estimate_error(
    losses: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    confidence_level: float = 0.95,
    bounds: tuple[float, float] | None = None,
    seed: int = 0,
) -> Estimate:
    """Average the test losses, and say how far that average can be trusted.

    The standard error is s/√n, where s is the standard deviation of the losses (dividing by n).
    Losses that are all 0 or 1 get Clopper and Pearson's exact interval, and with groups Gaffke's.
    Other losses get the bootstrap-t, extended on the side of their longer tail. That contains the
    truth less often than it should when rare, huge losses drive the mean.

    Parameters
    ----------
    losses
        One loss for each test example, shape ``(n,)``. Per-example scores work too.
    groups
        For each example, the patient, firm or other group that it comes from. Rows of one group
        are alike, so groups are then counted and resampled in place of rows. They may be of any
        sizes: the standard error comes from leaving out each in turn (the jackknife).
    confidence_level
        How often the interval should contain the true error, from 0.5 to 0.9999.
    bounds
        The lowest and the highest loss that is possible. The interval stays within them. If both
        are finite it is Gaffke's, which holds however skewed the losses are. By default, the
        interval stays at or above zero unless a loss is negative.
    seed
        Fixes the bootstrap's draws.

    Examples
    --------
    >>> import lessonlib as ll
    >>> estimate = ll.estimate_error([1] * 10 + [0] * 90)
    >>> estimate
    0.100 (standard error 0.030; 95% interval 0.049 to 0.176)
    >>> estimate.method
    'Clopper-Pearson'
    """
    alpha, seed = get_alpha(confidence_level), whole_number(seed, "seed", at_least=0)
    same_rows(losses=losses, groups=groups)
    losses = numbers(losses, "losses")
    mean, units = float(losses.mean()), number_units(len(losses), groups)
    bounds = infer_bounds(losses) if bounds is None else validate_bounds(bounds, losses=losses)

    if not np.isfinite(bounds).all():
        method = intervals.apply_bootstrap_t(losses, units, alpha, seed)
        if has_groups(units) or len(losses) < MIN_BOOTSTRAP_ROWS:
            tail_side = int(np.isinf(bounds[1])) - int(np.isinf(bounds[0]))
            student = intervals.apply_jackknife_student(losses, units, tail_side)
            method = intervals.span_methods(method, student)
        method = intervals.add_tail_allowance(method, losses, units)
    elif np.isin(losses, bounds).all() and not has_groups(units):
        method = intervals.apply_clopper_pearson(np.sum(losses == bounds[1]), len(losses), bounds)
    else:
        method = intervals.apply_gaffke(losses, units, bounds, alpha, seed)

    low, high = _clip_interval(method.get_interval(alpha), mean, bounds)
    error = compute_standard_error(losses, units)
    return Estimate(mean, error, low, high, method.name, float(confidence_level))


def compare_losses(
    losses_a: ArrayLike,
    losses_b: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    confidence_level: float = 0.95,
    bounds: tuple[float, float] | None = None,
    greater_is_better: bool = False,
    seed: int = 0,
) -> Comparison:
    """Compare two fitted models on the same test examples, one example at a time.

    A model is called better only if the interval for the mean of ``losses_a - losses_b`` excludes
    zero. The interval spans both the bootstrap-t and Student's. When every loss is 0 or 1, the
    verdict is that of McNemar's exact test on the examples where the models disagree.

    Parameters
    ----------
    losses_a, losses_b
        Each model's loss on each test example, in the same order, shape ``(n,)``.
    groups, confidence_level, seed
        As for ``estimate_error``.
    bounds
        The lowest and the highest loss that is possible, which limit the difference too.
    greater_is_better
        Pass ``True`` if the values are scores, such as 1 for a correct answer, or the share of
        correct samples for each question.

    Examples
    --------
    >>> import lessonlib as ll
    >>> comparison = ll.compare_losses([1] * 12 + [0] * 88, [1] * 10 + [0] * 90)
    >>> comparison
    a - b = 0.020 (standard error 0.014; 95% interval -0.023 to 0.070)
    Cannot tell which is better.
    >>> round(comparison.p_value, 3)
    0.5
    """
    alpha, seed = get_alpha(confidence_level), whole_number(seed, "seed", at_least=0)
    same_rows(losses_a=losses_a, losses_b=losses_b, groups=groups)
    a, b = numbers(losses_a, "losses_a"), numbers(losses_b, "losses_b")
    units, differences = number_units(len(a), groups), subtract(a, b)
    if bounds is None:
        bounds = infer_bounds(np.concatenate([a, b]))
    max_difference = float(np.ptp(validate_bounds(bounds, losses_a=a, losses_b=b)))

    methods, step = [], find_step(differences, default=max_difference)
    if step:
        counts = int(np.sum(differences > 0)), int(np.sum(differences < 0))
        methods.append(intervals.apply_mcnemar(*counts, len(a), step))
    if not step or has_groups(units):
        methods.append(intervals.apply_bootstrap_t(differences, units, alpha, seed))
        methods.append(intervals.apply_jackknife_student(differences, units))
    return make_comparison(
        differences.mean(),
        compute_standard_error(differences, units),
        intervals.span_methods(*methods),
        confidence_level,
        greater_is_better,
        max_difference,
    )


def make_comparison(
    mean: float,
    standard_error: float,
    method: Method,
    confidence_level: float,
    greater_is_better: bool,
    max_difference: float = np.inf,
) -> Comparison:
    """Evaluate ``method`` for a mean difference."""
    alpha = get_alpha(confidence_level)
    return Comparison(
        float(mean),
        float(standard_error),
        *_clip_interval(method.get_interval(alpha), mean, (-max_difference, max_difference)),
        method.name,
        float(confidence_level),
        method.find_p_value(alpha),
        validate_flag(greater_is_better, "greater_is_better"),
    )


def infer_bounds(values: np.ndarray) -> Interval:
    """Zero is a bound if no value crosses it, and so is the only other value, if there is one."""
    low, high = min(values.min(), 0), max(values.max(), 0)
    if low < 0 < high:
        return -np.inf, np.inf
    if np.isin(values, [low, high]).all():  # right or wrong answers, on any scale
        return (low, high) if low < high else (0, 1)
    return (0, np.inf) if high else (-np.inf, 0)


def find_step(differences: np.ndarray, default: float = np.inf) -> float | None:
    """The size that all nonzero differences share, as those of right and wrong answers do."""
    sizes = abs(differences[differences != 0])
    step = sizes.max() if len(sizes) else default
    return float(step) if np.isfinite(step) and np.allclose(sizes, step, 1e-9, 0) else None


def subtract(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    # Two ways of computing one model differ in the last digits, which must not decide a verdict.
    return np.zeros_like(a) if np.allclose(a, b, rtol=0, atol=1e-12 * abs(a).max()) else a - b


def _clip_interval(interval: Interval, mean: float, bounds: Interval) -> Interval:
    low, high = np.clip([min(interval[0], mean), max(interval[1], mean)], *bounds)
    return float(low), float(high)
