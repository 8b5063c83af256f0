"""What the lab finds out about one table and one model."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import betaincinv

from ..leaks import SplitReport
from ..reference import Assessment, LearningCurve
from ..scoring import ScoreEstimate
from ..shift import ShiftReport
from ..uncertainty import Comparison, Estimate
from .baseline import Baseline

COPIES = ("shared rows", "repeated rows")
MIN_OUTLIER_SHARE = 0.2  # of the test rows' squared error


@dataclass(frozen=True, repr=False, eq=False)
class Facts:
    name: str | None  #: What the table is called.
    target: Hashable  #: The column that is predicted.
    task: str  #: ``"classification"`` or ``"regression"``.
    features: tuple[Hashable, ...]  #: The columns that the model saw.
    calendar: tuple[Hashable, ...]  #: Those of them that were made from the time.
    train: np.ndarray  #: The positions of the training rows, for ``table.iloc``.
    test: np.ndarray  #: The positions of the test rows.
    labels: np.ndarray  #: Each test row's label.
    losses: np.ndarray  #: Each test row's squared error, or 1 for a wrong class.
    error: Estimate  #: The mean loss with its interval. For classes, accuracy is 1 minus this.
    score: ScoreEstimate  #: The score that the report leads with. An error is positive.
    worse: int  #: 1 if a higher score is worse, and -1 if a lower one is.
    rare_class: Any  #: The rarest class, if another is over four times as common. Else None.
    recall: ScoreEstimate | None  #: The share of the rare class that the model finds.
    precision: ScoreEstimate | None  #: The share of its calls for that class that are right.
    leaks: SplitReport  #: The leak checks.
    score_without_copies: ScoreEstimate | None  #: Without test rows that are also training rows.
    constant: Any  #: The commonest class of the training rows, or their mean label.
    constant_error: float  #: The mean loss of always answering that.
    baseline: Baseline  #: The best rule without a model.
    baseline_score: float | None  #: Its score on the test rows, if it has one.
    comparison: Comparison | None  #: By how much the model (a) is worse than the baseline (b).
    #: ``"model"``, ``"baseline"`` or both, if their errors drift too slowly for the test period to
    #: support an interval. ``comparison`` is then None. For the model, each estimate's
    #: ``standard_error``, ``low`` and ``high`` are NaN too.
    drifting: tuple[str, ...]
    assessment: Assessment  #: The model's gaps and verdict. Its ``reference`` has the panel.
    settings: tuple[str, dict[str, Any]]  #: The model's class, and its settings.
    learning_curve: LearningCurve  #: Whether more rows would help.
    shift: ShiftReport  #: How the test rows differ from the training rows.
    units: dict[str, int]  #: How many groups or stretches of time the intervals count, if any.
    group: Hashable | None  #: The column that was chosen as the group.
    time: Hashable | None  #: The column that was chosen as the time.
    possible_group: Hashable | None  #: A column that looks like a group, if none was chosen.
    possible_time: Hashable | None  #: A column that looks like a time, if none was chosen.
    warnings: tuple[str, ...]  #: Labels that look like mistakes, each with its mend.
    guesses: tuple[str, ...]  #: Doubts about features and labels that could change the result.
    reading: tuple[str, ...]  #: How the file was read.
    notes: tuple[str, ...]  #: Which rows and columns were left out, and why.
    holdout: tuple[str, ...]  #: How the test rows were chosen.
    seed: int  #: The seed behind every random choice.

    @property
    def outlier_row(self) -> int | None:
        """The position, for ``table.iloc``, of a test row that dominates the squared error, if any.

        Its share is over a fifth, and significant at 5% by Cochran's C test for normal residuals.
        """
        row_count, largest = len(self.losses), self.losses.max()
        if self.task != "regression" or row_count < 2 or largest <= 1e-20 * self.constant_error:
            return None
        critical_share = betaincinv(1 / 2, (row_count - 1) / 2, 1 - 0.05 / row_count)
        is_outlier = largest > max(MIN_OUTLIER_SHARE, critical_share) * self.losses.sum()
        return int(self.test[self.losses.argmax()]) if is_outlier else None

    @property
    def serious_leaks(self) -> list[str]:
        """The leaks that were found, less copies that hardly move the test score."""
        score, clean = self.score, self.score_without_copies
        # An interval is about four standard errors wide, so this allows half of one.
        harmless = "shared rows" not in self.leaks.found or (
            clean is not None and abs(score.score - clean.score) <= (score.high - score.low) / 8
        )
        return [name for name in self.leaks.found if not (harmless and name in COPIES)]
