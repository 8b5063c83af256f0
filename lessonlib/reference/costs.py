"""Foresee how long fits take, so that a table's size alone decides which models it can afford.

The formulas are rough. A clock would be more exact, but then results would differ between runs.
"""

from dataclasses import dataclass, replace
from math import log2
from typing import Any, Self

import numpy as np

from ..tables import Prepare

LARGE = 2500  # with more training rows, most costly models give way to their lighter kin
SLOW = 5.0  # and so does any model of which one fit takes more seconds than this
FEWEST_ROWS = 400  # a sample for the panel has at least this many

# Each costly model, with the lighter one that stands in for it on a large table.
KIN = {
    "nearest neighbors": "sampled neighbors",
    "kernel SVM": "approximate kernel",
    "kernel ridge": "small kernel ridge",
    "random forest": "small forest",
    "extra trees": "small extra trees",
    "AdaBoost": "small AdaBoost",
    "gradient boosting": "small boosting",
}


@dataclass(frozen=True)
class Size:
    """What the time of a fit depends on."""

    task: str
    n_rows: int
    n_columns: int  # after preprocessing
    n_classes: int
    n_marks: int = 0  # the 0/1 columns among them, which a tree splits far more quickly

    @classmethod
    def of(cls, task: str, X: Any, y: Any, n_classes: int) -> Self:
        """The size of a table, once it is prepared."""
        prepared = Prepare().fit_transform(X, y)
        n_marks = np.isin(prepared[:100], (0, 1)).all(axis=0).sum()
        return cls(task, len(prepared), prepared.shape[1], n_classes, int(n_marks))

    def default_model(self) -> str:
        """A forest is the safest untuned model, so it stays for as long as readers would wait."""
        if self.seconds("random forest") <= (0.7 if self.n_rows <= 1000 else 3):
            return "random forest"
        quickest = min("gradient boosting", "random forest", key=self.seconds)
        return quickest if self.seconds(quickest) <= SLOW else "small forest"

    def seconds(self, name: str) -> float:
        """About how many CPU-seconds it takes to fit the model of this name once."""
        n, width = max(self.n_rows, 2), self.n_columns
        outputs = self.n_classes if self.n_classes > 2 else 1  # boosting grows trees for each
        cells, sample = n * (width + 10), min(n, LARGE)
        few_columns = width**0.5 * (25 + outputs) * 2e-7
        every_column = (width - 0.85 * self.n_marks + 4) * 2.5e-6
        a_row = every_column if self.task == "regression" else few_columns
        forest = 0.07 + n * log2(n) * a_row
        return {
            "random forest": forest,
            "extra trees": forest / 2,
            "AdaBoost": 0.05 + n * width * 5e-6,
            "gradient boosting": outputs * (0.08 + width * min(n, 600) * 3e-6 + cells * 3e-7),
            "kernel SVM": n * n * (width + 40) * 5e-10,
            "kernel ridge": n * n * (width + n / 5) * 1e-10,
            "nearest neighbors": n * n * (width + 40) * 3e-11,
            "decision tree": n * log2(n) * width * (50 + outputs) * 2e-9,
            "small forest": 0.02 + sample * 2 * few_columns + n * outputs * 1e-7,
            "small extra trees": 0.02 + sample * few_columns + n * outputs * 1e-7,
            "small AdaBoost": 0.01 + n * width**0.5 * 2.5e-6,
            "small boosting": outputs * (0.01 + width * 8e-5 + cells * 2e-8),
            "sampled neighbors": cells * 2e-7,
            "logistic regression": cells * (5 + outputs) * 3e-8,
        }.get(name, cells * (5e-8 + width * 4e-10))


def affordable(size: Size, names: list[str], most: float = SLOW) -> list[str]:
    """The names, with its lighter kin in place of each model that is too slow at this size."""

    def gives_way(name: str) -> bool:
        scales_well = name == "gradient boosting"
        return size.seconds(name) > most or (size.n_rows > LARGE and not scales_well)

    return [KIN[name] if name in KIN and gives_way(name) else name for name in names]


def within(seconds: float, size: Size, names: list[str]) -> tuple[int, list[str]]:
    """How many rows, and which models, make one fit of a whole panel take about ``seconds``."""
    while True:
        chosen = affordable(size, names, min(SLOW, seconds / 2))
        if sum(map(size.seconds, chosen)) <= seconds or size.n_rows <= FEWEST_ROWS:
            return size.n_rows, chosen
        size = replace(size, n_rows=max(FEWEST_ROWS, int(float(f"{0.8 * size.n_rows:.2g}"))))


def fit_seconds(name: str, task: str, *, n_rows: int, n_columns: int, n_classes: int = 0) -> float:
    """About how many CPU-seconds one fit of a named model takes. Columns count as prepared."""
    return Size(task, n_rows, n_columns, n_classes).seconds(name)


def default_model(task: str, *, n_rows: int, n_columns: int, n_classes: int = 0) -> str:
    """The name of a model that is strong untuned, and quick on a table of this size."""
    return Size(task, n_rows, n_columns, n_classes).default_model()
