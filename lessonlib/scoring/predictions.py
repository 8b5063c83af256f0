"""Check a user's labels and predictions against each other, and against the metric."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import labels, listed, numbers, refuse_rows
from .columns import check_column_name, match_columns
from .formulas import is_mean
from .metrics import Metric, as_metric, get_positive_class, is_one_class_metric, task_of, unpack

MOST_CLASSES = 20  # with a function of the user's own, more whole numbers than this are amounts


def read(
    scoring: Any, y: Any, predictions: dict[str, Any], pos_label: Any
) -> tuple[Metric, np.ndarray, list[np.ndarray]]:
    """The metric, the labels, and each model's responses in the form that the metric takes."""
    if scoring is None:
        raise ValueError('Say what to measure, as in scoring="roc_auc".')
    y = labels(y, "y")
    given = {name: _as_array(values, name) for name, values in predictions.items()}
    if isinstance(scoring, Metric):  # its responses come from Metric.responses
        return replace(scoring, sign=1), y, list(given.values())
    function, options, methods, _ = unpack(scoring)
    pos_label = options.get("pos_label") if pos_label is None else pos_label
    task = task_of(function)
    if (task or _guess_task(y, given, methods)) == "regression":
        y = numbers(y, "y")
        return as_metric(scoring, y), y, [numbers(values, name) for name, values in given.items()]

    if y.dtype.kind == "f" and (y % 1).any():
        raise ValueError(
            f"y holds amounts, such as {listed(y[y % 1 > 0][:2])}, and this metric is for classes. "
            'For regression, choose one such as "r2" or "neg_mean_absolute_error".'
        )
    # A user's function takes whatever it is given, unless its scorer asks for scores.
    bare = not task and methods[0] == "predict"
    if bare and not all(_are_labels(values, y) for values in given.values()):
        methods = ("predict_proba",)
    takes_labels = methods[0] == "predict"
    classes = np.sort(pd.unique(y))
    if takes_labels:
        classes = _add_predicted_classes(classes, y, given)
    else:
        classes, given = _align_columns(classes, predictions, given, options, bare)
    if _zero_or_one(classes):
        classes = np.array([0, 1], dtype=y.dtype)

    if len(classes) > 2 and is_one_class_metric(function, options):
        if pos_label is not None:
            return _read_one_vs_rest(scoring, y, predictions, given, classes, pos_label)
        if takes_labels:
            prefix = function.__name__.removesuffix("_score")
            average = f"scoring='{prefix}_macro'" if isinstance(scoring, str) else "average='macro'"
            raise ValueError(
                f"{prefix} scores one class, and there are {len(classes)}: {listed(classes, 5)}. "
                f"Choose one with pos_label=, or average over all of them with {average}."
            )
    metric = as_metric(scoring, y, classes, pos_label=pos_label)
    absent = np.setdiff1d(classes, pd.unique(y)).tolist()
    if absent and (takes_labels or not (bare or is_mean(metric))):
        metric = _noted(metric, f"No row of y has the class {listed(absent)}.")
    if takes_labels:
        return _note_undefined_precision(metric, given), y, list(given.values())
    if bare:
        has_columns = any(values.ndim == 2 for values in given.values())
        metric = replace(metric, methods=methods, positive=None if has_columns else metric.positive)
        responses = list(given.values())
    else:
        responses = [_scores(metric, values, name) for name, values in given.items()]
    if pos_label is None and metric.positive is not None:
        for name in (name for name, values in given.items() if values.ndim == 1):
            check_column_name(predictions[name], classes, metric.positive, name)
        if bare or not _zero_or_one(classes):
            _check_orientation(metric, y, responses)
    if not bare and any(np.array_equal(np.unique(r), [0, 1]) for r in responses):
        metric = _noted(metric, "Every score is 0 or 1. If these are hard labels, pass scores.")
    return metric, y, responses


def _read_one_vs_rest(
    scoring: Any,
    y: np.ndarray,
    predictions: dict[str, Any],
    given: dict[str, np.ndarray],
    classes: np.ndarray,
    pos_label: Any,
) -> tuple[Metric, np.ndarray, list[np.ndarray]]:
    """Reduce a multiclass problem to a binary one: ``pos_label`` is 1, and any other class 0."""
    positive = get_positive_class(classes, pos_label, {})
    if positive not in y:
        raise ValueError(f"No row of y has the class pos_label={listed([positive])}. Give some.")
    truth = (y == positive).astype(int)
    metric = as_metric(scoring, truth, [0, 1], pos_label=1)
    note = f"The positive class is {listed([positive])}, against the {len(classes) - 1} others."
    metric = replace(metric, notes=(note,))
    if metric.takes_labels:
        given = {name: (values == positive).astype(int) for name, values in given.items()}
        return _note_undefined_precision(metric, given), truth, list(given.values())
    responses = []
    for name, values in given.items():
        _check_scores(metric, values, classes, name)
        if values.ndim == 1:
            check_column_name(predictions[name], classes, positive, name)
        responses.append(_select_column(values, classes, positive))
    return metric, truth, responses


def _note_undefined_precision(metric: Metric, given: dict[str, np.ndarray]) -> Metric:
    if metric.name == "precision" and not all(metric.positive in v for v in given.values()):
        return _noted(metric, "Where no row is predicted positive, precision counts as 0.")
    return metric


def _noted(metric: Metric, note: str) -> Metric:
    return replace(metric, notes=(*metric.notes, note))


def _as_array(values: Any, name: str) -> np.ndarray:
    if np.ndim(values) != 2 or np.shape(values)[1] == 1:
        return labels(values, name)
    table = np.asarray(values)
    if table.dtype.kind != "f":
        table = np.column_stack([numbers(column, name) for column in table.T])
    refuse_rows(~np.isfinite(table).all(axis=1), name, "NaN or infinite")
    return table


def _guess_task(y: np.ndarray, given: dict[str, np.ndarray], methods: tuple[str, ...]) -> str:
    """For a function of the user's own. It gets the same values either way."""
    if y.dtype.kind not in "iuf" or methods[0] != "predict":
        return "classification"
    n_values = len(pd.unique(y))
    per_class = all(values.ndim == 2 or _are_labels(values, y) for values in given.values())
    has_classes = n_values <= 2 or (per_class and n_values <= MOST_CLASSES)
    return "classification" if has_classes and not (y % 1).any() else "regression"


def _are_labels(values: np.ndarray, y: np.ndarray) -> bool:
    if values.ndim == 2 or (values.dtype.kind == "f" and (values % 1).any()):
        return False
    return (values.dtype.kind in "biuf") == (y.dtype.kind in "biuf")


def _zero_or_one(classes: np.ndarray) -> bool:
    return set(classes.tolist()) <= {0, 1}


def _add_predicted_classes(
    in_y: np.ndarray, y: np.ndarray, predicted: dict[str, np.ndarray]
) -> np.ndarray:
    classes = in_y
    for name, values in predicted.items():
        if values.ndim == 2 or (values.dtype.kind == "f" and (values % 1).any()):
            raise ValueError(
                f"{name} holds scores or probabilities, and this metric needs a class for each "
                "example. Pass model.predict(X), or choose a metric for scores, such as 'roc_auc'."
            )
        found = pd.unique(values)
        apart = len(in_y) > 1 and not {*found.tolist()} & {*in_y.tolist()}
        if apart or not _are_labels(values, y):
            raise ValueError(
                f"{name} holds {listed(found, 3)}, and y holds {listed(in_y, 3)}. "
                "Write the classes the same way in both."
            )
        classes = np.union1d(classes, found)
    return classes


def _align_columns(
    in_y: np.ndarray,
    predictions: dict[str, Any],
    given: dict[str, np.ndarray],
    options: dict[str, Any],
    is_custom: bool,
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Return the sorted classes, of which ``y`` may lack some, and the columns in that order."""
    named, aligned = {}, dict(given)
    if {*in_y.tolist()} <= {*options.get("labels", ())}:
        named["the scorer's labels"] = np.sort(np.array(list(options["labels"])))
    for name, values in given.items():
        # A custom function may take fewer columns than there are classes, with any meaning.
        if values.ndim == 1 or (is_custom and values.shape[1] < len(in_y)):
            continue
        if (columns := match_columns(predictions[name], in_y, name)) is not None:
            order = np.argsort(columns)
            named[name], aligned[name] = columns[order], values[:, order]
    classes = next(iter(named.values()), in_y)
    if any(each.tolist() != classes.tolist() for each in named.values()):
        found = "; ".join(f"{name}: {listed(each)}" for name, each in named.items())
        raise ValueError(f"The classes differ ({found}). Give each a column for every class.")
    return classes, aligned


def _scores(metric: Metric, values: np.ndarray, name: str) -> np.ndarray:
    """The positive class's scores, or with more classes a column for each, in sorted order."""
    _check_scores(metric, values, metric.classes, name)
    return _select_column(values, metric.classes, metric.positive)


def _check_scores(metric: Metric, values: np.ndarray, classes: np.ndarray, name: str) -> None:
    found = set() if values.ndim == 2 or values.dtype.kind == "f" else {*pd.unique(values).tolist()}
    if values.dtype.kind not in "biuf" or (len(found) > 1 and found <= {*classes.tolist()}):
        raise ValueError(
            f"{name} holds hard labels, and {metric.name} needs scores or probabilities. Pass "
            f"model.predict_proba(X). If these really are scores, pass them as floats."
        )
    shape = (len(classes),) if values.ndim == 2 or not metric.is_binary else ()
    if values.shape[1:] != shape:
        raise ValueError(
            f"{name} has shape {values.shape}, and y has {len(classes)} classes. Give a column for "
            "each, in sorted order, as model.predict_proba(X) does. If y lacks one of the model's "
            "classes, pass a DataFrame with columns=model.classes_."
        )
    if metric.methods == ("predict_proba",):
        sums = values.sum(axis=1) if values.ndim == 2 else 1
        if values.min() < 0 or values.max() > 1 or not np.allclose(sums, 1, atol=0.02):
            raise ValueError(
                f"{metric.name} needs probabilities: from 0 to 1, and adding up to 1 over the "
                f"classes. {name} has other values. Pass model.predict_proba(X)."
            )


def _select_column(values: np.ndarray, classes: np.ndarray, positive: Any) -> np.ndarray:
    """Return the column of ``positive`` as floats, or all columns if ``positive`` is ``None``."""
    if values.ndim == 2 and positive is not None:
        values = values[:, classes.tolist().index(positive)]
    return values if values.dtype.kind == "f" else values.astype(float)


def _check_orientation(metric: Metric, y: np.ndarray, responses: list[np.ndarray]) -> None:
    """Refuse scores that are plainly for the other class: they would turn every verdict around."""
    if any(r.dtype.kind not in "iuf" for r in responses):
        return
    truth = y == metric.positive
    varying = [r for r in responses if np.ptp(r) and truth.any() and not truth.all()]
    if sum(np.corrcoef(truth, r)[0, 1] for r in varying) * np.sqrt(len(y)) < -2:
        other = metric.classes[metric.classes != metric.positive]
        raise ValueError(
            f"The scores are higher for {listed(other)} than for {listed([metric.positive])}, "
            "which was taken to be the positive class. Say which class they are for, as in "
            f"pos_label={listed(other)}."
        )
