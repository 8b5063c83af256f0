"""The parts of a report that fold away: each check, with its evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import listed
from ..display import writer
from ..leaks import Check
from .facts import Facts
from .headline import (
    baseline_rule,
    copies_cost,
    describe_drift,
    mend_of,
    number_writer,
    with_interval,
)
from .rows import count


@dataclass(frozen=True)
class Picture:
    draw: Callable[[Any], Any]  # takes matplotlib axes
    height: float  # inches
    alt: str


@dataclass(frozen=True)
class Section:
    title: str
    answer: str  # a few words, which show while the section is closed
    lesson: str
    parts: list[str | pd.DataFrame] = field(default_factory=list)
    checks: Sequence[tuple[str, str, str]] = ()  # name, status and words
    picture: Picture | None = None


def sections(facts: Facts) -> list[Section]:
    parts = _rows, _model, _leaks, _test_score, _baseline, _more_rows, _reference, _shift
    return [part(facts) for part in parts]


def _rows(facts: Facts) -> Section:
    features = f"This is {facts.task} from {count(len(facts.features), 'feature')}"
    return Section(
        "Rows and columns",
        f"{len(facts.train):,} train, {len(facts.test):,} test",
        "three-sets",
        [
            " ".join(facts.notes),
            f"{features}: {listed(facts.features, 40)}.",
            " ".join([*facts.holdout, f"The seed is {facts.seed}."]),
            *([f"How the file was read: {' '.join(facts.reading)}"] if facts.reading else []),
        ],
    )


def _model(facts: Facts) -> Section:
    kind, settings = facts.settings
    written = ", ".join(f"{name}={value!r}" for name, value in settings.items())
    defaults = "Every other setting is the library's default." if settings else ""
    return Section("Model", facts.assessment.name, "tuning", [f"{kind}({written}). {defaults}"])


def _leaks(facts: Facts) -> Section:
    checks = sorted(facts.leaks, key=lambda check: check.status != "found")
    n_ran = sum(check.status != "not applicable" for check in checks)
    answer = f"{len(facts.leaks.found)} of {n_ran} found something"
    listing = [(check.name, check.status, _check_words(facts, check)) for check in checks]
    return Section(
        "Leak checks", answer if facts.leaks.found else f"all {n_ran} clear", "leaks", [], listing
    )


def _check_words(facts: Facts, check: Check) -> str:
    role = {"shared groups": "group", "time order": "time"}.get(check.name)
    if role and check.status == "not applicable":
        return f"No {role} column was chosen."
    if check.status != "found":
        return check.evidence
    cost = copies_cost(facts) * (check.name == "shared rows")
    mend = f" {mend_of(facts, check.name)}" * (check.name in facts.serious_leaks)
    return f"{check.evidence}{cost}{mend}"


def _test_score(facts: Facts) -> Section:
    a, show, error, losses = facts.assessment, number_writer(facts), facts.error, facts.losses
    has_interval = "model" not in facts.drifting
    parts: list[str | pd.DataFrame] = [
        f"The {facts.score.metric} is {with_interval(facts.score, show)}. "
        + " ".join(facts.score.notes),
        "The generalization gap, from the training rows to the test rows, is "
        f"{show(a.generalization_gap)}. The validation gap, from cross-validation to the test "
        f"rows, is {show(a.gap)}. A positive gap means worse on test.",
    ]
    if facts.task == "classification":
        right = pd.Series(1 - losses).groupby(facts.labels).agg(["sum", "size"])
        right = right.sort_values("size", ascending=False, kind="stable")
        shares = [f"class {name!r}, {n:,.0f} of {size:,}" for name, n, size in right.itertuples()]
        more = f"; and {len(shares) - 10:,} rarer classes" * (len(shares) > 10)
        parts.append(f"Right answers: {'; '.join(shares[:10])}{more}.")
    else:
        roots = np.sqrt([error.mean, error.low, error.high])
        scale = (roots[2] - roots[1]) / 4 if has_interval else roots[0] / 10
        root, low, high = map(writer(scale or roots[0]), roots)
        parts.append(
            f"The root of the mean squared error is in the units of {listed([facts.target])}: "
            f"{root}{f' ({low} to {high})' * has_interval}."
        )
    if not has_interval:
        parts.append(describe_drift(facts))
    elif facts.units:
        units = " or ".join(f"{number:,} {kind}" for kind, number in facts.units.items())
        wider = ", whichever gives more doubt" * (len(facts.units) > 1)
        parts.append(f"The rows are not independent, so the intervals count {units}{wider}.")
    if facts.time is not None:
        parts.append(
            "No interval allows for a drift that outlasts the test period, or a change after it."
        )
    return Section("Test score", show(facts.score.score), "intervals", parts)


def _baseline(facts: Facts) -> Section:
    baseline, c, show = facts.baseline, facts.comparison, number_writer(facts)
    tried = "constant answers" + " and repeats of an earlier label" * (facts.time is not None)
    parts: list[str | pd.DataFrame] = [
        f"The baseline needs no model. Among {tried}, the best on the training rows was "
        f"{baseline_rule(facts)}."
    ]
    if baseline.rule != "constant":
        within = f" with the same {listed(baseline.series)}" * bool(baseline.series)
        parts.append(
            f"It repeats the label of earlier rows{within}, and learns each test label once its "
            "time has passed. The model does not: it predicts the whole test period at once."
        )
    if facts.drifting:
        parts.append(describe_drift(facts))
    if c is None:
        return Section("Against a baseline", "no comparison", "comparing-models", parts)
    parts.append(
        f"Compared on the same test rows, the model's lead is {show(-c.mean)}, with a 95% interval "
        f"from {show(-c.high)} to {show(-c.low)}."
    )
    if c.better is None and facts.units:
        kind, n = min(facts.units.items(), key=lambda pair: pair[1])
        parts.append(f"The evidence is only {n:,} {kind}, so even a large lead can be luck.")
    answer = {"a": "better", "b": "worse", None: "cannot tell"}[c.better]
    return Section("Against a baseline", answer, "comparing-models", parts)


def _more_rows(facts: Facts) -> Section:
    title, curve = "Would more rows help?", facts.learning_curve
    alt = "The training and cross-validated scores, as the model learns from more rows."
    answer = "likely" if curve.more_rows_help else "no clear sign"
    picture = Picture(curve.plot, 3.2, alt)
    return Section(title, answer, "bias-variance", [curve.sentence()], picture=picture)


def _reference(facts: Facts) -> Section:
    a, reference = facts.assessment, facts.assessment.reference
    alt = "The matched gap of each panel model, their mean, and this model's."
    return Section(
        "Reference range",
        a.verdict,
        "reference-range",
        [
            a.verdict_sentence,
            f"The cross-validated {reference.metric} of each panel model. To try one, choose its "
            "name as the model.",
            # Without the test scores, so that no one chooses by them.
            reference.table[["cv"]].map(number_writer(facts)),
            *(f"Not scored: {name} ({why})." for name, why in reference.failed.items()),
            *(f"Note: {note}" for note in a.notes),
        ],
        picture=Picture(a.plot, 2.2 + 0.25 * len(reference.table), alt),
    )


def _shift(facts: Facts) -> Section:
    shift = facts.shift
    luck = ["The test rows were drawn at random, so this is the luck of the draw."]
    picture = Picture(shift.plot, 1.2 + 0.7 * min(len(shift.changes), 6), shift.sentence())
    return Section(
        "Did the data shift?",
        "yes" if shift.moved else "no sign",
        "shift",
        [*shift.findings(), *luck * (shift.moved and facts.time is None)],
        picture=picture if shift.changes else None,
    )
