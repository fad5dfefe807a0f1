"""Formulas on a phone say what they say in LaTeX."""

import json
import re
from contextlib import suppress
from xml.etree.ElementTree import fromstring

import pytest

from pages.topics.room.phone import mathml
from recsys_core import InputError, words
from recsys_core.practice import typeset
from recsys_core.room import as_json
from recsys_core.words import maths_commands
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


def test_every_symbol_and_environment_that_a_lecturer_may_write_becomes_mathml():
    formulas = [f"a {symbol} b" for symbol in maths_commands.SYMBOLS | maths_commands.SPACES]
    formulas += [rf"{command}{{a\_b 5\% \#}}" for command in maths_commands.WITH_WORDS]
    formulas += [f"{command}{{x}}" for command in maths_commands.WITH_ONE_ARGUMENT]
    for name in maths_commands.ENVIRONMENTS.keys() - {"array"}:
        formulas.append(rf"\begin{{{name}}} a & b \\ c & d \end{{{name}}}")
    for latex in formulas:
        written = words.to_html(f"${latex}$", mathml.from_lecturer)
        assert "<math" in written and not re.search(r"\\|&amp;", written), latex


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        ("a<b>c", "a<b>c"),
        (r"\text{<b>bold</b>}", "<b>bold</b>"),
        (r"\text{&#x3C;b&#x3E;}", "<b>"),
        (r"\href{typed}{x}", "x"),
        (r"\style{typed}{x}", "x"),
        (r"\color{typed}{x}", "x"),
        (r"\hspace{typed}x", "x"),
        (r"\hspace{9999em}x", "x"),
    ],
)
def test_nothing_in_a_lecturers_formula_becomes_a_tag_or_an_attribute(latex, shown):
    formula = fromstring(f"<p>{mathml.from_lecturer(latex, is_block=False)}</p>")
    assert "".join(formula.itertext()) == shown
    assert all(element.tag.startswith("m") for math in formula.iter("math") for element in math.iter())
    assert {value for element in formula.iter() for value in element.attrib.values()} == {"formula", "false"}


@pytest.mark.parametrize("latex", ["x^", r"\left( <b>", "x_1_2", r"\unknown{<b>}", "{" * 2000])
def test_a_formula_that_cannot_be_converted_is_shown_as_it_was_typed(latex):
    code = fromstring(mathml.from_lecturer(latex, is_block=False))
    assert (code.tag, code.text, len(code)) == ("code", latex, 0)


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
