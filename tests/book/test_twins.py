"""Each twin is its page, fully run. nbval then holds a new run against the stored outputs."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup

from book._ext.pages import ROOT, all_pages, is_notebook
from book._ext.twins import COVER, blank_twin

NOTEBOOKS = [page for page in all_pages() if is_notebook(page)]
CORE = ROOT / "book" / "generalization-gap.md"


def faults(page, twin):
    def source(notebook):
        return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    code = [cell for cell in twin.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    markers = " ".join(cell.source + str(cell.metadata) for cell in code).lower()
    found = {
        "out of date": source(twin) != source(blank_twin(page)),
        "not run in order": [cell.execution_count for cell in code] != [*range(1, len(code) + 1)],
        "hides a cell from nbval": any(
            word in markers
            for word in ("nbval", "pytest_validate", "raises-exception", "skip-exec")
        ),
        "holds an error": any("ename" in out or out.get("name") == "stderr" for out in outputs),
        "holds more than text and plots": any(
            kind != "text/plain" and not content.startswith("<img ")
            for out in outputs
            for kind, content in out.get("data", {}).items()
        ),
    }
    return [fault for fault, present in found.items() if present]


def read_twin(page):
    return nbformat.read(page.with_suffix(".ipynb"), as_version=4)


@pytest.mark.parametrize("page", NOTEBOOKS, ids=lambda page: page.stem)
def test_the_twin_is_the_page_fully_run(page):
    assert faults(page, read_twin(page)) == [], f"Run: make notebooks PAGE={page.stem}"


def test_every_page_is_in_the_contents_and_every_twin_has_a_page():
    assert set((ROOT / "book").glob("*.md")) == set(all_pages())
    assert {twin.stem for twin in (ROOT / "book").glob("*.ipynb")} == {p.stem for p in NOTEBOOKS}


def test_an_unexecuted_twin_fails():
    assert faults(CORE, blank_twin(CORE)) == ["not run in order"]


@pytest.mark.parametrize(("old", "new"), [("n_test = 0, 89", "n_test = 1, 89"), ("3,756", "3,757")])
def test_an_out_of_date_twin_fails(old, new):
    twin = read_twin(CORE)
    for cell in twin.cells:
        cell.source = cell.source.replace(old, new)
    assert faults(CORE, twin) == ["out of date"]


def test_a_skip_marker_fails():
    twin = read_twin(CORE)
    next(cell for cell in twin.cells if cell.cell_type == "code").source += "\n# NBVAL_SKIP"
    assert "hides a cell from nbval" in faults(CORE, twin)


def test_every_link_between_twins_leads_to_a_cell_that_starts_with_a_heading():
    twins = {page.stem: blank_twin(page) for page in NOTEBOOKS}
    headed = {(name, c.id) for name, t in twins.items() for c in t.cells if c.source[0] == "#"}
    text = " ".join(cell.source for twin in twins.values() for cell in twin.cells)
    links = set(re.findall(r"\(([\w-]+)\.ipynb#cell-id=([^)]*)\)", text))
    assert ("intervals", "step-1-find-the-bell") in links
    assert links - headed == set()


def test_every_glossary_link_targets_an_html_heading_in_its_single_cell() -> None:
    twins = {page.stem: blank_twin(page) for page in NOTEBOOKS}
    (glossary,) = twins["glossary"].cells
    ids = {tag["id"] for tag in BeautifulSoup(glossary.source, "html.parser").select("h2")}
    text = " ".join(cell.source for twin in twins.values() for cell in twin.cells)
    targets = set(re.findall(r"\(glossary\.ipynb#heading=([^)]*)\)", text))
    assert "Winner's-curse" in targets
    assert targets - ids == set()
    # JupyterLab does not percent-decode a fragment, and derives each id from the rendered text.
    assert [name for name in ids if not re.fullmatch(r"[A-Za-z0-9'-]+", name)] == []


def test_prose_is_cut_only_at_real_headings_and_a_collapsed_cell_tells_nothing(tmp_path):
    page = tmp_path / "page.md"
    fold = ":::{dropdown} Solution\n## Not here\n```python\n# nor here\n```\n:::"
    page.write_text(
        CORE.read_text("utf-8").partition("\n# ")[0]
        + f"\n# Title\n\n[On](#winners-curse).\n\n{fold}\n\n## Winner's curse\n\n"
        + "```{code-cell} ipython3\n:tags: [remove-input]\n\nanswer = 42\n```\n"
    )
    _, title, section, code = blank_twin(page).cells
    assert title.source == f"# Title\n\n[On](page.ipynb#cell-id=winners-curse).\n\n{fold}"
    assert section.id == "winners-curse"
    assert code.source == f"{COVER}\nanswer = 42"
