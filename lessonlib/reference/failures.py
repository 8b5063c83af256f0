"""Say why the chosen model could not be scored, and what would mend it."""

from typing import Literal

from .fitting import Candidate, Fit, asks_for_groups, fit_split
from .scores import Scorer

Cause = Literal["groups", "scoring", "unprepared", "model"]

MENDS: dict[Cause, str] = {
    "groups": (
        "For groups to reach a search, pass groups_train and groups_test to reference_range, and "
        "make the search the outermost step, as in GridSearchCV(pipeline, grid, cv=GroupKFold(5))."
    ),
    "scoring": "Change the model or the scoring.",
    "unprepared": "The table has blanks, text or dates, so assess ll.with_preprocessing(model).",
    "model": "Mend what its message names, or choose another model.",
}


class ModelError(ValueError):
    """A model could not be fitted or scored. The model's own error is its ``__cause__``."""

    name: str  #: What the model is called.
    reason: str  #: Its error's message, on one line.
    cause: Cause  #: Where the mend lies: "groups", "scoring", "unprepared" columns or the "model".


def failure_of(
    name: str, why: str, chosen: Candidate, fits: list[Fit], scorer: Scorer
) -> ModelError:
    problem, original = scorer.problem, None
    splits = [*scorer.folds.pairs, None]
    failed = [fold for fold, fit in zip(splits, fits, strict=True) if fit.failure]
    cause: Cause = "model"
    try:  # again, and in this process, because a worker's traceback does not come back whole
        for fold in failed[-1:]:
            fit_split([chosen], fold, problem, scorer.metric, predict_test=True, raising=True)
    except Exception as error:
        original = error
    if "groups" in why or (problem.train.groups is None and asks_for_groups(chosen.model)):
        cause = "groups"
    elif not failed or not any(hasattr(chosen.model, way) for way in scorer.metric.methods):
        cause = "scoring"
    elif not chosen.takes_typed:
        # Advise preprocessing only if it does mend the fault.
        prepared = Candidate(chosen.model, True)
        [trial] = fit_split([prepared], failed[-1], problem, scorer.metric, predict_test=True)
        cause = "model" if trial.failure else "unprepared"
    failure = ModelError(f"{name} failed: {why}. {MENDS[cause]}")
    failure.name, failure.reason, failure.cause, failure.__cause__ = name, why, cause, original
    return failure
