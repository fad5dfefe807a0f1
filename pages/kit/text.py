"""Showing text that may hold a user's labels. Nothing here lets it become markup, a link or a formula."""

import html
import re
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.elements.lib.mutable_tab_container import TabContainer

from recsys_core.messages import InputError, Level, Note, quoted
from recsys_core.worked.export import elided, markdown_text, to_csv

# Streamlit makes links, emoji and arrows even out of escaped Markdown. An invisible joiner breaks those patterns.
_ACTIVE = re.compile(r"(?<=:)(?=[\w/+-])|(?<=www)(?=\.)|(?=@)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)
MOST_ROWS = 200
MOST_OPTIONS = 10_000


def safe(label: str) -> str:
    """For anything that renders Markdown, widget labels included."""
    return markdown_text(_ACTIVE.sub("\N{WORD JOINER}", label))


def error(message: object) -> None:
    st.error(safe(str(message)))


@contextmanager
def refusals() -> Iterator[None]:
    """Bad input ends the block, and its message stands where the rest would have."""
    try:
        yield
    except InputError as problem:
        error(problem)


def warning(message: str) -> None:
    st.warning(safe(message))


def notes(found: Sequence[Note]) -> None:
    for level, box in ((Level.WARNING, st.warning), (Level.INFO, st.info)):
        if listed := [safe(note) for note in found if note.level is level]:
            box("  \n".join(listed))


def reveal(key: str) -> None:
    """Scrolls the container with this key into view, once it has been drawn."""
    event = f"new CustomEvent('lab-reveal', {{detail: '.st-key-{key}'}})"
    st.html(f"<script>dispatchEvent({event}) // {secrets.token_hex(4)}</script>", unsafe_allow_javascript=True)


def row(gap: Any = "xsmall", align: Any = "center", key: str | None = None) -> DeltaGenerator:
    return st.container(horizontal=True, gap=gap, vertical_alignment=align, key=key)


def figures(values: Mapping[str, str], key: str | None = None) -> DeltaGenerator:
    place = row("medium", key=key)
    for label, value in values.items():
        place.metric(label, value, width="content")
    return place


def caption(message: str) -> None:
    st.caption(safe(message))


def table(columns: Mapping[str, Sequence[Any]], name: str, look: str = "") -> None:
    """A real table, which a screen reader can walk. A long one is elided in the middle."""
    rows = zip(*elided(columns, MOST_ROWS).values())
    head = "".join(f'<th scope="col">{html.escape(heading)}</th>' for heading in columns)
    body = "".join(f"<tr>{''.join(_cell(str(cell)) for cell in row)}</tr>" for row in rows)
    st.html(
        f'<div class="lab-table {look}" role="region" tabindex="0" aria-label="{html.escape(name)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _cell(words: str) -> str:
    return ('<td class="short">' if len(words) < 10 else "<td>") + html.escape(words) + "</td>"


def download(label: str, name: str, frame: Callable[[], pd.DataFrame], protocol: Mapping[str, object]) -> None:
    """The frame is built only when the button is pressed. Each row also says how it was obtained."""
    save(label, f"{name}.csv", lambda: to_csv(frame().assign(**protocol)), mime="text/csv", key=f"csv-{name}")


def save(label: str, name: str, data: bytes | Callable[[], bytes | str], **options: Any) -> None:
    st.download_button(label, data, name, on_click="ignore", icon=":material/download:", **options)


def tabs(labels: list[str], name: str) -> Sequence[TabContainer]:
    """Only the open one needs drawing, and it is still the open one after the tabs have been away."""
    key, memory = f"tabs-{name}", f"open-{name}"
    if key not in st.session_state:
        st.session_state[f"first-{name}"] = st.session_state.get(memory, labels[0])
    drawn = st.tabs(labels, default=st.session_state[f"first-{name}"], key=key, on_change="rerun")
    st.session_state[memory] = st.session_state[key]
    return drawn


def pick(label: str, ids: Sequence[str], key: str, start: int = 0) -> int:
    """The index of one of `ids`. Too many for a list are typed instead. The choice outlasts a turn of the page."""
    st.session_state.setdefault(key, start if len(ids) <= MOST_OPTIONS else ids[start])
    if len(ids) <= MOST_OPTIONS:
        return st.selectbox(
            label, range(len(ids)), format_func=ids.__getitem__, key=key, width=300, persist_state="session"
        )
    typed = st.text_input(label, key=key, width=300, persist_state="session")
    if typed in ids:
        return ids.index(typed)
    warning(f"There is no {label.lower()} {quoted(typed)}, so this is {quoted(ids[0])}.")
    return 0
