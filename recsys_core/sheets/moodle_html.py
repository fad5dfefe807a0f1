"""The HTML inside a Moodle question: text, formulas, tables and worked solutions."""

import re
from html import escape
from typing import Any

from recsys_core.practice import typeset
from recsys_core.practice.exercise import Exercise
from recsys_core.sheets.solutions import before_the_result
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

TABLE_TAG = '<table class="table table-sm w-auto">'
_STARTS_A_FORMULA = re.compile(r"\\|\$(?=\$)")  # as in \( or $$
_WORD_JOINER = "&#8288;"  # an invisible character


def text_html(text: str) -> str:
    """Return plain text as HTML, in which Moodle's MathJax filter finds no formula."""
    return _STARTS_A_FORMULA.sub(rf"\g<0>{_WORD_JOINER}", escape(text))


def maths_html(latex: str) -> str:
    """Return each line of a formula between the brackets that Moodle's MathJax filter looks for."""
    lines = latex.replace(r"\allowbreak", "").split(r" \\ ")
    return "<br>".join(rf"\(\displaystyle {escape(line)}\)" for line in lines)


def task_html(exercise: Exercise) -> str:
    return f"<p>{typeset.task(exercise.task, write_words=text_html, write_maths=maths_html)}</p>"


def table_html(table: Table) -> str:
    head = "".join(f'<th scope="col">{text_html(heading)}</th>' for heading in table)
    body = ""
    for row in zip(*table.values()):  # this turns the table's columns into rows
        cells = "".join(f"<td>{text_html(cell)}</td>" for cell in row)
        body += f"<tr>{cells}</tr>"
    return f"{TABLE_TAG}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def solution_html(exercise: Exercise) -> str:
    """Return the working for each user, if there are several, and then that of the result. It may be empty."""
    solution = exercise.solution()
    if not solution:
        return ""
    html = ""
    for title, worked in before_the_result(exercise):
        html += f"<p><strong>{text_html(title)}</strong></p>{_steps_html(worked)}"
    if html:
        html += "<hr>"
    return html + _steps_html(solution[-1])


def _steps_html(worked: Worked[Any]) -> str:
    return "".join(f"<p>{text_html(step.caption)}<br>{maths_html(step.latex)}</p>" for step in worked.steps)
