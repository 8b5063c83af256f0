"""The authors' commands: ``python -m book._ext COMMAND [page ...]``. The Makefile calls them."""

import argparse
import contextlib
import io
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

lazy from jupyter_book.cli.main import main as run_jupyter_book

from book._ext.execution import run_stale, untrue_words, values_of
from book._ext.numbers.matching import Values
from book._ext.numbers.report import problems, with_fresh_numbers, with_likely_names
from book._ext.pages import ROOT, choose_pages, is_notebook
from book._ext.versions import check_node
lazy from book._ext.twins import write_twin


def check(pages: list[Path]) -> bool:
    """List the numbers that are stale or have no name."""
    failures = run_stale(pages, with_values=True)
    found = [*failures.values()]
    for page in pages:
        if page not in failures:
            file = page.relative_to(ROOT).as_posix()
            found += problems(file, page.read_text(encoding="utf-8"), values_of(page))
            found += untrue_words(page)
    print("\n".join(found) or "Every number in the prose agrees with the code.", flush=True)
    return not found


def notebooks(pages: list[Path]) -> bool:
    """Write the notebooks, and list the numbers that are stale."""
    check(pages)
    return _write_notebooks(pages)


def numbers(pages: list[Path]) -> bool:
    """Rewrite stale numbers in place, and bring the figures and notebooks up to date."""
    with _drawing(pages) as drawing:
        _edit(pages, with_fresh_numbers)
    return all([not drawing.returncode, check(pages), _write_notebooks(pages)])


def names(pages: list[Path]) -> bool:
    """Write the likeliest name of each new number into the page. Read the diff."""
    _edit(pages, with_likely_names)
    return check(pages)


def lesson(pages: list[Path]) -> bool:
    """Draw, check and build these pages alone."""
    with _drawing(pages) as drawing:
        checked = check(pages)
    if drawing.returncode or not _write_notebooks(pages):
        return False
    os.environ["BOOK_ONLY"] = " ".join(page.stem for page in pages)
    folder = f"_build/{pages[0].stem}"
    with contextlib.redirect_stdout(io.StringIO()):  # it would point to an index that is not built
        built = _build("--path-output", folder)
    print(f"Open {folder}/_build/html/book/{pages[0].stem}.html")
    if not checked:
        print("The numbers listed above are still to mend.")
    return checked and built


def book(pages: list[Path]) -> bool:
    """Build the whole book. A warning fails the build."""
    return _build()


def _build(*options: str) -> bool:
    check_node()
    # --all rereads every page: an incremental build would forget earlier warnings.
    strict = ["--all", "--warningiserror", "--nitpick", "--keep-going", "--quiet"]
    try:
        run_jupyter_book(["build", str(ROOT), *strict, *options], standalone_mode=False)
    except RuntimeError, SystemExit:  # Sphinx has said what is wrong
        return False
    return True


def _drawing(pages: list[Path]) -> subprocess.Popen[bytes]:
    """Start to redraw the stale figures, which can go on while the pages run."""
    command = [sys.executable, "-m", "figures_src", "--stale", *(page.stem for page in pages)]
    return subprocess.Popen(command, cwd=ROOT)


def _write_notebooks(pages: list[Path]) -> bool:
    failures = run_stale(pages)
    for page in pages:
        if is_notebook(page) and page not in failures:
            write_twin(page)
    return not failures


def _edit(pages: list[Path], change: Callable[[str, Values], str]) -> None:
    if failures := run_stale(pages, with_values=True):
        sys.exit("\n".join(failures.values()))
    for page in pages:
        values, old = values_of(page), page.read_text(encoding="utf-8")
        if (new := change(old, values)) != old:
            page.write_text(new, encoding="utf-8", newline="\n")
            print("rewrote", page.relative_to(ROOT).as_posix(), flush=True)


if __name__ == "__main__":
    # jsonschema would spend a second on this grammar of addresses, which no notebook needs.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    parser = argparse.ArgumentParser(prog="python -m book._ext")
    commands = parser.add_subparsers(required=True)
    for run in (book, lesson, check, numbers, names, notebooks):
        options = commands.add_parser(run.__name__, help=run.__doc__)
        options.set_defaults(run=run, page=[])
        if run is not book:
            options.add_argument("page", nargs="+" if run is lesson else "*")
    arguments = parser.parse_args()
    sys.exit(not arguments.run(choose_pages(arguments.page)))
