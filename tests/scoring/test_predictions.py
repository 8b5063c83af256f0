"""Predictions and metric names are read correctly or refused, and never misread."""

import io
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import special, stats
from sklearn import metrics

from lessonlib.scoring import compare_scores, estimate_score

rng = np.random.default_rng(0)
index = rng.integers(3, size=150)
probabilities = special.softmax(rng.normal(size=(150, 3)) + 2 * np.eye(3)[index], axis=1)
predicted = probabilities.argmax(axis=1)
levels = np.array(["low", "mid", "high"], dtype=object)
EXPECTED = -metrics.log_loss(index, probabilities)


def make_frame(columns):
    return pd.DataFrame(probabilities, columns=columns)


@pytest.mark.parametrize("read_csv", [pd.read_csv, pl.read_csv])
@pytest.mark.parametrize(
    ("classes", "columns"),
    [
        ([5, 3, 1], [5, 3, 1]),
        ([5, 3, 1], [5.0, 3.0, 1.0]),
        ([5.0, 3.0, -1.0], [5, 3, -1]),
        ([2, 1, 0], [2, 1, 0]),
        (["2", "10", "1"], [2, 10, 1]),
        (levels, levels),
    ],
)
def test_csv_header_is_matched_to_classes_by_name(read_csv, classes, columns):
    frame = read_csv(io.StringIO(make_frame(columns).to_csv(index=False)))
    estimate = estimate_score(np.array(classes)[index], frame, "neg_log_loss")
    assert estimate.score == pytest.approx(EXPECTED)


def test_boolean_classes_are_matched_to_text_columns():
    y, scores = index == 0, probabilities[:, 0]
    frame = pd.DataFrame({"True": scores, "False": 1 - scores})
    assert estimate_score(y, frame, "roc_auc").score == pytest.approx(
        metrics.roc_auc_score(y, scores)
    )


def test_text_column_may_name_a_class_absent_from_y():
    rows = index > 0
    frame = make_frame(["5", "3", "1"])[rows]
    estimate = estimate_score(np.array([5, 3, 1])[index[rows]], frame, "neg_log_loss")
    expected = metrics.log_loss(index[rows], probabilities[rows], labels=[0, 1, 2])
    assert estimate.score == pytest.approx(-expected)


@pytest.mark.parametrize(
    "frame", [make_frame(None), make_frame(["0", "1", "2"]), pl.DataFrame(probabilities)]
)
@pytest.mark.parametrize("classes", [[0, 1, 2], [1, 2, 3], ["a", "b", "c"]])
def test_default_column_names_mean_sorted_order(frame, classes):
    estimate = estimate_score(np.array(classes)[index], frame, "neg_log_loss")
    assert estimate.score == pytest.approx(EXPECTED)


def compute_log_likelihood(y, p):
    return np.log(p[np.arange(len(y)), y]).mean()


def test_custom_function_receives_columns_in_sorted_order():
    estimate = estimate_score(index, make_frame(None)[[2, 0, 1]], compute_log_likelihood)
    assert estimate.score == pytest.approx(EXPECTED)


@pytest.mark.parametrize("scoring", ["neg_log_loss", "roc_auc_ovr", compute_log_likelihood])
@pytest.mark.parametrize(
    ("y", "frame", "cause"),
    [
        (levels[index], make_frame("p_" + levels), "none is named for the class 'high'"),
        (levels[index], make_frame(["low", "mid", "High"]), "none is named for the class 'high'"),
        (levels[index], make_frame([2, 0, 1]), "none is named"),
        (index, make_frame(["p2", "p1", "p0"]), "none is named"),
        (index % 2, make_frame([0, 1, "1"]), "two of them name the same class"),
        (index, make_frame(None).assign(row_id=0.0), "'row_id' cannot be a class"),
    ],
)
def test_unmatched_column_names_are_refused(y, frame, cause, scoring):
    with pytest.raises(ValueError, match=rf"{cause}.*columns=model\.classes_.*to_numpy"):
        estimate_score(y, frame, scoring)


def test_compare_scores_matches_each_models_columns():
    frame = make_frame(levels)
    comparison = compare_scores(levels[index], frame, frame[levels[::-1]], "neg_log_loss")
    assert comparison.difference == 0 and comparison.score_a == pytest.approx(EXPECTED)
    with pytest.raises(ValueError, match="The classes differ"):
        compare_scores(index % 2, make_frame([0, 1, 2]), make_frame([0, 1, 3]), "neg_log_loss")


def test_single_column_named_after_the_negative_class_is_refused():
    y, scores = levels[index % 2], pd.Series(np.linspace(0, 1, 150), name="low")
    for column in scores, scores.to_frame():
        with pytest.raises(ValueError, match=r"is named 'low'.*pos_label='low'"):
            estimate_score(y, column, "roc_auc")
    estimate = estimate_score(y, scores, "roc_auc", pos_label="low")
    assert estimate.score == pytest.approx(metrics.roc_auc_score(y == "low", scores))


@pytest.mark.parametrize(
    "scoring", ["neg_mean_absolute_percentage_error", metrics.mean_absolute_percentage_error]
)
def test_percentage_error_refuses_zero_labels(scoring):
    with pytest.raises(ValueError, match=r"label is 0 in 1 of 9 rows.*neg_mean_absolute_error"):
        estimate_score(np.arange(9), np.arange(9) + 0.5, scoring)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("rmse", "neg_root_mean_squared_error"),
        ("MAE", "neg_mean_absolute_error"),
        ("neg_mse", "neg_mean_squared_error"),
        ("mape", "neg_mean_absolute_percentage_error"),
        ("mean_squared_error", "neg_mean_squared_error"),
        ("auc", "roc_auc"),
        ("PR-AUC", "average_precision"),
        ("logloss", "neg_log_loss"),
        ("macro F1", "f1_macro"),
        ("f1_score", "f1"),
        ("mcc", "matthews_corrcoef"),
    ],
)
def test_abbreviation_gets_the_scorer_name_suggested(name, expected):
    with pytest.raises(ValueError, match=f"Did you mean '{expected}'"):
        estimate_score(index, predicted, name)


@pytest.mark.parametrize("name", ["recall", "precision", "f1", "jaccard"])
@pytest.mark.parametrize("label_index", range(3))
def test_pos_label_scores_one_class_among_many(name, label_index):
    function, label = getattr(metrics, f"{name}_score"), levels[label_index]
    expected = function(index, predicted, average=None)[label_index]
    estimate = estimate_score(levels[index], levels[predicted], name, pos_label=label)
    assert estimate.score == pytest.approx(expected)
    assert estimate.notes == (f"The positive class is '{label}', against the 2 others.",)
    scorer = partial(function, pos_label=label)
    assert estimate_score(levels[index], levels[predicted], scorer) == estimate


def test_one_class_recall_gets_the_exact_interval():
    estimate = estimate_score(index, predicted, "recall", pos_label=0)
    expected = stats.binomtest(np.sum(predicted[index == 0] == 0), np.sum(index == 0))
    assert (estimate.low, estimate.high) == pytest.approx(expected.proportion_ci())


@pytest.mark.parametrize("name", ["roc_auc", "average_precision"])
def test_pos_label_selects_its_column_among_many(name):
    expected = getattr(metrics, f"{name}_score")(index == 0, probabilities[:, 0])
    frame = make_frame(levels)
    for scores in frame, frame["low"]:
        estimate = estimate_score(levels[index], scores, name, pos_label="low")
        assert estimate.score == pytest.approx(expected)
    with pytest.raises(ValueError, match="is named 'mid'"):
        estimate_score(levels[index], frame["mid"], name, pos_label="low")


@pytest.mark.parametrize(
    ("pos_label", "message"),
    [(None, "pos_label=.*recall_macro"), (7, "Choose it from"), (2, "No row of y has the class")],
)
def test_one_class_metric_needs_a_pos_label_present_in_y(pos_label, message):
    with pytest.raises(ValueError, match=message):
        estimate_score(index % 2, predicted, "recall", pos_label=pos_label)
