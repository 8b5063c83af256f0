"""``rank_models`` agrees with independent tests, keeps the best model, and refuses bad tables."""

import json
from itertools import product

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy import stats

import lessonlib as ll
from tests.scoring.ranking_trials import SCORES, draw_scores, simulate_retention

NAMES = ["weak", "middle", "good", "best"]
TABLE = pd.DataFrame(
    draw_scores("50% correct", np.random.default_rng(0), 300, [-1, 0, 0.95, 1]).T, columns=NAMES
)


def test_rank_models_orders_the_models_and_gives_each_its_exact_interval():
    frame = ll.rank_models(TABLE).to_frame()
    assert frame["score"].to_dict() == pytest.approx(TABLE.mean().to_dict())
    assert frame["score"].is_monotonic_decreasing and set(frame.index[:2]) == {"good", "best"}
    expected = stats.binomtest(int(TABLE["weak"].sum()), 300).proportion_ci()
    assert frame.loc["weak", ["low", "high"]].tolist() == pytest.approx(expected)
    assert frame[["best_rank", "worst_rank"]].values.tolist() == [[1, 2], [1, 2], [3, 3], [4, 4]]


def test_two_models_are_separated_when_mcnemars_test_clearly_separates_them():
    for only_a, only_b in product(range(14), repeat=2):
        counts = [only_a, only_b, 20]
        scores = {"a": np.repeat([1, 0, 1], counts), "b": np.repeat([0, 1, 1], counts)}
        p_value = stats.binomtest(only_a, only_a + only_b).pvalue if only_a + only_b else 1
        if not 0.035 < p_value < 0.065:  # nearer than this, the bootstrap's own noise decides
            assert len(ll.rank_models(scores).confidence_set) == 1 + (p_value > 0.05)


@given(st.sampled_from(list(SCORES)), st.integers(0, 99), st.integers(1, 6), st.integers(2, 60))
def test_ranks_are_coherent_and_do_not_depend_on_sign_or_scale(kind, seed, model_count, n):
    table = draw_scores(kind, np.random.default_rng(seed), n, 0.4 * np.arange(model_count))
    ranking = ll.rank_models(dict(enumerate(table)))
    frame = ranking.to_frame()
    assert frame["rank"].between(frame["best_rank"], frame["worst_rank"]).all()
    assert frame["score"].between(frame["low"], frame["high"]).all()
    assert ranking.confidence_set == frame.index[frame["could_be_best"]].tolist() != []
    as_losses = ll.rank_models(dict(enumerate(100 - 7 * table)), greater_is_better=False)
    assert as_losses.rank_ranges == ranking.rank_ranges


def test_copies_of_a_model_tie_and_copies_of_an_example_count_once_with_groups():
    scores = np.random.default_rng(0).random(200)
    assert len(ll.rank_models({"a": scores, "b": scores * 3 / 3 + 1e-16}).confidence_set) == 2
    copied = TABLE.loc[TABLE.index[:40].repeat(9)]
    expected = ll.rank_models(TABLE[:40]).rank_ranges
    assert ll.rank_models(copied, groups=copied.index).rank_ranges == expected
    assert ll.rank_models(copied).rank_ranges != expected


def test_shares_of_correct_samples_get_intervals_between_zero_and_one():
    (estimate,) = ll.rank_models({"only": [1, 1, 0.8, 1, 0.9]}).estimates.values()
    assert 0 < estimate.low < estimate.mean < estimate.high <= 1


def test_polars_frames_give_the_same_ranking_and_to_dict_is_json():
    expected = ll.rank_models(TABLE).to_dict()
    assert ll.rank_models(pl.DataFrame(TABLE.to_dict("list"))).to_dict() == expected
    assert json.loads(json.dumps(expected, allow_nan=False)) == expected


def test_model_names_stay_text_in_html_and_plots():
    ranking = ll.rank_models({"<b>x</b>": [1, 0, 1], r"$\undefined$": [0, 0, 1]})
    assert "&lt;b&gt;x" in ranking._repr_html_()
    ax = ranking.plot((figure := Figure()).subplots())
    figure.draw_without_rendering()
    assert [label.get_text() for label in ax.get_yticklabels()] == list(ranking.estimates)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["50% correct", "lognormal loss"])
@pytest.mark.parametrize(
    ("n", "model_count", "repeats"), [(30, 2, 1000), (30, 100, 30), (100, 20, 150)]
)
def test_a_best_model_stays_in_the_set_and_a_weak_one_does_not(kind, n, model_count, repeats):
    assert simulate_retention(kind, n, np.zeros(model_count), repeats).mean() >= 0.94
    assert simulate_retention(kind, n, np.r_[-2, np.zeros(model_count - 1)], 20)[0] <= 0.3


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        (TABLE.assign(good=TABLE["good"].where(TABLE.index != 7)), r"scores\['good'\] is NaN"),
        ({"a": [1, 0, 1], "b": [1, 0]}, r"scores\['b'\] has 2 rows"),
        (
            {"a": [0] * 300, "b": TABLE["good"], "c": TABLE["best"][::-1]},
            r"\['c'\].*different order",
        ),
        (TABLE.melt(), "text in 'variable'.*pivot"),
        (TABLE.to_numpy(), "must be a data frame"),
        ({}, "1 to 1,000 models; got 0"),
        ({"a": [1], "b": [0]}, "at least 2 examples"),
    ],
)
def test_invalid_scores_name_the_model_and_the_cause(scores, message):
    with pytest.raises(ValueError, match=message):
        ll.rank_models(scores)
