"""Split the rows into training and test sets, once or many times."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone, is_classifier
from sklearn.utils import _safe_indexing, indexable
from sklearn.utils.parallel import delayed
lazy from sklearn.metrics import check_scoring

from ._arguments import (
    labels,
    number_units,
    numbers,
    one_per_row,
    refuse_rows,
    same_rows,
    whole_number,
)
from ._many_splits import Shortcut, find_shortcut
from ._stats.results import convert_fields
from ._stats.units import has_groups
from .jobs import copy_of, run_jobs, seed_if_unseeded
from .models import BinnedTable, Line

MAX_SPLITS = 1_000_000

LOSSES: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "squared": lambda y, prediction: (y - prediction) ** 2,
    "absolute": lambda y, prediction: abs(y - prediction),
    "zero_one": lambda y, prediction: y != prediction,
}


def split(
    n: int, n_test: int, seed: int = 0, *, groups: ArrayLike | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Shuffle the row numbers, and set the last ``n_test`` of them aside for testing.

    Parameters
    ----------
    n
        How many rows there are.
    n_test
        How many of them to test on.
    seed
        Fixes the shuffle: the same seed always gives the same split.
    groups
        For each row, the patient, firm or other group that it comes from. Whole groups are then
        shuffled and set aside: as many as bring the test set nearest to ``n_test`` rows.

    Returns
    -------
    train, test : arrays of row numbers
        Of shapes ``(n - n_test,)`` and ``(n_test,)``, or with groups near those.

    Examples
    --------
    >>> import lessonlib as ll
    >>> ll.split(5, n_test=2, seed=0)
    (array([2, 4, 3]), array([0, 1]))
    """
    _check_sizes(n, n_test, seed)
    same_rows(n=range(n), groups=groups)
    return _split(number_units(n, groups), n_test, seed)


def _split(unit: np.ndarray, n_test: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    order = _shuffle(unit.max() + 1, seed)
    if len(order) < len(unit):  # put each group's rows in its place, and cut between two groups
        sizes = np.bincount(unit)[order[:0:-1]].cumsum()
        n_test = sizes[abs(sizes - n_test).argmin()]
        order = order.argsort()[unit].argsort(kind="stable")
    return order[:-n_test], order[-n_test:]


def _shuffle(n: int, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).permutation(n)


def _check_sizes(n: int, n_test: int, seed: int) -> None:
    whole_number(seed, "seed", at_least=0)
    if whole_number(n_test, "n_test", at_least=1) >= whole_number(n, "n", at_least=1):
        raise ValueError(f"n_test={n_test} leaves no training rows. Make it less than {n}.")


@dataclass(frozen=True, repr=False, eq=False)
class Runs:
    """One model's errors or scores on many splits, as ``reshuffle`` returns them."""

    train: np.ndarray  #: The training error on each split, or with ``scoring`` the score.
    test: np.ndarray  #: The test error on each split, or with ``scoring`` the score.
    n_train: int  #: Training rows in a split. With groups, their mean number.
    n_test: int  #: Test rows in a split. With groups, their mean number.
    seed: int  #: The first split's seed.
    loss: str  #: The loss that the errors average, or the name of the ``scoring``.
    groups: np.ndarray | None = None  #: Each row's group as a number, if groups were given.
    greater_is_better: bool = False  #: Whether the values are scores, and not errors.

    @property
    def gap(self) -> np.ndarray:
        """Test error minus training error on each split, or training score minus test score."""
        return self.train - self.test if self.greater_is_better else self.test - self.train

    def to_dict(self) -> dict[str, Any]:
        """Return the fields and ``gap`` in types that JSON can hold."""
        return convert_fields(self, "gap")

    def __repr__(self) -> str:
        kind = "score" if self.greater_is_better else "error"
        return (
            f"Mean of {len(self.test):,} splits: training {kind} {self.train.mean():,.5g}, "
            f"test {kind} {self.test.mean():,.5g}, gap {self.gap.mean():,.4g}"
        )


def reshuffle(
    models: Mapping[str, Any],
    X: ArrayLike,
    y: ArrayLike,
    *,
    n_test: int,
    n_splits: int = 1000,
    groups: ArrayLike | None = None,
    seed: int = 0,
    loss: str | None = None,
    scoring: Any = None,
    n_jobs: int | None = -1,
) -> dict[str, Runs]:
    """Fit each model on many random splits, and record its training and test errors.

    Every model sees the same splits: split ``i`` is
    ``split(len(y), n_test, seed + i, groups=groups)``.

    Parameters
    ----------
    models
        A name for each scikit-learn estimator. Fresh copies are fitted, so a model that is
        already fitted is refitted. A copy whose ``random_state`` is not set gets its split's seed.
    X, y
        The inputs, of shape ``(n, columns)``, and the labels, of shape ``(n,)``.
    n_test
        Test rows in each split.
    n_splits
        How many splits, at most a million.
    groups
        For each row, the patient, firm or other group that it comes from. A group is then never
        on both sides of a split, so the test error is that on new groups.
    seed
        The first split's seed.
    loss
        ``"squared"`` (the default for regressors), ``"absolute"``, or ``"zero_one"`` (the default
        for classifiers, whose error is then the share of wrong answers).
    scoring
        Instead of a loss, a name from ``sklearn.metrics.get_scorer_names()``, such as
        ``"roc_auc"``, or a scorer. As in scikit-learn, a higher score is better.
    n_jobs
        Cores to use for long work. The default is all of them.

    Returns
    -------
    runs : dict
        A ``Runs`` for each name.

    Examples
    --------
    >>> import lessonlib as ll
    >>> X, y = ll.diabetes_bmi()
    >>> ll.reshuffle({"line": ll.Line()}, X, y, n_test=89)["line"]
    Mean of 1,000 splits: training error 3,887.9, test error 3,921.7, gap 33.76
    """
    if not isinstance(models, Mapping) or not models:
        raise ValueError('models must be a dict of named models, such as {"line": ll.Line()}.')
    if loss is not None and loss not in LOSSES:
        raise ValueError(f"Unknown loss {loss!r}. Choose from {', '.join(LOSSES)}.")
    if whole_number(n_splits, "n_splits", at_least=1) > MAX_SPLITS:
        raise ValueError(f"n_splits is limited to {MAX_SPLITS:,}. A thousand is usually plenty.")
    for name, model in models.items():
        copy_of(model, repr(name))
    if loss is not None and scoring is not None:
        raise ValueError(f"Pass loss or scoring, not both; got {loss!r} and {scoring!r}.")
    if not (scoring is None or isinstance(scoring, str) or callable(scoring)):
        raise ValueError(f'scoring must be one name, such as "f1", or one scorer; got {scoring!r}.')
    scorer = None if scoring is None else check_scoring(scoring=scoring)
    loss_of = {
        name: loss or ("zero_one" if is_classifier(model) else "squared")
        for name, model in models.items()
    }
    same_rows(X=X, y=y, groups=groups)
    y = labels(y, "y") if set(loss_of.values()) == {"zero_one"} else numbers(y, "y")
    _check_sizes(len(y), n_test, seed)
    seeds = np.arange(seed, seed + n_splits)
    unit = number_units(len(y), groups)
    grouped = has_groups(unit)

    shortcuts = {}
    ours = [name for name, model in models.items() if isinstance(model, Line | BinnedTable)]
    if ours and loss_of[ours[0]] == "squared" and not (grouped or scorer):
        table = _numeric_table(X)
        shortcuts = {name: s for name in ours if (s := find_shortcut(models[name], table, y))}
    errors = {name: np.full((2, n_splits), np.nan) for name in models}
    errors |= _all_at_once(shortcuts, len(y), n_test, seeds)

    tested = (
        round(np.mean([len(_split(unit, n_test, s)[1]) for s in seeds.tolist()]))
        if grouped
        else n_test
    )
    runs = {}
    for name, model in models.items():
        left = np.isnan(errors[name]).any(axis=0)
        if left.any():
            task = (model, indexable(X)[0], y, unit, n_test, scorer or loss_of[name])
            errors[name][:, left] = _one_by_one(task, seeds[left].tolist(), n_jobs, str(name))
        train, test = errors[name]
        measure = str(scoring) if scorer else loss_of[name]
        plan = len(y) - tested, tested, seed, measure, unit if grouped else None
        runs[name] = Runs(train, test, *plan, greater_is_better=bool(scorer))
    return runs


def _numeric_table(X: ArrayLike) -> np.ndarray:
    table = np.asarray(X)
    if table.ndim != 2:
        raise ValueError("X must have a row for each example. For one input, use x.reshape(-1, 1).")
    if table.dtype.kind != "f":
        table = np.column_stack([numbers(column, "X") for column in table.T])
    refuse_rows(~np.isfinite(table).all(axis=1), "X", "NaN or infinite")
    return table


def _all_at_once(
    shortcuts: dict[str, Shortcut], n: int, n_test: int, seeds: np.ndarray
) -> dict[str, np.ndarray]:
    if not shortcuts:
        return {}
    parts: dict[str, list[np.ndarray]] = {name: [] for name in shortcuts}
    step = max(1, 50_000 // n)  # a few splits at a time, so that memory stays small
    for start in range(0, len(seeds), step):
        test = np.array([_shuffle(n, s)[-n_test:] for s in seeds[start : start + step].tolist()])
        for name, shortcut in shortcuts.items():
            parts[name].append(shortcut(test))
    return {name: np.hstack(errors) for name, errors in parts.items()}


def _one_by_one(task: tuple, seeds: list[int], n_jobs: int | None, name: str) -> np.ndarray:
    # Starting other processes takes about a second, so short work is done here.
    done: list[tuple[float, float]] = []
    start = perf_counter()
    while len(done) < len(seeds):
        spent = perf_counter() - start
        if spent > 0.1 and spent / max(len(done), 1) * len(seeds) > 2:
            break
        done.append(_fit_and_score(seeds[len(done)], *task))
    if jobs := [delayed(_fit_and_score)(seed, *task) for seed in seeds[len(done) :]]:
        done += run_jobs(jobs, n_jobs=n_jobs, description=name)
    return np.transpose(done)


def _fit_and_score(
    seed: int, model: Any, X: Any, y: np.ndarray, unit: np.ndarray, n_test: int, measure: Any
) -> tuple[float, float]:
    """``measure`` is the name of a loss, or a scorer."""
    train, test = _split(unit, n_test, seed)
    model = seed_if_unseeded(clone(model), seed)
    model.fit(_safe_indexing(X, train), y[train])
    if callable(measure):
        scores = [measure(model, _safe_indexing(X, rows), y[rows]) for rows in (train, test)]
        if not np.isfinite(scores).all():
            raise ValueError(
                f"With seed {seed}, scoring is undefined on the training or the test rows. If they "
                f"lack a class, raise n_test={n_test}, or use a stratified cross_validate."
            )
        return scores[0], scores[1]
    losses = LOSSES[measure](y, one_per_row(model.predict(X), "The prediction"))
    refuse_rows(~np.isfinite(losses), f"With seed {seed}, the model's loss", "NaN or infinite")
    return losses[train].mean(), losses[test].mean()
