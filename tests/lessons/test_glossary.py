"""The glossary's entries are complete, and the pages' links find them."""

import re
from itertools import batched

import pytest

from book._ext.pages import ROOT

BOOK = ROOT / "book"
PAGES = {page.name: page.read_text(encoding="utf-8") for page in BOOK.glob("*.md")}
ENTRIES = dict(part.split("\n", 1) for part in PAGES["glossary.md"].split("\n## ")[1:])
ENDING = re.compile(
    r"\n\*Also called:\* (?P<names>.+)\.\n"
    r"\*Lesson:\* \[(?P<title>.+)\]\((?P<page>.+)#(?P<section>.+)\)$",
    re.S,
)


def anchor(term):
    return re.sub(r"[^a-z0-9 -]", "", term.lower()).replace(" ", "-")


def test_the_terms_are_in_alphabetical_order():
    assert list(ENTRIES) == sorted(ENTRIES, key=lambda term: anchor(term).replace("-", " "))


@pytest.mark.parametrize("term", ENTRIES)
def test_an_entry_gives_other_names_and_its_lesson(term):
    ending = ENDING.search(ENTRIES[term].strip())
    assert ending, "end the entry with a line *Also called:* and a line *Lesson:* to a section"
    assert term.lower() not in re.split(r",\s+", ending["names"].lower())
    assert ending["page"] in PAGES


def test_every_link_to_a_term_finds_it():
    linked = set(re.findall(r"\]\(#([^)]+)\)", PAGES["glossary.md"]))
    for text in PAGES.values():
        linked |= set(re.findall(r"\]\(glossary\.md#([^)]+)\)", text))
    assert linked - {anchor(term) for term in ENTRIES} == set()


@pytest.mark.parametrize("term", ENTRIES)
def test_lesson_link_targets_a_section_that_links_the_term(term: str) -> None:
    link = ENDING.search(ENTRIES[term].strip())
    prose = re.sub(r"```.*?```", "", PAGES[link["page"]], flags=re.S)
    _, *parts = re.split(r"^#{2,3} (.+)$", prose, flags=re.M)
    sections = {anchor(heading): text for heading, text in batched(parts, 2, strict=True)}
    assert link["section"] in sections
    assert f"glossary.md#{anchor(term)})" in sections[link["section"]]
