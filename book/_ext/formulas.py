"""Typeset formulas while the book is built, so that a page needs no script to show them."""

import json
import re
import shutil
import subprocess
from importlib.metadata import distribution
from pathlib import Path

from bs4 import BeautifulSoup, NavigableString
from sphinx.util import logging

MATHJAX = Path(
    str(distribution("sphinx-mathjax-offline").locate_file("sphinx-mathjax-offline/static/mathjax"))
)


def typeset(parts: list[BeautifulSoup], pagename: str, static: Path) -> str | None:
    """Replace the TeX in a page's parts. Return its style sheet under ``static``, if it has one."""
    # Sphinx writes a formula last in its element, as \(...\) or \[...\].
    boxes = [box for part in parts for box in part.select(".math")]
    if not boxes:
        return None
    formulas = [
        {"tex": box.contents[-1].get_text().strip()[2:-2], "display": box.name == "div"}
        for box in boxes
    ]
    command = ["node", str(Path(__file__).with_suffix(".js")), str(MATHJAX / "node-main.js")]
    reply = json.loads(subprocess.check_output(command, input=json.dumps(formulas).encode()))

    for box, formula, result in zip(boxes, formulas, reply["results"], strict=True):
        if "error" in result:
            message = f"{result['error']}, in the formula {formula['tex']}"
            logging.getLogger(__name__).warning(message, location=pagename)
            continue
        box.contents[-1].replace_with(BeautifulSoup(result["html"], "html.parser"))
        if formula["display"]:
            box["style"] = f"--ems: {result['ems']:.2f}"  # the style sheet fits it to a phone
        # A browser may break the line after a formula, and strand the comma that follows it.
        after = box.next_sibling
        if isinstance(after, NavigableString) and (mark := re.match(r"[.,;:?!)]+", after)):
            after.replace_with(after[mark.end() :])
            box.append(mark[0])

    folder = static / "formulas"
    fonts = MATHJAX / "output/chtml/fonts/woff-v2"
    shutil.copytree(fonts, folder / "fonts", dirs_exist_ok=True)
    sheet = folder / f"{pagename.replace('/', '-')}.css"
    sheet.write_text(reply["css"], encoding="utf-8")
    return sheet.relative_to(static).as_posix()
