"""The reader's work as the text that their browser tab stores, so that a reload or a restart loses nothing.

It holds every state, also those that are in no link or are too large for one. board/tab.py sends it and gets it back.
"""

import json

from pydantic import BaseModel, JsonValue, ValidationError

from pages.kit.session import links
from pages.kit.session.history import History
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


def write(visit: Visit) -> str:
    """Return every state that the reader has edited, as JSON. The same work always gives the same text."""
    states = []
    for (kind, slot), state in visit.states.items():
        if state != default(kind):
            states.append({"kind": kind.kind, "slot": slot, "fields": state.model_dump()})
    states.sort(key=lambda stored: (stored["kind"], stored["slot"]))
    return json.dumps({"version": links.VERSION, "states": states}, separators=(",", ":"))


def restore(visit: Visit, text: str) -> bool:
    """Replace the visit's states with those in a text from `write`. Return whether the text could be used.

    The reader is told what only the earlier visit's server held, such as uploads.
    """
    if len(text) > limits.STORED_CHARACTERS:
        return False
    try:
        work = StoredWork.model_validate_json(text)
    except ValidationError:
        return False
    if work.version > links.VERSION:  # it was stored by a later release
        return False

    visit.states = {}
    visit.history = History()
    visit.last_gesture = ""
    is_damaged = False
    for stored in work.states:
        try:
            for name, fields in links.upgraded(stored.kind, stored.fields, work.version).items():
                kind = visit.kinds[name]
                visit.states[kind, stored.slot] = kind.read(fields)
        except (KeyError, InputError):  # one damaged state must not cost the others
            is_damaged = True

    lost = visit.state(OnServer).what_is_lost()
    if is_damaged:
        lost.append("Some of the work that this tab had stored could not be read, so it was reset.")
    visit.states.pop((OnServer, ""), None)
    if lost:
        cause = "The page was reloaded, the server restarted, or you were away for a long time."
        visit.problems.append(" ".join([cause, *lost]))
    return True
