"""This server's rooms, and telling their phones when the lecturer has moved.

A hundred phones that each asked every second would take all of the server's time. So they are woken instead.
"""

from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit import runtime
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState

from pages.kit import visit
from pages.kit.session import absence, server
from recsys_core.room.rooms import Rooms

APART_SECONDS = 0.015  # between two phones, so that other pages are served meanwhile

ROOMS = Rooms()
server.every(absence.SWEEP_SECONDS, ROOMS.sweep)


@dataclass(frozen=True)
class Bell:
    session: str
    request: BackMsg  # as the browser would send it


_BELLS: WeakKeyDictionary[visit.Visit, Bell] = WeakKeyDictionary()


def listen() -> None:
    """The fragment that calls this is rerun when its visit's room is woken."""
    if context := get_script_run_ctx():
        request = BackMsg()
        request.rerun_script.fragment_id = ThreadState.get().fragment_id or ""
        request.rerun_script.page_script_hash = context.page_script_hash
        request.rerun_script.query_string = urlencode(st.query_params.to_dict())
        _BELLS[visit.current()] = Bell(context.session_id, request)


def stop_listening() -> None:
    _BELLS.pop(visit.current(), None)


def wake(code: str) -> None:
    phones = [each for each in (found() for found in _BELLS.keyrefs()) if each and each.room == code]
    for place, phone in enumerate(phones):
        server.after(place * APART_SECONDS, partial(_ring, phone))


def _ring(phone: visit.Visit) -> None:
    """One that is asleep reruns when it reconnects, and one that is on a lesson is left there."""
    bell = _BELLS.get(phone)
    if bell and phone.topic.name == "room" and runtime.get_instance().is_active_session(bell.session):
        runtime.get_instance().handle_backmsg(bell.session, bell.request)
