"""An entry at the projector, if it is words or a question. An example is presented on its own page instead."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from pages.kit import prose, text
from pages.kit.board import mount, parts
from pages.kit.board.parts import Button
from pages.kit.course import question_form
from pages.kit.lecture import tour
from pages.kit.lecture.linked import LECTURE_PAGE
from pages.kit.session import visit
from pages.kit.steps import calculation, presenter
from pages.topics.room.visitor import ask_for_badge, leads_a_room
from recsys_core.lecture.prepared import PreparedEntry
from recsys_core.practice import typeset
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer

PLACE = "slide"


@dataclass
class AskedQuestions:
    """The ids of the questions that have gone to the room."""

    ids: set[str] = field(default_factory=set)


def show() -> None:
    entry = tour.entry()
    if not entry.question:
        with st.container(key="slide"):
            st.markdown(text.words(entry.words), anchors=False)
        if tour.state().index == tour.TITLE_SLIDE:
            st.container(key="clicker-keys").caption(prose.section("clicker"))
    elif entry.question.work_out:
        _show_calculation(entry, entry.question)
    else:
        _show_own_question(entry, entry.question)
    ask_for_badge()  # to know whether the lecturer has a room open


def _show_calculation(entry: PreparedEntry, question: Exercise) -> None:
    """Draw the task and its table, and beside them the steps that the presenter has reached."""
    step_count = question_form.step_count(question)
    visible = presenter.visible(step_count, PLACE)
    with st.container(key=f"lesson-{PLACE}"):
        with st.container(gap="xsmall"):
            question_form.show_task(question)
            if visible.result:
                question_form.show_explanation(question)
            tip = "Show this example on its own page, where you can change its table"
            open_page = partial(tour.go_to, tour.state().index, opens_lesson=True)
            mount.show(
                "open-page", [parts.buttons("open-page", [Button("open", f"Open in {entry.page}", tip, open_page)])]
            )
        with calculation.panel(PLACE):
            st.markdown(calculation.formulas(typeset.formulas(question)))
            presenter.controls(step_count, PLACE, _ask_button(entry, question))
            st.markdown(question_form.working(question, visible.steps))


def _show_own_question(entry: PreparedEntry, question: Exercise) -> None:
    with st.container(key="slide"):
        question_form.show_task(question)
        question_form.show_options(question)
        presenter.answer_controls(PLACE, _ask_button(entry, question))
        if presenter.visible(1, PLACE).result:
            question_form.show_own_answer(question)
            visit.current().scroll_to = "own-answer"


def _ask_button(entry: PreparedEntry, question: Exercise) -> Button:
    """Return the button Ask the room. While a room is open, it is what the clicker presses first."""
    asked = visit.memory(AskedQuestions).ids

    def ask() -> None:
        asked.add(entry.question_id)
        visit.remember(presenter.QuestionForRoom(Offer(question), entry.title, LECTURE_PAGE, is_settled=True))
        presenter.hide(PLACE)
        visit.current().next_page = "room"

    is_next = leads_a_room() and entry.question_id not in asked and presenter.visible(1, PLACE).steps == 0
    return Button("next-ask" if is_next else "ask", "Ask the room", "Send the question to the students' phones", ask)
