"""What the lesson on confidence intervals says in general holds beyond the seeds that it shows."""

from math import comb

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

import lessonlib as ll
from book._values.intervals import GIVEN
from lessonlib.experiments import coverage
from lessonlib.explorers.coverage import coverage_explorer
from tests.lessons.taught import function_of

each_seed = pytest.mark.parametrize("seed", [1, 2, 3])


def test_the_simulated_recipes_are_those_that_the_lesson_teaches():
    usual, plain = (function_of("intervals", f"{n}_interval") for n in ("usual", "bootstrap"))
    found = coverage.intervals("squared", 20, 1)
    for at, losses in enumerate(coverage.draw_test_sets("squared", 20, 1)[:2]):
        e = ll.estimate_error(losses)
        assert found["usual"][:, at] == pytest.approx(usual(losses))
        assert found["plain"][:, at] == pytest.approx(plain(lambda r, x=losses: x[r].mean(), 20))
        allowance = 2 * (losses.max() - losses.mean()) / 20
        assert found["best"][:, at] == pytest.approx([e.low, e.high - allowance], rel=0.05)
    for wrong in 0, 3, 20:
        exact = coverage.exact(np.arange(20)[None] < wrong)[:, 0]
        assert exact == pytest.approx(stats.binomtest(wrong, 20).proportion_ci())


@each_seed
def test_means_settle_into_a_bell(seed):
    means = [coverage.draw_test_sets("squared", n, seed, 4000).mean(axis=1) for n in (1, 10, 89)]
    skews = stats.skew(means, axis=1)
    assert skews[0] > 1.5 > skews[1] > 0.4 > skews[2]


@each_seed
def test_small_test_sets_miss_too_often_and_too_low_until_the_bootstrap_t(seed):
    small, truth = coverage.coverage("squared", 20, seed), coverage.TRUTH["squared"]
    assert [small["usual"], small["plain"]] == pytest.approx([0.9, 0.9], abs=0.03)
    assert small["best"] >= 0.93
    low, high = coverage.intervals("squared", 20, seed)["usual"]
    assert np.sum(high < truth) > 5 * np.sum(low > truth)
    large = coverage.two_standard_errors(coverage.draw_test_sets("squared", 200, seed))
    assert coverage.holds(large, truth).mean() == pytest.approx(0.95, abs=0.02)


@each_seed
def test_positives_set_the_width(seed):
    def width(n, n_frauds):
        sets = [coverage.payments(n, n_frauds, 10 * seed + i) for i in range(2)]
        return sum((e := ll.estimate_score(*each, "roc_auc")).high - e.low for each in sets)

    few = width(1000, 20)
    assert width(10_000, 20) > 0.85 * few and width(1000, 200) < 0.55 * few


@each_seed
def test_the_share_of_frauds_moves_precision_and_accuracy_but_not_recall_or_auc(seed):
    def scores(n_frauds):
        fraud, risk = coverage.payments(40_000, n_frauds, seed)
        flagged = risk > coverage.THRESHOLD
        auc = roc_auc_score(fraud, risk)
        return flagged[fraud].mean(), auc, fraud[flagged].mean(), np.mean(fraud == flagged)

    recall, auc, precision, accuracy = np.subtract(scores(8000), scores(800))
    assert max(abs(recall), abs(auc)) < 0.05 < min(precision, -accuracy)


@each_seed
def test_hundreds_of_losses_are_too_few_with_rare_mistakes_or_huge_losses(seed):
    rng = np.random.default_rng(seed)
    for sets, truth in (rng.random((1000, 200)) < 0.01, 0.01), (rng.standard_t(3, (1000, 200)), 3):
        assert coverage.holds(coverage.two_standard_errors(sets**2), truth).mean() < 0.9


@each_seed
def test_the_bootstrap_fails_for_the_largest_loss(seed):
    sets = coverage.draw_test_sets("squared", 89, seed)
    losses = sets[0]
    taught = function_of("intervals", "bootstrap_interval")
    assert taught(lambda rows: losses[rows].max(), 89)[1] == losses.max()
    assert np.mean(sets.max(axis=1) == coverage.POPULATION.max()) < 0.3


@pytest.mark.parametrize("n", [5, 20, 200])
def test_the_exact_interval_never_falls_short(n):
    wrong, rates = np.arange(n + 1), np.linspace(0.001, 0.999, 500)[:, None]
    ends = coverage.exact(np.arange(n) < wrong[:, None])
    held = (stats.binom.pmf(wrong, n, rates) * coverage.holds(ends, rates)).sum(axis=1)
    assert held.min() >= 0.95 and (n > 20 or held.mean() > 0.97)


@pytest.mark.parametrize(("hits", "n"), [(0, 20), (17, 24), (20, 20), (26, 1000)])
def test_the_taught_exact_interval_is_scipys(hits, n):
    taught = function_of("intervals", "exact_interval")
    taught.__globals__["comb"] = comb
    assert taught(hits, n) == pytest.approx(stats.binomtest(hits, n).proportion_ci(), abs=1e-4)


@pytest.mark.parametrize("n", [60, 200, 1000])
def test_two_standard_errors_serve_for_a_share_with_enough_of_each_answer(n):
    wrong, rates = np.arange(n + 1), np.linspace(GIVEN["enough"] / n, 0.5, 200)[:, None]
    ends = coverage.two_standard_errors(np.arange(n) < wrong[:, None])
    assert (stats.binom.pmf(wrong, n, rates) * coverage.holds(ends, rates)).sum(axis=1).min() > 0.93


def test_the_short_form_is_a_little_high_and_close_from_a_hundred():
    ratios = [3.7 / n / ll.estimate_error(np.zeros(n)).high for n in (20, 100, 1000)]
    assert 1.15 > ratios[0] > 1.03 > ratios[1] > ratios[2] > 1


def test_the_explorer_shows_what_the_reader_is_told_to_look_for():
    states = coverage_explorer(seed=1).states

    def missed(kind, size, recipe):
        state = states["kinds"][kind]["bySize"][size][recipe]
        return (state["tooLow"] + state["tooHigh"]) / states["total"]

    assert missed("squared", 0, "usual") > 0.1 > 0.07 > missed("squared", -1, "usual")
    assert missed("squared", 0, "plain") > 0.1 > 0.07 > missed("squared", 0, "best")
    assert min(missed("rare", 0, "usual"), missed("rare", 0, "plain")) > 0.5
    assert max(missed("rare", size, "best") for size in range(len(states["sizes"]))) < 0.05
