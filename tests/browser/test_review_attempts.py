"""Which attempts count in the review, how to retry, and where the review ends."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Locator, Page, expect

from lessonlib.exercises import Choice, Numeric, show
from lessonlib.exercises.review import Review
from lessonlib.questions import by_lesson
from tests.browser.widgets import address, alone, answer, opened
from tests.exercises.made_up_questions import LESSONS

QUESTIONS = [question for questions in by_lesson().values() for question in questions]
NUMERIC = next(question for question in QUESTIONS if isinstance(question, Numeric))
CHOICE = next(question for question in QUESTIONS if isinstance(question, Choice))
WRONG_ANSWER = "987654321"


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    with opened(browser) as page:
        yield page


def open_review(page: Page, site: Path, key: str, **progress: Any) -> Locator:
    """Open the review with ``key`` stored as missed, and return that question's card."""
    stored = json.dumps({"version": 2, "missed": [key], **progress})
    page.add_init_script(f"localStorage['generalization-progress'] ??= {json.dumps(stored)}")
    page.goto(address(site, "review"))
    return page.locator(f".ll-review [data-key={key}]")


def get_solved_and_missed(page: Page) -> tuple[list[str], list[str]]:
    progress = page.evaluate("bookProgress.read()")
    return progress["solved"], progress["missed"]


def submit_answer(card: Locator, question: Numeric | Choice, *, is_right: bool = True) -> str:
    """Answer the variant that ``card`` shows, and return the reply."""
    if isinstance(question, Numeric):
        prompt = card.locator(".ll-prompt").text_content()
        [variant] = [variant for variant in question.on_site if variant.prompt == prompt]
        return answer(card, show(variant.answer) if is_right else WRONG_ANSWER)[1]
    text = next(iter(question.right if is_right else question.wrong))
    card.get_by_label(text, exact=True).check()
    card.get_by_role("button", name="Check").click()
    return card.get_by_role("status").inner_text()


def open_solution(card: Locator) -> None:
    card.locator("details").evaluate("""details => new Promise((resolve) => {
        details.addEventListener("toggle", () => resolve());
        details.querySelector("summary").click();
    })""")


@pytest.mark.parametrize("question", [NUMERIC, CHOICE], ids=["numeric", "choice"])
@pytest.mark.parametrize("reason", ["second try", "opened the solution"])
def test_review_explains_an_uncounted_answer_and_counts_the_retry(
    page: Page, site: Path, question: Numeric | Choice, reason: str
) -> None:
    card = open_review(page, site, question.key)
    form_text = card.locator("form").inner_text()
    if reason == "second try":
        submit_answer(card, question, is_right=False)
    else:
        open_solution(card)
    retry = card.get_by_role("button", name="Try again")
    expect(retry).to_have_count(0)

    reply = submit_answer(card, question)
    assert reply.startswith("Right.") and "does not count" in reply and reason in reply
    assert get_solved_and_missed(page) == ([], [question.key])

    retry.press("Enter")
    assert card.locator("form").inner_text() != form_text
    expect(card.locator("input").first).to_be_focused()
    expect(card.locator("input:checked, details[open]")).to_have_count(0)
    assert "counts as solved" in submit_answer(card, question)
    assert get_solved_and_missed(page) == ([question.key], [])


def test_review_keeps_a_solved_question_solved_while_the_reader_explores_it(
    page: Page, site: Path
) -> None:
    card = open_review(page, site, CHOICE.key)
    submit_answer(card, CHOICE)
    open_solution(card)
    submit_answer(card, CHOICE, is_right=False)
    assert "does not count" not in submit_answer(card, CHOICE)
    assert get_solved_and_missed(page) == ([CHOICE.key], [])


def test_reload_does_not_make_a_seen_solution_count(page: Page, site: Path) -> None:
    card = open_review(page, site, NUMERIC.key)
    open_solution(card)
    page.reload()
    expect(card.locator(".ll-prompt")).to_have_text(NUMERIC.on_site[2].prompt)
    open_solution(card)
    card.locator("input").fill("1")
    page.reload()
    expect(card.locator("input")).to_have_value("1")
    assert "opened the solution" in submit_answer(card, NUMERIC)


def test_a_stored_state_without_assistance_is_restored_and_counts(page: Page, site: Path) -> None:
    state = {"variant": 4, "typed": "12", "checked": False, "asked": NUMERIC.on_site[4].answer}
    card = open_review(page, site, NUMERIC.key, answers={f"review/{NUMERIC.key}": state})
    expect(card.locator("input")).to_have_value("12")
    answer(card, show(NUMERIC.on_site[4].answer))
    assert get_solved_and_missed(page) == ([NUMERIC.key], [])


def test_review_ends_with_a_count_and_repeats_only_unsolved_questions(page: Page) -> None:
    questions = {question.key: question for lesson in LESSONS.values() for question in lesson}
    review = alone(page, Review(LESSONS)).first
    end, cards = review.locator(".ll-review-end"), review.locator(".ll-question")
    assert "End of round 1 of 2. You solved 0 of 8" in review.inner_text()
    end.get_by_role("button", name="More questions").click()
    *solved_keys, unsolved_key = cards.evaluate_all("cards => cards.map(c => c.dataset.key)")
    for key in solved_keys:
        submit_answer(review.locator(f"[data-key={key}]"), questions[key])
    open_solution(cards.last)
    prompt = cards.last.locator("form").inner_text()
    submit_answer(cards.last, questions[unsolved_key])
    expect(end).to_contain_text("End of the review. You solved 8 of 9")

    end.get_by_role("button", name="Repeat the unsolved questions").click()
    expect(cards).to_have_attribute("data-key", unsolved_key)
    expect(cards.locator("input").first).to_be_focused()
    assert isinstance(questions[unsolved_key], Numeric)
    assert cards.locator("form").inner_text() != prompt
    submit_answer(cards, questions[unsolved_key])
    expect(end).to_contain_text("End of the review. You solved 9 of 9")
    expect(end.get_by_role("button")).to_have_count(0)

    cards.get_by_role("button", name="Another one").click()
    submit_answer(cards, questions[unsolved_key], is_right=False)
    expect(end).to_contain_text("You solved 8 of 9")
