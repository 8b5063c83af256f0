"""A reference, and the assessment of one model against it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted
lazy from matplotlib.axes import Axes

from .._stats.results import convert_fields
from ..display import Parts, as_text, writer
from ..shift import ShiftReport, check_shift
from . import panels, wording
from .curve import LearningCurve, learning_curve
from .diagnosis import Diagnosis, Rivals, Search, diagnose, search_of
from .failures import failure_of
from .fitting import Candidate, Fit, asks_for_groups, first_step, fit_all
from .folds import Fold
from .scores import Scorer, get_test_responses, out_of_fold
from .verdict import (
    EXCESS_LIMIT,
    Direction,
    Gap,
    Verdict,
    compute_matched_gap,
    decide,
    gap_of,
    is_far_easier,
)
lazy from .plot import plot_gaps


@dataclass(frozen=True, repr=False)
class Summary:
    """The panel's absolute gaps in a few numbers. They describe the panel, and decide nothing."""

    min: float  #: The smallest.
    max: float  #: The largest.
    mean: float  #: Their mean.
    median: float  #: Their median.
    standard_error: float  #: Their standard deviation, over the root of the number of models.
    low: float  #: The lower end of the normal 95% interval of their *mean*.
    high: float  #: The upper end.

    def to_dict(self) -> dict[str, Any]:
        """Return the fields in types that JSON can hold."""
        return convert_fields(self)

    @classmethod
    def of(cls, abs_gaps: np.ndarray) -> Summary:
        mean, error = abs_gaps.mean(), abs_gaps.std() / np.sqrt(len(abs_gaps))
        reach = ndtri(0.975) * error
        ends = abs_gaps.min(), abs_gaps.max()
        values = *ends, mean, np.median(abs_gaps), error, mean - reach, mean + reach
        return cls(*map(float, values))

    def __repr__(self) -> str:
        return as_text([self.sentence()])

    def sentence(self) -> str:
        """These numbers in words."""
        show = writer(self.max)
        return (
            f"The absolute gaps run from {show(self.min)} to {show(self.max)}, with median "
            f"{show(self.median)} and mean {show(self.mean)}. The mean has standard error "
            f"{show(self.standard_error)} and 95% interval {show(self.low)} to {show(self.high)}."
        )


@dataclass(frozen=True, repr=False, eq=False)
class Reference(wording.Shown):
    """The validation gaps of a panel of models on one split, from ``reference_range``."""

    table: pd.DataFrame  #: A row a model, with ``cv``, ``test``, ``gap`` and ``abs_gap``.
    summary: Summary  #: The range, center and interval of the absolute gaps.
    standard_errors: pd.Series  #: The standard error of each model's gap.
    matched_gaps: pd.Series  #: Each model's matched gap, as ``Assessment.matched_gap`` defines it.
    panel_gap: Gap  #: Their mean, with its ``size``, ``standard_error`` and ``z``.
    limit: float  #: The standard errors that a gap may reach: 2.5, or more with few rows or groups.
    task: str  #: ``"classification"`` or ``"regression"``.
    metric: str  #: What ``cv`` and ``test`` measure. Errors are positive.
    failed: dict[str, str]  #: Each model that has no row in the table, with the reason.
    notes: tuple[str, ...]  #: Columns left out, rare classes, shared groups and the like.
    models: dict[str, Any]  #: Each model with its preprocessing, unfitted.
    folds: list[Fold]  #: The rows fitted and scored in each fold; scikit-learn takes it as ``cv``.
    panel_rows: int | None  #: How many training rows the panel saw, if ``budget`` left it a sample.
    _scorer: Scorer
    _rivals: Rivals
    _sample: tuple[np.ndarray, np.ndarray] | None
    _n_jobs: int | None

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, except ``models`` and ``folds``, in types that JSON can hold."""
        return convert_fields(self, omit=("models", "folds"))

    @cached_property
    def shift(self) -> ShiftReport:
        """What ``check_shift`` finds on this split. It runs when it is first needed."""
        train, test = self._scorer.problem.train, self._scorer.problem.test
        groups: Any = {"groups_train": train.groups, "groups_test": test.groups}
        split = train.typed, train.y, test.typed, test.y
        return check_shift(*split, **groups, task=self.task, seed=self._scorer.seed)

    def assess(self, model: Any, *, name: str | None = None) -> Assessment:
        """Hold a model's matched gap, and its scores, against the reference.

        Parameters
        ----------
        model
            Any scikit-learn estimator, pipeline or search. Unfitted copies of it are fitted to the
            table as it was given, so wrap it in ``with_preprocessing`` if there are blanks or text.
            Groups reach a search whose ``cv`` takes them, such as ``GroupKFold(5)``.
        name
            What to call it. By default, the name of its class.
        """
        scorer, rivals, splits = self._scorer, self._rivals, [*self.folds, None]
        copy = panels.checked(model, self.task, scorer.seed)
        chosen = Candidate(copy, prepared=False, chosen=True)
        name = panels.name_of(model) if name is None else name
        problem, metric = scorer.problem, scorer.metric
        [fits] = fit_all([chosen], splits, problem, metric, self._n_jobs, predict_test=True)
        if isinstance(scores := scorer.scores_or_reason(fits), str):
            raise failure_of(name, scores, chosen, fits, scorer)

        last, beside_panel = fits[-1], scores
        if self._sample is not None:  # a paired comparison needs the rows that the panel scored
            train, test = self._sample
            on_folds = out_of_fold(fits[:-1])[np.isin(scorer.folds.rows, train)]
            sampled = [
                responses[test]
                for responses, (_, scored) in zip(get_test_responses(fits), self.folds, strict=True)
                if np.isin(scored, train).any()  # the sample drops a fold without scored rows
            ]
            beside_panel = rivals.scorer.scores(
                on_folds, last.responses[test], fold_responses=sampled
            )
        own, summary, slack = gap_of(scores, scorer), self.summary, scorer.rounding
        matched_gap = compute_matched_gap(scores, scorer)
        excess = compute_matched_gap(beside_panel - rivals.average, rivals.scorer, EXCESS_LIMIT)
        verdict, direction = decide(matched_gap, self.panel_gap, excess)
        if verdict == "typical" and is_far_easier(scores, scorer):
            verdict, direction = "split", "better"
        diagnosis, better_model = diagnose(beside_panel, fits, rivals)
        return Assessment(
            name=name,
            train=last.train,
            cv=scores.cv,
            test=scores.test,
            generalization_gap=scorer.metric.worse * (scores.test - last.train),
            gap=own.size,
            standard_error=own.standard_error,
            z=own.z,
            matched_gap=matched_gap,
            excess=excess,
            within_interval=summary.low - slack <= abs(own.size) <= summary.high + slack,
            within_standard_error=(
                abs(abs(own.size) - summary.mean) <= summary.standard_error + slack
            ),
            verdict=verdict,
            direction=direction,
            diagnosis=diagnosis,
            better_model=better_model,
            search=search_of(fits),
            notes=(*self.notes, *_model_notes(name, model, fits, scorer.folds.unit)),
            model=last.model,
            test_predictions=np.asarray(last.predictions),
            test_responses=last.responses,
            reference=self,
            _chosen=chosen,
            _fits=fits[:-1],
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each model's matched gap, and their mean with its margin, and return the axes."""
        return self._plot([], "", ax)

    def _plot(self, chosen: list[tuple[str, Gap]], title: str, ax: Axes | None) -> Axes:
        marked = [("panel's mean", self.panel_gap), *chosen]
        return plot_gaps(self.matched_gaps, marked, self.metric, title, ax)

    def _parts(self) -> Parts:
        scale = self.table["abs_gap"].median() or self.table["cv"].abs().median()
        return [
            f"The {self.metric} of {len(self.table)} models on {len(self.folds)} folds (cv) and on "
            "the test rows. A positive gap means worse on test.",
            self.table.map(writer(scale)),
            self.summary.sentence(),
            *(f"Not scored: {name} ({why})." for name, why in self.failed.items()),
            *([self.shift.sentence()] if self.shift.moved else []),
            *(f"Note: {note}" for note in self.notes),
        ]


def _model_notes(name: str, model: Any, fits: list[Fit], unit: str) -> list[str]:
    notes = [f"{name} warned: {fit.warning}." for fit in fits if fit.warning][-1:]
    with suppress(ValueError, TypeError, AttributeError):
        check_is_fitted(model)
        notes.append(f"{name} was already fitted. Copies with its settings were refitted here.")
    inner = [cv for key, cv in model.get_params().items() if key.rpartition("__")[2] == "cv"]
    inner = [cv for cv in inner if cv is not None or hasattr(panels.last_step(model), "refit")]
    if unit == "group" and not all(asks_for_groups(cv, "split") for cv in inner):
        notes.append(
            f"The folds inside {name} may split groups. To keep them together, give it "
            "cv=GroupKFold(5): the groups then reach it."
        )
    return notes


@dataclass(frozen=True, repr=False, eq=False)
class Assessment(wording.Shown):
    """One model held against a reference, as ``Reference.assess`` returns it."""

    name: str  #: What the model is called.
    train: float  #: The score on the rows that it learned from. Errors are positive.
    cv: float  #: The mean of the folds' scores.
    test: float  #: The score on the test rows.
    generalization_gap: float  #: How much worse ``test`` is than ``train``.
    gap: float  #: The validation gap: how much worse ``test`` is than ``cv``.
    standard_error: float  #: The validation gap's standard error.
    z: float  #: The validation gap in standard errors. The verdict tests ``matched_gap.z``.
    #: How much worse the folds' own models score on the test rows than on their folds. Unlike
    #: ``gap``, it excludes the effect of refitting to more rows. In time order, where those models
    #: are out of date on the test rows, it is capped to lie between zero and ``gap``.
    matched_gap: Gap
    excess: Gap  #: The matched gap minus the panel's, with ``size``, ``standard_error`` and ``z``.
    within_interval: bool  #: Whether the absolute gap is inside the summary's 95% interval.
    within_standard_error: bool  #: Whether it is within one standard error of the summary's mean.
    verdict: Verdict  #: ``"typical"``, ``"model"`` or ``"split"``.
    direction: Direction  #: ``"worse"`` or ``"better"`` on the test rows; ``None`` if typical.
    #: ``"good"``, ``"behind"`` (a panel model does clearly better), ``"overfits"``,
    #: ``"underfits"``, ``"no signal"``, or ``"threshold"`` (it ranks well, but scores poorly).
    diagnosis: Diagnosis
    better_model: str | None  #: The panel's best model, if it does clearly better on the folds.
    search: Search | None  #: For a search, its ``best_score_`` beside its nested score.
    notes: tuple[str, ...]  #: The reference's notes, and any about this model.
    model: Any  #: The copy that was fitted to all the training rows.
    test_predictions: np.ndarray  #: The predicted label of each test row.
    test_responses: np.ndarray  #: What the metric scored: labels, scores or probabilities.
    reference: Reference  #: What it was held against.
    _chosen: Candidate
    _fits: list[Fit]

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, except ``model``, and ``next_step`` in types that JSON can hold."""
        return convert_fields(self, "next_step", omit=("model",))

    @property
    def validation_gap(self) -> float:
        """``gap``, under its full name."""
        return self.gap

    @property
    def abs_gap(self) -> float:
        """The validation gap without its sign."""
        return abs(self.gap)

    @property
    def underfits(self) -> bool:
        """Whether the model scores poorly even on the rows that it learned from."""
        return self.diagnosis == "underfits"

    @property
    def next_step(self) -> str:
        """The one thing to do next, in a few fixed words. ``advice`` spells it out."""
        if self.verdict == "model":
            return "check the pipeline"
        if self.verdict == "split":
            return "check the test rows" if self.direction == "worse" else "distrust the test score"
        # Columns that move with time are news about the future, and no fault.
        if self.reference._scorer.folds.unit != "block" and self.reference.shift.found:
            return "check the columns"
        return wording.STEP_FOR[self.diagnosis]

    @property
    def advice(self) -> str:
        """The next step as a sentence or two."""
        return wording.advice(self.next_step, self.better_model)

    @property
    def model_advice(self) -> str:
        """The advice that the diagnosis alone gives, whatever the verdict and the columns say."""
        return wording.advice(wording.STEP_FOR[self.diagnosis], self.better_model)

    @property
    def verdict_finding(self) -> str:
        """What the verdict means, in one sentence without numbers."""
        return wording.describe_verdict(self.verdict, self.direction)

    @property
    def verdict_sentence(self) -> str:
        """The verdict, with the gaps that it rests on."""
        gaps = self.matched_gap, self.reference.panel_gap, self.excess
        is_capped = self.reference._scorer.folds.unit == "block"
        return wording.verdict(self.verdict, self.direction, *gaps, self.gap, is_capped)

    @property
    def diagnosis_sentence(self) -> str:
        """The diagnosis, with its reason."""
        flattery = self.generalization_gap - self.gap  # from the training score to the cv score
        is_wide = flattery > min(2 * self.standard_error, abs(self.cv) / 10)
        return wording.diagnosis(self.diagnosis, self.better_model, is_wide)

    @property
    def sentences(self) -> tuple[str, ...]:
        """The whole assessment in plain words."""
        show, shift = writer(self.standard_error or self.abs_gap), self.reference.shift
        return (
            self.verdict_sentence,
            *([shift.sentence()] if shift.moved or self.verdict == "split" else []),
            f"{self.name} has {self.reference.metric} {show(self.train)} on its training rows, "
            f"{show(self.cv)} on the folds and {show(self.test)} on the test rows, so its "
            f"generalization gap is {show(self.generalization_gap)}. {self.diagnosis_sentence}",
            *([self.search.sentence()] if self.search else []),
            f"Next: {self.advice}",
            wording.BLIND,
        )

    @property
    def table(self) -> pd.DataFrame:
        """This model's row, with the columns of the reference's table."""
        row = {"cv": self.cv, "test": self.test, "gap": self.gap, "abs_gap": self.abs_gap}
        return pd.DataFrame(row, index=pd.Index([self.name], name="model"))

    def learning_curve(self) -> LearningCurve:
        """Fit the model to an eighth, a quarter and half of each fold: would more rows help?

        The parts keep the classes' shares, or are whole groups, or are the latest rows in time.
        """
        reference, chosen = self.reference, replace(self._chosen, model=clone(self._chosen.model))
        # Fewer rows would leave room for more 0/1 columns, which is another and a slower model.
        if hasattr(prepare := first_step(self.model), "n_marks_"):
            first_step(chosen.model).set_params(most_marks=prepare.n_marks_)
        return learning_curve(chosen, self._fits, reference._scorer, reference._n_jobs)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the panel's matched gaps with this model's marked, and return the axes."""
        marked = [(self.name, self.matched_gap), ("excess over panel", self.excess)]
        return self.reference._plot(marked, f"Verdict: {self.verdict}", ax)

    def _parts(self) -> Parts:
        return [*self.sentences, *(f"Note: {note}" for note in self.notes)]
