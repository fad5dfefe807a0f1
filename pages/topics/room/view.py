"""Who is at this page: the lecturer of a room, one of its students, or someone at the door."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from pages.kit import live, prose
from pages.kit.board import mount, parts
from pages.kit.board.actions import Action, FromPhone, JoinRoom, RateItem, SendAnswer
from pages.kit.board.part import Part
from pages.kit.session import crossing, visit
from pages.kit.session.view import View
from pages.kit.steps import presenter
from pages.topics.room import hub, phone, pictures, projector
from pages.topics.room.hub import ROOMS
from recsys_core import InputError
from recsys_core.room.room import Room, StudentView
from recsys_core.room.rooms import Busy

REFRESH_SECONDS = 20  # for the counts on a phone. All else wakes it at once


@dataclass
class Caller:
    badge: str = ""  # from the browser's own storage. It is never sent back, and is in no link
    typed: str = ""  # the code that led nowhere
    problem: str = ""
    refused_at: int = 0  # the visit's mount, which changes with the page
    lasts: Callable[[], bool] | None = None  # whether the cause is still there, for one that passes by itself

    def refuse(self, problem: InputError) -> None:
        """Keep the message until the caller leaves the page, or until its cause has passed."""
        self.problem, self.refused_at = str(problem), visit.current().widget_generation
        self.lasts = problem.lasts if isinstance(problem, Busy) else None

    def forget_if_past(self) -> None:
        has_passed = self.lasts is not None and not self.lasts()
        if has_passed or self.refused_at != visit.current().widget_generation:
            self.problem = ""


def draw() -> None:
    if room := _led():
        hub.stop_listening()
        projector.show(room, visit.memory(Caller).badge)
    else:
        with st.container(key="phone"):
            live.show("phone", _visitor, every=REFRESH_SECONDS)


def _led() -> Room | None:
    """Their own room, unless they have come with the code of another. A question from a lesson opens one."""
    now, me, asking = visit.current(), visit.memory(Caller), visit.memory(presenter.QuestionForRoom)
    if not me.badge:
        return None
    me.forget_if_past()
    if offer := asking.offer:
        asking.offer = None
        hub.stop_listening()
        projector.stay()
        try:
            own = ROOMS.open(me.badge)
            own.propose(me.badge, offer, asking.caption, asking.page)
            _enter(own.code)
            me.problem = ""
        except InputError as problem:
            me.refuse(problem)
    room = ROOMS.led_by(me.badge)
    if room and _code() in ("", room.code):
        now.problems += [f"{me.problem} This is the room that you opened yourself."] * bool(me.typed and me.problem)
        _enter(room.code)
        me.typed, me.problem = "", ""
        return room
    return None


@crossing.drawing(gives_way=True)
def _visitor() -> None:
    """Until the reveal it is one element, since a hundred phones ask for it at once.

    The board keeps its place whatever follows it, and so keeps what it has still to send.
    """
    me, seat = visit.memory(Caller), _seat()
    if _led():
        st.rerun()
    board = phone.board(seat) if seat else _door(me) if me.badge else []
    mount.show("room", [pictures.badge(bool(me.badge)), *board], fallback=_act)
    if seat:
        phone.beneath(seat)
    hub.listen()


def _room() -> Room:
    return ROOMS.find(_code(), visit.memory(Caller).badge, st.context.ip_address or "")


def _seat() -> StudentView | None:
    me = visit.memory(Caller)
    if not (me.badge and _code()):
        return None
    try:
        room = _room()
        _enter(room.code)
        me.typed, me.problem = "", ""
        return None if room.is_led_by(me.badge) else room.join(me.badge)
    except InputError as problem:
        me.typed = _code()
        _enter("")
        me.refuse(problem)
        return None


def _door(me: Caller) -> list[Part]:
    opening = parts.Button("open", "Open a room", "Show a code for your students to join", _open)
    entry = pictures.entry("join", "Room code", "Join", me.typed, hint="BCD FGH")
    student, lecturer = (pictures.words(name, prose.section(name)) for name in ("door", "lecturer"))
    return [student, parts.notes((), me.problem), entry, lecturer, parts.buttons("open", [opening])]


def _open() -> None:
    me = visit.memory(Caller)
    try:
        _enter(ROOMS.open(me.badge).code)
        me.problem = ""
    except InputError as problem:
        me.refuse(problem)


def _act(action: Action) -> None:
    """Apply a phone's action. Each brings the badge, since it may be the first that a new visit hears of the phone."""
    if not isinstance(action, FromPhone):
        return
    me = visit.memory(Caller)
    if re.fullmatch("[0-9a-f]{32}", action.badge):
        me.badge = action.badge
    if not me.badge:
        return
    if isinstance(action, JoinRoom):
        _enter(action.text.strip()[:40])
        if not _code():
            me.refuse(InputError("Type the code that is on the projector."))
    elif isinstance(action, SendAnswer):
        _room().answer(me.badge, action.activity, action.text[:40])
    elif isinstance(action, RateItem):
        _room().rate(me.badge, action.activity, action.item, action.stars)


def _code() -> str:
    return visit.state(View).room


def _enter(code: str) -> None:
    visit.edit(View, room=code)
