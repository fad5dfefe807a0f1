"""A multiple-choice question. Whatever a student chooses, they are told why it is right or wrong."""

import tomllib
from functools import partial

import streamlit as st
from pydantic import BaseModel, Field

from pages.kit import glossary, prose, text
from pages.kit.lecture import adding
from pages.kit.session import visit
from pages.kit.state import BrowserState
from recsys_core.lecture.lecture import LectureEntry, Option


class ChoiceOption(BaseModel):
    """One of the answers that a question offers. The fields are those of a `[[question.choice]]` in the file."""

    says: str
    right: bool = False
    why: str
    see: tuple[str, str] | None = None  # the name of a lesson, and of one of its cases that shows this


class ChoiceQuestion(BaseModel):
    asks: str
    options: list[ChoiceOption] = Field(validation_alias="choice")


class ChosenOption(BrowserState):
    """What the student has chosen. Each question has its own, in a slot."""

    kind = "judgement-answer"
    option: int | None = None  # an index into the question's options


def read_questions(source: str) -> list[ChoiceQuestion]:
    """Return the questions in the text of a questions.toml. Their words may mark terms of the glossary."""
    return [ChoiceQuestion.model_validate(entry) for entry in tomllib.loads(source)["question"]]


def show(question: ChoiceQuestion, slot: str, lead: str = "") -> bool:
    """Draw the question after `lead`, and a button for each option. Return whether the right one was just pressed."""
    chosen_index = visit.state(ChosenOption, slot).option
    chosen = None
    is_just_solved = False
    with st.container(border=True, gap="xsmall"):
        st.markdown(lead + glossary.link_terms(question.asks))
        with text.row():
            for index, option in enumerate(question.options):
                is_chosen = index == chosen_index
                if is_chosen:
                    chosen = option
                is_pressed = st.button(
                    option.says,
                    key=f"choice-{slot}-{index}",
                    type="primary" if is_chosen else "secondary",
                    on_click=partial(visit.put, ChosenOption(option=index), slot),
                    wrap=True,
                )
                if is_pressed and option.right:
                    is_just_solved = True
        if chosen:
            _show_explanation(chosen)
    adding.show_question_button(partial(_as_entry, question), slot)
    return is_just_solved


def _as_entry(question: ChoiceQuestion) -> LectureEntry:
    """Return the question as one of a lecturer's own, which they can then change."""
    options = tuple(Option(option.says, option.right) for option in question.options)
    right_first = sorted(question.options, key=lambda option: not option.right)
    reasons = "\n".join(f"- **{option.says.removesuffix('.')}:** {option.why}" for option in right_first)
    words = glossary.without_marks(question.asks)
    return LectureEntry("Choose one answer", words, options=options, explanation=glossary.without_marks(reasons))


def _show_explanation(option: ChoiceOption) -> None:
    """Say why the option is right or wrong. The link to its case opens another tab, so that the question stays."""
    explanation = glossary.link_terms(option.why)
    if option.see:
        lesson, case = option.see
        topic = visit.current().topic_named(lesson)
        case_title, _ = prose.titled(f"case-{case}", topic)
        explanation += f" [See the example “{case_title}” in the lesson {topic.label}.](./{lesson}?case={case})"
    if option.right:
        st.success(f"**Correct.** {explanation}")
    else:
        st.error(f"**Not correct.** {explanation}")
