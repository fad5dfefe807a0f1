"""Draws the page Live room, which is the lecturer's. Students have a page of their own, in phone/.

- The lecturer who opened a room gets the projector's screen, from projector.py.
- Anyone else gets the entrance, with a button that opens a room and a link to the students' page.

A visitor is known by their badge, which is a random secret that their browser keeps.
"""

import streamlit as st

from pages.kit import live, prose
from pages.kit.board import mount, parts
from pages.kit.session import visit
from pages.kit.steps import presenter
from pages.topics.room import common, lecturer_buttons, pictures, projector
from pages.topics.room.hub import ROOMS
from pages.topics.room.visitor import RoomVisitor, note_badge
from recsys_core import InputError
from recsys_core.room.room import Room

REFRESH_SECONDS = 20  # of the entrance, so that a refusal goes when its cause has passed


def draw() -> None:
    visitor = visit.memory(RoomVisitor)
    room = _own_room(visitor)
    if room:
        projector.show(room, visitor.badge)
    else:
        with st.container(key="entrance"):
            live.show("entrance", _draw_entrance, every=REFRESH_SECONDS)


def _own_room(visitor: RoomVisitor) -> Room | None:
    """Return the room that the visitor leads, if there is one."""
    if not visitor.badge:
        return None
    visitor.forget_outdated_refusal()
    _receive_question(visitor)
    return ROOMS.led_by(visitor.badge)


def _receive_question(visitor: RoomVisitor) -> None:
    """If the visitor has pressed Ask the room on another page, take the question to their room. Open one if need be."""
    question = visit.memory(presenter.QuestionForRoom)
    offer = question.offer
    if offer is None:
        return
    visit.remember(presenter.QuestionForRoom())  # so that it is received only once
    lecturer_buttons.close_prompts()
    if room := _open_room():
        room.propose(visitor.badge, offer, question.caption, question.page, question.is_settled)


def _draw_entrance() -> None:
    """Draw the screen of someone who leads no room. Until their badge has come, it only asks the browser for that."""
    visitor = visit.memory(RoomVisitor)
    if _own_room(visitor):
        st.rerun()  # the whole page, which then draws the projector's screen

    board = [pictures.badge(is_known=bool(visitor.badge))]
    if visitor.badge:
        tip = "Show a code with which your students can join"
        board += [
            pictures.sentence("teaching", prose.section("lecturer")),
            parts.notes((), visitor.refusal),
            parts.buttons("open", [parts.Button("open", "Open a room", tip, _open_room)]),
        ]
    common.show_link_for_students()
    mount.show("room", board, fallback=note_badge)


def _open_room() -> Room | None:
    """Return the visitor's room, and open it first if need be. If none can be opened, keep the reason."""
    visitor = visit.memory(RoomVisitor)
    if not visitor.badge:  # the server has restarted, and the browser has yet to send it again
        return None
    try:
        room = ROOMS.open(visitor.badge)
    except InputError as problem:
        visitor.refuse(problem)
        return None
    visitor.refusal = ""
    return room
