import numpy as np
import pandas as pd
import pytest

import lessonlib as ll
from lessonlib.leaks import likely_groups, subjects
from tests.leaks.made_up_tables import checked, growth


@pytest.mark.parametrize("lost", [0, 0.4])
@pytest.mark.parametrize("seed", range(3))
def test_subjects_under_any_name_are_offered_without_an_alarm(seed, lost):
    X, y = growth(np.random.default_rng(seed), lost=lost)
    report = checked(X, y, seed)
    assert (report.possible_groups, report.found) == (("beast",), [])
    assert "'beast'" in report["shared groups"].evidence
    assert likely_groups(X.assign(weight=y), "weight") == ("beast",)


def test_nothing_is_offered_once_the_split_respects_the_groups():
    X, y = growth(np.random.default_rng(0))
    train = (X["beast"] % 5 > 0).to_numpy()
    assert ll.check_split(X[train], y[train], X[~train], y[~train]).possible_groups == ()
    assert checked(X, y, groups=X["beast"].to_numpy()).possible_groups == ()


def test_many_categories_are_offered_only_if_their_rows_are_alike():
    rng = np.random.default_rng(0)
    shop, colour = rng.integers(25, size=(2, 400))
    table = pd.DataFrame({"shop": shop, "colour": colour}).astype(str).radd("no. ")
    table["y"] = rng.normal(0, 8, 25)[shop] + rng.normal(size=400)
    assert likely_groups(table, "y") == ("shop",)


def test_a_telling_category_with_hundreds_of_rows_a_value_is_no_subject():
    rng = np.random.default_rng(0)
    brand = rng.integers(40, size=20_000)
    table = pd.DataFrame({"brand": brand}).astype(str).radd("no. ")
    table["y"] = rng.normal(0, 8, 40)[brand] + rng.normal(size=20_000)
    assert likely_groups(table, "y") == ()


def test_copied_rows_do_not_make_a_measurement_look_like_a_name():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"pulse": rng.integers(50, 150, 100), "y": rng.normal(size=100)})
    assert likely_groups(pd.concat([table] * 4), "y") == ()


def test_subjects_inside_names():
    names = pd.Series([f"R01_S{i // 6:02}_{i % 6}" for i in range(60)])
    assert subjects(names).tolist() == [f"R01_S{i // 6:02}" for i in range(60)]
    assert likely_groups(pd.DataFrame({"name": names, "x": np.arange(60) / 7})) == ("name",)


@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%H:%M:%S", "row_%j"])
def test_dates_times_and_counters_have_no_subjects_inside(spelling):
    column = pd.Series(pd.date_range("2020", periods=200, freq="86410s").strftime(spelling))
    assert subjects(column) is column


@pytest.mark.parametrize("name", ["age", "Year", "visit_month"])
def test_a_time_is_never_offered_as_a_group(name):
    X, y = growth(np.random.default_rng(0))
    assert checked(X.rename(columns={"beast": name}), y).possible_groups == ()


@pytest.mark.filterwarnings("error")
def test_infinity_in_a_column_raises_no_warning():
    table = pd.DataFrame({"patient": list("abcde") * 2, "ratio": [np.inf, *np.arange(9) / 4]})
    assert likely_groups(table) == ("patient",)


@pytest.mark.parametrize("seed", range(3))
def test_subjects_with_very_uneven_numbers_of_rows(seed):
    rng = np.random.default_rng(seed)
    wearer = np.repeat(np.arange(40), rng.geometric(1 / 60, 40))
    table = pd.DataFrame({"wearer": [f"W{i:03}" for i in wearer]})
    table["y"] = rng.normal(size=40)[wearer] + rng.normal(0, 0.3, len(wearer))
    assert likely_groups(table, "y") == ("wearer",)
