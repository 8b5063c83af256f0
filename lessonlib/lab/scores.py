"""Choose the score that a report leads with, and measure it on the test rows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ..leaks import SplitReport
from ..reference import Assessment
from ..scoring import Metric, as_metric, compare_scores, estimate_score, score
from ..uncertainty import Comparison, estimate_error
from .baseline import choose_baseline
from .drift import is_drifting
from .holdout import Holdout
from .rows import Rows

RARE = 4  # a class is rare if the commonest has over this many times its rows


def rare_class(rows: Rows, test: np.ndarray) -> Any:
    """The rarest class that has test rows, if it is rare."""
    if not len(rows.classes):
        return None
    counts = rows.y.value_counts()
    among = counts[counts.index.isin(rows.y.iloc[test])]
    return among.index.tolist()[-1] if RARE * among.iloc[-1] < counts.iloc[0] else None


def choose_metric(scoring: Any, rows: Rows, rare: Any, model: Any) -> Metric:
    y, classes = rows.y.to_numpy(), rows.classes
    if scoring is not None or rare is None:
        return as_metric(scoring, y, classes, rare=rare)
    if len(classes) > 2:
        return as_metric("balanced_accuracy", y, classes)
    ranks = hasattr(model, "predict_proba") or hasattr(model, "decision_function")
    return as_metric(
        "average_precision" if ranks else "balanced_accuracy", y, classes, pos_label=rare
    )


def measure(
    assessment: Assessment,
    rows: Rows,
    held: Holdout,
    metric: Metric,
    rare: Any,
    leaks: SplitReport,
    seed: int,
) -> dict[str, Any]:
    """The fields of a report that come from the model's answers on the test rows."""
    y_train, y = rows.y.iloc[held.train], rows.y.iloc[held.test].to_numpy()
    predictions, responses = assessment.test_predictions, assessment.test_responses
    baseline = choose_baseline(rows, held.train, held.test, metric)
    forecasts = {"model": predictions}
    if metric.takes_labels or not len(rows.classes):  # else the baseline responds with scores
        forecasts["baseline"] = baseline.responses
    drifting = _find_drifting_forecasts(forecasts, rows, held.test)

    def widest(
        estimate: Callable[..., Any], *columns: np.ndarray, without: Any = (), **how: Any
    ) -> Any:
        """Rows may be alike through their group or their time. Believe whichever doubts more."""
        kept = np.delete(np.arange(len(y)), list(without))
        units: list[Any] = [unit[kept] for unit in held.units.values()] or [None]
        found = (estimate(*(c[kept] for c in columns), groups=u, seed=seed, **how) for u in units)
        result = max(found, key=lambda each: each.high - each.low)
        if "model" in drifting:
            return replace(result, standard_error=np.nan, low=np.nan, high=np.nan)
        return result

    def losses(answers: Any) -> np.ndarray:
        return (y != answers) * 1.0 if len(rows.classes) else (y - answers) ** 2

    facts: dict[str, Any] = dict.fromkeys(
        ["recall", "precision", "score_without_copies", "baseline_score", "comparison"]
    )
    # Some do not exist, such as the precision of a model that never says yes.
    for share in ("recall", "precision") * (rare is not None):
        with suppress(ValueError):
            facts[share] = widest(
                estimate_score, 1 * (y == rare), 1 * (predictions == rare), scoring=share
            )
    if copies := leaks["shared rows"].rows:
        with suppress(ValueError):
            facts["score_without_copies"] = widest(
                estimate_score, y, responses, scoring=metric, without=copies
            )
    with suppress(ValueError):
        facts["baseline_score"] = score(metric, y, baseline.responses)
        if not drifting:
            c = widest(compare_scores, y, responses, baseline.responses, scoring=metric)
            low, high = sorted(metric.worse * end for end in (c.low, c.high))
            difference = metric.worse * c.difference
            facts["comparison"] = Comparison(
                difference, c.standard_error, low, high, c.method, c.confidence_level, c.p_value
            )
    constant = y_train.mode().tolist()[0] if len(rows.classes) else y_train.mean()
    return facts | {
        "labels": y,
        "losses": losses(predictions),
        "error": widest(estimate_error, losses(predictions)),
        "score": widest(estimate_score, y, responses, scoring=metric),
        "worse": metric.worse,
        "rare_class": rare,
        "constant": constant,
        "constant_error": float(losses(constant).mean()),
        "baseline": baseline,
        "drifting": drifting,
    }


def _find_drifting_forecasts(
    forecasts: dict[str, np.ndarray], rows: Rows, test: np.ndarray
) -> tuple[str, ...]:
    """The keys of the ``forecasts`` whose errors drift too slowly for an interval."""
    if rows.times is None:
        return ()
    y, times = rows.y.iloc[test].to_numpy(), rows.times.iloc[test].to_numpy()
    errors = {
        name: 1.0 * (y != forecast) if len(rows.classes) else y - forecast
        for name, forecast in forecasts.items()
    }
    # The errors of an exact forecast are rounding errors, which follow the labels.
    tolerance = 0 if len(rows.classes) else 1e-12 * abs(y).max()
    return tuple(
        name
        for name, values in errors.items()
        if abs(values).max() > tolerance and is_drifting(values, times)
    )
