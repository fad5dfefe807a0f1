"""The fold in which a visitor says how a file is to be read, with the routine notes on how it was."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import text
from pages.kit.session import visit
from pages.kit.uploads import columns
from pages.kit.uploads.places import SHOWN_COLUMNS, Change, News, Upload
from recsys_core.messages import InputError, Note, quoted
from recsys_core.reading import values
from recsys_core.reading.options import LAYOUTS, SEPARATORS
from recsys_core.reading.questions import problem_of

AUTOMATIC = "Automatic"
ENCODINGS = "utf-8 utf-16 cp1252 cp1250 cp1251 cp1253 cp1254 mac-roman cp932 gb18030 cp949"
YES_NO = {True: "Yes", False: "No"}
ORDERS = {
    "highest-first": "Highest score first",
    "lowest-first": "Lowest value first",
    "ranks": "By the column of ranks",
    "rows": "As the rows come",
}
LABELS = {
    "member": "Sheet or file",
    "layout": "Layout",
    "order": "Order",
    "header": "Header row",
    "separator": "Separator",
    "encoding": "Encoding",
    "zero_is_unseen": "0 means not rated",
    "unseen": "Codes for no value",
    "scale": "Scale",
    "likes": "Likes",
}


def advice(switches: Sequence[str]) -> str:
    """Return a sentence that points to the controls for these switches. A column's role has the menu above it."""
    controls = (f'"{LABELS[switch]}"' if switch in LABELS else "the menu above a column" for switch in switches)
    return f"Or use {' or '.join(controls)}, below." if switches else ""


def folded(upload: Upload, key: str, noun: str, change: Change, notes: Sequence[Note], name: str) -> DeltaGenerator:
    """`noun` says whether the table holds ratings or scores. The fold opens by itself when the file is refused."""
    is_refused = upload.problem is not None and upload.problem.question is None
    fold = st.expander(f"Change how {text.safe(name)} is read", expanded=is_refused or upload.is_corrected)

    def correct(**switches: Any) -> None:
        upload.is_corrected = True
        change(**switches)

    with fold:
        if notes and not upload.problem:
            st.markdown("\n".join(f"- {text.safe(note)}" for note in notes))
        columns.show(upload.seen, key, noun, correct)
        _controls(upload, key, noun, correct)
    return fold


def _controls(upload: Upload, name: str, noun: str, change: Change) -> None:
    options, seen = upload.options, upload.seen

    def bound(option: str, convert: Callable[[Any], Any] = lambda value: value) -> dict[str, Any]:
        key = visit.key("switch", name, option)

        def store() -> None:
            try:
                change(**{option: convert(st.session_state[key])})
            except InputError as error:
                upload.problem = problem_of(error)
                visit.memory(News).is_fresh = True

        return {"key": key, "on_change": store}

    def choose(option: str, names: dict[Any, str]) -> None:
        offered, value = [AUTOMATIC, *names], getattr(options, option)
        wiring = bound(option, lambda chosen: None if chosen == AUTOMATIC else chosen)
        index = offered.index(value) if value in names else 0
        st.selectbox(LABELS[option], offered, index, lambda each: names.get(each, AUTOMATIC), **wiring)

    with text.row(align="top", key=f"switches-{name}"):
        if len(seen.members) > 1:
            choose("member", {member: member for member in sorted(seen.members)})
        layouts = {key: words[0].upper() + words[1:] for key, words in LAYOUTS.items()}
        choose("layout", {key: words for key, words in layouts.items() if noun == "rating" or key != "one-person"})
        if noun == "score":
            choose("order", ORDERS)
        choose("header", YES_NO)
        choose("separator", {mark: words.capitalize() for mark, words in SEPARATORS.items()})
        choose("encoding", {encoding: encoding for encoding in ENCODINGS.split()})
        marks = "" if options.unseen is None else ", ".join(map(str, options.unseen)) or "none"
        st.text_input(LABELS["unseen"], marks, placeholder="Such as -1, 99", **bound("unseen", _marks))
        if noun == "rating":
            choose("zero_is_unseen", YES_NO)
            ends = "{:g} to {:g}".format(*options.scale) if options.scale else ""
            st.text_input(LABELS["scale"], ends, placeholder="Such as 1 to 10", **bound("scale", _scale))
        if seen.is_matrix:
            rows, hint = options.ignore_rows or [], "Type a row's name"
            st.multiselect(
                "Rows not used", rows, rows, placeholder=hint, accept_new_options=True, **bound("ignore_rows")
            )
        if len(seen.headings) > SHOWN_COLUMNS and seen.is_matrix:
            st.multiselect("Columns not used", range(len(seen.headings)), seen.ignored, seen.label, **bound("ignore"))
    if noun == "rating":
        st.toggle("Likes: count every item as a like, with no rating", options.likes, **bound("likes"))


def _marks(typed: str) -> list[str] | None:
    return [] if typed.strip() == "none" else [mark.strip() for mark in typed.split(",") if mark.strip()] or None


def _scale(typed: str) -> tuple[float, float] | None:
    ends = [values.number(end) for end in re.split(r"to|(?<=\d) ?[-–]", typed)]
    if not typed.strip():
        return None
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        raise InputError(f"{quoted(typed)} is not a scale. Write its two ends, such as: 1 to 10.")
    return ends[0], ends[1]
