"""Progress: saved in the browser, shown in the navigation and on the index, and hard to break."""

import json

import pytest
from playwright.sync_api import expect

from book._ext.pages import ROOT, all_pages
from book._ext.progress import NOT_LESSONS
from tests.browser.readers import one
from tests.browser.widgets import address, answer, data_of, opened

KEY = "generalization-progress"
LESSON = "spread"
# All that a reader could do while format 1 was written. Every release must still understand it.
VERSION_1 = (ROOT / "tests/fixtures/progress_format_1.json").read_text("utf-8")
NO_RESULTS = {"finished": [], "solved": [], "missed": [], "answers": {}}
STORE = "([key, text]) => { localStorage[key] = text; dispatchEvent(new Event('pageshow')) }"


@pytest.fixture
def page(browser):
    with opened(browser) as page:
        yield page


def stored(page):
    return page.evaluate("key => localStorage.getItem(key)", KEY)


def start_with(page, text, url):
    page.add_init_script(f"""if (!sessionStorage.started) {{
        sessionStorage.started = true; localStorage.setItem("{KEY}", {json.dumps(text)}); }}""")
    page.goto(url)


def solve_and_finish(page):
    question = page.locator(".ll-question").first
    answer(question, str(data_of(question)["answer"]))
    page.locator(".progress-button", has_text="Mark as finished").press("Enter")
    expect(question.locator(".progress-solved")).to_be_visible()
    expect(page.locator(".progress-end")).to_contain_text("Finished. 1 of")
    return question.get_attribute("data-key")


def badge(page, name):
    return page.locator(f".bd-docs-nav a[href='{name}.html'] .progress-badge")


def test_progress_is_saved_shown_and_reset(page, site):
    index = page.context.new_page()
    index.goto(address(site, "index"))
    summary = index.locator("#your-progress .progress-summary")
    listed = index.locator("#your-progress .progress-overview a").evaluate_all(
        "links => links.map(link => link.href)"
    )
    assert listed == [address(site, p.stem) for p in all_pages() if p.stem not in NOT_LESSONS]

    page.goto(address(site, LESSON))
    total = page.locator(".ll-question, [data-exercise]").count()
    assert stored(page) is None
    answer(page.locator(".ll-question").first, "987654321")
    key = solve_and_finish(page)
    saved = json.loads(stored(page))
    parts = {"version": 3, "finished": [LESSON], "solved": [key], "missed": [key]}
    parts |= {"code": {}, "origins": {}, "cleared": NO_RESULTS}
    assert saved == parts | {"answers": {key: saved["answers"][key]}}

    # The index was open in another tab all along.
    expect(summary).to_have_text(f"1 of {len(listed)} pages finished, 1 exercise solved")
    expect(badge(index, LESSON)).to_contain_text(f"finished, 1 of {total} exercises solved")
    page.reload()
    expect(page.locator(".progress-solved:visible")).to_have_count(1)

    index.get_by_role("button", name="Reset progress").dblclick()
    assert json.loads(stored(index)).items() >= NO_RESULTS.items()
    expect(page.locator(".progress-solved:visible")).to_have_count(0)
    index.reload()
    index.get_by_role("button", name="Undo the reset").dblclick()
    assert json.loads(stored(index)) == saved

    expect(page.locator(".progress-button")).to_have_text("Mark as not finished")
    page.locator(".progress-button").press("Enter")
    expect(summary).to_have_text(f"0 of {len(listed)} pages finished, 1 exercise solved")


def test_an_answer_that_was_only_typed_survives_a_reload(reader, served):
    reader.start(f"{served}/book/spread.html")
    field = ".ll-question [type=text]"
    reader.click(field)
    reader.type("12.5")
    reader.reload()
    assert reader.js(f"{one(field)}.value") == "12.5"


def test_format_1_opens_whole_also_where_an_exercise_has_moved(reader, served):
    old = json.loads(VERSION_1)
    reader.start(f"{served}/book/index.html")
    reader.js(f"({STORE})({json.dumps([KEY, VERSION_1])})")
    reader.sees(".progress-summary", f"{len(old['finished'])} of")
    reader.sees(".progress-summary", f" {len(old['solved'])} exercises solved")

    # As if each exercise on intervals had been solved while it stood on another page.
    moved = reader.js("bookLessons.intervals")
    old["exercises"]["comparing-models"] += moved
    old["solved"] = list(dict.fromkeys(old["solved"] + moved))
    reader.js(f"({STORE})({json.dumps([KEY, json.dumps(old)])})")
    reader.goto(f"{served}/book/intervals.html")
    reader.click("article > .progress-end button", "Mark as finished")
    reader.sees("article > .progress-end", f"Finished. {len(moved)} of {len(moved)}")
    new = json.loads(reader.js(f"localStorage['{KEY}']"))
    assert (new["solved"], new["finished"]) == (old["solved"], [*old["finished"], "intervals"])


def test_damage_costs_only_what_it_touched(page, site):
    page.goto(address(site, "index"))
    for text, finished in [
        (VERSION_1[:30], 0),
        ("null", 0),
        ('"text"', 0),
        ('{"version":1,"finished":"spread","solved":{},"exercises":"x"}', 0),
        ('{"version":2,"finished":["spread"],"answers":[1],"code":{"a":5},"missed":0}', 1),
        ('{"finished":[null,7,"spread"],"exercises":{"leaks":3,"__proto__":[{}]}}', 1),
    ]:
        page.evaluate(STORE, [KEY, text])
        expect(page.locator(".progress-summary")).to_contain_text(f"{finished} of")
        # So that the next case, too, has to change what is shown.
        page.evaluate(STORE, [KEY, '{"finished":["spread","leaks"]}'])
        expect(page.locator(".progress-summary")).to_contain_text("2 of")


def test_saving_starts_afresh_after_damage(page, site):
    start_with(page, "{not json", address(site, LESSON))
    key = solve_and_finish(page)
    assert json.loads(stored(page))["solved"] == [key]


def test_a_newer_version_is_never_overwritten(page, site):
    newer = '{"version":4,"finished":["spread"],"more":1}'
    start_with(page, newer, address(site, LESSON))
    solve_and_finish(page)
    expect(page.locator(".progress-end")).to_contain_text("newer edition")
    page.goto(address(site, "index"))
    expect(page.locator(".progress-overview")).to_contain_text("newer edition")
    expect(page.locator(".progress-button:visible")).to_have_count(0)
    assert stored(page) == newer


@pytest.mark.parametrize(
    "block",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException() } })",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_storage_that_refuses_breaks_nothing(page, site, block):
    page.add_init_script(block)
    page.goto(address(site, LESSON))
    solve_and_finish(page)
    expect(page.locator(".progress-end")).to_contain_text("not letting the book save")
