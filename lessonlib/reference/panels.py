"""The models whose gaps make up the reference. A standard name means the library's default size."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from sklearn import dummy, ensemble, linear_model, neighbors, svm, tree
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.cross_decomposition import PLSRegression
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import get_tags

from .._arguments import listed
from ..jobs import copy_of, seed_if_unseeded
from ..tables import check_task
from .costs import KIN, LARGE, Size, affordable

# The settings that say how large a model is, which are reported even at their defaults.
_SIZES = ("n_estimators", "max_iter", "max_depth", "max_features", "max_leaf_nodes", "n_neighbors")
_SMALL_BOOSTING = {"max_iter": 20, "learning_rate": 0.25, "max_leaf_nodes": 8, "max_bins": 32}


def default_panel(
    task: str, *, n_rows: int = 0, n_columns: int = 0, n_classes: int = 0, seed: int = 0
) -> dict[str, Any]:
    """Return the standard models by name, untuned and at scikit-learn's default sizes.

    They expect scaled numbers: wrap one in ``with_preprocessing`` to fit it to a table.

    Parameters
    ----------
    task
        ``"classification"`` or ``"regression"``.
    n_rows, n_columns, n_classes
        The size of the training table. Above 2,500 rows, or where one fit would take over five
        seconds, costly models give way to lighter kin, which have names of their own.
    seed
        Fixes every random choice.

    Examples
    --------
    >>> from lessonlib.reference import default_panel
    >>> default_panel("classification")["random forest"].n_estimators
    100
    """
    names = affordable(Size(task, n_rows, n_columns, n_classes), standard_names(task))
    return {name: named_model(name, task, n_rows=n_rows, seed=seed) for name in names}


def model_names(task: str) -> list[str]:
    """The name of every model that a default panel can hold, the lighter kin last."""
    return sorted(_models(task, 0), key=lambda name: name in KIN.values())


def standard_names(task: str) -> list[str]:
    return [name for name in model_names(task) if name not in KIN.values()]


def named_model(name: str, task: str, *, n_rows: int = 0, seed: int = 0) -> Any:
    """The unfitted model of this name, for a table with ``n_rows`` training rows."""
    models = _models(task, n_rows)
    if name not in models:
        raise ValueError(
            f"There is no model {name!r} for {task}. Choose from {listed(models, len(models))}, "
            "or give a scikit-learn estimator."
        )
    return seed_if_unseeded(models[name], seed)


def _models(task: str, n_rows: int) -> dict[str, Any]:
    check_task(task)
    has_classes = task == "classification"

    def make(module: Any, name: str, *parts: Any, **settings: Any) -> Any:
        return getattr(module, name + ("Classifier" if has_classes else "Regressor"))(
            *parts, **settings
        )

    sample = {"bootstrap": True, "max_samples": LARGE / n_rows} if n_rows > LARGE else {}
    few_trees = {"n_estimators": 20, "max_features": "sqrt", **sample}
    one_sample = {"n_estimators": 1, **sample, "bootstrap": False}
    stump = make(tree, "DecisionTree", max_depth=2 if has_classes else 3, max_features="sqrt")
    near = make(neighbors, "KNeighbors")
    # Early stopping would hold out rows at random, whatever their group, time or class.
    boosting = make(ensemble, "HistGradientBoosting", early_stopping=False)
    learners = (_classifiers() if has_classes else _regressors()) | {
        "nearest neighbors": near,
        "decision tree": make(tree, "DecisionTree"),
        "random forest": make(ensemble, "RandomForest"),
        "extra trees": make(ensemble, "ExtraTrees"),
        "AdaBoost": make(ensemble, "AdaBoost"),
        "gradient boosting": boosting,
        "sampled neighbors": make(ensemble, "Bagging", near, **one_sample),
        "small forest": make(ensemble, "RandomForest", **few_trees),
        "small extra trees": make(ensemble, "ExtraTrees", **few_trees),
        "small AdaBoost": make(ensemble, "AdaBoost", stump, n_estimators=10),
        "small boosting": clone(boosting).set_params(**_SMALL_BOOSTING),
    }
    if not has_classes:  # so that the labels' unit does not matter
        scaled = partial(
            TransformedTargetRegressor, transformer=StandardScaler(), check_inverse=False
        )
        learners = {name: scaled(model) for name, model in learners.items()}
    return {"constant": make(dummy, "Dummy"), **learners}


def _classifiers() -> dict[str, Any]:
    return {
        "logistic regression": linear_model.LogisticRegression(max_iter=300),
        "linear discriminant": LinearDiscriminantAnalysis(),
        "quadratic discriminant": QuadraticDiscriminantAnalysis(reg_param=0.1),
        "naive Bayes": GaussianNB(),
        "nearest centroid": neighbors.NearestCentroid(),
        "kernel SVM": svm.SVC(),
        "approximate kernel": make_pipeline(Nystroem(), linear_model.RidgeClassifier()),
    }


def _regressors() -> dict[str, Any]:
    curves = Nystroem("poly", degree=2, coef0=1)
    return {
        # With about as many columns as rows, a weak penalty gives wild errors that jump with the
        # number of rows, and would pass for a bad split. So these two never fit exactly.
        "ridge": linear_model.RidgeCV(alphas=(1, 10, 100, 1000)),
        "Bayesian ridge": linear_model.BayesianRidge(alpha_1=1, alpha_2=1),
        "lasso": linear_model.Lasso(alpha=0.05),
        "one-component PLS": PLSRegression(1),
        "kernel SVM": svm.SVR(),
        "kernel ridge": KernelRidge(kernel="rbf"),
        "approximate kernel": make_pipeline(curves, linear_model.Ridge()),
        "small kernel ridge": make_pipeline(Nystroem(n_components=50), linear_model.Ridge()),
    }


def with_floor(model: Any, floor: float) -> Any:
    """The same model, never answering less than ``floor``."""
    raised = partial(np.maximum, floor)
    return TransformedTargetRegressor(
        model, func=np.asarray, inverse_func=raised, check_inverse=False
    )


def own_panel(models: Any, task: str, seed: int) -> dict[str, Any]:
    """Check and copy a user's panel: a dict, or a list of models or of (name, model) pairs."""
    if isinstance(models, Mapping):
        models = list(models.items())
    if not isinstance(models, list | tuple) or not models:
        raise ValueError('models must be a dict of models, such as {"ridge": Ridge(), ...}.')
    panel: dict[str, Any] = {}
    for entry in models:
        name, model = entry if isinstance(entry, tuple) else (name_of(entry), entry)
        unique, copies = name, 1
        while unique in panel:
            copies += 1
            unique = f"{name} {copies}"
        panel[unique] = checked(model, task, seed, f"Model {name!r}")
    return panel


def checked(model: Any, task: str, seed: int, name: str = "The model") -> Any:
    """Return a copy of ``model`` with every open seed fixed, if it suits the task."""
    model = copy_of(model, name)
    kind = get_tags(model).estimator_type if hasattr(model, "__sklearn_tags__") else None
    if kind not in (None, "regressor" if task == "regression" else "classifier"):
        kind = kind.replace("_", " ")
        raise ValueError(f"{name} is a {kind}, but the task is {task}. Change the model or task=.")
    return seed_if_unseeded(model, seed)


def last_step(model: Any) -> Any:
    """The model itself, without the pipelines and the scaling around it."""
    if isinstance(model, TransformedTargetRegressor):
        return last_step(model.regressor)
    return last_step(model.steps[-1][1]) if hasattr(model, "steps") else model


def name_of(model: Any) -> str:
    return model.__name__ if isinstance(model, type) else type(last_step(model)).__name__


def settings_of(model: Any) -> tuple[str, dict[str, Any]]:
    """The class of a model's last step, its sizes, and each setting that is not at its default."""
    model = last_step(model)
    usual = inspect.signature(type(model)).parameters
    return name_of(model), {
        key: value
        for key, value in model.get_params(deep=False).items()
        if key in _SIZES or repr(value) != repr(usual[key].default if key in usual else None)
    }
