"""Run many independent fits repeatably, on all cores, with a progress bar on long work."""

import os
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.utils.parallel import Parallel
lazy from tqdm import tqdm

PATIENCE = 2  # seconds of work before a progress bar appears


def copy_of(model: Any, name: str = "model") -> Any:
    """Return an unfitted copy of an estimator, and refuse what cannot be fitted afresh."""
    parts = list(_parts(model))
    if wrong := [part for part in parts if isinstance(part, type) and hasattr(part, "fit")]:
        raise ValueError(
            f"{name} is or holds a class. Pass {wrong[0].__name__}(), with the parentheses."
        )
    if not all(hasattr(model, method) for method in ("fit", "get_params")):
        raise ValueError(
            f"{name} must be a scikit-learn estimator, with fit and get_params, and it is "
            f"a {type(model).__name__}. For a model from elsewhere, use ll.estimate_score."
        )
    if any(isinstance(part, FrozenEstimator) for part in parts):
        raise ValueError(
            f"{name} is or holds a FrozenEstimator, which is never refitted, so it may have seen "
            "the rows that it is scored on. Pass it unfrozen, or give the model's predictions "
            "on new rows to ll.estimate_score."
        )
    return clone(model)


def _parts(value: Any) -> Iterator[Any]:
    """A model and all that it holds, down to the entries of a search's grid."""
    yield value
    if hasattr(value, "get_params") and not isinstance(value, type):
        value = value.get_params(deep=False)
    value = list(value.values()) if isinstance(value, dict) else value
    for part in value if isinstance(value, list | tuple) else ():
        yield from _parts(part)


def seed_if_unseeded(model: Any, seed: int) -> Any:
    """Set every ``random_state`` that ``model`` or a part of it leaves open, and return it."""
    open_seeds = {
        key: seed
        for key, value in model.get_params().items()
        if key.rpartition("__")[2] == "random_state" and value is None
    }
    return model.set_params(**open_seeds) if open_seeds else model


def run_jobs(jobs: Sequence[Any], *, n_jobs: int | None, description: str) -> list[Any]:
    """Return the results of ``jobs``, each made by ``sklearn.utils.parallel.delayed``, in order.

    Set ``LESSONLIB_PROGRESS=0`` to hide the bar.
    """
    results = Parallel(n_jobs=n_jobs, return_as="generator")(jobs)
    hidden = os.environ.get("LESSONLIB_PROGRESS") == "0"
    # The bar is text even in a notebook, which would save a widget as a dangling reference.
    # There it goes to stdout, because Jupyter styles stderr as an error.
    stream = sys.stdout if type(sys.stdout).__module__.startswith("ipykernel") else sys.stderr
    return list(
        tqdm(
            results,
            description,
            total=len(jobs),
            file=stream,
            delay=PATIENCE,
            leave=False,
            disable=hidden,
        )
    )
