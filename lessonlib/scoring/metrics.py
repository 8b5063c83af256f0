"""Read a way to score: what it needs from a model, and which way is better."""

import difflib
import inspect
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from sklearn import metrics

from .._arguments import listed

_PROBABILITIES = ("predict_proba",)
_SCORES = ("decision_function", "predict_proba")
# These take whatever they are given, and hard labels spoil them.
_NEEDS = {
    metrics.roc_auc_score: _SCORES,
    metrics.average_precision_score: _SCORES,
    metrics.top_k_accuracy_score: _SCORES,
    metrics.hinge_loss: _SCORES[:1],
    metrics.log_loss: _PROBABILITIES,
    metrics.d2_log_loss_score: _PROBABILITIES,
    metrics.brier_score_loss: _PROBABILITIES,
    metrics.d2_brier_score: _PROBABILITIES,
}
_NAMES = {"roc_auc_score": "AUC", "r2_score": "R²", "f1_score": "F1"}
_OF_ONE_CLASS = ("f1", "precision", "recall", "jaccard")
#: Common names that are too unlike scikit-learn's for a fuzzy match. They are only suggested.
_ALIASES = {
    "accuracy": ("acc",),
    "average_precision": ("ap", "auprc", "aucpr", "pr_auc", "prauc", "auc_pr"),
    "balanced_accuracy": ("bacc", "balanced_acc"),
    "jaccard": ("iou",),
    "matthews_corrcoef": ("mcc",),
    "neg_brier_score": ("brier",),
    "neg_log_loss": ("logloss", "mlogloss", "cross_entropy", "crossentropy", "nll"),
    "neg_mean_absolute_error": ("mae", "l1"),
    "neg_mean_absolute_percentage_error": ("mape",),
    "neg_mean_squared_error": ("mse", "l2"),
    "neg_mean_squared_log_error": ("msle",),
    "neg_median_absolute_error": ("medae", "mdae"),
    "neg_root_mean_squared_error": ("rmse",),
    "neg_root_mean_squared_log_error": ("rmsle",),
    "precision": ("ppv",),
    "r2": ("r²", "r^2", "rsq", "r_squared", "rsquared"),
    "recall": ("sensitivity", "tpr"),
    "roc_auc": ("auc", "auroc", "roc"),
}


@contextmanager
def ignore_undefined_scores() -> Iterator[None]:
    """Suppress scikit-learn's and NumPy's warnings about undefined scores, but no deprecation."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        warnings.simplefilter("ignore", RuntimeWarning)
        yield


@dataclass(frozen=True, eq=False)
class Metric:
    """A way to score. Its values are as its function gives them, so errors are positive."""

    name: str  #: As a sentence would say it: "AUC", "mean squared error".
    function: Callable[..., float]  #: Takes labels, responses and ``options``.
    options: dict[str, Any]
    methods: tuple[str, ...]  #: The model's methods that can serve it, best first.
    sign: int  #: -1 if its scorer reports minus the function's value, as ``neg_*`` do.
    classes: np.ndarray  #: Sorted. Empty in regression.
    positive: Any  #: The class that a two-class score is about.
    notes: tuple[str, ...]  #: What a reader should know about how it was understood.
    sample: np.ndarray  #: A few labels to try the function on, with every class among them.
    has_scorer: bool  #: Whether it came with a direction, as a plain function does not.

    @cached_property
    def direction(self) -> int:
        """As ``worse``, or 0 if that is unknown."""
        if self.sign < 0:
            return 1
        if task_of(self.function):  # scikit-learn's names tell its errors from its scores
            return 1 if self.function.__name__.endswith(("_error", "_loss", "_deviance")) else -1
        # make_scorer takes higher for better unless it is told otherwise, so try that claim too:
        # an error only rises when perfect predictions are spoiled, and a score only falls.
        y = self.sample
        if len(self.classes):
            spoiled = [np.full_like(y, label) for label in self.classes[[0, -1]]]
        else:
            spoiled = [np.maximum(y, y.mean()), np.minimum(y, y.mean())]
        perfect = self.value_of(y, y)
        changes = np.array([self.value_of(y, each) - perfect for each in [np.roll(y, 1), *spoiled]])
        signs = set(np.sign(changes[abs(changes) > 1e-6 * abs(perfect)]))
        return int(signs.pop()) if len(signs) == 1 else -self.has_scorer

    @property
    def worse(self) -> int:
        """1 if a higher value is worse, -1 if a lower one is."""
        if not self.direction:
            raise ValueError(
                f"It is not clear whether a higher {self.name} is better: perfect predictions "
                "get neither the highest value nor the lowest. Say which, with "
                "sklearn.metrics.make_scorer(function, greater_is_better=True or False)."
            )
        return self.direction

    @property
    def is_binary(self) -> bool:
        return len(self.classes) == 2

    @property
    def takes_labels(self) -> bool:
        """Whether it scores what ``predict`` gives, and not scores or probabilities."""
        return self.methods[0] == "predict"

    @property
    def takes_logarithms(self) -> bool:
        return self.name.endswith(("log error", "deviance"))

    def responses(self, model: Any, X: Any) -> np.ndarray:
        """What it needs from a fitted model: one value a row, or a column for every class."""
        method = next((name for name in self.methods if hasattr(model, name)), None)
        if method is None:
            raise ValueError(f"it has no {' or '.join(self.methods)}, which {self.name} needs")
        given = np.asarray(getattr(model, method)(X))
        if method == "predict":
            return given.reshape(len(X))
        if given.ndim == 1:
            given = np.column_stack([-given, given])
        # A fold may lack a rare class. The model then gives that class no chance.
        lowest = 0 if method == "predict_proba" else given.min() - 1
        columns = np.full((len(X), len(self.classes)), lowest, dtype=given.dtype)
        columns[:, np.searchsorted(self.classes, model.classes_)] = given
        return columns[:, self.classes == self.positive][:, 0] if self.is_binary else columns

    def responses_for(self, labels: np.ndarray) -> np.ndarray:
        """The responses of a model that predicts these labels, and is nearly sure of them."""
        if self.takes_labels or not len(self.classes):
            return labels
        chances = (1 - 1e-9) * (labels[:, None] == self.classes) + 1e-9 / len(self.classes)
        return chances if self.positive is None else chances @ (self.classes == self.positive)

    def __call__(self, y: np.ndarray, responses: np.ndarray) -> Any:
        """What its function gives."""
        told = "pos_label" in inspect.signature(self.function).parameters
        if told or not task_of(self.function) or self.positive not in self.classes[:1].tolist():
            return self.function(y, responses, **self.options)
        # scikit-learn's functions without a pos_label take the last class to be the positive one.
        responses = responses == self.positive if self.takes_labels else responses
        options = {name: value for name, value in self.options.items() if name != "labels"}
        return self.function(y == self.positive, responses, **options)

    def value_of(self, y: np.ndarray, predicted: np.ndarray) -> float:
        """The value for a model that is sure of the ``predicted`` labels, or NaN if it has none."""
        try:
            with ignore_undefined_scores():
                return float(self(y, self.responses_for(predicted)))
        except Exception:  # a user's function may raise anything, and will again when it scores
            return np.nan


def as_metric(
    scoring: Any, y: np.ndarray, classes: Any = (), *, pos_label: Any = None, rare: Any = None
) -> Metric:
    """Read a scorer's name, a scorer, or a function of labels and predictions.

    ``y`` holds labels that the metric can be tried on. ``classes`` is sorted, and empty in
    regression. With ``scoring=None``, the metric is accuracy or mean squared error. A ``Metric``
    is returned as it is. The class ``rare`` is positive if no other is named, and none is 1.
    """
    if isinstance(scoring, Metric):
        return scoring
    classes = np.asarray(classes)
    if scoring is None:
        scoring = "accuracy" if len(classes) else "neg_mean_squared_error"
    function, options, methods, sign = unpack(scoring)
    if isinstance(scoring, str):
        _check_fits(scoring, function, classes)
    if pos_label not in (None, options.get("pos_label")) and len(classes) > 2:
        raise ValueError(
            f"pos_label={pos_label!r} has no effect on this metric with {len(classes)} classes. "
            "Drop it, or choose a metric of one class: 'recall', 'precision', 'f1' or 'roc_auc'."
        )
    label = getattr(function, "__name__", "score")
    name = _NAMES.get(label, label.removesuffix("_score").strip("<_>").replace("_", " "))
    name = "score" if name == "lambda" else name
    if averaged := options.get("average") in ("macro", "micro", "weighted"):
        name = f"{options['average']} {name}"

    notes = []
    parameters, positive = inspect.signature(function).parameters, None
    takes_labels = methods[0] == "predict"
    if not takes_labels and "labels" in parameters:
        options.setdefault("labels", classes)  # a fold may lack a class
    if len(classes) == 2:
        chosen = options.get("pos_label") if pos_label is None else pos_label
        if chosen is None and 1 not in classes.tolist():
            chosen = rare
        positive = get_positive_class(classes, chosen, parameters)
        if "pos_label" in parameters and not (averaged and takes_labels):
            options["pos_label"] = positive
        if options.get("pos_label") is not None or not takes_labels or "ratio" in name:
            notes.append(f"The positive class is {listed([positive])}.")
    some = y[np.random.default_rng(0).integers(len(y), size=200)]
    sample = np.concatenate([some, classes]) if len(classes) else some
    facts = classes, positive, tuple(notes), sample, bool(sign)
    return Metric(name, function, options, methods, sign or 1, *facts)


def unpack(scoring: Any) -> tuple[Callable[..., float], dict[str, Any], tuple[str, ...], int]:
    """The function, its options, the model's methods, and the scorer's sign (0 without one)."""
    if isinstance(scoring, str):
        if scoring not in metrics.get_scorer_names():
            close = _suggest_names(scoring)
            advice = f"Close names are {listed(close)}. " if len(close) > 1 else ""
            advice = f"Did you mean {close[0]!r}? " if len(close) == 1 else advice
            raise ValueError(
                f"Unknown metric {scoring!r}. {advice}"
                "sklearn.metrics.get_scorer_names() lists all that scoring takes."
            )
        scoring = metrics.get_scorer(scoring)
    function, options, asked, sign = scoring, {}, "predict", 0
    if hasattr(scoring, "_score_func"):  # scikit-learn has no public way to look inside a scorer
        function, options = scoring._score_func, dict(scoring._kwargs)
        asked, sign = scoring._response_method, scoring._sign
    if isinstance(function, partial) and not function.args:
        options, function = function.keywords | options, function.func
    try:
        inspect.signature(function).bind("labels", "predictions", **options)
    except TypeError, ValueError:
        raise ValueError(
            'scoring must be one name, such as "roc_auc", one scorer from '
            "sklearn.metrics.make_scorer, or a function of (y_true, y_pred) alone."
        ) from None
    if options.get("sample_weight") is not None:
        raise ValueError(
            "A sample_weight would not follow its rows when they are drawn again. Drop it."
        )
    methods: tuple[str, ...] = (asked,) if isinstance(asked, str) else tuple(asked)
    if "predict" in methods:
        methods = _NEEDS.get(function, methods)
    return function, options, methods, sign


def _suggest_names(scoring: str) -> list[str]:
    """Return the scorer name that ``scoring`` abbreviates, or else the most similar ones."""

    def normalize_name(name: str) -> frozenset[str]:
        return frozenset(re.split(r"[\s_-]+", name.lower())) - {"neg", "score", ""}

    names = metrics.get_scorer_names()
    words = normalize_name(scoring)
    exact = [n for n in names if words in map(normalize_name, (n, *_ALIASES.get(n, ())))]
    return exact or difflib.get_close_matches(scoring.lower(), names, n=3, cutoff=0.5)


def is_one_class_metric(function: Any, options: dict[str, Any]) -> bool:
    """Return whether the metric scores a positive class against the rest, with no averaging."""
    if function in (metrics.roc_auc_score, metrics.average_precision_score):
        return not {"multi_class", "average"} & set(options)
    average = inspect.signature(function).parameters.get("average")
    return bool(
        task_of(function) and average and options.get("average", average.default) == "binary"
    )


def task_of(function: Any) -> str | None:
    """The task that one of scikit-learn's functions is for. Of any other, it is unknown."""
    home = getattr(function, "__module__", None) or ""
    if not home.startswith("sklearn.metrics"):
        return None
    return "regression" if home.endswith("_regression") else "classification"


def _check_fits(name: str, function: Any, classes: np.ndarray) -> None:
    task = "classification" if len(classes) else "regression"
    if task_of(function) != task:
        raise ValueError(
            f"The metric {name!r} is for {task_of(function)}, but the task is {task}. "
            "Change scoring or task."
        )
    if len(classes) > 2 and name in (*_OF_ONE_CLASS, "roc_auc"):
        raise ValueError(
            f"The metric {name!r} is for two classes, and there are {len(classes)}. "
            f"Pass scoring='{name}_{'ovr' if name == 'roc_auc' else 'macro'}'."
        )


def get_positive_class(classes: np.ndarray, chosen: Any, parameters: Any) -> Any:
    """The one chosen, or else the function's usual one if that is a class, or else the last."""
    names = classes.tolist()
    if chosen is None:
        usual = parameters["pos_label"].default if "pos_label" in parameters else None
        chosen = usual if usual in names else names[-1]
    if chosen not in names:
        raise ValueError(f"pos_label is {chosen!r}. Choose it from the classes, {listed(names)}.")
    return names[names.index(chosen)]
