"""The reader's work as the text that their browser tab stores, so that a reload or a restart loses nothing.

It holds every state, also those that are in no link or are too large for one. board/tab.py sends it and gets it back.
"""

import json
from dataclasses import dataclass

from pydantic import BaseModel, JsonValue, ValidationError

from pages.kit.session import links
from pages.kit.session.history import History, States
from pages.kit.session.view import OnServer
from pages.kit.session.visit import Visit
from pages.kit.state import default
from recsys_core import limits
from recsys_core.messages import InputError


class StoredState(BaseModel):
    kind: str
    slot: str
    fields: JsonValue


class StoredWork(BaseModel):
    version: int  # of the link format, whose fields these are
    states: list[StoredState]


@dataclass(frozen=True)
class ReadWork:
    states: States
    is_damaged: bool  # whether some states could not be read, and are left out


def write(visit: Visit) -> str:
    """Return every state that the reader has edited, as JSON. The same work always gives the same text."""
    return to_text(visit.states)


def to_text(states: States) -> str:
    """Return those of the states that differ from their defaults, as JSON."""
    edited = []
    for (kind, slot), state in states.items():
        if state != default(kind):
            edited.append({"kind": kind.kind, "slot": slot, "fields": state.model_dump()})
    edited.sort(key=lambda stored: (stored["kind"], stored["slot"]))
    return json.dumps({"version": links.VERSION, "states": edited}, separators=(",", ":"))


def from_text(text: str, kinds: links.Kinds) -> ReadWork | None:
    """Return the states in a text from `to_text`, or None if the text cannot be used."""
    if len(text) > limits.STORED_CHARACTERS:
        return None
    try:
        work = StoredWork.model_validate_json(text)
    except ValidationError:
        return None
    if work.version > links.VERSION:  # it was stored by a later release
        return None

    states: States = {}
    is_damaged = False
    for stored in work.states:
        try:
            for name, fields in links.upgraded(stored.kind, stored.fields, work.version).items():
                states[kinds[name], stored.slot] = kinds[name].read(fields)
        except (KeyError, InputError):  # one damaged state must not cost the others
            is_damaged = True
    return ReadWork(states, is_damaged)


def restore(visit: Visit, text: str) -> bool:
    """Replace the visit's states with those in a text from `write`. Return whether the text could be used.

    The reader is told what only the earlier visit's server held, such as uploads.
    """
    work = from_text(text, visit.kinds)
    if work is None:
        return False
    visit.states = work.states
    visit.history = History()
    visit.last_gesture = ""

    lost = visit.state(OnServer).what_is_lost()
    if work.is_damaged:
        lost.append("Some of the work that this tab had stored could not be read, so it was reset.")
    visit.states.pop((OnServer, ""), None)
    if lost:
        cause = "The page was reloaded, the server restarted, or you were away for a long time."
        visit.problems.append(" ".join([cause, *lost]))
    return True
