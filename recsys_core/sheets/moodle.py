"""A sheet as Moodle XML: a category for each kind of exercise, with a numerical question for each variant.

The one file holds both the questions and their answers. Moodle takes the first answer whose tolerance holds the
student's response. So the right answer comes first, then the mistakes with their sentences as feedback, and last `*`,
which matches anything.
"""

from html import escape
from string import ascii_uppercase
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from recsys_core.exercise_bank import LABELS
from recsys_core.practice import typeset
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import ROUNDED
from recsys_core.sheets.sheet import ABOUT_SETTINGS, Sheet
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

# Moodle reads 7/9 as 7 and 78% as 78. A site in English reads 0,78 as 78 too. A decimal point works in any language.
ANSWER_FORM = (
    "Type a decimal number with a point, such as 12.34. Do not use a fraction, a comma or a percent sign, "
    "because Moodle would read it as a different number. Keep four decimal places while you calculate, "
    "and round your answer to two or more decimal places."
)
NO_KNOWN_MISTAKE = (
    "No common mistake gives your answer. Check that you typed a decimal number with a point, "
    "and then check your arithmetic."
)
ANY_RESPONSE = "*"
FULL_MARKS = 100  # percent
DECIMALS = 6


def quiz(sheet: Sheet) -> str:
    """Return the file to import into a question bank."""
    root = Element("quiz")
    for kind, exercises in sheet.exercises.items():
        _add_category(root, sheet, kind)
        for number, exercise in enumerate(exercises, 1):
            question = SubElement(root, "question", type="numerical")
            _add_text(question, "name", f"{LABELS[kind]}, variant {number} of sheet {sheet.mark}")
            _add_text(question, "questiontext", _question_html(exercise, sheet.with_formulas), format="html")
            _add_text(question, "generalfeedback", _solution_html(exercise), format="html")
            SubElement(question, "defaultgrade").text = "1"
            _add_answers(question, exercise)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_category(root: Element, sheet: Sheet, kind: str) -> None:
    """Start the category that the next questions go into. Its description, which no quiz shows, has the settings."""
    category = SubElement(root, "question", type="category")
    names = [f"{sheet.heading} ({sheet.mark})", LABELS[kind]]
    path = "/".join(name.replace("/", "//") for name in names)  # a doubled slash is part of a name
    _add_text(category, "category", f"$course$/top/{path}")

    settings = ""
    for label, value in sheet.settings.items():
        settings += f"<li>{escape(label)}: {escape(value)}</li>"
    _add_text(category, "info", f"<p>{ABOUT_SETTINGS}</p><ul>{settings}</ul>", format="html")


def _add_answers(question: Element, exercise: Exercise) -> None:
    """Add the responses that Moodle should recognise, in the order in which it must try them."""
    name = exercise.asked
    tolerance = exercise.tolerance(exercise.value)
    _add_answer(question, exercise.value, tolerance, feedback="Correct.", marks=FULL_MARKS)

    wrong_values = [round(answers[name], DECIMALS) for answers in exercise.mistakes.values()]
    for value in dict.fromkeys(wrong_values):  # each value once, in order
        mistakes = exercise.diagnose({name: value})
        if mistakes:  # there are none if the mistake changes only a figure on the way
            _add_answer(question, value, exercise.tolerance(value), feedback=" Or: ".join(mistakes))

    # A response that only just misses the right value gets no marks, but is told that rounding may be the cause.
    if exercise.rounding_margin(name) > tolerance:
        _add_answer(question, exercise.value, exercise.rounding_margin(name), feedback=ROUNDED)
    _add_answer(question, value=None, tolerance=0, feedback=NO_KNOWN_MISTAKE)


def _add_answer(question: Element, value: float | None, tolerance: float, feedback: str, marks: int = 0) -> None:
    """Add one response and its feedback. A value of None matches any response."""
    text = ANY_RESPONSE if value is None else f"{value:z.{DECIMALS}f}"  # "z" turns -0 into 0
    answer = _add_text(question, "answer", text, fraction=str(marks))
    _add_text(answer, "feedback", f"<p>{escape(feedback)}</p>", format="html")
    SubElement(answer, "tolerance").text = f"{tolerance:.{DECIMALS}f}"


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    """Add <tag><text>...</text></tag>, without the control characters that XML cannot hold, and return it."""
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = "".join(character for character in text if character.isprintable())
    return element


def _question_html(exercise: Exercise, with_formulas: bool) -> str:
    paragraphs = [typeset.task(exercise.task, write_words=escape, write_maths=_maths_html)]
    if with_formulas:
        paragraphs.append("; ".join(_maths_html(formula) for formula in typeset.formulas(exercise)))
        paragraphs.append(typeset.symbols(exercise, write_words=escape, write_maths=_maths_html))
    html = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs if paragraph)
    html += _table_html(exercise.table)
    html += f"<p>Enter only this value: <strong>{escape(exercise.asked)}</strong>. {ANSWER_FORM}</p>"
    return html


def _solution_html(exercise: Exercise) -> str:
    """Return the working for each user, if there are several, and then that of the result."""
    *per_user, final = exercise.solution()
    html = ""
    for user, worked in zip(ascii_uppercase, per_user):
        html += f"<p><strong>User {user}</strong></p>{_steps_html(worked)}"
    if per_user:
        html += "<hr>"
    return html + _steps_html(final)


def _steps_html(worked: Worked[Any]) -> str:
    return "".join(f"<p>{escape(step.caption)}<br>{_maths_html(step.latex)}</p>" for step in worked.steps)


def _maths_html(latex: str) -> str:
    """Return each line of a formula between the brackets that Moodle's MathJax filter looks for."""
    lines = latex.replace(r"\allowbreak", "").split(r" \\ ")
    return "<br>".join(rf"\(\displaystyle {escape(line)}\)" for line in lines)


def _table_html(table: Table) -> str:
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in table)
    body = ""
    for row in zip(*table.values()):  # this turns the table's columns into rows
        cells = "".join(f"<td>{escape(cell)}</td>" for cell in row)
        body += f"<tr>{cells}</tr>"
    return f'<table class="table table-sm w-auto"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
