"""`with_preprocessing` does what scikit-learn's own steps do, on tables as they come."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.frozen import FrozenEstimator
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import lessonlib as ll
from lessonlib.tables import Schema
from lessonlib.tables.kinds import guess_kind
from lessonlib.tables.preprocessing import MAX_CATEGORIES, MAX_CELLS, Prepare

FROZEN = FrozenEstimator(Ridge().fit([[0], [1]], [0, 1]))


def messy(n=120, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "PassengerId": np.arange(n),
            "name": [f"Person number {i}" for i in range(n)],
            "ticket": [f"T-{i}" for i in rng.integers(10**6, size=n)],
            "region": "south",
            "empty": np.nan,
            "kg": np.where(rng.random(n) < 0.2, np.nan, rng.normal(70, 9, n)),
            "children": pd.array(rng.choice([0, 1, 2, None], n), dtype="Int64"),
            "port": rng.choice(["C", "Q", "S", None], n),
            "deck": pd.Categorical(rng.choice([1, 2, 3], n)),
            "alone": rng.random(n) < 0.5,
            "paid": pd.array(rng.choice([True, False, None], n), dtype="boolean"),
            "born": pd.Timestamp("1990-01-01", tz="UTC")
            + pd.to_timedelta(rng.random(n) * 900, "D"),
            "seen": [f"{day}/03/2020" for day in rng.integers(1, 29, n)],
            "waited": pd.to_timedelta(rng.integers(60, size=n), "min"),
            7: rng.choice(["1.5", "?", "2.25", "4"], n),
        }
    )
    table.loc[3, "born"] = pd.NaT
    return table.set_axis(rng.choice(["a", "b"], n))


def test_numbers_are_imputed_and_scaled_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    X = np.where(rng.random((60, 4)) < 0.2, np.nan, rng.lognormal(size=(60, 4)))
    oracle = make_pipeline(SimpleImputer(strategy="median"), StandardScaler()).fit(X[:40])
    np.testing.assert_allclose(Prepare().fit(X[:40]).transform(X[40:]), oracle.transform(X[40:]))


def test_categories_are_encoded_as_scikit_learn_does():
    train, test = pd.DataFrame({"c": [*"aaabbc"]}), pd.DataFrame({"c": [*"cazb"]})
    oracle = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(train)
    np.testing.assert_array_equal(Prepare().fit(train).transform(test), oracle.transform(test))


def test_every_kind_of_column_is_used_or_named():
    table = messy()
    prepare = Prepare().fit(table)
    assert prepare.left_out_ == {
        "PassengerId": "id",
        "name": "text",
        "ticket": "id",
        "region": "constant",
        "empty": "constant",
    }
    assert all(repr(name) in " ".join(prepare.notes_) for name in prepare.left_out_)
    assert prepare.schema_.named("number") == ["kg", "children", "waited", 7]
    assert prepare.schema_.named("date") == ["born", "seen"]
    assert np.isfinite(prepare.transform(messy(seed=1))).all()
    pd.testing.assert_frame_equal(table, messy())


def test_columns_are_matched_by_name():
    table = messy()
    prepare = Prepare().fit(table)
    np.testing.assert_array_equal(prepare.transform(table.iloc[:, ::-1]), prepare.transform(table))
    with pytest.raises(ValueError, match="lacks 'kg'"):
        prepare.transform(table.drop(columns="kg"))


def test_columns_named_by_numbers_are_matched_by_name_too():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 3)))
    prepare = Prepare().fit(table)
    np.testing.assert_array_equal(prepare.transform(table[[2, 0, 1]]), prepare.transform(table))


def test_a_category_is_the_same_whatever_type_it_comes_in():
    train = pd.DataFrame({"deck": pd.Categorical([1, 1, 2]), "alone": [True, True, False]})
    test = pd.DataFrame({"deck": [2.0, np.nan], "alone": [True, None]})
    assert Prepare().fit(train).transform(test).tolist() == [[0, 1, 1, 0], [0, 0, 0, 0]]


@pytest.mark.parametrize(
    ("train", "test"),
    [
        (["01001", "94110"], [1001, 94110]),
        ([True, False], ["Yes", "No"]),
        (["Red", "B"], ["red", "b"]),
    ],
)
def test_a_category_that_is_spelled_another_way_later_is_recognized(train, test):
    prepare = Prepare().fit(train := pd.DataFrame({"c": train}))
    assert (
        prepare.transform(pd.DataFrame({"c": test})).tolist() == prepare.transform(train).tolist()
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_blank_is_an_input_only_if_it_tells_something(seed):
    rng = np.random.default_rng(seed)
    y, chance = rng.uniform(0, 100, 400), rng.random(400)
    X = pd.DataFrame(
        {"level": np.where(y < 30, "<30", y.round(2)), "kg": np.where(chance < 0.3, np.nan, chance)}
    )
    model = ll.with_preprocessing(Ridge()).fit(X[:300], y[:300])
    assert model[:-1].get_feature_names_out().tolist() == ["level", "kg", "level_nan"]
    with pytest.warns(UserWarning, match="'<30' counted as missing"):
        assert model.score(X[300:], y[300:]) > 0.95


def test_many_categories_do_not_blow_up_the_table():
    towns = pd.DataFrame({"town": [f"t{i % 500}" for i in range(3000)]})
    prepare = Prepare().fit(towns)
    assert prepare.transform(towns).shape == (3000, MAX_CATEGORIES)
    assert "many values in 'town'" in prepare.notes_[0]


@pytest.mark.parametrize("classes", [False, True])
def test_a_category_with_many_values_carries_its_signal(classes):
    rng = np.random.default_rng(0)
    town, effect = rng.integers(400, size=4000), rng.normal(size=400)
    X, y = pd.DataFrame({"town": [f"t{i}" for i in town]}), effect[town] + rng.normal(0, 0.1, 4000)
    y = np.digitize(y, [-0.5, 0.5]).astype(str) if classes else y
    model = ll.with_preprocessing(DecisionTreeClassifier(max_depth=3) if classes else Ridge())
    assert model.fit(X[:3000], y[:3000]).score(X[3000:], y[3000:]) > 0.85


def test_no_row_is_encoded_with_its_own_label():
    rng = np.random.default_rng(0)
    X, y = pd.DataFrame({"town": pd.Categorical(rng.integers(900, size=2000))}), rng.random(2000)
    prepare = Prepare()
    assert abs(np.corrcoef(prepare.fit_transform(X, y)[:, -1], y)[0, 1]) < 0.1
    assert np.corrcoef(prepare.transform(X)[:, -1], y)[0, 1] > 0.4


def test_many_wide_categories_stay_within_bounds():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers(30, size=(20_000, 40))).astype("category")
    y = rng.normal(size=30)[X[0]]
    encoded = Prepare().fit_transform(X, y)
    assert encoded.size <= 2 * MAX_CELLS
    assert max(abs(np.corrcoef(column, y)[0, 1]) for column in encoded.T[:20]) > 0.99


def test_free_text_carries_its_signal():
    rng = np.random.default_rng(0)
    words, weights = rng.integers(200, size=(2000, 5)), rng.normal(size=200)
    X = pd.DataFrame({"review": [" ".join(f"w{i}" for i in row) for row in words]})
    y = weights[words].sum(axis=1)
    assert ll.with_preprocessing(Ridge()).fit(X[:1500], y[:1500]).score(X[1500:], y[1500:]) > 0.7


def test_the_inputs_have_names_and_can_be_a_frame():
    table = messy().assign(town=[f"t{i % 40}" for i in range(120)])
    model = ll.with_preprocessing(Ridge()).set_output(transform="pandas")
    inputs = model.fit(table, np.arange(120.0))[0].transform(table)
    assert inputs.index.equals(table.index)
    assert [*model[-1].feature_names_in_] == [*model[:-1].get_feature_names_out()] == [*inputs]
    assert inputs["port_Q"].tolist() == (table["port"] == "Q").tolist()
    assert {"kg", "born_days", "port_nan", "town_effect0"} < set(inputs)


def test_kinds_overrule_the_guess():
    prepare = ll.with_preprocessing(Ridge(), {"PassengerId": "number", "kg": "id"})[0].fit(messy())
    assert "kg" in prepare.left_out_ and "PassengerId" not in prepare.left_out_


def test_polars_columns_are_matched_by_name():
    table = pl.DataFrame({"a": [1.5, 2.5, 9.0], "b": [100.0, -3.0, 7.5]})
    prepare = Prepare().fit(table)
    np.testing.assert_array_equal(prepare.transform(table["b", "a"]), prepare.transform(table))


def test_a_measurement_with_a_slip_stays_a_number():
    table = pd.DataFrame({"kg": [*(f"{50 + i / 3:.1f}" for i in range(59)), "<5"]})
    prepare = Prepare().fit(table)
    assert (
        prepare.schema_.named("number") == ["kg"] and "'<5' counted as missing" in prepare.notes_[0]
    )
    with pytest.warns(UserWarning, match="'heavy' counted as missing"):
        assert np.isfinite(prepare.transform(pd.DataFrame({"kg": ["heavy"]}))).all()


def test_a_counter_that_stands_alone_is_used():
    x = np.arange(200)[:, None]
    assert ll.with_preprocessing(Ridge()).fit(x, 3 * x[:, 0]).score(x, 3 * x[:, 0]) > 0.99


def test_a_season_can_be_learned_from_dates():
    days = pd.date_range("2020-01-01", periods=1000)
    X, y = pd.DataFrame({"day": days.strftime("%Y-%m-%d")}), np.cos(days.day_of_year / 58.1)
    assert ll.with_preprocessing(Ridge()).fit(X[:700], y[:700]).score(X[700:], y[700:]) > 0.99


def test_it_is_a_pipeline_that_can_be_searched_and_leaves_the_model_alone():
    model, table = Ridge(), messy(40)
    search = GridSearchCV(ll.with_preprocessing(model), {"model__alpha": [1, 1e6]}, cv=2)
    assert search.fit(table, table["alone"] * 1.0).best_params_ == {"model__alpha": 1}
    ll.with_preprocessing(model).fit(table, np.arange(40))
    assert not hasattr(model, "coef_")


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (Ridge, "parentheses"),
        ("ridge", "estimator"),
        (make_pipeline(StandardScaler, Ridge()), r"StandardScaler\(\)"),
        (GridSearchCV(make_pipeline(Ridge()), {"ridge": [FROZEN]}), "never refitted"),
        (FROZEN, "never refitted"),
        (make_pipeline(FROZEN), "never refitted"),
    ],
)
def test_only_a_model_is_taken(model, message):
    with pytest.raises(ValueError, match=message):
        ll.with_preprocessing(model)


CELLS = st.sampled_from([np.nan, 0.0, 1.0, 2.5, -3.0, 1e9 + 0.1])


@given(arrays(float, (12, 3), elements=CELLS))
def test_any_table_of_numbers_comes_out_finite_and_centered(X):
    encoded = Prepare().fit_transform(X)
    np.testing.assert_allclose(encoded, Prepare().fit(X).transform(X))
    table = pd.DataFrame(X)
    assert Schema.of(table).kinds == {name: guess_kind(table, name)[0] for name in table}
    if "category" not in Schema.of(table).kinds.values():
        np.testing.assert_allclose(encoded.mean(axis=0), 0, atol=1e-6)
