"""Write each page's executed twin.

JupyterLab opens the twin, and nbval holds a new run against the outputs stored in it.
"""

import base64
import html
import re
from collections.abc import Iterator
from itertools import pairwise, starmap
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin
from nbformat import NotebookNode

from book._ext.execution import outputs_of
from book._ext.pages import ROOT, is_notebook, is_visible, read_cells

LINK = re.compile(r"\[([^][]+)\]\((?:([\w-]+)\.md|(?=#))(?:#([^)]*))?\)")
FIRST = "*First choose **Run > Run All Cells**, to wake the interactive parts.*"
# JupyterLab shows the first line of a collapsed cell.
COVER = "# The code behind this part. It may give an answer away."
# jupyterlab-myst renders all earlier cells again for each Markdown cell, and JupyterLab scrolls to
# a link's target only after that. These pages have too many sections for a cell each.
SINGLE_CELL_PAGES = {"glossary"}


def blank_twin(page: Path) -> NotebookNode:
    """The page's cells as JupyterLab should show them, not yet run."""

    def link_to_twin(link: re.Match[str]) -> str:
        text, name, section = link[1], link[2] or page.stem, link[3]
        # A page with no twin needs the book's build to render, so its link is left out.
        if not is_notebook(target := page.with_name(f"{name}.md")):
            return text
        return f"[{text}]({name}.ipynb{_get_fragment(target, section) if section else ''})"

    source = read_cells(page)
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": source.metadata.kernelspec})
    taken: list[str] = []

    def add(cell: NotebookNode, name: str) -> None:
        cell.id = f"{name}-{taken.count(name)}" if name in taken else name
        taken.append(name)
        notebook.cells.append(cell)

    if any(cell.cell_type == "code" for cell in source.cells):
        add(nbformat.v4.new_markdown_cell(FIRST), "cell")
    for cell in source.cells:
        if cell.cell_type != "code":
            sections = list(_sections(cell.source))
            if page.stem in SINGLE_CELL_PAGES:
                sections = [(sections[0][0], "\n\n".join(starmap(_use_html_heading, sections)))]
            for heading, text in sections:
                prose = nbformat.v4.new_markdown_cell(LINK.sub(link_to_twin, text))
                add(prose, _cell_id(heading) or "cell")
            continue
        if not is_visible(cell):
            cell.metadata.jupyter = {"source_hidden": True}
            cell.source = f"{COVER}\n{cell.source}"
        add(cell, "cell")
    return notebook


def _sections(text: str) -> Iterator[tuple[str, str]]:
    """Cut the text before each heading: a link in JupyterLab finds a cell, but no MyST heading."""
    tokens = MarkdownIt().use(colon_fence_plugin).parse(text)
    headings = {0: ""} | {
        token.map[0]: after.content
        for token, after in pairwise(tokens)
        if token.type == "heading_open" and token.markup[0] == "#" and token.map and not token.level
    }
    lines, starts = text.split("\n"), list(headings)
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        if part := "\n".join(lines[start:end]).strip("\n"):
            yield headings[start], part


def _cell_id(heading: str) -> str:
    """The same name for a heading and for the anchor that MyST makes of it."""
    return "-".join(re.sub(r"[^a-z0-9_ -]", "", heading.lower()).replace("-", " ").split())[:60]


def _get_heading_id(heading: str) -> str:
    """Return the id that JupyterLab derives from a plain-text ``heading``."""
    return heading.replace(" ", "-")


def _use_html_heading(heading: str, section: str) -> str:
    """Rewrite a level-2 ``heading`` as HTML, which JupyterLab can scroll to within a cell."""
    attributes = f'id="{html.escape(_get_heading_id(heading))}" style="margin-top: 1.2em"'
    element = f"<h2 {attributes}>{html.escape(heading, quote=False)}</h2>\n"
    return section.replace(f"## {heading}\n", element, 1)


def _get_fragment(page: Path, anchor: str) -> str:
    """Return the URL fragment in the twin of ``page`` that matches the MyST ``anchor``."""
    if page.stem in SINGLE_CELL_PAGES:
        for heading in re.findall(r"^## (.+)$", page.read_text("utf-8"), re.M):
            if _cell_id(heading) == _cell_id(anchor):
                return f"#heading={_get_heading_id(heading)}"
    return f"#cell-id={_cell_id(anchor)}"


def _stored(data: dict[str, str], alt: str) -> dict[str, str]:
    """An output's text, and its plot. JupyterLab shows stored SVG only as an HTML image."""
    kept = {"text/plain": data["text/plain"]} if "text/plain" in data else {}
    if svg := data.get("image/svg+xml"):
        address = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
        kept["text/html"] = f'<img alt="{html.escape(alt)}" src="{address}">'
    return kept


def write_twin(page: Path) -> None:
    """Store the page's cells with their outputs."""
    notebook = blank_twin(page)
    notebook.metadata.language_info = {"name": "python"}
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, (cell, outputs) in enumerate(zip(cells, outputs_of(page), strict=True), 1):
        cell.update(execution_count=count, outputs=nbformat.from_dict(outputs))
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "A plot")
        for output in cell.outputs:
            if "data" in output:
                output.update(data=_stored(output.data, alt), metadata={})
    twin, text = page.with_suffix(".ipynb"), nbformat.writes(notebook) + "\n"
    if not twin.exists() or twin.read_text(encoding="utf-8") != text:
        twin.write_text(text, encoding="utf-8", newline="\n")
        print("wrote", twin.relative_to(ROOT).as_posix(), flush=True)
