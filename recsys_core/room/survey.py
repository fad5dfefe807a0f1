"""The items that a room rates, and its ratings."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from recsys_core import limits
from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError, quoted
from recsys_core.room.results import ClassResults, StudentResult

STARS = range(1, 6)
FEWEST_ITEMS = 2


def read_items(text: str) -> tuple[str, ...]:
    """One to a line, or to a cell of a pasted row."""
    lines = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\t", "\n").splitlines()
    items = [" ".join(line.split()) for line in lines if line.strip()]
    if not FEWEST_ITEMS <= len(items) <= limits.ROOM_ITEMS:
        raise InputError(f"List {FEWEST_ITEMS} to {limits.ROOM_ITEMS} items, one to a line. This has {len(items)}.")
    for place, item in enumerate(items):
        if len(item) > limits.TITLE_CHARACTERS:
            raise InputError(f"{quoted(item)} is past the limit of {limits.TITLE_CHARACTERS} characters. Shorten it.")
        if item.casefold() in map(str.casefold, items[:place]):
            raise InputError(f"{quoted(item)} is listed twice. Remove one.")
    return tuple(items)


def student(seat: int) -> str:
    return f"Student {seat}"


@dataclass(frozen=True)
class SurveyView:
    """What one student may know."""

    number: int
    items: Sequence[str]
    own: Sequence[int]  # 0 where skipped
    is_open: bool
    is_worked_out: bool
    result: StudentResult | None


@dataclass(frozen=True)
class Survey:
    number: int  # which a rating must quote
    items: tuple[str, ...]
    stars: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # by seat, with 0 where skipped
    is_open: bool = True
    results: ClassResults | None = None

    def of(self, seat: int) -> tuple[int, ...]:
        return self.stars.get(seat, (0,) * len(self.items))

    @property
    def rows(self) -> dict[int, tuple[int, ...]]:
        """Of those who have rated anything, in the order in which they began."""
        return {seat: row for seat, row in self.stars.items() if any(row)}

    def ratings(self) -> Ratings:
        """Without the items that nobody rated."""
        if not (rows := self.rows):
            raise InputError("Nobody has rated anything yet. Wait for the first stars.")
        matrix = np.array(list(rows.values()), dtype=float)
        rated = np.flatnonzero(matrix.any(axis=0))
        items, matrix = [self.items[item] for item in rated], matrix[:, rated]
        user, item = (np.array(each, dtype=np.int64) for each in np.nonzero(matrix))
        return Ratings(list(map(student, rows)), items, user, item, matrix[user, item], Scale())

    def seen_from(self, seat: int) -> SurveyView:
        outcome = self.results.students.get(student(seat)) if self.results else None
        return SurveyView(self.number, self.items, self.of(seat), self.is_open, self.results is not None, outcome)
