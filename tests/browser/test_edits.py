"""A reader's edited code survives a new edition of the book."""

import json

import pytest

from book._ext.pages import ROOT
from tests.browser.readers import one
from tests.browser.visiting import PAGES

pytestmark = pytest.mark.usefixtures("python_in_page")
# An edit of every cell of the last edition that wrote format 2. Each text ends in its page's name.
FORMAT_2 = json.loads((ROOT / "tests/fixtures/progress_format_2.json").read_bytes())
CELL = "[data-code=spread-by-hand]"


def open_with(reader, served, page, stored):
    reader.start(f"{served}/{PAGES[page]}")
    reader.js(f"localStorage['generalization-progress'] = {json.dumps(json.dumps(stored))}")
    reader.reload()


def is_visible(reader, selector):
    return reader.js(f"Boolean({one(selector)}?.checkVisibility())")


def test_format_2_shows_every_edit_in_a_cell_of_its_page(reader, served):
    open_with(reader, served, "index", FORMAT_2)
    reader.js("bookProgress.change(() => {})")
    saved = json.loads(reader.js("localStorage['generalization-progress']"))
    assert saved["version"] == 3
    for part in "finished", "solved", "missed":
        assert saved[part] == FORMAT_2[part]
    assert list(saved["code"].values()) == list(FORMAT_2["code"].values())

    # If a cell is removed on purpose, its edit is an orphan: list its key here.
    cells = reader.js("bookCells")
    for key, text in saved["code"].items():
        assert key in cells[text.rpartition(" ")[2]]

    reader.goto(f"{served}/{PAGES['spread']}")
    reader.sees(f"{CELL} .cm-content", "spread/f56fffe6")


def test_an_edit_of_a_changed_cell_is_shown_with_a_note_until_it_is_kept(reader, served):
    origins = {"spread-by-hand": {"page": "spread", "hash": "00000000"}}
    stored = {"version": 3, "code": {"spread-by-hand": "print('mine')"}, "origins": origins}
    open_with(reader, served, "spread", stored)
    reader.sees(f"{CELL} .cm-content", "print('mine')")
    reader.sees(f"{CELL} .run-version pre", "waits = np.array")

    reader.click(f"{CELL} .cm-line")
    reader.type("#")
    reader.reload()
    assert is_visible(reader, f"{CELL} .run-version")
    reader.click(f"{CELL} button", "Keep my code")
    reader.reload()
    reader.sees(f"{CELL} .cm-content", "#")
    assert not is_visible(reader, f"{CELL} .run-version")


def test_an_edit_of_a_removed_cell_stays_readable_on_its_page_or_on_the_index(reader, served):
    code = {"spread/00000000": "print('<b>mine</b>')", "removed-page/00000000": "print('other')"}
    open_with(reader, served, "spread", {"version": 2, "code": code})
    assert reader.text(".run-orphans pre") == code["spread/00000000"]

    reader.click(".run-orphans button", "Delete")
    assert list(reader.js("bookProgress.read().code")) == ["removed-page/00000000"]
    reader.click(".run-orphans button", "Undo")
    assert reader.js("bookProgress.read().code") == code

    reader.goto(f"{served}/{PAGES['index']}")
    assert reader.text(".run-orphans pre") == code["removed-page/00000000"]
