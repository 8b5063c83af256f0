"""Ratios, punctuation and ambiguous separators in typed answers."""

from collections.abc import Iterator
from typing import Any

import pytest
from playwright.sync_api import Browser, Page

from lessonlib.exercises import Numeric, Question, show
from lessonlib.exercises.question import HERE, data_for
from lessonlib.questions import by_lesson
from tests.browser.widgets import alone, answers, opened


@pytest.fixture(scope="module")
def page(browser: Browser) -> Iterator[Page]:
    with opened(browser) as page:
        yield page


def submit_answers(
    page: Page, texts: list[str], prompt: str = "How much?", **options: Any
) -> list[tuple[str, str]]:
    return answers(alone(page, Question("q", prompt, **options)), texts)


@pytest.mark.parametrize(
    ("value", "verdict", "texts"),
    [
        (0.25, "right", ["1 in 4", "1 out of 4", "1 of 4", "25 per 100", "1 over 4", "1 ÷ 4", "¼"]),
        (0.25, "right", ["About 1 in 4.", "1 in every 4 scans", "1 chance in 4", "1-in-4"]),
        (0.25, "right", ["1,000 in 4,000", "1.000 in 4.000", "0.25.", "0,25.", "25%.", "25 pp."]),
        (0.25, "wrong", ["1 in 5", "4 in 1", "0.26."]),
        (0.25, "unread", ["1 in 4,000", "1,000/4", "1:4", "1 in 0", "1 in four", "1 quarter"]),
        (0.5, "right", ["1 in 2", "1 out of 2"]),
        (1, "wrong", ["1 in 2"]),
        (1, "unread", ["1 or 2", "1 x 2", "1×2", "1 in a hundred", "1 per thousand", "1 third"]),
        (320, "unread", ["320 out of 500"]),
        (1186, "right", ["1,186.", "1.186.", "1186.", "1,186 labels.", "1186,"]),
        (1.186, "right", ["1,186", "1,186.", "1.186."]),
        (300, "right", ["300.0", "300,0", "300.00", "300.0000"]),
        (300, "unread", ["300,000", "300.000", "300,000.", "$300,000"]),
        (300, "wrong", ["300 000", "300000", "300,000.0", "300.000,0", "400,000"]),
        (300_000, "right", ["300,000", "300.000", "300 000"]),
        (1.2, "unread", ["1,200", "1.200"]),
        (-1.25, "unread", ["-1,250"]),
        (1200, "right", ["1,200", "1.200"]),
        (0.03, "right", ["0,03", "0,030", "0.030"]),
        (32, "unread", ["3²", "32 squared"]),
        (5.5, "unread", ["1½"]),
        (200, "unread", ["2 hundred thousand"]),
        (2000, "right", ["2 thousands", "2k."]),
        (4, "right", ["4 m²", "4 minutes squared", "4 minutes per trip"]),
    ],
    ids=str,
)
def test_judge_returns_the_expected_verdict(
    page: Page, value: float, verdict: str, texts: list[str]
) -> None:
    replies = submit_answers(page, texts, answer=value)
    actual = {text: reply[0] for text, reply in zip(texts, replies, strict=True)}
    assert actual == dict.fromkeys(texts, verdict)


def test_judge_converts_a_proportion_when_the_prompt_asks_for_percent(page: Page) -> None:
    texts = ["1 in 4", "25 out of 100", "50/2", "50 over 2", "1 in 5"]
    replies = submit_answers(page, texts, "What percent?", answer=25)
    assert [verdict for verdict, _ in replies] == [*["right"] * 4, "wrong"]


def test_ambiguous_text_names_both_values_and_is_neither_solved_nor_missed(page: Page) -> None:
    question = alone(page, Question("q", "How much?", answer=300))
    question.evaluate("""question => {
        window.events = [];
        for (const type of ["ll-solved", "ll-missed"])
            question.addEventListener(type, () => events.push(type));
    }""")
    [(_, reply), _] = answers(question, ["300,000", "300"])
    assert reply == "That can mean 300 or 300000. Type the one that you mean."
    assert page.evaluate("events") == ["ll-solved"]


def test_judge_asks_when_a_decimal_comma_is_right_but_the_books_notation_is_a_slip(
    page: Page,
) -> None:
    replies = submit_answers(page, ["2,372", "2.372"], answer=2.372, slips={2372: "Divide."})
    assert [verdict for verdict, _ in replies] == ["unread", "right"]


def test_a_wrong_reply_does_not_rely_on_an_unstated_interpretation(page: Page) -> None:
    texts = ["300,000", "1,125", "60,125"]
    replies = submit_answers(page, texts, answer=50, slips={300: "Slip."}, hint="Hint.")
    assert [reply for _, reply in replies] == [
        "Not yet. That is too high. Hint.",
        "Not yet. Read as 1125, that is too high. Hint.",
        "Not yet. That is too high. Hint.",
    ]


def test_every_site_variant_accepts_its_answer_and_rejects_1000_times_it(page: Page) -> None:
    cases = []
    for question in (q for qs in by_lesson().values() for q in qs if isinstance(q, Numeric)):
        data = data_for(question)
        for variant in [data, *data["others"]]:
            texts = [variant["shown"], f"{variant['shown']}."]
            texts = [*texts, *(text.translate(str.maketrans(",.", ".,")) for text in texts)]
            cases += [(text, variant, True) for text in texts]
            # Without a final zero, as in 3,742 for 3.742, the comma is a plausible decimal comma.
            if (scaled := show(1000 * variant["answer"])).endswith("0"):
                cases.append((scaled, variant, False))
    source = "\n".join((HERE / name).read_text("utf-8") for name in ("parsing.js", "judging.js"))
    failures = page.evaluate(
        f"""cases => {{ {source}
        return cases.filter(([text, variant, isRight]) =>
            (judge(text, variant)[0] === "right") !== isRight).map(([text]) => text); }}""",
        cases,
    )
    assert {is_right for *_, is_right in cases} == {True, False}
    assert failures == []
