"""The confidence interval of one model's score, or of the difference between two models' scores."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
from sklearn import metrics

from .._arguments import get_alpha
from .._stats.intervals import Interval, Method, apply_student, count_batches, get_johnson_margin
from .._stats.results import Estimate
from .._stats.units import bundle_units, compute_jackknife_error, count_effective_units, has_groups
from ..uncertainty import compare_losses, estimate_error, make_comparison
from .formulas import Formula, formula, is_quick, joined, per_example
from .metrics import Metric, task_of
from .resampled import bootstrap, by_unit, jackknife, n_draws, weighted_scores


def compute_interval(
    metric: Metric,
    y: np.ndarray,
    models: list[np.ndarray],
    units: np.ndarray,
    value: float,
    confidence_level: float,
    seed: int,
) -> Estimate:
    """Return an ``Estimate`` for one model's responses, or a ``Comparison`` for two.

    ``value`` is the one model's score, or the first's minus the second's.
    """
    if metric.function is metrics.root_mean_squared_error and len(models) == 1 and value > 0:
        squared = replace(metric, function=metrics.mean_squared_error)
        e = compute_interval(squared, y, models, units, value**2, confidence_level, seed)
        error = e.standard_error / (2 * value)
        return replace(e, mean=value, standard_error=error, low=e.low**0.5, high=e.high**0.5)
    rows, losses = _as_mean(metric, y, models)
    if losses and np.ptp(units[rows]):
        groups = units[rows] if has_groups(units) else None
        call: Callable[..., Estimate] = estimate_error if len(losses) == 1 else compare_losses
        return call(*losses, groups=groups, confidence_level=confidence_level, seed=seed)

    alpha = get_alpha(confidence_level)
    error, method = _apply_resampling(metric, y, models, units, value, alpha, seed)
    if len(models) == 2:
        return make_comparison(value, error, method, confidence_level, greater_is_better=False)
    return Estimate(value, error, *method.get_interval(alpha), method.name, confidence_level)


def difference(a: np.ndarray | float, b: np.ndarray | float) -> np.ndarray:
    # Two ways of computing one model differ in the last digits, and that must not crown either.
    return np.where(np.isclose(a, b, rtol=1e-12, atol=0), 0, np.subtract(a, b))


def _as_mean(metric: Metric, y: np.ndarray, models: list[np.ndarray]) -> tuple[np.ndarray, list]:
    """The rows, and each model's values on them, if the score is the mean of those."""
    # Recall is accuracy on the positives, and precision on the rows that are called positive.
    among = {
        metrics.recall_score: y,
        metrics.precision_score: models[0] if len(models) == 1 else None,
    }
    labels = among.get(metric.function)
    if (
        labels is not None
        and is_quick(metric)
        and metric.options.get("average", "binary") == "binary"
    ):
        rows = labels == metric.positive
        return rows, [y[rows] == responses[rows] for responses in models if rows.any()]
    values = [per_example(metric, y, responses) for responses in models]
    return np.ones(len(y), dtype=bool), [each for each in values if each is not None]


def _apply_resampling(
    metric: Metric,
    y: np.ndarray,
    models: list[np.ndarray],
    units: np.ndarray,
    value: float,
    alpha: float,
    seed: int,
) -> tuple[float, Method]:
    """Return the standard error and the interval method of a score that is not a mean."""
    rng, scores = np.random.default_rng(seed), _formula(metric, y, models)
    is_grouped = has_groups(units)
    # Averages over many classes are biased, and a percentile bootstrap would double the bias. The
    # jackknife needs a smooth score, which a custom function of probabilities may not be.
    uses_jackknife = len(metric.classes) > 2 and (metric.takes_labels or is_quick(metric))
    if uses_jackknife:
        replicates, error = _run_jackknife(metric, scores, value, rng)
    else:
        replicates = _draw_scores(scores, 1 if is_grouped else count_batches(alpha), rng)
        error = replicates.std()
    if is_grouped:
        units = bundle_units(units, n_draws(scores), rng)
    # Of two classes, the scarcer one sets how many units there really are.
    scarce = min((y == c for c in metric.classes), key=np.sum) if metric.is_binary else slice(None)
    unit_count = min(count_effective_units(units), count_effective_units(units[scarce]))

    # No resample holds a kind of error that the test set lacks, so pseudo-rows allow for some. At
    # 95% they are three labels (the rule of three), or one row at the wrong end of a ranking that
    # has enough rows to show its own spread.
    pseudo_row_count = 3.0 if metric.takes_labels or unit_count < 10 else 1.0
    if is_grouped:
        scores, row_error = by_unit(scores, units), error
        replicates, error = _run_jackknife(metric, scores, value, rng)
        design_effect = (error / row_error) ** 2 if 0 < row_error < np.inf else np.inf
        pseudo_row_count *= np.clip(design_effect, 1, len(y[scarce]) / unit_count)
        if not uses_jackknife:
            replicates = _draw_scores(scores, count_batches(alpha), rng)
    elif not uses_jackknife:
        error *= np.sqrt(unit_count / max(unit_count - 1, 1))

    # The margins extend from the lowest and from the highest of these estimates.
    centers = [value]
    if uses_jackknife and np.isfinite(error):
        bias = (len(replicates) - 1) * (replicates.mean() - value)
        centers += [value - bias, _score_imputed(metric, y, models)]
    center_range = np.array([np.nanmin(centers), np.nanmax(centers)])
    student = apply_student(0, error, unit_count)
    get_shifts = _make_pseudo_row_shifts(metric, y, models, value)
    lowest, highest = _limits(metric, y)
    # Neither groups nor squared residuals show their skewness in a resample. A score has its long
    # tail on the side away from its nearer limit.
    is_skewed = len(models) == 1 and (is_grouped or not len(metric.classes))
    below, above = value - lowest, highest - value
    has_long_tail = [is_skewed and below > above, is_skewed and below < above]
    if len(models) == 2:
        lowest, highest = lowest - highest, highest - lowest

    def get_interval(alpha: float) -> Interval:
        t_margin = student.get_interval(alpha)[1]
        margins = np.full(2, t_margin if is_grouped or uses_jackknife else 0.0)
        if not uses_jackknife:
            indexes = np.array([alpha / 2, 1 - alpha / 2]) * (len(replicates) - 1)
            percentiles = np.interp(indexes, np.arange(len(replicates)), replicates)
            margins = np.maximum(margins, [-1, 1] * (percentiles - value))
        # The rule of three at another level: -ln(0.05) is 3.
        count = max(round(pseudo_row_count * np.log(alpha) / np.log(0.05)), 1)
        margins = np.maximum(np.hypot(margins, get_shifts(count)), t_margin)
        if any(has_long_tail):
            skewed = np.maximum(margins, get_johnson_margin(error, unit_count, alpha))
            margins = np.where(has_long_tail, skewed, margins)
        low, high = center_range + margins * [-1, 1]
        return float(np.clip(lowest, low, value)), float(np.clip(highest, value, high))

    name = "bias-corrected jackknife" if uses_jackknife else "percentile bootstrap and Student's t"
    return float(error), Method(name, get_interval)


def _run_jackknife(
    metric: Metric, scores: Formula, value: float, rng: np.random.Generator
) -> tuple[np.ndarray, float]:
    """Return the leave-one-out scores and the standard error."""
    [rng] = rng.spawn(1)
    replicates = jackknife(scores, rng)
    error = compute_jackknife_error(replicates, value)
    if len(metric.classes) > 2 and not task_of(metric.function):
        # A custom function, such as the median recall, may not move when one row is left out.
        error = max(error, _draw_scores(scores, 1, rng).std())
    return replicates, error


def _score_imputed(metric: Metric, y: np.ndarray, models: list[np.ndarray]) -> float:
    """Return the score after adding one correct row for each class that has none to be scored on.

    A macro average counts such a class as 0, though the data say nothing about it. This is the
    opposite extreme, as in Manski's worst-case bounds. It is NaN where no class is counted so.
    """
    if not metric.takes_labels or (
        task_of(metric.function) and metric.options.get("average") != "macro"
    ):
        return np.nan
    classes = np.union1d(metric.classes, metric.options.get("labels", metric.classes))
    denominators = models if metric.function is metrics.precision_score else [y]
    missing = classes[~np.all([np.isin(classes, labels) for labels in denominators], axis=0)]
    if not len(missing):
        return np.nan
    y, *models = (np.concatenate([labels, missing]) for labels in (y, *models))
    return _formula(metric, y, models)(np.ones((1, len(y))))[0]


def _formula(metric: Metric, y: np.ndarray, models: list[np.ndarray]) -> Formula:
    parts = [formula(metric, y, responses) for responses in models]
    return parts[0] if len(parts) == 1 else joined(parts, lambda both: difference(*both))


def _draw_scores(scores: Formula, batch_count: int, rng: np.random.Generator) -> np.ndarray:
    """Return the sorted bootstrap scores of the draws on which the score is defined."""
    draws = np.concatenate([bootstrap(scores, rng) for _ in range(batch_count)])
    if not np.isfinite(draws).any():
        raise ValueError("The score is undefined whenever the rows are drawn again. Give more.")
    return np.sort(draws[np.isfinite(draws)])


def _make_pseudo_row_shifts(
    metric: Metric, y: np.ndarray, models: list[np.ndarray], value: float
) -> Callable[[int], Interval]:
    """Return a function from a number of added rows to how far they can lower and raise the score.

    The rows are of the rarest or the commonest class, and predicted correctly or not.
    """
    if len(metric.classes) < 2 or not (metric.takes_labels or len(models) == 1):
        return lambda _: (0, 0)
    sizes = np.array([np.sum(y == label) for label in metric.classes])
    order = np.argsort(sizes, kind="stable")
    if not metric.is_binary:  # a row of an absent class would change which classes are averaged
        order = order[sizes[order] > 0]
    cases = np.array(list(product(order[[0, -1]], repeat=1 + len(models))))
    true, *answers = metric.classes[cases.T]
    if not metric.takes_labels:  # the model's own responses where it is surest of each class
        [given], sure = models, metric.responses_for(answers[0])
        answers = [given[[np.argmax(np.dot(given, each - 0.5)) for each in sure]]]
    longer = [np.concatenate(pair) for pair in zip(models, answers, strict=True)]
    scores = _formula(metric, np.concatenate([y, true]), longer)
    sums = (np.arange(len(y) + len(true)) < len(y)) @ scores.tallies
    added = scores.tallies[len(y) :].toarray()

    @cache
    def get_shifts(count: int) -> Interval:
        shifts = [0, *scores.of_sums(sums + count * added) - value]
        return np.nanmin(shifts), np.nanmax(shifts)

    return get_shifts


def _limits(metric: Metric, y: np.ndarray) -> tuple[float, float]:
    """The lowest and highest that the score can be, as far as trying it shows."""

    def score_labels(predicted: np.ndarray) -> float:
        if not is_quick(metric):
            return metric.value_of(y, predicted)
        return weighted_scores(metric, y, metric.responses_for(predicted), np.ones((1, len(y))))[0]

    best = score_labels(y)
    if not metric.direction or np.isnan(best) or metric.name.endswith("ratio"):
        return -np.inf, np.inf
    if metric.direction > 0:
        return best, np.inf
    if not len(metric.classes):
        return -np.inf, best
    always_wrong = np.roll(metric.classes, 1)[np.searchsorted(metric.classes, y)]
    return np.fmin(score_labels(always_wrong), 0), best
