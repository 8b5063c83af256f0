"""List each page's exercises and cells, so that what a reader stored follows a key that moves."""

import json
from pathlib import Path

from bs4 import BeautifulSoup

NOT_LESSONS = {"index", "review", "glossary", "api", "teaching"}


def exercise_keys(body: BeautifulSoup) -> list[str]:
    exercises = body.select(".ll-question[data-key], [data-exercise]")
    return [str(tag.get("data-key") or tag["data-code"]) for tag in exercises]


def write_lessons(keys: dict[str, list[str]], cells: dict[str, list[str]], static: Path) -> None:
    """``keys`` has the exercises of each page, and ``cells`` its editable cells, by page name."""
    lessons = {name: keys[name] for name in sorted(keys) if name not in NOT_LESSONS}
    script = f"window.bookLessons = {json.dumps(lessons)};\n"
    script += f"window.bookCells = {json.dumps(cells, sort_keys=True)};\n"
    (static / "lessons.js").write_text(script, encoding="utf-8")
