"""The elements of a file in Moodle XML: categories, questions and their answers.

The one file holds both the questions and their answers. Moodle takes the first answer whose tolerance holds the
student's response. So the right answer comes first, then the mistakes with their sentences as feedback, and last `*`,
which matches anything.
"""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import ROUNDED
from recsys_core.sheets.moodle_html import text_html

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


def document(root: Element) -> str:
    """Return the text of the file whose <quiz> element this is."""
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def add_category(root: Element, *names: str) -> Element:
    """Start the category that the next questions go into, and return it. Each name is inside the one before it."""
    category = SubElement(root, "question", type="category")
    path = "/".join(name.replace("/", "//") for name in names)  # a doubled slash is part of a name
    add_text(category, "category", f"$course$/top/{path}")
    return category


def add_question(root: Element, kind: str, name: str, html: str, feedback_html: str) -> Element:
    """Add a question with no answers yet, and return it. One of the kind "description" is only words to read."""
    question = SubElement(root, "question", type=kind)
    add_text(question, "name", name)
    add_text(question, "questiontext", html, format="html")
    add_text(question, "generalfeedback", feedback_html, format="html")
    SubElement(question, "defaultgrade").text = "0" if kind == "description" else "1"
    return question


def add_numerical(root: Element, name: str, html: str, feedback_html: str, exercise: Exercise) -> None:
    """Add a question whose answer is the exercise's final result."""
    _add_answers(add_question(root, "numerical", name, html, feedback_html), exercise)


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
    answer = add_text(question, "answer", text, fraction=str(marks))
    add_text(answer, "feedback", f"<p>{text_html(feedback)}</p>", format="html")
    SubElement(answer, "tolerance").text = f"{tolerance:.{DECIMALS}f}"


def add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    """Add <tag><text>...</text></tag>, without the control characters that XML cannot hold, and return it."""
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = "".join(character for character in text if character.isprintable())
    return element
