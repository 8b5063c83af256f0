"""``check_table``: the rows it uses, its scores, and what it says of them."""

import numpy as np
import pandas as pd
import polars
import pytest
from bs4 import BeautifulSoup
from scipy import stats
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline

import lessonlib as ll
from lessonlib.lab import budget, check_table
from lessonlib.lab.rows import usable_rows
from tests.lab.lab_tables import DAYS, ROW, classes, first_screen, quick, said, visits


def test_regression_scores_are_those_of_scikit_learn_on_the_same_rows():
    table = visits().set_axis(ROW[::-1] // 2)
    before = table.copy()
    report = quick(table, model=LinearRegression())
    train, test = table.iloc[report.train], table.iloc[report.test]
    assert sorted([*report.train, *report.test]) == list(ROW) and len(test) == 20
    line = LinearRegression().fit(train[["a", "b"]], train["y"])
    losses = (test["y"] - line.predict(test[["a", "b"]])) ** 2
    constant = (test["y"] - train["y"].mean()) ** 2
    assert vars(report.error) == pytest.approx(vars(ll.estimate_error(losses)))
    assert vars(report.comparison) == pytest.approx(vars(ll.compare_losses(losses, constant)))
    assert report.assessment.test == pytest.approx(losses.mean())
    assert f"always answering {train['y'].mean():.3f}" in said(report)
    assert f"lead is {(constant - losses).mean():.3f}" in said(report)
    pd.testing.assert_frame_equal(table, before)


def test_accuracy_has_the_exact_interval():
    table = classes(visits(200))
    report = quick(table)
    train, test = table.iloc[report.train], table.iloc[report.test]
    right = GaussianNB().fit(train[["a", "b"]], train["y"]).predict(test[["a", "b"]]) == test["y"]
    low, high = stats.binomtest(right.sum(), 40).proportion_ci()
    assert f"{right.mean():.3f} (95% interval {low:.3f} to {high:.3f})" in first_screen(report)
    assert report.constant_error == (test["y"] != train["y"].mode()[0]).mean()
    ill = test["y"] == "ill"
    assert f"class 'ill', {right[ill].sum()} of {ill.sum()}" in said(report)


def test_a_model_without_skill_is_not_said_to_beat_the_baseline():
    report = quick(visits(400, y=visits(400, seed=1)["y"]))
    assert report.comparison.better != "a" and "beats the baseline" not in said(report)


@pytest.mark.parametrize(
    "y",
    [
        ROW % 2 == 0,
        np.where(ROW == 0, np.nan, ROW % 2),
        np.where(ROW % 2, 0.5, 1.5),
        pd.array([None, *ROW[1:] % 2], "Int64"),
        pd.Categorical(ROW % 3),
        np.where(ROW % 2, "None", "-"),
    ],
)
def test_classes_may_be_written_in_any_way(y):
    report = quick(visits(y=y))
    assert report.task == "classification"
    assert len(report.train) + len(report.test) == pd.Series(y).count()
    assert 1 - report.error.mean == pytest.approx(report.assessment.test)


def test_rows_with_no_label_group_or_time_are_left_out_and_counted():
    table = visits(who=(ROW // 4).astype(str), day=DAYS)
    table.loc[:2, "y"], table.loc[2:4, "who"], table.loc[5, "day"] = np.nan, " ", pd.NaT
    report = quick(table, group="who", time="day")
    for count in "3 rows with no label", "2 rows with no group", "1 row with no time":
        assert f"Left out {count}" in said(report)
    assert min(*report.train, *report.test) == 6
    assert report.features == ("a", "b", "weekday of day")


def test_the_interval_counts_groups_and_not_rows():
    table = visits(200, who=np.arange(200) // 10)
    table["y"] += np.random.default_rng(1).normal(0, 3, 20)[table["who"]]
    report = quick(table, group="who")
    by_group = ll.estimate_error(report.losses, groups=table["who"][report.test])
    actual, expected = report.error.to_dict(), by_group.to_dict()
    assert actual.pop("method") == expected.pop("method")
    assert actual == pytest.approx(expected, rel=0.2)
    assert report.error.standard_error == pytest.approx(by_group.standard_error)
    assert report.units == {"groups": 4}


def test_subjects_inside_names_are_noticed_and_can_be_the_group():
    table = visits(name=[f"rec_S{row // 5}_{row % 5}" for row in ROW])
    for choices in {}, {"leave_out": "name"}:
        assert quick(table, **choices).summary.startswith("The scores below may flatter")
    report = quick(table, group="name")
    assert not set(report.train // 5) & set(report.test // 5)
    assert report.summary.startswith("No leak")


def test_a_leak_is_said_first_and_its_mend_works():
    table = visits(part=lambda table: table["y"] - table["a"])
    report = quick(table)
    assert report.summary.startswith("The scores below cannot be trusted.")
    assert "cannot be trusted" in BeautifulSoup(report.to_html(), "html.parser").p.get_text()
    assert "Report the test score" not in said(report)
    assert quick(table, leave_out=["part"]).leaks.found == []


def test_copies_are_found_and_dropped_even_under_ids_of_their_own():
    table = pd.concat([visits(), visits()[:40]]).assign(id=range(140))
    assert "shared rows" in quick(table).leaks.found
    report = quick(table, drop_repeats=True)
    assert report.leaks.found == [] and "Left out 40 rows" in said(report)


def test_an_id_is_a_leak_only_if_the_model_sees_it():
    report = quick(visits(id=ROW))
    assert report.leaks.found == [] and "'id'" in " ".join(report.notes)
    assert quick(visits(id=ROW), model=make_pipeline(Ridge())).leaks.found == ["ID column"]
    assert quick(visits(id=ROW), model=ll.with_preprocessing(Ridge())).leaks.found == []
    told = ll.with_preprocessing(Ridge(), kinds={"id": "number"})
    assert "id" in quick(visits(id=ROW), model=told).features


@pytest.mark.parametrize(
    ("table", "choices", "message"),
    [
        (visits(), {"target": "z"}, "no column 'z'"),
        (visits(), {"leave_out": ["z"]}, "no column 'z'"),
        (visits(), {"group": "y"}, "different columns"),
        (visits(), {"group": ROW}, "column's name"),
        (visits(), {"task": "ranking"}, "task must be"),
        (visits(), {"model": "magic"}, "no model 'magic'.*'ridge'"),
        (visits(), {"leave_out": ["a", "b"]}, "No column is left"),
        (visits(), {"task": "classification"}, "too many for classes"),
        (visits(29), {}, "Only 29 rows"),
        (visits(y=np.nan), {}, "Only 0 rows.*that have a label"),
        (visits(y=ROW % 5), {}, "classes or amounts"),
        (visits(y=1), {}, "same in every row"),
        (visits(y=DAYS), {}, "holds dates"),
        (visits(y=np.inf), {}, "infinite"),
        (visits(y=[*ROW[1:], "lost"]), {}, "should hold numbers, but has 'lost'"),
        (classes(visits()), {"task": "regression"}, "choose classification"),
        (visits(y=ROW < 2), {}, "No test row has True.*2 such rows"),
        (visits(who=ROW), {"group": "who"}, "forms no groups"),
        (visits(who=ROW % 3), {"group": "who"}, "only 3 values"),
        (visits(day=ROW % 2), {"time": "day"}, "only 2 values"),
        (visits(day=list("abcde") * 20), {"time": "day"}, "time order"),
        (visits(day=[f"0{1 + r % 9}/0{1 + r % 7}/2024" for r in ROW]), {"time": "day"}, "dayfirst"),
        (visits(day=ROW, y=ROW > 90), {"time": "day"}, "have only False"),
        (visits(day=ROW, who=np.minimum(ROW, 9)), {"time": "day", "group": "who"}, "fair test"),
    ],
)
def test_bad_input_is_refused_with_its_cause(table, choices, message):
    with pytest.raises(ValueError, match=message):
        quick(table, **choices)


def test_a_path_is_not_taken_for_a_table():
    with pytest.raises(ValueError, match="read_table"):
        check_table("visits.csv", "y")


@pytest.mark.parametrize(("n_groups", "rough"), [(20, True), (150, False)])
def test_few_test_groups_are_named_in_the_first_lines(n_groups, rough):
    report = quick(visits(300, who=np.arange(300) % n_groups), group="who")
    assert ("only 4 groups" in " ".join(report.summary.split())) is rough
    assert report.summary.startswith("No leak was found.") is not rough


def frauds(n=2500, names=("fraud", "ok")):
    table = visits(n)
    return table.assign(y=np.where(table["y"] > table["y"].quantile(0.95), *names))


@pytest.mark.parametrize("names", [("fraud", "ok"), (1, 0), (0, 1), (True, False)])
def test_a_rare_class_leads_with_a_score_that_a_constant_cannot_win(names):
    table = frauds(names=names)
    report = quick(table)
    train, test = table.iloc[report.train], table.iloc[report.test]
    model, is_rare = GaussianNB().fit(train[["a", "b"]], train["y"]), test["y"] == names[0]
    chances = model.predict_proba(test[["a", "b"]])[:, list(model.classes_).index(names[0])]
    calls = model.predict(test[["a", "b"]]) == names[0]
    assert (report.score.metric, report.rare_class) == ("average precision", names[0])
    assert report.score.score == pytest.approx(metrics.average_precision_score(is_rare, chances))
    assert report.assessment.test == pytest.approx(report.score.score)
    assert report.baseline_score == pytest.approx(0.05)
    assert report.precision.score == pytest.approx(metrics.precision_score(is_rare, calls))
    found = (calls & is_rare).sum()
    low, high = stats.binomtest(found, 25).proportion_ci()
    assert f"finds {found}: recall {found / 25:.2f} (95% interval {low:.2f} to {high:.2f})" in (
        first_screen(report)
    )
    assert "accuracy" not in report.summary


def test_a_chosen_score_is_about_the_rare_class_and_a_fitted_model_is_said_to_be_refitted():
    table = frauds()
    report = quick(table, scoring=metrics.f1_score, model=GaussianNB().fit([[0], [1]], [0, 1]))
    expected = metrics.f1_score(
        report.labels, report.assessment.test_predictions, pos_label="fraud"
    )
    assert report.score.score == pytest.approx(expected) and "refitted" in said(report)


def test_a_model_that_never_finds_the_rare_class_does_not_look_good():
    report = quick(frauds(), model=DummyClassifier())
    assert report.comparison.better is None and "never predicts that class" in said(report)
    many = visits(300, y=np.repeat(["a", "b", "c"], [200, 70, 30]))
    assert quick(many).score.metric == "balanced accuracy"


@pytest.mark.parametrize(
    ("scoring", "oracle", "constant"),
    [
        ("neg_mean_absolute_error", metrics.mean_absolute_error, np.median),
        ("r2", metrics.r2_score, np.mean),
        (lambda y, answers: np.mean(abs(y - answers)), metrics.mean_absolute_error, np.median),
    ],
)
def test_any_score_leads_and_meets_its_own_best_constant(scoring, oracle, constant):
    table = visits(200)
    report = quick(table, scoring=scoring)
    predictions, y_train = report.assessment.test_predictions, table["y"][report.train]
    assert report.score.score == pytest.approx(oracle(report.labels, predictions))
    best = np.full(40, constant(y_train))
    assert report.baseline_score == pytest.approx(oracle(report.labels, best))
    assert report.comparison.better == "a" and report.comparison.mean < 0


def test_copies_void_a_report_only_if_they_move_its_score():
    table, near = visits(1000), KNeighborsRegressor(1)
    few, many = (quick(pd.concat([table, table[:n]]), model=near) for n in (18, 600))
    assert "shared rows" in few.leaks.found and few.summary.startswith("No leak that matters")
    assert many.summary.startswith("The scores below cannot be trusted")
    seen = np.isin(many.test % 1000, many.train % 1000)
    assert many.score_without_copies.score == pytest.approx(many.losses[~seen].mean())
    assert f"with the {seen.sum()} shared test rows" in first_screen(many)


def test_wrong_looking_labels_open_the_report():
    table = visits(y=lambda table: (50 + table["y"]).mask(ROW % 20 == 0, -999))
    assert "-999" in first_screen(quick(table)).split("How good")[0].replace("−", "-")
    table = classes(visits(), ("high", "low"))
    table.loc[table["y"].eq("high") & (ROW % 3 == 0), "y"] = "High"
    assert "'High'" in first_screen(quick(table)).split("How good")[0]


def test_columns_that_carry_signal_are_used():
    rng = np.random.default_rng(0)
    age, shop = rng.integers(18, 80, 400), rng.integers(25, size=400)
    table = pd.DataFrame({"age": age, "shop": [f"shop{n}" for n in shop], "id": range(400)})
    report = quick(table.assign(y=age / 4 + rng.normal(0, 8, 25)[shop] + rng.normal(size=400)))
    assert report.features == ("age", "shop") and report.score.score < 2
    assert report.serious_leaks == []


def test_kinds_overrule_the_guess_and_polars_gives_the_same_report():
    table = visits(rank=np.random.default_rng(0).permutation(100))
    table["y"] += table["rank"] / 10
    told = quick(table, kinds={"rank": "number"})
    assert "rank" in told.features and told.score.score < 2
    assert "rank" not in quick(table, kinds={"rank": "id"}).features
    frame = polars.DataFrame(table.to_dict("list"))
    assert repr(quick(frame, task="regression", kinds={"rank": "number"})) == repr(told)


def test_the_default_model_is_the_standard_forest():
    table = visits(120)
    report = quick(table, model=None)
    train, test = table.iloc[report.train], table.iloc[report.test]
    forest = RandomForestRegressor(random_state=0).fit(train[["a", "b"]], train["y"])
    expected = metrics.mean_squared_error(test["y"], forest.predict(test[["a", "b"]]))
    assert report.score.score == pytest.approx(expected, rel=0.05)
    assert "RandomForestRegressor(" in said(report) and "n_estimators=100" in said(report)


def test_work_that_cannot_end_in_time_is_refused():
    with pytest.raises(ValueError, match="kernel SVM would take over two minutes"):
        quick(visits(40_000), model="kernel SVM")
    with pytest.raises(ValueError, match="the limit is 10,000,000"):
        check_table(pd.DataFrame(np.zeros((10_001, 1000), "int8")), 0)


def test_the_first_lines_name_a_column_that_nearly_gives_the_answer_and_a_code_for_missing():
    table = visits(400)
    close = quick(table.assign(late=table["y"] + visits(400, seed=1)["a"] / 5))
    assert "nearly gives the answer" in first_screen(close) and close.leaks.found == []
    assert "Leave out 'late' if that much is known only after the outcome" in first_screen(close)
    coded = quick(table.assign(a=table["a"].mask(table.index % 20 == 0, -999)))
    assert "missing=['-999']" in first_screen(coded).split("How good")[0]


def test_a_subject_whose_label_never_changes_is_to_be_the_group():
    table = visits(200, patient=[f"p{row // 10}" for row in range(200)], y=np.arange(200) < 100)
    assert "choose 'patient' as the group" in first_screen(quick(table))


def test_the_default_stays_a_forest_when_a_category_has_many_values():
    table = visits(1200, land=[f"land {row % 100}" for row in range(1200)])
    rows = usable_rows(table, "y")
    assert budget.choose_model(None, rows.X, rows, seed=0)[0] == "random forest"


def test_report_names_test_row_that_dominates_squared_error():
    table = visits(300)
    clean = quick(table)
    assert clean.outlier_row is None and "One test row" not in said(clean)
    row_index = int(clean.test[7])
    table.loc[row_index, "y"] += 8
    report = quick(table)
    share = report.losses[7] / report.losses.sum()
    assert report.outlier_row == row_index and share > 0.2
    assert f"position {row_index} of the table" in first_screen(report)
    assert f"makes up {share:.0%} of the squared error" in first_screen(report)
