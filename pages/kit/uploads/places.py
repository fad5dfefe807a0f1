"""A place for files, with the switches set for them. Both outlive a visit to another page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

import streamlit as st

from pages.kit import files, text
from pages.kit.jobs import waiting
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.kit.session.visit import T
from recsys_core import InputError, Ratings
from recsys_core.reading.files.archive import File
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.options import LISTS, MATRICES, Options
from recsys_core.reading.questions import Choice, ReadProblem, ReadQuestion, problem_of
from recsys_core.reading.ratings.scales import relevance_question
from recsys_core.reading.sources import UploadedFiles, opened

SHOWN_ROWS, SHOWN_COLUMNS = 5, 40
_ABOUT_COLUMNS = ("user", "item", "rating", "score", "rank", "time", "ignore", "ignore_rows")

Change = Callable[..., None]  # sets switches, given as keywords, and reads the file again


@dataclass(frozen=True)
class Seen:
    """What could be seen of a table. It is kept in place of the table, and also when reading fails."""

    members: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    cells: list[list[str]] = field(default_factory=list)  # the first of each of the first columns
    layout: str = ""
    roles: dict[str, int] = field(default_factory=dict)
    ignored: list[int] = field(default_factory=list)
    gap_marks: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    about_titles: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, reading: Reading) -> Self:
        columns, named = reading.table.columns, reading.options.ignore or ()
        ignored = [each for each in columns if each in reading.ignored or {each.heading, each.position} & {*named}]
        return cls(
            [file.name for file in reading.files],
            reading.table.headings,
            [[cell[:80] for cell in each.head[:SHOWN_ROWS]] for each in columns[:SHOWN_COLUMNS]],
            reading.layout,
            {role: column.position for role, column in reading.roles.items()},
            [column.position for column in ignored],
            reading.gap_marks,
            reading.losses,
            reading.about_titles,
        )

    @property
    def is_matrix(self) -> bool:
        return self.layout in MATRICES

    @property
    def is_lists(self) -> bool:
        return self.layout in LISTS

    def label(self, position: int) -> str:
        """Return a column's heading, cut to fit a button. A form's long question ends in the film's name."""
        words = " ".join(self.headings[position].split()) or f"Column {position + 1}"
        if len(words) > 36 and words.endswith("]"):
            words = words[words.rfind("[") + 1 : -1]
        return words if len(words) <= 36 else f"{words[:16]}…{words[-18:]}"


@dataclass
class Upload:
    files: list[File] = field(default_factory=list)
    options: Options = field(default_factory=Options)
    seen: Seen = field(default_factory=Seen)
    problem: ReadProblem | None = None
    models: ReadQuestion | None = None  # which of several models to score, once that has been answered
    is_corrected: bool = False  # under "Change how it is read", which then stays open
    is_example: bool = False
    is_lent: bool = False  # nobody chose it for this place: it is the other place's file, which has both columns
    is_left_over: bool = False  # a file of titles that came before the ratings in use
    good: "Upload | None" = None  # as it was when it was last read

    @property
    def name(self) -> str:
        return ", ".join(file.name for file in self.files)

    @property
    def model(self) -> Choice | None:
        """Return the model that is scored. None if the switches have been set otherwise since."""
        choices = self.models.choices if self.models else ()
        return next((each for each in choices if replace(self.options, **each.switches) == self.options), None)

    @property
    def label(self) -> str:
        """Return the name, with the sheet and the model that were read, if it has several."""
        parts = self.seen.members[:1] if len(self.seen.members) > 1 else []
        if self.model and self.model.meaning not in parts:
            parts.append(self.model.meaning)
        return f"{self.name} ({', '.join(parts)})" if parts else self.name

    def take(self, files: list[File], is_example: bool = False, is_lent: bool = False) -> None:
        vars(self).update(vars(Upload(files, is_example=is_example, is_lent=is_lent, good=self.good)))

    def go_back(self) -> None:
        vars(self).update(vars(self.good or Upload()), good=self.good)

    def set(self, **switches: Any) -> None:
        """Which column is what does not carry over to another table, or to another layout."""
        if switches.keys() & {"member", "separator", "layout"}:
            switches = dict.fromkeys(_ABOUT_COLUMNS) | switches
        if "scale" in switches:  # a threshold that an answer gave was meant for the scale before
            switches = {"threshold": None} | switches
        self.options = replace(self.options, **switches)

    @contextmanager
    def reading(self, purpose: str) -> Iterator[Reading]:
        found, sent = None, UploadedFiles(self.files)
        try:
            with opened(sent, self.options, purpose) as found:
                yield found
        except InputError as error:
            self.problem = problem_of(error)
            raise
        finally:
            self.seen = Seen.of(found) if found else Seen(sent.members)


@dataclass
class News:
    """Whether there is an answer that the visitor has not been shown."""

    is_fresh: bool = False


def kept(name: str) -> Upload:
    return visit.memory(Upload, name)


def settled(ratings: Ratings) -> Ratings:
    """Return the ratings, or ask what is relevant. Python asks only when a metric needs it, but a page asks at once."""
    if ratings.scale.is_in_doubt:
        raise relevance_question(ratings, lambda top: {"scale": (ratings.scale.low, top)})
    return ratings


def changer(name: str, read: Callable[[], None]) -> Change:
    def change(**switches: Any) -> None:
        kept(name).set(**switches)
        read()

    return change


def read_in_turn(
    names: tuple[str, ...], read: Callable[..., T], use: Callable[[T], None], lost_as: Perishable = Perishable.files
) -> None:
    """Reading can take a gigabyte, so it is a job like any other. It gets copies, since a newer one may overtake it."""
    for name in names:
        kept(name).problem = None
    key, copies, page = object(), [replace(kept(name)) for name in names], visit.current().topic

    def finish() -> None:
        try:
            use(waiting.result(f"reading-{names}", key, waiting.in_one_step(lambda: read(*copies)), doing="Reading"))
            for copy in copies:
                copy.good = replace(copy, good=None)
        except InputError:  # which the copy at fault has noted
            visit.memory(News).is_fresh = True
            if visit.current().topic != page:
                visit.current().problems.append(f"Your file is not in use yet. The page {page.label} says why.")
        for name, copy in zip(names, copies):  # a switch may have been refused meanwhile
            vars(kept(name)).update(vars(copy), problem=kept(name).problem or copy.problem)

    visit.current().unread[names[0]] = finish
    visit.note_perishable(lost_as)


def put(name: str, arrived: list[File], is_example: bool = False) -> None:
    kept(name).take(arrived, is_example)
    visit.memory(News).is_fresh = True
    visit.renew_widgets()


def uploader(name: str, label: str, read: Callable[[], None], several: bool = False) -> None:
    def take(arrived: list[File]) -> None:
        put(name, arrived)
        read()

    files.uploader(name, label, take, several)


def reveal(key: str) -> None:
    """Scroll to the container with this key, if it has news."""
    with st.container():
        if (news := visit.memory(News)).is_fresh:
            text.reveal(key)
            news.is_fresh = False
