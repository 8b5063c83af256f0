"""Spoil a copy of the project, and see that the real commands refuse it."""

import os
import shutil
import subprocess
import sys

import pytest

from book._ext.pages import ROOT

LESSON = "book/generalization-gap"
FRONT_MATTER = (ROOT / f"{LESSON}.md").read_text(encoding="utf-8").partition("\n# ")[0]
# Each run of this page adds a mark to the file "runs", which lies outside the watched folders.
PROBE = """
# Probe

% numbers: share
Each gets 3,003.

```{code-cell} ipython3
from lessonlib.probe import n
with open("../_build/runs", "a") as runs:
    runs.write("|")
print(6006 // n)
```
"""


@pytest.fixture
def project(tmp_path):
    unwanted = shutil.ignore_patterns("__pycache__")
    for folder in ("book", "figures_src", "lessonlib", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=unwanted)
    for file in ("README.md", "_config.yml", "_toc.yml", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / file, tmp_path)
    (tmp_path / "_build").mkdir()
    return tmp_path


def run(project, module, *arguments):
    environment = os.environ | {"PYTHONPATH": str(project), "PYTHONUTF8": "1"}
    command = [sys.executable, "-B", "-m", module, *arguments]
    done = subprocess.run(
        command, cwd=project, env=environment, capture_output=True, encoding="utf-8"
    )
    return done.returncode, done.stdout + done.stderr


def spoil(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_a_spoiled_stored_output_fails(project):
    spoil(project / "book/spread.ipynb", "median 25.7\\n", "median 25.8\\n")
    status, said = run(project, "pytest", "book/spread.ipynb")
    assert status == 1
    assert "1 failed" in said and "mismatch 'stdout'" in said


def test_after_a_changed_seed_the_stale_prose_is_listed(project):
    page = project / f"{LESSON}.md"
    spoil(page, "seed, n_test = 0, 89", "seed, n_test = 1, 89")
    _, said = run(project, "book._ext", "notebooks", "generalization-gap")

    assert "seed, n_test = 1, 89" in (project / f"{LESSON}.ipynb").read_text(encoding="utf-8")
    lines = page.read_text(encoding="utf-8").split("\n")
    row = 1 + lines.index("| Line | 3,756 | 4,459 | 703 |")
    for stale in ("3,756", "4,459", "703"):
        assert f"{LESSON}.md:{row}: {stale} is wrong" in said
    assert "542 is wrong" in said and "184 is wrong" in said
    assert "no longer holds: Step 2 says that the test labels follow BMI less closely" in said
    assert "3,953 is wrong" not in said  # a mean over all seeds, which has not changed


@pytest.mark.exhaustive
def test_a_page_runs_again_only_when_code_behind_it_changes(project):
    page, probe = project / "book/index.md", project / "lessonlib/probe.py"
    (project / "_toc.yml").write_text("format: jb-book\nroot: book/index.md\n")
    (project / "book/_values/index.py").write_text(
        "def values(page):\n    return {'share': 6006 / page.n}\n"
    )
    page.write_text(FRONT_MATTER + PROBE)
    probe.write_text("n = 2\n")
    assert run(project, "book._ext", "check")[0] == 0

    spoil(page, "Each gets", "For three reasons, each gets")
    (project / "lessonlib/models.py").write_text("raise RuntimeError")
    assert run(project, "book._ext", "check")[0] == 0
    assert (project / "_build/runs").read_text() == "|"

    probe.write_text("n = 3\n")
    status, said = run(project, "book._ext", "numbers")
    assert status == 0, said
    assert "each gets 2,002." in page.read_text()
    twin = page.with_suffix(".ipynb").read_text()
    assert "2,002" in twin and "2002" in twin and "numbers:" not in twin
    assert (project / "_build/runs").read_text() == "||"

    probe.write_text("n = 0\n")
    status, said = run(project, "book._ext", "book")
    assert status != 0
    assert "book/index.md" in said and "ZeroDivisionError" in said


def test_no_reader_sees_a_numbers_name(site):
    for file in [
        *site.rglob("*.html"),
        *site.rglob("*.ipynb"),
        *site.glob("_static/search/**/*.js"),
    ]:
        assert "% numbers:" not in file.read_text(encoding="utf-8"), file


@pytest.mark.parametrize("category", ["DeprecationWarning", "FutureWarning"])
def test_deprecation_warning_in_a_lessons_library_call_fails_the_check(project, category):
    (project / "_toc.yml").write_text("format: jb-book\nroot: book/index.md\n")
    (project / "book/index.md").write_text(FRONT_MATTER + PROBE)
    (project / "lessonlib/probe.py").write_text(
        f"import warnings\nwarnings.warn('old', {category})\nn = 2\n"
    )
    status, output = run(project, "book._ext", "check")
    assert status != 0 and f"{category}: old" in output
