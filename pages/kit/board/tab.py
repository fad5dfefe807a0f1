"""Keeping the reader's work in their browser tab. web/tab.js is the other half.

After every run of the script, the browser has a snapshot of the visit: its address, and all of its states as text.
The browser writes the one into the address bar and the other into the tab's storage.

A reload or a restart begins a new visit, from the address alone. If the tab has stored more than that, it sends its
text back, and the new visit is restored from it.

No page calls this module. frame.py and live.py wrap every run in `saving`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

import streamlit as st
from pydantic import BaseModel, ValidationError

from pages.kit.board.component import component
from pages.kit.session import address, storage, visit
from pages.kit.session.history import States


class Snapshot(BaseModel):
    visit: str  # its token
    revision: int  # which grows, so that the browser never takes an older snapshot for a newer one
    address: str
    work: str  # every state, as storage.write gives them
    is_too_large: bool  # whether the open page's example does not fit in the address
    is_awaited: bool  # whether the page is waiting for the tab to answer
    is_answered: bool


class TabAnswer(BaseModel):
    visit: str  # the token of the visit that it is meant for
    work: str | None  # None if the tab has stored nothing for this address


@dataclass
class Exchange:
    """How far this visit has got with its tab."""

    is_awaited: bool = False  # the address was incomplete, so there is nothing to draw until the tab has answered
    is_answered: bool = False  # the tab has sent what it had stored, or said that it had nothing
    is_restored: bool = False  # the visit now has the states that the tab had stored
    losses: list[str] = field(default_factory=list)  # the warnings about what could not be restored
    revision: int = 0
    snapshot: Snapshot | None = None  # the latest. It was made from the `states` and the `page` below
    states: States = field(default_factory=dict)
    page: str = ""


@dataclass
class ScriptRun:
    sent: Snapshot | None = None  # the latest snapshot that this run has sent


# The run of the script that is under way. A ContextVar has its own value in each thread, so visitors never share it.
_run: ContextVar[ScriptRun | None] = ContextVar("run", default=None)


def exchange() -> Exchange:
    return visit.memory(Exchange)


@contextmanager
def saving(name: str) -> Iterator[None]:
    """Make sure that the browser has the latest snapshot by the end of the block, which draws a page or a part of one.

    A board in the block carries the snapshot along. Otherwise it takes an element of its own, called `name`.
    """
    if _run.get():  # an outer block will see to it
        yield
        return
    token = _run.set(ScriptRun())
    try:
        yield
        if snapshot := unsent_snapshot():
            component()(key=f"tab-{name}", data={"tab": snapshot})
    finally:
        _run.reset(token)


def connect() -> None:
    """Draw the unseen element through which the tab sends back what it has stored. It stands first on every page."""
    key = "tab-connection"
    data = {"tab": unsent_snapshot(), "isConnection": True}
    component()(key=key, data=data, on_answer_change=lambda: _receive(st.session_state[key].get("answer")))


def unsent_snapshot() -> dict[str, object] | None:
    """Return the snapshot for the caller to send, unless this run has already sent it."""
    run = _run.get()
    snapshot = latest_snapshot()
    if run is None or run.sent is snapshot:
        return None
    run.sent = snapshot
    return snapshot.model_dump()


def latest_snapshot() -> Snapshot:
    """Return the snapshot of the visit as it is now. A new one is made only if something has changed."""
    now = visit.current()
    last = exchange()
    is_unchanged = last.states == now.states and last.page == now.topic.name
    if last.snapshot and is_unchanged:
        return last.snapshot
    link = address.write(now)
    last.revision += 1
    last.snapshot = Snapshot(
        visit=now.token,
        revision=last.revision,
        address=link.query,
        work=storage.write(now),
        is_too_large=link.is_incomplete,
        is_awaited=last.is_awaited,
        is_answered=last.is_answered,
    )
    last.states = dict(now.states)
    last.page = now.topic.name
    return last.snapshot


def _receive(received: object) -> None:
    """Restore the visit from what its tab has stored. The tab repeats its answer until it is heard."""
    try:
        answer = TabAnswer.model_validate(received)
    except ValidationError:
        return
    now = visit.current()
    progress = exchange()
    if answer.visit != now.token:
        return
    if progress.is_answered:
        # A slow server gets the answer twice. The repeat redraws the page, which would remove the warnings unread.
        now.problems = list(dict.fromkeys(now.problems + progress.losses))
        return
    progress.is_answered = True
    progress.is_awaited = False
    progress.snapshot = None  # since the next one must say that the tab was heard
    if answer.work is not None:
        progress.is_restored = storage.restore(now, answer.work)
        visit.renew_widgets()
    progress.losses = list(now.problems)
    if now.problems:  # they are shown at the top of the page, which may be out of sight
        st.toast("Some work was lost. The top of the page says what was lost.", duration="long")
