"""With a time: the calendar, the baseline that repeats a label, and stretches of time."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

import lessonlib as ll
from lessonlib.lab.drift import is_drifting
from lessonlib.lab.holdout import stretches
from lessonlib.lab.rows import likely_time
from lessonlib.tables import Schema
from tests.lab.forecast_trials import coverage, measure_ranking_rates
from tests.lab.lab_tables import DAYS, ROW, first_screen, quick, said, visits


def noise(n, seed=1):
    return np.random.default_rng(seed).normal(size=n)


def test_the_model_learns_from_the_calendar_alone():
    hours = pd.date_range("2024-01-01", periods=24 * 35, freq="h")
    y = 5 * (hours.hour == 8) + 3 * (hours.day_of_week > 4) + noise(len(hours)) / 2
    report = quick(pd.DataFrame({"when": hours, "y": y}), time="when")
    assert report.features == ("hour of when", "weekday of when")  # no year has gone round
    assert report.score.score == pytest.approx(0.25, abs=0.07)
    assert (report.baseline.rule, report.comparison.better) == ("a week ago", "a")


@pytest.mark.parametrize(
    ("day", "y", "rule", "lag", "ahead"),
    [
        (pd.date_range("2024", periods=300), noise(300).cumsum(), "last time", 1, "1 day"),
        (pd.date_range("2024", periods=300), 9 * (np.arange(300) % 7), "a week ago", 7, "7 days"),
        (
            pd.date_range("2000", periods=300, freq="MS"),
            np.arange(300) % 12,
            "a year ago",
            12,
            "1 y",
        ),
        (np.arange(300), 9 * (np.arange(300) % 24), "24 steps ago", 24, "24 units"),
    ],
)
def test_the_baseline_is_the_best_repeat_and_states_its_horizon(day, y, rule, lag, ahead):
    y = y + noise(300, 2) / 10 + np.arange(300) / 100
    report = quick(visits(300, day=day, y=y).sample(frac=1, random_state=0), time="day")
    assert report.baseline.rule == rule
    assert report.baseline_score == pytest.approx(np.mean((y[240:] - y[240 - lag : -lag]) ** 2))
    assert f"which predicts {ahead}" in first_screen(report)


def test_the_baseline_is_chosen_without_the_test_labels():
    y = np.r_[noise(240), noise(60).cumsum() + 20]
    assert quick(visits(300, day=np.arange(300), y=y), time="day").baseline.rule == "constant"


def test_each_series_repeats_its_own_label():
    walks = noise((60, 5)).cumsum(axis=0) + 50 * np.arange(5)
    table = visits(300, day=DAYS[:60].repeat(5), shop=list("abcde") * 60, y=walks.ravel())
    report = quick(table, time="day")
    assert report.baseline.series == ("shop",)
    assert report.baseline_score == pytest.approx(np.mean(np.diff(walks, axis=0)[-12:] ** 2))
    assert "add them as a column" in first_screen(report)


def test_a_class_can_be_repeated_too():
    y = np.where(np.arange(300) // 10 % 2, "wet", "dry")
    report = quick(visits(300, day=np.arange(300), y=y), time="day")
    assert (report.baseline.rule, report.baseline_score) == ("last time", pytest.approx(0.9))


def test_stretches_grow_in_number_and_keep_times_whole():
    assert [stretches(np.arange(n)).max() + 1 for n in (3, 120, 3504, 27000)] == [3, 5, 15, 30]
    assert list(stretches(np.array([9, 9, 9, 4, 7]))) == [2, 2, 2, 0, 1]
    report = quick(visits(600, day=np.arange(600)), time="day")
    assert report.error == ll.estimate_error(report.losses, groups=np.arange(120) // 24)


def test_stretches_keep_the_interval_honest_when_errors_drift():
    by_block, withheld_share = coverage(730, 0.8, 150)
    assert by_block.rate >= 0.92 and by_block.relative_width < 2 and withheld_share < 0.02
    assert coverage(730, 0.8, 40, by_row=True)[0].rate < 0.75


@pytest.mark.slow
@pytest.mark.parametrize(("n_times", "memory"), [(30, 0.95), (146, 0.99)])
def test_drift_check_limits_false_rankings_and_keeps_power(n_times, memory):
    tied = measure_ranking_rates(n_times, memory, 300)
    assert tied.checked <= 0.07 < tied.unchecked
    power = measure_ranking_rates(n_times, 0.3, 100, scale=3)
    assert power.checked >= 0.9 * power.unchecked > 0.5


def test_is_drifting_finds_slow_drift_under_noise_in_any_row_order():
    times = np.random.default_rng(0).permutation(900)
    assert is_drifting(np.sin(times / 200) + noise(900), times)
    assert not is_drifting(np.sin(times / 2) + noise(900), times)
    assert not is_drifting(np.full(900, 0.1), times)
    assert not is_drifting(times % 5 * 1.0, times % 5)


def test_report_omits_intervals_when_model_errors_drift():
    table = visits(300, day=np.arange(300))
    steady = quick(table, time="day")
    assert steady.drifting == () and steady.comparison.better == "a"
    report = quick(table.assign(y=table["y"] + 20 * np.sin(np.arange(300) / 20)), time="day")
    assert report.drifting == ("model",) and report.comparison is None
    assert np.isnan([report.score.low, report.score.high, report.error.standard_error]).all()
    assert report.score.score == pytest.approx(report.losses.mean())
    for expected in "(no interval)", "not ranked", "too short for an interval: the model's errors":
        assert expected in first_screen(report)
    assert not re.search(r"\bnan\b", said(report) + report.to_html())


def test_report_keeps_model_interval_when_only_baseline_errors_drift():
    signal = 1000 * np.sin(np.arange(300) / 20)
    table = visits(300, day=np.arange(300), a=signal, y=signal + noise(300))
    report = quick(table, time="day", model=LinearRegression())
    assert report.drifting == ("baseline",) and report.comparison is None
    assert report.score.low < 1 < report.score.high
    assert "the baseline's errors drift" in first_screen(report)


def test_only_likely_times_are_guessed():
    def guess(table):
        return likely_time(table, Schema.of(table).kinds)

    plain = visits(id=ROW, year=ROW % 7, birth_date=DAYS)
    assert (guess(plain), guess(plain.assign(Year=2000 + ROW // 10))) == (None, "Year")
    assert "'day' seems to say when" in said(quick(visits(day=DAYS)))
