"""A visitor's examples: kept across pages, and undoable.

The session holds the truth and widgets only show it. Whatever changes an example behind a widget's back calls
`remount`, which gives every widget a new key and so a fresh start from the example.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from recsys_core import Ratings
from recsys_core.examples import kinds, links
from recsys_core.examples.kinds import Example

UNDO_DEPTH = 30
DEFAULTS = {kind: kinds.default(kind) for kind in kinds.KINDS}


@dataclass
class Session:
    examples: dict[str, Example] = field(default_factory=dict)  # replaced on change, never altered in place
    past: dict[str, list[Example]] = field(default_factory=dict)
    future: dict[str, list[Example]] = field(default_factory=dict)
    ratings: Ratings | None = None  # the visitor's own
    presenting: bool = False
    plain_inputs: bool = False
    page: str = ""
    kinds: tuple[str, ...] = ()  # those that the page shows
    views: list[tuple[DeltaGenerator, Callable[[], None]]] = field(default_factory=list)  # see live.py
    mount: int = 0
    problems: list[str] = field(default_factory=list)


def session() -> Session:
    """The address is read once, when the visit starts. After that it may be older than the session."""
    if "session" not in st.session_state:
        examples, problems = links.from_parameters(st.query_params.to_dict())
        st.session_state["session"] = Session(
            examples,
            presenting=st.query_params.get("present") == "1",
            plain_inputs="Mobi" in st.context.headers.get("User-Agent", ""),
            problems=problems,
        )
    current: Session = st.session_state["session"]
    return current


def example(kind: str) -> Example:
    return session().examples.get(kind, DEFAULTS[kind])


def key(*parts: object) -> str:
    return "-".join(map(str, (*parts, session().mount)))


def remount() -> None:
    session().mount += 1


def edit(kind: str, name: str, value: Any) -> None:
    """A change that a widget has made, and already shows."""
    session().examples[kind] = example(kind) | {name: value}


def load(kind: str, changes: Example) -> None:
    """A change from anywhere else. It can be undone."""
    if example(kind) | changes != example(kind):
        now = session()
        now.past[kind] = [*now.past.get(kind, [])[-UNDO_DEPTH:], example(kind)]
        now.future[kind] = []
        now.examples[kind] = example(kind) | changes
        remount()


def undo(kind: str) -> None:
    _travel(kind, session().past, session().future)


def redo(kind: str) -> None:
    _travel(kind, session().future, session().past)


def _travel(kind: str, source: dict[str, list[Example]], target: dict[str, list[Example]]) -> None:
    if source.get(kind):
        target.setdefault(kind, []).append(example(kind))
        session().examples[kind] = source[kind].pop()
        remount()
