"""A quick count of false alarms and detections. `make bench ONLY=verdict` is the full one."""

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.linear_model import LinearRegression
from sklearn.metrics import get_scorer, mean_absolute_error
from sklearn.model_selection import TimeSeriesSplit, cross_validate
from sklearn.pipeline import make_pipeline

import lessonlib as ll
from lessonlib.display import writer
from lessonlib.reference.verdict import Gap, decide
from tests.reference.verdict_trials import (
    assess_steep_split,
    assessments,
    healthy_models,
    leaky_model,
    made_up,
    make_steep_split,
    quick_panel,
)

TASKS = ["classification", "regression"]


def options(task):
    return {"models": dict(list(quick_panel(task).items())[1::2]), "cv": 3}


@pytest.mark.slow
def test_healthy_models_seldom_raise_an_alarm():
    alarms = []
    for seed in range(3):
        for rows, n_train in ("independent", 80), ("uneven groups", 400), ("time", 400):
            for task in TASKS:
                name = ["linear", "tree", "1-NN"][seed % 3]
                data, panel = made_up(task, n_train, rows, seed), options(task)["models"]
                found = assessments(data, {name: healthy_models(task)[name]}, panel, cv=3)
                alarms += [a.verdict != "typical" for a in found.values()]
    assert len(alarms) > 40 and np.mean(alarms) <= 0.05


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS)
def test_leaky_selection_is_blamed_on_the_model(task):
    verdicts = []
    for seed in range(5):
        data = made_up(task, 400, "independent", seed, n_columns=1000)
        models = {name: model for name, model in quick_panel(task).items() if "nearest" in name}
        reference = ll.reference_range(
            **data, models=models | {"c": quick_panel(task)["constant"]}, cv=5
        )
        verdicts.append(reference.assess(leaky_model(data, 50)).verdict)
    assert verdicts.count("model") >= binom.ppf(0.1, 5, 0.85)


@pytest.mark.slow
def test_doubled_test_noise_is_blamed_on_the_split():
    verdicts = []
    for seed in range(10):
        data = made_up("regression", 400, "independent", seed, test_noise=2)
        reference = ll.reference_range(**data, **options("regression"))
        verdicts.append(reference.assess(healthy_models("regression")["linear"]).verdict)
    assert verdicts.count("split") >= 9


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "cv", "test_noise"),
    [("regression", 5, 3), ("regression", TimeSeriesSplit(5), 6), ("classification", 5, None)],
)
def test_verdict_on_steep_learning_curve_has_few_false_alarms(task, cv, test_noise):
    healthy = [assess_steep_split(task, 120, seed, cv=cv) for seed in range(1000, 1030)]
    assert np.mean([a.gap for a in healthy]) < 0  # the refit helps, so the curve is steep
    assert sum(a.verdict != "typical" for a in healthy) <= binom.ppf(0.95, 30, 0.07)
    # A classifier at this size is near chance, so its planted fault is a noise-free test set.
    shifted = [
        assess_steep_split(task, 120 if test_noise else 10, seed, cv=cv, test_noise=test_noise or 0)
        for seed in range(1000, 1010)
    ]
    expected = "split", "worse" if test_noise else "better"
    assert sum((a.verdict, a.direction) == expected for a in shifted) >= 6


@pytest.mark.parametrize(
    ("task", "scoring"),
    [("regression", "r2"), ("classification", "accuracy"), ("classification", "roc_auc")],
)
def test_matched_gap_equals_scikit_learn_fold_models_on_test_rows(task, scoring):
    data, model = make_steep_split(task, 60, 0), healthy_models(task)["linear"]
    ref = ll.reference_range(**data, models=[make_pipeline(model)], cv=4, scoring=scoring)
    folds = cross_validate(
        model,
        data["X_train"],
        data["y_train"],
        cv=ref.folds,
        scoring=scoring,
        return_estimator=True,
    )
    on_test = [get_scorer(scoring)(m, data["X_test"], data["y_test"]) for m in folds["estimator"]]
    expected, a = folds["test_score"].mean() - np.mean(on_test), ref.assess(model)
    sizes = a.matched_gap.size, ref.panel_gap.size, ref.matched_gaps.iloc[0]
    assert sizes == pytest.approx([expected] * 3)
    assert ref.summary.mean == pytest.approx(abs(a.cv - a.test)) != abs(expected)


def test_matched_gap_of_custom_metric_agrees_with_builtin_metric():
    def compute_error(labels, predictions):
        return mean_absolute_error(labels, predictions)

    data, model = make_steep_split("regression", 120, 0), LinearRegression()
    custom, builtin = (
        ll.reference_range(**data, models=[model], cv=5, scoring=scoring).panel_gap
        for scoring in (compute_error, "neg_mean_absolute_error")
    )
    assert custom.size == pytest.approx(builtin.size)
    assert custom.standard_error == pytest.approx(builtin.standard_error, rel=0.2)


def test_matched_gap_in_time_order_ignores_outdated_fold_models():
    time = np.arange(600.0)[:, None]
    y = time[:, 0] + np.random.default_rng(0).normal(size=600)
    tree = healthy_models("regression")["tree"]  # cannot extrapolate the trend
    split = time[:500], y[:500], time[500:], y[500:]
    a = ll.reference_range(*split, models=[tree], cv=TimeSeriesSplit(4), n_jobs=1).assess(tree)
    assert a.verdict == "typical" and abs(a.matched_gap.size) <= abs(a.gap)
    assert "capped" in a.verdict_sentence


def test_verdict_sentence_reports_matched_and_validation_gap():
    a = assess_steep_split("regression", 120, 0)
    show = writer(a.matched_gap.standard_error)
    assert show(a.gap) != show(a.matched_gap.size)
    assert f"matched gap is {show(a.matched_gap.size)} " in a.verdict_sentence
    assert a.verdict_sentence.endswith(f"all training rows, and is {show(a.gap)}.")


@pytest.mark.parametrize("scoring", [None, "r2"])
def test_copies_of_a_row_count_once_when_they_are_a_group(scoring):
    data = made_up("regression", 200, "independent", 0) | {"scoring": scoring}
    rows = np.arange(250)
    once = data | {"groups_train": rows[:200], "groups_test": rows[200:]}
    copied = {k: v.repeat(6, axis=0) if isinstance(v, np.ndarray) else v for k, v in once.items()}
    line = [healthy_models("regression")["linear"]]
    a, b = (
        ll.reference_range(**d, models=line, cv=3).standard_errors.iloc[0] for d in (once, copied)
    )
    assert b == pytest.approx(a)


def test_a_slow_drift_widens_the_standard_error_in_time_order():
    data = made_up("regression", 600, "time", 0)
    for name in "y_train", "y_test":
        data[name] = 10 * np.sin(np.arange(len(data[name])) / 40) + data[name]
    constant = [quick_panel("regression")["constant"]]
    blocks = ll.reference_range(**data, models=constant).standard_errors.iloc[0]
    rows = ll.reference_range(**(data | {"cv": 5}), models=constant).standard_errors.iloc[0]
    assert blocks > 2 * rows


@pytest.mark.parametrize(
    ("own", "panel", "excess", "expected"),
    [
        (2.4, 2.4, 1.9, ("typical", None)),
        (-2.4, -2.4, -9, ("typical", None)),
        (-0.1, -2, 9, ("typical", None)),
        (0, 2.6, 0, ("split", "worse")),
        (9, 2.6, 9, ("split", "worse")),
        (0, -2.6, 0, ("split", "better")),
        (-7.6, -1.9, 0, ("split", "better")),
        (0.5, 0, 2.1, ("model", "worse")),
        (3, 2, 1.9, ("split", "worse")),
    ],
)
def test_the_rule(own, panel, excess, expected):
    assert decide(Gap(own, 1, own), Gap(panel, 1, panel), Gap(excess, 1, excess, 2)) == expected


@pytest.mark.parametrize("cv", [3, TimeSeriesSplit(4)])
@pytest.mark.parametrize("outlier", [0, 200])
def test_a_far_easier_test_set_is_not_typical(cv, outlier):
    rng = np.random.default_rng(outlier)
    X = rng.normal(size=(400, 3))
    y = X @ [30, 40, 50] + rng.normal(size=400) * np.where(np.arange(400) < 320, 8, 1)
    y[300] += outlier
    ref = ll.reference_range(
        X[:320], y[:320], X[320:], y[320:], **(options("regression") | {"cv": cv}), n_jobs=1
    )
    a = ref.assess(healthy_models("regression")["linear"])
    assert (a.verdict, a.direction, a.next_step) == ("split", "better", "distrust the test score")


def test_one_huge_group_raises_the_limit_and_says_so():
    data = made_up("regression", 200, "independent", 0)
    groups = {"groups_train": np.maximum(np.arange(200), 179), "groups_test": 200 + np.arange(50)}
    ref = ll.reference_range(**data, **groups, **options("regression"))
    assert ref.limit > 20 and "only a huge gap" in ref.notes[-1]
    assert ll.reference_range(**data, **options("regression")).limit == pytest.approx(2.5, abs=0.03)
