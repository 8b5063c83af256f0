"""Every quiz variant against its printed instruction, read back from the generated files."""

import math
import re
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from book._ext.quiz import Item, draw_quiz, write_files
from book._ext.quiz.marking import select_distinct_variants
from lessonlib.exercises import Numeric, Variant, numeric
from lessonlib.questions import by_lesson
from tests.exercises.arithmetic import numbers_in
from tests.exercises.made_up_questions import judgment
from tests.exercises.test_quiz import moodle_marks

QUESTIONS = [q for qs in by_lesson().values() for q in qs if isinstance(q, Numeric)]
MIN_VERSIONS = 6  # docs/exercises.md guarantees this many for every seed
each_question = pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.key)


class RenderedVariant(NamedTuple):
    variant: Variant
    digit_count: int  # the significant digits that the instruction asks for
    key_ranges: list[tuple[float, float]]
    moodle_question: ElementTree.Element

    def get_marks(self, typed: float) -> tuple[bool, bool]:
        """Return whether the key accepts ``typed``, and whether Moodle does."""
        is_in_key = any(low <= typed <= high for low, high in self.key_ranges)
        return is_in_key, moodle_marks(self.moodle_question, typed)[0] == 100


def render_variants(question: Numeric, variants: list[Variant]) -> list[RenderedVariant]:
    files = write_files([[Item("a", question, v)] for v in variants], 1, {"a": "A"})
    instructions = re.findall(
        r"at least (\d+) significant", files["quiz.html"] + files["moodle.xml"]
    )
    assert len(instructions) == 2 * len(variants)
    [digit_count] = set(instructions)
    key_lines = BeautifulSoup(files["key.html"], "html.parser").select("li > p:has(> b)")
    elements = ElementTree.fromstring(files["moodle.xml"]).findall("question[@type='numerical']")
    rendered = []
    for variant, line, element in zip(variants, key_lines, elements, strict=True):
        bounds = map(numbers_in, line.get_text().split("Accept")[1].split(", or "))
        key_ranges = [(numbers[0], numbers[-1]) for numbers in bounds]
        rendered.append(RenderedVariant(variant, int(digit_count), key_ranges, element))
    return rendered


def get_roundings(value: float, min_digit_count: int) -> set[float]:
    """Round with exact fractions, independently of the code under test. Ties go both ways."""
    exact = Fraction(f"{value:.12g}")
    exponent = int(f"{value:.11e}".split("e")[1])
    steps = [Fraction(10) ** (exponent + 1 - count) for count in range(min_digit_count, 11)]
    half = Fraction(1, 2)
    return {
        float(multiple * step)
        for step in steps
        for multiple in (math.floor(exact / step + half), math.ceil(exact / step - half))
    }


def make_question(answers: list[float], tolerance: float | None = None) -> Numeric:
    @numeric("q", section="", answer=answers)
    def question(answer: float) -> Variant:
        slips = {answer - 1: "One short."}
        return Variant(
            f"{answer}?", answer=answer, slips=slips, hint="", solution="", tolerance=tolerance
        )

    return question


@each_question
def test_every_variant_accepts_each_rounding_that_its_instruction_allows(question: Numeric) -> None:
    for rendered in render_variants(question, question.for_quizzes):
        for typed in get_roundings(rendered.variant.answer, rendered.digit_count):
            assert rendered.get_marks(typed) == (True, True), (rendered.variant.prompt, typed)


@each_question
def test_the_key_accepts_only_those_roundings_and_the_sites_ranges(question: Numeric) -> None:
    for variant, digit_count, key_ranges, _ in render_variants(question, question.for_quizzes):
        site_low, site_high = variant.right[0]
        roundings = get_roundings(variant.answer, digit_count)
        for low, high in key_ranges:
            if low == high:
                assert low in roundings or variant.accepts(low)
            else:  # bounds are rounded outward, by at most a tenth of the margin
                max_difference = (site_high - site_low) / 20
                assert (low, high) == pytest.approx((site_low, site_high), abs=max_difference)


@each_question
def test_key_and_moodle_have_the_same_bounds(question: Numeric) -> None:
    for rendered in render_variants(question, question.for_quizzes):
        for low, high in rendered.key_ranges:
            assert rendered.get_marks(low) == rendered.get_marks(high) == (True, True)
            for typed in (low - 1e-7, high + 1e-7):
                is_in_key, is_in_moodle = rendered.get_marks(typed)
                assert is_in_key == is_in_moodle


@each_question
def test_versions_accept_no_slip_no_site_answer_and_no_common_number(question: Numeric) -> None:
    version_count = len(select_distinct_variants(question))
    assert version_count >= MIN_VERSIONS, "Give more values, which lead to other answers."
    versions = draw_quiz({"a": [question]}, 1, version_count)
    all_rendered = render_variants(question, [item.variant for [item] in versions])
    for rendered in all_rendered:
        rejected = {variant.answer for variant in question.on_site}
        rejected.update(*(get_roundings(s, rendered.digit_count) for s in rendered.variant.slips))
        assert {rendered.get_marks(typed) for typed in rejected} == {(False, False)}
    for first, second in combinations(all_rendered, 2):
        for low, high in first.key_ranges:
            assert all(high < start or end < low for start, end in second.key_ranges)


@pytest.mark.parametrize(
    ("answer", "tolerance", "accepted", "rejected"),
    [
        (3136, None, [3136, 3140], [3100, 3130, 3137, 3139]),
        (111.6, 0.08, [111.52, 111.68, 112], [111, 111.5, 111.9]),
        (-1275, None, [-1270, -1275, -1280], [-1274, -1300, 1275]),
        (1.8246, None, [1.8, 1.82, 1.83], [1.81, 1.84, 2]),
        (123456789, None, [123456789, 123456790, 123000000], [123456788, 120000000]),
        (0.1 + 0.2 - 0.3, None, [0], [1e-9]),
    ],
)
def test_marking_adds_only_the_roundings(
    answer: float, tolerance: float | None, accepted: list[float], rejected: list[float]
) -> None:
    question = make_question([answer], tolerance)
    [rendered] = render_variants(question, question.on_site)
    assert {rendered.get_marks(typed) for typed in accepted} == {(True, True)}
    assert {rendered.get_marks(typed) for typed in rejected} == {(False, False)}


def test_a_variant_whose_slip_rounds_to_its_answer_is_not_drawn() -> None:
    with pytest.raises(ValueError, match="q needs more values"):
        draw_quiz({"a": [make_question(list(range(1001, 9000, 100)))]}, 1)


def test_too_many_versions_is_an_error_that_names_the_maximum() -> None:
    lessons = {"a": [make_question(list(range(10, 100, 10)))]}  # 6 for the site, 3 for quizzes
    assert len(draw_quiz(lessons, 1, 3)) == 3
    with pytest.raises(ValueError, match=r"VERSIONS=4 .* question q has only 3 .* Use VERSIONS=3"):
        draw_quiz(lessons, 1, 4)


@pytest.mark.parametrize("seed", range(5))
def test_the_right_choice_takes_each_letter_before_repeating_one(seed: int) -> None:
    question = judgment("q")
    versions = draw_quiz({"a": [question]}, seed, 3)
    orders = [[text for text, _ in item.choices] for [item] in versions]
    assert sorted(order.index("Yes <b>") for order in orders) == [0, 1, 2]
    assert all(sorted(order) == sorted([*question.right, *question.wrong]) for order in orders)
