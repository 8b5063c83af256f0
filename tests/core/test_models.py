import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binned_statistic
from sklearn.linear_model import LinearRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

import lessonlib as ll


@parametrize_with_checks([ll.Line(), ll.BinnedTable(), ll.BinnedTable(5, low=18, high=43)])
def test_scikit_learn_accepts_them(estimator, check):
    if "array_api" in str(check):  # runs only under SCIPY_ARRAY_API, which changes SciPy for all
        assert not estimator.__sklearn_tags__().array_api_support
    else:
        check(estimator)


@given(seed=st.integers(0, 999), n=st.integers(1, 40), columns=st.integers(1, 3))
def test_the_line_is_scikit_learns(seed, n, columns):
    rng = np.random.default_rng(seed)
    X, y, new = rng.normal(size=(n, columns)), rng.normal(size=n), rng.normal(size=(5, columns))
    expected = LinearRegression().fit(X, y).predict(new)
    np.testing.assert_allclose(ll.Line().fit(X, y).predict(new), expected, atol=1e-8)


def test_a_small_column_counts_beside_one_in_trillions():
    inputs = np.random.default_rng(0).normal(size=(500, 2)) * [5e12, 1e-3]
    assert ll.Line().fit(inputs, inputs @ [1e-12, 2e3]).coef_ == pytest.approx([1e-12, 2e3])


def test_a_constant_input_gives_the_mean():
    assert ll.Line().fit([[0.1]] * 3, [1, 2, 6]).predict([[50]]) == pytest.approx([3])


@given(seed=st.integers(0, 999), n=st.integers(1, 40), n_bins=st.integers(1, 30))
def test_the_table_holds_scipys_bin_means(seed, n, n_bins):
    rng = np.random.default_rng(seed)
    x, y = rng.uniform(-2, 5, n), rng.normal(size=n)
    means, edges, _ = binned_statistic(x, y, bins=n_bins, range=(-2, 5))
    table = ll.BinnedTable(n_bins, low=-2, high=5).fit(x[:, None], y)
    centers = (edges[:-1] + edges[1:])[:, None] / 2
    np.testing.assert_allclose(table.predict(centers), np.nan_to_num(means, nan=y.mean()))


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_value_on_an_edge_is_in_the_upper_bin_exactly(dtype):
    tenths = np.arange(180, 430)
    X = (tenths / 10).astype(dtype)[:, None]
    for n_bins in range(1, 251):
        bins = (tenths - 180) * n_bins // 250
        table = ll.BinnedTable(n_bins, low=18, high=43).fit(X, bins)
        np.testing.assert_allclose(table.predict(X), bins, atol=1e-9)


def test_with_several_columns_each_combination_of_bins_has_its_answer():
    X = np.asfortranarray([[0, 0], [0, 1], [0, 1], [1, 0]])
    table = ll.BinnedTable(2, low=0, high=2).fit(X, [1, 2, 4, 9])
    assert table.predict([[0, 0], [0, 1], [1, 0], [1, 1]]) == pytest.approx([1, 3, 9, 4])


def test_a_value_outside_the_range_counts_in_the_end_bin():
    table = ll.BinnedTable(3, low=0, high=3).fit([[-9], [0.5], [1.5], [3]], [1, 3, 5, 7])
    assert table.predict([[-1e300], [0], [2.5], [3], [1e300]]) == pytest.approx([2, 2, 7, 7, 7])


@pytest.mark.parametrize(
    ("model", "X", "y", "message"),
    [
        (ll.BinnedTable(0), [[1], [2]], [1, 2], "n_bins must be a whole number, 1 or more"),
        (ll.BinnedTable(2.5), [[1], [2]], [1, 2], "n_bins must be a whole number"),
        (ll.BinnedTable(2, low=3, high=3), [[1], [2]], [1, 2], "low must be a number below high"),
        (ll.BinnedTable(), [[1], [np.nan]], [1, 2], "NaN"),
        (ll.Line(), [[1], [2]], [1, np.nan], "NaN"),
        (ll.Line(), [[1], [2]], [1], "inconsistent numbers of samples"),
        (ll.Line(), np.empty((0, 1)), [], "0 sample"),
        (ll.Line(), [1, 2], [1, 2], "reshape"),
    ],
)
def test_bad_input_names_its_cause(model, X, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)


@pytest.mark.parametrize("model", [ll.Line(), ll.BinnedTable()])
def test_labels_in_another_order_than_their_rows_are_refused(model):
    X, y = pd.DataFrame({"x": [1.0, 2, 4]}), pd.Series([1.0, 2, 4])
    for call in model.fit, model.fit(X, y).score:
        with pytest.raises(ValueError, match="different order"):
            call(X, y[::-1])
