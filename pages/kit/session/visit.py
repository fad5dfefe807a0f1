"""What the server holds for one visitor: their states, kept across pages and undoable, and their heavier things.

The visit holds the truth and widgets only show it. A board shows whatever it is sent. Streamlit's widgets keep their
own values, so a change behind their back calls `remount`, which gives each a new key and a fresh start from the state.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any, TypeVar

import streamlit as st

from pages.kit.session.caption import Caption
from pages.kit.session.history import History, Scope, States
from pages.kit.state import S, State, default
from pages.kit.topic import Topic
from recsys_core import Ratings

T = TypeVar("T")


class Perishable(Enum):
    """What no link restores, and what to say when it has been lost."""

    files = "Your uploaded files are gone. Upload them again, on the page Your data."
    predictions = "The predictions that you added to Compare are gone. Upload them there again."
    split = "The training and held-out files that you gave to Compare are gone. Upload them there again."
    runs = "Your training runs are gone. The same settings give the same run again."
    rated = "The ratings that you gave under For you are gone."
    room = "The ratings from your room are gone. While it is open, its page can bring them again."
    edits = "Edits that were too large for the address bar are gone. If you saved a file, open it under Share."


@dataclass(eq=False)
class Visit:
    topic: Topic  # the open one
    topics: list[Topic]
    prose: dict[str, str] = field(default_factory=dict)  # the open topic's
    presenting: bool = False
    captions: dict[str, Caption] = field(default_factory=dict)  # by topic
    room: str = ""  # the code of the one that they lead or have joined
    bound_for: str = ""  # a topic that a button on a board has asked for
    sharing: bool = False  # the dialog is open, and stays so through a rerun that the page itself causes
    problems: list[str] = field(default_factory=list)  # to show once, at the top of the page
    link_problems: list[str] = field(default_factory=list)  # likewise, and true only of the example that it opened
    opened_with: States | None = None  # that example, while its problems are on the page
    states: States = field(default_factory=dict)
    history: History = field(default_factory=History)
    start: States | None = None  # as they were before the action that is under way
    gesture: str = ""  # of the last action that changed anything
    ratings: Ratings | None = None  # the visitor's own
    perishable: set[Perishable] = field(default_factory=set)
    held: dict[str, object] = field(default_factory=dict)  # what their pages show, so that it is not computed again
    unread: dict[str, Callable[[], None]] = field(default_factory=dict)  # uploads that wait for their turn
    memories: dict[tuple[type, str], Any] = field(default_factory=dict)
    # A reconnecting browser sends its old widgets' edits. The link already has those, so no old key may match.
    mount: int = field(default_factory=lambda: secrets.randbelow(10**9))
    token: str = field(default_factory=lambda: secrets.token_hex(4))  # by which a board knows that the visit is new

    @property
    def caption(self) -> Caption:
        return self.captions.get(self.topic.name, Caption())

    @cached_property
    def kinds(self) -> dict[str, type[State]]:
        return {kind.kind: kind for topic in self.topics for kind in topic.states}


def current() -> Visit:
    visit: Visit = st.session_state["visit"]
    return visit


def travel() -> None:
    """A board's buttons act before the page is drawn, where Streamlit cannot change it. So this follows them."""
    now = current()
    if name := now.bound_for:
        now.bound_for = ""
        st.switch_page(next(topic.script for topic in now.topics if topic.name == name))


def memory(kind: type[T], place: str = "") -> T:
    """What a page remembers besides its state. It is not put in links."""
    memories = current().memories
    found: T = memories[kind, place] if (kind, place) in memories else memories.setdefault((kind, place), kind())
    return found


def state(kind: type[S]) -> S:
    found: S = current().states.get(kind) or current().states.setdefault(kind, default(kind))
    return found


def key(*parts: object) -> str:
    return "-".join(map(str, (*parts, current().mount)))


def remount() -> None:
    current().mount += 1


@contextmanager
def action(gesture: str = "") -> Iterator[None]:
    """Whatever the block edits is undone as one. Each action of a gesture, such as a drag, replaces the one before."""
    visit = current()
    if visit.start is not None:
        yield
        return
    if gesture and gesture == visit.gesture:
        visit.history.take_back(visit.states)
    visit.start = dict(visit.states)
    try:
        yield
    finally:
        visit.gesture = gesture if visit.history.record(visit.start, visit.states) else ""
        visit.start = None


def edit(kind: type[State], **changes: object) -> None:
    """A change that a board has made, or a widget that already shows it."""
    with action():
        current().states[kind] = state(kind).changed(**changes)


def put(kind: type[State], name: str, value: object) -> None:
    edit(kind, **{name: value})


def look(kind: type[State], **changes: object) -> None:
    """A change in what is looked at, which Undo passes over."""
    for states in filter(None, (current().states, current().start)):
        states[kind] = (states.get(kind) or default(kind)).changed(**changes)


def replace(new: State) -> None:
    """A whole state. A case that stood in for it, on any page, gives way."""
    with action():
        edit(type(new), **dict(new))
        for kind, other in list(current().states.items()):
            if type(getattr(other, "case", None)) is type(new):
                close_case(kind)


def before_case() -> States:
    """For each lesson that shows a case, the settings that the reader had."""
    return memory(dict, "before-case")


def close_case(kind: type[State]) -> None:
    edit(kind, **dict(before_case().get(kind, default(kind))))


def load(kind: type[State], **changes: object) -> None:
    """A change behind the back of a widget."""
    if state(kind).changed(**changes) != state(kind):
        edit(kind, **changes)
        remount()


def undo(within: Scope, redo: bool = False) -> None:
    visit = current()
    visit.history.undo(visit.states, within, redo)
    visit.start = visit.start and dict(visit.states)  # undoing is not itself an action to undo
