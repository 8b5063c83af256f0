"""Write the glossary's entries as a script, from which terms.js shows one beside its term."""

import copy
import json
from pathlib import Path

from bs4 import BeautifulSoup, Tag


def write_entries(body: BeautifulSoup, sheet: str | None, static: Path) -> None:
    """``sheet`` is the style sheet of the glossary's formulas, under ``static``."""
    entries = {}
    for section in map(copy.copy, body.select("section > section")):
        for link in section.select(".headerlink"):
            link.decompose()
        for link in section.select("a[href^='#']"):
            link["href"] = f"glossary.html{link['href']}"
        _wrap_lesson_link(section, body.new_tag("span"))
        entries[section["id"]] = section.decode_contents().strip()
    script = f"window.bookGlossary = {json.dumps({'sheet': sheet, 'entries': entries})};\n"
    static.mkdir(parents=True, exist_ok=True)
    (static / "glossary.js").write_text(script, encoding="utf-8")


def _wrap_lesson_link(section: Tag, wrapper: Tag) -> None:
    """Wrap "Lesson:" and its link, and name the page on which terms.js omits them."""
    for label in section.select("em:-soup-contains-own('Lesson:')"):
        siblings = list(label.next_siblings)
        label.wrap(wrapper).extend(siblings)
        wrapper["data-lesson"] = str(wrapper.select("a")[0]["href"]).partition(".html")[0]
