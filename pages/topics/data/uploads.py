"""A place for files, with the switches set for them. Both outlive a visit to another page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from pages.kit import files, visit, waiting
from pages.kit.files import Problem
from pages.kit.session.visit import Perishable, T
from recsys_core.data.reading import File, Options
from recsys_core.data.reading.layouts.base import Reading
from recsys_core.data.sources import Sent, opened
from recsys_core.messages import InputError

SHOWN_ROWS, SHOWN_COLUMNS = 5, 40


@dataclass(frozen=True)
class Seen:
    """What could be seen of a table, which the switches need most when reading fails."""

    members: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    cells: list[list[str]] = field(default_factory=list)  # the first of each of the first columns
    layout: str = ""
    roles: dict[str, int] = field(default_factory=dict)
    ignored: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, reading: Reading) -> Self:
        return cls(
            [file.name for file in reading.files],
            reading.table.headings,
            [[cell[:80] for cell in each.head[:SHOWN_ROWS]] for each in reading.table.columns[:SHOWN_COLUMNS]],
            reading.layout,
            {role: column.position for role, column in reading.roles.items()},
            [column.position for column in reading.ignored],
        )


@dataclass
class Upload:
    files: list[File] = field(default_factory=list)
    options: Options = field(default_factory=Options)
    seen: Seen = field(default_factory=Seen)
    problem: Problem | None = None
    answered: Problem | None = None  # which of several models to score
    is_corrected: bool = False
    is_example: bool = False
    is_lent: bool = False  # nobody chose it for this place: it is the other place's file, which has both columns
    good: "Upload | None" = None  # as it was when it was last read

    @property
    def name(self) -> str:
        return ", ".join(file.name for file in self.files)

    @property
    def answer(self) -> object:
        """None if the switch has been set otherwise since."""
        chosen = self.answered and getattr(self.options, self.answered.switch)
        return chosen if self.answered and chosen in self.answered.choices else None

    @property
    def label(self) -> str:
        """With the sheet and the model that were read, if it has several."""
        parts = self.seen.members[:1] if len(self.seen.members) > 1 else []
        if self.answered and self.answer is not None and self.answered.switch != "member":
            parts.append(self.answered.words(self.answer))
        return f"{self.name} ({', '.join(parts)})" if parts else self.name

    def take(self, files: list[File], is_example: bool = False, is_lent: bool = False) -> None:
        vars(self).update(vars(Upload(files, is_example=is_example, is_lent=is_lent, good=self.good)))

    def go_back(self) -> None:
        vars(self).update(vars(self.good or Upload()), good=self.good)

    @contextmanager
    def reading(self, purpose: str) -> Iterator[Reading]:
        found, sent = None, Sent(self.files)
        try:
            with opened(sent, self.options, purpose) as found:
                yield found
        except InputError as error:
            self.problem = Problem.of(error)
            raise
        finally:
            self.seen = Seen.of(found) if found else Seen(sent.members)


@dataclass
class News:
    """Whether there is an answer that the visitor has not been shown."""

    is_fresh: bool = False


def example(name: str) -> File:
    """A small made-up file, to try the page with and to copy the layout from."""
    return File.at(Path(__file__).parent / "examples" / name)


def kept(name: str) -> Upload:
    return visit.memory(Upload, name)


def read_in_turn(names: tuple[str, ...], read: Callable[..., T], use: Callable[[T], None]) -> None:
    """Reading can take a gigabyte, so it is a job like any other. It gets copies, since a newer one may overtake it."""
    for name in names:
        kept(name).problem = None
    key, copies = object(), [replace(kept(name)) for name in names]

    def finish() -> None:
        try:
            use(waiting.result(f"reading-{names}", key, waiting.in_one_step(lambda: read(*copies)), doing="Reading"))
            for copy in copies:
                copy.good = replace(copy, good=None)
        except InputError:  # which the copy at fault has noted
            visit.memory(News).is_fresh = True
            if visit.current().topic.name != "data":
                visit.current().problems.append("Your file could not be read. The page Your data says why.")
        for name, copy in zip(names, copies):  # a switch may have been refused meanwhile
            vars(kept(name)).update(vars(copy), problem=kept(name).problem or copy.problem)

    visit.current().unread[names[0]] = finish
    visit.current().perishable.add(Perishable.files)


def put(name: str, arrived: list[File], is_example: bool = False) -> None:
    kept(name).take(arrived, is_example)
    visit.memory(News).is_fresh = True
    visit.remount()


def uploader(name: str, label: str, read: Callable[[], None], several: bool = False) -> None:
    def take(arrived: list[File]) -> None:
        put(name, arrived)
        read()

    files.uploader(name, label, take, several)
