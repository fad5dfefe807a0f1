"""What the server holds for one visitor: their states, kept across pages and undoable, and their heavier things.

The visit holds the truth and widgets only show it. Whatever changes a state behind a widget's back calls `remount`,
which gives every widget a new key and so a fresh start from the state.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, TypeVar

import streamlit as st

from pages.kit.state import State
from pages.kit.topic import Topic
from recsys_core import Ratings

UNDO_DEPTH = 30

S = TypeVar("S", bound=State)
T = TypeVar("T")


class Perishable(Enum):
    """What no link restores, and what to say when it has been lost."""

    files = "Your uploaded files are gone. Upload them again, on the page Your data."
    runs = "Your training runs are gone, with any ratings under For you. The same settings give the same run again."
    edits = "Edits that were too large for the address bar are gone. If you saved a file, open it under Share."


@dataclass(eq=False)
class Visit:
    topic: Topic  # the open one
    topics: list[Topic]
    prose: dict[str, str] = field(default_factory=dict)  # the open topic's
    presenting: bool = False
    plain_inputs: bool = False
    problems: list[str] = field(default_factory=list)  # to show once, at the top of the page
    states: dict[type[State], Any] = field(default_factory=dict)
    past: dict[type[State], list[State]] = field(default_factory=dict)
    future: dict[type[State], list[State]] = field(default_factory=dict)
    ratings: Ratings | None = None  # the visitor's own
    perishable: set[Perishable] = field(default_factory=set)
    held: dict[str, object] = field(default_factory=dict)  # what their pages show, so that it is not computed again
    unread: dict[str, Callable[[], None]] = field(default_factory=dict)  # uploads that wait for their turn
    views: list[tuple[Any, Callable[[], None]]] = field(default_factory=list)  # each with its place; see live.py
    memories: dict[tuple[type, str], Any] = field(default_factory=dict)
    # A reconnecting browser sends its old widgets' edits. The link already has those, so no old key may match.
    mount: int = field(default_factory=lambda: secrets.randbelow(10**9))

    @property
    def kinds(self) -> dict[str, type[State]]:
        return {kind.kind: kind for topic in self.topics for kind in topic.states}


def current() -> Visit:
    visit: Visit = st.session_state["visit"]
    return visit


def memory(kind: type[T], place: str = "") -> T:
    """What a page remembers besides its state. It is not put in links."""
    memories = current().memories
    found: T = memories[kind, place] if (kind, place) in memories else memories.setdefault((kind, place), kind())
    return found


def state(kind: type[S]) -> S:
    found: S = current().states.get(kind) or current().states.setdefault(kind, kind())
    return found


def key(*parts: object) -> str:
    return "-".join(map(str, (*parts, current().mount)))


def remount() -> None:
    current().mount += 1


def edit(kind: type[State], **changes: object) -> None:
    """A change that a widget has made, and already shows."""
    current().states[kind] = state(kind).changed(**changes)


def load(kind: type[State], **changes: object) -> None:
    """A change from anywhere else. It can be undone."""
    visit, before = current(), state(kind)
    if before.changed(**changes) != before:
        visit.past[kind], visit.future[kind] = [*visit.past.get(kind, [])[-UNDO_DEPTH:], before], []
        edit(kind, **changes)
        remount()


def undo(kind: type[State], redo: bool = False) -> None:
    visit = current()
    source, target = (visit.future, visit.past) if redo else (visit.past, visit.future)
    if source.get(kind):
        target[kind].append(state(kind))
        visit.states[kind] = source[kind].pop()
        remount()
