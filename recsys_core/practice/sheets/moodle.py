"""A sheet as Moodle XML: a category for each kind, with a numerical question for each variant.

Moodle takes the first answer whose tolerance holds the response. So the right one comes first, then the slips with
their sentences as feedback, and last `*`, which matches anything.
"""

from html import escape
from string import ascii_uppercase
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from recsys_core.practice import typeset
from recsys_core.practice.exercises import LABELS
from recsys_core.practice.marking import ROUNDED, Marked, leeway
from recsys_core.practice.sheets import Sheet
from recsys_core.worked.export import Table

# Moodle reads 7/9 as 7 and 78% as 78. A site in English reads 0,78 as 78 too. A decimal point works in any language.
ANSWER_FORM = (
    "Type a decimal number with a point, such as 12.34. Do not use a fraction, a comma or a percent sign, "
    "because Moodle would read another number. Keep four decimal places while you calculate, "
    "and round your answer to two or more."
)
NO_SLIP = (
    "No common mistake gives your answer. Check that you typed a decimal number with a point, "
    "and then check your arithmetic."
)


def quiz(sheet: Sheet) -> str:
    root = Element("quiz")
    for kind, exercises in sheet.exercises.items():
        names = f"{sheet.heading} ({sheet.mark})", LABELS[kind]
        path = "/".join(name.replace("/", "//") for name in names)  # a doubled slash is part of a name
        _text(SubElement(root, "question", type="category"), "category", f"$course$/top/{path}")
        for number, exercise in enumerate(exercises, 1):
            question = SubElement(root, "question", type="numerical")
            _text(question, "name", f"{LABELS[kind]}, variant {number} of sheet {sheet.mark}")
            _text(question, "questiontext", _asking(sheet, kind, exercise), format="html")
            _text(question, "generalfeedback", _solution(exercise), format="html")
            SubElement(question, "defaultgrade").text = "1"
            _answers(question, exercise)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _text(parent: Element, tag: str, words: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = "".join(character for character in words if character.isprintable())
    return element


def _answers(question: Element, exercise: Marked) -> None:
    def add(value: float | None, tolerance: float, feedback: str, fraction: int = 0) -> None:
        answer = _text(question, "answer", "*" if value is None else f"{value:z.6f}", fraction=str(fraction))
        _text(answer, "feedback", f"<p>{escape(feedback)}</p>", format="html")
        SubElement(answer, "tolerance").text = f"{tolerance:.6f}"

    name, right = exercise.asked, exercise.answers[exercise.asked]
    add(right, leeway(right), "Right.", 100)
    for value in dict.fromkeys(round(values[name], 6) for values in exercise.mistakes.values()):
        if mistakes := exercise.diagnose({name: value}):
            add(value, leeway(value), " Or: ".join(mistakes))
    if exercise.nearness(name) > leeway(right):
        add(right, exercise.nearness(name), ROUNDED)
    add(None, 0, NO_SLIP)


def _asking(sheet: Sheet, kind: str, exercise: Marked) -> str:
    blocks = [typeset.task(exercise.task, escape, _maths)]
    if sheet.with_formulas:
        blocks += ["; ".join(map(_maths, typeset.formulas(exercise))), typeset.symbols(kind, exercise, escape, _maths)]
    wanted = f"<p>Enter only this: <strong>{escape(exercise.asked)}</strong>. {ANSWER_FORM}</p>"
    return "".join(f"<p>{block}</p>" for block in blocks if block) + _table(exercise.table) + wanted


def _solution(exercise: Marked) -> str:
    *users, last = exercise.solution()
    titles = [*(f"<p><strong>User {user}</strong></p>" for user in ascii_uppercase[: len(users)]), "<hr>" * bool(users)]
    return "".join(
        title + "".join(f"<p>{escape(step.caption)}<br>{_maths(step.latex)}</p>" for step in worked.steps)
        for title, worked in zip(titles, (*users, last))
    )


def _maths(latex: str) -> str:
    """Between the brackets that Moodle's MathJax filter looks for."""
    lines = latex.replace(r"\allowbreak", "").split(r" \\ ")
    return "<br>".join(rf"\(\displaystyle {escape(line)}\)" for line in lines)


def _table(table: Table) -> str:
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in table)
    rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in zip(*table.values()))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table class="table table-sm w-auto"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
