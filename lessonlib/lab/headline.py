"""The report's first screen: can I trust it, how good is it, is it overfit, and what next."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from .._arguments import listed
from ..display import writer
from ..scoring import ScoreEstimate
from .drift import MIN_EFFECTIVE_TIMES
from .facts import COPIES, Facts
from .holdout import FEWEST_STRETCHES
from .rows import count

FEW_UNITS = 20

_ONLY_YOU = "One thing only you can check: is every feature known at the moment of predicting?"
_ONE_TIME = "All of that holds for this one time only: no interval can show how far times differ."


@dataclass(frozen=True)
class Trust:
    tone: Literal["leak", "doubt", "clear"]
    answer: str
    why: str
    mend: str = ""  # if there is one, it comes before any other advice


def trust(facts: Facts) -> Trust:
    if facts.warnings:
        leaks = f" The leak checks also found: {', '.join(facts.serious_leaks)}."
        why = " ".join(facts.warnings) + leaks * bool(facts.serious_leaks)
        mend = "Check those labels, mend them, and run again."
        return Trust("leak", "Some labels look wrong, and they change every score.", why, mend)
    if found := facts.serious_leaks:
        first = facts.leaks[found[0]]
        why = f"The leak checks found: {', '.join(found)}. {first.evidence}{copies_cost(facts)}"
        return Trust("leak", "The scores below cannot be trusted.", why, mend_of(facts, found[0]))

    opening = "No leak that matters was found" if facts.leaks.found else "No leak was found"
    assessment, aside = facts.assessment, _asides(facts)
    otherwise = f"If not: {_lower(_next_for_model(facts))}"
    roles = [
        (facts.possible_group, "group", "to name subjects with several rows each", "new subjects"),
        (facts.possible_time, "time", "to say when each row happened", "the future"),
    ]
    if unchosen := [role for role in roles if role[0] is not None]:
        seems = [f"{listed([column])} seems {does}." for column, _, does, _ in unchosen]
        mend = " ".join(
            [*(_choose(column, role, aim) for column, role, _, aim in unchosen), otherwise]
        )
        return Trust(
            "doubt", "The scores below may flatter the model.", " ".join(seems + aside), mend
        )
    if close := listed(facts.leaks.possible_giveaways, 3):
        mend = f"Leave out {close} if that much is known only after the outcome. {otherwise}"
        answer = f"{opening}, but a single column nearly gives the answer."
        return Trust("doubt", answer, " ".join(aside), mend)
    if assessment.verdict != "typical":
        where = [facts.shift.sentence()] * facts.shift.moved
        answer = f"{opening}, but the folds and the test rows disagree."
        return Trust("doubt", answer, " ".join([assessment.verdict_finding, *where, *aside]))
    why = " ".join([*aside, _ONLY_YOU])
    if _scarce(facts) or "model" in facts.drifting:
        return Trust("doubt", f"{opening}, but the test score is only a rough guide.", why)
    return Trust("clear", f"{opening}.", why)


def _asides(facts: Facts) -> list[str]:
    """What a reader must know, whichever doubt comes first."""
    aside = []
    if close := listed(facts.leaks.possible_giveaways, 3):
        aside.append(f"Rows that are alike in {close} have nearly the same label.")
    if facts.leaks.found:
        aside.append(f"Some rows are repeated, which hardly moves the score.{copies_cost(facts)}")
    moved = [name for name in facts.shift.found if name not in facts.calendar]
    # After a random draw it is only luck, and any other verdict names the columns itself.
    if moved and facts.time is not None and facts.assessment.verdict == "typical":
        aside.append(
            f"The test rows differ from the training rows in {listed(moved, 3)}. That is usual "
            "over time, but check that no unit changed."
        )
    if scarce := _scarce(facts):
        aside.append(f"The test set has only {scarce}, and others could score very differently.")
    if "model" in facts.drifting:
        aside.append("The model's errors drift, so another period could score very differently.")
    return [*aside, *facts.guesses[:2]]


def _choose(column: Hashable, role: str, aim: str) -> str:
    return f"If the model is meant for {aim}, choose {listed([column])} as the {role}."


def answers(facts: Facts) -> dict[str, str]:
    """The other three questions."""
    a, show, found = facts.assessment, number_writer(facts), trust(facts)
    quality = [
        f"On {len(facts.test):,} test rows, {a.name} has {facts.score.metric} "
        f"{with_interval(facts.score, show)}.",
        _against_baseline(facts),
        *([describe_drift(facts)] if facts.drifting else []),
        *[_ONE_TIME] * (facts.time is not None and "stretches of time" not in facts.units),
        *_rare_class(facts),
        *_describe_outlier(facts),
    ]
    fit = [
        f"It scores {show(a.train)} on its training rows, {show(a.cv)} in cross-validation and "
        f"{show(a.test)} on the test rows.",
        "That says little until the fault above is mended."
        if found.tone == "leak"
        else a.diagnosis_sentence,
        *([a.search.sentence()] if a.search else []),
    ]
    return {
        "How good is it?": " ".join(quality),
        "Is it overfit?": " ".join(fit),
        "What next?": found.mend or _next_for_model(facts),
    }


def number_writer(facts: Facts) -> Callable[[float], str]:
    score = facts.score
    spreads = (
        score.standard_error,
        (score.high - score.low) / 4,
        score.score / 10 * ("model" in facts.drifting),
        facts.baseline_score or 0,
    )
    return writer(next((abs(each) for each in spreads if 0 < abs(each) < float("inf")), 0))


def with_interval(estimate: ScoreEstimate, show: Callable[[float], str]) -> str:
    if np.isnan(estimate.low):
        return f"{show(estimate.score)} (no interval)"
    return f"{show(estimate.score)} (95% interval {show(estimate.low)} to {show(estimate.high)})"


def describe_drift(facts: Facts) -> str:
    """Why an interval is missing. Requires a non-empty ``facts.drifting``."""
    owners = " and ".join(f"the {name}'s" for name in facts.drifting)
    return (
        f"The test period is too short for an interval: {owners} errors drift so slowly that it "
        f"is worth fewer than {MIN_EFFECTIVE_TIMES} independent times."
    )


def baseline_rule(facts: Facts) -> str:
    baseline = facts.baseline
    if baseline.rule != "constant":
        return f"“the same as {baseline.rule}”, which predicts {_span(baseline.horizon)} ahead"
    if facts.task == "classification":
        return "giving every row the same answer"
    return f"always answering {writer(facts.constant_error**0.5 / 10)(baseline.constant)}"


def copies_cost(facts: Facts) -> str:
    if (clean := facts.score_without_copies) is None:
        return ""
    show, n = number_writer(facts), len(facts.leaks["shared rows"].rows)
    return (
        f" The {clean.metric} is {show(facts.score.score)} with the {count(n, 'shared test row')}, "
        f"and {show(clean.score)} without."
    )


def mend_of(facts: Facts, check: str) -> str:
    """Speak of the lab's choices, where a check speaks of the arguments of ``check_split``."""
    columns = facts.leaks[check].columns
    if check in COPIES:
        apart = f"leave out {listed(columns)}, " * bool(columns)
        subject = " If they are one subject's, add a column that names it, as the group."
        mend = f"If the equal rows are copies, {apart}choose to drop repeats, and run again."
        return mend + subject * bool(columns)
    if check == "giveaway column" and facts.possible_group in columns:
        by_group = _choose(facts.possible_group, "group", "new subjects")
        return f"{by_group} If not, leave out {listed(columns)}, unless it is known in advance."
    if check in ("giveaway column", "giveaway mix"):
        return (
            f"Leave out {listed(columns)} and run again, unless that much is "
            "really known at the moment of predicting. Then it is no leak, and the scores stand."
        )
    return facts.leaks[check].mend


def _against_baseline(facts: Facts) -> str:
    if facts.baseline_score is None or (facts.comparison is None and not facts.drifting):
        return f"No baseline has a {facts.score.metric} to compare it with."
    outcome = {
        "a": "That beats the baseline",
        "b": "That is worse than the baseline",
        None: "These test rows cannot tell the model from the baseline",
    }[facts.comparison.better if facts.comparison else None]
    if facts.drifting:
        outcome = "It is not ranked against the baseline"
    # A baseline far from the model's score is written on a scale of its own.
    show, size = number_writer(facts), abs(facts.baseline_score)
    if size and not 0.1 < size / (abs(facts.score.score) or size) < 10:
        show = writer(size / 10)
    return f"{outcome}: {show(facts.baseline_score)} for {baseline_rule(facts)}."


def _describe_outlier(facts: Facts) -> list[str]:
    if (row_index := facts.outlier_row) is None:
        return []
    largest, others = facts.losses.max(), np.delete(facts.losses, facts.losses.argmax())
    return [
        f"One test row, at position {row_index} of the table (counting from 0), makes up "
        f"{largest / facts.losses.sum():.0%} of the squared error. Without it, the mean squared "
        f"error is {writer(others.mean() / 10)(others.mean())}. Check that row: with rare huge "
        "errors, an interval can be too narrow."
    ]


def _rare_class(facts: Facts) -> list[str]:
    if facts.recall is None:
        return []
    show, n = writer(0.1, fewest_places=2), (facts.labels == facts.rare_class).sum()
    calls = (facts.assessment.test_predictions == facts.rare_class).sum()
    sentence = (
        f"Class {listed([facts.rare_class])} is rare. Of its {count(n, 'test row')}, the model "
        f"finds {facts.recall.score * n:,.0f}: recall {with_interval(facts.recall, show)}."
    )
    if facts.precision is None or not calls:
        return [sentence, "It never predicts that class, so it has no precision."]
    right = f"It flags {count(calls, 'row')}, {facts.precision.score * calls:,.0f} rightly"
    return [sentence, f"{right}: precision {with_interval(facts.precision, show)}."]


def _next_for_model(facts: Facts) -> str:
    a, comparison = facts.assessment, facts.comparison
    # The lab drew the test rows itself, so rows that differ are luck, or news about the future.
    advice = a.model_advice
    if a.verdict == "model":
        advice = (
            "If columns were picked or rows were made before this table was saved, start from the "
            "raw table. Look for rows that belong together. Else this may be a false alarm."
        )
    elif a.verdict == "split" and facts.time is None:
        advice = (
            "The test rows were drawn at random, so this is probably a lucky or unlucky draw. "
            "Report the cross-validated score beside the test score, and look for extreme rows."
        )
    elif a.verdict == "split":
        advice = "Expect the score to go on changing with time. Refit often, and test each time."
    if facts.baseline.rule != "constant" and (comparison is None or comparison.better != "a"):
        return (
            "The model is not told the earlier labels that the baseline repeats. If you will know "
            f"them in time, add them as a column. If not: {_lower(advice)}"
        )
    if (a.verdict, a.diagnosis) != ("typical", "good"):
        return advice
    if facts.recall is not None and facts.recall.high < 0.5:
        return f"{advice} To find more of the rare class, try a lower threshold on the folds."
    if facts.learning_curve.more_rows_help:
        return f"{advice} The learning curve was still improving, so more rows may help."
    return advice


def _scarce(facts: Facts) -> str:
    """What the test set has too few of, if anything."""
    if facts.time is not None and (n := facts.units.get("stretches of time", 1)) < FEWEST_STRETCHES:
        return count(n, "point") + " in time"
    counts = {"group": facts.units.get("groups", FEW_UNITS), "row": len(facts.test)}
    if facts.rare_class is not None:
        counts["rare-class row"] = int((facts.labels == facts.rare_class).sum())
    return next((count(n, thing) for thing, n in counts.items() if n < FEW_UNITS), "")


def _span(length: pd.Timedelta | float) -> str:
    if not isinstance(length, pd.Timedelta):
        return f"{length:g} unit{'s' * int(length != 1)} of time"
    units = {"year": "365D", "month": "30D", "day": "1D", "hour": "1h", "minute": "1min"}
    unit = next((name for name, size in units.items() if length >= pd.Timedelta(size)), "second")
    return count(max(1, round(length / pd.Timedelta(units.get(unit, "1s")))), unit)


def _lower(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
