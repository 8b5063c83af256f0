"""Cut the training rows into folds that fit the data, and find the independent units."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn import model_selection

from .._arguments import listed, whole_number
from .problem import Problem

BLOCKS = 12  # rows in time order count as this many independent stretches

Fold = tuple[np.ndarray, np.ndarray]  # the rows to fit, and the rows to score


@dataclass(frozen=True, eq=False)
class Folds:
    """The folds, and for each scored row its unit: the row itself, its group or its block."""

    pairs: list[Fold]
    rows: np.ndarray  # the scored rows of all folds, one fold after the other
    unit: str
    cv_units: np.ndarray
    test_units: np.ndarray

    def among(self, train: np.ndarray, test: np.ndarray) -> Self:
        """The same folds for a sample, given as the sorted positions of its rows on each side."""
        pairs = [
            (np.flatnonzero(np.isin(train, fit)), train.searchsorted(rows[np.isin(rows, train)]))
            for fit, rows in self.pairs
        ]
        return replace(
            self,
            pairs=[(fit, scored) for fit, scored in pairs if len(scored)],
            rows=np.concatenate([scored for _, scored in pairs]),
            cv_units=pd.factorize(self.cv_units[np.isin(self.rows, train)])[0],
            test_units=pd.factorize(self.test_units[test])[0],
        )


def make_folds(cv: Any, problem: Problem, seed: int) -> Folds:
    pairs = _cut(cv, problem, seed)
    rows = np.concatenate([scored for _, scored in pairs])
    n_test = len(problem.test)
    if len(pairs) > 1 and all(fit.max() < scored.min() for fit, scored in pairs):
        # Neighbors in time are alike, so only long stretches are close to independent.
        length = max(1, (np.ptp(rows) + 1) / BLOCKS)
        test_blocks = max(1, round(n_test / length))
        unit = "block"
        units = (rows - rows.min()) // length, np.arange(n_test) * test_blocks // n_test
    elif problem.train.groups is not None and problem.test.groups is not None:
        unit, units = "group", (problem.train.groups[rows], problem.test.groups)
    else:
        unit, units = "row", (rows, np.arange(n_test))
    cv_units, test_units = (pd.factorize(side)[0] for side in units)
    if cv_units.max() == 0:
        raise ValueError(f"The folds score only one {unit}. Give a cv that scores more of them.")
    return Folds(pairs, rows, unit, cv_units, test_units)


def _cut(cv: Any, problem: Problem, seed: int) -> list[Fold]:
    if isinstance(cv, str) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        cv = _splitter(whole_number(cv, "cv", at_least=2), problem, seed)
    if hasattr(cv, "split"):
        try:
            # `fold_notes` reports a rare class in the terms of the user's table.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                cv = list(cv.split(problem.train.given, problem.train.y, problem.train.groups))
        except ValueError as error:
            raise ValueError(
                f"cv cannot cut the training rows: {error} Ask for fewer folds, or, if it needs "
                "groups, pass groups_train and groups_test."
            ) from error
    every_row = np.arange(len(problem.train))
    try:
        pairs = [(every_row[fit], every_row[scored]) for fit, scored in cv if len(scored)]
    except IndexError, TypeError, ValueError:
        pairs = []
    if not pairs or any(not len(fit) or np.isin(scored, fit).any() for fit, scored in pairs):
        raise ValueError(
            "cv must be a whole number, a scikit-learn splitter, or a list of (rows to fit, rows "
            "to score) that hold positions in X_train and share none."
        )
    return pairs


def _splitter(n_folds: int, problem: Problem, seed: int) -> Any:
    y, groups = problem.train.y, problem.train.groups
    if n_folds > len(y):
        raise ValueError(f"Too few rows: {len(y)} cannot make {n_folds} folds. Pass a smaller cv.")
    if groups is not None:
        n_folds = min(n_folds, len(pd.unique(groups)))
        if n_folds == 1:
            raise ValueError("groups_train has only one group. Give rows from at least two.")
    if problem.task == "regression":
        kind = model_selection.KFold if groups is None else model_selection.GroupKFold
    elif (commonest := np.unique_counts(y).counts.max()) < n_folds:
        raise ValueError(
            f"Too few rows: no class has more than {commonest}, so they cannot make {n_folds} "
            "folds. Pass a smaller cv, or give more rows."
        )
    elif groups is None:
        kind = model_selection.StratifiedKFold
    else:
        kind = model_selection.StratifiedGroupKFold
    return kind(n_folds, shuffle=True, random_state=seed)


def fold_notes(cv: Any, folds: Folds, problem: Problem) -> list[str]:
    """Say what about the groups and classes a reader of the scores should know."""
    notes = []
    if problem.train.groups is not None and problem.test.groups is not None:
        groups, names = pd.factorize(problem.train.groups)
        in_test = set(problem.test.groups.tolist())
        if shared := [name for name in names.tolist() if name in in_test]:
            notes.append(
                f"Groups on both sides of the hold-out: {listed(shared)}. The test score flatters "
                "every model if it is meant for new groups. Hold out whole groups."
            )
        cut = any(np.isin(groups[scored], groups[fit]).any() for fit, scored in folds.pairs)
        if cut and folds.unit == "group":
            notes.append("The folds of this cv split groups. A whole number keeps them together.")
    if isinstance(cv, int | np.integer) and len(folds.pairs) < cv:
        notes.append(f"The groups were enough for only {len(folds.pairs)} folds, not {cv}.")
    if folds.unit == "block":
        notes.append("The rows are in time order, so standard errors count blocks of rows.")
    if problem.task == "classification":
        seen, counts = np.unique_counts(problem.train.y)
        if len(rare := seen[counts < min(len(folds.pairs), 10)]):
            notes.append(
                f"Rare classes, with too few training rows to be in every fold: {listed(rare, 20)}."
            )
        if len(unseen := np.setdiff1d(problem.classes, seen)):
            notes.append(
                f"Classes found only in the test rows, which no model can get right: "
                f"{listed(unseen, 20)}."
            )
    return notes
