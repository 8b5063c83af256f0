"""Spoil each coding exercise's solution in the usual ways, and see that its check notices."""

import ast
import re
import warnings

import pytest

from book._ext.execution import SOLUTION
from book._ext.pages import all_pages, choose_pages, read_cells
from book._ext.running import runner
from book._ext.running.cells import exercise_key, read_page

#: For a call of this NumPy function or method, what a reader might write instead.
NEAR_MISSES = {
    "mean": ["np.median({})", "np.sum({})"],
    "nanmean": ["np.nanmedian({})", "np.mean({})"],
    "median": ["np.mean({})"],
    "sum": ["np.mean({})"],
    "std": ["np.std({}, ddof=1)", "np.var({})"],
    "var": ["np.var({}, ddof=1)", "np.std({})"],
    "min": ["np.max({})"],
    "max": ["np.min({})"],
    "argmin": ["np.argmax({})"],
    "argmax": ["np.argmin({})"],
    "sqrt": ["({})"],
    "abs": ["({})"],
}
PAGES = [page for page in all_pages() if SOLUTION.search(page.read_text("utf-8"))]


def other_forms(node):
    match node:
        case ast.Call(ast.Attribute(owner, name)) if name in NEAR_MISSES:
            arguments = [owner] * (ast.unparse(owner) != "np") + node.args + node.keywords
            return [f.format(", ".join(map(ast.unparse, arguments))) for f in NEAR_MISSES[name]]
        case ast.BinOp(left, ast.Pow(), ast.Constant(2)):
            return [f"abs({ast.unparse(left)})"]
    return []


def near_misses(solution):
    """Each change, and the solution with that change alone."""
    lines = solution.splitlines(keepends=True)
    for node in ast.walk(ast.parse(solution)):
        for form in other_forms(node):
            before = "".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
            after = lines[node.end_lineno - 1][node.end_col_offset :]
            yield form, before + form + after + "".join(lines[node.end_lineno :])


def passes(program, code):
    printed = []
    with warnings.catch_warnings(action="ignore"):
        result = runner.run([*program[:-1], program[-1] | {"edit": code}], printed.append)
    assert result["solved"] or re.search(r"\nHint: \S", "".join(printed))
    return result["solved"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_coding_exercise_takes_its_solution_and_no_near_miss(page):
    _, program = read_page(page.stem, read_cells(page))
    for solution in SOLUTION.findall(page.read_text("utf-8")):
        end = [piece.get("key") for piece in program].index(exercise_key(solution)) + 1
        assert passes(program[:end], solution)
        assert [form for form, code in near_misses(solution) if passes(program[:end], code)] == []


@pytest.mark.parametrize(
    ("ends", "expected"),
    [
        ("medians[cut], medians[-cut - 1]", True),
        ("medians[cut], medians[-cut]", True),
        ("medians[cut - 1], medians[int(0.975 * len(medians)) - 1]", True),
        ("np.quantile(medians, [0.025, 0.975], method='weibull')", True),
        ("medians[2 * cut], medians[-2 * cut - 1]", False),
        ("medians[0], medians[-1]", False),
        ("medians[5], medians[-6]", False),
    ],
)
def test_median_interval_accepts_every_definition_of_a_percentile(ends, expected):
    (page,) = choose_pages(["intervals"])
    _, program = read_page(page.stem, read_cells(page))
    end = [piece.get("key") for piece in program].index("code-median-interval") + 1
    code = f"""def median_interval(losses, resamples):
    medians = sorted(np.median(losses[rows]) for rows in resamples)
    cut = int(0.025 * len(medians))
    return {ends}
check_median_interval(median_interval)"""
    assert passes(program[:end], code) is expected
