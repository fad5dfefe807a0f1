"""A sheet as a Moodle quiz."""

import html
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from itertools import product
from xml.etree import ElementTree

import pytest

from recsys_core.exercise_bank import LABELS
from recsys_core.metrics.rmse import NO_ROOT
from recsys_core.sheets import moodle
from recsys_core.sheets.sheet import Sheet

SEED = 987_654_321


def graded(question, response):
    """As Moodle's numerical question does: by the first answer whose tolerance holds the response."""
    for answer in question.iter("answer"):
        value = answer.findtext("text")
        if value == "*" or abs(response - float(value)) <= float(answer.findtext("tolerance")):
            return int(answer.get("fraction")), html.unescape(answer.findtext("feedback/text"))
    return None


@pytest.mark.parametrize("kind", LABELS)
def test_moodle_xml_has_the_documented_form_and_grades_as_practice_does(kind):
    """After "Moodle XML format" in Moodle's manual, and `import_numerical` in its question/format/xml/format.php."""
    sheet = Sheet((kind,), 3, SEED, 5)
    source = moodle.quiz(sheet)
    assert source.startswith('<?xml version="1.0" encoding="UTF-8"?>\n<quiz>')
    category, *questions = ElementTree.fromstring(source.encode())
    assert category.attrib == {"type": "category"}
    assert category.findtext("category/text").startswith("$course$/")
    assert len({question.findtext("name/text") for question in questions}) == 5
    for question, each in zip(questions, sheet.exercises[kind]):
        assert (question.tag, question.attrib) == ("question", {"type": "numerical"})
        assert {child.tag for child in question} == {
            "name",
            "questiontext",
            "generalfeedback",
            "defaultgrade",
            "answer",
        }
        assert question.find("questiontext").attrib == {"format": "html"}
        asked = ElementTree.fromstring(f"<div>{question.findtext('questiontext/text')}</div>")
        assert [[cell.text for cell in row] for row in asked.iterfind("table/tbody/tr")] == [
            list(row) for row in zip(*each.table.values())
        ]
        assert [answer.get("fraction") for answer in question.iter("answer")].count("100") == 1
        assert graded(question, round(each.answers[each.asked], 2))[0] == 100
        assert graded(question, 1234)[0] == 0
        for values in each.mistakes.values():
            response = {each.asked: values[each.asked]}
            assert graded(question, *response.values())[0] == (0 if each.wrong(response) else 100)


@pytest.mark.parametrize("level", [*(pytest.param(level, marks=pytest.mark.exhaustive) for level in (1, 2)), 3])
@pytest.mark.parametrize("kind", LABELS)
def test_a_moodle_question_says_which_form_to_type_and_accepts_an_answer_in_that_form(kind, level):
    sheet = Sheet((kind,), level, SEED, 5)
    _, *questions = ElementTree.fromstring(moodle.quiz(sheet).encode())
    for question, each in zip(questions, sheet.exercises[kind], strict=True):
        instruction = question.findtext("questiontext/text").rpartition("<p>")[2]
        assert [word for word in ("point", "fraction", "comma", "percent") if word not in instruction] == []
        right = Decimal(f"{each.answers[each.asked]:.9f}")
        for unit, rule in product(("0.01", "0.001", "0.0001"), (ROUND_HALF_UP, ROUND_HALF_DOWN)):
            assert graded(question, float(right.quantize(Decimal(unit), rule)))[0] == 100
        assert "point" in graded(question, 1234)[1]  # which is how Moodle reads 12,34


def test_moodle_names_the_mistake():
    sheet = Sheet(("rmse",), 1, SEED, 1)
    table = sheet.variant(1)["rmse"].table
    mean_square = sum((float(p) - float(r)) ** 2 for p, r in zip(table["Predicted"], table["Actual"])) / 4
    assert NO_ROOT in graded(ElementTree.fromstring(moodle.quiz(sheet).encode())[1], mean_square)[1]
