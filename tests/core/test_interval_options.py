"""Confidence levels, bounds, p-values and JSON, on every call about a mean."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_validate
from sklearn.tree import DecisionTreeClassifier

import lessonlib as ll
from tests.core import trials

levels = st.sampled_from([0.5, 0.8, 0.95, 0.99])
X, Y = make_classification(120, 5, random_state=0)
MODELS = {"linear": LogisticRegression(), "tree": DecisionTreeClassifier(random_state=0)}


@st.composite
def paired_losses(draw):
    """Two models' losses, 0/1 or continuous, and perhaps groups."""
    rng, n = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(4, 60))
    a, b = rng.normal(size=(2, n)) ** 2 * [[1], [draw(st.floats(1, 6))]]
    groups = draw(st.sampled_from([None, np.arange(n) // 2]))
    return (a > 1, b > 1, groups) if draw(st.booleans()) else (a, b, groups)


@given(paired_losses(), levels)
def test_p_value_is_below_alpha_exactly_if_a_model_is_better(losses, level):
    a, b, groups = losses
    c = ll.compare_losses(a, b, groups=groups, confidence_level=level)
    assert 0 <= c.p_value <= 1
    assert (c.p_value < 1 - level) == (c.better is not None)


@given(paired_losses(), st.sampled_from([1e-6, 0.01, 100, 1e9]))
def test_rescaling_losses_rescales_the_intervals_and_keeps_the_verdict(losses, scale):
    a, b, groups = losses
    c, scaled = (ll.compare_losses(k * a, k * b, groups=groups) for k in (1, scale))
    assert scaled.better == c.better and scaled.p_value == pytest.approx(c.p_value, rel=1e-4)
    if b.any():
        e, scaled = (ll.estimate_error(k * b, groups=groups) for k in (1, scale))
        assert [scaled.low, scaled.high] == pytest.approx([scale * e.low, scale * e.high])


@given(paired_losses())
def test_a_higher_confidence_level_gives_a_wider_interval(losses):
    a, _, groups = losses
    narrow, wide = (ll.estimate_error(a, groups=groups, confidence_level=c) for c in (0.8, 0.99))
    assert wide.low <= narrow.low <= narrow.high <= wide.high
    assert wide.high - wide.low > narrow.high - narrow.low and "99% interval" in repr(wide)


@given(st.integers(0, 40), st.integers(0, 40), st.integers(2, 500))
def test_p_value_of_right_and_wrong_answers_is_scipys_exact_one(only_a, only_b, ties):
    counts = [only_a, only_b, ties]
    c = ll.compare_losses(np.repeat([1, 0, 0], counts), np.repeat([0, 1, 0], counts))
    expected = stats.binomtest(only_a, only_a + only_b).pvalue if only_a + only_b else 1
    assert c.p_value == pytest.approx(expected)


@pytest.mark.parametrize("counts", [(7, 1, 92), (30, 20, 50), (0, 3, 9), (4, 4, 0)])
def test_mcnemar_interval_is_gaffkes_by_direct_simulation(counts):
    positive, negative, zero, extra = (
        np.random.default_rng(0).gamma([*counts, 1], size=(10**5, 4)).T
    )
    total = positive + negative + zero + extra
    expected = [
        np.quantile((positive - negative - extra) / total, 0.025),
        np.quantile((positive - negative + extra) / total, 0.975),
    ]
    c = ll.compare_losses(np.repeat([1, 0, 0], counts), np.repeat([0, 1, 0], counts))
    assert [c.low, c.high] == pytest.approx(expected, abs=0.02 * (c.high - c.low))


def test_p_value_of_normal_differences_is_near_the_paired_t_tests():
    a, b = np.random.default_rng(0).normal([[0.3], [0]], size=(2, 200))
    expected, actual = stats.ttest_rel(a, b).pvalue, ll.compare_losses(a, b).p_value
    assert expected * 0.999 <= actual < expected + 0.01


def test_groups_of_copies_get_the_exact_interval_of_the_groups():
    e = ll.estimate_error(np.repeat(np.arange(20) < 4, 7), groups=np.repeat(range(20), 7))
    assert e.method == "Gaffke"
    assert (e.low, e.high) == pytest.approx(stats.binomtest(4, 20).proportion_ci(), abs=0.015)


@given(st.lists(st.integers(1, 30), min_size=2, max_size=12), st.integers(0, 99), st.floats(0, 1))
def test_one_more_mistake_never_lowers_the_upper_limit(sizes, seed, rate):
    groups, rng = np.repeat(range(len(sizes)), sizes), np.random.default_rng(seed)
    wrong = rng.random(len(groups)) < rate
    before = ll.estimate_error(wrong, groups=groups)
    wrong[rng.integers(len(wrong))] = True
    assert ll.estimate_error(wrong, groups=groups).high >= before.high


@given(st.lists(st.floats(2, 5), min_size=2, max_size=9), st.sampled_from([5, np.inf]))
def test_intervals_stay_inside_their_bounds(losses, high):
    e = ll.estimate_error(losses, bounds=(2, high))
    assert 2 <= e.low <= e.high <= high
    c = ll.compare_losses(losses, losses[::-1], bounds=(2, high))
    assert 2 - high <= c.low <= c.high <= high - 2


def test_scores_in_which_one_means_correct_are_not_read_as_losses():
    good, bad = np.arange(100) < 90, np.arange(100) < 60
    c = ll.compare_losses(good, bad, greater_is_better=True)
    assert c.better == "a" and "Higher is better" in repr(c)


def test_to_dict_holds_only_json_types():
    runs = ll.reshuffle(MODELS, X, Y, n_test=30, n_splits=3, groups=np.arange(120) // 2)
    comparison = ll.compare_runs(*runs.values())
    for result in ll.estimate_error([1, 2, 4]), comparison, runs["tree"]:
        assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
    assert comparison.to_dict()["better"] == comparison.better
    assert runs["tree"].to_dict()["gap"] == runs["tree"].gap.tolist()


def test_compare_cv_scores_applies_the_corrected_t_test_to_cross_validate():
    a, b = (cross_validate(model, X, Y, cv=KFold(6)) for model in MODELS.values())
    differences = a["test_score"] - b["test_score"]
    t = differences.mean() / (stats.tstd(differences) * np.sqrt(1 / 6 + 20 / 100))
    c = ll.compare_cv_scores(a, b, n_train=100, n_test=20, confidence_level=0.9)
    assert c.p_value == pytest.approx(2 * stats.t.sf(abs(t), 5))
    assert c.high - c.mean == pytest.approx(stats.t.ppf(0.95, 5) * c.standard_error)

    high, low = [0.9, 0.91, 0.92], [0.5, 0.52, 0.51]
    assert ll.compare_cv_scores(high, low, n_train=2, n_test=1).better == "a"
    assert (
        ll.compare_cv_scores(high, low, n_train=2, n_test=1, greater_is_better=False).better == "b"
    )


@pytest.mark.parametrize("scoring", ["roc_auc", "neg_log_loss"])
def test_reshuffle_scores_as_cross_validate_does(scoring):
    runs = ll.reshuffle(MODELS, X, Y, n_test=40, n_splits=4, scoring=scoring)
    splits = [ll.split(len(Y), 40, seed) for seed in range(4)]
    for name, model in MODELS.items():
        expected = cross_validate(model, X, Y, cv=splits, scoring=scoring, return_train_score=True)
        assert runs[name].test == pytest.approx(expected["test_score"])
        assert runs[name].gap == pytest.approx(expected["train_score"] - expected["test_score"])
    assert ll.compare_runs(*runs.values()).greater_is_better


def test_sample_size_is_that_of_statsmodels_for_the_t_test():
    from statsmodels.stats.power import TTestPower

    pilot = np.random.default_rng(0).normal(size=50)
    expected = TTestPower().solve_power(0.4 / pilot.std(ddof=1), alpha=0.01, power=0.9)
    options = {"difference": 0.4, "power": 0.9, "confidence_level": 0.99}
    assert ll.estimate_sample_size(pilot, 0 * pilot, **options) == pytest.approx(expected, abs=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "difference", "group_size"), [("0/1", 0.08, 1), ("0/1", 0.08, 5), ("squared", 0.3, 1)]
)
def test_a_test_set_of_the_planned_size_has_about_the_planned_power(kind, difference, group_size):
    power = trials.simulate_planned_power(kind, difference, 400, group_size)
    assert power == pytest.approx(0.8, abs=0.07)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ll.estimate_error([1, 2], confidence_level=95), "from 0.5 to 0.9999.*got 95"),
        (lambda: ll.estimate_error([1, 2], confidence_level=0.05), "confidence_level"),
        (lambda: ll.estimate_error([1, 2], bounds=(0, 1)), "got values from 1 to 2"),
        (lambda: ll.estimate_error([1, 2], bounds=3), r"bounds must be \(low, high\)"),
        (lambda: ll.compare_losses([1, 2], [1, 3], greater_is_better="no"), "True or False"),
        (lambda: ll.compare_cv_scores([1], [2], n_train=9, n_test=1), "at least 2 folds"),
        (lambda: ll.compare_cv_scores([1, 2], [2, 1], n_train=0, n_test=1), "n_train must"),
        (
            lambda: ll.compare_cv_scores({"test_a": 1, "test_b": 1}, [], n_train=9, n_test=1),
            "test_a",
        ),
        (lambda: ll.estimate_sample_size([1, 0], [1, 0], difference=0.1), "larger pilot"),
        (lambda: ll.estimate_sample_size([1, 0], [0, 0], difference=2), "difference=0.02"),
        (lambda: ll.estimate_sample_size([1, 0], [0, 0], difference=0.1, power=80), "power must"),
        (lambda: ll.reshuffle(MODELS, X, Y, n_test=9, loss="squared", scoring="f1"), "not both"),
    ],
)
def test_invalid_option_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
