"""Every twin, and a short notebook of widgets, in a real JupyterLab."""

import re

import nbformat
import pytest
from playwright.sync_api import Page, expect

from book._ext.pages import ROOT, all_pages, is_notebook
from book._ext.twins import COVER
from lessonlib.style import PALETTE
from tests.browser.jupyterlab import NOTEBOOK, JupyterLab, in_jupyterlab, jupyterlab  # noqa: F401
from tests.browser.widgets import address, answer, opened, tour

pytestmark = in_jupyterlab
NAMES = [page.stem for page in all_pages() if is_notebook(page)]

# What shows when a directive, a role or a formula was not rendered.
RAW = r"```|:::|\{[a-z-]+\}|^:(class|alt|name):|\$\S[^$\n]*\$|Unknown (Directive|Role)"
PROSE = ".jp-MarkdownCell .myst"
SMALL = [
    "from lessonlib.explorers.split import split_explorer\nsplit_explorer()",
    "from lessonlib.exercises import Question\nQuestion('a-sum', 'What is 3 + 4?', answer=7)",
    "from ipywidgets import Dropdown, VBox\nfrom lessonlib.widget import keep_keys\n"
    "VBox([keep_keys(), Dropdown(options=['first', 'second', 'more'], description='Target')])",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_twin_opens_rendered_runs_and_agrees_with_the_book(jupyterlab, browser, site, name):  # noqa: F811
    with opened(browser) as static:
        static.goto(address(site, name))
        tours = [tour(explorer) for explorer in static.locator(".ll-explorer").all()]
        n_questions = static.locator(".ll-question:has(form)").count()
    source = (ROOT / "book" / f"{name}.md").read_text("utf-8")
    twin = nbformat.read(jupyterlab.book / f"{name}.ipynb", as_version=4)
    twin_text = str(twin)
    kinds = [cell.cell_type for cell in twin.cells]
    folds = source.count("{dropdown}")
    figures = len(re.findall(r"figures/\S+\.svg", source))

    with jupyterlab.open(name) as page:
        expect(page.locator(PROSE)).to_have_count(kinds.count("markdown"))
        expect(page.locator(f"{PROSE} details")).to_have_count(folds)
        expect(page.locator(f"{PROSE} img")).to_have_count(figures)
        page.wait_for_function(
            f"[...document.querySelectorAll('{PROSE} img')].every(i => i.naturalWidth && i.alt)"
        )
        prose = page.locator(PROSE).evaluate_all("""cells => cells.map(cell => {
            const copy = cell.cloneNode(true);
            copy.querySelectorAll('.katex, code').forEach(part => part.remove());
            return copy.textContent;
        })""")
        assert [text for text in prose if re.search(RAW, text, re.M)] == []
        expect(page.locator(".katex-error")).to_have_count(0)

        plots = page.locator(".jp-OutputArea img")
        expect(plots).to_have_count(twin_text.count("<img alt="))
        assert plots.evaluate_all("all => all.every(image => image.naturalWidth)")
        covers = page.locator(".jp-InputPlaceholder .jp-Placeholder-content").all_text_contents()
        assert set(covers) <= {COVER}

        jupyterlab.run_all(page)
        explorers = page.locator(".ll-explorer")
        expect(explorers).to_have_count(len(tours))
        assert [tour(explorer) for explorer in explorers.all()] == tours
        expect(page.locator(".ll-question:has(form)")).to_have_count(n_questions)
        expect(page.locator(".ll-fallback")).to_have_count(0)


@pytest.fixture(scope="module")
def small(jupyterlab):  # noqa: F811
    """A short notebook with one of everything, open and run."""
    jupyterlab.write_notebook("small", SMALL)
    with jupyterlab.open("small") as page:
        jupyterlab.run_all(page)
        yield page


def test_keys_go_to_the_control_that_has_the_focus(small):
    cells = f"[...{NOTEBOOK}.model.cells].map(cell => [cell.type, cell.sharedModel.source])"
    before = small.evaluate(cells)
    slider, choices = small.get_by_role("slider", name="Bins"), small.get_by_label("Target")
    field = small.locator(".ll-question").get_by_role("textbox")
    # To JupyterLab these mean: next cell, cut, make it Markdown, add a cell, delete it.
    for control in (
        slider,
        small.get_by_role("button", name="Restart", exact=True),
        field,
        choices,
    ):
        control.focus()
        for key in ("ArrowDown", "x", "m", "a", "d", "d"):
            small.keyboard.press(key)
        expect(control).to_be_focused()
    assert small.evaluate(cells) == before
    expect(slider).to_have_attribute("aria-valuetext", "1")
    expect(field).to_have_value("xmadd")
    expect(choices).not_to_have_value("first")


def test_a_widget_follows_the_theme(small):
    # Loading the whole dark theme takes seconds. This is the part that widgets follow.
    small.evaluate("document.body.dataset.jpThemeLight = false")
    paper = tuple(bytes.fromhex(PALETTE["paper"][1][1:]))
    expect(small.locator(".ll-question")).to_have_css("background-color", f"rgb{paper}")


def test_a_saved_notebook_keeps_its_questions_without_its_kernel(small):
    JupyterLab.reopen_notebook(small)
    expect(small.get_by_role("slider", name="Bins")).to_have_attribute("aria-valuetext", "2")
    assert answer(small.locator(".ll-question"), "7")[0] == "right"


def wait_for_heading_at_top(page: Page, name: str, text: str) -> None:
    """Wait until every cell of the notebook ``name`` is rendered, with the heading at the top."""
    page.wait_for_function(
        f"""([path, text]) => {{
          const {{context, content}} = {NOTEBOOK};
          const cells = content.widgets.filter(cell => cell.model.type === "markdown");
          const heading = [...content.node.querySelectorAll(".myst :is(h2, h3)")]
            .find(element => element.textContent.startsWith(text));
          const offset = heading?.getBoundingClientRect().top
            - content.node.getBoundingClientRect().top;
          return context.path === path && offset > -2 && offset < 100
            && cells.every(cell => cell.node.querySelector(".myst")?.textContent);
        }}""",
        arg=[f"book/{name}.ipynb", text],
        polling=200,
        timeout=240_000,
    )


def test_links_scroll_to_their_heading_in_an_unopened_notebook(jupyterlab: JupyterLab) -> None:  # noqa: F811
    """From a lesson to the glossary, within the glossary, and from there to a lesson's section."""
    with jupyterlab.open("your-data") as page:
        expect(page.locator(PROSE).last).to_contain_text("Report a mistake")
        # jupyterlab-myst renders all earlier cells again for each cell, and JupyterLab scrolls
        # only after that. The count measures this delay independently of the machine's speed.
        renders: list[str] = []
        page.on("console", lambda note: "Re-rendering" in note.text and renders.append(note.text))
        page.get_by_role("link", name="winner’s curse").click()
        wait_for_heading_at_top(page, "glossary", "Winner")
        assert 0 < len(renders) < 50

        page.get_by_role("link", name="generalization gap", exact=True).last.click()
        wait_for_heading_at_top(page, "glossary", "Generalization gap")
        page.locator(f"{PROSE} a[href$='#cell-id=step-1-measure-the-gap-on-one-split']").click()
        wait_for_heading_at_top(page, "generalization-gap", "Step 1: Measure the gap")
