"""A cell's output always matches the code above it, or is marked as out of date."""

import json

import pytest

from tests.browser.cells import finish, run
from tests.browser.readers import one
from tests.browser.visiting import PAGES

pytestmark = pytest.mark.usefixtures("python_in_page")
SPLIT, ERRORS, SPREAD, MANY, EXERCISE = (
    f"[data-code={key}]"
    for key in (
        "gap-split",
        "gap-errors",
        "gap-standard-error",
        "gap-many-splits",
        "code-errors-apart",
    )
)
SOLUTION = "d = losses_a - losses_b\n    return d.mean() / d.std() * len(d) ** 0.5"
IDLE = "!document.querySelector('.run-primary[aria-disabled=true]')"


@pytest.fixture(scope="module")
def opened_lesson(reader, served):
    reader.start(f"{served}/{PAGES['generalization-gap']}")
    return reader


@pytest.fixture
def lesson(opened_lesson):
    """The core lesson with the book's code. Its Python stays loaded from test to test."""
    yield opened_lesson
    opened_lesson.js("""[...document.querySelectorAll(".run-bar button")]
        .filter((it) => it.textContent === "Reset").forEach((it) => it.click())""")
    opened_lesson.until(f"{IDLE} && !document.querySelector('.run-output:not([hidden])')")


def edit(reader, cell, old, new):
    """Replace text in the book's source of the cell, as an edit in another tab would."""
    key = reader.js(f"{one(cell)}.dataset.code")
    program = json.loads(reader.text("#page-program"))
    (source,) = (piece["source"] for piece in program if piece.get("key") == key)
    assert old in source
    reader.js(f"bookEdits.save({one(cell)}, {json.dumps(source.replace(old, new))})")


def get_shown_text(reader, cell):
    return reader.js(f"""[...{one(cell)}.querySelectorAll(".cell_output, .run-output")]
        .filter((it) => it.checkVisibility()).map((it) => it.textContent).join("")""")


def is_outdated(reader, cell):
    return reader.js(f"{one(f'{cell} .run-outdated')}.checkVisibility()")


def change_seed(reader):
    edit(reader, SPLIT, "seed, n_test = 0", "seed, n_test = 7")
    run(reader, SPLIT)
    reader.sees(f"{ERRORS} .run-output", "3808")
    reader.until(IDLE)


def test_run_updates_dependent_cells_and_reset_restores_them(lesson):
    book_text = {cell: get_shown_text(lesson, cell) for cell in (ERRORS, SPREAD)}
    edit(lesson, SPLIT, "seed, n_test = 0", "seed, n_test = 7")
    assert is_outdated(lesson, SPLIT) and is_outdated(lesson, ERRORS)

    change_seed(lesson)
    assert "3756" in book_text[ERRORS] and "3756" not in get_shown_text(lesson, ERRORS)
    assert get_shown_text(lesson, SPREAD).split() != book_text[SPREAD].split()
    assert not any(is_outdated(lesson, cell) for cell in (SPLIT, ERRORS, SPREAD, MANY, EXERCISE))
    assert is_outdated(lesson, "[data-notebook-code]")
    assert lesson.js(f"{one(f'{EXERCISE} .run-output')}.hidden")

    lesson.click(f"{SPLIT} button", "Reset")
    lesson.until(
        "!document.querySelector('.run-outdated:not([hidden]), .run-output:not([hidden])')"
    )
    assert {cell: get_shown_text(lesson, cell) for cell in book_text} == book_text


def test_run_leaves_independent_cells_alone(lesson):
    edit(lesson, SPREAD, "standard error {", "SE {")
    assert "SE 542" in run(lesson, SPREAD)
    lesson.until(f"{one(f'{MANY} .run-outdated')}.hidden")
    assert lesson.js(f"{one(f'{MANY} .run-output')}.hidden")
    assert not is_outdated(lesson, "[data-notebook-code]")


def test_reset_reruns_a_later_cell_that_has_an_edit_of_its_own(lesson):
    edit(lesson, SPREAD, "standard error {", "SE {")
    change_seed(lesson)
    assert "SE" in get_shown_text(lesson, SPREAD) and "542" not in get_shown_text(lesson, SPREAD)
    lesson.click(f"{SPLIT} button", "Reset")
    lesson.sees(f"{SPREAD} .run-output", "SE 542")


def test_a_failed_run_leaves_later_outputs_marked_and_a_new_run_clears_its_error(lesson):
    edit(lesson, SPLIT, "bmi = X[:, 0]", "bmi = X[:, 9]")
    assert "IndexError" in run(lesson, SPLIT)
    assert is_outdated(lesson, ERRORS) and "3756" in get_shown_text(lesson, ERRORS)

    edit(lesson, SPLIT, "bmi = X[:, 0]", "while True: pass")
    lesson.click(f"{SPLIT} button", "Run")
    lesson.sees(f"{SPLIT} .run-status", "Running")
    assert get_shown_text(lesson, SPLIT) == ""


def test_a_verdict_is_visible_below_long_output_and_counts_before_a_later_error(lesson):
    edit(lesson, EXERCISE, "...", f"print('line\\n' * 9000)\n    {SOLUTION}")
    text = lesson.js("bookProgress.read().code['code-errors-apart']")
    lesson.js(f"bookEdits.save({one(EXERCISE)}, {json.dumps(text + chr(10) + '1 / 0')})")
    assert "ZeroDivisionError" in run(lesson, EXERCISE)
    verdict = one(f"{EXERCISE} .run-output > .run-verdict")
    assert lesson.js(f"{verdict}.checkVisibility() && {verdict}.textContent").startswith("Right.")
    assert lesson.js("bookProgress.read().solved") == ["code-errors-apart"]

    edit(lesson, EXERCISE, "...", "print(1)")
    assert "prints, but returns nothing" in run(lesson, EXERCISE)
    mark = f"getComputedStyle({one(f'{EXERCISE} .progress-solved')}, '::after').content"
    assert lesson.js(mark) == '" earlier"'


def test_outputs_below_a_stored_edit_are_marked_after_a_reload(lesson):
    edit(lesson, SPLIT, "seed, n_test = 0", "seed, n_test = 7")
    lesson.reload()
    finish(lesson, ERRORS)
    assert is_outdated(lesson, ERRORS)
