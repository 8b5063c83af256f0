"""Back returns to a page as it was left: served and from disk, with the page cached and not."""

import pytest

from tests.browser.readers import Reader, one
from tests.browser.widgets import SHOWN

pytestmark = pytest.mark.exhaustive
TERM = "section + section + section a.term:not(details *)"  # one well down the page
STATE = f"""[
    [...document.querySelectorAll("details")].map((fold) => fold.open),
    [...document.querySelectorAll(".ll-explorer input")].map((it) => [it.value, it.checked]),
    [...document.querySelectorAll(".ll-explorer")].map({SHOWN}),
]"""


@pytest.fixture(params=["usual", "unusual"])
def book(request, returning_reader, site, served):
    """Usually a served page is cached, and a page from disk is not."""
    is_served = returning_reader.cached == (request.param == "usual")
    return f"{served if is_served else site.as_uri()}/book"


def test_explorers_folds_and_the_place_come_back(returning_reader, book):
    # A browser may drop a page from its cache at will, so the test gets three tries at that way.
    ways = (leave_and_return(returning_reader, book) for _ in range(3))
    assert any(
        was_cached == returning_reader.cached or book.startswith("file") for was_cached in ways
    )


def leave_and_return(reader, book):
    """Check that all comes back, and return whether the page came from the cache."""
    reader.start(f"{book}/three-sets.html")
    untouched = reader.js(STATE)
    reader.click(".fold > summary")
    reader.click(".ll-explorer [type=radio]:not(:checked)")
    reader.click(".ll-explorer [type=range]")
    reader.press("End")
    reader.click(".ll-explorer button")
    left = reader.js(STATE)
    assert all(now != before for now, before in zip(left, untouched, strict=True))

    reader.click(TERM)
    top = f"{one(TERM)}.getBoundingClientRect().top"
    place = reader.js(f"(window.marked = true, {top})")
    reader.click(".meaning a", "Open in the glossary")
    reader.until(one(".page-glossary > :target") + " !== null")
    reader.back()
    reader.until(f"Math.abs({top} - {place}) < 2")
    reader.until(f"document.activeElement === {one(TERM)}")
    assert reader.js(STATE) == left
    assert not reader.js(one("dialog[open]") + " !== null")
    return reader.js("'marked' in window")


def test_back_restores_search_results_scroll_position_and_focus(
    returning_reader: Reader, book: str
) -> None:
    reader = returning_reader
    reader.goto(f"{book.removesuffix('/book')}/search.html")
    reader.until("document.activeElement.matches('[type=search]')")
    reader.type("error\n")
    reader.press(*["Tab"] * 14)
    result = one("#search-results li:nth-child(15) a")
    assert reader.js(f"document.activeElement === {result} && scrollY > innerHeight")
    top = f"{result}.getBoundingClientRect().top"
    expected_top = reader.js(top)
    reader.press("Enter")
    reader.until("location.pathname.includes('/book/') && document.readyState === 'complete'")
    reader.back()
    reader.until(f"document.activeElement === {result} && Math.abs({top} - {expected_top}) < 2")
    reader.press("Tab")
    assert reader.js("document.activeElement.matches('#search-results li:nth-child(16) a')")


@pytest.mark.parametrize(
    ("name", "selector"),
    [
        ("generalization-gap", "article a[href='index.html#report-a-mistake']"),
        ("generalization-gap", "a[rel=next]"),
        ("glossary", "article p a[href='#bias']"),
    ],
    ids=["text-link", "next-page", "same-page"],
)
def test_back_restores_focus_to_the_followed_link(
    returning_reader: Reader, book: str, name: str, selector: str
) -> None:
    reader, url = returning_reader, f"{book}/{name}.html"
    reader.goto(url)
    link = f'[...document.querySelectorAll("{selector}")].at(-1)'
    reader.js(f"{link}.focus()")
    reader.press("Enter")
    reader.until(f"location.href !== '{url}' && document.readyState === 'complete'")
    reader.back()
    reader.until(f"document.activeElement === {link}")


def test_colors_and_progress_from_a_later_page_hold_after_back(returning_reader, book):
    reader = returning_reader
    reader.start(f"{book}/index.html")
    if book.startswith("file") and reader.js("navigator.userAgent.includes('Firefox')"):
        reader.sees(".progress-overview", "Firefox keeps each page’s progress apart")
        return
    reader.js("bookProgress.change((progress) => progress.finished.push('leaks'))")
    reader.click(".progress-button", "Reset progress")
    reader.click(".progress-overview a")
    reader.click("article > .progress-end button", "Mark as finished")
    reader.click(".theme-switch-button")
    reader.back()
    reader.until("document.documentElement.dataset.theme === 'dark'")
    reader.sees(".progress-summary", "1 of")
    reader.click(".progress-button", "Reset progress")
    reader.sees(".progress-summary", "0 of")
