"""Keep a run within two minutes and 1.2 GB on one core, or refuse it before it starts."""

from dataclasses import replace
from typing import Any

import pandas as pd

from ..reference import SHARES, Size, named_model
from .holdout import FOLDS
from .rows import Rows

MAX_CELLS = 10_000_000
MAX_NUMBERS = 20_000_000  # in the training rows, once categories are spread over columns
MODEL_SECONDS = 50  # for all fits of the chosen model, by the reference range's rough formulas

_SAMPLE = "Pass a random sample of the rows, as in table.sample(50_000), or leave columns out."


def check_size(table: pd.DataFrame) -> None:
    if table.size > MAX_CELLS:
        raise ValueError(
            f"The table has {table.size:,} cells, and the limit is {MAX_CELLS:,}. {_SAMPLE}"
        )


def for_panel(n_train: int) -> float:
    """The CPU-seconds that the panel may take."""
    return 8 if n_train <= 1000 else 25


def choose_model(name: str | None, X_train: pd.DataFrame, rows: Rows, seed: int) -> tuple[str, Any]:
    """The model of this name, or the default one, if it is quick enough on these rows."""
    task, n_rows = rows.target.task, len(X_train)
    if name is not None:
        named_model(name, task)  # an unknown name is refused before any work
    size = Size.of(task, X_train, rows.y[X_train.index], len(rows.classes))

    def is_quick(name: str) -> bool:
        """The last fit, and each fold at every size of the learning curve."""
        shares = [1, *[share * (1 - 1 / FOLDS) for share in (*SHARES, 1)] * FOLDS]
        fits = (replace(size, n_rows=int(share * n_rows)) for share in shares)
        return sum(fit.seconds(name) for fit in fits) <= MODEL_SECONDS

    default = next(filter(is_quick, [size.default_model(), "small forest"]), None)
    if n_rows * size.n_columns > MAX_NUMBERS or default is None:
        raise ValueError(
            f"The {n_rows:,} training rows become {size.n_columns:,} columns of numbers, too many "
            f"for a report within two minutes. {_SAMPLE}"
        )
    if not is_quick(name := name or default):
        raise ValueError(
            f"On {n_rows:,} rows, {name} would take over two minutes. Choose another model, such "
            f"as {default}. If you can wait, pass the estimator itself as model=."
        )
    return name, named_model(name, task, n_rows=n_rows, seed=seed)
