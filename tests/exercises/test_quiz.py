import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from book._ext.pages import ROOT
from book._ext.quiz import __main__ as command
from book._ext.quiz import draw_quiz, write_files
from lessonlib.exercises import Numeric, show
from lessonlib.questions import by_lesson
from tests.exercises.arithmetic import numbers_in
from tests.exercises.made_up_questions import LESSONS, judgment


def files(lessons=LESSONS, seed=1, **sizes):
    versions = draw_quiz(lessons, seed, **sizes)
    return versions, write_files(versions, seed, {name: name.title() for name in lessons})


def text_of(html):
    return BeautifulSoup(html.replace("<br>", "\n"), "html.parser").get_text()


def is_within_moodle_tolerance(typed: float, answer: float, tolerance: float) -> bool:
    """Apply Moodle's nominal tolerance, at PHP's default precision of 14 digits."""
    margin = tolerance + 1e-14 * max(tolerance, abs(answer), 1e-14)
    return answer - margin <= typed <= answer + margin


def moodle_marks(question, typed):
    """The percentage and feedback, as Moodle gives them: from the first answer that matches."""
    for answer in question.iter("answer"):
        text, tolerance = answer.findtext("text"), float(answer.findtext("tolerance"))
        if text == "*" or is_within_moodle_tolerance(typed, float(text), tolerance):
            return float(answer.get("fraction")), text_of(answer.findtext("feedback/text"))


def test_versions_ask_the_same_questions_with_other_numbers():
    versions, _ = files(n_versions=10, n_questions=6)
    assert len({tuple(item.question.key for item in version) for version in versions}) == 1
    assert [item.lesson for item in versions[0]] == [name for name in LESSONS for _ in range(2)]
    for column in zip(*versions, strict=True):
        assert not column[0].variant or len({item.variant.prompt for item in column}) == 10
    assert versions[0] == files(n_questions=6)[0][0] != files(seed=2, n_questions=6)[0][0]


def test_no_numbers_from_the_site_are_asked():
    lessons = LESSONS | {"fourth": [judgment("with-numbers", "Is 3 < 4?")]}
    for version in files(lessons, n_versions=15)[0]:
        assert "with-numbers" not in [item.question.key for item in version]
        for item in (item for item in version if item.variant):
            assert item.variant.prompt not in [v.prompt for v in item.question.on_site]


def test_the_paper_has_the_questions_and_only_the_key_has_the_answers():
    versions, written = files(seed=4711, n_versions=2)
    paper, key = (BeautifulSoup(written[n], "html.parser") for n in ("quiz.html", "key.html"))
    assert "4711" not in written["quiz.html"]
    asked, keyed = (page.select("section > ol > li") for page in (paper, key))
    for item, on_paper, in_key in zip([*versions[0], *versions[1]], asked, keyed, strict=True):
        source = item.variant or item.question
        assert source.prompt in on_paper.get_text()
        told = [item.variant.solution] if item.variant else dict(item.choices).values()
        assert all(t in in_key.get_text() and t not in on_paper.get_text() for t in told)
        assert [li.get_text() for li in on_paper.select("li")] == [t for t, _ in item.choices]


def test_the_moodle_file_has_the_form_that_moodle_describes():
    text = files(n_versions=2)[1]["moodle.xml"]
    assert text.startswith('<?xml version="1.0" encoding="UTF-8"?>\n<quiz>')
    quiz = ElementTree.fromstring(text)
    kinds = [question.get("type") for question in quiz]
    assert [kinds.count(kind) for kind in ("category", "numerical", "multichoice")] == [9, 12, 3]
    assert quiz[0].findtext("category/text").startswith("$course$/")
    for question in quiz.findall("question[name]"):
        assert all(
            question.findtext(f"{t}/text") for t in ("name", "questiontext", "generalfeedback")
        )
    choice = quiz.find("question[@type='multichoice']")
    assert text_of(choice.findtext("questiontext/text")) == "Is a < b & <i>c</i>?\nChoose."
    assert choice.findtext("single") == "true"
    marks = {text_of(a.findtext("text")): a.get("fraction") for a in choice.iter("answer")}
    assert marks == {"Yes <b>": "100", "No": "0", "Cannot say": "0"}


def test_moodle_accepts_what_the_page_accepts_and_gives_its_hints():
    lessons = {
        name: [question for question in questions if isinstance(question, Numeric)]
        for name, questions in (by_lesson() | LESSONS).items()
    }
    versions, written = files(lessons, n_versions=5, n_questions=sum(map(len, lessons.values())))
    items = [item for column in zip(*versions, strict=True) for item in column]
    numerical = ElementTree.fromstring(written["moodle.xml"]).findall("question[@type='numerical']")
    for item, question in zip(items, numerical, strict=True):
        variant = item.variant
        assert moodle_marks(question, numbers_in(show(variant.answer))[0])[0] == 100
        for factor in (0.9, 0.99, 0.996, 1.004, 1.01, 1.1):
            for typed in (float(f"{variant.answer * factor:.{n}g}") for n in (2, 7)):
                is_marked_right = moodle_marks(question, typed)[0] == 100
                assert is_marked_right or not variant.accepts(typed)
        for slip in variant.slips:
            mark, feedback = moodle_marks(question, float(f"{slip:.10g}"))
            assert (mark, feedback in variant.slips.values()) == (0, True)
        assert moodle_marks(question, 987654321) == (0, variant.hint)


def test_one_seed_gives_the_same_files_in_another_process(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "FOLDER", tmp_path / "here")
    command.main(["--seed", "7", "--versions", "2"])
    code = (
        "import pathlib, sys, book._ext.quiz.__main__ as c; c.FOLDER = pathlib.Path(sys.argv[1]);"
        "c.main(['--seed', '7', '--versions', '2'])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    subprocess.run([sys.executable, "-c", code, tmp_path], cwd=ROOT, env=environment, check=True)
    for name in ("quiz.html", "key.html", "moodle.xml"):
        assert (tmp_path / name).read_bytes() == (tmp_path / "here" / name).read_bytes()


def test_lessons_can_be_chosen(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "FOLDER", tmp_path)
    command.main(["--lessons", "leaks, three-sets"])
    names = ElementTree.parse(tmp_path / "moodle.xml").findall("question/name/text")
    lessons = {q.key: lesson for lesson, questions in by_lesson().items() for q in questions}
    assert {lessons[name.text.split("(")[1][:-1]] for name in names} == {"leaks", "three-sets"}


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("lessons", "leeks", "Choose from .*leaks"),
        ("seed", "x", "SEED must be a whole number"),
        ("versions", "0", "from 1 to 100"),
        ("versions", "31", "VERSIONS=31 would repeat an answer"),
        ("questions", "0", "QUESTIONS must be from 1"),
        ("questions", "999", "QUESTIONS must be from 1"),
    ],
)
def test_a_bad_option_is_named(option, value, words):
    with pytest.raises(ValueError, match=words):
        command.main([f"--{option}", value])
