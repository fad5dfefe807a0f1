"""The part of Practice with multiple-choice questions of judgement, such as which metric suits a service.

The questions are in questions.toml.
"""

import streamlit as st

from pages.kit import prose, text
from pages.kit.course import multiple_choice
from pages.kit.session import visit
from pages.kit.state import State, number


class OpenJudgement(State):
    """Which question is on the page, counted from 1. Links hold the number, so a new question goes last in the file."""

    kind = "judgement"
    question: int = number("Question", 1, 1, 1_000)


def show() -> None:
    """Draw the open question, and the buttons that lead to the others."""
    prose.headed("judgement")
    questions = multiple_choice.read_questions(visit.current().topic.read("questions.toml"))
    count = len(questions)
    question_number = min(visit.state(OpenJudgement).question, count)
    question = questions[question_number - 1]
    multiple_choice.show(question, slot=str(question_number), lead=f"**Question {question_number} of {count}.** ")

    # The questions go round: after the last comes the first.
    previous_number = question_number - 1 if question_number > 1 else count
    next_number = question_number + 1 if question_number < count else 1
    with text.row():
        # A key that starts with "repeatable" lets both clicks of a double click count (kit/assets/double-click.js).
        st.button("Previous question", key="repeatable-previous-question", on_click=_open, args=(previous_number,))
        st.button("Next question", key="repeatable-next-question", on_click=_open, args=(next_number,))


def _open(question_number: int) -> None:
    visit.edit(OpenJudgement, question=question_number)
