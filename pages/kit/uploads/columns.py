"""A table's first rows, with a menu above each column that says what it is."""

import html
from functools import partial

import streamlit as st

from pages.kit import text
from pages.kit.session import visit
from pages.kit.uploads.places import Change, Seen

VALUES, UNUSED = "values", "unused"  # the roles that many columns can have


def show(seen: Seen, name: str, noun: str, change: Change) -> None:
    menu = _menu(seen, noun)
    roles = dict.fromkeys(seen.ignored, UNUSED)
    roles |= {at: role for role, at in seen.roles.items() if role in menu}
    if seen.cells:
        st.caption("The first rows. Say what each column is, if its menu has it wrong.")
    with st.container(horizontal=True, wrap=False, gap="xsmall", key=f"columns-{name}"):
        for at, cells in enumerate(seen.cells):
            index = list(menu).index(roles.get(at, VALUES if VALUES in menu else UNUSED))
            key = visit.key("column", name, at, index, *menu)  # so that it follows a change made elsewhere
            label = seen.label(at)
            with st.container(gap=None):
                store = partial(_assign, seen, at, key, change)
                st.selectbox(text.safe(label), menu, index, menu.__getitem__, key, on_change=store, filter_mode=None)
                st.html(f'<ul class="lab-cells">{"".join(f"<li>{html.escape(cell)}</li>" for cell in cells)}</ul>')


def _menu(seen: Seen, noun: str) -> dict[str, str]:
    if seen.is_matrix:
        rows = "user" if seen.layout == "users-in-rows" else "item"
        menu = {rows: rows.title(), VALUES: f"{noun.title()}s"}
    elif seen.is_lists:
        owner, listed = ("User", "Items") if seen.layout == "lists" else ("Item", "Users")
        menu = {"user": owner, "item" if "item" in seen.roles else VALUES: listed}
    else:
        menu = {role: role.title() for role in ("user", "item", noun, "time" if noun == "rating" else "rank")}
    return menu | {UNUSED: "Not used"}


def _assign(seen: Seen, at: int, key: str, change: Change) -> None:
    """The other columns keep what their menus show, but one that had this role swaps with the changed column."""
    role = st.session_state[key]
    roles = {each: place for each, place in seen.roles.items() if place != at}
    if role in roles:
        roles |= {former: roles[role] for former, place in seen.roles.items() if place == at}
    if role not in (UNUSED, VALUES):
        roles[role] = at
    unused = set(seen.ignored) - {at, *roles.values()}
    layout = "long" if seen.layout in ("", "trec") else seen.layout
    change(layout=layout, ignore=sorted(unused | {at} if role == UNUSED else unused), **roles)
