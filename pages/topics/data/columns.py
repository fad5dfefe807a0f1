"""A table's first rows, with a menu above each column that says what it is."""

import html
from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.kit import text, visit
from pages.topics.data.uploads import Seen, Upload, kept

VALUES, UNUSED = "values", "unused"  # the roles that many columns can have


def show(name: str, noun: str, change: Callable[..., None]) -> None:
    """`change` sets switches, and reads the file again."""
    upload = kept(name)
    seen, menu = upload.seen, _menu(upload.seen, noun)
    roles = dict.fromkeys([*seen.ignored, *(upload.options.ignore or ())], UNUSED)
    roles |= {at: role for role, at in seen.roles.items() if role in menu}
    if seen.cells:
        st.caption("The first rows. Say what each column is, if its menu has it wrong.")
    with st.container(horizontal=True, wrap=False, gap="xsmall", key=f"columns-{name}"):
        for at, cells in enumerate(seen.cells):
            index = list(menu).index(roles.get(at, VALUES if VALUES in menu else UNUSED))
            key = visit.key("column", name, at, index, *menu)  # so that it follows a change made elsewhere
            label = _short(seen.headings[at]) or f"Column {at + 1}"
            with st.container(gap=None):
                store = partial(_assign, upload, at, key, change)
                st.selectbox(text.safe(label), menu, index, menu.__getitem__, key, on_change=store, filter_mode=None)
                st.html(f'<ul class="lab-cells">{"".join(f"<li>{html.escape(cell)}</li>" for cell in cells)}</ul>')


def _short(heading: str) -> str:
    """A form's long question ends in the film's name."""
    words = " ".join(heading.split())
    if len(words) > 36 and words.endswith("]"):
        words = words[words.rfind("[") + 1 : -1]
    return words if len(words) <= 36 else f"{words[:16]}…{words[-18:]}"


def _menu(seen: Seen, noun: str) -> dict[str, str]:
    if seen.layout.endswith("in-rows"):
        rows = seen.layout.partition("s-")[0]
        menu = {rows: rows.title(), VALUES: f"{noun.title()}s"}
    elif seen.layout == "lists":
        menu = {"user": "User", "item" if "item" in seen.roles else VALUES: "Items"}
    else:
        menu = {role: role.title() for role in ("user", "item", noun, "time" if noun == "rating" else "rank")}
    return menu | {UNUSED: "Not used"}


def _assign(upload: Upload, at: int, key: str, change: Callable[..., None]) -> None:
    """The other columns keep what their menus show, but one that had this role swaps with the changed column."""
    seen, role = upload.seen, st.session_state[key]
    roles = {each: place for each, place in seen.roles.items() if place != at}
    if role in roles:
        roles |= {former: roles[role] for former, place in seen.roles.items() if place == at}
    if role not in (UNUSED, VALUES):
        roles[role] = at
    unused = {*seen.ignored, *map(int, upload.options.ignore or ())} - {at, *roles.values()}
    layout = "long" if seen.layout in ("", "trec") else seen.layout
    change(layout=layout, ignore=sorted(unused | {at} if role == UNUSED else unused), **roles)
