"""Redraw every figure, or some pages': ``python -m figures_src [--stale] [page ...]``."""

import argparse
import time
from pathlib import Path

from book._ext import stamps
lazy from figures_src.style import FIGURES, render


def draw(names: list[str]) -> None:
    for name in names:
        (FIGURES / f"{name}.svg").write_text(render(name)[1], encoding="utf-8", newline="\n")
        print(f"wrote book/figures/{name}.svg", flush=True)


def drawn(names: list[str]) -> list[bytes | None]:
    files = [stamps.ROOT / "book" / "figures" / f"{name}.svg" for name in names]
    return [file.read_bytes() if file.exists() else None for file in files]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m figures_src")
    parser.add_argument("page", nargs="*")
    parser.add_argument("--stale", action="store_true", help="only if code behind them has changed")
    arguments = parser.parse_args()
    started = time.time()
    by_page: dict[str, list[str]] = {}
    for script in sorted(Path(__file__).parent.glob("*_f[0-9]*.py")):
        name = script.stem.replace("_", "-")
        by_page.setdefault(name.rpartition("-")[0], []).append(name)
    for page in arguments.page or by_page:
        names = by_page.get(page, [])
        if names and not (arguments.stale and stamps.kept(f"{page}.figures", drawn(names))):
            draw(names)
            stamps.keep(f"{page}.figures", drawn(names), stamps.files_used(), True, started)
