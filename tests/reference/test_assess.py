"""`assess`, what results look like, and the errors for bad input."""

import dataclasses
import io
from traceback import extract_tb

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import AdaBoostRegressor, StackingRegressor
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import lessonlib as ll
from lessonlib.reference import ModelError
from tests.reference.verdict_trials import made_up, quick_panel


def build(data=None, **options):
    data = data or made_up("regression", 200, "independent", 0)
    return ll.reference_range(**({"cv": 4, "models": quick_panel(data["task"])} | data | options))


def messy(n, seed):
    rng = np.random.default_rng(seed)
    age = np.where(rng.random(n) < 0.2, np.nan, rng.normal(40, 9, n))
    columns = {"age": age, "port": rng.choice([*"CQS"], n), "alone": rng.random(n) < 0.5}
    return pd.DataFrame({"PassengerId": np.arange(n) + 1000 * seed, **columns})


def messy_data():
    train, test = messy(120, seed=0), messy(40, seed=1)
    y, y_test = (3 * X["alone"] + np.sin(np.arange(len(X))) for X in (train, test))
    test = test.iloc[:, ::-1]
    split = {"X_train": train, "y_train": y, "X_test": test, "y_test": y_test}
    return split | {"task": "regression", "n_jobs": 1}


def test_assess_fits_only_copies_of_the_chosen_model_to_the_table_as_given():
    seen = []

    class Spy(DummyRegressor):
        def fit(self, X, y):
            seen.append(X)
            return super().fit(X, y)

    data = messy_data()
    ref = build(data, models={"panel": Spy()})
    seen.clear()
    spy = Spy()
    ref.assess(spy)
    assert len(seen) == 4 + 1 and not hasattr(spy, "constant_")
    pd.testing.assert_frame_equal(seen[-1], data["X_train"])


def test_a_messy_table_works_and_is_left_unchanged():
    data = messy_data()
    by_name = make_pipeline(make_column_transformer(("passthrough", ["alone"])), Ridge())
    ref = build(data, models={"ridge": Ridge(), "own pipeline": by_name})
    assert not ref.failed and "'PassengerId'" in " ".join(ref.notes)
    a = ref.assess(ll.with_preprocessing(Ridge()))
    assert [a.cv, a.test, a.gap, a.abs_gap] == pytest.approx(list(ref.table.loc["ridge"]))
    assert np.mean((a.test_predictions - data["y_test"]) ** 2) == pytest.approx(a.test)
    with pytest.raises(ValueError, match="with_preprocessing"):
        ref.assess(Ridge())
    pd.testing.assert_frame_equal(data["X_train"], messy_data()["X_train"])
    with pytest.raises(dataclasses.FrozenInstanceError):
        a.verdict = "split"


def test_later_changes_to_the_arrays_do_not_reach_the_reference():
    data = made_up("regression", 80, "independent", 0)
    ref = build(data)
    before = ref.assess(LinearRegression(copy_X=False)).table
    for name in "X_train", "y_train", "X_test", "y_test":
        data[name][:] = 0
    pd.testing.assert_frame_equal(ref.assess(LinearRegression()).table, before)


def test_a_table_of_bins_keeps_its_own_units():
    X, y = ll.diabetes_bmi()
    table = ll.BinnedTable(5, low=18, high=43)
    ref = ll.reference_range(
        X[:353], y[:353], X[353:], y[353:], "regression", models=[table], n_jobs=1
    )
    scores = cross_val_score(
        table, X[:353], y[:353], cv=ref.folds, scoring="neg_mean_squared_error"
    )
    assert ref.table["cv"].iloc[0] == pytest.approx(-scores.mean())


def test_the_two_checks_of_step_6():
    ref, seen = build(), set()
    for model in ref.models.values():
        a, summary = ref.assess(model), ref.summary
        assert a.within_interval is (summary.low <= abs(a.gap) <= summary.high)
        assert a.within_standard_error is (abs(abs(a.gap) - summary.mean) <= summary.standard_error)
        seen.add(a.within_interval)
    assert seen == {True, False}


@pytest.mark.parametrize("wrap", [lambda model: model, ll.with_preprocessing])
def test_groups_reach_an_inner_search(wrap):
    sizes = []

    class Spy(GroupKFold):
        def split(self, X, y, groups):
            sizes.append(len(groups) == len(X))
            return super().split(X, y, groups)

    search = wrap(GridSearchCV(Ridge(), {"alpha": [1, 10]}, cv=Spy(2)))
    ref = build(made_up("regression", 80, "groups", 0))
    assert not any("inside" in note for note in ref.assess(search).notes)
    assert sizes == [True] * 5
    with pytest.raises(ValueError, match="pass groups_train"):
        build().assess(search)


def test_models_that_take_no_groups_still_run_with_them():
    ref = build(made_up("regression", 80, "groups", 0))
    ref.assess(ll.with_preprocessing(AdaBoostRegressor(n_estimators=2)))
    ref.assess(StackingRegressor([("ridge", Ridge())], cv=2))  # it has no predict until fitted
    boosted = GridSearchCV(AdaBoostRegressor(), {"n_estimators": [1]}, cv=GroupKFold(2))
    assert ref.assess(boosted).notes == ref.notes
    search = GridSearchCV(Ridge(), {"alpha": [1, 10]}, cv=2)
    assert "GroupKFold" in ref.assess(search).notes[-1]


@pytest.mark.parametrize("seed", range(2))
def test_underfitting_is_told_from_overfitting_and_ignores_the_test_rows(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(500, 4))
    y = X.sum(axis=1) + rng.normal(size=500)
    for y_test in y[400:], -y[400:]:
        data = {"X_train": X[:400], "y_train": y[:400], "X_test": X[400:], "y_test": y_test}
        ref = build(data | {"task": "regression", "n_jobs": 1})
        for simple in Lasso(alpha=9), DecisionTreeRegressor(max_depth=1):
            assert ref.assess(simple).underfits
        assert not ref.assess(Ridge()).underfits
        deep = ref.assess(DecisionTreeRegressor(max_features=1))
        assert not deep.underfits and deep.better_model is not None
        assert deep.diagnosis == "overfits" or deep.verdict == "split"


def test_exact_fits_raise_no_alarm():
    data = made_up("regression", 80, "independent", 0)
    data |= {"y_train": data["X_train"][:, 0], "y_test": data["X_test"][:, 0]}
    assert build(data, models=[LinearRegression()]).assess(LinearRegression()).z == 0


def test_a_failed_model_is_listed_and_names_stay_text():
    name = "<b>$\\x$"
    ref = build(models={name: Ridge(), "lasso": Lasso(), "<i>bad": Ridge(alpha=-1)})
    assert list(ref.table.index) == [name, "lasso"] and "alpha" in ref.failed["<i>bad"]
    for result in ref, ref.assess(Ridge(), name=name):
        html = result._repr_html_()
        assert "&lt;b&gt;" in html and "<b>" not in html and "<i>" not in html
        assert name in repr(result) and max(map(len, repr(result).splitlines())) <= 60
        result.plot(Figure().subplots()).figure.savefig(io.BytesIO(), format="svg")


def test_the_plot_draws_every_gap_and_the_margins_that_decide():
    ref = build()
    a = ref.assess(Ridge(), name="mine")
    lines = a.plot(Figure().subplots()).lines[1:]
    *dots, panel, _, own, _, excess, _ = (line.get_xdata() for line in lines)
    assert np.ravel(dots) == pytest.approx(sorted(ref.matched_gaps, reverse=True))
    assert ref.matched_gaps.mean() == pytest.approx(ref.panel_gap.size)
    reach = np.array([-ref.limit, ref.limit])
    assert np.ptp(excess) == pytest.approx(4 * a.excess.standard_error, rel=0.01)
    assert own == pytest.approx(a.matched_gap.size + reach * a.matched_gap.standard_error)
    assert panel == pytest.approx(ref.panel_gap.size + reach * ref.panel_gap.standard_error)


X = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 2)), columns=["a", "b"])
Y = np.arange(60) % 2
GOOD = {"X_train": X[:40], "y_train": Y[:40], "X_test": X[40:], "y_test": Y[40:], "n_jobs": 1}
IDS = pd.DataFrame({"id": [f"p{i}" for i in range(60)]})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y_train": [None, *Y[1:40]]}, "y_train is missing.* 1 of 40"),
        ({"y_test": Y[41:]}, "one value for each of the 20 rows"),
        ({"X_train": X[:40].assign(b=np.inf)}, "infinite values in column 'b'"),
        ({"y_train": np.ones(40)}, "only one class"),
        ({"X_train": X[:6], "y_train": Y[:6]}, "Too few rows"),
        ({"X_train": X[:12], "y_train": Y[:12]}, "Too few rows.*smaller cv"),
        ({"X_test": X[40:].rename(columns={"b": "c"})}, "lacks 'b' and adds 'c'"),
        ({"X_train": IDS[:40], "X_test": IDS[40:]}, "No column is left"),
        ({"y_test": Y[40:] + 2}, "same way on both sides"),
        ({"budget": 0}, "budget must be"),
        ({"task": "regression", "y_train": ["x", "y"] * 20}, "numbers"),
        ({"task": "clustering"}, "task must be"),
        ({"models": {"r": Ridge()}}, "'r' is a regressor"),
        ({"models": {}}, "models must be"),
        ({"models": [SVC()], "scoring": "neg_log_loss"}, "No model.*predict_proba"),
        ({"scoring": "acuracy"}, "Unknown metric.*'accuracy'"),
        ({"scoring": "r2"}, "is for regression"),
        ({"scoring": len}, "function of"),
        ({"scoring": "roc_auc", "y_test": np.ones(20)}, "test labels.*one class"),
        ({"scoring": "f1", "y_train": np.arange(40) % 3}, "f1_macro"),
        ({"cv": 1}, "cv must be"),
        ({"cv": 2.5}, "cv must be"),
        ({"cv": [(range(30), range(20, 40))]}, "share none"),
        ({"cv": GroupKFold()}, "pass groups_train"),
        ({"groups_train": Y[:40]}, "both groups_train and groups_test"),
        ({"seed": -1}, "seed must be"),
        ({"n_jobs": 0}, "n_jobs must be"),
    ],
)
def test_bad_input_names_the_cause(change, message):
    with pytest.raises(ValueError, match=message):
        ll.reference_range(**(GOOD | change))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (Ridge(), "is a regressor"),
        (make_pipeline(Ridge()), "is a regressor"),
        (KMeans(2), "is a clusterer"),
        (SVC(), "no predict_proba"),
        (LogisticRegression, "parentheses"),
    ],
)
def test_a_model_that_cannot_be_assessed(model, message):
    ref = ll.reference_range(**GOOD, cv=2, scoring="neg_log_loss", models=[LogisticRegression()])
    with pytest.raises(ValueError, match=message):
        ref.assess(model)


def test_a_frozen_model_is_refused_and_a_fitted_one_is_refitted():
    data = made_up("regression", 80, "independent", 0)
    ref, fitted = build(data), Ridge().fit(data["X_test"], data["y_test"])
    for frozen in FrozenEstimator(fitted), make_pipeline(StandardScaler(), FrozenEstimator(fitted)):
        with pytest.raises(ValueError, match="Frozen"):
            ref.assess(frozen)
    again, fresh = ref.assess(fitted), ref.assess(Ridge())
    assert again.test == fresh.test and "refitted" in again.notes[-1]
    assert fresh.notes == ref.notes == ref.assess(make_pipeline(Ridge())).notes
    assert fresh.model.predict(data["X_test"]) == pytest.approx(fresh.test_predictions)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (Ridge(), "unprepared"),
        (Ridge(alpha=-1), "model"),
        (ll.with_preprocessing(Ridge(alpha=-1)), "model"),
    ],
)
def test_a_failure_keeps_its_traceback_and_gets_advice_that_fits(model, cause):
    with pytest.raises(ModelError) as caught:
        build(messy_data(), models=[Ridge()], cv=2).assess(model)
    failure = caught.value
    assert failure.cause == cause and ("with_preprocessing" in str(failure)) == (cause != "model")
    assert any("sklearn" in at.filename for at in extract_tb(failure.__cause__.__traceback__))


def test_amounts_are_never_taken_for_classes():
    rng = np.random.default_rng(0)
    X, steps = rng.normal(size=(400, 2)), rng.integers(46, size=400)
    options = {"models": [Ridge()], "cv": 2, "n_jobs": 1}
    ref = ll.reference_range(X[:300], steps[:300] / 4, X[300:], steps[300:] / 4, **options)
    assert ref.task == "regression" and "look like amounts" in " ".join(ref.notes)
    with pytest.raises(ValueError, match=r"46 .*task="):
        ll.reference_range(X[:300], steps[:300] * 50, X[300:], steps[300:] * 50, **options)


def test_polars_columns_are_matched_by_name():
    y = 9 * X["a"].to_numpy() + Y
    train, test = pl.DataFrame(X[:40].to_dict("list")), pl.DataFrame(X[40:].to_dict("list"))
    ref = ll.reference_range(train, y[:40], test["b", "a"], y[40:], models=[Ridge()], n_jobs=1)
    fitted = Ridge().fit(X[:40], y[:40])
    assert ref.assess(Ridge()).test_predictions == pytest.approx(fitted.predict(X[40:]))
    assert ref.table["test"].iloc[0] < 1


def test_kinds_reach_the_panel_and_a_model_with_preprocessing():
    code = pd.DataFrame({"code": np.arange(120) * 7 % 6})
    y = code["code"] % 2 * 10.5
    split = {"X_train": code[:90], "y_train": y[:90], "X_test": code[90:], "y_test": y[90:]}
    for kind, is_learned in ("number", False), ("category", True):
        ref = build(split | {"task": "regression", "n_jobs": 1}, kinds={"code": kind})
        a = ref.assess(ll.with_preprocessing(Ridge()))
        assert (a.cv < 1) == (ref.table["cv"]["ridge"] < 1) == is_learned


@pytest.mark.parametrize("spoil", [lambda column: column * 1000, lambda column: column * np.nan])
def test_a_spoiled_test_column_is_named_even_if_the_score_hides_it(spoil):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)), columns=["a", "b", "dose"])
    y, spoiled = X["a"] > X["b"], X.assign(dose=spoil(X["dose"]))
    tree = DecisionTreeClassifier(max_depth=2)
    ref = ll.reference_range(X[:150], y[:150], spoiled[150:], y[150:], models=[tree], n_jobs=1)
    a = ref.assess(ll.with_preprocessing(tree))
    assert (a.verdict, a.next_step) == ("typical", "check the columns")
    assert "'dose'" in repr(a) and "'dose'" in repr(ref)


def test_the_smallest_split_can_be_shown():
    ref = ll.reference_range(X[:10], Y[:10], X[10:12], Y[10:12], cv=2, models=[SVC()], n_jobs=1)
    a = ref.assess(SVC())
    assert "Verdict: typical" in repr(a) and "More rows" in repr(a.learning_curve())
