import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonlib.exercises import Choice, Variant, numeric, show
from lessonlib.exercises.definitions import mixed
from tests.exercises.arithmetic import false_equations, numbers_in
from tests.exercises.made_up_questions import standard_error


def test_the_site_opens_with_the_first_numbers_and_shares_no_answer_with_quizzes():
    question = standard_error("q")
    assert question.on_site[0].answer == 100
    assert len({variant.answer for variant in question.on_site}) == 6
    assert len({variant.prompt for variant in question.for_quizzes}) == 30
    assert not any(a.accepts(b.answer) for a in question.on_site for b in question.for_quizzes)
    assert question.drawn == standard_error("q").drawn


def test_numbers_that_confuse_a_slip_with_the_answer_or_another_slip_are_passed_over():
    @numeric("q", section="", n=[5, *range(1, 9)])
    def square(n):
        slips = {2 * n: "Doubled.", n + 3: "Added."}
        return None if n == 7 else Variant(f"{n}²?", answer=n**2, slips=slips, hint="", solution="")

    assert sorted(numbers["n"] for numbers, _ in square.drawn) == [1, 4, 5, 6, 8]


@pytest.mark.parametrize(
    ("right", "wrong"), [({}, {"b": ""}), ({"a": ""}, {}), ({"a": ""}, {"a": "", "b": ""})]
)
def test_a_choice_needs_one_right_answer_and_a_wrong_one(right, wrong):
    with pytest.raises(ValueError, match="one right choice"):
        Choice("q", section="", prompt="?", right=right, wrong=wrong)


@given(st.floats(1e-6, 1e9), st.sampled_from([-1, 1]))
def test_a_number_as_shown_counts_as_that_number(size, sign):
    [typed] = numbers_in(show(sign * size))
    assert Variant("?", answer=sign * size, slips={}, hint="", solution="").accepts(typed)


@given(st.lists(st.integers(1, 5), min_size=1, max_size=6), st.text())
def test_mixing_keeps_every_item_and_starts_with_one_of_each_group(sizes, seed):
    groups = [[(group, i) for i in range(size)] for group, size in enumerate(sizes)]
    items = mixed(groups, seed)
    assert sorted(items) == [item for group in groups for item in group]
    assert len({group for group, _ in items[: len(sizes)]}) == len(sizes)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("s/√n = 2,000 / √400 = 100.", "s/√n = 2,000 / √400 = 10."),
        ("So 1 − (1 − 0.5⁵)²⁰ ≈ 0.47, or so", "So 1 − (1 − 0.5⁵)²⁰ ≈ 0.53, or so"),
        ("0.06 / 0.75 = 8%", "0.06 / 0.75 = 9%"),
        ("√(9 + 16) = √25 = 5", "√(9 + 16) = √25 = 7"),
        ("Here n − 1 = 4, and 2 − 5 = −3.", "Here n − 1 = 4, and 2 − 5 = 3."),
    ],
)
def test_a_false_equation_in_a_solution_is_found(true, false):
    assert (len(false_equations(true)), len(false_equations(false))) == (0, 1)


def test_check_needs_only_numpy_since_it_runs_in_the_page():
    code = """
import runpy, sys, traceback, numpy  # traceback loads a private module of the distribution
before = set(sys.modules)
runpy.run_path(sys.argv[1])["check"]
loaded = {name.split(".")[0] for name in set(sys.modules) - before}
print(loaded - sys.stdlib_module_names - {"numpy"})
"""
    file = sys.modules["lessonlib.exercises.checking"].__file__
    assert subprocess.check_output([sys.executable, "-c", code, file], text=True) == "set()\n"
