"""Rank any number of models by their per-example scores, with the uncertainty of each rank."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy import narwhals as nw
lazy import pandas as pd
lazy from matplotlib.axes import Axes
lazy from matplotlib.pyplot import subplots

from .._arguments import (
    get_alpha,
    listed,
    number_units,
    numbers,
    same_rows,
    validate_bounds,
    validate_flag,
    whole_number,
)
from .._stats.ranks import find_rank_limits
from .._stats.results import Estimate, convert_fields, format_level
from ..display import Parts, as_html, as_text
from ..style import MUTED, PAPER, TEST, WIDTH
from ..uncertainty import estimate_error, infer_bounds

MAX_MODELS = 1000
METHOD = "Mogstad, Romano, Shaikh and Wilhelm's confidence sets for ranks"


@dataclass(frozen=True, repr=False)
class Ranking:
    """Models in the order of their scores, the best first, as ``rank_models`` returns them."""

    estimates: dict[Any, Estimate]  #: Each model's mean score with its own interval, by name.
    #: A confidence interval for each model's rank: its best and its worst plausible one.
    rank_ranges: dict[Any, tuple[int, int]]
    #: The models that cannot be ruled out as the best.
    confidence_set: list[Any]
    greater_is_better: bool  #: Whether a higher score ranks first.
    confidence_level: float  #: How often ``confidence_set`` should contain the best model.
    method: str  #: The name of the method behind the ranks.

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each model, with its score, interval and ranks."""
        rows = [
            (each.mean, each.standard_error, each.low, each.high, *self.rank_ranges[name])
            for name, each in self.estimates.items()
        ]
        index = pd.Index(list(self.estimates), name="model", tupleize_cols=False)
        columns = ["score", "standard_error", "low", "high", "best_rank", "worst_rank"]
        frame = pd.DataFrame(rows, index, columns)
        ranks = frame["score"].rank(method="min", ascending=not self.greater_is_better)
        frame.insert(4, "rank", ranks.astype(int))
        return frame.assign(could_be_best=frame["best_rank"] == 1)

    def to_dict(self) -> dict[str, Any]:
        """Return the fields in types that JSON can hold."""
        return convert_fields(self)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each model's score and interval, filled if it could be the best. Return the axes."""
        frame = self.to_frame()
        if ax is None:
            ax = subplots(figsize=(WIDTH, 1.3 + 0.22 * len(frame)), layout="constrained")[1]
        for label, is_candidate, color in (
            ("could be best", True, TEST),
            ("ruled out", False, MUTED),
        ):
            rows = np.flatnonzero(frame["could_be_best"] == is_candidate)
            if len(rows):
                part, fill = frame.iloc[rows], color if is_candidate else PAPER
                ax.hlines(rows, part["low"], part["high"], color=color)
                ax.plot(part["score"], rows, "o", color=color, mfc=fill, label=label)
        names = [_shorten(name, 30) for name in self.estimates]
        ax.set_yticks(range(len(frame)), names, fontsize="small", parse_math=False)
        ax.set_ylim(len(frame) - 0.5, -0.5)
        ax.locator_params(axis="x", nbins=4)
        ax.set_xlabel(f"Score, with {format_level(self.confidence_level)} interval")
        ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, borderpad=0)
        return ax

    def _get_parts(self) -> Parts:
        write = min(self.estimates.values(), key=lambda each: each.high - each.low or np.inf).write
        rows = [
            (write(each.mean), f"{write(each.low)} to {write(each.high)}", _format_range(*ranks))
            for each, ranks in zip(self.estimates.values(), self.rank_ranges.values(), strict=True)
        ]
        level = format_level(self.confidence_level)
        index = pd.Index([str(name) for name in self.estimates], name="model")
        count, candidates = len(self.confidence_set), listed(self.confidence_set)
        verdict = f"{count} of {len(rows)} models could be the best: {candidates}."
        if count == 1:
            verdict = f"Only {candidates} could be the best."
        direction = "Higher is better." if self.greater_is_better else "Lower is better."
        table = pd.DataFrame(rows, index, ["score", f"{level} interval", "rank"])
        return [f"{direction} {verdict}" if len(rows) > 1 else direction, table]

    def __repr__(self) -> str:
        return as_text(self._get_parts())

    def _repr_html_(self) -> str:
        return as_html(self._get_parts())


def rank_models(
    scores: Any,
    *,
    greater_is_better: bool = True,
    groups: ArrayLike | None = None,
    confidence_level: float = 0.95,
    bounds: tuple[float, float] | None = None,
    seed: int = 0,
) -> Ranking:
    """Rank models by their scores on the same examples, and say which could be the best.

    A model is ruled out only if another beats it by more than sampling variability explains,
    allowing for the number of models. The comparison is paired, so a model can be ruled out
    although its own interval overlaps the leader's.

    Parameters
    ----------
    scores
        A data frame with a column for each model and a row for each example, or a dict from each
        model's name to its scores. A score may be 1 for a correct answer and 0 for a wrong one,
        the share of correct samples for a question, or any number. At most 1,000 models.
    greater_is_better
        Pass ``False`` if the values are losses.
    groups, confidence_level, seed
        As for ``estimate_error``.
    bounds
        The lowest and the highest score that is possible, for the models' own intervals. By
        default they are 0 and 1 if higher is better and all scores lie between those.

    Examples
    --------
    >>> import lessonlib as ll
    >>> correct = {"small": [1] * 60 + [0] * 40, "medium": [1] * 78 + [0] * 22}
    >>> ranking = ll.rank_models(correct | {"large": [1] * 80 + [0] * 20})
    >>> ranking.confidence_set
    ['large', 'medium']
    >>> ranking.rank_ranges["small"]
    (3, 3)
    """
    alpha, seed = get_alpha(confidence_level), whole_number(seed, "seed", at_least=0)
    sign = 1 if validate_flag(greater_is_better, "greater_is_better") else -1
    columns = _get_columns(scores)
    labeled = {f"scores[{name!r}]": column for name, column in columns.items()}
    reference = next((k for k, v in labeled.items() if hasattr(v, "iloc")), next(iter(labeled)))
    for label, column in (labeled | {"groups": groups}).items():
        same_rows(**{reference: labeled[reference], label: column})
    arrays = {label: numbers(column, label) for label, column in labeled.items()}
    table = np.array(list(arrays.values()))
    units = number_units(table.shape[1], groups)
    if bounds is None:
        is_share = greater_is_better and table.min() >= 0 and table.max() <= 1
        bounds = (0, 1) if is_share else infer_bounds(table)
    bounds = validate_bounds(bounds, **arrays)

    best_ranks, worst_ranks = find_rank_limits(sign * table, units, alpha, seed)
    names, order = list(columns), np.argsort(-sign * table.mean(axis=1), kind="stable")
    options: dict[str, Any] = {"confidence_level": confidence_level, "bounds": bounds, "seed": seed}
    unit_groups = None if groups is None else units
    return Ranking(
        {names[i]: estimate_error(table[i], groups=unit_groups, **options) for i in order},
        {names[i]: (int(best_ranks[i]), int(worst_ranks[i])) for i in order},
        [names[i] for i in order if best_ranks[i] == 1],
        bool(greater_is_better),
        float(confidence_level),
        METHOD,
    )


def _get_columns(scores: Any) -> Mapping[Any, Any]:
    if not isinstance(scores, Mapping):
        frame = nw.from_native(scores, eager_only=True, pass_through=True)
        if not isinstance(frame, nw.DataFrame):
            raise ValueError(
                "scores must be a data frame with a column for each model, or a dict from each "
                f"model's name to its per-example scores; got a {type(scores).__name__}."
            )
        if texts := [name for name, dtype in frame.schema.items() if dtype == nw.String]:
            raise ValueError(
                f"scores must have only a numeric column for each model; got text in "
                f"{listed(texts)}. Drop such columns, or if each row is one model's result, pass "
                "scores.pivot(index=EXAMPLE_COLUMN, columns=MODEL_COLUMN, values=SCORE_COLUMN)."
            )
        scores = {name: frame.get_column(name).to_native() for name in frame.columns}
    if not 1 <= len(scores) <= MAX_MODELS:
        raise ValueError(
            f"scores must have 1 to {MAX_MODELS:,} models; got {len(scores):,}. In a data frame, "
            "each column is a model and each row an example."
        )
    return scores


def _format_range(best: int, worst: int) -> str:
    return str(best) if best == worst else f"{best} to {worst}"


def _shorten(name: Any, width: int) -> str:
    text = str(name)
    return text if len(text) <= width else f"{text[: width // 2]}…{text[1 - width // 2 :]}"
