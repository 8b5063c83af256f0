"""The quiz and its key, printed to PDF by Chromium."""

import io
import re
import unicodedata

import pytest
from playwright.sync_api import Browser
from pypdf import PdfReader

from book._ext.quiz import draw_quiz, write_files
from lessonlib.questions import by_lesson
from tests.browser.widgets import opened


def normalize_text(text: str) -> str:
    """Keep only ASCII letters and digits, because a PDF has its own line breaks and ligatures."""
    return re.sub(r"[^a-zA-Z0-9]", "", unicodedata.normalize("NFKC", text))


@pytest.mark.parametrize("file_name", ["quiz.html", "key.html"])
@pytest.mark.parametrize(
    ("paper", "version_count", "question_count"),
    [("A4", 3, 12), ("Letter", 3, 40), ("A4", 2, 1), ("Letter", 1, 1)],
)
def test_each_printed_page_is_labeled_and_each_version_starts_on_a_new_sheet(
    browser: Browser, file_name: str, paper: str, version_count: int, question_count: int
) -> None:
    lessons = by_lesson()
    versions = draw_quiz(lessons, 37, version_count, question_count)
    html = write_files(versions, 37, {name: name for name in lessons})[file_name]
    with opened(browser) as page:
        page.set_content(html)
        pdf = PdfReader(io.BytesIO(page.pdf(format=paper)))
    texts = [normalize_text(page.extract_text()) for page in pdf.pages]

    start_index = 0
    for number, items in enumerate(versions, start=1):
        assert start_index % 2 == 0
        page_texts = [text for text in texts if f"Version{number}Page" in text]
        assert page_texts == texts[start_index : start_index + len(page_texts)]
        for page_number, text in enumerate(page_texts, start=1):
            assert f"Version{number}Page{page_number}of{len(page_texts)}" in text
        for question_number, item in enumerate(items, start=1):
            prompt = normalize_text((item.variant or item.question).prompt)
            assert any(f"{question_number}{prompt}" in text for text in page_texts)
        start_index += len(page_texts)
    assert start_index == len(texts)
    if version_count == 1:
        assert len(texts) == 1
