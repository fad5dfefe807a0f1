"""A lesson as a question, which a link with `ask=1` opens.

Nothing of the lesson is drawn, so nothing can give the answer away. The student gets its table and its task, and opens
the lesson itself afterwards.
"""

import hashlib

import streamlit as st

from pages.kit import live, text
from pages.kit.course import attempts, question_form
from pages.kit.session import visit
from recsys_core import InputError
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer

ID_CHARACTERS = 16


def offer_on_screen() -> Offer:
    """Return the questions about the open page's example, or raise InputError if it has none."""
    make_offer = visit.current().topic.offer
    offer = make_offer(visit.shown_states()) if make_offer else None
    if offer is None:
        raise InputError("This page has no number to ask for.")
    return offer


def show() -> None:
    """Draw the lecturer's own question, if there is one, and the task with the box for the answer."""
    if own_question := visit.caption().question:
        st.markdown(f"**{text.safe(own_question)}**", anchors=False)
    live.show("question", _draw)


def _draw() -> None:
    try:
        offer = offer_on_screen()
        question = offer.question(offer.name_like(visit.caption().ask))
    except InputError as problem:
        text.error(f"This link cannot be opened as a question. {problem}")
        _show_way_to_lesson(knows_answer=True)
        return
    question_form.show(question, attempts.in_tab(_id_of(question)), _show_way_to_lesson)


def _id_of(question: Exercise) -> str:
    """Return a name for the attempt, which changes with the table, so that an old answer is never shown as new."""
    content = repr((question.asked, question.task, question.table))
    return f"asked-{hashlib.sha256(content.encode()).hexdigest()[:ID_CHARACTERS]}"


def _show_way_to_lesson(knows_answer: bool) -> None:
    """Draw the button that opens this table in the lesson. Until then, another tab can show the lesson's own table."""
    topic = visit.current().topic
    if not knows_answer:
        st.link_button("Read the lesson", f"./{topic.path}", icon=":material/open_in_new:")
    elif st.button("Open the lesson with this table", type="primary", icon=":material/arrow_forward:"):
        visit.put(visit.caption().changed(ask=""), slot=topic.name)
        st.rerun()  # the whole page, and not only this part of it
