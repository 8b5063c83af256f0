"""Multiclass scores get the bias-corrected jackknife, and allow for classes without rows."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn import metrics

import lessonlib as ll
from tests.scoring.trials import Population, simulate_macro_coverage, simulate_macro_ranking

UNIFORM, ZIPF = Population(100, 400), Population(100, 400, exponent=1)
compute_macro_f1 = partial(metrics.f1_score, average="macro")


def draw_sample(population):
    rng = np.random.default_rng(0)
    y = population.draw_labels(rng)
    return y, population.draw_predictions(rng, y)


def draw_probabilities(y, class_count):
    logits = np.random.default_rng(0).normal(2.5 * np.eye(class_count)[y])
    return special.softmax(logits, axis=1)


@pytest.mark.parametrize("groups", [None, np.arange(90) // 3])
def test_macro_f1_interval_contains_the_bias_corrected_jackknife_interval(groups):
    y, predictions = draw_sample(Population(15, 90))
    units = np.arange(90) if groups is None else groups
    unit_count, value = units.max() + 1, compute_macro_f1(y, predictions)
    left_out = np.array(
        [compute_macro_f1(y[units != unit], predictions[units != unit]) for unit in set(units)]
    )
    pseudovalues = unit_count * value - (unit_count - 1) * left_out
    low, high = stats.ttest_1samp(pseudovalues, 0).confidence_interval()
    estimate = ll.estimate_score(y, predictions, "f1_macro", groups=groups)
    assert estimate.method == "bias-corrected jackknife"
    assert estimate.standard_error == pytest.approx(stats.sem(pseudovalues), rel=0.01)
    assert estimate.low <= low and high <= estimate.high <= high + 0.04


def test_custom_macro_average_gets_the_same_interval_as_the_named_one():
    y, predictions = draw_sample(Population(20, 60, exponent=1))
    named = ll.estimate_score(y, predictions, "f1_macro")
    custom = ll.estimate_score(y, predictions, lambda y, p: compute_macro_f1(y, p))
    assert (custom.low, custom.high) == pytest.approx((named.low, named.high))


def test_nonsmooth_custom_function_gets_the_bootstrap_standard_error():
    def compute_median_recall(y, predictions):
        sizes = np.bincount(y)
        return np.median(np.bincount(y, y == predictions)[sizes > 0] / sizes[sizes > 0])

    # Every recall is 0.8, so no leave-one-out sample changes the median.
    y = np.repeat(np.arange(9), 10)
    predictions = np.where(np.arange(90) % 5, y, (y + 1) % 9)
    expected = stats.bootstrap(
        (y, predictions), compute_median_recall, paired=True, method="basic", n_resamples=500, rng=0
    )
    estimate = ll.estimate_score(y, predictions, compute_median_recall)
    assert estimate.standard_error == pytest.approx(expected.standard_error, rel=0.15)


def test_bundled_jackknife_matches_the_exact_one(monkeypatch):
    y, predictions = draw_sample(Population(100, 1500))
    exact = ll.estimate_score(y, predictions, "f1_macro")
    monkeypatch.setattr("lessonlib.scoring.resampled.DRAWS", 300)
    bundled = ll.estimate_score(y, predictions, "f1_macro")
    assert bundled != exact
    assert (bundled.low, bundled.high) == pytest.approx((exact.low, exact.high), abs=0.005)


def test_upper_limit_allows_any_recall_for_classes_without_rows():
    y = np.repeat([0, 1, 2], 200)
    predictions = np.r_[[3] * 5, y[5:]]
    estimate = ll.estimate_score(y, predictions, "recall_macro")
    assert estimate.score == pytest.approx((0.975 + 2) / 4) and estimate.high > 0.99
    assert estimate.low > 0.7


@pytest.mark.parametrize(
    "name", ["roc_auc_ovo", "roc_auc_ovo_weighted", "roc_auc_ovr", "average_precision"]
)
def test_absent_class_changes_neither_ranking_score_nor_interval(name):
    y = np.random.default_rng(0).choice([0, 1, 3, 4], 300)
    frame = pd.DataFrame(draw_probabilities(y, 5))
    frame[2] = 0.0
    frame = frame.div(frame.sum(axis=1), axis=0)
    estimate = ll.estimate_score(y, frame, name)
    expected = ll.estimate_score(y, frame.drop(columns=2), name)
    assert (estimate.score, estimate.low, estimate.high) == pytest.approx(
        (expected.score, expected.low, expected.high), abs=0.003
    )
    assert estimate.notes == ("No row of y has the class 2.",)


@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_one_vs_one_auc_matches_scikit_learn_with_uneven_and_absent_classes(average):
    y = np.random.default_rng(0).choice([0, 1, 3, 4], 200, p=[0.6, 0.25, 0.1, 0.05])
    probabilities = draw_probabilities(y, 5)
    function = partial(metrics.roc_auc_score, multi_class="ovo", average=average, labels=range(5))
    estimate = ll.estimate_score(y, probabilities, function)
    assert estimate.score == pytest.approx(function(y, probabilities))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scoring", "population", "max_width"),
    [
        ("f1_macro", Population(5, 400), 0.1),
        ("f1_macro", UNIFORM, 0.2),
        ("f1_macro", ZIPF, 0.28),
        ("recall_macro", ZIPF, 0.4),
        ("precision_macro", ZIPF._replace(skill=(0.9, 0.3), guesses_by_frequency=True), 0.42),
    ],
)
def test_macro_average_coverage(scoring, population, max_width):
    rate, width = simulate_macro_coverage(scoring, population, 150)
    assert rate >= 0.9 and width < max_width


@pytest.mark.slow
def test_macro_comparison_rarely_ranks_tied_models_and_detects_a_difference():
    # The true macro recalls are equal, but the estimates have different biases.
    tied = ZIPF._replace(guesses_by_frequency=True)
    assert simulate_macro_ranking("recall_macro", ZIPF, tied, 100)[0] <= 0.06
    assert simulate_macro_ranking("f1_macro", ZIPF, ZIPF._replace(skill=(0.5, 0.5)), 50)[0] >= 0.75
