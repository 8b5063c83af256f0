"""Draw a quiz from the lessons' questions, and write it for paper and for Moodle."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from book._ext.quiz import marking
from lessonlib.display import render
from lessonlib.exercises import Choice, Numeric, Variant, show
from lessonlib.exercises.definitions import mixed, shuffled

N_QUESTIONS = 12
MOST_VERSIONS = 100


@dataclass(frozen=True)
class Item:
    """A question as one version asks it: with a variant's numbers, or its choices in order."""

    lesson: str
    question: Numeric | Choice
    variant: Variant | None = None
    choices: Sequence[tuple[str, str]] = ()


def draw_quiz(
    lessons: Mapping[str, Sequence[Numeric | Choice]],
    seed: int,
    n_versions: int = 1,
    n_questions: int | None = None,
) -> list[list[Item]]:
    """Return each version's items. All versions ask the same questions, so they are as hard."""
    if not 1 <= n_versions <= MOST_VERSIONS:
        raise ValueError(f"VERSIONS must be from 1 to {MOST_VERSIONS}.")
    piles = [[(name, q) for q in questions if _is_fresh(q)] for name, questions in lessons.items()]
    stock = mixed(piles, f"quiz {seed}")
    if n_questions is not None and not 1 <= n_questions <= len(stock):
        raise ValueError(f"QUESTIONS must be from 1 to {len(stock)} for these lessons.")
    chosen = stock[: n_questions or N_QUESTIONS]
    chosen.sort(key=lambda pair: list(lessons).index(pair[0]))
    variants = {q.key: _draw_variants(q, seed) for _, q in chosen if isinstance(q, Numeric)}
    _validate_version_count(n_versions, variants)
    columns = [
        [Item(name, q, variant) for variant in variants[q.key][:n_versions]]
        if isinstance(q, Numeric)
        else [Item(name, q, choices=_order_choices(q, seed, index)) for index in range(n_versions)]
        for name, q in chosen
    ]
    return [list(version) for version in zip(*columns, strict=True)]


def write_files(versions: list[list[Item]], seed: int, titles: Mapping[str, str]) -> dict[str, str]:
    """Return the text of each file, by its name. ``titles`` has each lesson's title."""
    values = {"versions": versions, "seed": seed, "titles": titles, "show": show}
    values["marking"] = marking
    return {
        "quiz.html": render(__name__, "paper.html", key=False, **values),
        "key.html": render(__name__, "paper.html", key=True, **values),
        "moodle.xml": render(__name__, "moodle.xml", **values),
    }


def _is_fresh(question: Numeric | Choice) -> bool:
    """Whether a question can be asked without numbers that are on the site."""
    return isinstance(question, Numeric) or not re.search(r"\d", question.prompt)


def _draw_variants(question: Numeric, seed: int) -> list[Variant]:
    """Return the variants with distinct answers, in an order that ``seed`` fixes."""
    distinct = marking.select_distinct_variants(question)
    return [v for v in shuffled(question.for_quizzes, f"{question.key} {seed} 0") if v in distinct]


def _validate_version_count(n_versions: int, variants: Mapping[str, Sequence[Variant]]) -> None:
    """Raise ValueError if a question, given by its key, has fewer variants than ``n_versions``."""
    if not variants:
        return
    key = min(variants, key=lambda key: len(variants[key]))
    variant_count = len(variants[key])
    if not variant_count:
        raise ValueError(f"{key} needs more values than the site's variants use.")
    if variant_count < n_versions:
        raise ValueError(
            f"VERSIONS={n_versions} would repeat an answer: question {key} has only "
            f"{variant_count} variants with distinct answers. Use VERSIONS={variant_count} or "
            "fewer, or draw other questions with another SEED or LESSONS."
        )


def _order_choices(question: Choice, seed: int, version_index: int) -> list[tuple[str, str]]:
    """Shuffle the choices. The right one takes every letter before it takes any letter again."""
    choices = question.shuffled(f"{seed} {version_index}")
    indices = shuffled(range(len(choices)), f"{question.key} {seed}")
    ordered = [choice for choice in choices if choice[0] in question.wrong]
    ordered.insert(indices[version_index % len(indices)], next(iter(question.right.items())))
    return ordered
