"""A survey: the lecturer lists some items, and each student gives each item 1 to 5 stars, or skips it.

Students are known by their seat, which is a number that the room gives them when they join. For example:

    Survey(1, items=("Up", "Alien"), stars={1: (5, 0), 2: (3, 4)})    # the student in seat 1 skipped Alien
"""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from recsys_core import limits
from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError, quoted
from recsys_core.room.results import ClassResults, StudentResult

STARS = range(1, 6)
SKIPPED = 0  # in place of a number of stars
FEWEST_ITEMS = 2
_BYTE_ORDER_MARK = "\ufeff"  # an invisible character that some programs put at the start of a text


def read_items(text: str) -> tuple[str, ...]:
    """Return the items that the lecturer listed, one to a line or to a cell of a pasted row, or raise InputError."""
    text = unicodedata.normalize("NFC", text)  # so that an accented letter is always stored in one way
    lines = text.replace(_BYTE_ORDER_MARK, "").replace("\t", "\n").splitlines()
    items = [" ".join(line.split()) for line in lines if line.strip()]  # "  Toy   Story " gives "Toy Story"
    if not FEWEST_ITEMS <= len(items) <= limits.ROOM_ITEMS:
        raise InputError(
            f"List {FEWEST_ITEMS} to {limits.ROOM_ITEMS} items, one on each line. Your list has {len(items)}."
        )

    earlier_items = set()
    for item in items:
        if len(item) > limits.TITLE_CHARACTERS:
            raise InputError(
                f"{quoted(item)} is longer than the limit of {limits.TITLE_CHARACTERS} characters. Shorten it."
            )
        if item.casefold() in earlier_items:
            raise InputError(f"{quoted(item)} is listed twice. Remove one of the two.")
        earlier_items.add(item.casefold())
    return tuple(items)


def student_id(seat: int) -> str:
    """Return the user id under which this seat's ratings are stored."""
    return f"Student {seat}"


@dataclass(frozen=True)
class SurveyView:
    """What one student may know of a survey. It has nobody else's ratings."""

    number: int  # of the survey
    items: Sequence[str]
    own: Sequence[int]  # this student's stars for each item, or SKIPPED
    is_open: bool
    is_worked_out: bool  # whether the class's results are ready
    result: StudentResult | None  # None until they are, and for a student who rated nothing


@dataclass(frozen=True)
class Survey:
    """The items with their ratings so far. It is never changed: a new rating makes a new Survey."""

    number: int  # each rating is sent with it, so that a late rating is not counted for the next survey
    items: tuple[str, ...]
    stars: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # by seat: the stars for each item, or SKIPPED
    is_open: bool = True
    results: ClassResults | None = None  # once the survey has ended and they have been worked out

    def stars_of(self, seat: int) -> tuple[int, ...]:
        """Return one student's stars for each item."""
        nothing_rated = (SKIPPED,) * len(self.items)
        return self.stars.get(seat, nothing_rated)

    def with_rating(self, seat: int, item: int, stars: int) -> "Survey":
        """Return the survey with this student's stars for the item at this index, in place of any that they gave."""
        row = list(self.stars_of(seat))
        row[item] = stars
        return replace(self, stars={**self.stars, seat: tuple(row)})

    @property
    def rows(self) -> dict[int, tuple[int, ...]]:
        """The stars of those who have rated anything, by seat, in the order in which they began."""
        return {seat: row for seat, row in self.stars.items() if any(row)}  # SKIPPED is 0, which counts as False

    def ratings(self) -> Ratings:
        """Return the ratings, without the items that nobody rated. Raise InputError if there are none."""
        rows = self.rows
        if not rows:
            raise InputError("Nobody has rated anything yet. Wait for the first rating.")
        matrix = np.array(list(rows.values()), dtype=float)  # students by items
        # SKIPPED is 0, so the cells that are not 0 are the ratings.
        rated_items = np.flatnonzero(matrix.any(axis=0))
        matrix = matrix[:, rated_items]
        user_index, item_index = np.nonzero(matrix)
        return Ratings(
            users=[student_id(seat) for seat in rows],
            items=[self.items[item] for item in rated_items],
            user_index=user_index.astype(np.int64),
            item_index=item_index.astype(np.int64),
            values=matrix[user_index, item_index],
            scale=Scale(),
        )

    def seen_from(self, seat: int) -> SurveyView:
        """Return what the student in this seat may know."""
        return SurveyView(
            number=self.number,
            items=self.items,
            own=self.stars_of(seat),
            is_open=self.is_open,
            is_worked_out=self.results is not None,
            result=self.results.students.get(student_id(seat)) if self.results else None,
        )
