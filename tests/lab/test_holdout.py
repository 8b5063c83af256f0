"""Which rows are tested, and which folds the others form."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lab.lab_tables import DAYS, ROW, first_screen, held_out, quick, said, visits


def test_a_sorted_table_with_rare_classes_is_split_fairly():
    report = quick(visits(y=["a"] * 60 + ["b"] * 37 + ["c"] * 2 + ["d"]))
    assert (report.labels == "a").sum() == 12 and (report.labels == "b").sum() in (7, 8)
    assert "Rare classes" in said(report)


@given(
    seed=st.integers(0, 1000),
    n_groups=st.integers(8, 40),
    n_times=st.integers(8, 150),
    roles=st.sampled_from([("who", None), (None, "day"), ("who", "day")]),
)
@settings(max_examples=30)
def test_no_group_and_no_time_is_on_both_sides(seed, n_groups, n_times, roles):
    rng = np.random.default_rng(seed)
    table = visits(300, who=rng.integers(n_groups, size=300), day=rng.integers(n_times, size=300))
    held = held_out(table, *roles, seed)
    train, test = table.iloc[held.train], table.iloc[held.test]
    assert not set(held.train) & set(held.test)
    assert 0.1 < len(test) / (len(train) + len(test)) < 0.4
    if roles[0]:
        assert not set(train["who"]) & set(test["who"])
    if roles[1]:
        assert train["day"].max() < test["day"].min()
    if all(roles):
        assert f"left out {300 - len(train) - len(test)} row" in " ".join(held.sentences)
    else:
        assert len(train) + len(test) == 300
    if roles == (None, "day"):
        assert len(held.cv) >= 2
        for fit, scored in held.cv:
            assert train["day"].iloc[fit].max() < train["day"].iloc[scored].min()


def test_groups_that_follow_one_another_in_time_lose_no_rows():
    held = held_out(visits(who=ROW // 5, day=DAYS), "who", "day")
    assert (sorted(held.train), sorted(held.test)) == (list(range(80)), list(range(80, 100)))


def test_test_groups_hold_each_class_in_its_share():
    table = visits(who=ROW // 4, y=np.where(ROW < 20, "ill", "well"))
    for seed in range(5):
        assert (table["y"][held_out(table, "who", seed=seed).test] == "ill").sum() == 4


@pytest.mark.parametrize(
    "day",
    [
        DAYS,
        DAYS.tz_localize("Asia/Tokyo"),
        DAYS.to_period("D"),
        DAYS.strftime("%d/%m/%Y"),
        DAYS.date,
        ROW.astype(str),
    ],
)
def test_times_may_be_written_in_any_way(day):
    report = quick(visits(day=day)[::-1], time="day")
    assert sorted(report.test) == list(range(20))
    assert report.leaks["time order"].status == "clear"


@given(seed=st.integers(0, 1000), power=st.floats(0, 3), role=st.sampled_from(["group", "time"]))
def test_the_test_rows_are_near_a_fifth_or_the_reason_is_given(seed, power, role):
    rng = np.random.default_rng(seed)
    weights = rng.exponential(size=30) ** power
    unit = np.r_[np.arange(30).repeat(4), rng.choice(30, 480, p=weights / weights.sum())]
    held = held_out(visits(600, unit=unit), **{role: "unit"}, seed=seed)
    share = len(held.test) / 600
    assert (0.15 <= share <= 0.27) != (f"are {share:.0%} of the rows" in " ".join(held.sentences))
    assert not set(unit[held.train]) & set(unit[held.test])
    assert role == "time" or share < 0.3


@pytest.mark.parametrize("seed", range(5))
def test_a_group_with_most_of_the_rows_trains(seed):
    site = np.r_[np.zeros(540, int), 1 + np.arange(60) // 2]
    held = held_out(visits(600, site=site), group="site", seed=seed)
    assert 0 not in site[held.test] and len(set(site[held.test])) == 20
    assert "the largest of the 31, '0', has 90% of the rows" in " ".join(held.sentences)


def test_a_name_in_another_letter_case_is_the_same_group():
    names = [f"Subject {row // 4}" for row in ROW]
    held = held_out(visits(who=[n.upper() if i % 2 else n for i, n in enumerate(names)]), "who")
    assert len(held.test) == 20 and not set(held.train // 4) & set(held.test // 4)


def test_a_time_with_most_of_the_rows_trains_if_any_time_follows_it():
    day = np.r_[np.arange(29), np.full(540, 29), np.full(31, 30)]
    report = quick(visits(600, day=day), time="day")
    assert (len(report.train), len(report.test)) == (569, 31)
    assert "The test set has only 1 point in time" in first_screen(report)
    assert "for this one time only" in first_screen(report)


@pytest.mark.parametrize("sizes", [[10] * 30 + [300], [10, 20, 40, 80, 160, 320], [100] * 5])
def test_an_interval_for_the_future_rests_on_two_times_or_more(sizes):
    year = np.repeat(np.arange(len(sizes)), sizes)
    held = held_out(visits(len(year), year=year), time="year")
    assert len(set(held.units["stretches of time"])) == len(set(year[held.test])) == 2
    assert "an interval needs two" in " ".join(held.sentences)
