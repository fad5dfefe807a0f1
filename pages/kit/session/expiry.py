"""Ending the visits whose browsers have gone, within a bound on memory.

A closed laptop looks like a closed tab. Streamlit keeps both for `server.disconnectedSessionTTL`, but it counts no
bytes, and frees nothing until another visitor leaves. So visits are ended here, just before Streamlit would.
"""

import ctypes
import gc
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import streamlit as st

from pages.kit import streamlit_internals
from pages.kit.sizes import sizes
from recsys_core import limits

SWEEP_SECONDS = 30
GRACE_SECONDS = 120  # for a visit of any size, since its network may be down for only a moment


@dataclass(frozen=True)
class Absence:
    """A visit whose browser has gone."""

    since: float  # when that was first noticed, in seconds
    sizes: dict[int, int]  # the bytes of each large object that the visit holds, by the object's id


class Expiry:
    """Decides which absent visits to end."""

    def __init__(self, longest_absence: float, most_bytes: int = limits.ABSENT_BYTES) -> None:
        # A WeakValueDictionary drops an entry once nothing else refers to it, so watching a visit never keeps it alive.
        self.visits: WeakValueDictionary[str, object] = WeakValueDictionary()  # by the id of their session
        self._longest_absence = longest_absence
        self._most_bytes = most_bytes
        self._absences: dict[str, Absence] = {}

    def sweep(self, now: float, is_connected: Callable[[str], bool]) -> list[str]:
        """Return the sessions to end: those away too long, and those that do not fit beside ones that left later."""
        self._note_absences(now, is_connected)
        latest_first = sorted(self._absences.items(), key=lambda entry: -entry[1].since)
        ended = []
        kept_sizes: dict[int, int] = {}  # by id, so that what visits share is counted once
        for session, absence in latest_first:
            seconds_away = now - absence.since
            if seconds_away < min(GRACE_SECONDS, self._longest_absence):
                continue
            with_this_visit = kept_sizes | absence.sizes
            if seconds_away > self._longest_absence or sum(with_this_visit.values()) > self._most_bytes:
                ended.append(session)
                del self.visits[session]
            else:
                kept_sizes = with_this_visit
        return ended

    def _note_absences(self, now: float, is_connected: Callable[[str], bool]) -> None:
        """Measure each visit that has just left, and forget the absence of each that has come back."""
        absences = {}
        for session, visit in self.visits.copy().items():
            if not is_connected(session):
                absences[session] = self._absences.get(session) or Absence(now, sizes(visit))
        self._absences = absences


def watch(visit: object) -> None:
    """End this visit in due time once its browser has gone."""
    if session := streamlit_internals.session_id():
        _start_sweeping().visits[session] = visit


@st.cache_resource(show_spinner=False)
def _start_sweeping() -> Expiry:
    """Start the server's one regular sweep, and return what it sweeps."""
    streamlits_limit = st.get_option("server.disconnectedSessionTTL")
    interval = min(SWEEP_SECONDS, max(streamlits_limit / 4, 1))
    expiry = Expiry(longest_absence=streamlits_limit - 3 * interval)  # a few sweeps early, to come before Streamlit

    def sweep() -> None:
        ended = expiry.sweep(time.monotonic(), streamlit_internals.is_connected)
        for session in ended:
            streamlit_internals.close_session(session)
        if ended:
            # A session's objects refer to each other, so only the garbage collector can free them. But it skips
            # "frozen" objects, and frame.py may have frozen these along with the libraries.
            gc.unfreeze()
            gc.collect()
            gc.freeze()
        # Ask Linux's C library to give freed memory back to the system. Elsewhere the call fails, and is not needed.
        with suppress(AttributeError, OSError, TypeError):
            ctypes.CDLL(None).malloc_trim(0)

    streamlit_internals.call_every(interval, sweep)
    return expiry
