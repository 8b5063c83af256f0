"""Overfitting, underfitting, a search's optimism, and the learning curve."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats
from sklearn.datasets import make_classification, make_friedman1
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import lessonlib as ll
from tests.reference.verdict_trials import made_up, quick_panel


def build(X, y, n_train, **options):
    task = "regression" if y.dtype.kind == "f" else "classification"
    options = {"models": quick_panel(task), "cv": 4, "n_jobs": 1} | options
    return ll.reference_range(X[:n_train], y[:n_train], X[n_train:], y[n_train:], task, **options)


def test_a_forest_that_memorizes_and_wins_is_left_alone():
    ref = build(*make_classification(500, 8, n_informative=3, flip_y=0.05, random_state=0), 400)
    a = ref.assess(RandomForestClassifier(25))
    assert a.train > 0.99 and a.test >= ref.table["test"].max() and a.generalization_gap > 0.03
    assert (a.diagnosis, a.next_step) == ("good", "report")
    assert "harmlessly" in a.diagnosis_sentence and a.model_advice == a.advice


@pytest.mark.parametrize("scoring", ["accuracy", "neg_log_loss", "f1", "roc_auc"])
def test_a_balanced_model_of_a_rare_class_does_not_underfit(scoring):
    rng = np.random.default_rng(0)
    y = (rng.random(2500) < 0.02).astype(int)
    X = rng.normal(size=(2500, 4)) + 0.8 * y[:, None]  # the best AUC is 0.87
    ref = build(X, y, 2000, scoring=scoring)
    a = ref.assess(LogisticRegression(class_weight="balanced"))
    assert a.diagnosis == ("good" if scoring in ("f1", "roc_auc") else "threshold")
    assert ref.assess(LogisticRegression(l1_ratio=1, alpha=1e6, solver="liblinear")).diagnosis in (
        "underfits",
        "no signal",
    )


def test_a_gap_in_plain_sight_is_never_denied():
    tree = DecisionTreeRegressor()
    X = np.arange(40.0)[:, None] * 7 % 40
    a = build(X, np.exp(X[:, 0] / 5), 30, models=[tree]).assess(tree)
    assert a.train == 0 < a.cv < 2 * a.standard_error and "harmlessly" in a.diagnosis_sentence


def test_a_better_model_is_named_and_noise_is_called_noise():
    X, y = make_friedman1(500, 5, noise=0.5, random_state=0)
    a = build(X, y, 400, models={"none": Ridge(1e9), "SVM": SVR(C=30)}).assess(Ridge())
    assert (a.diagnosis, a.better_model) == ("behind", "SVM") and "Try SVM" in a.advice
    noise = build(X, np.random.default_rng(0).integers(2, size=500), 400)
    assert noise.assess(DecisionTreeClassifier()).diagnosis == "no signal"


@pytest.mark.parametrize("wrap", [lambda model: model, ll.with_preprocessing])
def test_a_search_shows_its_promise_beside_its_nested_score(wrap):
    X, y = make_friedman1(100, 5, noise=3, random_state=0)
    grid = GridSearchCV(KNeighborsRegressor(), {"n_neighbors": [1, 9]}, cv=2)  # it scores by R²
    ref = build(X, y, 80, cv=2, models=[Ridge()])
    a = ref.assess(wrap(grid))
    nested = cross_val_score(wrap(grid), X[:80], y[:80], cv=ref.folds).mean()
    fitted = wrap(grid).fit(X[:80], y[:80])
    best = getattr(fitted, "steps", [[fitted]])[-1][-1].best_score_
    found = a.search.best_score, a.search.nested_score, a.search.optimism
    assert found == pytest.approx((best, nested, best - nested))
    assert "best_score_" in repr(a) and ref.assess(Ridge()).search is None


def test_more_rows_help_neighbors_and_not_a_mean():
    ref = build(*make_friedman1(500, 6, random_state=0), 400, models=[Ridge()])
    a = ref.assess(KNeighborsRegressor())
    curve = a.learning_curve()
    assert list(curve.table.index) == [38, 75, 150, 300] and curve.table["cv"][300] == a.cv
    assert curve.more_rows_help and "would probably help" in repr(curve)
    assert not ref.assess(DummyRegressor()).learning_curve().more_rows_help
    lines = curve.plot(Figure().subplots()).lines
    np.testing.assert_array_equal([line.get_ydata() for line in lines], curve.table.T[:2])


class Spy(LinearRegression):
    """Its first column holds the number of each row."""

    seen = []  # noqa: RUF012

    def fit(self, X, y):
        self.seen.append(X[:, 0].astype(int))
        return super().fit(X, y)


def curve_and_rows(**options):
    data = made_up("regression", 200, "independent", 0)
    X = np.column_stack([np.arange(250), np.vstack([data["X_train"], data["X_test"]])])
    y = np.concatenate([data["y_train"], data["y_test"]])
    a = build(X, y, 200, models=[Ridge()], **options).assess(Spy())
    Spy.seen.clear()
    curve = a.learning_curve()
    return curve, list(zip(Spy.seen, a.reference.folds * 3, strict=True)), X, y


def test_the_gain_is_a_paired_difference():
    curve, parts, X, y = curve_and_rows()

    def losses(fit, scored):
        return (LinearRegression().fit(X[fit], y[fit]).predict(X[scored]) - y[scored]) ** 2

    gains = np.ravel([losses(half, rows) - losses(fit, rows) for half, (fit, rows) in parts[-4:]])
    interval = stats.t.interval(0.95, 199, gains.mean(), stats.sem(gains))
    assert (curve.low, curve.high) == pytest.approx(interval, rel=1e-3)


def test_the_curve_takes_whole_groups_or_the_latest_rows():
    groups = np.arange(250) // 5
    for part, (fit, _) in curve_and_rows(groups_train=groups[:200], groups_test=groups[200:])[1]:
        assert set(part) < set(fit) and set(np.unique_counts(groups[part]).counts) == {5}
    for part, (fit, _) in curve_and_rows(cv=TimeSeriesSplit(3))[1]:
        assert len(part) < len(fit) and list(part) == list(fit[-len(part) :])


def test_a_size_at_which_the_model_fails_is_left_out():
    ref = build(*make_friedman1(100, 5, random_state=0), 80, models=[Ridge()])
    assert list(ref.assess(KNeighborsRegressor(20)).learning_curve().table.index) == [30, 60]
    assert "no learning curve" in ref.assess(KNeighborsRegressor(40)).learning_curve().sentence()


class WidthSpy(DummyRegressor):
    widths = set()  # noqa: RUF012

    def fit(self, X, y):
        self.widths.add(X.shape[1])
        return super().fit(X, y)


def test_fewer_rows_do_not_get_more_columns(monkeypatch):
    monkeypatch.setattr("lessonlib.tables.preprocessing.MAX_CELLS", 2000)
    rng = np.random.default_rng(0)
    X, y = rng.choice(list("abcdefgh"), (500, 2)), rng.normal(size=500)
    a = build(X, y, 400, models=[Ridge()]).assess(ll.with_preprocessing(WidthSpy()))
    WidthSpy.widths.clear()
    a.learning_curve()
    assert WidthSpy.widths == {len(a.model[0].get_feature_names_out())}
