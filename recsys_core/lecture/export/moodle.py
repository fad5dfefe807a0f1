"""A lecture as Moodle XML: one category, with an item for each entry in order.

A question becomes a numerical or a multiple-choice question. Any other entry becomes a description, which is words to
read and has no marks.
"""

from html import escape
from xml.etree.ElementTree import Element, SubElement

from recsys_core import words
from recsys_core.lecture.export import wording
from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture
from recsys_core.messages import InputError
from recsys_core.practice.exercise import Exercise
from recsys_core.sheets.moodle_html import TABLE_TAG, solution_html, table_html, task_html, text_html
from recsys_core.sheets.moodle_xml import (
    ANSWER_FORM,
    FULL_MARKS,
    add_category,
    add_numerical,
    add_question,
    add_text,
    document,
)


def quiz(lecture: PreparedLecture) -> str:
    """Return the file to import into a question bank. Raise InputError if the lecture has no question."""
    if not lecture.questions:
        raise InputError("This lecture has no question, so it cannot be a quiz in Moodle. Add a question first.")
    root = Element("quiz")
    add_category(root, lecture.title)

    # A question bank sorts by name, so each name starts with its place in the lecture.
    digits = len(str(len(lecture.entries)))
    if introduction := _words_html(lecture.words):
        add_question(root, "description", f"{0:0{digits}} {lecture.title}", introduction, "")
    for place, (heading, entry) in enumerate(wording.headed_entries(lecture), 1):
        name = f"{place:0{digits}} {heading}"
        html = f"<h3>{text_html(heading)}</h3>{_words_html(entry.words)}"  # students never see the name
        if not entry.question:
            add_question(root, "description", name, html + _example_html(entry), "")
        elif entry.question.options:
            _add_choice(root, name, html, entry.question)
        else:
            feedback = _words_html(entry.question.explanation) + solution_html(entry.question)
            add_numerical(root, name, html + _question_html(entry.question), feedback, entry.question)
    return document(root)


def _add_choice(root: Element, name: str, html: str, exercise: Exercise) -> None:
    question = add_question(root, "multichoice", name, html, _words_html(exercise.explanation))
    SubElement(question, "single").text = "true"
    SubElement(question, "shuffleanswers").text = "0"  # the words may name an option by its letter
    SubElement(question, "answernumbering").text = "ABCD"
    for number, option in enumerate(exercise.options, 1):
        marks = FULL_MARKS if number == exercise.value else 0
        add_text(question, "answer", _words_html(option, inline=True), fraction=str(marks), format="html")


def _question_html(question: Exercise) -> str:
    """Return the task and the table, if the question has them, and how to type the answer."""
    form = f"{ANSWER_FORM} {wording.SMALL_ANSWERS}" if question.relative_tolerance else ANSWER_FORM
    if not question.task:
        return f"<p>{form}</p>"
    request = f"Enter only this value: <strong>{text_html(question.asked)}</strong>."
    return f"{task_html(question)}{table_html(question.table)}<p>{request} {form}</p>"


def _example_html(entry: PreparedEntry) -> str:
    """Return an entry's example with its solution, or else the name of its page. Words alone have neither."""
    if entry.example:
        problem = task_html(entry.example) + table_html(entry.example.table)
        return f"{problem}{solution_html(entry.example)}<p>{text_html(' '.join(entry.findings))}</p>"
    return f"<p>{text_html(wording.page_sentence(entry))}</p>" if entry.page else ""


def _words_html(markdown: str, inline: bool = False) -> str:
    html = words.to_html(markdown, _formula_html, text_html, inline=inline)
    html = html.replace("<a ", '<a class="nomediaplugin" ')  # or Moodle would put a player in place of a link to a film
    return html.replace("<table>", TABLE_TAG)


def _formula_html(latex: str, is_block: bool) -> str:
    return rf"\[{escape(latex)}\]" if is_block else rf"\({escape(latex)}\)"
