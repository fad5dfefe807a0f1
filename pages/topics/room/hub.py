"""Holds this server's live rooms, and redraws the students' phones when the lecturer changes something.

If a hundred phones each asked for news every second, that would take all of the server's time. So each phone calls
`listen` and waits, and the lecturer's page calls `wake`. On the server, a phone is a `Visit`: the data of one open tab.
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
# `sweep` ends the rooms that have been idle for hours. The timer starts here, on import, because Python imports a
# module only once. So the server has exactly one such timer, however many visitors come.
streamlit_internals.call_every(expiry.SWEEP_SECONDS, ROOMS.sweep)

# For each phone that is listening, the request that redraws it. A WeakKeyDictionary drops an entry by itself when
# nothing else uses the key. An ordinary dict would keep every visit in memory after it had ended.
_REDRAW_REQUESTS: WeakKeyDictionary[visit.Visit, RerunRequest] = WeakKeyDictionary()


def listen() -> None:
    """Remember the part of the page that is being drawn now, so that `wake` can redraw it on this phone."""
    if request := streamlit_internals.rerun_request():
        _REDRAW_REQUESTS[visit.current()] = request


def stop_listening() -> None:
    """Make `wake` leave this visitor's page alone."""
    _REDRAW_REQUESTS.pop(visit.current(), None)


def wake(code: str) -> None:
    """Redraw each phone in the room with this code, one shortly after another."""
    phones_in_room = [phone for phone in _listening_phones() if phone.state(View).room == code]
    for place, phone in enumerate(phones_in_room):
        delay = place * SECONDS_BETWEEN_PHONES
        streamlit_internals.call_later(delay, partial(_redraw, phone))


def _listening_phones() -> list[visit.Visit]:
    """Return the phones that are listening, in all rooms."""
    phones = []
    # `keyrefs` returns a new list, so the loop is safe even if another thread adds a phone meanwhile.
    for weak_reference in _REDRAW_REQUESTS.keyrefs():
        phone = weak_reference()  # calling it gives the phone, or None if that has gone from memory
        if phone:
            phones.append(phone)
    return phones


def _redraw(phone: visit.Visit) -> None:
    """Redraw a phone, unless it has stopped listening or now shows another page.

    A phone that is asleep misses the request. It redraws by itself when it connects again.
    """
    request = _REDRAW_REQUESTS.get(phone)
    if request and phone.topic.name == "room":
        request.send()
