"""Saying what is wrong with a file, and letting the reader say what it is."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.kit import text, visit
from pages.kit.files import VALUES, Problem
from pages.topics.data.uploads import SHOWN_COLUMNS, News, Upload, kept
from recsys_core.data.reading import values
from recsys_core.data.reading.options import SEPARATORS
from recsys_core.data.sources import respelt
from recsys_core.messages import InputError, Note, shown

GUESS, UNUSED = "Guess", "unused"
ENCODINGS = "utf-8 utf-16 cp1252 cp1250 cp1251 cp1253 cp1254 mac-roman cp932 gb18030 cp949"
YES_NO = {True: "Yes", False: "No"}
LABELS = {
    "member": "Sheet or file",
    "layout": "Layout",
    "model": "Model",
    "order": "Order",
    "header": "Header row",
    "separator": "Separator",
    "encoding": "Encoding",
    "zero_is_unseen": "Zero is unseen",
    "unseen": "Marks for unseen",
    "scale": "Scale",
    "likes": "Likes",
}
_NAMES = {name: f"'{label}'" for name, label in LABELS.items()} | {"ignore": "the menu above a column"}
_NAMES |= {role: f"'{role.title()}'" for role in ("user", "item", "rating", "score", "time")}


def labelled(message: object) -> Note:
    """The reader names its switches and their values as Python has them."""
    note = respelt(message, _NAMES)
    words = note.replace("et 'Likes'=True", "witch on 'Likes'").replace("unseen' to an empty list", "unseen' to none")
    for value, label in (VALUES["layout"] | VALUES["order"]).items():
        words = re.sub(f"(?<= to )'{value}'|(?<= or )'{value}'", f"'{label}'", words)
    return Note(words, note.level)


def problems(names: tuple[str, ...], read: Callable[[], None], still: str) -> None:
    """Each with the answers that would settle it. `still` says what stays in use."""

    def dismiss() -> None:
        for name in names:
            kept(name).go_back()
        visit.remount()

    def settle(name: str, switch: str, choice: Any) -> None:
        _set(kept(name), read, **{switch: choice})
        visit.memory(News).is_fresh = True
        visit.remount()

    for name in names:
        if problem := kept(name).problem:
            (text.warning if problem.choices else text.error)(f"{labelled(problem.message)} {still}".strip())
            with text.row():
                problem.offer(partial(settle, name), name)
                st.button("Dismiss", f"dismiss-{name}", on_click=dismiss, icon=":material/close:", type="tertiary")


def reveal(key: str) -> None:
    with st.container():
        if (news := visit.memory(News)).is_fresh:
            text.reveal(key)
            news.is_fresh = False


def show(name: str, noun: str, read: Callable[[], None]) -> None:
    """`noun` says whether the table holds ratings or scores."""
    upload = kept(name)
    options, seen = upload.options, upload.seen

    def bound(option: str, convert: Callable[[Any], Any] = lambda value: value) -> dict[str, Any]:
        key = visit.key("switch", name, option)

        def store() -> None:
            try:
                _set(upload, read, **{option: convert(st.session_state[key])})
            except InputError as problem:
                upload.problem, visit.memory(News).is_fresh = Problem.of(problem), True

        return {"key": key, "on_change": store}

    def choose(option: str, names: dict[Any, str]) -> None:
        offered, value = [GUESS, *names], getattr(options, option)
        wiring = bound(option, lambda chosen: None if chosen == GUESS else chosen)
        index = offered.index(value) if value in names else 0
        st.selectbox(LABELS[option], offered, index, lambda each: names.get(each, GUESS), **wiring)

    _columns(name, noun, read)
    with text.row(align="top", key=f"switches-{name}"):
        if len(seen.members) > 1:
            choose("member", {member: member for member in sorted(seen.members)})
        choose(
            "layout", {key: words for key, words in VALUES["layout"].items() if noun == "rating" or key != "one-person"}
        )
        if noun == "score":
            choose("order", VALUES["order"])
        choose("header", YES_NO)
        choose("separator", {mark: words.capitalize() for mark, words in SEPARATORS.items()})
        choose("encoding", {encoding: encoding for encoding in ENCODINGS.split()})
        marks = None if options.unseen is None else ", ".join(options.unseen) or "none"
        st.text_input(LABELS["unseen"], marks or "", placeholder="Guess; or: -1, 99", **bound("unseen", _marks))
        if noun == "rating":
            choose("zero_is_unseen", YES_NO)
            ends = "{:g} to {:g}".format(*options.scale) if options.scale else ""
            st.text_input(LABELS["scale"], ends, placeholder="Guess; or: 1 to 10", **bound("scale", _scale))
        if len(seen.headings) > SHOWN_COLUMNS and seen.layout.endswith("in-rows"):
            names = [heading or f"Column {at + 1}" for at, heading in enumerate(seen.headings)]
            st.multiselect("Columns not used", range(len(names)), seen.ignored, names.__getitem__, **bound("ignore"))
    if noun == "rating":
        st.toggle("Likes: count every item as a like, with no rating", options.likes, **bound("likes"))


def models(name: str, read: Callable[[], None]) -> None:
    """Beside the results of one of a file's models, the way to the others."""
    upload, key = kept(name), visit.key("switch", name, "model")
    if upload.options.model in upload.seen.models:
        choices, index = upload.seen.models, upload.seen.models.index(upload.options.model or "")
        store = lambda: _set(upload, read, model=st.session_state[key])  # noqa: E731
        st.selectbox(LABELS["model"], choices, index, key=key, on_change=store, width=220)


def _set(upload: Upload, read: Callable[[], None], **changes: Any) -> None:
    """Which column is what does not carry over to another table, or to another layout."""
    if changes.keys() & {"member", "separator", "layout"}:
        changes = dict.fromkeys(("user", "item", "rating", "score", "rank", "time", "ignore")) | changes
    upload.options = replace(upload.options, **changes)
    read()


def _columns(name: str, noun: str, read: Callable[[], None]) -> None:
    seen = kept(name).seen
    labels = "item" if seen.layout == "items-in-rows" else "user"
    if is_matrix := seen.layout.endswith("in-rows"):
        menu = {labels: labels.title(), "values": f"{noun.title()}s"}
    elif seen.layout == "lists":
        menu, is_matrix = (
            {"user": "User", "item" if "item" in seen.roles else "values": "Items"},
            "item" not in seen.roles,
        )
    else:
        menu = {role: role.title() for role in ("user", "item", noun, "time" if noun == "rating" else "rank")}
    menu[UNUSED] = "Not used"
    role_at = dict.fromkeys(seen.ignored, UNUSED) | {at: role for role, at in seen.roles.items() if role in menu}
    if seen.cells:
        st.caption("The first rows. Say what each column is, if its menu has it wrong.")
    with st.container(horizontal=True, wrap=False, gap="xsmall", key=f"columns-{name}"):
        for at, cells in enumerate(seen.cells):
            index = list(menu).index(role_at.get(at, "values" if is_matrix else UNUSED))
            key = visit.key("column", name, at, index, seen.layout)  # so that it follows a change made elsewhere
            with st.container(gap=None):
                label, store = (
                    text.safe(seen.headings[at][:80] or f"Column {at + 1}"),
                    partial(_assign, name, at, key, read),
                )
                st.selectbox(label, menu, index, menu.__getitem__, key, on_change=store, filter_mode=None)
                st.html(f'<ul class="lab-cells">{"".join(f"<li>{html.escape(cell)}</li>" for cell in cells)}</ul>')


def _assign(name: str, at: int, key: str, read: Callable[[], None]) -> None:
    """The other columns keep what their menus show. One that had this role swaps with the changed column."""
    upload, role = kept(name), st.session_state[key]
    seen = upload.seen
    roles = {each: place for each, place in seen.roles.items() if place != at}
    for former in (each for each, place in seen.roles.items() if place == at and role in seen.roles):
        roles[former] = seen.roles[role]
    roles |= {role: at} if role not in (UNUSED, "values") else {}
    unused = {*seen.ignored, *map(int, upload.options.ignore or ())} - {at, *roles.values()} | (
        {at} if role == UNUSED else set()
    )
    layout = "long" if seen.layout in ("", "trec") else seen.layout
    _set(upload, read, layout=layout, ignore=sorted(unused), **roles)


def _marks(typed: str) -> list[str] | None:
    return [] if typed.strip() == "none" else [mark.strip() for mark in typed.split(",") if mark.strip()] or None


def _scale(typed: str) -> tuple[float, float] | None:
    ends = [values.number(end) for end in typed.split("to")]
    if not typed.strip():
        return None
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        raise InputError(f"{shown(typed)} is not a scale. Write its two ends, such as: 1 to 10.")
    return ends[0], ends[1]
