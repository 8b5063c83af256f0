"""Confidence intervals for a mean. Each function returns a ``Method``, which gives any level."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil

import numpy as np
from scipy.special import betainc, betaincinv, ndtri, stdtrit

from .units import bundle_units, compute_standard_error, count_effective_units

type Interval = tuple[float, float]

BATCH_SIZE = 2000  # bootstrap draws; a 95% interval takes one batch
MAX_UNITS = 1000  # a bootstrap draws from at most this many bundles of units
MIN_LOG_P_VALUE = -690.0  # of about 1e-300


@dataclass(frozen=True)
class Method:
    """A named method, applied to data."""

    name: str
    #: From ``alpha`` to the interval, which must widen as ``alpha`` falls.
    get_interval: Callable[[float], Interval]
    #: From ``alpha`` to the p-value, if there is a faster way than searching over intervals.
    get_p_value: Callable[[float], float] | None = None

    def find_p_value(self, alpha: float) -> float:
        """The smallest level at which the interval excludes zero.

        It is below ``alpha`` exactly if the interval at ``alpha`` excludes zero.
        """

        def excludes_zero(level: float) -> bool:
            low, high = self.get_interval(level)
            return low > 0 or high < 0

        is_significant = excludes_zero(alpha)
        if self.get_p_value:
            p_value = self.get_p_value(alpha)
        else:
            bracket = (MIN_LOG_P_VALUE, np.log(alpha)) if is_significant else (np.log(alpha), 0)
            p_value = np.exp(_bisect(lambda log: excludes_zero(np.exp(log)), *bracket)[1])
        limits = (0, np.nextafter(alpha, 0)) if is_significant else (alpha, 1)
        return float(np.clip(p_value, *limits))  # rounding must not cross alpha


def _bisect(is_above: Callable[[float], bool], low: float, high: float) -> Interval:
    """Narrow the bracket around the point from which ``is_above`` is true."""
    for _ in range(36):
        middle = (low + high) / 2
        low, high = (low, middle) if is_above(middle) else (middle, high)
    return low, high


def span_methods(*methods: Method) -> Method:
    """The shortest interval that contains all of theirs. Its p-value is their largest."""

    def get_interval(alpha: float) -> Interval:
        lows, highs = zip(*(method.get_interval(alpha) for method in methods), strict=True)
        return min(lows), max(highs)

    return Method(
        " and ".join(method.name for method in methods),
        get_interval,
        lambda alpha: max(method.find_p_value(alpha) for method in methods),
    )


def get_t_critical_value(unit_count: float, alpha: float) -> float:
    """How many standard errors Student's interval has on each side: about 2 at 95%."""
    return float(abs(stdtrit(max(unit_count - 1, 1), alpha / 2)))


def apply_student(
    mean: float, standard_error: float, unit_count: float, name: str = "Student's t"
) -> Method:
    """The mean, plus or minus a multiple of its standard error."""

    def get_interval(alpha: float) -> Interval:
        margin = get_t_critical_value(unit_count, alpha) * standard_error if standard_error else 0
        return mean - margin, mean + margin

    return Method(name, get_interval)


def get_johnson_margin(standard_error: float, unit_count: float, alpha: float) -> float:
    """Student's margin on the side of the long tail, with Johnson's correction for skewness.

    Few units cannot show their skewness, so it is taken as that of a squared normal residual.
    """
    correction = np.sqrt(8 / unit_count) * (2 * ndtri(alpha / 2) ** 2 + 1) / 6
    return standard_error * (get_t_critical_value(unit_count, alpha) + correction)


def apply_jackknife_student(values: np.ndarray, units: np.ndarray, tail_side: int = 0) -> Method:
    """Student's interval on the jackknife's standard error. For single rows, it is the t-test's.

    A ``tail_side`` of 1 or -1 gives the upper or the lower limit Johnson's correction.
    """
    mean, unit_count = values.mean(), count_effective_units(units)
    error = compute_standard_error(values, units) / np.sqrt(1 - 1 / (units.max() + 1))
    student = apply_student(mean, error, unit_count)

    def get_interval(alpha: float) -> Interval:
        low, high = student.get_interval(alpha)
        limit = mean + tail_side * get_johnson_margin(error, unit_count, alpha)
        return min(low, limit), max(high, limit)

    return Method("Johnson's t", get_interval) if tail_side else student


def apply_bootstrap_t(values: np.ndarray, units: np.ndarray, alpha: float, seed: int) -> Method:
    """Efron's bootstrap-t, with enough draws for ``alpha``.

    Treat the units as the whole population, draw new test sets from them, and record by how many
    of its own standard errors each one's mean is off.
    """
    mean, error = values.mean(), compute_standard_error(values, units)
    totals, sizes = _sum_bundles((values - mean) / (error or 1), units, seed)
    terms = np.column_stack([totals, sizes, totals**2, totals * sizes, sizes**2])
    sums = _draw_sums(terms, "multinomial", alpha, seed)
    offset = sums[:, 0] / sums[:, 1]
    squares = sums[:, 2] - 2 * offset * sums[:, 3] + offset**2 * sums[:, 4]
    # A draw of equal values has no spread. One unit's worth of it keeps the interval finite.
    t = np.sort(sums[:, 0] / np.sqrt(np.maximum(squares, np.mean(totals**2) or 1)))
    levels = np.linspace(0, 1, len(t))

    def get_interval(alpha: float) -> Interval:
        low, high = mean - error * np.interp([1 - alpha / 2, alpha / 2], levels, t)
        return low, high

    return Method("bootstrap-t", get_interval)


def add_tail_allowance(method: Method, values: np.ndarray, units: np.ndarray) -> Method:
    """Extend the side of the longer tail as two more units like the most extreme one would.

    No resample holds a value beyond those in the test set, though the population does.
    """
    totals = np.bincount(units, values - values.mean())
    shift = 2 * totals[abs(totals).argmax()] / len(values)

    def get_interval(alpha: float) -> Interval:
        low, high = method.get_interval(alpha)
        return low + min(shift, 0), high + max(shift, 0)

    return Method(f"{method.name}, with a tail allowance", get_interval)


def apply_gaffke(
    values: np.ndarray, units: np.ndarray, bounds: Interval, alpha: float, seed: int
) -> Method:
    """Gaffke's interval for values within ``bounds``, with enough draws for ``alpha``.

    It is the Bayesian bootstrap with one more unit of typical size: at the upper bound for the
    upper limit, and at the lower bound for the lower limit.
    """
    terms = np.zeros((min(units.max() + 1, MAX_UNITS) + 1, 3))
    terms[:-1, 0], terms[:-1, 1] = _sum_bundles(values, units, seed)
    terms[-1, 2] = len(values) / count_effective_units(units)
    total, size, extra_size = _draw_sums(terms, "exponential", alpha, seed).T
    lows, highs = (
        np.sort(np.append((total + extra_size * bound) / (size + extra_size), bounds))
        for bound in bounds
    )
    levels = np.linspace(0, 1, len(lows))
    return Method(
        "Gaffke",
        lambda alpha: (np.interp(alpha / 2, levels, lows), np.interp(1 - alpha / 2, levels, highs)),
    )


def apply_clopper_pearson(count: int, n: int, bounds: Interval = (0, 1)) -> Method:
    """Gaffke's interval in closed form, for ``count`` of ``n`` rows at the upper bound and the rest
    at the lower one."""

    def get_interval(alpha: float) -> Interval:
        low = betaincinv(count, n - count + 1, alpha / 2) if count else 0
        high = betaincinv(count + 1, n - count, 1 - alpha / 2) if count < n else 1
        return bounds[0] + np.ptp(bounds) * low, bounds[0] + np.ptp(bounds) * high

    return Method("Clopper-Pearson", get_interval)


def apply_mcnemar(positive_count: int, negative_count: int, n: int, step: float) -> Method:
    """Gaffke's interval for ``n`` differences that are ``step``, ``-step`` or zero.

    It excludes zero exactly if McNemar's exact test rejects.
    """
    nonzero_count = positive_count + negative_count
    # The weighted mean is (share that is not zero) * (2 * positive part of that share - 1), and
    # the two factors are independent Beta variables. The first is integrated over its quantiles.
    quantiles = (np.arange(200) + 0.5) / 200
    shares = betaincinv(nonzero_count + 1, n - nonzero_count, quantiles) if nonzero_count < n else 1

    def get_tail(limit: float, above: int, below: int) -> float:
        """The chance that the weighted mean exceeds ``limit``."""
        part = np.clip((1 - limit / shares) / 2, 0, 1)
        return float(np.mean(betainc(below, above + 1, part))) if below else 1.0

    @cache
    def get_upper_limit(above: int, below: int, alpha: float) -> float:
        if not below:
            return apply_clopper_pearson(above, n).get_interval(alpha)[1]
        if get_tail(0, above, below) < alpha / 2:
            return _bisect(lambda x: get_tail(x, above, below) < alpha / 2, -1, 0)[0]
        return _bisect(lambda x: get_tail(x, above, below) < alpha / 2, 0, 1)[1]

    return Method(
        "McNemar's exact test",
        lambda alpha: (
            -step * get_upper_limit(negative_count, positive_count, alpha),
            step * get_upper_limit(positive_count, negative_count, alpha),
        ),
        lambda _: min(1, 2 * get_tail(0, *sorted([positive_count, negative_count]))),
    )


def count_batches(alpha: float) -> int:
    """Enough batches for 50 draws beyond each limit, and for 5 at the highest confidence level."""
    return min(ceil(round(100 / alpha) / BATCH_SIZE), 50)


def _sum_bundles(values: np.ndarray, units: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The total and the row count of each bundle of units."""
    bundles = bundle_units(units, MAX_UNITS, np.random.default_rng(seed))
    return np.bincount(bundles, values), np.bincount(bundles)


def _draw_sums(terms: np.ndarray, kind: str, alpha: float, seed: int) -> np.ndarray:
    """For each draw, the sum of the rows of ``terms`` with random weights."""
    batches = range(count_batches(alpha))
    return np.vstack([_draw_weights(kind, len(terms), seed, batch) @ terms for batch in batches])


@lru_cache(maxsize=2)  # at most 32 MB; the models of a leaderboard share their draws
def _draw_weights(kind: str, n: int, seed: int, batch: int) -> np.ndarray:
    rng = np.random.default_rng([seed, batch])
    if kind == "exponential":
        return rng.standard_exponential((BATCH_SIZE, n))
    return draw_counts(n, BATCH_SIZE, rng).astype(float)


def draw_counts(n: int, draw_count: int, rng: np.random.Generator) -> np.ndarray:
    """How often each of ``n`` units comes up, in each draw of ``n`` with replacement."""
    drawn = rng.integers(n, size=(draw_count, n)) + n * np.arange(draw_count)[:, None]
    return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
