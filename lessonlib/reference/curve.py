"""The learning curve: the same folds, with fewer and fewer rows to learn from."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
lazy from matplotlib.axes import Axes

from .._stats.results import convert_fields
from ..display import Parts, writer
from .fitting import Candidate, Fit, fit_all
from .scores import Scorer
from .verdict import lead, raised
from .wording import Shown
lazy from .plot import plot_curve

SHARES = (1 / 8, 1 / 4, 1 / 2)


@dataclass(frozen=True, repr=False, eq=False)
class LearningCurve(Shown):
    """A model's scores as it learns from more rows, as ``Assessment.learning_curve`` gives them."""

    table: pd.DataFrame  #: ``train``, ``cv`` and its ``standard_error``, by the ``rows`` a fit.
    metric: str  #: What the scores measure. Errors are positive.
    gain: float  #: How much better the cv score got from the second largest size to the largest.
    low: float  #: The lower end of the 95% interval of that paired difference.
    high: float  #: The upper end.

    def to_dict(self) -> dict[str, Any]:
        """Return the fields and ``more_rows_help`` in types that JSON can hold."""
        return convert_fields(self, "more_rows_help")

    @property
    def more_rows_help(self) -> bool:
        """Whether the gain is clearly above zero."""
        return self.low > 0

    def sentence(self) -> str:
        """Whether more rows would help, with the gain that says so."""
        if len(self.table) < 2:
            return "The model cannot be fitted to fewer rows, so it has no learning curve."
        show, (fewer, most) = writer((self.high - self.low) / 4), self.table.index[-2:]
        before, after = map(show, self.table["cv"].iloc[-2:])
        answer = "would probably help" if self.more_rows_help else "show no clear gain"
        return (
            f"More rows {answer}: from {fewer:,} rows to {most:,}, the cross-validated "
            f"{self.metric} went from {before} to {after}, a gain of {show(self.gain)} "
            f"(95% interval {show(self.low)} to {show(self.high)})."
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw both scores against the number of rows, and return the axes."""
        return plot_curve(self.table, self.metric, ax)

    def _parts(self) -> Parts:
        return [self.sentence(), self.table.map(writer(self.table["standard_error"].min()))]


def learning_curve(
    chosen: Candidate, full: list[Fit], scorer: Scorer, n_jobs: int | None
) -> LearningCurve:
    """``full`` has the model's fits on the whole folds. A size at which it fails is left out."""
    pairs = scorer.folds.pairs
    folds = [(_part(fit, share, scorer), scored) for share in SHARES for fit, scored in pairs]
    [fits] = fit_all([chosen], folds, scorer.problem, scorer.metric, n_jobs)
    folds, fits, points = folds + pairs, fits + full, {}
    for start in range(0, len(fits), len(pairs)):
        size = slice(start, start + len(pairs))
        if not isinstance(scores := scorer.scores_or_reason(fits[size]), str):
            rows = round(np.mean([len(fit) for fit, _ in folds[size]]))
            points[rows] = pd.Series([fit.train for fit in fits[size]]).mean(), scores
    table = pd.DataFrame(
        [(train, s.cv, np.linalg.norm(s.cv_terms)) for train, s in points.values()],
        index=pd.Index(list(points), name="rows"),
        columns=["train", "cv", "standard_error"],
    )
    last_two = [scores for _, scores in points.values()][-2:]
    gain = lead(last_two[-1], last_two[0], scorer)
    reach = raised(1.96, scorer) * gain.standard_error + scorer.rounding
    return LearningCurve(table, scorer.metric.name, gain.size, gain.size - reach, gain.size + reach)


def _part(fit: np.ndarray, share: float, scorer: Scorer) -> np.ndarray:
    """A share of a fold's training rows: the latest ones, or whole groups, or a fair sample."""
    problem, n = scorer.problem, max(2, round(share * len(fit)))
    if scorer.folds.unit == "block":
        return np.sort(fit)[-n:]
    if problem.train.groups is None:
        return np.sort(fit[problem.shuffled(problem.train.take(fit), scorer.seed)[:n]])
    groups, names = pd.factorize(problem.train.groups[fit])
    places = np.random.default_rng(scorer.seed).permutation(len(names))
    return fit[places[groups] < share * len(names)]
