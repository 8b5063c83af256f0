"""The scores' intervals agree with independent ones, and keep their promises."""

import tracemalloc

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

import lessonlib as ll
from tests.core.trials import REPEATS, uneven_groups
from tests.scoring import trials

rng = np.random.default_rng(0)
y = (rng.random(1500) < 0.4).astype(int)
a, b = y + rng.normal(size=(2, len(y)))


@pytest.mark.parametrize("name", ["roc_auc", "average_precision", "f1", "balanced_accuracy"])
def test_with_many_rows_the_interval_is_that_of_a_plain_bootstrap(name):
    given = a if name in trials.RANKING else (a > 0.5).astype(int)
    draws = np.random.default_rng(1).integers(len(y), size=(200, len(y)))
    error = np.std([trials.METRICS[name](y[rows], given[rows]) for rows in draws])
    e = ll.estimate_score(y, given, name)
    reaches = [e.standard_error, (e.score - e.low) / 1.96, (e.high - e.score) / 1.96]
    assert reaches == pytest.approx([error] * 3, rel=0.25)


def test_two_aucs_are_paired_as_in_delongs_formula():
    close = a + 0.3 * b
    pairs = [s[y == 1, None] > s[y == 0] for s in (a, close)]
    lead = pairs[0] * 1.0 - pairs[1]
    error = np.hypot(stats.sem(lead.mean(axis=0)), stats.sem(lead.mean(axis=1)))
    c = ll.compare_scores(y, a, close, "roc_auc")
    assert c.standard_error == pytest.approx(error, rel=0.1) and c.better == "b"
    assert ll.compare_scores(y, a, np.exp(a), "roc_auc").better is None


def test_recall_and_precision_get_the_exact_interval():
    y, guesses = np.repeat([1, 1, 0, 0], [9, 11, 4, 976]), np.repeat([1, 0, 1, 0], [9, 11, 4, 976])
    for name, n in ("recall", 20), ("precision", 13):
        e = ll.estimate_score(y, guesses, name)
        assert (e.low, e.high) == pytest.approx(stats.binomtest(9, n).proportion_ci())


@pytest.mark.parametrize("scoring", [*trials.METRICS, lambda y, p: np.mean(p[y == 1])])
def test_a_perfect_score_on_twenty_positives_is_not_certain(scoring):
    y = np.arange(400) < 20
    e = ll.estimate_score(
        y, y + np.linspace(0, 0.1, 400) if scoring in trials.RANKING else y, scoring
    )
    assert e.score == e.high == 1 and 0.8 < e.low < 0.96


def test_with_groups_the_standard_error_is_the_jackknifes():
    groups = uneven_groups(0.5, len(y), 12)
    e = ll.estimate_score(y, a, "roc_auc", groups=[f"firm {g}" for g in groups])
    moves = [metrics.roc_auc_score(y[groups != g], a[groups != g]) - e.score for g in range(12)]
    assert e.standard_error == pytest.approx(np.sqrt(11 / 12) * np.linalg.norm(moves))


def test_copies_of_a_row_add_no_certainty_once_grouped():
    rows = np.repeat(np.arange(200), 6)
    once = ll.estimate_score(y[:200], a[:200], "roc_auc")
    copied = ll.estimate_score(y[rows], a[rows], "roc_auc", groups=rows)
    assert (copied.low, copied.high) == pytest.approx((once.low, once.high), abs=0.015)


@pytest.mark.parametrize("name", ["roc_auc", "recall", "f1"])
def test_positives_in_one_group_alone_tell_nothing(name):
    groups = np.where(y, 0, np.arange(len(y)) % 9)
    good, bad = (y * 1.0, 0 * a) if name == "roc_auc" else (y, 0 * y)
    e = ll.estimate_score(y, good, name, groups=groups)
    assert (e.low, e.high) == (0, 1) and "interval 0" in repr(e)
    assert ll.compare_scores(y, good, bad, name, groups=groups).better is None


@pytest.mark.slow
@pytest.mark.parametrize("name", trials.METRICS)
def test_intervals_hold_from_twenty_positives(name):
    coverage = trials.coverage(name, 0.95, 20, 200, REPEATS // 2)
    assert coverage.rate >= 0.93 and coverage.relative_width < 1.5


@pytest.mark.slow
@pytest.mark.parametrize("name", ["roc_auc", "f1", "recall"])
def test_tied_models_are_seldom_ranked_and_a_clear_lead_is_found(name):
    assert trials.ranked(name, 0.9, 20, 200, REPEATS // 2) <= 0.06
    assert trials.ranked(name, 0.97, 100, 400, 10, auc_b=0.7) >= 0.9


@pytest.mark.slow
def test_a_useless_models_average_precision_is_held_too():
    coverage = trials.coverage("average_precision", 0.5, 20, 200, REPEATS // 4)
    assert coverage.rate >= 0.93 and coverage.relative_width < 1.6


@pytest.mark.slow
def test_auc_interval_covers_when_one_group_has_half_of_the_rows():
    coverage = trials.coverage("roc_auc", 0.85, 120, 600, REPEATS // 5, uneven_groups(0.5))
    assert coverage.rate >= 0.93 and coverage.relative_width < 3


@pytest.mark.slow
def test_tied_models_are_seldom_ranked_when_one_group_has_most_rows():
    assert trials.ranked("f1", 0.85, 120, 600, REPEATS // 5, uneven_groups(0.9)) <= 0.06


def test_memory_is_a_few_hundred_bytes_a_row():
    rows = np.arange(60_000) % len(y)
    scores = np.random.default_rng(0).normal(y[rows])
    tracemalloc.start()
    ll.estimate_score(y[rows], scores, "roc_auc")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25e6
