import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lessonlib as ll
from tests.leaks.made_up_tables import CLEAN, categories, checked

SEEDS = range(3)


def measurements(seed, n=300):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(n, 5)).round(2), columns=list("abcde"))
    return rng, X, (X["a"] + rng.normal(size=n)).to_numpy()


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.slow
def test_clean_splits_raise_no_alarm(name):
    for seed in range(2):
        report = checked(*CLEAN[name](np.random.default_rng(seed)), seed)
        assert (report.found, report.possible_groups) == ([], ())


def test_a_table_sorted_by_label_does_not_make_ties_telling():
    y = np.repeat([0, 1], 100)
    X = np.zeros((200, 2))
    X[0], X[-1, 0] = 1, 1
    assert ll.check_split(X, y, X[:5], y[:5])["giveaway column"].status == "clear"


@pytest.mark.parametrize("seed", SEEDS)
def test_one_copied_row_is_found_and_counted(seed):
    _, X, y = measurements(seed)
    X.loc[7, "b"] = np.nan
    test = [7, *range(240, 300)]
    report = ll.check_split(X[:240], y[:240], X.loc[test, ::-1], y[test])
    assert report.found == ["shared rows"]
    assert report["shared rows"].evidence.startswith("1 of the 61 test rows")
    assert report["shared rows"].rows == (0,)


@pytest.mark.parametrize("seed", SEEDS)
def test_copies_among_natural_repeats_are_found_by_where_they_stand(seed):
    X, y = CLEAN["rounded"](np.random.default_rng(seed))
    test = [*range(40), *range(1640, 2000)]
    assert ll.check_split(X[:1600], y[:1600], X[test], y[test]).found == ["shared rows"]


def test_repeats_within_a_side():
    _, X, y = measurements(0)
    train = [*range(240), *range(30)]
    report = ll.check_split(X.loc[train], y[train], X[240:], y[240:])
    assert report.found == ["repeated rows"]
    assert report["repeated rows"].evidence.startswith("30 of the 330 rows")
    assert report["repeated rows"].train_rows == tuple(range(240, 270))


@pytest.mark.parametrize("kind", ["category", "text"])
def test_copies_that_differ_in_case_or_spaces(kind):
    rng, X, y = measurements(0)
    X["town"] = rng.choice(["Den Haag", "Große Aue", "St. Ives"], 300)
    copies = X[:12].assign(town=" " + X["town"].str.upper().str.replace(" ", "\xa0 "))
    test = pd.concat([X[240:], copies], ignore_index=True)
    report = ll.check_split(X[:240], y[:240], test, np.r_[y[240:], y[:12]], kinds={"town": kind})
    assert report["shared rows"].rows == tuple(range(60, 72))


def test_copies_are_found_among_lookalikes_too():
    X, y = CLEAN["customers"](np.random.default_rng(0))
    X = np.column_stack([X, np.random.default_rng(1).integers(30, size=len(X))])
    test = [*range(300), *range(2400, 3000)]
    assert "shared rows" in ll.check_split(X[:2400], y[:2400], X[test], y[test]).found


@pytest.mark.parametrize("times", [2, 10])
def test_copies_with_ids_of_their_own(times):
    _, X, y = measurements(0)
    X = pd.concat([X] * times).assign(row_id=range(300 * times))
    report = checked(X, np.tile(y > 0, times))
    assert report.found == ["shared rows", "repeated rows", "ID column"]


def test_natural_repeats_are_not_called_clear():
    report = checked(*categories(np.random.default_rng(0), 500, 2, 3))
    assert report["shared rows"].status == "not applicable"


GIVEAWAYS = {
    "copy": lambda y, rng: y,
    "other units": lambda y, rng: 32 - 1.8 * y,
    "curved": lambda y, rng: np.exp(y),
    "a little noise": lambda y, rng: y + 0.02 * rng.normal(size=len(y)),
    "with gaps": lambda y, rng: np.where(rng.random(len(y)) < 0.3, np.nan, y),
    "stray zeros": lambda y, rng: np.where(rng.random(len(y)) < 0.04, 0, y),
    "many stray codes": lambda y, rng: np.where(rng.random(len(y)) < 0.12, -999, y),
    "swapped cells": lambda y, rng: np.where(rng.random(len(y)) < 0.05, y[::-1], y),
    "reversed, with strays": lambda y, rng: np.where(rng.random(len(y)) < 0.05, 99, -y),
    "stored as text": lambda y, rng: y.astype(str),
}


@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize("name", GIVEAWAYS)
def test_a_column_that_holds_the_answer(name, classes):
    for seed in SEEDS:
        rng, X, y = measurements(seed)
        y = np.digitize(y, [-1, 1]) if classes else y
        report = checked(X.assign(late=GIVEAWAYS[name](y, rng)), y, seed)
        assert report.found == ["giveaway column"]
        assert report["giveaway column"].columns == ("late",)


def test_a_column_that_only_says_whether_the_target_is_zero_is_not_called_its_copy():
    rng, X, _ = measurements(0)
    claimed = rng.random(300) < 0.1
    X["claims"] = claimed * rng.integers(1, 4, 300)
    assert checked(X, claimed * rng.gamma(2, 500, 300)).found == []


def test_a_strong_honest_column_is_told_from_a_copy_by_its_spelling():
    _, X, y = measurements(0)
    vote = np.where(y > 0, "yea", "nay")
    mostly = (y > 0) ^ (np.arange(300) % 18 == 0)
    assert checked(X.assign(party=np.where(mostly, "red", "blue")), vote).found == []
    assert checked(X.assign(late=np.where(mostly, "Yea", "Nay")), vote).found == ["giveaway column"]


def test_a_subject_whose_label_never_changes_is_to_be_split_by():
    _, X, _ = measurements(0)
    patient = np.arange(300) // 10
    report = checked(X.assign(patient=patient.astype(str)), (patient >= 15).astype(int))
    assert report["giveaway column"].mend.startswith("If 'patient' names subjects, split by it")


def test_words_and_gaps_that_hold_the_class():
    rng, X, y = measurements(0)
    left = y > 0
    X["reason"] = np.where(left, rng.choice(["price", "moved"], 300), "stayed")
    X["refund"] = np.where(left, rng.random(300), np.nan)
    X["left on"] = pd.Series(pd.date_range("2020", periods=300)).where(left)
    report = checked(X, np.where(left, "yes", "no"))
    assert report["giveaway column"].columns == ("reason", "refund", "left on")


@pytest.mark.parametrize("n_noise", [0, 400])
@pytest.mark.parametrize("seed", SEEDS)
def test_parts_that_add_up_to_the_target(seed, n_noise):
    rng, X, _ = measurements(seed)
    casual, registered = rng.integers(3000, size=300), rng.integers(6000, size=300)
    X = X.join(pd.DataFrame(rng.normal(size=(300, n_noise))))
    X = X.assign(casual=np.where(rng.random(300) < 0.1, np.nan, casual), registered=registered)
    report = checked(X, casual + registered, seed)
    assert report.found == ["giveaway mix"]
    assert report["giveaway mix"].columns == ("casual", "registered")


@pytest.mark.parametrize("spoiled", ["casual", "total"])
@pytest.mark.parametrize("stray", [0, -999, 99999])
def test_a_sum_with_stray_cells(spoiled, stray):
    rng, X, _ = measurements(0)
    X = X.assign(casual=rng.integers(300, size=300), registered=rng.integers(600, size=300))
    X["total"] = X["casual"] + X["registered"]
    X.loc[::15, spoiled] = stray
    y = X.pop("total")
    assert checked(X, y)["giveaway mix"].columns == ("casual", "registered")


def test_a_class_that_was_copied_many_times_makes_no_column_a_giveaway():
    _, X, _ = measurements(0, n=1000)
    rows = np.r_[np.arange(1000), np.tile(np.arange(10), 99)]
    assert checked(X.loc[rows], rows < 10).found == ["shared rows", "repeated rows"]


@pytest.mark.parametrize("labels", [(["yes", "no"], ["YES ", "No"]), ([1, 0], ["1", "0"])])
def test_copies_whose_labels_are_spelled_another_way(labels):
    _, X, y = measurements(0)
    train, test = (np.where(y > 0, *spelled) for spelled in labels)
    report = ll.check_split(X[:240], train[:240], X[230:], test[230:])
    assert report["shared rows"].rows == tuple(range(10))


def test_amounts_written_as_text_are_amounts():
    _, X, y = measurements(0)
    prices = np.array([f"${1000 * amount + 9000:,.2f}" for amount in y])
    assert checked(X.assign(late=np.exp(y)), prices)["giveaway column"].columns == ("late",)


def test_copies_that_were_stored_in_32_bits():
    _, X, y = measurements(0)
    report = ll.check_split(X[:240], y[:240], X[230:].astype("float32"), y[230:])
    assert report["shared rows"].rows == tuple(range(10))


def test_a_difference_and_a_long_sum():
    rng, X, y = measurements(0)
    start = rng.normal(0, 100, 300)
    assert checked(X.assign(start=start, end=start + y), y)["giveaway mix"].columns == (
        "start",
        "end",
    )
    items = rng.integers(5, size=(300, 15))
    assert checked(items, items[:, :12].sum(axis=1))["giveaway mix"].columns == tuple(range(12))


def test_ids():
    rng, X, y = measurements(0)
    X = X.assign(number=range(300), code=[f"P{i}" for i in range(300)])
    X["salary"] = rng.choice(10**6, 300, replace=False)
    X["cabin"] = X["code"].where(rng.random(300) < 0.2)
    X["patient_id"], X["region_id"] = rng.integers(60, size=300), rng.integers(5, size=300)
    X["index"] = rng.random(300)
    assert checked(X, y)["ID column"].columns == ("number", "code", "patient_id")
    kinds = {"number": "number", "code": "category", "patient_id": "category", "salary": "id"}
    report = ll.check_split(X[:240], y[:240], X[240:], y[240:], kinds=kinds)
    assert report["ID column"].columns == ("salary",)


@given(*[st.lists(st.integers(0, 12), min_size=4, max_size=4)] * 2)
def test_groups_and_dates_against_their_definitions(a, b):
    X, y = [[0.5], [1.5], [2.5], [3.5]], [1, 2, 3, 4]
    report = ll.check_split(X, y, X, y, groups_train=a, groups_test=b, dates_train=a, dates_test=b)
    assert report["shared groups"].status == ("found" if set(a) & set(b) else "clear")
    assert report["shared groups"].rows == tuple(i for i in range(4) if b[i] in a)
    assert report["time order"].status == ("found" if min(b) < max(a) else "clear")


DAYS = pd.date_range("2020-01-01", periods=300)


@pytest.mark.parametrize(
    "days",
    [DAYS, DAYS.tz_localize("Asia/Tokyo"), DAYS.date, DAYS.strftime("%d/%m/%Y"), DAYS.to_period()],
)
def test_dates_in_any_form(days):
    _, X, y = measurements(0)
    assert checked(X, y, dates=days).found == ["time order"]
    report = ll.check_split(
        X[:240], y[:240], X[240:], y[240:], dates_train=days[:240], dates_test=days[240:]
    )
    assert report["time order"].status == "clear"


def test_checks_that_cannot_look_say_what_they_need():
    _, X, y = measurements(0)
    report = checked(X.assign(day=DAYS), y)
    assert "groups_train" in report["shared groups"].evidence
    assert "'day'" in report["time order"].evidence
    assert checked(X[:10], y[:10])["giveaway column"].status == "not applicable"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dates_train": [1, 2]}, "both dates_train and dates_test"),
        ({"dates_train": [1], "dates_test": [1, 2]}, "one value for each"),
        ({"dates_train": [1, None], "dates_test": [1, 2]}, "missing"),
        ({"dates_train": ["soon"] * 2, "dates_test": ["later"] * 2}, "dates"),
        ({"dates_train": ["01/02/2024"] * 2, "dates_test": ["02/01/2024"] * 2}, "dayfirst"),
        ({"groups_train": [1, 2], "groups_test": ["1", "2"]}, "one side only"),
        ({"task": "ranking"}, "task must be"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        ll.check_split([[1], [2]], [1, 2], [[3], [4]], [3, 4], **options)


def test_the_report_escapes_names_and_leaves_its_input_alone():
    _, X, y = measurements(0)
    X = X.assign(**{"<b>$x$": y, "tags": [["a"]] * 300})
    before = X.copy()
    report = ll.check_split(X[:240], y[:240], X[240:], y[240:])
    pd.testing.assert_frame_equal(X, before)
    assert "&lt;b&gt;" in report._repr_html_()
    assert "<b>" not in report._repr_html_()
    assert "giveaway column: found" in str(report)
    assert all(bool(check.mend) == (check.status == "found") for check in report)
    with pytest.raises(KeyError, match="shared rows"):
        report["duplicates"]


def test_a_group_is_the_same_in_another_letter_case_or_spacing():
    X, y = [[0.5], [1.5], [2.5]], [1, 2, 3]
    groups = {"groups_train": ["Ada L", "1_11", "bo"], "groups_test": ["11_1", "ADA  L.", "cy"]}
    assert ll.check_split(X, y, X, y, **groups)["shared groups"].rows == (1,)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("unfilled", [0, np.nan])
def test_a_column_that_is_filled_in_after_the_outcome_with_stray_cells(seed, unfilled):
    rng, X, y = measurements(seed, n=1500)
    filled = (y > 1.5) ^ (rng.random(1500) < 0.01)
    report = checked(X.assign(pay=np.where(filled, 1 + rng.random(1500), unfilled)), y > 1.5, seed)
    assert report["giveaway column"].columns == ("pay",)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_column_that_comes_close_is_named_without_an_alarm(seed):
    rng, X, y = measurements(seed, n=3000)
    rare = y > np.quantile(y, 0.98)
    most_of_them = rare & (rare.cumsum() % 10 > 0)
    noisy = np.where(rng.random(3000) < 0.05, 0, y + rng.normal(0, 0.05, 3000))
    for column, labels in (most_of_them * 1, rare), (noisy, y):
        report = checked(X.assign(late=column), labels, seed)
        assert "late" in (*report.possible_giveaways, *report["giveaway column"].columns)
        assert checked(X, labels, seed).possible_giveaways == ()
    assert report.found == []


def test_copies_that_differ_in_one_bookkeeping_column():
    _, X, y = measurements(0)
    report = checked(pd.concat([X.assign(file="jan"), X.assign(file="feb")]), np.tile(y, 2))
    assert report.found == ["shared rows", "repeated rows"]
    assert report["shared rows"].columns == ("file",)
    visits = pd.concat([X.assign(patient=X.index, wave=wave) for wave in (1, 2)])
    assert checked(visits, np.tile(y, 2)).found == []


def test_columns_that_follow_from_the_label_do_not_make_rows_copies():
    bmi, y = ll.diabetes_bmi()
    X = pd.DataFrame({"bmi": bmi[:, 0], "dose": y // 5, "high": y > 150, "band": y // 50})
    assert checked(X, y).found == checked(X[["bmi", "dose"]], y).found == ["giveaway column"]
