"""Who is at this page: the lecturer of a room, one of its students, or someone at the door."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from pages.kit import address, crossing, mount, parts, presenter, prose, visit
from pages.kit.board.mount import Action, Part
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
        self.problem, self.refused_at = str(problem), visit.current().mount
        self.lasts = problem.lasts if isinstance(problem, Busy) else None

    def forget_if_past(self) -> None:
        has_passed = self.lasts is not None and not self.lasts()
        if has_passed or self.refused_at != visit.current().mount:
            self.problem = ""


def draw() -> None:
    if room := _led():
        hub.stop_listening()
        projector.show(room, visit.memory(Caller).badge)
    else:
        with st.container(key="phone"):
            _visitor()


def _led() -> Room | None:
    """Their own room, unless they have come with the code of another. A question from a lesson opens one."""
    now, me, asking = visit.current(), visit.memory(Caller), visit.memory(presenter.Asking)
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
            now.room, me.problem = own.code, ""
        except InputError as problem:
            me.refuse(problem)
    room = ROOMS.led_by(me.badge)
    if room and now.room in ("", room.code):
        now.problems += [f"{me.problem} This is the room that you opened yourself."] * bool(me.typed and me.problem)
        now.room, me.typed, me.problem = room.code, "", ""
        return room
    return None


@st.fragment(run_every=REFRESH_SECONDS)
@crossing.drawing(gives_way=True)
def _visitor() -> None:
    """Until the reveal it is one element, since a hundred phones ask for it at once.

    The board keeps its place whatever follows it, and so keeps what it has still to send.
    """
    me, seat = visit.memory(Caller), _seat()
    if _led():
        st.rerun()
    board = phone.board(seat) if seat else _door(me) if me.badge else []
    mount.show("room", [pictures.badge(bool(me.badge)), *board], act=_act)
    if seat:
        phone.beneath(seat)
    address.write()
    hub.listen()


def _room() -> Room:
    return ROOMS.find(visit.current().room, visit.memory(Caller).badge, st.context.ip_address or "")


def _seat() -> StudentView | None:
    now, me = visit.current(), visit.memory(Caller)
    if not (me.badge and now.room):
        return None
    try:
        room = _room()
        now.room, me.typed, me.problem = room.code, "", ""
        return None if room.is_led_by(me.badge) else room.join(me.badge)
    except InputError as problem:
        now.room, me.typed = "", now.room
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
        visit.current().room, me.problem = ROOMS.open(me.badge).code, ""
    except InputError as problem:
        me.refuse(problem)


def _act(action: Action) -> None:
    """Every action brings the badge, since it may be the first that a new visit hears of a phone that has slept."""
    now, me = visit.current(), visit.memory(Caller)
    if re.fullmatch("[0-9a-f]{32}", action.row):
        me.badge = action.row
    if not me.badge:
        return
    if action.do == "join":
        now.room = action.text.strip()[:40]
        if not now.room:
            me.refuse(InputError("Type the code that is on the projector."))
    elif action.do == "leave":
        now.room = ""
    elif action.do == "answer":
        _room().answer(me.badge, action.column, action.text[:40])
    elif action.do == "rate":
        _room().rate(me.badge, action.column, action.place, int(action.text) if action.text in list("012345") else -1)
