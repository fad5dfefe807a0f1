"""Formulas on a phone say what they say in LaTeX."""

import json
import re
from contextlib import suppress
from xml.etree.ElementTree import fromstring

import pytest

from pages.topics.room.phone import mathml
from recsys_core import InputError
from recsys_core.practice import typeset
from recsys_core.room import as_json
from tests.lessons import LESSONS, METHOD_LESSONS, MODEL_LESSONS

EVERY_LESSON = LESSONS | METHOD_LESSONS | MODEL_LESSONS


def texts(line):
    """The characters of each piece of a line."""
    return ["".join(piece.itertext()).replace("\N{MINUS SIGN}", "-") for piece in fromstring(f"<p>{line}</p>")]


def test_a_line_wraps_only_before_an_operator_outside_brackets_and_a_new_line_stays_one():
    first, second = mathml.lines(r"S = -(9 - 1)^2 + 4 \\ \qquad \approx 60, \quad\allowbreak \text{95\%} = 1")
    assert texts(first) == ["S", "=-(9-1)2", "+4"]
    assert [text for text in texts(second) if text] == ["≈60,", "95%", "=1"]


def test_every_formula_of_a_task_is_converted():
    for latex in typeset.FORMULAS.values():
        assert "\\" not in mathml.inline(latex)


def questions_of(page):
    for _, settings in page.cases().values():
        with suppress(InputError):  # its result is undefined
            offer = page.lesson.question(page.lesson.solve(settings.case, settings))
            for name in offer.names:
                with suppress(InputError):
                    yield offer.question(name)


@pytest.mark.parametrize("name", EVERY_LESSON)
def test_every_solution_that_a_lesson_can_send_keeps_its_numbers_through_storing_and_converting(name):
    for question in questions_of(EVERY_LESSON[name]):
        stored = as_json.read_question(json.loads(json.dumps(as_json.write_question(question))))
        assert (stored.answers, stored.mistakes, stored.accepted) == (
            question.answers,
            question.mistakes,
            question.accepted,
        )
        for before, after in zip(question.solution(), stored.solution(), strict=True):
            for step, stored_step in zip(before.steps, after.steps, strict=True):
                drawn = re.sub("<[^>]+>", " ", "".join(mathml.lines(stored_step.latex)))
                assert "\\" not in drawn
                assert re.findall(r"\d+\.\d+", drawn) == re.findall(r"\d+\.\d+", step.latex)
