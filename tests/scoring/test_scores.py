"""Scores are scikit-learn's, however the labels, predictions and metric are given."""

import pickle
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.datasets import make_classification, make_friedman1
from sklearn.linear_model import LogisticRegression, Ridge

from lessonlib.scoring import as_metric, compare_scores, estimate_score, weighted_scores

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")


@pytest.fixture(autouse=True)
def few_draws(monkeypatch):
    monkeypatch.setattr("lessonlib.scoring.resampled.DRAWS", 12)


def fitted(kind):
    if kind == "regression":
        X, y = make_friedman1(90, 5, noise=1, random_state=0)
        return Ridge().fit(X, y), X, y
    X, y = make_classification(90, 6, n_informative=4, n_classes=kind, random_state=0)
    return LogisticRegression().fit(X, y), X, y


FITS = {kind: fitted(kind) for kind in ("regression", 2, 3)}
model, X, y = FITS[2]
chances, guesses = model.predict_proba(X), model.predict(X)
words = np.array(["fraud", "ok"], dtype=object)


@pytest.mark.parametrize("name", [n for n in metrics.get_scorer_names() if "samples" not in n])
def test_every_scorer_name(name):
    served, scorer = 0, metrics.get_scorer(name)
    regression = scorer._score_func.__module__.endswith("regression")
    for kind in ["regression"] if regression else [2, 3]:
        model, X, y = FITS[kind]
        try:
            expected = scorer(model, X, y)
        except ValueError:
            continue
        predict = getattr(model, np.ravel(scorer._response_method)[0])
        e = estimate_score(y, predict(X), name)
        assert e.score == pytest.approx(expected) and e.low <= e.score <= e.high
        served += 1
    assert served


SHORTCUTS = [
    *((2, name) for name in ["roc_auc", "average_precision", "f1", "precision", "neg_log_loss"]),
    *((3, name) for name in ["f1_macro", "recall_weighted", "jaccard_micro", "balanced_accuracy"]),
    *((3, f"roc_auc_{way}") for way in ["ovr", "ovr_weighted", "ovo", "ovo_weighted"]),
    (3, "neg_brier_score"),
    (2, partial(metrics.fbeta_score, beta=2)),
    *((kind, "matthews_corrcoef") for kind in (2, 3)),
    *(("regression", name) for name in ["r2", "neg_root_mean_squared_error"]),
]


@pytest.mark.parametrize(("kind", "scoring"), SHORTCUTS)
def test_a_bootstrap_draw_scores_as_its_repeated_rows_do(kind, scoring):
    y, rng = FITS[kind][2], np.random.default_rng(0)
    metric = pickle.loads(
        pickle.dumps(as_metric(scoring, y, () if kind == "regression" else range(kind)))
    )
    responses = rng.permutation(y)
    if not metric.takes_labels:
        responses = rng.dirichlet(np.ones(kind), 25)[rng.integers(25, size=len(y))]  # with ties
        responses = responses[:, 1] if kind == 2 else responses
    weights = rng.integers(4, size=(3, len(y)))
    expected = [
        metric.function(y.repeat(row), responses.repeat(row, axis=0), **metric.options)
        for row in weights
    ]
    np.testing.assert_allclose(weighted_scores(metric, y, responses, weights), expected)


@given(st.lists(st.tuples(st.booleans(), st.integers(-3, 3)), max_size=12))
def test_small_tables_full_of_ties(rows):
    y, scores = np.transpose([(True, 0.5), (False, 0), *rows])
    for function in metrics.roc_auc_score, metrics.average_precision_score:
        e = estimate_score(y, scores, function)
        assert e.score == pytest.approx(function(y, scores))
        assert 0 <= e.low <= e.score <= e.high <= 1 and e.high - e.low > 0.01


@pytest.mark.parametrize(
    "name", ["roc_auc", "average_precision", "neg_brier_score", "f1", "recall"]
)
def test_text_labels_and_the_positive_class(name):
    def given(labels):
        return labels[guesses] if name in ("f1", "recall") else chances

    plain = estimate_score(y, given(np.arange(2)), name)
    worded = estimate_score(pl.Series(words[y]), given(words), name)
    assert worded.score == pytest.approx(plain.score) and "class is 'ok'" in repr(worded)
    other = estimate_score(words[y], given(words), name, pos_label="fraud")
    flipped = estimate_score(1 - y, 1 - given(np.arange(2)), name)
    assert other.score == pytest.approx(flipped.score) and "class is 'fraud'" in repr(other)


@pytest.mark.parametrize("name", ["d2_log_loss_score", "positive_likelihood_ratio"])
def test_the_first_class_can_be_positive_where_scikit_learn_has_no_pos_label(name):
    given = guesses if "ratio" in name else chances[:, 1]
    chosen = estimate_score(y, guesses if "ratio" in name else chances, name, pos_label=0)
    assert chosen.score == pytest.approx(estimate_score(1 - y, 1 - given, name).score)
    assert chosen.low < chosen.score < chosen.high


def test_a_frame_of_probabilities_is_matched_by_its_column_names():
    model, X, y = FITS[3]
    names, chances = np.array(["a", "b", "c"]), model.predict_proba(X)
    frame = pd.DataFrame(chances, columns=names)[["c", "a", "b"]]
    e = estimate_score(names[y], frame, "neg_log_loss")
    assert e.score == pytest.approx(-metrics.log_loss(y, chances))
    e = estimate_score(names[y[y > 0]], frame[y > 0], "neg_log_loss")
    assert e.score == pytest.approx(-metrics.log_loss(y[y > 0], chances[y > 0], labels=[0, 1, 2]))


def squared(y, predictions):
    return np.mean((y - predictions) ** 2)


@pytest.mark.parametrize(
    ("scoring", "sign"),
    [
        ("neg_mean_squared_error", -1),
        (metrics.make_scorer(squared, greater_is_better=False), -1),
        (metrics.make_scorer(squared), 1),
        (metrics.make_scorer(metrics.mean_squared_error), 1),
        (metrics.mean_squared_error, 1),
        (squared, 1),
        (lambda y, p: -squared(y, p), -1),
    ],
)
def test_the_lower_error_wins_whatever_its_sign(scoring, sign):
    model, X, y = FITS["regression"]
    good, bad = model.predict(X), np.full(len(y), y.mean())
    c = compare_scores(y, good, bad, scoring)
    assert (c.score_a, c.score_b) == pytest.approx((sign * squared(y, good), sign * y.var()))
    assert c.low < c.difference < c.high and c.difference == pytest.approx(c.score_a - c.score_b)
    assert (c.better, compare_scores(y, bad, good, scoring).better) == ("a", "b")


@pytest.mark.parametrize(
    ("function", "good", "bad"),
    [
        (lambda y, p: np.mean(y == p), guesses, 0 * y),
        (lambda y, p: np.sum((y > p) * 5 + (y < p)), guesses, 0 * y),
        (lambda y, p: metrics.roc_auc_score(y, p), chances[:, 1], np.full(len(y), 0.5)),
        (lambda y, p: -np.log(p[np.arange(len(y)), y]).mean(), chances, 0 * chances + 0.5),
    ],
)
def test_a_function_of_the_users_own_gets_its_direction_by_trial(function, good, bad):
    c = compare_scores(y, bad, good, function)
    assert c.better == "b" and c.score_b == pytest.approx(function(y, good))
    assert compare_scores(y, bad, good, metrics.make_scorer(function)) == c


def test_a_function_with_no_direction_is_estimated_and_not_ranked():
    model, X, y = FITS["regression"]
    p = model.predict(X)

    def bias(y, p):
        return np.mean(p - y)

    e = estimate_score(y, p + 1, bias)
    assert e.low < 1 < e.high and e.score == pytest.approx(1)
    with pytest.raises(ValueError, match="greater_is_better"):
        compare_scores(y, p, p + 1, bias)
    scorer = metrics.make_scorer(bias, greater_is_better=False)
    assert compare_scores(y, p, p + 1, scorer).better == "a"


def test_a_metric_object_keeps_errors_positive():
    model, X, y = FITS["regression"]
    metric = as_metric("neg_mean_absolute_error", y)
    assert as_metric(metric, y) is metric
    e = estimate_score(y, metric.responses(model, X), metric)
    assert e.score == pytest.approx(metrics.mean_absolute_error(y, model.predict(X)))


def test_pos_label_is_not_ignored_among_many_classes():
    with pytest.raises(ValueError, match="pos_label=2 has no effect"):
        estimate_score(FITS[3][2], FITS[3][2], "recall_macro", pos_label=2)


def test_precision_with_nothing_called_positive_is_unknown():
    e = estimate_score(y, 0 * y, "precision")
    assert (e.score, e.low, e.high) == (0, 0, 1) and "no row is predicted" in repr(e).lower()


shuffled = pd.Series(guesses).sample(frac=1, random_state=0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((y, guesses, "roc_auc"), "holds hard labels"),
        ((words[y], words[guesses], metrics.log_loss), "holds hard labels"),
        ((y, chances[:, 1], "f1"), "needs a class for each"),
        ((y, chances, metrics.accuracy_score), "needs a class for each"),
        ((y, model.decision_function(X), "neg_log_loss"), "needs probabilities"),
        ((words[y], guesses, "accuracy"), "Write the classes the same way"),
        ((words[y], chances[:, 0], "roc_auc"), "pos_label='fraud'"),
        ((words[y], chances[:, 0], lambda y, p: np.mean(p[y == "fraud"])), "pos_label='fraud'"),
        ((0 * y, chances[:, 1], "roc_auc"), "only one class"),
        ((0 * y, guesses, "recall"), "only one class"),
        ((np.ones(90), X[:, 0], "r2"), "undefined"),
        ((X[:, 0], X[:, 1], "accuracy"), "this metric is for classes"),
        ((words[y], words[y], "r2"), "only numbers"),
        ((FITS[3][2], FITS[3][2], "f1"), "f1_macro"),
        ((FITS[3][2], chances, "roc_auc_ovr"), "a column for each"),
        ((y, guesses[1:], "f1"), "predictions has 89 rows"),
        ((pd.Series(y), shuffled, "f1"), "different order"),
        ((y, np.r_[np.nan, chances[1:, 1]], "roc_auc"), "1 of 90 rows"),
        ((y, guesses, partial(metrics.f1_score, sample_weight=y + 1)), "sample_weight"),
        ((y, guesses, lambda y, p: (y - p).abs()), "no attribute 'abs'"),
        ((y, guesses, "f1_mcro"), "Close names"),
        ((y, guesses, lambda model, X, y: 0), r"function of \(y_true, y_pred\)"),
        ((y, guesses, lambda y, p: np.nan), "undefined"),
        ((y, guesses, partial(metrics.f1_score, average=None)), "one number"),
        ((y, guesses, partial(metrics.f1_score, pos_label=2)), "Choose it from the classes"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        estimate_score(*arguments)


def test_equal_models_are_shown_with_their_real_score():
    y, scores = [0, 1, 0, 1] * 10, [0.1, 0.4, 0.5, 0.9] * 10
    assert "a = 0.75, b = 0.75" in repr(compare_scores(y, scores, scores, "roc_auc"))
