"""Saying what is wrong with a file, and letting the reader say what it is."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.kit import text, visit
from pages.kit.files import ONE_OF_SEVERAL, VALUES, Problem
from pages.topics.data import columns
from pages.topics.data.uploads import SHOWN_COLUMNS, News, Upload, kept
from recsys_core.data.reading import values
from recsys_core.data.reading.options import SEPARATORS
from recsys_core.data.sources import respelt
from recsys_core.messages import InputError, Note, shown

GUESS = "Guess"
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


def problems(
    names: tuple[str, ...], read: Callable[[], None], still: str, after: Callable[[], None] = lambda: None
) -> None:
    """Each with the answers that would settle it. `still` says what stays in use, and `after` follows a dismissal."""

    def dismiss() -> None:
        for upload in map(kept, names):
            if upload.problem or upload.is_lent or not upload.files:  # a sound file that came meanwhile stays
                upload.go_back()
        visit.remount()
        after()

    def settle(name: str, switch: str, choice: Any) -> None:
        upload = kept(name)
        upload.answered = upload.problem if switch in ONE_OF_SEVERAL else upload.answered
        _set(upload, read, is_corrected=upload.is_corrected, **{switch: choice})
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

    columns.show(name, noun, partial(_set, upload, read))
    with text.row(align="top", key=f"switches-{name}"):
        if len(seen.members) > 1:
            choose("member", {member: member for member in sorted(seen.members)})
        layouts = VALUES["layout"].items()
        choose("layout", {key: words for key, words in layouts if noun == "rating" or key != "one-person"})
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
    upload = kept(name)
    if (asked := upload.answered) and (chosen := upload.answer) is not None:
        key, index = visit.key("several", name, chosen), asked.choices.index(chosen)

        def store() -> None:
            _set(upload, read, is_corrected=upload.is_corrected, **{asked.switch: st.session_state[key]})

        st.selectbox(LABELS["model"], asked.choices, index, asked.words, key, on_change=store, width=220)


def _set(upload: Upload, read: Callable[[], None], is_corrected: bool = True, **changes: Any) -> None:
    """Which column is what does not carry over to another table, or to another layout."""
    if changes.keys() & {"member", "separator", "layout"}:
        changes = dict.fromkeys(("user", "item", "rating", "score", "rank", "time", "ignore")) | changes
    upload.options, upload.is_corrected = replace(upload.options, **changes), is_corrected
    read()


def _marks(typed: str) -> list[str] | None:
    return [] if typed.strip() == "none" else [mark.strip() for mark in typed.split(",") if mark.strip()] or None


def _scale(typed: str) -> tuple[float, float] | None:
    ends = [values.number(end) for end in re.split(r"to|(?<=\d) ?[-–]", typed)]
    if not typed.strip():
        return None
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        raise InputError(f"{shown(typed)} is not a scale. Write its two ends, such as: 1 to 10.")
    return ends[0], ends[1]
