"""A lecture as the lecturer wrote it. Nothing here is worked out yet, and an entry may be unfinished."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from recsys_core.metrics.base import DISCOUNTS, GAINS, TIES
from recsys_core.metrics.base.ranked_list import TIE_RULES

UNTITLED = "My lecture"
NAME_PART_BYTES = 60  # of a title or a student, in a file's name. Course sites add more in front of it


def name_part(text: str) -> str:
    """Return the first words of a text for a file's name on any system: "Week 3: AP" gives "Week-3-AP"."""
    composed = unicodedata.normalize("NFC", text)
    kept = "".join(character if unicodedata.category(character)[0] in "LMN" else " " for character in composed)
    joined = "-".join(kept.split())
    return joined.encode()[:NAME_PART_BYTES].decode(errors="ignore").rstrip("-")


def file_stem(title: str) -> str:
    """Return how the name of a lecture's file, or of one of its exports, starts."""
    return name_part(title) or "lecture"


@dataclass(frozen=True)
class LectureConvention:
    """A choice that a lecture can make once, for all of its examples and exercises."""

    label: str
    options: Mapping[str, str]  # what the file says, and what the reader sees


CONVENTIONS = {
    "discount": LectureConvention("Discount", DISCOUNTS),
    "gain": LectureConvention("Gain", GAINS),
    "threshold": LectureConvention("Relevance threshold", {"3": "3", "3.5": "3.5", "4": "4"}),
    "ties": LectureConvention("Ties", {rule: TIE_RULES[rule] for rule in TIES}),
}


@dataclass(frozen=True)
class Option:
    """One of the answers that a multiple-choice question offers."""

    words: str  # one line of Markdown
    is_right: bool = False


@dataclass(frozen=True)
class LectureEntry:
    """One part of a lecture. It has at most one of `link`, `answer` and `options`. With none, it is words alone."""

    title: str = ""  # one line of plain text
    words: str = ""  # in Markdown
    link: str = ""  # to a page of the app, such as "/ndcg?list=3,2,1"
    answer: str | None = None  # the number that answers the lecturer's own question, as it was typed
    options: tuple[Option, ...] = ()
    explanation: str = ""  # of the answer, if the entry is a question. It is in Markdown
    line: int = field(default=0, compare=False)  # of the file, at which the link, the answer or the options stand

    @property
    def is_own_question(self) -> bool:
        return self.answer is not None or bool(self.options)


@dataclass(frozen=True)
class Lecture:
    title: str = UNTITLED  # one line of plain text
    words: str = ""  # that introduce it, in Markdown
    conventions: tuple[tuple[str, str], ...] = ()  # pairs such as ("discount", "trec")
    entries: tuple[LectureEntry, ...] = ()

    def with_entry(self, index: int, entry: LectureEntry) -> Self:
        """Return a copy in which this entry replaces the one at `index`."""
        return replace(self, entries=(*self.entries[:index], entry, *self.entries[index + 1 :]))

    def inserted(self, index: int, entry: LectureEntry) -> Self:
        """Return a copy that has this entry before the one at `index`."""
        return replace(self, entries=(*self.entries[:index], entry, *self.entries[index:]))

    def without(self, index: int) -> Self:
        return replace(self, entries=(*self.entries[:index], *self.entries[index + 1 :]))

    def moved(self, index: int, new_index: int) -> Self:
        return self.without(index).inserted(new_index, self.entries[index])
