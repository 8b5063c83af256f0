import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonlib.exercises import Question, check


def is_right(typed, answer, **options):
    ranges = Question("q", "?", answer=answer, **options).data["right"]
    return any(low <= typed <= high for low, high in ranges)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (300, [300], [299, 301, 300.4]),
        (0.3**2 / 0.01**2, [900], [899, 901]),
        (1186, [1186], [1185, 1190, 1200]),
        (1.8246, [1.8, 1.82, 1.825, 1.83], [2, 1.85, 1.79]),
        (5930 * 2 / 353, [34, 33.6], [33, 30, 34.2]),
        (-0.03606, [-0.036], [0.036, -0.04]),
        (0.125, [0.12, 0.13], [0.1, 0.128]),
        (0.1 + 0.2 - 0.3, [0], [0.001]),
    ],
)
def test_a_reasonable_rounding_is_right_and_nothing_else(answer, right, wrong):
    assert [t for t in right + wrong if is_right(t, answer)] == right


@given(st.floats(1e-4, 1e6).filter(lambda v: abs(v - round(v)) > 1e-3), st.integers(2, 8))
def test_any_rounding_to_two_digits_or_more_is_right(answer, digits):
    assert is_right(float(f"{answer:.{digits}g}"), answer)
    assert not is_right(answer * 1.06, answer)


def test_a_tolerance_replaces_the_default():
    assert is_right(300.5, 300, tolerance=0.5)
    assert not is_right(540, 542.3, tolerance=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"answer": 542.3, "slips": {544.0: "n - 1"}}, "would count as the answer"),
        ({"answer": 542.3, "slips": {538.2: "also rounds to 540"}}, "would count as the answer"),
        ({"answer": 10, "slips": {11: "one more"}, "tolerance": 1}, "would count as the answer"),
        ({"answer": np.nan}, "finite"),
        ({"answer": 1, "slips": {np.inf: "no"}}, "finite"),
        ({"answer": 1, "tolerance": -1}, "zero or more"),
        ({"answer": 1, "key": "Two words"}, "lowercase"),
    ],
)
def test_authoring_errors_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        Question(**{"key": "q", "prompt": "?", **options})


def test_the_stored_text_follows_every_value_and_shows_none():
    def text(answer=np.float64(4321.5), slip=-4321.5, hint="Check the sign."):  # noqa: B008
        question = Question("q", "What is the gap?", answer=answer, slips={slip: hint})
        return question._repr_mimebundle_()[0]["text/plain"]

    assert text().startswith("What is the gap?\nTo try it, choose Run")
    assert "4321" not in text()
    assert text(answer=np.nextafter(4321.5, 0)) == text()
    assert len({text(), text(answer=4321.6), text(slip=-4321.6), text(hint="Other.")}) == 4


def standard_error(losses):
    return np.std(losses) / len(losses) ** 0.5


def over_n(losses):
    return np.std(losses) / len(losses)


def unwritten(losses): ...


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda v: (np.var(v) / len(v)) ** 0.5, "Right. <lambda> passes both cases."),
        (lambda v: np.array(v, float) ^ 2, "Python writes a power with two stars"),
        (unwritten, "unwritten is not written yet"),
        (lambda v: ..., "not written yet"),
        (lambda v: print(standard_error(v)), "Not yet. <lambda> prints, but returns nothing."),
        (lambda v: v.sort(), "Not yet. <lambda> returns nothing."),
        (lambda v: over_n(v), "([0, 0, 4, 4]) gave 0.5, but should give 1.\nHint: Take the root."),
        (lambda v: 1.0, "([1, 2]) gave 1, but should give 0.3535534.\n"),
        (lambda v: v[9], "with IndexError"),
        (lambda v: [standard_error(v)], "Return one value"),
        (lambda v: "1", "gave '1', but should give 1"),
        (lambda v: np.nan, "gave nan"),
        (1.0, "the function itself"),
    ],
)
def test_check_says_what_is_off(attempt, words, capsys):
    cases = [([0, 0, 4, 4],), ([1, 2],)]
    check(attempt, like=standard_error, cases=cases, slips={over_n: "Take the root."})
    printed = capsys.readouterr().out
    assert words in printed
    assert ("Take the root" in printed) == ("Take the root" in words)


@pytest.mark.parametrize(
    ("right", "same", "different"),
    [
        ((1.0, np.arange(3)), [1, [0, 1, 2]], (1.0, [0, 1])),
        (np.ones(3), [1, 1, 1], np.ones((3, 1))),
        ({"gap": 0.3}, {"gap": 0.1 + 0.2}, {"gap": 0.3, "more": 1}),
        (10_000_000, 1e7, 10_000_001),
        (True, np.True_, False),
        ("a", "a", "b"),
    ],
)
def test_check_compares_any_kind_of_result(right, same, different, capsys):
    for result in (same, different):
        check(lambda result=result: result, like=lambda: right, cases=[()])
    openings = [line[:5] for line in capsys.readouterr().out.splitlines()]
    assert openings == ["Right", "Not y", "Hint:"]


def test_check_keeps_its_cases_from_the_readers_function():
    cases = [([3, 1],)]
    check(lambda v: v.pop(), like=lambda v: v[-1], cases=cases)
    assert cases == [([3, 1],)]


@pytest.mark.parametrize("cases", [[], [[1, 2]]])
def test_check_needs_tuples_of_arguments(cases):
    with pytest.raises(ValueError, match="tuples"):
        check(len, like=len, cases=cases)


def test_any_wrong_function_gets_a_hint(capsys):
    for attempt in (lambda v: 7, lambda v: 1 / 0):
        check(attempt, like=np.mean, cases=[([1, 2, 6],)], hint="Add, then divide.")
        assert capsys.readouterr().out.endswith("\nHint: Add, then divide.\n")


def test_an_error_is_placed_on_the_readers_own_line(capsys):
    cell = {"np": np}
    exec(compile("def f(v):\n    v = list(v)\n    return np.max(v[9:])", "cell", "exec"), cell)
    check(cell["f"], like=max, cases=[([1],)])
    assert "stopped at line 3 with ValueError" in capsys.readouterr().out


def test_cases_that_let_a_slip_pass_are_refused():
    with pytest.raises(ValueError, match="Add a case"):
        check(np.mean, like=np.mean, cases=[([1, 3],)], slips={np.median: "That is the median."})


def test_check_reports_whether_each_function_passed(monkeypatch):
    reported = []
    monkeypatch.setattr(
        "lessonlib.exercises.checking.report_verdict", lambda _, passed: reported.append(passed)
    )
    for attempt in (min, max, unwritten):
        check(attempt, like=max, cases=[([1, 2],)])
    assert reported == [False, True, False]
