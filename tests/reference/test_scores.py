"""The reference's scores are scikit-learn's, for every metric and kind of fold."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from sklearn import model_selection as selection
from sklearn.datasets import make_classification, make_friedman1
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeRegressor

import lessonlib as ll
from lessonlib.reference import default_panel

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")


ONE_FOLD = [(range(60), range(60, 93))]


def data(kind, n=130):
    if kind == "regression":
        X, y = make_friedman1(n, 5, noise=1, random_state=0)
    else:
        X, y = make_classification(n, 6, n_informative=4, n_classes=kind, random_state=0)
    return X[:-37], y[:-37], X[-37:], y[-37:]


def build(kind, split=None, **options):
    task = "regression" if kind == "regression" else "classification"
    return ll.reference_range(*(split or data(kind)), task, **({"cv": 3, "n_jobs": 1} | options))


def by_scikit_learn(model, split, scoring, cv):
    X, y, X_test, y_test = split
    folds = selection.cross_val_score(model, X, y, scoring=scoring, cv=cv, error_score="raise")
    return np.array([folds.mean(), metrics.get_scorer(scoring)(model.fit(X, y), X_test, y_test)])


@pytest.mark.parametrize(
    ("kind", "scoring", "sign"), [(2, "accuracy", 1), ("regression", "neg_mean_squared_error", -1)]
)
@pytest.mark.slow
def test_the_default_panel_scores_as_in_scikit_learn(kind, scoring, sign):
    ref = build(kind, cv=2)
    assert len(ref.table) >= 12 and not ref.failed
    assert list(ref.table) == ["cv", "test", "gap", "abs_gap"]
    for name, model in ref.models.items():
        cv, test = by_scikit_learn(model, data(kind), scoring, ref.folds)
        expected = [sign * cv, sign * test, cv - test, abs(cv - test)]
        np.testing.assert_allclose(ref.table.loc[name], expected, atol=1e-12)

    gaps, summary = ref.table["abs_gap"], ref.summary
    assert (summary.min, summary.max, summary.median) == (gaps.min(), gaps.max(), gaps.median())
    assert summary.standard_error == pytest.approx(stats.sem(gaps, ddof=0))
    interval = stats.norm.interval(0.95, gaps.mean(), summary.standard_error)
    assert (summary.low, summary.high) == pytest.approx(interval)


@pytest.mark.parametrize(
    ("kind", "scoring"),
    [
        *((2, name) for name in ["roc_auc", "average_precision", "f1", "neg_log_loss"]),
        *((3, name) for name in ["roc_auc_ovr", "balanced_accuracy", "neg_brier_score"]),
        *(("regression", name) for name in ["r2", "neg_median_absolute_error"]),
    ],
)
def test_the_three_scores_are_those_of_scikit_learn(kind, scoring):
    model = Ridge() if kind == "regression" else LogisticRegression()
    a = build(kind, scoring=scoring, models=[model]).assess(model)
    cv, test = by_scikit_learn(model, data(kind), scoring, a.reference.folds)
    train = metrics.get_scorer(scoring)(model, *data(kind)[:2])
    sign = -1 if scoring.startswith("neg_") else 1
    np.testing.assert_allclose([a.train, a.cv, a.test], sign * np.array([train, cv, test]))
    np.testing.assert_allclose([a.generalization_gap, a.validation_gap], [train - test, cv - test])


def test_the_standard_error_is_that_of_two_independent_means():
    X, y, X_test, y_test = split = data("regression")
    y_test *= 1.3
    ref = build("regression", split, models=[LinearRegression()])
    on_folds = (y - selection.cross_val_predict(LinearRegression(), X, y, cv=ref.folds)) ** 2
    on_test = (y_test - LinearRegression().fit(X, y).predict(X_test)) ** 2
    expected = np.hypot(stats.sem(on_folds), stats.sem(on_test))
    assert ref.standard_errors.iloc[0] == pytest.approx(expected)

    def squared(y, predictions):
        return np.mean((y - predictions) ** 2)

    drawn = build("regression", split, models=[LinearRegression()], scoring=squared)
    pd.testing.assert_frame_equal(drawn.table, ref.table)
    assert drawn.standard_errors.iloc[0] == pytest.approx(expected, rel=0.15)


@pytest.mark.parametrize(
    ("kind", "function", "name"),
    [
        (2, metrics.roc_auc_score, "roc_auc"),
        (2, metrics.log_loss, "neg_log_loss"),
        ("regression", metrics.mean_absolute_error, "neg_mean_absolute_error"),
    ],
)
def test_a_bare_make_scorer_gets_neither_hard_labels_nor_the_wrong_sign(kind, function, name):
    models = [Ridge() if kind == "regression" else LogisticRegression()]
    made = build(kind, scoring=metrics.make_scorer(function), models=models)
    pd.testing.assert_frame_equal(made.table, build(kind, scoring=name, models=models).table)


@pytest.mark.parametrize("scoring", ["f1", "roc_auc", "average_precision", "neg_brier_score"])
def test_text_labels_score_like_numbers_and_the_positive_class_is_said(scoring):
    X, y, X_test, y_test = data(2)
    words, models = np.array(["no", "yes"], dtype=object), [LogisticRegression()]
    ref = build(2, (X, words[y], X_test, words[y_test]), scoring=scoring, models=models)
    pd.testing.assert_frame_equal(ref.table, build(2, scoring=scoring, models=models).table)
    assert "The positive class is 'yes'." in ref.notes


def test_a_scorer_may_choose_the_positive_class():
    methods = ["decision_function", "predict_proba"]
    scorer = metrics.make_scorer(
        metrics.average_precision_score, response_method=methods, pos_label=0
    )
    ref = build(2, scoring=scorer, models={"a": LogisticRegression(), "b": GaussianNB()})
    for name, model in ref.models.items():
        expected = by_scikit_learn(model, data(2), scorer, ref.folds)
        np.testing.assert_allclose(ref.table.loc[name, ["cv", "test"]], expected)
    assert "The positive class is 0." in ref.notes


@pytest.mark.slow
def test_rare_classes_are_named_and_ten_models_survive():
    scoring = "roc_auc_ovr"
    X, y, X_test, y_test = data(3)
    y[0], y[1], y_test[0] = 7, 8, 9
    ref = build(3, (X, y, X_test, y_test), scoring=scoring, cv=2)
    assert len(ref.table) >= 10 and np.isfinite(ref.table).all(axis=None)
    assert {*ref.table.index, *ref.failed} == set(default_panel("classification"))
    assert "predict_proba" in ref.failed["kernel SVM"] and "kernel SVM" in repr(ref)
    assert any("7 and 8" in note for note in ref.notes) and any(": 9" in n for n in ref.notes)


def test_auc_skips_the_folds_that_lack_a_class():
    X, _, X_test, y_test = data(2)
    y = (np.arange(len(X)) < 2).astype(int)
    ref = build(2, (X, y, X_test, y_test), scoring="roc_auc", models={"m": LogisticRegression()})
    folds = selection.cross_val_score(ref.models["m"], X, y, scoring="roc_auc", cv=ref.folds)
    assert ref.table["cv"]["m"] == pytest.approx(np.nanmean(folds))
    assert any("1 of the 3 folds" in note for note in ref.notes)


def test_a_fold_with_one_class_to_learn_from_is_survived():
    X, _, X_test, y_test = data(2)
    ref = build(2, (X, np.arange(len(X)) == 0, X_test, y_test == 1), models=[LogisticRegression()])
    assert not ref.failed


@pytest.mark.slow
def test_a_metric_with_a_logarithm_keeps_the_whole_panel():
    X, y, X_test, y_test = data("regression")
    split = X, np.exp(y / 2), X_test, np.exp(y_test / 2)
    assert not build("regression", split, scoring="neg_mean_squared_log_error", cv=ONE_FOLD).failed


def test_the_unit_of_the_labels_does_not_matter():
    X, y, X_test, y_test = data("regression")
    small = build("regression", (X, y / 2**30, X_test, y_test / 2**30), cv=ONE_FOLD).table
    np.testing.assert_allclose(small * 2.0**60, build("regression", cv=ONE_FOLD).table)


@pytest.mark.parametrize(
    "cv",
    [
        selection.TimeSeriesSplit(4),
        selection.RepeatedKFold(n_splits=2, n_repeats=3, random_state=0),
        selection.ShuffleSplit(1, random_state=0),
        selection.KFold(7),
    ],
)
def test_any_splitter(cv):
    a = build("regression", cv=cv, models=[Ridge()]).assess(Ridge())
    expected = by_scikit_learn(Ridge(), data("regression"), "neg_mean_squared_error", cv)
    assert [a.cv, a.test] == pytest.approx(-expected)
    assert any("time order" in n for n in a.notes) == isinstance(cv, selection.TimeSeriesSplit)


def test_folds_of_one_row_are_scored_together():
    X, y, X_test, y_test = data("regression", 52)
    cv = selection.LeaveOneOut()
    ref = build("regression", (X, y, X_test, y_test), cv=cv, scoring="r2", models={"m": Ridge()})
    pooled = selection.cross_val_predict(ref.models["m"], X, y, cv=cv)
    assert ref.table["cv"]["m"] == pytest.approx(metrics.r2_score(y, pooled))


def test_whole_number_folds_shuffle_stratify_and_keep_groups():
    X, y, *_ = data(2)
    folds = build(2, seed=5, models=[GaussianNB()]).folds
    expected = selection.StratifiedKFold(3, shuffle=True, random_state=5).split(X, y)
    assert [list(rows) for _, rows in folds] == [list(rows) for _, rows in expected]

    groups = np.array([f"g{i // 4}" for i in range(130)])
    for kind, model in (2, GaussianNB()), ("regression", Ridge()):
        ref = build(kind, models=[model], groups_train=groups[:93], groups_test=groups[93:])
        assert all(not {*groups[fit]} & {*groups[scored]} for fit, scored in ref.folds)
        assert "Groups on both sides of the hold-out: 'g23'." in ref.notes[0]


def test_open_seeds_are_fixed():
    models = [DecisionTreeRegressor(max_features=1)]
    a, b, c = (build("regression", models=models, seed=seed).table for seed in (1, 1, 2))
    assert a.equals(b) and not a["test"].equals(c["test"]) and models[0].random_state is None
