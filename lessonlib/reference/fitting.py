"""Fit every model to every fold, and once to all the training rows."""

import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from joblib import effective_n_jobs
from sklearn import config_context, get_config
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils.metadata_routing import get_routing_for_object
from sklearn.utils.parallel import delayed
from sklearn.utils.validation import has_fit_parameter
from threadpoolctl import ThreadpoolController

from ..jobs import run_jobs
from ..models import BinnedTable
from ..scoring import Metric, as_metric, score
from ..tables import Prepare
from .folds import Fold
from .panels import last_step
from .problem import Problem, Rows

SAMPLE = 2000  # a fold's training score is taken on at most this many of its rows
UNEVEN = 2 / 3  # with one class as common as this, a score can hide how well a model ranks


@dataclass(frozen=True)
class Candidate:
    """A model, and how to run it."""

    model: Any
    prepared: bool  # whether it gets the prepared table, which all such models share
    chosen: bool = False

    @property
    def takes_typed(self) -> bool:
        """Whether it starts with ``with_preprocessing``, which must see what the panel sees."""
        return isinstance(first_step(self.model), Prepare)

    def columns(self, rows: Rows) -> Any:
        return rows.typed if self.takes_typed else rows.given


@dataclass
class Fit:
    """How one fitted model responded to the rows held out from it, or why it could not."""

    responses: np.ndarray = field(default_factory=lambda: np.empty(0))
    test_responses: np.ndarray | None = None  # of a fold's model, with ``predict_test=True``
    failure: str = ""
    auc: float = np.nan  # only where one class dominates
    # Only for the chosen model:
    warning: str = ""
    train: float = np.nan
    search_score: float = np.nan  # by a search's own scoring
    # Only for its last fit:
    model: Any = None
    predictions: np.ndarray | None = None


def prepares_itself(model: Any) -> bool:
    """Whether a model is or holds a pipeline, or has settings in the table's own units."""
    parts = [model, *model.get_params().values()]
    return any(isinstance(part, Pipeline | BinnedTable) for part in parts)


def first_step(model: Any) -> Any:
    """The part of a pipeline, or of a search around one, that sees the columns first."""
    inner = model.steps[0][1] if hasattr(model, "steps") else getattr(model, "estimator", None)
    return model if inner is None else first_step(inner)


def fit_all(
    candidates: list[Candidate],
    splits: Sequence[Fold | None],
    problem: Problem,
    metric: Metric,
    n_jobs: int | None,
    *,
    predict_test: bool = False,
) -> list[list[Fit]]:
    """For each candidate, a ``Fit`` for each split. ``None`` is the split into train and test.

    With ``predict_test``, each fold's model also predicts the test rows.
    """
    shares = list(_shares(len(splits), len(candidates), effective_n_jobs(n_jobs)))
    jobs = [
        delayed(fit_split)(candidates[part], splits[at], problem, metric, predict_test=predict_test)
        for at, part in shares
    ]
    fits: list[list[Fit]] = [[] for _ in candidates]
    # Jobs in threads would restore these two settings out of turn, so they are restored here too.
    with _thread_pools().limit(limits=1), warnings.catch_warnings():
        results = run_jobs(jobs, n_jobs=n_jobs, description="Fitting")
    for (_, part), result in zip(shares, results, strict=True):
        for so_far, fit in zip(fits[part], result, strict=True):
            so_far.append(fit)
    return fits


def _shares(n_splits: int, n_models: int, n_workers: int) -> Iterator[tuple[int, slice]]:
    """Deal out the work so that a fold is prepared once, yet no worker idles at the end."""
    for split in range(n_splits):
        in_last_round = n_workers > 1 and split >= n_splits - (n_splits % n_workers or 1)
        pieces = min(n_models, 2 * n_workers) if in_last_round else 1
        for piece in range(pieces):
            yield split, slice(piece, None, pieces)


def fit_split(
    candidates: list[Candidate],
    fold: Fold | None,
    problem: Problem,
    metric: Metric,
    *,
    predict_test: bool = False,
    raising: bool = False,
) -> list[Fit]:
    known, new = (problem.train, problem.test) if fold is None else map(problem.train.take, fold)
    predicted = [new, problem.test] if predict_test and fold is not None else [new]
    fits = []
    # One thread a fit: the cores are busy with other folds, and sums come out the same everywhere.
    with _thread_pools().limit(limits=1), warnings.catch_warnings(record=True) as caught:
        warnings.resetwarnings()  # an ensemble copies the list of filters for each of its trees
        warnings.simplefilter("always" if candidates[0].chosen else "ignore")
        if any(candidate.prepared for candidate in candidates):
            prepare = Prepare()
            prepared = [prepare.fit_transform(known.typed, known.y)]
            prepared += [prepare.transform(rows.typed) for rows in predicted]
        ranking = _ranking(problem, metric) if fold is not None else None
        for candidate in candidates:
            X, X_new, *X_test = (
                prepared if candidate.prepared else map(candidate.columns, (known, *predicted))
            )
            # Most models refuse a fold with one class, but there is only one thing to answer.
            one_class = problem.task == "classification" and (known.y == known.y[0]).all()
            fit, model = Fit(), DummyClassifier() if one_class else clone(candidate.model)
            try:
                # A prepared table is finite, and checking a model's settings once is enough.
                with config_context(
                    assume_finite=candidate.prepared,
                    skip_parameter_validation=candidate.prepared and fold is not None,
                ):
                    _fit(model, X.copy(), known.y.copy(), known.groups)
                    fit.responses = metric.responses(model, X_new.copy())
                    if X_test:
                        fit.test_responses = metric.responses(model, X_test[0].copy())
                    fit.auc = _score(ranking, model, X_new, new.y) if ranking else np.nan
                    if candidate.chosen and fold is None:
                        fit.model, fit.predictions = model, np.ravel(model.predict(X_new.copy()))
                        fit.train = _score(metric, model, X, known.y)
                    elif candidate.chosen:
                        seen = problem.shuffled(known, seed=0)[:SAMPLE]
                        fit.train = _score(metric, model, X.take(seen, axis=0), known.y[seen])
                        if hasattr(last_step(model), "best_score_"):
                            with suppress(ValueError):
                                fit.search_score = model.score(X_new, new.y)
            except Exception as error:  # whatever goes wrong in one model, the others go on
                if raising:
                    raise
                fit.failure = reason(error)
            fit.warning = reason(caught[0].message) if caught else ""
            fits.append(fit)
    return fits


def _ranking(problem: Problem, metric: Metric) -> Metric | None:
    """AUC, if one class dominates and the metric depends on where the model draws the line."""
    y, classes = problem.train.y, problem.classes
    if not len(classes) or "decision_function" in metric.methods:
        return None
    is_uneven = np.unique_counts(y).counts.max() > UNEVEN * len(y)
    name = "roc_auc" if metric.is_binary else "roc_auc_ovr"
    return as_metric(name, y, classes) if is_uneven else None


def _score(metric: Metric, model: Any, X: Any, y: np.ndarray) -> float:
    try:
        return score(metric, y, metric.responses(model, X.copy()))
    except ValueError:
        return np.nan


def _fit(model: Any, X: Any, y: np.ndarray, groups: np.ndarray | None) -> None:
    """Fit a model, and hand the groups to any search or splitter inside it that takes them."""
    if groups is not None:
        with config_context(enable_metadata_routing=True):
            if asks_for_groups(model):
                model.fit(X, y, groups=groups)
                return
        is_search = hasattr(model, "cv") and hasattr(model, "refit")
        takes_them = has_fit_parameter(model, "groups") or (
            is_search and hasattr(model.cv, "split")
        )
        if takes_them and not get_config()["enable_metadata_routing"]:
            model.fit(X, y, groups=groups)
            return
    model.fit(X, y)


def asks_for_groups(model: Any, method: str = "fit") -> bool:
    with config_context(enable_metadata_routing=True):
        try:
            return bool(get_routing_for_object(model).consumes(method, ["groups"]))
        except NotImplementedError:  # as in AdaBoost, which passes nothing on
            return False


def reason(error: BaseException | str) -> str:
    """An error's message on one line."""
    lines = str(error).strip().splitlines() or [""]
    # A search in which every fit failed ends its long report with the cause.
    text = lines[-1] if "Traceback" in str(error) else lines[0]
    return textwrap.shorten(text, 240, placeholder="…").rstrip(". :") or type(error).__name__


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
