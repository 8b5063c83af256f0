"""Keep a result for as long as the files that it was made from are unchanged."""

import functools
import hashlib
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from sysconfig import get_path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
STORE = ROOT / "_build" / "kept"
SOURCES = [ROOT / folder for folder in ("book", "figures_src", "lessonlib")]

_opened: set[str] = set()


def watch_files() -> None:
    """From now on, note each file that this process opens: scripts, styles, templates, data."""

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | Path):
            _opened.add(os.path.abspath(arguments[0]))

    sys.addaudithook(note)


def files_used() -> list[str]:
    """The project's files that this process has imported, or opened while it was watched."""
    imported = [
        getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]
    ]
    files = {Path(name) for name in [*imported, *_opened] if isinstance(name, str)}
    return sorted(
        file.relative_to(ROOT).as_posix()
        for file in files
        if "__pycache__" not in file.parts
        and (file.parent == ROOT or any(map(file.is_relative_to, SOURCES)))
    )


def keep(name: str, key: object, files: Iterable[str], result: Any, started: float) -> None:
    """Store a result that rests on ``key`` and ``files``, unless one changed while it was made."""
    paths = [ROOT / file for file in files]
    if any(path.is_file() and path.stat().st_mtime > started for path in paths):
        return
    stamps = {path.relative_to(ROOT).as_posix(): _stamp(path) for path in paths}
    STORE.mkdir(parents=True, exist_ok=True)
    draft = STORE / f"{name}.{os.getpid()}"
    draft.write_text(json.dumps([_digest(key), stamps, result]), encoding="utf-8")
    draft.replace(STORE / f"{name}.json")


def kept(name: str, key: object) -> Any:
    """The stored result, or None if the key, a file behind it, or any library has changed."""
    try:
        digest, stamps, result = json.loads((STORE / f"{name}.json").read_text(encoding="utf-8"))
    except OSError, ValueError:
        return None
    same = digest == _digest(key) and all(_stamp(ROOT / f) == stamp for f, stamp in stamps.items())
    return result if same else None


def _stamp(file: Path) -> str | None:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else None


def _digest(key: object) -> str:
    return hashlib.sha256(repr((key, sys.version, _libraries())).encode()).hexdigest()


@functools.cache
def _libraries() -> list[str]:
    return sorted(info.name for info in Path(get_path("purelib")).glob("*.dist-info"))
