"""Any score with its interval, and two models compared, from labels and predictions alone."""

from dataclasses import dataclass, replace
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import ArrayLike

from .._arguments import get_alpha, listed, number_units, same_rows, whole_number
from .._stats.results import Comparison, Estimate, convert_fields, describe_verdict
from .formulas import is_mean
from .intervals import compute_interval, difference
from .metrics import Metric, ignore_undefined_scores
from .predictions import read
from .resampled import score


@dataclass(frozen=True, repr=False)
class ScoreEstimate:
    """A score with its interval, as ``estimate_score`` returns it."""

    metric: str  #: What was measured.
    score: float  #: Its value on these examples.
    standard_error: float  #: How far the score typically lands from the truth.
    low: float  #: The lower end of the confidence interval.
    high: float  #: The upper end.
    notes: tuple[str, ...]  #: How the call was understood, such as which class is positive.
    method: str  #: The name of the interval's method.
    confidence_level: float  #: How often such an interval should contain the true score.

    def to_dict(self) -> dict[str, Any]:
        """Return the fields in types that JSON can hold. A non-finite number becomes ``None``."""
        return convert_fields(self)

    def __repr__(self) -> str:
        numbers = _make_estimate(self.score, self)
        return "\n".join([f"{self.metric} = {numbers}", *self.notes])


@dataclass(frozen=True, repr=False)
class ScoreComparison:
    """Two models' scores on the same examples, as ``compare_scores`` returns them."""

    metric: str  #: What was measured.
    score_a: float  #: Model a's score.
    score_b: float  #: Model b's score.
    difference: float  #: ``score_a - score_b``.
    standard_error: float  #: How far the difference typically lands from the truth.
    low: float  #: The lower end of the difference's confidence interval.
    high: float  #: The upper end.
    better: Literal["a", "b"] | None  #: The better model, or ``None`` if the data cannot tell.
    notes: tuple[str, ...]  #: How the call was understood, such as which class is positive.
    method: str  #: The name of the interval's method.
    confidence_level: float  #: How often such an interval should contain the true difference.
    #: The two-sided p-value for a tie. It is below ``1 - confidence_level`` exactly if ``better``
    #: names a model.
    p_value: float

    def to_dict(self) -> dict[str, Any]:
        """Return the fields in types that JSON can hold. A non-finite number becomes ``None``."""
        return convert_fields(self)

    def __repr__(self) -> str:
        numbers = _make_estimate(self.difference, self)
        write = numbers.write if self.low < self.high else "{:.4g}".format
        a, b = write(self.score_a), write(self.score_b)
        lines = [
            f"{self.metric}: a = {a}, b = {b}",
            f"a - b = {numbers}",
            describe_verdict(self.better),
        ]
        return "\n".join([*lines, *self.notes])


def _make_estimate(value: float, result: ScoreEstimate | ScoreComparison) -> Estimate:
    limits = result.low, result.high
    return Estimate(value, result.standard_error, *limits, result.method, result.confidence_level)


def estimate_score(
    y: ArrayLike,
    predictions: ArrayLike,
    scoring: Any,
    *,
    groups: ArrayLike | None = None,
    pos_label: Any = None,
    confidence_level: float = 0.95,
    seed: int = 0,
) -> ScoreEstimate:
    """Score a model's predictions on test examples, and say how far that score can be trusted.

    The model may have been trained anywhere. The score is the one that scikit-learn gives, so a
    ``neg_*`` name gives a negative number, and a plain function its own value.

    Parameters
    ----------
    y
        The true labels, shape ``(n,)``: numbers or text.
    predictions
        What the metric takes. For accuracy, recall, F1 or a regression metric, that is
        ``model.predict(X)``. For AUC, average precision or log loss, it is
        ``model.predict_proba(X)``, or with two classes one score for the positive class. Columns
        are in the classes' sorted order. A DataFrame's columns are matched to the classes by name.
    scoring
        A name from ``sklearn.metrics.get_scorer_names()``, a scorer from ``make_scorer``, or a
        function of ``(y, predictions)``, which gets both as NumPy arrays.
    groups
        For each example, the patient, firm or stretch of time that it comes from. Rows of one
        group are alike, so groups are then counted and resampled in place of rows.
    pos_label
        The positive class. Of two classes, it is by default 1, or else the last in sorted order.
        Among more, recall, precision, F1, Jaccard, AUC and average precision score this class
        against the rest. The result's ``notes`` name it.
    confidence_level
        How often the interval should contain the true score, from 0.5 to 0.9999.
    seed
        Fixes the bootstrap's draws.

    Examples
    --------
    >>> import lessonlib as ll
    >>> y = ["sick"] * 20 + ["well"] * 980
    >>> predictions = ["sick"] * 12 + ["well"] * 988
    >>> ll.estimate_score(y, predictions, "recall", pos_label="sick")
    recall = 0.60 (standard error 0.11; 95% interval 0.36 to 0.81)
    The positive class is 'sick'.
    """
    models = {"predictions": predictions}
    metric, [value], e = _measure(y, models, scoring, groups, pos_label, confidence_level, seed)
    numbers = value, e.standard_error, e.low, e.high
    return ScoreEstimate(_name(metric), *numbers, metric.notes, e.method, e.confidence_level)


def compare_scores(
    y: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    scoring: Any,
    *,
    groups: ArrayLike | None = None,
    pos_label: Any = None,
    confidence_level: float = 0.95,
    seed: int = 0,
) -> ScoreComparison:
    """Compare two models by any score, on the same test examples.

    Both are scored on the same resamples. A model is called better only if the interval for
    the difference leaves out zero. Whether a plain function's higher values are better is found
    by trying it on perfect and on spoiled predictions. If that does not settle it, the call
    asks for a scorer with ``greater_is_better``.

    Parameters
    ----------
    y, scoring, groups, pos_label, confidence_level, seed
        As for ``estimate_score``.
    a, b
        Each model's predictions, as for ``estimate_score``.

    Examples
    --------
    >>> import lessonlib as ll
    >>> y = [1] * 20 + [0] * 80
    >>> a, b = [1] * 18 + [0] * 82, [1] * 9 + [0] * 91
    >>> ll.compare_scores(y, a, b, "f1").better
    'a'
    """
    models = {"a": a, "b": b}
    metric, values, e = _measure(y, models, scoring, groups, pos_label, confidence_level, seed)
    c = replace(cast(Comparison, e), greater_is_better=metric.sign * metric.worse < 0)
    numbers = values[0], values[1], c.mean, c.standard_error, c.low, c.high
    return ScoreComparison(
        _name(metric), *numbers, c.better, metric.notes, c.method, c.confidence_level, c.p_value
    )


def _measure(
    y: Any,
    predictions: dict[str, Any],
    scoring: Any,
    groups: Any,
    pos_label: Any,
    confidence_level: float,
    seed: int,
) -> tuple[Metric, list[float], Estimate]:
    """The metric, each model's score, and the interval, all with the scorer's sign."""
    get_alpha(confidence_level)
    whole_number(seed, "seed", at_least=0)
    same_rows(y=y, **predictions, groups=groups)
    metric, y, models = read(scoring, y, predictions, pos_label)
    units = number_units(len(y), groups)
    _check_classes(metric, y)
    values = []
    for name, responses in zip(predictions, models, strict=True):
        try:
            values.append(score(metric, y, responses))
        except Exception as error:  # a user's function may raise anything
            raise ValueError(f"{name} cannot be scored by {metric.name}: {error}") from error
    value = values[0] if len(values) == 1 else float(difference(*values))
    with ignore_undefined_scores():
        e = compute_interval(metric, y, models, units, value, float(confidence_level), seed)
    low, high = sorted(float(metric.sign * end) for end in (e.low, e.high))
    signed = replace(e, mean=metric.sign * value, low=low, high=high)
    return metric, [metric.sign * each for each in values], signed


def _check_classes(metric: Metric, y: np.ndarray) -> None:
    """Refuse labels on which the score has no meaning, though scikit-learn may call it 0."""
    if (y != y[0]).any() or is_mean(metric):
        return
    if not len(metric.classes) and metric.name in ("R²", "explained variance"):
        raise ValueError(f"Every label is {y[0]:g}, so {metric.name} is undefined. Use an error.")
    if len(metric.classes) and not (metric.name == "recall" and y[0] == metric.positive):
        raise ValueError(
            f"y has only one class, {listed(y[:1])}, so {metric.name} is undefined. Give test "
            "examples of each class, for instance by splitting with stratify=y."
        )


def _name(metric: Metric) -> str:
    return f"negative {metric.name}" if metric.sign < 0 else metric.name
