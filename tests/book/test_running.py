"""Which cells can run in the page, and what running one does. No browser is needed here."""

import json
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from sphinx.errors import ExtensionError

from book._ext import downloads
from book._ext.pages import ROOT, all_pages, is_notebook, read_cells
from book._ext.progress import NOT_LESSONS
from book._ext.running import runner, runtime
from book._ext.running.cells import list_sources, read_page
from book._ext.running.page import mark_cells

# The lab is all library.
LESSONS = [p for p in all_pages() if is_notebook(p) and p.stem not in {*NOT_LESSONS, "your-data"}]
CORE = ROOT / "book" / "generalization-gap.md"
CHECKER = """# hidden
from lessonlib.exercises import Question, check
question = Question("a", "b", answer=1)
def check_twice(function):
    check(function, like=lambda x: 2 * x, cases=[(size,)])
"""


def make_notebook(*sources):
    """A cell that starts with ## is prose, and one that starts with "# hidden" is not shown."""
    cells = [
        nbformat.v4.new_markdown_cell(source)
        if source.startswith("##")
        else nbformat.v4.new_code_cell(
            source, metadata={"tags": ["remove-input"] * source.startswith("# hidden")}
        )
        for source in sources
    ]
    return nbformat.NotebookNode(cells=cells)


def page_of(*sources):
    return read_page("page", make_notebook(*sources))


def run(*sources, edits=None):
    """Run the last cell. ``edits`` has the reader's text by the author's."""
    program = page_of(*sources)[1]
    for piece in program:
        if piece.get("source") in (edits or {}):
            piece["edit"] = edits[piece["source"]]
    printed = []
    result = runner.run(program, printed.append)
    return "".join(printed), result


def stranded(cells):
    return [
        f"{cell.source.splitlines()[0]} needs {cell.obstacle}"
        for cell in cells
        if cell.obstacle and (cell.is_exercise or not cell.in_library_section)
    ]


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.stem)
def test_only_a_library_section_has_cells_that_cannot_run_in_the_page(page):
    cells, _ = read_page(page.stem, read_cells(page))
    assert stranded(cells) == []
    assert any(not cell.obstacle for cell in cells)
    assert [c.source for c in cells if "your code here" in c.source and not c.is_exercise] == []


def test_a_library_cell_is_noticed_outside_its_section():
    cells, _ = page_of("### With the library", "import scipy", "## Exercises", "scipy.pi")
    assert stranded(cells) == ["scipy.pi needs scipy"]


@pytest.mark.parametrize(
    ("sources", "obstacle"),
    [
        (["import lessonlib as ll\nX, y = ll.diabetes_bmi()\nll.Line()", "y"], None),
        (["import lessonlib as ll", "ll.Line()"], "lessonlib.Line"),
        (["from scipy import pi", "def f():\n    return pi", "f()"], "scipy"),
        (["def f():\n    return pi", "from scipy import pi", "f()"], "scipy"),
        (["import scipy\na = {}\na[1] = scipy.pi", "a"], "scipy"),
        (["import scipy\nfor n in scipy.x: pass", "for n in [1]: print(n)"], None),
        (["from scipy import pi", "pi = 3", "pi"], None),
        (["from scipy import pi", "[pi for pi in [1]]"], None),
        (["import numpy as np, scipy\nnp.testing.assert_equal(scipy.pi, 3)", "np.pi"], None),
        (["def f():\n    import pandas"], "pandas"),
    ],
)
def test_a_cell_needs_whatever_its_names_come_from(sources, obstacle):
    assert page_of(*sources)[0][-1].obstacle == obstacle


STATEMENTS = [
    *("a = [1]", "b = a", "b = [*a, 2]", "a.append(n)", "a[0] += 1", "n += 1", "n = len(b)"),
    *("def f():\n    return n + a[0]", "def f():\n    a.append(3)\n    return 0", "n = f()"),
    *("if n > 1:\n    b = [n]", "for n in range(n % 3):\n    pass", "rng.shuffle(a)"),
    *("n = int(rng.integers(9))", "rng.random()", "rng = np.random.default_rng(1)", "a += [4]"),
]
START = "import numpy as np\na, b, n, f = [0], [0], 0, int\nrng = np.random.default_rng(0)"


@given(
    st.lists(st.sampled_from(STATEMENTS), max_size=8),
    st.sampled_from(["a", "b", "n", "f()", "rng.random()"]),
)
def test_running_what_a_cell_needs_gives_what_running_everything_does(sources, last):
    space = {}
    exec("\n".join([START, *sources]), space)
    assert run(START, *sources, last)[0] == f"{eval(last, space)!r}\n"


def test_cells_that_are_not_needed_do_not_run_until_an_edit_needs_them():
    sources = ["a = 1", "b = 1 / 0", "a"]
    assert run(*sources) == ("1\n", {"solved": False})
    _, result = run(*sources, edits={"a": "b"})
    assert result["before"]
    assert result["error"].startswith("Line 1 of an earlier cell:\n    b = 1 / 0\nZeroDivision")
    assert run(*sources, edits={"a = 1": "a = 5"})[0] == "5\n"
    assert "SyntaxError" in run(*sources, edits={"a = 1": "a = ("})[1]["error"]


def test_a_hidden_check_runs_without_the_question_beside_it():
    exercise = "def twice(x):\n    ...  # your code here\n\ncheck_twice(twice)"
    assert page_of("size = 3", CHECKER, exercise)[0][-1].key == "code-twice"
    for body, solved in {"return x + x": True, "return x": False}.items():
        edits = {exercise: exercise.replace("...", body)}
        assert run("size = 3", CHECKER, exercise, edits=edits)[1] == {"solved": solved}


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("x = 1\nif x\n    pass", 2, "SyntaxError: expected ':'"),
        ("return 1", 1, "'return' outside function"),
        ("def f():\n    return f()\nf()", 2, "RecursionError"),
        ("raise SystemExit", 1, "SystemExit"),
        ("input()", 1, "cannot ask in the page"),
        ("\nimport not_there", 2, "use the notebook"),
        ("pi", 1, "use the notebook"),
        ("import nunpy", 1, "No module named 'nunpy'\nDid you mean 'numpy'?"),
        ("from Numpy import mean", 1, "Did you mean 'numpy'?"),
        ("import np", 1, "import numpy as np"),
        ("plt.plot([1])", 1, "name 'plt' is not defined\nOnly NumPy"),
        ("x = 1\n%matplotlib inline", 2, "starts with % or ! works only in the notebook"),
        ("!pip install pandas", 1, "starts with % or ! works only in the notebook"),
        ("raise ValueError('a\\nb')", 1, "ValueError: a\nb"),
    ],
)
def test_an_error_names_the_line_and_the_cause(code, line, words):
    _, result = run("from scipy import pi", "0", edits={"0": code})
    assert result["places"][-1]["line"] == line
    assert words in result["error"]
    assert len(result["error"]) < 300


def test_a_misspelled_part_of_numpy_gets_pythons_own_message():
    _, result = run("0", edits={"0": "import numpy.randon"})
    assert result["error"].splitlines()[-1].startswith("ModuleNotFoundError: No module named")


def test_a_passed_check_counts_when_a_later_line_fails_or_the_output_is_cut():
    exercise = "def twice(x):\n    ...\n\ncheck_twice(twice)"
    code = exercise.replace("...", "print('x' * 50_000)\n    return x + x") + "\n1 / 0"
    printed, result = run("size = 3", CHECKER, exercise, edits={exercise: code})
    assert result["solved"] and "ZeroDivisionError" in result["error"]
    assert printed.endswith("left out.]\nRight. twice passes the case.\n")


def test_each_run_shows_its_warnings():
    for _ in range(2):
        printed, _ = run("import numpy as np", "x = np.log(np.zeros(1))")
        assert printed == "RuntimeWarning: divide by zero encountered in log\n"


@pytest.mark.parametrize(
    ("then", "now", "expected"),
    [
        ({}, {0: "a = 5"}, [1, 4]),
        ({}, {1: "b = 7"}, [0, 2, 3]),
        ({}, {1: "b = a = 7"}, [0]),  # the edit creates a dependency
        ({1: "b = a = 7"}, {}, [0]),  # and resetting it removes one
        ({0: "a = 5"}, {0: "a = 5", 4: "0"}, [0, 1, 2, 3]),
    ],
)
def test_find_unaffected_follows_names_also_through_library_cells(then, now, expected):
    notebook = make_notebook("a = 1", "b = 2", "import scipy\nc = scipy.f(a)", "c", "b")
    cells, _ = read_page("page", notebook)
    keys = [cell.key for cell in cells]
    then, now = ({keys[index]: text for index, text in edits.items()} for edits in (then, now))
    result = runner.find_unaffected(list_sources(notebook, cells), now, dict.fromkeys(keys, then))
    assert result == {"unaffected": [keys[index] for index in expected]}


def test_every_editable_cell_has_a_stable_key_that_is_unique_in_the_book():
    cells = [cell for page in LESSONS for cell in read_page(page.stem, read_cells(page))[0]]
    keys = [cell.key for cell in cells if not cell.obstacle]
    assert [key for key in keys if "/" in key] == [], "Give each of these cells a :name: option."
    assert len(keys) == len(set(keys))


def test_the_pages_lessonlib_needs_only_numpy_and_has_the_same_data(tmp_path):
    import lessonlib as ll

    for path, text in runtime.library().items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    code = (
        "import sys, running.runner, lessonlib as ll; assert 'sklearn' not in sys.modules; "
        "print([part.tolist() for part in ll.diabetes_bmi()])"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    assert json.loads(printed) == [part.tolist() for part in ll.diabetes_bmi()]


def test_without_npm_one_line_says_so_unless_python_is_required(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(runtime, "KEPT", tmp_path)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("REQUIRE_RUNTIME", "")
    assert runtime.fetched.__wrapped__() is None
    (line,) = capsys.readouterr().out.splitlines()
    assert "install npm" in line
    monkeypatch.setenv("REQUIRE_RUNTIME", "1")
    with pytest.raises(ExtensionError, match="install npm"):
        runtime.fetched.__wrapped__()


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("file", "digest", "expected"),
    [
        ("package-lock.json", r'(?<="sha512-).{8}', "EINTEGRITY"),
        ("wheels.txt", r"(?<=sha256:).{8}", "DO NOT MATCH THE HASHES"),
    ],
)
def test_runtime_download_fails_on_a_hash_mismatch(monkeypatch, tmp_path, file, digest, expected):
    browser = shutil.copytree(runtime.BROWSER, tmp_path / "browser")
    (browser / file).write_text(re.sub(digest, "0" * 8, (browser / file).read_text()))
    monkeypatch.setattr(runtime, "BROWSER", browser)
    monkeypatch.setattr(runtime, "KEPT", tmp_path / "runtime")
    monkeypatch.setenv("REQUIRE_RUNTIME", "1")
    with pytest.raises(ExtensionError, match=expected):
        runtime.fetched.__wrapped__()
    assert list(runtime.KEPT.iterdir()) == []


@pytest.mark.parametrize("can_run", [True, False])
def test_each_cell_runs_in_the_page_or_says_where_it_does(can_run):
    cells, _ = read_page(CORE.stem, read_cells(CORE))
    body = BeautifulSoup(
        '<p class="cell"><i class="cell_input"></i></p>' * len(cells), "html.parser"
    )
    mark_cells(body, CORE, can_run=can_run)
    runs = [box.has_attr("data-code") for box in body.select(".cell")]
    assert runs == [can_run and not cell.obstacle for cell in cells]
    assert len(body.select("a[href='generalization-gap.ipynb']")) == runs.count(False)


def test_a_downloaded_notebook_needs_no_other_file(tmp_path):
    body = BeautifulSoup("<h1>Title</h1>", "html.parser")
    downloads.offer_notebook(body, CORE, tmp_path)
    notebook = nbformat.read(tmp_path / body.select_one("a[download]")["href"], as_version=4)
    twin = nbformat.read(CORE.with_suffix(".ipynb"), as_version=4)
    assert [c for c in notebook.cells if "outputs" in c] == [
        c for c in twin.cells if "outputs" in c
    ]
    assert "figures/" not in str(notebook)
    assert str(notebook).count("data:image/svg+xml") >= str(twin).count("figures/") > 0


def test_the_site_has_every_notebook_and_a_lessonlib_to_install(site):
    notebooks = {page.stem for page in all_pages() if is_notebook(page)}
    assert notebooks <= {file.stem for file in (site / "book").glob("*.ipynb")}
    names = zipfile.ZipFile(site / "book" / "lessonlib.zip").namelist()
    assert {"lessonlib/pyproject.toml", "lessonlib/lessonlib/widget/widget.js"} <= set(names)
