"""This server's rooms, and telling their phones when the lecturer has moved.

A hundred phones that each asked every second would take all of the server's time. So they are woken instead.
"""

from functools import partial
from weakref import WeakKeyDictionary

from pages.kit import streamlit_internals
from pages.kit.session import expiry, visit
from pages.kit.session.view import View
from pages.kit.streamlit_internals import RerunRequest
from recsys_core.room.rooms import Rooms

SECONDS_BETWEEN_PHONES = 0.015  # so that other pages are served meanwhile

ROOMS = Rooms()
streamlit_internals.call_every(expiry.SWEEP_SECONDS, ROOMS.sweep)

_LISTENERS: WeakKeyDictionary[visit.Visit, RerunRequest] = WeakKeyDictionary()


def listen() -> None:
    """Have the part of the page that calls this drawn again whenever its visit's room is woken."""
    if request := streamlit_internals.rerun_request():
        _LISTENERS[visit.current()] = request


def stop_listening() -> None:
    _LISTENERS.pop(visit.current(), None)


def wake(code: str) -> None:
    """Redraw each phone in the room with this code, one shortly after another."""
    phones = []
    for reference in _LISTENERS.keyrefs():  # a copy, since other threads add listeners meanwhile
        listener = reference()
        if listener and listener.state(View).room == code:
            phones.append(listener)
    for place, phone in enumerate(phones):
        streamlit_internals.call_later(place * SECONDS_BETWEEN_PHONES, partial(_redraw, phone))


def _redraw(phone: visit.Visit) -> None:
    """Redraw a phone, unless it has gone on to a lesson. One that is asleep redraws by itself when it reconnects."""
    request = _LISTENERS.get(phone)
    if request and phone.topic.name == "room":
        request.send()
