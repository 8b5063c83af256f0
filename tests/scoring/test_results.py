"""``confidence_level``, ``p_value``, ``method`` and ``to_dict`` on the results for scores."""

import json
from functools import partial

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

import lessonlib as ll

NAMES = ["accuracy", "recall", "f1", "roc_auc", "f1_macro", "r2", "neg_root_mean_squared_error"]


def draw_predictions(name, noise_b=1.3, row_count=150):
    """Return labels and two models' predictions. Model a's noise has a scale of 1."""
    rng = np.random.default_rng(0)
    y = rng.integers(4 if name == "f1_macro" else 2, size=row_count)
    a, b = y + 0.5 * rng.normal(size=(2, row_count)) * [[1], [noise_b]]
    if name in ("accuracy", "recall", "f1", "f1_macro"):
        a, b = (np.clip(each.round(), 0, y.max()).astype(int) for each in (a, b))
    return y, a, b


@pytest.mark.parametrize("groups", [None, np.arange(150) // 5])
@pytest.mark.parametrize("name", NAMES)
def test_interval_widens_with_confidence_level(name, groups):
    y, a, _ = draw_predictions(name)
    estimate = partial(ll.estimate_score, y, a, name, groups=groups)
    narrow, default, wide = (estimate(confidence_level=level) for level in (0.8, 0.95, 0.99))
    assert wide.low < default.low < narrow.low < narrow.high < default.high < wide.high
    assert default == estimate() and wide.confidence_level == 0.99
    assert "95% interval" in repr(default) and "99% interval" in repr(wide)


@pytest.mark.parametrize("groups", [None, np.arange(150) // 5])
@pytest.mark.parametrize("name", NAMES)
def test_p_value_agrees_with_better(name, groups):
    verdicts = set()
    for noise_b in 1, 1.4, 4:
        for level in 0.8, 0.95, 0.99:
            arguments = *draw_predictions(name, noise_b), name
            c = ll.compare_scores(*arguments, groups=groups, confidence_level=level)
            assert 0 <= c.p_value <= 1 and (c.better is not None) == (c.p_value < 1 - level)
            verdicts.add(c.better)
    assert {None, "a"} <= verdicts


def test_accuracy_p_value_is_mcnemars():
    y, a, b = draw_predictions("accuracy")
    expected = stats.binomtest(np.sum((a == y) & (b != y)), np.sum(a != b)).pvalue
    assert ll.compare_scores(y, a, b, "accuracy").p_value == pytest.approx(expected)


def test_auc_p_value_is_close_to_delongs():
    y, a, b = draw_predictions("roc_auc", 1.1, row_count=800)
    pairs = np.subtract(*(1.0 * (s[y == 1, None] > s[y == 0]) for s in (a, b)))
    error = np.hypot(stats.sem(pairs.mean(axis=0)), stats.sem(pairs.mean(axis=1)))
    z = stats.norm.isf(ll.compare_scores(y, a, b, "roc_auc").p_value / 2)
    assert z == pytest.approx(abs(pairs.mean()) / error, abs=0.2)


def test_interval_at_another_level_matches_scipy():
    y, a, _ = draw_predictions("recall")
    exact = stats.binomtest(np.sum(a[y == 1]), np.sum(y)).proportion_ci(0.9)
    recall = ll.estimate_score(y, a, "recall", confidence_level=0.9)
    assert (recall.low, recall.high) == pytest.approx(exact) and recall.method == "Clopper-Pearson"

    y, a, _ = draw_predictions("roc_auc", row_count=800)
    options = {"paired": True, "n_resamples": 400, "method": "percentile", "rng": 0}
    expected = stats.bootstrap((y, a), metrics.roc_auc_score, confidence_level=0.8, **options)
    auc = ll.estimate_score(y, a, "roc_auc", confidence_level=0.8)
    assert (auc.low, auc.high) == pytest.approx(expected.confidence_interval, abs=0.003)


@pytest.mark.parametrize("name", NAMES)
def test_to_dict_round_trips_through_json(name):
    y, a, b = draw_predictions(name)
    for result in ll.estimate_score(y, a, name), ll.compare_scores(y, a, b, name):
        data = result.to_dict()
        assert json.loads(json.dumps(data, allow_nan=False)) == data
        assert data == vars(result) | {"notes": list(result.notes)} and data["method"]


def test_to_dict_gives_none_for_an_infinite_standard_error():
    y, a, b = draw_predictions("roc_auc")
    groups = np.where(y, 0, np.arange(len(y)) % 9)
    data = ll.compare_scores(y, a, b, "roc_auc", groups=groups).to_dict()
    assert (data["standard_error"], data["better"], data["p_value"]) == (None, None, 1)


@pytest.mark.parametrize("level", [95, 0.05, 1, None])
def test_invalid_confidence_level_is_refused(level):
    with pytest.raises(ValueError, match="confidence_level must be"):
        ll.estimate_score([0, 1], [0, 1], "f1", confidence_level=level)
