"""Keeping visits through a break, within a bound on memory.

A closed laptop looks like a closed tab. Streamlit keeps both for `server.disconnectedSessionTTL`, but counts no bytes,
and frees nothing until another visitor leaves. So visits are ended here, just before Streamlit would.
"""

import ctypes
import gc
import time
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.kit.session import server
from pages.kit.sizes import sizes
from recsys_core import limits

SWEEP_SECONDS = 30
GRACE_SECONDS = 120  # for a visit of any size, whose network may only have faltered


class Absences:
    def __init__(self, patience: float, most_bytes: int = limits.ABSENT_BYTES) -> None:
        self.visits: WeakValueDictionary[str, object] = WeakValueDictionary()
        self._patience, self._most_bytes = patience, most_bytes
        self._absent: dict[str, tuple[float, dict[int, int]]] = {}  # since when, and what each holds

    def sweep(self, now: float, is_present: Callable[[str], bool]) -> list[str]:
        """The visits to end: those away too long, and those that do not fit beside the ones that left later."""
        gone = {name: visit for name, visit in self.visits.copy().items() if not is_present(name)}
        self._absent = {name: self._absent.get(name) or (now, sizes(visit)) for name, visit in gone.items()}
        ended: list[str] = []
        kept: dict[int, int] = {}  # what visits share is counted once
        for name, (since, held) in sorted(self._absent.items(), key=lambda each: -each[1][0]):
            if now - since < min(GRACE_SECONDS, self._patience):
                continue
            if now - since > self._patience or sum((kept | held).values()) > self._most_bytes:
                ended.append(name)
                del self.visits[name]
            else:
                kept |= held
        return ended


def watch(visit: object) -> None:
    if context := get_script_run_ctx():
        _absences().visits[context.session_id] = visit


@st.cache_resource(show_spinner=False)
def _absences() -> Absences:
    sessions, lifetime = runtime.get_instance(), st.get_option("server.disconnectedSessionTTL")
    interval = min(SWEEP_SECONDS, max(lifetime / 4, 1))
    absences = Absences(lifetime - 3 * interval)

    def sweep() -> None:
        for name in (ended := absences.sweep(time.monotonic(), sessions.is_active_session)):
            sessions.close_session(name)
        if ended:  # a session is full of cycles, and the frame may have frozen it along with the libraries
            gc.unfreeze()
            gc.collect()
            gc.freeze()
        with suppress(AttributeError, OSError, TypeError):  # only glibc keeps what a large upload has freed until asked
            ctypes.CDLL(None).malloc_trim(0)

    server.every(interval, sweep)
    return absences
