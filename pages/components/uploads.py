"""A place for files, and the switches that correct how they are read. Both outlive a visit to another page."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from pages.components import state, text
from recsys_core import InputError
from recsys_core.errors import shown
from recsys_core.reading import archive, ratings, values
from recsys_core.reading.archive import File
from recsys_core.reading.options import SEPARATORS, Options

GUESS, NOTHING = "Guess", "Nothing"
ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "mac-roman",
    "cp932",
    "gb18030",
    "cp949",
)
LAYOUTS = {
    "long": "A row for each rating",
    "users-in-rows": "Matrix, users in rows",
    "items-in-rows": "Matrix, items in rows",
}
YES_NO = {True: "Yes", False: "No"}


@dataclass
class Upload:
    """Files as they came, the switches set for them, and what could be seen of their table."""

    files: list[File] = field(default_factory=list)
    options: Options = field(default_factory=Options)
    members: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    first_rows: dict[str, list[str]] = field(default_factory=dict)
    problem: str = ""

    def take(self, files: list[File]) -> None:
        self.files, self.options = files, Options()
        state.remount()

    def unpacked(self) -> list[File]:
        """Also takes a look at the table, which the switches need most when reading fails."""
        self.members, self.columns, self.first_rows = [], [], {}
        files = archive.by_likelihood([inner for file in self.files for inner in archive.unpack(file)])
        self.members = [file.name for file in files]
        with suppress(InputError):
            sheet = ratings.open_sheet(files, self.options, [])
            self.columns = [
                f"{i + 1}: {heading or cells[0]}" for i, (heading, cells) in enumerate(zip(sheet.headings, sheet.head))
            ]
            self.first_rows = {
                f"{i + 1}: {sheet.headings[i]}".rstrip(": "): sheet.head[i][:5]
                for i in range(min(len(self.columns), 12))
            }
        return files


def as_labelled(message: str) -> str:
    """The reader names its switches as Python has them."""
    return (
        message.replace("set likes=True", "switch on Likes")
        .replace("zero_is_unseen", "'Zero is unseen'")
        .replace("unseen to an empty list", "'Marks for unseen' to none")
        .replace("under unseen", "under 'Marks for unseen'")
    )


def kept(name: str) -> Upload:
    upload: Upload = st.session_state.setdefault(f"upload-{name}", Upload())
    return upload


def uploader(name: str, label: str, read: Callable[[], None], several: bool = False) -> None:
    key = state.key("files", name)

    def receive() -> None:
        received = st.session_state[key] if several else [st.session_state[key]]
        if files := [File(each.name, each.getvalue()) for each in received if each]:
            kept(name).take(files)
            read()

    st.file_uploader(label, accept_multiple_files=several, key=key, on_change=receive)


def switches(name: str, read: Callable[[], None], *, scores: bool = False) -> None:
    """`scores` is for a table of predictions, which has fewer."""
    upload = kept(name)
    columns = dict(enumerate(upload.columns))

    def bound(option: str, convert: Callable[[Any], Any] = lambda value: value) -> dict[str, Any]:
        key = state.key("switch", name, option)

        def store() -> None:
            try:
                upload.options = replace(upload.options, **{option: convert(st.session_state[key])})
            except InputError as problem:
                upload.problem = str(problem)
            else:
                read()

        return {"key": key, "on_change": store}

    def choose(option: str, label: str, names: dict[Any, str]) -> None:
        offered = [GUESS, *names]
        value = getattr(upload.options, option)
        index = offered.index(value) if value in names else 0
        wiring = bound(option, lambda chosen: None if chosen == GUESS else chosen)
        st.selectbox(label, offered, index, lambda each: names.get(each, GUESS), **wiring)

    if upload.first_rows:
        text.table(upload.first_rows, "The first rows, as they were split")
    with st.container(horizontal=True, gap="xsmall", key=f"switches-{name}"):
        if len(upload.members) > 1:
            choose("member", "Member of the archive", {member: member for member in upload.members})
        choose("encoding", "Encoding", {encoding: encoding for encoding in ENCODINGS})
        choose("separator", "Separator", {mark: words.capitalize() for mark, words in SEPARATORS.items()})
        choose("header", "Header row", YES_NO)
        if not scores:
            choose("layout", "Layout", LAYOUTS)
        choose("user", "User column", columns)
        choose("item", "Item column", columns)
        choose("rating", "Score column" if scores else "Rating column", columns)
        if scores:
            return
        options = upload.options
        choose("zero_is_unseen", "Zero is unseen", YES_NO)
        marks = None if options.unseen is None else ", ".join(options.unseen) or "none"
        st.text_input("Marks for unseen", marks or "", placeholder="Guess; or: -1, 99", **bound("unseen", _marks))
        ends = "{:g} to {:g}".format(*options.scale) if options.scale else ""
        st.text_input("Scale", ends, placeholder="Guess; or: 0 to 10", **bound("scale", _scale))
        ignored = [NOTHING] if options.ignore == [] else [each for each in options.ignore or () if each in columns]
        wiring = bound("ignore", lambda chosen: [each for each in chosen if each != NOTHING] if chosen else None)
        st.multiselect(
            "Ignore (matrix columns)",
            [NOTHING, *columns],
            ignored,
            lambda c: columns.get(c, NOTHING),
            placeholder=GUESS,
            **wiring,
        )
    st.toggle("Likes: every row is a like, with no rating", options.likes, **bound("likes"))


def _marks(typed: str) -> list[str] | None:
    return [] if typed.strip() == "none" else [mark.strip() for mark in typed.split(",") if mark.strip()] or None


def _scale(typed: str) -> tuple[float, float] | None:
    ends = [values.number(end) for end in typed.split("to")]
    if not typed.strip():
        return None
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        raise InputError(f"{shown(typed)} is not a scale. Write its two ends, such as: 0 to 10.")
    return ends[0], ends[1]
