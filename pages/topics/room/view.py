"""Draws the page Live room. It finds out who the visitor is, and shows one of three screens.

- The lecturer who opened a room gets the projector's screen, from projector.py.
- A student who has joined a room gets the phone's screen, from phone.py.
- Anyone else gets the entrance, with a box for a room's code and a button that opens a room.

A visitor is known by their badge, which is a random secret that their browser keeps and sends with each action.
"""

import re

import streamlit as st

from pages.kit import live, prose
from pages.kit.board import mount, parts
from pages.kit.board.actions import Action, FromPhone, JoinRoom, RateItem, SendAnswer
from pages.kit.board.part import Part
from pages.kit.session import visit
from pages.kit.steps import presenter
from pages.topics.room import hub, lecturer_buttons, phone, pictures, projector
from pages.topics.room.hub import ROOMS
from pages.topics.room.visitor import RoomVisitor, room_code, set_room_code
from recsys_core import InputError
from recsys_core.room.room import Room, StudentView

REFRESH_SECONDS = 20  # for the count of answers on a phone. For all else, hub.py redraws the phone at once
BADGE_PATTERN = re.compile("[0-9a-f]{32}")  # 32 hexadecimal digits
LONGEST_TEXT = 40  # of a code or an answer, in characters


def draw() -> None:
    visitor = visit.memory(RoomVisitor)
    room = _enter_as_lecturer(visitor)
    if room:
        hub.stop_listening()
        projector.show(room, visitor.badge)
    else:
        with st.container(key="phone"):
            live.show("phone", _draw_phone, every=REFRESH_SECONDS)


# The lecturer.


def _enter_as_lecturer(visitor: RoomVisitor) -> Room | None:
    """Put the visitor in the room that they lead, and return it.

    Return None if they lead no room, or if they have come with the code of another one.
    """
    if not visitor.badge:
        return None
    visitor.forget_outdated_refusal()
    _receive_question_from_lesson(visitor)
    room = ROOMS.led_by(visitor.badge)
    if room is None or room_code() not in ("", room.code):
        return None
    # They tried a code that failed, and now land in their own room. Tell them, or it would seem to have worked.
    if visitor.refused_code and visitor.refusal:
        visit.current().problems.append(f"{visitor.refusal} This is the room that you opened yourself.")
    visitor.admit(room.code)
    return room


def _receive_question_from_lesson(visitor: RoomVisitor) -> None:
    """If the visitor has pressed Ask the room on a lesson, propose that question in their room. Open one if need be."""
    question = visit.memory(presenter.QuestionForRoom)
    offer = question.offer
    if offer is None:
        return
    question.offer = None  # so that it is proposed only once
    hub.stop_listening()
    lecturer_buttons.close_prompts()
    try:
        room = ROOMS.open(visitor.badge)
        room.propose(visitor.badge, offer, question.caption, question.page)
    except InputError as problem:
        visitor.refuse(problem)
        return
    set_room_code(room.code)
    visitor.refusal = ""


# A student, or someone who is in no room yet.


def _draw_phone() -> None:
    """Draw a student's screen or the entrance.

    Until the reveal, the screen is a single board. That is quick to draw, and a hundred phones ask for it at once.
    The board is always drawn first. So the browser keeps the same board, and loses no action that it has yet to send.
    """
    visitor = visit.memory(RoomVisitor)
    student_view = _enter_as_student(visitor)
    if _enter_as_lecturer(visitor):
        st.rerun()  # the whole page, which then draws the projector's screen

    board = [pictures.badge(is_known=bool(visitor.badge))]
    if student_view:
        board += phone.board(student_view)
    elif visitor.badge:
        board += _entrance(visitor)
    mount.show("room", board, fallback=_apply_action)
    if student_view:
        phone.show_beneath_board(student_view)
    hub.listen()


def _enter_as_student(visitor: RoomVisitor) -> StudentView | None:
    """Join the room whose code the visitor has, and return what they may see of it. Return None if they do not join."""
    if not visitor.badge or not room_code():
        return None
    try:
        room = _find_room(visitor)
        visitor.admit(room.code)
        if room.is_led_by(visitor.badge):
            return None
        return room.join(visitor.badge)
    except InputError as problem:
        visitor.refused_code = room_code()
        set_room_code("")
        visitor.refuse(problem)
        return None


def _find_room(visitor: RoomVisitor) -> Room:
    """Return the room whose code the visitor has, or raise InputError."""
    return ROOMS.find(room_code(), visitor.badge, st.context.ip_address or "")


def _entrance(visitor: RoomVisitor) -> list[Part]:
    """Return the screen of someone who is in no room: a box for a code, and a button that opens a room."""
    open_button = parts.Button("open", "Open a room", "Show a code with which your students can join", _open_room)
    return [
        pictures.sentence("door", prose.section("door")),
        parts.notes((), visitor.refusal),
        pictures.text_box("join", "Room code", "Join", visitor.refused_code, hint="BCD FGH"),
        pictures.sentence("lecturer", prose.section("lecturer")),
        parts.buttons("open", [open_button]),
    ]


def _open_room() -> None:
    """Open a room with this visitor as its lecturer, or keep the reason why none can be opened."""
    visitor = visit.memory(RoomVisitor)
    try:
        room = ROOMS.open(visitor.badge)
    except InputError as problem:
        visitor.refuse(problem)
        return
    set_room_code(room.code)
    visitor.refusal = ""


def _apply_action(action: Action) -> None:
    """Apply a phone's action: join a room, answer a poll, or rate an item.

    Every action carries the badge. After a lost connection, any one of them may be the first that the server gets.
    """
    if not isinstance(action, FromPhone):
        return
    visitor = visit.memory(RoomVisitor)
    if BADGE_PATTERN.fullmatch(action.badge):
        visitor.badge = action.badge
    if not visitor.badge:
        return

    if isinstance(action, JoinRoom):
        set_room_code(action.text.strip()[:LONGEST_TEXT])
        if not room_code():
            visitor.refuse(InputError("Type the room code that is on the projector."))
    elif isinstance(action, SendAnswer):
        _find_room(visitor).answer(visitor.badge, action.activity, action.text[:LONGEST_TEXT])
    elif isinstance(action, RateItem):
        _find_room(visitor).rate(visitor.badge, action.activity, action.item, action.stars)
