"""A sheet as Moodle XML: a category for each kind of exercise, with a numerical question for each variant."""

from html import escape
from xml.etree.ElementTree import Element

from recsys_core.exercise_bank import LABELS
from recsys_core.practice import typeset
from recsys_core.practice.exercise import Exercise
from recsys_core.sheets.moodle_html import maths_html, solution_html, table_html, task_html
from recsys_core.sheets.moodle_xml import ANSWER_FORM, add_category, add_numerical, add_text, document
from recsys_core.sheets.sheet import ABOUT_SETTINGS, Sheet


def quiz(sheet: Sheet) -> str:
    """Return the file to import into a question bank."""
    root = Element("quiz")
    for kind, exercises in sheet.exercises.items():
        category = add_category(root, f"{sheet.heading} ({sheet.mark})", LABELS[kind])
        add_text(category, "info", _settings_html(sheet), format="html")  # its description, which no quiz shows
        for number, exercise in enumerate(exercises, 1):
            name = f"{LABELS[kind]}, variant {number} of sheet {sheet.mark}"
            add_numerical(root, name, _question_html(exercise, sheet.with_formulas), solution_html(exercise), exercise)
    return document(root)


def _settings_html(sheet: Sheet) -> str:
    settings = "".join(f"<li>{escape(label)}: {escape(value)}</li>" for label, value in sheet.settings.items())
    return f"<p>{ABOUT_SETTINGS}</p><ul>{settings}</ul>"


def _question_html(exercise: Exercise, with_formulas: bool) -> str:
    html = task_html(exercise)
    if with_formulas:
        formulas = "; ".join(maths_html(formula) for formula in typeset.formulas(exercise))
        symbols = typeset.symbols(exercise, write_words=escape, write_maths=maths_html)
        html += "".join(f"<p>{paragraph}</p>" for paragraph in (formulas, symbols) if paragraph)
    html += table_html(exercise.table)
    html += f"<p>Enter only this value: <strong>{escape(exercise.asked)}</strong>. {ANSWER_FORM}</p>"
    return html
