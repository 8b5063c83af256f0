"""The lessons' two models: a straight line, and a table of averages."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from ._arguments import same_index, whole_number

_FLOATS = [np.float64, np.float32]


class _Model(RegressorMixin, BaseEstimator):
    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R², as scikit-learn gives it."""
        same_index(X=X, y=y)
        return super().score(X, y, sample_weight)


class Line(_Model):
    """The straight line with the lowest mean squared error on the training examples.

    Given several input columns, it has one slope for each.

    Examples
    --------
    >>> import lessonlib as ll
    >>> line = ll.Line().fit([[1], [2], [3], [4]], [1, 2, 4, 5])
    >>> print(line.coef_.round(2), round(line.intercept_, 2))
    [1.4] -0.5
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the slope, ``coef_``, and the intercept, ``intercept_``."""
        same_index(X=X, y=y)
        inputs, labels = validate_data(self, X, y, dtype=float, y_numeric=True)
        labels = labels.astype(float)
        # The best line goes through the point of means, which leaves only its slope to find.
        deviations = inputs - inputs.mean(axis=0)
        deviations[:, np.ptp(inputs, axis=0) == 0] = 0  # a constant column: exactly, not nearly
        # Beside a column in trillions, the solver would take a small one for rounding error. With
        # too few rows to fix the slopes, it takes the smallest ones, and scaling would change that.
        scale = deviations.any(axis=0) & (len(inputs) > inputs.shape[1])
        sizes = np.where(scale, abs(deviations).max(axis=0), 1)
        self.coef_ = np.linalg.lstsq(deviations / sizes, labels - labels.mean())[0] / sizes
        self.intercept_ = float(labels.mean() - inputs.mean(axis=0) @ self.coef_)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Give the height of the line at each row of ``X``."""
        check_is_fitted(self)
        return validate_data(self, X, dtype=float, reset=False) @ self.coef_ + self.intercept_


class BinnedTable(_Model):
    """Cut the input's range into equal bins, and answer with each bin's mean training label.

    A bin with no training examples answers with the mean of all training labels. A value on an
    edge belongs to the upper bin. A value below ``low`` counts in the first bin, and one at or
    above ``high`` in the last. Given several input columns, it cuts each of them in this way and
    keeps an answer for each combination of bins.

    Parameters
    ----------
    n_bins
        How many bins. More bins make a more flexible model.
    low, high
        The range to cut. By default, the smallest and the largest training value.

    Examples
    --------
    >>> import lessonlib as ll
    >>> table = ll.BinnedTable(2, low=0, high=6).fit([[1], [2], [3], [4]], [1, 2, 4, 5])
    >>> table.predict([[2.9], [3], [100]])
    array([1.5, 4.5, 4.5])
    """

    def __init__(self, n_bins: int = 5, *, low: float | None = None, high: float | None = None):
        self.n_bins = n_bins
        self.low = low
        self.high = high

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find ``answers_`` for the ``bins_`` that hold examples, and ``mean_`` for the rest."""
        same_index(X=X, y=y)
        inputs, labels = validate_data(self, X, y, dtype=_FLOATS, y_numeric=True)
        labels = labels.astype(float)
        self.low_, self.high_ = self._range(inputs)
        bins = self._bins(inputs)
        self.bins_ = np.unique(bins)
        bin_of_row = np.searchsorted(self.bins_, bins)
        self.mean_ = float(labels.mean())
        above_mean = np.bincount(bin_of_row, labels - self.mean_) / np.bincount(bin_of_row)
        self.answers_ = self.mean_ + above_mean
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Look up the answer for each row of ``X``."""
        check_is_fitted(self)
        bins = self._bins(validate_data(self, X, dtype=_FLOATS, reset=False))
        place = np.searchsorted(self.bins_, bins).clip(max=len(self.bins_) - 1)
        return np.where(self.bins_[place] == bins, self.answers_[place], self.mean_)

    def _range(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        whole_number(self.n_bins, "n_bins", at_least=1)
        low = np.asarray(inputs.min(axis=0) if self.low is None else self.low, dtype=float)
        high = np.asarray(inputs.max(axis=0) if self.high is None else self.high, dtype=float)
        if self.low is None and self.high is None:
            return low, np.where(high > low, high, low + 1)  # a constant column fills one bin
        if not np.all(np.isfinite(high - low) & (low < high)):
            raise ValueError(f"low must be a number below high, but low={low} and high={high}.")
        return low, high

    def _bins(self, inputs: np.ndarray) -> np.ndarray:
        # A computer stores 18.2 as 18.19999..., which would fall just short of an edge at 18.2.
        # So first lift each value by the most that storing and dividing can have cost it.
        largest = np.maximum(abs(self.low_), abs(self.high_))
        lift = np.spacing(abs(inputs)).astype(float) / 2 + 4 * np.spacing(largest)
        position = (inputs - self.low_ + lift) / (self.high_ - self.low_) * self.n_bins
        bins = np.clip(position, 0, self.n_bins - 1).astype(np.int64, order="C")
        # With several columns, a row's bin numbers are joined into one value that can be sorted.
        return (bins if bins.shape[1] == 1 else bins.view(f"V{bins[0].nbytes}"))[:, 0]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True  # with one bin, or the wrong range, it is a constant
        return tags
