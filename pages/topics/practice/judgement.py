"""The part of Practice with multiple-choice questions of judgement, such as which metric suits a service.

The questions are in questions.toml. Whatever a student chooses, they are told why it is right or wrong, and get a link
to a case in a lesson that shows it.
"""

import tomllib
from functools import partial

import streamlit as st
from pydantic import BaseModel, Field

from pages.kit import prose, text
from pages.kit.session import visit
from pages.kit.state import BrowserState, State, number


class JudgementOption(BaseModel):
    """One of the answers that a question offers. The fields are those of a `[[question.choice]]` in the file."""

    says: str
    right: bool = False
    why: str
    see: tuple[str, str]  # the name of a lesson, and of one of its cases


class JudgementQuestion(BaseModel):
    asks: str
    options: list[JudgementOption] = Field(validation_alias="choice")


class OpenJudgement(State):
    """Which question is on the page, counted from 1. Links hold the number, so a new question goes last in the file."""

    kind = "judgement"
    question: int = number("Question", 1, 1, 1_000)


class JudgementAnswer(BrowserState):
    """What the student has chosen. Each question has its own answer, in the slot of its number."""

    kind = "judgement-answer"
    option: int | None = None  # an index into the question's options


def read_questions(source: str) -> list[JudgementQuestion]:
    """Return the questions in the text of questions.toml."""
    return [JudgementQuestion.model_validate(entry) for entry in tomllib.loads(source)["question"]]


def show() -> None:
    """Draw the open question, and the buttons that lead to the others."""
    prose.headed("judgement")
    questions = read_questions(visit.current().topic.read("questions.toml"))
    count = len(questions)
    question_number = min(visit.state(OpenJudgement).question, count)
    question = questions[question_number - 1]
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"**{question_number} of {count}.** {question.asks}")
        _show_options(question, slot=str(question_number))

    # The questions go round: after the last comes the first.
    previous_number = question_number - 1 if question_number > 1 else count
    next_number = question_number + 1 if question_number < count else 1
    with text.row():
        # A key that starts with "repeatable" lets both clicks of a double click count (kit/assets/double-click.js).
        st.button("Previous question", key="repeatable-previous-question", on_click=_open, args=(previous_number,))
        st.button("Next question", key="repeatable-next-question", on_click=_open, args=(next_number,))


def _open(question_number: int) -> None:
    visit.edit(OpenJudgement, question=question_number)


def _show_options(question: JudgementQuestion, slot: str) -> None:
    """Draw a button for each option, and beneath them the explanation of the one that is chosen."""
    chosen_index = visit.state(JudgementAnswer, slot).option
    chosen_option = None
    with text.row():
        for index, option in enumerate(question.options):
            is_chosen = index == chosen_index
            if is_chosen:
                chosen_option = option
            st.button(
                option.says,
                key=f"choice-{slot}-{index}",
                type="primary" if is_chosen else "secondary",
                on_click=partial(visit.put, JudgementAnswer(option=index), slot),
            )
    if chosen_option:
        _show_explanation(chosen_option)


def _show_explanation(option: JudgementOption) -> None:
    """Say why the option is right or wrong. The link to its case opens another tab, so that the question stays."""
    lesson, case = option.see
    topic = visit.current().topic_named(lesson)
    case_title, _ = prose.titled(f"case-{case}", topic)
    link = f"[See it in {topic.label}: {case_title}](./{lesson}?case={case})"
    if option.right:
        st.success(f"**Yes.** {option.why} {link}")
    else:
        st.error(f"**Not this one.** {option.why} {link}")
