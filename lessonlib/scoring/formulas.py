"""Write a metric as a function of sums over the rows.

Recall needs only the numbers of hits and misses, and AUC only how many rows of each class there
are at each score. A bootstrap draw counts some rows twice and some not at all, which changes only
those sums. So the rows are sorted and tallied once, and all draws are scored together.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import config_context, metrics

from .metrics import Metric

_PLAIN_OPTIONS = {"labels", "pos_label", "average", "multi_class", "beta", "zero_division"}
_OF_CLASSES = (
    metrics.precision_score,
    metrics.recall_score,
    metrics.f1_score,
    metrics.fbeta_score,
    metrics.jaccard_score,
)


@dataclass(frozen=True, eq=False)
class Formula:
    tallies: Any  #: What each row adds to each sum: a sparse array of shape (rows, sums).
    of_sums: Callable[[np.ndarray], np.ndarray]  #: From (draws, sums) to scores; NaN if undefined.

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        """A score for each row of ``weights``, which says how often each example counts."""
        return self.of_sums(weights @ self.tallies)


def joined(parts: list[Formula], combine: Callable[[np.ndarray], np.ndarray]) -> Formula:
    """One formula that scores all ``parts`` on the same draws, and combines their scores."""
    edges = np.cumsum([part.tallies.shape[1] for part in parts])[:-1]

    def of_sums(sums: np.ndarray) -> np.ndarray:
        pieces = zip(parts, np.split(sums, edges, axis=1), strict=True)
        return combine(np.array([part.of_sums(piece) for part, piece in pieces]))

    return Formula(sparse.hstack([part.tallies for part in parts], format="csr"), of_sums)


def formula(metric: Metric, y: np.ndarray, responses: np.ndarray) -> Formula:
    if (values := per_example(metric, y, responses)) is not None:
        return _of_means([values], lambda mean: mean)
    return (_shortcut(metric) or _one_by_one)(metric, y, responses)


def per_example(metric: Metric, y: np.ndarray, responses: np.ndarray) -> np.ndarray | None:
    """One value for each example, if the metric is their mean."""
    if not _is_plain(metric):
        return None
    match metric.function:
        case metrics.accuracy_score:
            return (y == responses).astype(float)
        case metrics.zero_one_loss:
            return (y != responses).astype(float)
        case metrics.mean_squared_error:
            return (y - responses) ** 2
        case metrics.mean_absolute_error:
            return abs(y - responses)
        case metrics.mean_absolute_percentage_error:
            return abs(y - responses) / np.maximum(abs(y), np.finfo(float).eps)
        case metrics.log_loss | metrics.brier_score_loss:
            truth = y == metric.positive if metric.is_binary else y[:, None] == metric.classes
            if metric.function is metrics.brier_score_loss:
                return ((truth - responses) ** 2).reshape(len(y), -1).sum(axis=1)
            chance = (
                np.where(truth, responses, 1 - responses) if metric.is_binary else responses[truth]
            )
            tiny = np.finfo(np.result_type(chance, np.float32)).eps
            return -np.log(np.clip(chance, tiny, 1 - tiny)).astype(float)
    return None


def is_mean(metric: Metric) -> bool:
    """Whether the metric is a mean of one value for each example."""
    return per_example(metric, metric.sample, metric.responses_for(metric.sample)) is not None


def is_quick(metric: Metric) -> bool:
    """Whether its draws are scored by a formula, and not by a call to its function for each."""
    return is_mean(metric) or _shortcut(metric) is not None


def _shortcut(metric: Metric) -> Callable[[Metric, np.ndarray, np.ndarray], Formula] | None:
    if not _is_plain(metric):
        return None
    average = metric.options.get("average")
    match metric.function:
        case metrics.root_mean_squared_error:
            return lambda _, y, responses: _of_means([(y - responses) ** 2], np.sqrt)
        case metrics.r2_score:
            return _r2
        case metrics.roc_auc_score | metrics.average_precision_score:
            return None if average in ("micro", "samples") else _from_ranks
        case metrics.balanced_accuracy_score | metrics.matthews_corrcoef:
            return _from_counts
    averaged = average in ("macro", "micro", "weighted")
    binary = metric.is_binary and average in (None, "binary")
    return _from_counts if metric.function in _OF_CLASSES and (averaged or binary) else None


def _is_plain(metric: Metric) -> bool:
    options = metric.options
    return (
        set(options) <= _PLAIN_OPTIONS
        and np.array_equal(options.get("labels", metric.classes), metric.classes)
        and (not metric.takes_labels or "labels" not in options)
        and options.get("average", "") is not None
        and options.get("zero_division", 0) in (0, "warn")
    )


def _one_by_one(metric: Metric, y: np.ndarray, responses: np.ndarray) -> Formula:
    def of_sums(weights: np.ndarray) -> np.ndarray:
        scores = np.full(len(weights), np.nan)
        for at, counts in enumerate(weights.round().astype(int)):
            drawn = np.repeat(np.arange(len(y)), counts)
            try:
                with config_context(skip_parameter_validation=True):
                    value = metric(y[drawn], responses[drawn])
                if np.size(value) != 1:
                    raise ValueError("the function must return one number")
                scores[at] = np.ravel(value)[0]
            except ValueError, ArithmeticError:
                if (counts == 1).all():  # the real rows, not a draw that happens to lack a class
                    raise
        return scores

    return Formula(sparse.eye_array(len(y), format="csr"), of_sums)


def _of_means(columns: list[np.ndarray], combine: Callable[..., np.ndarray]) -> Formula:
    tallies = sparse.csr_array(np.column_stack([np.ones(len(columns[0])), *columns]))
    return Formula(tallies, lambda sums: combine(*(sums[:, 1:].T / sums[:, 0])))


def _r2(metric: Metric, y: np.ndarray, responses: np.ndarray) -> Formula:
    if np.ptp(y) == 0:  # scikit-learn has its own answer where the formula would divide by zero
        return _one_by_one(metric, y, responses)

    def r2(mean: np.ndarray, mean_square: np.ndarray, error: np.ndarray) -> np.ndarray:
        variance = mean_square - mean**2
        return 1 - error / np.where(variance > 1e-12, variance, np.nan)

    z = (y - y.mean()) / y.std()
    return _of_means([z, z**2, ((y - responses) / y.std()) ** 2], r2)


def _in_slots(slots: np.ndarray, n_slots: int, counted: Any = True) -> Any:
    """Tallies in which each counted row adds 1 to the sum that ``slots`` names."""
    counted = np.broadcast_to(counted, len(slots))
    starts = np.r_[0, counted.cumsum()].astype(np.int32)
    entries = np.ones(starts[-1]), slots[counted].astype(np.int32), starts
    return sparse.csr_array(entries, shape=(len(slots), n_slots))


def _from_ranks(metric: Metric, y: np.ndarray, responses: np.ndarray) -> Formula:
    is_auc = metric.function is metrics.roc_auc_score
    area = _auc if is_auc else _average_precision
    if metric.is_binary:
        return _ranked(area, y == metric.positive, responses)
    # Each class is scored against the rest. Classes without rows are left out of the average.
    truths = metric.classes[:, None] == y
    parts = [
        _ranked(area, truth, column) for truth, column in zip(truths, responses.T, strict=True)
    ]
    class_index = truths.argmax(axis=0)
    class_sizes = _in_slots(class_index, len(truths))
    is_weighted = metric.options.get("average") == "weighted"
    if is_auc and metric.options.get("multi_class") == "ovo":
        return _build_one_vs_one(joined(parts, np.transpose), class_index, class_sizes, is_weighted)

    def average_classes(areas_and_sizes: np.ndarray) -> np.ndarray:
        areas, sizes = np.split(areas_and_sizes, 2)
        weights = sizes if is_weighted else sizes > 0
        return np.sum(areas * weights, axis=0, where=sizes > 0) / weights.sum(axis=0)

    counts = [Formula(_in_slots(np.zeros(len(y)), 1, truth), np.ravel) for truth in truths]
    return joined(parts + counts, average_classes)


def _build_one_vs_one(
    one_vs_rest: Formula, class_index: np.ndarray, class_sizes: Any, is_weighted: bool
) -> Formula:
    """Build Hand and Till's AUC from k one-vs-rest AUCs instead of k(k - 1) pairwise ones.

    When each row is weighted by 1 / (its class's size), a class's AUC against the rest equals the
    mean of its AUCs against each other class. ``one_vs_rest`` returns shape (draws, classes).
    """

    def of_sums(weights: np.ndarray) -> np.ndarray:
        sizes = weights @ class_sizes
        is_present = sizes > 0
        class_count = is_present.sum(axis=1)
        balanced = one_vs_rest(weights / np.where(is_present, sizes, 1)[:, class_index])
        if not is_weighted:
            return np.sum(balanced, axis=1, where=is_present) / class_count
        # scikit-learn weights the pair (a, b) by size_a + size_b. Summed over b, the first term
        # gives the balanced AUC of a, and the second its plain AUC against the rest.
        row_count = sizes.sum(axis=1, keepdims=True)
        other_count = class_count[:, None] - 1
        totals = sizes * other_count * balanced + (row_count - sizes) * one_vs_rest(weights)
        return np.sum(totals / (2 * other_count * row_count), axis=1, where=is_present)

    return Formula(sparse.eye_array(len(class_index), format="csr"), of_sums)


def _ranked(area: Callable, truth: np.ndarray, scores: np.ndarray) -> Formula:
    """Tally the positives at each of their scores, and the negatives at and between those."""
    levels = np.unique(-scores[truth])  # from the highest score to the lowest
    place = np.searchsorted(levels, -scores) + np.searchsorted(levels, -scores, side="right")
    n = len(levels)
    tallies = _in_slots(np.where(truth, place // 2, n + place), 3 * n + 1)
    # The four arguments: positives, negatives just above them, negatives tied with them, the rest.
    return Formula(tallies, lambda s: area(s[:, :n], s[:, n:-1:2], s[:, n + 1 :: 2], s[:, -1]))


def _auc(yes: np.ndarray, above: np.ndarray, tied: np.ndarray, below: np.ndarray) -> np.ndarray:
    """The share of (positive, negative) pairs that are in the right order. A tie counts half."""
    no = above + tied
    wrong_pairs = np.sum(yes * (no.cumsum(axis=1) - tied / 2), axis=1)
    return 1 - wrong_pairs / (yes.sum(axis=1) * (no.sum(axis=1) + below))


def _average_precision(yes: np.ndarray, above: np.ndarray, tied: np.ndarray, _: Any) -> np.ndarray:
    """The precision with the threshold at each positive's score, averaged over the positives."""
    precision = yes.cumsum(axis=1) / np.maximum((yes + above + tied).cumsum(axis=1), 1)
    return np.sum(yes * precision, axis=1) / np.maximum(yes.sum(axis=1), 1)


def _from_counts(metric: Metric, y: np.ndarray, responses: np.ndarray) -> Formula:
    n, wrong = len(metric.classes), y != responses
    true, predicted = (np.searchsorted(metric.classes, labels) for labels in (y, responses))
    tallies = _in_slots(true + n * wrong, 3 * n) + _in_slots(predicted + 2 * n, 3 * n, wrong)
    return Formula(tallies, lambda sums: _of_counts(metric, *np.split(sums, 3, axis=1)))


def _of_counts(
    metric: Metric, hits: np.ndarray, misses: np.ndarray, alarms: np.ndarray
) -> np.ndarray:
    """Score from each class's hits, misses and false alarms, all of shape (draws, classes)."""
    truths, guesses = hits + misses, hits + alarms
    match metric.function:
        case metrics.balanced_accuracy_score:
            return np.nanmean(hits / truths, axis=1)
        case metrics.matthews_corrcoef:
            n = truths.sum(axis=1)
            spreads = (n**2 - np.vecdot(truths, truths)) * (n**2 - np.vecdot(guesses, guesses))
            together = n * hits.sum(axis=1) - np.vecdot(truths, guesses)
            return together / np.sqrt(np.maximum(spreads, 1))
        case metrics.precision_score:
            chances = guesses
        case metrics.recall_score:
            chances = truths
        case metrics.jaccard_score:
            chances = truths + alarms
        case _:
            weight = metric.options.get("beta", 1) ** 2
            chances = (weight * truths + guesses) / (weight + 1)
    match metric.options.get("average", "binary"):
        case "micro":
            return hits.sum(axis=1) / chances.sum(axis=1)
        case "macro":
            shares = truths + guesses > 0
        case "weighted":
            shares = truths
        case _:
            shares = metric.classes == metric.positive
    return np.sum(np.nan_to_num(hits / chances) * shares, axis=1) / shares.sum(axis=-1)
