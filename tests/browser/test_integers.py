"""Integer arithmetic in the page gives what a notebook's 64-bit NumPy gives."""

import json
from contextlib import redirect_stdout
from io import StringIO

import pytest

from tests.browser.cells import RUN_EACH
from tests.browser.visiting import PAGES

pytestmark = pytest.mark.usefixtures("python_in_page")
SETUP = """import numpy as np
a, x, rng = np.arange(100_000), np.linspace(0, 1, 100_000), np.random.default_rng(0)
i = np.array([0, 2, 4])
"""
OVERFLOWING = [
    *("a.sum()", "np.arange(100_000).sum()", "(a**2).mean()", "a @ a", "a.cumsum()[-2:]"),
    *("sum(a)", "np.prod(np.arange(1, 21))", "np.array([50_000]) ** 2", "a * 3_000_000_000"),
    *("np.prod([1000] * 4)", "np.sum(range(100_000))", "np.dot([50_000], [50_000])"),
    *("np.power(10, 12)", "np.square([100_000])", "np.multiply.reduce([1000] * 4)"),
    *("(x * 1e10).astype(int)[-1]", "np.full(2, 1e10, dtype=int)", "np.ones(3, int) << 40"),
    *("((x > 0.5) * 100_000).sum()", "(x > 0.1).sum() ** 2", "x.argsort().sum()"),
    *("rng.permutation(100_000).sum()", "np.nonzero(x)[0].sum()", "np.bincount(a // 60_000) ** 2"),
    *("np.unique_counts(x > 2).counts ** 2", "np.where(x > 0, 100_000, 0).sum()"),
    *("np.polyval([1, 0, 0], 100_000)", "np.linalg.matrix_power([[1, 1], [1, 0]], 80)"),
]
UNCHANGED = [
    *("i", "i[0]", "i.dtype", "i.dtype == int", "x[i]", "x.take(i)", "np.repeat(i, i)"),
    *("np.add.reduceat(a[:6], i)", "np.split(a[:6], i)", "np.delete(a[:6], i)", "[1, 2, 3][i[1]]"),
    *("np.random.binomial(i, 1)", "np.uint8([250]) + 10", "np.add(np.uint8([1]), 2)"),
    *("np.add(1, 2, dtype=np.uint8)", "np.sum([[1, 2], [3, 4]], 0)", "np.poly1d([1, 2])(3)"),
]
STATEMENTS = [
    "a *= a\nprint(a[-1])",
    "view = a[:3]\nview += 1\nprint(a[:4])",
    "class A(int):\n    def f(self):\n        return super().__add__(1)\nprint(A(2).f())",
    "def f(n):\n    return n and n + f(n - 1)\nprint(f(900))",
    "match 1 + 2j:\n    case 1 + 2j:\n        print(sorted(locals())[-1])",
]


@pytest.fixture(scope="module")
def lesson(reader, served):
    reader.start(f"{served}/{PAGES['spread']}")
    return reader


def run_in_page(reader, sources):
    programs = [[{"key": "cell", "source": SETUP + source}] for source in sources]
    results = reader.js(RUN_EACH % json.dumps(programs))
    return [result.get("error") or result["text"] for result in results]


def run_natively(source):
    with redirect_stdout(StringIO()) as output:
        exec(SETUP + source, {"__name__": "__main__"})
    return output.getvalue()


def test_integer_results_equal_those_of_64_bit_numpy(lesson):
    sources = [f"print(repr({expression}))" for expression in OVERFLOWING + UNCHANGED] + STATEMENTS
    actual = dict(zip(sources, run_in_page(lesson, sources), strict=True))
    assert actual == {source: run_natively(source) for source in sources}


def test_code_that_names_int32_keeps_it_and_is_told_about_overflow(lesson):
    source = "print(np.array([2**31 - 1], dtype=np.int32) + 1)"
    (text,) = run_in_page(lesson, [source])
    assert "32 bits in this run" in text and text.endswith(run_natively(source))
