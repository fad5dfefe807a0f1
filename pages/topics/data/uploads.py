"""A place for files, and the switches that correct how they are read. Both outlive a visit to another page."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import streamlit as st

from pages.kit import files, text, visit, waiting
from pages.kit.session.visit import Perishable, T
from recsys_core.data.reading import File, Options, archive, ratings, values
from recsys_core.data.reading.options import SEPARATORS
from recsys_core.messages import InputError, shown

GUESS, NOTHING = "Guess", "Nothing"
ENCODINGS = "utf-8 utf-16 cp1252 cp1250 cp1251 cp1253 cp1254 mac-roman cp932 gb18030 cp949"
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
    in_use: str = ""  # the name of the last file that could be read

    def take(self, files: list[File]) -> None:
        self.files, self.options = files, Options()

    def unpacked(self) -> list[File]:
        """Also takes a look at the table, which the switches need most when reading fails."""
        self.members, self.columns, self.first_rows = [], [], {}
        files = archive.by_likelihood([inner for file in self.files for inner in archive.unpack(file)])
        self.members = [file.name for file in files]
        with suppress(InputError):
            sheet = ratings.open_sheet(files, self.options, [])
            for number, (heading, cells) in enumerate(zip(sheet.headings, sheet.head), 1):
                self.columns.append(f"{number}: {heading or cells[0]}")
                if number <= 12:
                    self.first_rows[f"{number}: {heading}".rstrip(": ")] = cells[:5]
        return files


def as_labelled(message: str) -> str:
    """The reader names its switches as Python has them."""
    return (
        message.replace("set likes=True", "switch on Likes")
        .replace("zero_is_unseen", "'Zero is unseen'")
        .replace("unseen to an empty list", "'Marks for unseen' to none")
        .replace("under unseen", "under 'Marks for unseen'")
    )


def example(name: str) -> File:
    """A small made-up file, to try the page with and to copy the layout from."""
    return File.at(Path(__file__).parent / "examples" / name)


def kept(name: str) -> Upload:
    return visit.memory(Upload, name)


def read_in_turn(names: tuple[str, ...], read: Callable[..., T], use: Callable[[T], None]) -> None:
    """Reading can take a gigabyte, so it is a job like any other. It gets copies, since a newer one may overtake it."""
    key, copies = object(), [replace(kept(name)) for name in names]
    for name in names:
        kept(name).problem = ""

    def finish() -> None:
        try:
            use(waiting.result(f"reading-{names}", key, waiting.in_one_step(lambda: read(*copies)), doing="Reading"))
        except InputError as problem:
            kept(names[0]).problem = str(problem)
            if visit.current().topic.name != "data":
                visit.current().problems.append("Your file could not be read. The page Your data says why.")
        for name, copy in zip(names, copies):
            vars(kept(name)).update(vars(copy), problem=kept(name).problem)  # a switch may have been refused meanwhile

    visit.current().unread[names[0]] = finish
    visit.current().perishable.add(Perishable.files)


def uploader(name: str, label: str, read: Callable[[], None], several: bool = False) -> None:
    def take(arrived: list[File]) -> None:
        kept(name).take(arrived)
        visit.remount()
        read()

    files.uploader(name, label, take, several)


def switches(name: str, read: Callable[[], None], *, scores: bool = False) -> None:
    """`scores` is for a table of predictions, which has fewer."""
    upload = kept(name)
    columns: dict[Any, str] = dict(enumerate(upload.columns))

    def bound(option: str, convert: Callable[[Any], Any] = lambda value: value) -> dict[str, Any]:
        key = visit.key("switch", name, option)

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
    with text.row(align="top", key=f"switches-{name}"):
        if len(upload.members) > 1:
            choose("member", "Member of the archive", {member: member for member in upload.members})
        choose("encoding", "Encoding", {encoding: encoding for encoding in ENCODINGS.split()})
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
        if name == "ratings":
            choose("time", "Time column", columns)
        choose("zero_is_unseen", "Zero is unseen", YES_NO)
        marks = None if options.unseen is None else ", ".join(options.unseen) or "none"
        st.text_input("Marks for unseen", marks or "", placeholder="Guess; or: -1, 99", **bound("unseen", _marks))
        ends = "{:g} to {:g}".format(*options.scale) if options.scale else ""
        st.text_input("Scale", ends, placeholder="Guess; or: 0 to 10", **bound("scale", _scale))
        ignored = [NOTHING] if options.ignore == [] else [each for each in options.ignore or () if each in columns]
        wiring = bound("ignore", lambda chosen: [each for each in chosen if each != NOTHING] if chosen else None)
        names = {NOTHING: NOTHING} | columns
        st.multiselect("Ignore (matrix columns)", names, ignored, names.__getitem__, placeholder=GUESS, **wiring)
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
