"""A lecture of format 1 opens whole: as a file, as a link, and in a browser that has stored it or its homework."""

import json
from math import log2, sqrt

import pytest

from pages.kit.lecture import preparing
from pages.topics import TOPICS
from recsys_core.lecture import file
from recsys_core.lecture.marking import class_marks, collecting
from recsys_core.lecture.marking.question import AnswerResult
from recsys_core.reading.files.archive import File
from tests.driving import answer_as_shelf, opened, parts, press
from tests.support import ROOT

FOLDER = ROOT / "tests" / "cases" / "lectures"
BROWSER = json.loads((FOLDER / "format-1-browser.json").read_text(encoding="utf-8"))
TITLES = ["Errors", "DCG", "MAE", "A run", "An exercise", "Larger", "Half", "The end"]


@pytest.fixture(scope="module")
def lecture():
    read = file.read(file.text_of(File.at(FOLDER / "format-1.md")))
    assert dict(read.conventions) == {"discount": "trec", "gain": "exponential", "threshold": "3", "ties": "worst"}
    preparation = preparing.prepare(read, list(TOPICS.values()))
    assert not preparation.problems
    return preparation.lecture


def test_the_file_has_its_entries_and_its_keys(lecture):
    assert lecture.title == "Woche 3: Präzision"
    assert [entry.title for entry in lecture.entries] == TITLES
    assert lecture.entries[0].words == "The error is $p - r$.\n\n## Not a heading"
    assert lecture.entries[0].example.value == pytest.approx(sqrt(5))
    assert lecture.entries[5].question.explanation == "Squares."
    keys = [1 + 3 / log2(3), 2, (3 + 2 + 1 + 1) / 4, 2, 1.5]
    assert [entry.question.value for entry in lecture.questions] == pytest.approx(keys)


def test_a_hand_in_for_it_is_still_marked(lecture):
    marks = class_marks.mark(lecture, collecting.collect([File.at(FOLDER / "format-1-hand-in.txt")]))
    assert not marks.notices
    assert [answer.result for answer in marks.students[0].answers] == [
        AnswerResult.later,
        AnswerResult.first_try,
        AnswerResult.unanswered,
        AnswerResult.wrong,
        AnswerResult.first_try,
    ]


def test_a_browser_that_has_stored_it_still_lists_it():
    app = answer_as_shelf(opened("lecture", {}), "lectures", BROWSER["lectures"])
    (listed,) = parts(app, "choices")
    assert [name.partition(" ")[2] for name, _ in listed["lines"][1:]] == TITLES


def test_its_homework_link_opens_with_the_students_progress():
    app = answer_as_shelf(opened("lecture", BROWSER["link"]), "homework", BROWSER["homework"])
    assert press(app, "1 ✓").text_input[0].value == "2.89"
    assert press(app, "Hand in").text_input[0].value == "Zoë"
