"""The variants of a sheet, its key and its mark."""

import re
from dataclasses import replace
from itertools import product
from xml.etree import ElementTree

import pytest

from recsys_core import InputError, metrics
from recsys_core.exercise_bank import LABELS, exercise
from recsys_core.practice import typeset
from recsys_core.sheets import latex, markdown, moodle, moodle_xml
from recsys_core.sheets.marks import mark_of
from recsys_core.sheets.sheet import Sheet

SEED = 987_654_321


WRITERS = latex.questions, latex.key, markdown.questions, markdown.key, moodle.quiz


def test_the_key_is_apart_and_right_and_no_students_sheet_has_the_seed():
    sheet = Sheet(("mae",), 1, SEED, 30)
    tables = [each.table for each in sheet.exercises["mae"]]
    assert len(set(map(str, tables))) == 30
    errors = [sum(abs(float(p) - float(r)) for p, r in zip(each["Predicted"], each["Actual"])) / 4 for each in tables]
    assert [float(line.split("|")[3]) for line in markdown.key(sheet).splitlines()[-30:]] == errors
    for write in WRITERS:
        assert sheet.mark in write(sheet)
    assert not re.search("987.?654|seed", latex.questions(sheet) + markdown.questions(sheet))
    assert "key" not in (latex.questions(sheet) + markdown.questions(sheet)).lower()


def test_the_mark_changes_with_the_exercises_and_not_with_their_number_or_title():
    def mark(kinds=("ndcg",), level=2, seed=1, count=5, **more):
        return Sheet(kinds, level, seed, count, **more).mark

    assert mark() == mark(count=50, title="Quiz", with_formulas=False)
    assert len({mark(), mark(seed=2), mark(level=3), mark(kinds=("ndcg", "mae")), mark(discount="trec")}) == 5


@pytest.mark.parametrize("discount", ["jarvelin", "trec"])
def test_a_fixed_discount_is_in_every_task_and_every_answer(discount):
    for each in Sheet(("ndcg",), 2, SEED, 20, discount).exercises["ndcg"]:
        actual, predicted = (list(map(float, each.table[column])) for column in ("Actual", "Predicted"))
        assert ("rank + 1" in each.task) == (discount == "trec")
        assert each.answers["NDCG"] == pytest.approx(metrics.ndcg(actual, predicted, discount=discount))


def test_a_kind_with_few_exercises_still_fills_the_sheet():
    assert len(Sheet(("sampled",), 1, SEED, 100).exercises["sampled"]) == 100


@pytest.mark.parametrize("changes", [{"count": 101}, {"kinds": ()}, {"kinds": tuple(LABELS)[:5]}, {"title": "x" * 101}])
def test_limits(changes):
    with pytest.raises(InputError):
        Sheet(**{"kinds": ("mae",), "level": 1, "seed": 1, "count": 1} | changes)


def test_no_task_is_left_with_a_formula_in_plain_text():
    for kind, seed in product(LABELS, range(4)):
        assert not re.search(r"\^|log2|=| x ", typeset.task(exercise(kind, 3, seed).task, str, lambda _: ""))


@pytest.mark.parametrize("kind", LABELS)
def test_the_mark_stays_when_a_task_or_a_heading_is_reworded(kind):
    drawn = Sheet((kind,), 3, SEED, 3).exercises[kind]
    reworded = [
        replace(each, task=f"Please: {each.task}", table={name.upper(): cells for name, cells in each.table.items()})
        for each in drawn
    ]
    assert mark_of({kind: reworded}, 3, None) == Sheet((kind,), 3, SEED, 3).mark


@pytest.mark.parametrize("kind", LABELS)
def test_all_the_answers_in_a_key_have_the_same_decimals_in_every_format(kind):
    sheet = Sheet((kind,), 1, SEED, 6)
    answers = [value for each in sheet.exercises[kind] for value in each.answers.values()]
    for key, separator in ((markdown.key(sheet), "|"), (latex.key(sheet), "&")):
        rows = re.findall(rf"^\W*\d+ \{separator}(.*)", key, re.MULTILINE)  # those that start with a variant's number
        printed = re.findall(r"[\d.]+", " ".join(rows))
        assert [float(number) for number in printed] == pytest.approx([abs(value) for value in answers], abs=1e-4)
        assert {len(number.partition(".")[2]) for number in printed} == {4}

    responses = [answer.findtext("text") for answer in ElementTree.fromstring(moodle.quiz(sheet)).iter("answer")]
    assert {len(text.partition(".")[2]) for text in responses if text != moodle_xml.ANY_RESPONSE} == {
        moodle_xml.DECIMALS
    }
