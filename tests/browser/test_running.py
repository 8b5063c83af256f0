"""Cells run in the page and print what the notebook prints. With FIREFOX=1, also in Firefox."""

import json

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from book._ext.pages import all_pages
from book._ext.twins import COVER
from tests.browser.cells import RUN_EACH, finish, run, write
from tests.browser.readers import one
from tests.browser.visiting import PAGES, visit

pytestmark = pytest.mark.usefixtures("python_in_page")
CORE = PAGES["generalization-gap"]
EXERCISE = "[data-exercise]"


@pytest.fixture(scope="module")
def lesson(reader, served):
    """The core lesson. Its one Python serves every test, as starting one takes seconds."""
    reader.start(f"{served}/{CORE}")
    return reader


def printed(cell):
    return "".join(out.get("text") or f"{out.data['text/plain']}\n" for out in cell.outputs)


def solution_of(box):
    return box.find_next("details", class_="solution").select_one(".highlight-python pre").text


def test_a_late_cell_first_runs_what_it_needs_and_prints_the_lessons_numbers(lesson):
    assert lesson.js("performance.getEntries().filter((it) => /python\\//.test(it.name))") == []
    cells = lesson.js("""[...document.querySelectorAll("[data-code]:not([data-exercise])")]
        .map((it) => [it.dataset.code, it.querySelector(".cell_output")?.textContent ?? ""])""")
    everything = []
    for key, stored in reversed(cells):
        words = run(lesson, f"[data-code='{key}']").split()
        assert words == stored.split()
        everything += [word.strip(",.") for word in words]
    assert {"3756", "3953", "542", "184"} <= set(everything)


@pytest.mark.parametrize("page", all_pages(), ids=lambda page: page.stem)
def test_every_cell_prints_what_its_twin_does_and_every_solution_passes(lesson, site, page):
    html = BeautifulSoup((site / PAGES[page.stem]).read_bytes(), "html.parser")
    if not (boxes := html.select("[data-code]")):
        assert not html.select("#page-program")
        return
    program = json.loads(html.select_one("#page-program").string)
    twin = nbformat.read(page.with_suffix(".ipynb"), as_version=4)
    stored = {c.source: c for c in twin.cells if "outputs" in c and COVER not in c.source}

    programs, expected = [], []
    for box in boxes:
        (end,) = (i for i, piece in enumerate(program) if piece.get("key") == box["data-code"])
        programs.append(program[: end + 1])
        expected.append({"text": printed(stored[program[end]["source"]]), "solved": False})
    solved = [
        [*before, piece | {"edit": f"{solution_of(box)}\n{piece['source'].splitlines()[-1]}"}]
        for box, (*before, piece) in zip(boxes, programs, strict=True)
        if box.has_attr("data-exercise")
    ]
    assert lesson.js(RUN_EACH % json.dumps(programs)) == expected
    for result in lesson.js(RUN_EACH % json.dumps(solved)):
        assert result.get("solved"), result


def test_an_error_shows_the_readers_own_line(lesson):
    write(lesson, EXERCISE, "x = 1\nnp.zeros(x).reshape(5)")
    output = run(lesson, EXERCISE)
    assert output.startswith("Line 2:\n    np.zeros(x).reshape(5)\nValueError: cannot reshape")
    lesson.sees(".run-blamed", "reshape(5)")


def test_an_error_in_an_earlier_cell_leads_to_that_cell(lesson):
    lesson.click(f"{EXERCISE} button", "Reset")
    write(lesson, "[data-code]", "y = 1 +")
    assert run(lesson, EXERCISE).startswith("Line 1 of an earlier cell:\n    y = 1 +\nSyntaxError")
    lesson.click(f"{EXERCISE} button", "Go to that cell")
    top = f"{one('[data-code] .cm-line')}.getBoundingClientRect().top"
    lesson.until(f"{top} > 52 && {top} < innerHeight")
    lesson.click("[data-code] button", "Reset")


def test_an_endless_loop_can_be_stopped_and_reset_brings_the_cell_back(lesson):
    write(lesson, EXERCISE, "while True: print(1)")
    lesson.press("Shift+Enter")
    lesson.sees(f"{EXERCISE} .run-output", "The rest of the output is left out.")
    lesson.click(f"{EXERCISE} button", "Stop")
    lesson.sees(f"{EXERCISE} .run-status", "Stopped.")

    for _ in range(2):  # a double tap
        lesson.click(f"{EXERCISE} button", "Reset")
    lesson.sees(f"{EXERCISE} .cm-content", "# your code here")
    assert lesson.js("bookProgress.read().code") == {}
    lesson.click(f"{EXERCISE} button", "Undo")
    lesson.sees(f"{EXERCISE} .cm-content", "while True")
    lesson.click(f"{EXERCISE} button", "Reset")
    assert "is not written yet" in run(lesson, EXERCISE)


def test_an_exercise_is_solved_by_keyboard_counts_as_progress_and_survives_a_reload(lesson):
    first, second = lesson.js("""[...document.querySelector("[data-code=code-errors-apart]")
        .textContent.match(/def errors_apart\\((\\w+), (\\w+)/)].slice(1)""")
    cell = "[data-code=code-errors-apart]"
    lesson.js(f"{one(f'{cell} .run-primary')}.focus()")
    lesson.press("Tab", "Enter")  # Edit selects the blank
    lesson.until(one(f"{cell} .cm-content:focus") + " !== null")
    lesson.type(f"d = {first} - {second}\nreturn d.mean() / d.std() * len(d) ** 0.5")
    lesson.press("Escape", "Tab")
    assert lesson.js("document.activeElement.textContent") == "Run"
    lesson.press("Enter")
    assert finish(lesson, cell).startswith("Right.")
    lesson.sees("article > .progress-end", "1 of")

    lesson.reload()
    lesson.sees(f"{cell} .cm-content", "return d.mean()")
    assert lesson.js(f"{one(f'{cell} .progress-solved')}.checkVisibility()")
    assert not lesson.js(f"{one(f'{cell} .cell_output')}.checkVisibility()")  # "not written yet"


def test_from_disk_run_says_how_to_serve_the_page(reader, site):
    reader.start((site / CORE).as_uri())
    run(reader, EXERCISE)
    reader.sees(f"{EXERCISE} .run-status", "make serve")


@pytest.mark.exhaustive
def test_on_a_phone_a_failed_download_says_so_and_can_be_retried(browser, served):
    with visit(browser, f"{served}/{CORE}", has_touch=True, is_mobile=True) as page:
        cell, context = page.tab.locator("[data-code]").first, page.tab.context
        for button, file in [("Edit", "editor.js"), ("Run", "worker.js"), ("Run", "*.wasm")]:
            context.route(f"**/python/{file}", lambda route: route.abort())
            cell.get_by_role("button", name=button).tap()
            expect(cell.get_by_role("status")).to_contain_text(f"press {button} to try again")
            context.unroute_all()

        cell.locator("pre").first.tap()
        expect(cell.get_by_role("textbox")).to_be_focused()
        page.tab.keyboard.press("Control+a")
        page.tab.keyboard.insert_text("print(“straight”)")
        cell.get_by_role("button", name="Indent more").tap()
        expect(cell.get_by_role("textbox")).to_have_js_property(
            "textContent", '    print("straight")'
        )
        cell.get_by_role("button", name="Indent less").tap()
        cell.get_by_role("button", name="Run").tap()
        expect(cell.get_by_role("progressbar")).to_be_visible()
        expect(cell.locator(".run-output")).to_have_text("straight", timeout=120_000)
        assert page.tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert [url for url in page.requests if not url.startswith(f"{served}/")] == []
