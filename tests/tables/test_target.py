"""Labels get the right task, a question or a refusal."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

from lessonlib.tables import Question, read_target

RNG = np.random.default_rng(0)
AMOUNTS = RNG.normal(50, 8, 400).round()


@pytest.mark.parametrize(
    ("name", "values", "task"),
    [
        ("y", ["a", "b"] * 5, "classification"),
        ("y", [0.0, 1.0, np.nan] * 5, "classification"),
        ("y", pd.Series([1, 2, 3] * 5, dtype="category"), "classification"),
        ("y", pl.Series([True, False, None] * 5), "classification"),
        ("y", ["01976", "00964", "94110"] * 5, "classification"),
        ("zip", [10001, 60601, 94110] * 5, "classification"),
        ("y", AMOUNTS.astype(int), "regression"),
        ("y", ["52%", "7%", "13%"] * 5, "regression"),
        ("y", ["$90K", "$70K", "$1.2M"] * 5, "regression"),
        ("ZIP5", [10001, 60601, 94110] * 5, "classification"),
        ("y", ["$1,200", "$70", "$3"] * 5, "regression"),
    ],
)
def test_the_task_is_guessed(name, values, task):
    assert read_target(values, name=name).task == task


def test_amounts_are_read_as_in_any_column():
    assert read_target(["52%", "?", "7%", "1%"]).values.to_dict() == {0: 0.52, 2: 0.07, 3: 0.01}


@pytest.mark.parametrize("values", [[3, 4, 5] * 9, np.arange(520) % 26, np.arange(1, 200)])
def test_whole_numbers_in_doubt_are_asked_about(values):
    with pytest.raises(Question) as asked:
        read_target(values)
    question = pickle.loads(pickle.dumps(asked.value))
    assert question.argument == "task"
    for answer in question.answers:
        assert read_target(values, **answer).task == answer["task"]


def test_the_default_settles_only_a_few_whole_numbers():
    assert read_target([0, 1, 2] * 9, default="classification").task == "classification"
    assert read_target(AMOUNTS, default="classification").task == "regression"
    with pytest.raises(Question):
        read_target(np.arange(920) % 46, default="classification")


@pytest.mark.parametrize(
    ("name", "values", "task", "message"),
    [
        ("PassengerId", range(1, 900), None, "as an ID has"),
        ("PassengerId", range(1, 900), "regression", "as an ID has"),
        ("phone", RNG.integers(2 * 10**9, 9 * 10**9, 200), None, "as an ID has"),
        ("y", [f"k{i}" for i in range(50)], None, "as an ID has"),
        ("y", [f"{i:05}" for i in RNG.integers(10**5, size=300)], None, "too many for classes"),
        ("zip", RNG.integers(10**4, 10**5, 300), None, "too many for classes"),
        ("y", [f"c{i % 2000}" for i in range(20_000)], None, "limit is 100"),
        ("y", RNG.normal(size=300), "classification", 'task="regression"'),
        ("y", pd.date_range("2020", periods=9), None, "holds dates"),
        ("y", [*AMOUNTS, "lost"], None, "has 'lost'"),
        ("y", [1.5, np.inf], None, "infinite"),
        ("y", ["a", "a"], None, "same in every row"),
        ("y", [None, None], None, "missing in every row"),
        ("y", np.ones((5, 2)), None, "single column"),
        ("y", [0, 1], "ranking", "task must be"),
    ],
)
def test_nonsense_is_refused(name, values, task, message):
    with pytest.raises(ValueError, match=message):
        read_target(values, task, name=name)


@pytest.mark.parametrize("code", [-999, -99, -9, -1, 999, 9999, 999.9])
def test_a_code_for_missing_is_named_and_kept(code):
    target = read_target([*AMOUNTS, *[code] * 7])
    assert target.sentinels == {code: 7} and len(target.values) == 407
    assert f"missing=['{code}']" in target.warnings[0]


@pytest.mark.parametrize("seed", range(5))
def test_amounts_that_merely_end_in_nines_raise_no_warning(seed):
    rng = np.random.default_rng(seed)
    for values in rng.normal(0, 3, 300), rng.uniform(0, 99.4, 300), rng.normal(0, 400, 3000):
        assert not read_target(values.round(), "regression").warnings


def test_spellings_of_a_class_are_named_with_their_mend():
    target = read_target(["high"] * 5 + ["low"] * 4 + ["High", "high.", "LOW", "A+", "A-"])
    assert set(target.values.replace(target.spellings)) == {"high", "low", "A+", "A-"}
    assert "'High' for 'high'" in target.warnings[0]
