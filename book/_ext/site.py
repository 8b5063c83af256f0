"""Sphinx extension: the book's theme, and the steps that finish each page for it."""

from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from book._ext import (
    downloads,
    formulas,
    glossary,
    listings,
    markup,
    pictures,
    progress,
    repository,
    search,
)
from book._ext.running import runtime
from book._ext.running.page import mark_cells
from lessonlib.style import PALETTE

HERE = Path(__file__).resolve().parent
STATIC = HERE.parent / "_static"
# In the order they run. Each may use what the ones before it have put in the page.
SCRIPTS = (
    *("dom", "site", "terms", "migrations", "store"),
    *("python", "outputs", "edits", "run", "progress", "place"),
)

# Sphinx and its extensions put their files on every page. These are the ones that go without:
# the theme styles their markup itself, formulas arrive typeset, and a widget's HTML holds its data.
UNUSED = (
    "pygments.css",
    "mystnb.",
    "sphinx-design",
    "design-tabs.js",
    "doctools.js",
    "sphinx_highlight.js",
    "mathjax",
    "widget-state",
)

# The site's root page. Without an icon, a browser would ask the server for /favicon.ico.
REDIRECT = '<meta http-equiv="Refresh" content="0; url={page}">\n<link rel="icon" href="data:,">\n'

EXERCISES: dict[str, list[str]] = {}  # the keys on each page written so far
CELLS: dict[str, list[str]] = {}  # the same for its editable cells


def is_used(file: Any) -> bool:
    name = file.filename or file.attributes.get("type", "")  # an inline script has no file
    return not any(unused in name for unused in UNUSED)


def finish_page(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    for kind in ("css_files", "script_files"):
        context[kind][:] = filter(is_used, context[kind])
    if pagename == "search":
        context["pagenames"] = list(app.env.collect_relations())  # in reading order
    if "body" not in context:
        return

    body, toc = (BeautifulSoup(context[part], "html.parser") for part in ("body", "toc"))
    page = Path(app.builder.get_outfilename(pagename))  # type: ignore[attr-defined]
    static = Path(app.outdir) / "_static"
    source = Path(app.env.doc2path(pagename))
    markup.add_class(body.select("section")[0], f"page-{page.stem}")
    context["summary"] = markup.mark_opening(body)
    markup.mark_terms(body)
    markup.mark_folds(body)
    search.write_index(body, pagename, static)
    markup.mark_tables(body)
    markup.mark_instructions(body)
    if body.select_one(".cell_input"):
        mark_cells(body, source, can_run=bool(runtime.fetched()))
    downloads.offer_notebook(body, source, page.parent)
    downloads.offer_library(body, page.parent)
    EXERCISES[page.stem] = progress.exercise_keys(body)
    CELLS[page.stem] = [str(cell["data-code"]) for cell in body.select("[data-code]")]
    listings.fit_to_phone(body)
    markup.mark_scrollers(body)
    repository.add_links(body, source)
    images = {name: Path(app.srcdir, file) for file, name in app.builder.images.items()}
    pictures.add_dark_twins(body, page.parent, images)
    if css := formulas.typeset([body, toc], pagename, static):
        app.builder.add_css_file(css)  # type: ignore[attr-defined]
    if page.stem == "glossary":
        glossary.write_entries(body, css, static)
    context.update(body=str(body), toc=str(toc))


def finish_book(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.format == "html":
        redirect = REDIRECT.format(page=app.builder.get_target_uri(app.config.root_doc))
        (Path(app.outdir) / "index.html").write_text(redirect, encoding="utf-8")
        pictures.round_positions(Path(app.outdir) / "_images")
        progress.write_lessons(EXERCISES, CELLS, Path(app.outdir) / "_static")
        runtime.install(Path(app.outdir) / "_static" / "python")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_html_theme("course", str(HERE / "theme"))
    app.config.html_context["palette"] = PALETTE
    for file in sorted(STATIC.glob("*.css")):
        app.add_css_file(file.name, priority=900)
    for name in SCRIPTS:
        app.add_js_file(f"{name}.js", priority=900, loading_method="defer")
    # Last, after every other extension has added its files.
    app.connect("html-page-context", finish_page, priority=900)
    # Even a build that rereads nothing writes every page, since finish_book needs them all.
    app.connect("env-updated", lambda app, env: list(env.found_docs))
    app.connect("build-finished", finish_book)
    return {"parallel_read_safe": True, "parallel_write_safe": False}
