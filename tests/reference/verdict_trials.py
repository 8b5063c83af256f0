"""Made-up splits whose truth is known, for counting the verdict's false alarms and detections."""

import numpy as np
from scipy.signal import lfilter
from sklearn import linear_model, neighbors, tree
from sklearn.base import BaseEstimator, clone
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.model_selection import TimeSeriesSplit
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.utils.metaestimators import available_if

import lessonlib as ll
from lessonlib.reference import default_panel

METRICS = {
    "classification": ["accuracy", "f1", "roc_auc"],
    "regression": ["neg_mean_squared_error", "r2"],
}
SLOW = ("kernel", "random forest", "extra trees", "AdaBoost", "gradient boosting")


def quick_panel(task):
    """The default panel without its kernels and ensembles, which take most of its time."""
    panel = default_panel(task)
    return {name: model for name, model in panel.items() if not name.startswith(SLOW)}


def healthy_models(task):
    """From steady to erratic. None has seen a row that it is scored on."""
    if task == "classification":
        return {
            "linear": linear_model.LogisticRegression(),
            "tree": tree.DecisionTreeClassifier(),
            "1-NN": neighbors.KNeighborsClassifier(1),
        }
    return {
        "linear": linear_model.LinearRegression(),
        "tree": tree.DecisionTreeRegressor(),
        "1-NN": neighbors.KNeighborsRegressor(1),
    }


def made_up(task, n_train, rows, seed, *, n_columns=None, test_noise=1):
    """Arguments for ``reference_range``. Each seed has its own curve, noise and class balance.

    ``rows`` is "independent", "groups", "uneven groups", "time", or "lopsided" for a rare class or
    skewed amounts. A fifth of all rows are to test.
    """
    rng = np.random.default_rng([seed, n_train, len(task), len(rows)])
    n, width = n_train + n_train // 4, n_columns or rng.integers(3, 11)
    X = rng.normal(size=(n, width))
    noise = rng.normal(size=n) if rng.random() < 0.7 else rng.standard_t(6, n) / np.sqrt(1.5)
    extra = {}
    if rows.endswith("groups"):  # of 5 rows on average, which share half of their variance
        starts = rng.random(n) < 0.2
        if rows == "uneven groups":  # one holds up to 90% of the training rows, or of the test rows
            first, size = (0, n_train) if seed % 3 else (n_train, n - n_train)
            starts[first : first + int(size * rng.uniform(0.1, 0.9))] = False
        starts[n_train] = True
        group = np.cumsum(starts)
        X = (X + rng.normal(size=X.shape)[group]) / np.sqrt(2)
        noise = (noise + rng.normal(size=n)[group]) / np.sqrt(2)
        extra = {"groups_train": group[:n_train], "groups_test": group[n_train:]}
    if rows == "time":  # each row keeps 0.8 of the one before it
        X, noise = (lfilter([0.6], [1, -0.8], values, axis=0) for values in (X, noise))
        extra = {"cv": TimeSeriesSplit(5)}
    bend = rng.choice([0, 0, 1])
    signal = X[:, :3] @ rng.normal(size=3) + bend * (X[:, 0] * X[:, 1] + np.sin(2 * X[:, 2]))
    noise[n_train:] *= test_noise
    y = signal / signal.std() * (0.5 if n_columns else rng.uniform(0.5, 2)) + noise
    if task == "classification":
        common = 0.95 if rows == "lopsided" else rng.uniform(0.4, 0.7)
        y = (y > np.quantile(y, common)).astype(int)
    elif rows == "lopsided":
        y = np.exp(y / y.std())
    split = {"X_train": X[:n_train], "y_train": y[:n_train], "X_test": X[n_train:]}
    return split | {"y_test": y[n_train:], "task": task, "seed": seed, "n_jobs": 1} | extra


def make_steep_split(task, n_features, seed, *, n_test=200, test_noise=1):
    """Arguments for ``reference_range``: 200 i.i.d. training rows, and every feature informative.

    The learning curve of a linear model is steep if ``n_features`` is a large fraction of 200.
    """
    rng = np.random.default_rng([seed, n_features, n_test, len(task)])
    X, noise = rng.normal(size=(200 + n_test, n_features)), rng.normal(size=200 + n_test)
    noise[200:] *= test_noise
    y = X @ rng.normal(size=n_features) * 2 / np.sqrt(n_features) + noise
    y = (y > 0).astype(int) if task == "classification" else y
    split = {"X_train": X[:200], "y_train": y[:200], "X_test": X[200:], "y_test": y[200:]}
    return split | {"task": task, "seed": seed, "n_jobs": 1}


def assess_steep_split(task, n_features, seed, *, cv=5, **options):
    """Assess an unregularized linear model against a cheap panel, on ``make_steep_split``."""
    if task == "regression":
        model, panel = linear_model.LinearRegression(), [DummyRegressor(), linear_model.Ridge(30)]
    else:
        model, panel = linear_model.RidgeClassifier(1e-3), [DummyClassifier(), GaussianNB()]
    data = make_steep_split(task, n_features, seed, **options)
    pipelines = [make_pipeline(each) for each in panel]  # a pipeline skips the preprocessing
    return ll.reference_range(**data, models=pipelines, cv=cv).assess(model)


def leaky_model(data, keep):
    """A linear model on the columns that look best on *all* the training rows."""
    X, y = data["X_train"], data["y_train"]
    best = np.argsort(abs((y - y.mean()) @ X) / X.std(axis=0))[-keep:]
    picked = make_column_transformer(("passthrough", best))
    return make_pipeline(picked, healthy_models(data["task"])["linear"])


FITTED = {}


def passed_on(method):
    """The method of the fitted model, if it has one."""
    has_it = available_if(lambda self: hasattr(self.model, method))
    return has_it(lambda self, X: getattr(self.model_, method)(X))


class FittedOnce(BaseEstimator):
    """A model that remembers its fits, so that several metrics and roles pay for them once."""

    def __init__(self, model):
        self.model = model

    def fit(self, X, y):
        key = type(getattr(self.model, "model", self.model)), X.tobytes(), y.tobytes()
        if key not in FITTED:
            FITTED[key] = clone(self.model).fit(X, y)
        self.model_, self.classes_ = FITTED[key], np.unique(y)
        return self

    predict = passed_on("predict")
    predict_proba = passed_on("predict_proba")
    decision_function = passed_on("decision_function")


def assessments(data, chosen, panel, **options):
    """Each chosen model's assessment under each of the task's metrics.

    A chosen model may be the name of one in the panel.
    """
    FITTED.clear()
    panel = {name: m if name == "constant" else FittedOnce(m) for name, m in panel.items()}
    found = {}
    for scoring in METRICS[data["task"]]:
        if scoring == "roc_auc" and np.ptp(data["y_test"]) == 0:
            continue  # a small test set can lack a class, and AUC is then refused
        reference = ll.reference_range(**(options | data), models=panel, scoring=scoring)
        for name, model in chosen.items():
            model = reference.models[model] if isinstance(model, str) else model
            found[reference.metric, name] = reference.assess(model)
    return found
