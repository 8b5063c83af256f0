import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import lessonlib as ll
from tests.core import trials

losses = st.lists(st.floats(0, 1e6).map(lambda x: round(x, 3)), min_size=2, max_size=40)


@given(losses)
def test_the_standard_error_is_scipys_and_the_interval_is_sane(values):
    e = ll.estimate_error(values)
    assert e.mean == pytest.approx(np.mean(values))
    assert e.standard_error == pytest.approx(np.std(values) / np.sqrt(len(values)), abs=1e-8)
    assert 0 <= e.low <= e.mean <= e.high < np.inf
    assert e == ll.estimate_error(values)


def test_the_interval_is_the_bootstrap_t_of_a_plain_loop_with_the_tail_allowance():
    rng = np.random.default_rng(5)
    values = rng.normal(size=60) ** 2
    draws = rng.choice(values, (20_000, 60))
    t = (draws.mean(axis=1) - values.mean()) / stats.sem(draws, axis=1, ddof=0)
    error = stats.sem(values, ddof=0)
    expected = values.mean() - np.quantile(t, [0.975, 0.025]) * error
    expected[1] += 2 * (values.max() - values.mean()) / 60
    e = ll.estimate_error(values)
    assert [e.low, e.high] == pytest.approx(expected, abs=0.2 * error)


def test_a_long_test_set_gets_the_normal_interval():
    e = ll.estimate_error(np.sort(np.random.default_rng(0).normal(size=50_000) ** 2))
    reach = np.array([e.mean - e.low, e.high - e.mean]) / e.standard_error
    assert reach == pytest.approx([1.96, 1.96], abs=0.15)


@given(n=st.integers(2, 300), data=st.data())
def test_an_error_rate_gets_scipys_exact_interval(n, data):
    wrong = data.draw(st.integers(0, n))
    e = ll.estimate_error(np.arange(n) < wrong)
    assert (e.low, e.high) == pytest.approx(stats.binomtest(wrong, n).proportion_ci())


def test_no_errors_in_twenty_is_not_plus_or_minus_zero():
    e = ll.estimate_error([0] * 20)
    assert (e.low, round(e.high, 3)) == (0, 0.168)


def test_the_verdict_on_right_and_wrong_answers_is_the_exact_test():
    for only_a in range(26):
        for only_b in range(26):
            counts = [only_a, only_b, 3, 30]
            c = ll.compare_losses(np.repeat([1, 0, 1, 0], counts), np.repeat([0, 1, 1, 0], counts))
            differ = only_a + only_b and stats.binomtest(only_a, only_a + only_b).pvalue < 0.05
            assert c.better == (("a" if only_a < only_b else "b") if differ else None)


@given(losses, st.integers(0, 99))
def test_swapping_the_models_mirrors_the_answer(a, seed):
    b = np.random.default_rng(seed).permutation(a) * 1.5
    ab, ba = ll.compare_losses(a, b), ll.compare_losses(b, a)
    assert (ab.mean, ab.low, ab.high) == pytest.approx((-ba.mean, -ba.high, -ba.low), abs=1e-6)
    assert ab.better == {"a": "b", "b": "a", None: None}[ba.better]


@given(losses)
def test_a_model_against_itself_cannot_be_ranked(a):
    c = ll.compare_losses(a, np.array(a) * 3 / 3)
    assert c.better is None and np.isfinite([c.low, c.high]).all() and c.p_value > 0.99
    assert "Cannot tell" in str(c)


def test_a_clearly_better_model_is_named():
    a = np.random.default_rng(0).normal(size=200) ** 2
    assert ll.compare_losses(a, 2 * a).better == "a"


def test_with_groups_the_standard_error_comes_from_leaving_each_out():
    misses, groups = trials.grouped_misses(np.random.default_rng(0), 25)
    losses, names = misses**2, [f"patient {g}" for g in groups]
    moves = [losses[groups != g].mean() - losses.mean() for g in range(25)]
    expected = pytest.approx(24 / 25 * np.linalg.norm(moves))
    assert ll.estimate_error(losses, groups=names).standard_error == expected
    assert ll.compare_losses(losses + 1, 0 * losses + 1, groups=names).standard_error == expected


def test_copies_of_a_row_add_no_certainty_once_grouped():
    values = np.random.default_rng(0).normal(size=30) ** 2
    copied = ll.estimate_error(np.repeat(values, 7), groups=np.repeat(range(30), 7))
    assert copied.standard_error == pytest.approx(ll.estimate_error(values).standard_error)


def test_compare_runs_uses_nadeau_and_bengios_variance():
    # Rows, test rows and splits all differ, so that no two can be confused.
    models = {"a": ll.Line(), "b": ll.BinnedTable(5, low=18, high=43)}
    runs = ll.reshuffle(models, *ll.diabetes_bmi(), n_test=70, n_splits=13)
    differences = runs["a"].test - runs["b"].test
    error = stats.tstd(differences) * np.sqrt(1 / 13 + 70 / 372)
    c = ll.compare_runs(runs["a"], runs["b"])
    assert c.standard_error == pytest.approx(error)
    assert (c.low, c.high) == pytest.approx(stats.t.interval(0.95, 12, differences.mean(), error))
    assert ll.compare_runs(runs["a"], runs["a"]).better is None


@pytest.mark.slow
@pytest.mark.parametrize("n", [20, 60])
@pytest.mark.parametrize("kind", trials.LOSSES)
def test_intervals_cover_at_least_93_percent(kind, n):
    coverage = trials.coverage(kind, n, repeats=trials.REPEATS)
    assert coverage.rate >= 0.93 and coverage.relative_width < 1.5


@pytest.mark.slow
@pytest.mark.parametrize("kind", trials.OF_A_MISS)
def test_grouped_rows_need_their_groups(kind):
    coverage = trials.grouped_coverage(kind, 20, repeats=trials.REPEATS)
    assert coverage.rate >= 0.93 and coverage.relative_width < 2.2
    assert trials.grouped_coverage(kind, 20, repeats=100, use_groups=False).rate < 0.9


@pytest.mark.slow
@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("kind", trials.OF_A_MISS)
def test_tied_models_are_ranked_at_most_6_percent_of_the_time(kind, grouped):
    assert trials.tied_losses_ranked(kind, 30, trials.REPEATS, grouped=grouped) <= 0.06
    assert trials.tied_losses_ranked(kind, 30, 100, grouped=grouped, scale_a=0.25) >= 0.8


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["squared", "0/1"])
@pytest.mark.parametrize(("share", "max_width"), [(0.5, 2.2), (0.9, 5)])
def test_intervals_hold_when_one_group_has_most_rows(kind, share, max_width):
    groups = trials.uneven_groups(share)
    coverage, ranked = trials.with_fixed_groups(kind, groups, trials.REPEATS // 4)
    assert coverage.rate >= 0.93 and coverage.relative_width < max_width
    assert ranked <= 0.06


@pytest.mark.parametrize("groups", trials.FEW_LARGE)
def test_an_error_rate_allows_for_a_large_bad_group_that_the_test_set_lacks(groups):
    wrong = np.random.default_rng(0).random((200, groups.max() + 1)) < 0.15
    estimates = [ll.estimate_error(each[groups] * 1.0, groups=groups) for each in wrong]
    coverage = trials.summarize_coverage(estimates, 0.15)
    assert coverage.rate >= 0.93 and coverage.relative_width < 2


def test_an_index_that_says_nothing_is_matched_by_position():
    a, b = pd.Series([1.0, 5, 2], index=[70, 3, 12]), pd.Series([2.0, 2, 4])
    assert ll.compare_losses(a, b) == ll.compare_losses(list(a), list(b))


@pytest.mark.slow
def test_tied_lines_are_ranked_at_most_6_percent_of_the_time():
    assert max(trials.tied_runs_ranked(repeats=trials.REPEATS).values()) <= 0.06
    assert min(trials.tied_runs_ranked(repeats=50, weights=(2, 1)).values()) >= 0.9


series, pairs = pd.Series([1.0, 2, 4, 8]), np.arange(442) // 2


def runs(**options):
    return ll.reshuffle({"": ll.Line()}, *ll.diabetes_bmi(), **{"n_test": 89} | options)[""]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ll.estimate_error([]), "losses is empty"),
        (lambda: ll.estimate_error([4.0]), "at least 2 examples"),
        (lambda: ll.estimate_error([1, np.nan]), "NaN or infinite in 1 of 2 rows"),
        (lambda: ll.estimate_error(np.ones((3, 3))), r"shape \(3, 3\)"),
        (lambda: ll.estimate_error([1, 2], groups=[7, 7]), "at least 2 groups"),
        (lambda: ll.estimate_error([1, 2], groups=["a", None]), "groups is missing"),
        (lambda: ll.estimate_error([1, 2], groups=[1, 2, 3]), "groups has 3 rows"),
        (lambda: ll.compare_losses([1, 2], [1, 2, 3]), "losses_a has 2 rows but losses_b has 3"),
        (lambda: ll.estimate_error(pd.to_timedelta([1, None, 3], "s")), "NaT"),
        (lambda: ll.estimate_error([1.5, pd.NaT]), "only numbers"),
        (lambda: ll.estimate_error([1, 2], groups=["a", np.nan]), "groups is missing"),
        (lambda: ll.compare_losses(series, series[::-1]), "same index in a different order"),
        (lambda: ll.compare_losses(series[1:3], series[2:]), "different indexes"),
        (lambda: ll.estimate_error(series, groups=series[::-1]), "losses and groups have"),
        (lambda: ll.compare_runs(runs(n_splits=2), runs(n_splits=2, groups=pairs)), "differ"),
        (lambda: ll.compare_runs([1, 2], [1, 2]), "reshuffle result"),
        (lambda: ll.compare_runs(runs(), runs(seed=1)), "differ in their splits"),
        (lambda: ll.compare_runs(runs(n_splits=1), runs(n_splits=1)), "n_splits of 2 or more"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
