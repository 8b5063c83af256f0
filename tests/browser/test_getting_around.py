"""The contents, search, the color switch and printing, as a reader uses them."""

import json
import re
import time
from pathlib import Path
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from book._ext.pages import ROOT, read_cells
from tests.browser.readers import Reader, one
from tests.browser.visiting import DESKTOP, PAGES, Visit, visit

pytestmark = pytest.mark.exhaustive
LESSON = PAGES["generalization-gap"]
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


@pytest.fixture(scope="module", params=["file", "http"])
def root(request, site, served):
    return site.as_uri() if request.param == "file" else served


@pytest.fixture(scope="module")
def phone(browser):
    with visit(browser, "about:blank", has_touch=True, is_mobile=True) as phone:
        yield phone


def contents_button(tab):
    return tab.get_by_role("button", name="Contents", exact=True)


def test_a_phone_reader_can_reach_every_page_even_without_scripts(browser, site):
    start = (site / PAGES["index"]).as_uri()
    with visit(browser, start, has_touch=True, is_mobile=True, java_script_enabled=False) as page:
        links = page.tab.get_by_role("navigation", name="Pages").get_by_role("link")
        expect(links).to_have_count(0)
        contents_button(page.tab).tap()
        expect(links).to_have_count(len(PAGES))
        links.nth(list(PAGES).index("glossary")).tap()
        expect(page.tab).to_have_url((site / PAGES["glossary"]).as_uri())
        expect(links).to_have_count(0)


def test_the_contents_work_by_keyboard(phone, site):
    phone.open((site / PAGES["index"]).as_uri())
    tab, drawer = phone.tab, phone.tab.locator("#contents")
    for key in ("Tab", "Tab", "Enter", "Tab", "Tab"):
        tab.keyboard.press(key)
    expect(drawer.get_by_role("link", name="Overview")).to_be_focused()
    tab.keyboard.press("Escape")
    expect(drawer).to_be_hidden()
    expect(contents_button(tab)).to_be_focused()

    tab.keyboard.press("Enter")
    section = drawer.get_by_role("navigation", name="On this page").get_by_role("link").nth(2)
    heading = tab.locator(f"{section.get_attribute('href')} > h2")
    section.press("Enter")
    expect(drawer).to_be_hidden()
    expect(heading).to_be_in_viewport()
    assert heading.bounding_box()["y"] >= tab.locator(".bar").bounding_box()["height"]


def test_the_site_opens_and_search_works_on_a_phone_with_storage_blocked(browser, root):
    with visit(browser, f"{root}/index.html", before=BLOCK_STORAGE, has_touch=True) as page:
        tab = page.tab
        expect(tab).to_have_url(f"{root}/{PAGES['index']}")
        tab.get_by_role("link", name="Search", exact=True).tap()
        tab.get_by_role("searchbox").fill("standard errors")
        result = tab.locator("#search-results a[href$='glossary.html#standard-error']")
        expect(result).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
        result.tap()
        expect(tab.locator("#standard-error > h2")).to_be_in_viewport()
        tab.go_back()
        expect(result).to_be_visible()
        assert page.errors == []
        assert [url for url in page.requests if not url.startswith(f"{root}/")] == []


def results(phone, site, query):
    if "search.html" not in phone.tab.url:
        phone.open(f"{site.as_uri()}/search.html")
    phone.tab.get_by_role("searchbox").fill(query)
    links = phone.tab.locator("#search-results a")
    return links.evaluate_all("all => all.map((it) => it.href.split('/').pop())")


@pytest.mark.parametrize(
    ("query", "term"),
    [
        ("overfi", "overfitting"),
        ("the SEEDS?", "seed"),
        ("data leakage", "data-leakage"),
        ("what is overfitting", "overfitting"),
        ("over-fitting", "overfitting"),
        ("under fitting", "underfitting"),
        ("generalisation gap", "generalization-gap"),
        ("what does regularisation mean", "regularization"),
        ("what is the mean", "mean"),
        ("nearest neighbours", "nearest-neighbor"),
        ("testset", "test-set"),
        ("MSE", "mean-squared-error"),
        ("p-value", "p-value"),
        ("what is a p value", "p-value"),
        ("p-val", "p-value"),
        ("zscore", "z-score"),
        ("t-test", "corrected-standard-error"),
        ("k-nearest neighbors", "nearest-neighbor"),
    ],
)
def test_search_puts_the_glossary_entry_first(phone, site, query, term):
    assert results(phone, site, query)[0] == f"glossary.html#{term}"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        *[(query, "p-values?") for query in ("p-value", "P values", "pvalue", "p\N{EN DASH}value")],
        *[(query, "t-tests?") for query in ("t-test", "t test")],
        ("k-fold", "k-fold"),
        ("SE", "se"),
        ("k", "k"),
        ("ov", r"ov\w+"),
    ],
)
def test_search_matches_short_terms_as_whole_words(
    phone: Visit, site: Path, query: str, expected: str
) -> None:
    results(phone, site, query)
    matches = phone.tab.locator("#search-results mark").all_text_contents()
    assert matches
    assert [text for text in matches if not re.fullmatch(expected, text, re.I)] == []


def test_search_finds_functions_and_part_of_a_long_question(phone, site):
    assert "api.html#lessonlib.read_table" in results(phone, site, "read_table")[:3]
    assert "glossary.html#overfitting" in results(phone, site, "how do I dodge overfitting")


@pytest.mark.parametrize("query", ["patients zzzz", "<b>zzzz</b>", "(*", "constructor"])
def test_search_says_when_it_finds_nothing(phone, site, query):
    assert results(phone, site, query) == []
    expect(phone.tab.get_by_role("status")).to_contain_text("Nothing found")
    assert phone.errors == []


def test_a_hit_inside_a_closed_fold_is_opened(reader, site):
    fold = BeautifulSoup((site / LESSON).read_bytes(), "html.parser").select(".fold.aside")[-1]
    reader.goto(f"{site.as_uri()}/search.html?{urlencode({'q': fold.summary.get_text()})}")
    reader.click(f"#search-results a[href='{LESSON}#{fold.div['id']}']")
    title = f"{one(':target')}.previousElementSibling"
    reader.until(f"{title}.parentElement.open && {title}.getBoundingClientRect().top > 52")
    assert reader.js(f"{title}.getBoundingClientRect().top") < 200


def test_a_terms_meaning_shows_in_place(reader, site):
    reader.goto((site / LESSON).as_uri())
    term = "a[href='glossary.html#overfitting']"
    reader.click(term)
    reader.sees("dialog[open] h2", "Overfitting")
    box = reader.js(f"{one('dialog')}.getBoundingClientRect()")
    assert 0 <= box["left"] < box["right"] <= 375 and 0 <= box["top"] < box["bottom"] <= 740
    reader.press("Escape")
    reader.until(f"document.activeElement.matches({json.dumps(term)})")


def test_term_popup_links_to_the_lesson_section_except_on_that_lesson(
    reader: Reader, site: Path
) -> None:
    term = "a[href='glossary.html#overfitting']"
    reader.goto((site / LESSON).as_uri())
    reader.click(term)
    reader.click("dialog a", "Why training error misleads")
    reader.until(one(f".page-training-error section section:target {term}") + " !== null")
    reader.until("document.readyState === 'complete'")
    reader.click(f":target {term}")
    reader.sees("dialog[open]", "Also called:")
    assert "Lesson" not in reader.text("dialog")
    assert "Why training error misleads" not in reader.text("dialog")


@pytest.mark.parametrize("pointer", ["touch", "mouse"])
def test_double_tap_on_a_term_keeps_its_popup_open(phone: Visit, site: Path, pointer: str) -> None:
    phone.open((site / LESSON).as_uri())
    phone.settle()
    tab, popup = phone.tab, phone.tab.get_by_role("dialog", name="Overfitting")
    term = tab.locator("a[href='glossary.html#overfitting']").first
    term.evaluate("link => link.scrollIntoView({block: 'center', behavior: 'instant'})")
    box, session, start_time = term.bounding_box(), tab.context.new_cdp_session(tab), time.time()

    def tap_term(delay_seconds: float, click_count: int) -> None:
        """Set the event's timestamp, so that the interval is the same on a slow machine."""
        point = {"x": box["x"] + 10 + 3 * click_count, "y": box["y"] + box["height"] / 2}
        mouse = point | {"button": "left", "clickCount": click_count}
        events = {
            "touch": [("touchStart", {"touchPoints": [point]}), ("touchEnd", {"touchPoints": []})],
            "mouse": [("mousePressed", mouse), ("mouseReleased", mouse)],
        }
        tab.evaluate("""void (window.clicked = new Promise((resolve) =>
          addEventListener("click", () => setTimeout(resolve), {capture: true, once: true})))""")
        for name, fields in events[pointer]:
            event = fields | {"type": name, "timestamp": start_time + delay_seconds}
            session.send(f"Input.dispatch{pointer.title()}Event", event)
        tab.wait_for_function("clicked.then(() => true)")

    tap_term(0, 1)
    expect(popup).to_be_visible()
    tap_term(0.2, 2)
    expect(popup).to_be_visible()
    assert tab.evaluate("getSelection().toString()") == ""
    tap_term(2, 1)
    expect(popup).to_be_hidden()


def test_a_tap_that_closes_the_contents_presses_nothing_else(phone, site):
    phone.open((site / PAGES["index"]).as_uri())
    tab = phone.tab
    beneath = tab.get_by_role("button", name="Dark colors").bounding_box()
    contents_button(tab).tap()
    tab.touchscreen.tap(beneath["x"] + 25, beneath["y"] + 20)
    expect(tab.locator("#contents")).to_be_hidden()
    expect(tab.locator("html")).to_have_attribute("data-theme", "light")


def test_tabbing_through_the_bar_leaves_the_page_where_it_is(reader, site):
    reader.goto((site / LESSON).as_uri())
    reader.js(f"(scrollTo(0, 3000), {one('.skip')}.focus({{preventScroll: true}}))")
    for key in ["Tab"] * 4 + ["Shift+Tab"] * 4:
        reader.press(key)
        assert reader.js("[scrollY, document.activeElement.matches('.bar *')]") == [3000, True]


def test_copied_code_is_the_source_however_it_wraps(phone, site):
    phone.open((site / LESSON).as_uri())
    copied = phone.tab.eval_on_selector_all(
        ".cell_input pre",
        """(all) => all.map((code) => {
          let byButton;
          document.oncopy = () => { byButton = document.activeElement.value; };
          code.parentElement.querySelector("button").click();
          getSelection().selectAllChildren(code);
          return [getSelection().toString(), byButton];
        })""",
    )
    cells = read_cells((ROOT / LESSON).with_suffix(".md")).cells
    assert len(copied) > 5
    for selected, by_button in copied:
        assert selected.rstrip() == by_button.rstrip()
        assert selected.rstrip() in [cell.source for cell in cells]


def test_chosen_colors_last_until_the_reader_switches_back(browser, site):
    with visit(browser, (site / PAGES["glossary"]).as_uri(), viewport=DESKTOP) as page:
        tab, html = page.tab, page.tab.locator("html")
        switch = tab.get_by_role("button", name="Dark colors")
        switch.click()
        tab.reload()
        expect(html).to_have_attribute("data-theme", "dark")
        expect(switch).to_have_attribute("aria-pressed", "true")

        switch.click()
        expect(html).to_have_attribute("data-theme", "light")
        tab.emulate_media(color_scheme="dark")
        expect(html).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize("before", [BLOCK_STORAGE, "localStorage.mode = '{'"], ids=["off", "junk"])
def test_the_color_switch_survives_bad_storage(browser, site, before):
    with visit(browser, (site / PAGES["glossary"]).as_uri(), before=before) as page:
        expect(page.tab.locator("html")).to_have_attribute("data-theme", "light")
        page.tab.get_by_role("button", name="Dark colors").click()
        expect(page.tab.locator("html")).to_have_attribute("data-theme", "dark")
        assert page.errors == []


def test_without_scripts_a_lesson_has_its_formulas_solutions_and_dark_figures(browser, site):
    url = (site / LESSON).as_uri()
    with visit(browser, url, java_script_enabled=False, color_scheme="dark") as page:
        expect(page.tab.locator("div.math mjx-math").first).to_be_visible()
        expect(page.tab.locator(".only-dark").first).to_be_visible()
        expect(page.tab.locator(".only-light").first).to_be_hidden()
        solution = page.tab.locator(".fold.solution:has(pre)").last
        expect(solution.locator("> div")).to_be_hidden()
        solution.locator("> summary").click()
        expect(solution.locator("> div")).to_be_visible()


def test_printing_opens_the_folds_and_then_leaves_them_as_they_were(phone, site):
    phone.open((site / LESSON).as_uri())
    tab = phone.tab
    tab.locator("details > summary").first.click()
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(tab.locator("details:not([open])")).to_have_count(0)
    tab.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(tab.locator("details[open]")).to_have_count(1)
