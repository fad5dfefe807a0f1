"""Ending the visits whose browsers have gone, within a bound on memory.

A closed laptop looks like a closed tab. Streamlit keeps both for `server.disconnectedSessionTTL`, but it counts no
bytes, and frees nothing until another visitor leaves. So visits are ended here, just before Streamlit would.
They are ended sooner if a visitor who is present needs their memory.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

import streamlit as st

from pages.kit import streamlit_internals
from pages.kit.memory import budget, process
from pages.kit.sizes import sizes
from recsys_core import limits

SWEEP_SECONDS = 30
GRACE_SECONDS = 120  # for a visit of any size, since its network may be down for only a moment
SHORT_GRACE_SECONDS = 10  # the same, when another visitor is waiting for the memory
WORTH_ENDING_BYTES = 2**20  # ending a smaller visit would not help that visitor


@dataclass(frozen=True)
class Absence:
    """A visit whose browser has gone."""

    since: float  # when that was first noticed, in seconds
    sizes: dict[int, int]  # the bytes of each large object that the visit holds, by the object's id


class Expiry:
    """Decides which absent visits to end."""

    def __init__(self, longest_absence: float, most_bytes: int) -> None:
        # A WeakValueDictionary drops an entry once nothing else refers to it, so watching a visit never keeps it alive.
        self.visits: WeakValueDictionary[str, object] = WeakValueDictionary()  # by the id of their session
        self._longest_absence = longest_absence
        self._most_bytes = most_bytes
        self._absences: dict[str, Absence] = {}
        self.lock = threading.Lock()  # for callers on different threads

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

    def make_room(self, missing_bytes: int, now: float, is_connected: Callable[[str], bool]) -> list[str] | None:
        """Return the sessions to end so that this many bytes are freed, those away longest first.

        The list is empty if the visits that could help have only just left. Return None if ending all of them would
        not be enough, since their visitors would then lose their uploads for nothing.
        """
        self._note_absences(now, is_connected)
        large = {
            session: absence
            for session, absence in self._absences.items()
            if sum(absence.sizes.values()) >= WORTH_ENDING_BYTES
        }
        if sum(sum(absence.sizes.values()) for absence in large.values()) < missing_bytes:
            return None
        ended = []
        for session, absence in sorted(large.items(), key=lambda entry: entry[1].since):
            if missing_bytes > 0 and now - absence.since >= SHORT_GRACE_SECONDS:
                missing_bytes -= sum(absence.sizes.values())
                ended.append(session)
                self.visits.pop(session, None)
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
    longest_absence = streamlits_limit - 3 * interval  # a few sweeps early, to come before Streamlit
    expiry = Expiry(longest_absence, budget.share(limits.ABSENT_PERCENT))

    def end(sessions: list[str]) -> None:
        for session in sessions:
            streamlit_internals.close_session(session)
        if sessions:
            process.collect_garbage()

    def sweep() -> None:
        with expiry.lock:
            sessions = expiry.sweep(time.monotonic(), streamlit_internals.is_connected)
        end(sessions)
        process.return_freed_memory()

    def give_up(missing_bytes: int) -> bool:
        with expiry.lock:
            sessions = expiry.make_room(missing_bytes, time.monotonic(), streamlit_internals.is_connected)
        if sessions:
            streamlit_internals.call_later(0, lambda: end(sessions))
        return sessions is not None

    streamlit_internals.call_every(interval, sweep)
    budget.BUDGET.spares.append(give_up)
    return expiry
