"""The form, driven through its widgets. ``browser/test_lab.py`` drives it in JupyterLab."""

import tempfile

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.tree import DecisionTreeRegressor

from lessonlib.lab import budget, checks, lab_form
from lessonlib.lab import form as form_module
from lessonlib.reference import reference_range
from tests.lab.lab_tables import classes, visits

ROW = np.arange(100)


@pytest.fixture
def form(monkeypatch):
    def with_a_panel_of_one(**arguments):
        small = {"models": [DecisionTreeRegressor(max_depth=2)], "n_jobs": 1}
        return reference_range(**arguments | small)

    monkeypatch.setattr(checks, "reference_range", with_a_panel_of_one)
    return lab_form()


def upload(form, table, name="visits.csv", **dialect):
    form.receive(name, table.to_csv(index=False, **dialect).encode())


def choose(form, **choices):
    for name, value in choices.items():
        form.choices.fields[name].value = value


def text(widget):
    return BeautifulSoup(widget.value, "html.parser").get_text()


def test_the_lines_beneath_the_form_give_the_same_report(form, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = visits(patient=ROW // 4, day=ROW, **{"it's \\ <b>": ROW % 7})
    table = table.astype({"a": object, "y": object})
    table.loc[3, "a"], table.loc[5, "y"] = "lost", "lost"
    upload(form, table, 'Bo\'s "data".csv', sep="|")
    form.reading.fields["missing"].value = "missing=['lost']"
    choose(form, target="y", group="patient", time="day", leave_out="it's \\ <b>")
    choose(form, drop_repeats=True, model="lasso", scoring="r2", kinds="b", kind="number")
    form.run.click()
    assert form.report.features == ("a", "b") and form.report.assessment.name == "lasso"
    assert set(form.report.units) == {"groups", "stretches of time"}
    assert list(tmp_path.iterdir()) == [] and "kinds={'b': 'number'}" in form.code
    table.to_csv('Bo\'s "data".csv', index=False, sep="|")  # the reader's own copy
    capsys.readouterr()
    exec(BeautifulSoup(form.python.value, "html.parser").pre.get_text(), {})
    assert capsys.readouterr().out == f"{form.report!r}\n"


def test_every_change_takes_the_report_away(form):
    upload(form, visits(c=ROW % 3))
    choose(form, target="y", model="ridge", leave_out="c")
    for change in (
        lambda: form.choices.chips["leave_out"].children[0].click(),
        lambda: choose(form, model="lasso"),
        lambda: setattr(form.reading.fields["skip"], "value", "2, 3"),
        lambda: form.receive("visits.csv", b""),
    ):
        form.run.click()
        assert form.report and form.download.value and form.children[-1].outputs
        change()
        assert not (form.report or form.download.value or form.children[-1].outputs)
    assert form.table is None and form.code == "" and "empty" in text(form.preview)


def test_choices_survive_reading_again_but_not_another_upload(form):
    upload(form, visits())
    choose(form, target="y", leave_out="b")
    form.reading.fields["skip"].value = "2"
    assert len(form.table) == 99 and form.choices.options()["leave_out"] == ["b"]
    upload(form, visits())
    assert len(form.table) == 100 and form.choices.options() == {}
    assert form.choices.chips["leave_out"].children == ()


def test_a_second_model_brings_a_word_on_choosing(form):
    form.example.click()
    for model, is_warned in ("ridge", False), ("lasso", True):
        choose(form, target="progression", model=model)
        form.run.click()
        assert ("tested 2 models" in text(form.status)) == is_warned


def test_the_reader_must_choose_the_target_and_a_task_in_doubt(form):
    upload(form, classes(visits()).assign(stars=ROW % 5))
    form.run.click()
    assert "Choose the target" in text(form.status)
    choose(form, target="y")
    assert "naive Bayes" in dict(form.choices.fields["model"].options)
    choose(form, model="naive Bayes", target="stars")
    assert "you must choose" in text(form.choices.hints["task"])
    form.run.click()
    assert form.report is None and "classes or amounts" in text(form.status)
    choose(form, task="regression", model="ridge")
    form.run.click()
    assert form.report.task == "regression"


def test_a_likely_time_is_chosen_and_a_likely_group_offered(form):
    upload(form, visits(subject_id=ROW // 4, day=pd.date_range("2024", periods=100)))
    choose(form, target="y")
    assert "subject_id looks like a group" in text(form.choices.hints["group"])
    assert "group=" not in form.code and "time='day'" in form.code
    choose(form, time="")
    assert "time=" not in form.code


@pytest.mark.parametrize(
    ("content", "option", "value", "first_row"),
    [
        (b"a;b\n1,234;x\n2,345;y\n", "decimal", ",", [1.234, "x"]),
        (b"a,b\n01/02/2024,1\n03/04/2024,2\n", "dayfirst", False, [pd.Timestamp("2024-01-02"), 1]),
        (b"ada,red\nbo,blue\ncy,green\n", "header", "false", ["ada", "red"]),
        (b"a,b\n1,2\n3,4\n5,6,7\n8,9\n", "skip", "[4]", [1, 2]),
        (b'a\tb\n1\t"x\n2\ty\n3\tz"\n', "quotes", False, [1, '"x']),
    ],
)
def test_a_reading_option_settles_a_doubtful_file(form, content, option, value, first_row):
    form.receive("doubtful.csv", content)
    if option != "header":
        assert form.table is None and f"{option}=" in text(form.preview)
        assert form.answers.children
        [button] = [
            b for b in form.answers.children if f"={value}" in b.description.replace("'", "")
        ]
        button.click()
        assert form.table.iloc[0].tolist() == first_row and form.answers.children == ()
        form.receive("doubtful.csv", content)
    form.reading.fields[option].value = value
    assert form.table.iloc[0].tolist() == first_row


def test_a_path_is_read_and_a_wrong_one_is_explained(form, tmp_path):
    form.path.value = f'"{tmp_path / "<i>.xlsx"}"'
    assert "Cannot open" in text(form.preview) and "<i>" in text(form.preview)
    visits().to_excel(tmp_path / "<i>.xlsx", index=False)
    form.read.click()
    assert "<i>.xlsx has 100 rows and 3 columns" in text(form.preview)
    form.reading.fields["header"].value = "top"
    assert "header cannot be 'top'" in text(form.preview)


def test_any_failure_is_a_sentence_and_the_form_goes_on(form, monkeypatch):
    def fail(*_, **__):
        raise MemoryError("No room.")

    upload(form, visits())
    choose(form, target="y")
    monkeypatch.setattr(checks, "check_split", fail)
    form.run.click()
    assert text(form.status) == "That did not finish (MemoryError). No room."
    assert not form.run.disabled


def test_an_upload_is_read_only_when_all_its_pieces_came(form):
    def send(*starts):
        for start in starts:
            piece = memoryview(b"a,b\n1,2\n3,4\n"[start : start + 4])
            about = {"name": "parts.csv", "size": 12, "start": start}
            form.upload._handle_custom_msg(about, [piece])

    send(0, 4)
    assert form.table is None
    send(0, 4, 8)
    assert form.table.to_numpy().tolist() == [[1, 2], [3, 4]]
    send(0, 8)
    assert form.table is None and "lost on the way" in text(form.preview)


def test_an_upload_never_touches_the_disk(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    upload(form := lab_form(), visits())
    assert len(form.table) == 100 and list(tmp_path.iterdir()) == []


def test_the_examples_code_needs_no_file(form):
    form.example.click()
    exec(form.code, variables := {})
    pd.testing.assert_frame_equal(variables["table"], form.table)


def test_a_decimal_comma_under_missing_is_one_number(form):
    form.receive("eu.csv", b"a;b\n0;1,5\n-999,0;2,5\n3,5;lost\n0;0,5\n")
    form.reading.fields["missing"].value = "-999,0, lost"
    assert form.table.fillna(-1).to_numpy().tolist() == [[0, 1.5], [-1, 2.5], [3.5, -1], [0, 0.5]]


def test_a_stopped_run_says_so_and_a_queued_click_does_not_restart_it(form, monkeypatch):
    runs = []

    def stop(*_, **__):
        runs.append([field.disabled for field in form.choices.fields.values()])
        raise KeyboardInterrupt

    upload(form, visits())
    choose(form, target="y")
    monkeypatch.setattr(form_module, "check_table", stop)
    monkeypatch.setattr(form_module, "monotonic", lambda: 100)
    form.run.click()
    form.run.click()
    assert len(runs) == 1 and all(runs[0]) and text(form.status).startswith("You stopped it")
    monkeypatch.setattr(form_module, "monotonic", lambda: 102)
    form.run.click()
    assert len(runs) == 2 and not form.choices.fields["target"].disabled


def test_a_failing_model_is_met_with_advice_that_the_form_can_follow(form, monkeypatch):
    monkeypatch.setattr(budget, "named_model", lambda *_, **__: DecisionTreeRegressor(max_depth=-1))
    upload(form, visits())
    choose(form, target="y")
    form.run.click()
    assert text(form.status).endswith("Choose another model.")
    assert "max_depth" in text(form.status) and "with_preprocessing" not in text(form.status)
