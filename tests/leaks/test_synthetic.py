import numpy as np
import pytest

import lessonlib as ll
from tests.leaks.made_up_tables import checked, oversampled

SAVED = {
    "in full": lambda X: X,
    "two decimals": lambda X: X.round(2),
    "four digits": lambda X: np.char.mod("%.4g", X * [1, 10, 100, 1e3, 1e4, 1e5]).astype(float),
    "cut to whole numbers": lambda X: (200 + 40 * X).astype(int),
    "float32": lambda X: X.astype("float32"),
}


def noise(seed):
    rng = np.random.default_rng(seed)
    return rng, rng.normal(size=(300, 6)), (rng.random(300) < 0.2).astype(int)


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("seed", range(2))
def test_oversampling_before_the_split_is_found_with_its_rows(saved, seed):
    rng, X, y = noise(seed)
    X, y = oversampled(X, y, rng)
    check = checked(SAVED[saved](X), y, seed)["synthetic rows"]
    assert check.status == "found"
    train, test = ll.split(len(y), n_test=len(y) // 5, seed=seed)
    listed = np.r_[train[list(check.train_rows)], test[list(check.rows)]]
    assert (listed >= 300).mean() > 0.97
    assert len(listed) > 0.4 * (len(y) - 300)


@pytest.mark.parametrize("seed", range(3))
def test_oversampling_the_training_rows_alone_is_no_leak(seed):
    rng, X, y = noise(seed)
    report = ll.check_split(*oversampled(X[:240], y[:240], rng), X[240:], y[240:])
    assert report.found == []
    assert min(report["synthetic rows"].train_rows) >= 240


def test_a_class_that_is_still_small_after_oversampling():
    rng = np.random.default_rng(0)
    X, y = oversampled(rng.normal(size=(1500, 6)), (np.arange(1500) < 40).astype(int), rng)
    assert checked(X[:1700], y[:1700]).found == ["synthetic rows"]


def test_it_says_when_it_cannot_look():
    _, X, y = noise(0)
    assert checked(X, X[:, 0] + y)["synthetic rows"].status == "not applicable"
    assert checked(X.round(), y)["synthetic rows"].status == "not applicable"


@pytest.mark.parametrize("seed", range(3))
def test_every_class_oversampled_or_the_oversampled_one_the_largest(seed):
    rng, X, y = noise(seed)
    more, labels = oversampled(X, y, rng)
    kept = (labels == 1) | (rng.random(len(labels)) < 0.5)
    assert "synthetic rows" in checked(more[kept].round(1), labels[kept], seed).found
    other = oversampled(rng.normal(size=X.shape), y, rng)[0]
    both = np.vstack([more[labels == 1], other[labels == 1]])
    assert checked(both, np.arange(len(both)) < len(both) / 2, seed).found == ["synthetic rows"]
