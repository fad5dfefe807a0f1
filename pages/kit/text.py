"""Small elements that many pages draw: messages, tables, download buttons, tabs and menus.

Their text may hold labels that a reader typed or uploaded, such as a film called "$$x$$" or "<b>C#</b>".
Nothing here lets such a label become markup, a link or a formula:

    text.warning(f"There is no item {label}.")
    st.markdown(f"**{text.safe(label)}**")
"""

import html
import re
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd
import streamlit as st

from pages.kit.session import selection
from recsys_core.messages import InputError, Level, Note, quoted
from recsys_core.words import to_markdown
from recsys_core.worked.export import markdown_text, shorten_table, to_csv

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator
    from streamlit.elements.lib.mutable_tab_container import TabContainer

MOST_ROWS = 200  # of a table
MOST_OPTIONS = 10_000  # of a menu
MENU_WIDTH = 300
SHORT_CELL = 10  # a cell with fewer characters than this is kept on one line

# Streamlit makes links, emoji and arrows even out of escaped Markdown. An invisible character at each of these places
# breaks those patterns.
_PLACES_TO_BREAK = re.compile(
    r"""
      (?<=:)(?=[\w/+-])      # after the colon of :smile: or https://
    | (?<=www)(?=\.)         # before the dot of www.
    | (?=@)                  # before the @ of an email address
    | (?<=[-<>~])(?=[-=>])   # inside a sign such as -> or <=
    """,
    re.IGNORECASE | re.VERBOSE,
)


# Messages.


def safe(label: str) -> str:
    """Return the label escaped for anything that renders Markdown, which includes the labels of widgets."""
    return markdown_text(_PLACES_TO_BREAK.sub("\N{WORD JOINER}", label))


def words(markdown: str, inline: bool = False) -> str:
    """Return a lecturer's Markdown and maths made safe for st.markdown. With `inline`, it is one line."""
    return to_markdown(markdown, safe, inline=inline)


def caption(message: str) -> None:
    st.caption(safe(message))


def warning(message: str) -> None:
    st.warning(safe(message))


def error(message: object) -> None:
    st.error(safe(str(message)))


@contextmanager
def refusals() -> Iterator[None]:
    """Catch an InputError in the block, and show its message where the rest of the block would have been drawn."""
    try:
        yield
    except InputError as problem:
        error(problem)


def notes(all_notes: Sequence[Note]) -> None:
    """Show the warnings in one box, and the other notes in a second box."""
    warnings = [safe(note) for note in all_notes if note.level is Level.WARNING]
    remarks = [safe(note) for note in all_notes if note.level is Level.INFO]
    line_break = "  \n"  # as Markdown writes it
    if warnings:
        st.warning(line_break.join(warnings))
    if remarks:
        st.info(line_break.join(remarks))


# Layout.


def row(
    gap: Literal["xxsmall", "xsmall", "small", "medium", "large"] | None = "xsmall",
    align: Literal["top", "center", "bottom"] = "center",
    key: str | None = None,
) -> "DeltaGenerator":
    """Return a container whose elements stand side by side."""
    return st.container(horizontal=True, gap=gap, vertical_alignment=align, key=key)


def figures(values: Mapping[str, str], key: str | None = None) -> "DeltaGenerator":
    """Show each value in large type under its label, side by side. Return their container."""
    container = row("medium", key=key)
    for label, value in values.items():
        container.metric(label, value, width="content")
    return container


def reveal(key: str) -> None:
    """Scroll the container with this key into view, once it has been drawn."""
    tell_scripts("lab-reveal", f".st-key-{key}")


def tell_scripts(event_name: str, detail: str) -> None:
    """Send an event to the scripts in kit/assets. Neither text may come from a reader."""
    event = f"new CustomEvent('{event_name}', {{detail: '{detail}'}})"
    random_comment = f"// {secrets.token_hex(4)}"  # the browser runs a script again only if its text has changed
    st.html(f"<script>dispatchEvent({event}) {random_comment}</script>", unsafe_allow_javascript=True)


# Tables and downloads.


def table(columns: Mapping[str, Sequence[Any]], name: str, css_class: str = "") -> None:
    """Show the columns as an HTML table, which a screen reader can walk through and announces by its `name`.

    The middle rows of a long table are left out.
    """
    head = "".join(f'<th scope="col">{html.escape(heading)}</th>' for heading in columns)
    shortened = shorten_table(columns, MOST_ROWS)
    rows = zip(*shortened.values())
    body = "".join(_row_html(cells) for cells in rows)
    st.html(
        f'<div class="lab-table {css_class}" role="region" tabindex="0" aria-label="{html.escape(name)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _row_html(cells: Sequence[object]) -> str:
    tags = []
    for cell in cells:
        content = str(cell)
        opening = '<td class="short">' if len(content) < SHORT_CELL else "<td>"
        tags.append(f"{opening}{html.escape(content)}</td>")
    return f"<tr>{''.join(tags)}</tr>"


def download(label: str, name: str, frame: Callable[[], pd.DataFrame], protocol: Mapping[str, object]) -> None:
    """Show a button that downloads a table as the file `name`.csv. `frame` is called only when it is pressed.

    Each entry of `protocol` becomes a further column, so that every row says how it was obtained.
    """

    def contents() -> bytes | str:
        return to_csv(frame().assign(**protocol))

    save(label, f"{name}.csv", contents, mime="text/csv", key=f"csv-{name}")


def save(label: str, name: str, data: bytes | Callable[[], bytes | str], **options: Any) -> None:
    """Show a button that downloads `data` as the file `name`. The `options` are those of st.download_button."""
    st.download_button(label, data, name, on_click="ignore", icon=":material/download:", **options)


# Choices that survive a change of page and a reload.


def tabs(labels: list[str], name: str) -> Sequence["TabContainer"]:
    """Show tabs, and return a container for each. Only the one whose `open` is true needs to be filled."""
    key = f"tabs-{name}"
    selection.restore(key, labels)
    return st.tabs(labels, key=key, on_change=selection.store, args=(key,))


def pick(label: str, ids: Sequence[str], key: str, start: int = 0) -> int:
    """Let the reader choose one of the ids, and return its index. The one at `start` is chosen at first.

    If there are too many ids for a menu, the reader types one instead.
    """
    st.session_state.setdefault(key, ids[start])
    keywords: dict[str, Any] = {
        "key": key,
        "on_change": selection.store,
        "args": (key,),
        "width": MENU_WIDTH,
        "persist_state": "session",
    }
    if len(ids) <= MOST_OPTIONS:
        selection.restore(key, ids)
        return ids.index(st.selectbox(label, ids, **keywords))

    selection.restore(key)
    typed = st.text_input(label, **keywords)
    if typed in ids:
        return ids.index(typed)
    warning(f"There is no {label.lower()} {quoted(typed)}, so this is {quoted(ids[0])}.")
    return 0
