"""A visitor's examples: kept across pages, undoable, and mirrored in the address bar.

The session holds the truth and widgets only show it. Whatever changes an example behind a widget's back calls
`remount`, which gives every widget a new key and so a fresh start from the example.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec

import streamlit as st

from recsys_core import InputError, Ratings, limits
from recsys_core.examples import kinds, links
from recsys_core.examples.kinds import Example

Arguments = ParamSpec("Arguments")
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


def parameters(encoded: dict[str, str]) -> dict[str, str]:
    found = encoded | ({"present": "1"} if session().presenting else {})
    return {"v": str(links.VERSION), **found} if found else {}


def write_address() -> None:
    """Every edited example that fits, this page's first."""
    now, room = session(), limits.LINK_CHARACTERS
    edited = [kind for kind, values in now.examples.items() if values != DEFAULTS[kind]]
    encoded = {}
    for kind in sorted(edited, key=lambda kind: kind not in now.kinds):
        with suppress(InputError):
            if len(parameter := links.to_parameter(kind, now.examples[kind])) <= room:
                encoded[kind], room = parameter, room - len(parameter)
    if (wanted := parameters(encoded)) != st.query_params.to_dict():
        st.query_params.from_dict(wanted)
    if left_out := [kind for kind in edited if kind not in encoded]:
        whose = "This example is" if left_out[0] in now.kinds else "Your edits on another page are"
        st.warning(f"{whose} too large for the address bar, so a reload would lose work. Save a file, under Share.")


def live(draw: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Marks the part of a page that reruns by itself when one of its widgets changes."""

    @wraps(draw)
    def with_address(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        notice = st.container(key="address-notice")
        draw(*args, **kwargs)
        with notice:
            write_address()

    return st.fragment(with_address)


def _travel(kind: str, source: dict[str, list[Example]], target: dict[str, list[Example]]) -> None:
    if source.get(kind):
        target.setdefault(kind, []).append(example(kind))
        session().examples[kind] = source[kind].pop()
        remount()
