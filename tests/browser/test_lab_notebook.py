"""The lab's outputs as parts of a notebook: keyboard shortcuts, saving and reopening."""

from collections.abc import Iterator

import nbformat
import pytest
from playwright.sync_api import Locator, Page, expect

from tests.browser.jupyterlab import NOTEBOOK, JupyterLab, in_jupyterlab, jupyterlab  # noqa: F401

pytestmark = in_jupyterlab
SETUP = """\
import os
import lessonlib as ll, lessonlib.jobs
from sklearn.datasets import load_diabetes

os.environ |= {"LESSONLIB_PROGRESS": "1", "LESSONLIB_LESSON_ENDING": ".ipynb"}
lessonlib.jobs.PATIENCE = 0  # the progress bar appears on a machine of any speed
table = load_diabetes(as_frame=True).frame[["bmi", "bp", "target"]].head(60)"""
REPORT = 'll.check_table(table, "target", model="ridge")'
FORM = """\
form = ll.lab_form()
form.receive("patients.csv", table.to_csv(index=False).encode())
form.choices.fields["target"].value = "target"
form"""
CELLS = f"[...{NOTEBOOK}.model.cells].map(cell => [cell.type, cell.sharedModel.source])"
# Without interception: next cell, cut, convert to Markdown, insert above, delete.
SHORTCUTS = ("ArrowDown", "x", "m", "a", "d", "d")


def assert_shortcuts_are_suppressed(page: Page, output: Locator) -> None:
    """Press SHORTCUTS after a click on the report's text, and on each kind of control in it."""
    expected = page.evaluate(CELLS)
    for selector, action in (".ll-headline", "click"), ("summary", "click"), ("a", "focus"):
        getattr(output.locator(selector).first, action)()
        for key in SHORTCUTS:
            page.keyboard.press(key)
        assert page.evaluate(CELLS) == expected, selector
    expect(output.locator("a").first).to_be_focused()


def test_report_suppresses_shortcuts_until_escape(jupyterlab: JupyterLab) -> None:  # noqa: F811
    jupyterlab.write_notebook("report", [SETUP, REPORT, "pass"])
    with jupyterlab.open("report") as page:
        jupyterlab.run_all(page)
        assert_shortcuts_are_suppressed(page, page.locator(".ll-report"))
        page.locator(".ll-headline").click()
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(f"{NOTEBOOK}.model.cells.get(1).executionCount === 4")
        page.locator(".ll-headline").click()
        page.keyboard.press("Escape")
        expect(page.locator(".jp-Cell:has(.ll-report)")).to_be_focused()
        page.keyboard.press("x")
        expect(page.locator(".ll-report")).to_have_count(0)


@pytest.fixture(scope="module")
def page(jupyterlab: JupyterLab) -> Iterator[Page]:  # noqa: F811
    """A notebook with a report, and a form that has been run."""
    jupyterlab.write_notebook("lab", [SETUP, REPORT, FORM])
    with jupyterlab.open("lab") as page:
        jupyterlab.run_all(page)
        page.get_by_role("button", name="Run the checks").click()
        page.locator(".ll-whole .ll-report").wait_for(timeout=240_000)
        yield page


def test_form_report_suppresses_shortcuts(page: Page) -> None:
    assert_shortcuts_are_suppressed(page, page.locator(".ll-whole .ll-report"))


def test_reopened_notebook_shows_its_report_and_how_to_restore_the_form(
    jupyterlab: JupyterLab,  # noqa: F811
    page: Page,
) -> None:
    instructions = page.locator(".ll-stand-in")
    expect(instructions).to_be_hidden()
    jupyterlab.reopen_notebook(page)
    errors = page.get_by_text("model not found")
    errors.last.wait_for(state="attached")
    expect(errors).to_have_count(1)  # the form's, and none from a progress bar
    expect(errors).to_be_hidden()
    expect(instructions).to_be_visible()
    expect(instructions).to_contain_text("Run All Cells")
    expect(page.locator(".ll-report")).to_be_visible()

    _, report_cell, form_cell = nbformat.read(jupyterlab.book / "lab.ipynb", as_version=4).cells
    assert [output.get("name") for output in report_cell.outputs] == ["stdout", None]
    assert "patients.csv" not in str(form_cell.outputs)

    jupyterlab.run_all(page)
    expect(page.locator(".ll-form")).to_be_visible()
    expect(instructions).to_be_hidden()
