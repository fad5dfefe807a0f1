"""What a reader can change in the lesson on neighbours."""

import math
from collections.abc import Mapping
from typing import Any, Self

from pydantic import model_validator

from pages.kit.lesson.example import Example
from pages.kit.lesson.settings import LessonSettings
from pages.kit.state import BrowserState, TableState, as_typed, choice, default, number
from pages.kit.table import cells
from pages.topics.neighbours import pasting
from pages.topics.neighbours.pasting import ASKED, PastedMatrix
from recsys_core import InputError, limits
from recsys_core.data import Scale
from recsys_core.experiments.neighbours.matrix import Position, RatingMatrix
from recsys_core.experiments.neighbours.method import NeighbourMethod
from recsys_core.messages import distinct_names

SIDE = limits.NEIGHBOURS_SIDE
LARGEST_RATING = 1_000  # in size, as in the lesson on MAE
USUAL_TOPS = (5, 7, 10, 100, LARGEST_RATING)

# These ratings are the usual first example of textbooks, from Jannach, Zanker, Felfernig and Friedrich (2010).
FIRST_ITEMS = ("Alien", "Brave", "Coco", "Dune", "Elf")
FIRST_ROWS = (
    ("Ann", 5, 3, 4, 4, ASKED),
    ("Bob", 3, 1, 2, 3, 3),
    ("Cy", 4, 3, 4, 3, 5),
    ("Dee", 3, 3, 1, 5, 4),
    ("Eve", 1, 5, 5, 2, 1),
)


class TypedMatrix(TableState):
    """The rating matrix as it was typed. A row is a user's name, and then a cell for each item.

    A cell is a rating, None for a missing rating, or ASKED for one that is to be predicted. Other text is a mistake.
    """

    kind = "rating-matrix"
    items: tuple[str | None, ...] = FIRST_ITEMS
    table: tuple[tuple[float | str | None, ...], ...] = FIRST_ROWS
    min_rating: float = number("Lowest rating", 1, -LARGEST_RATING, LARGEST_RATING, tip="The start of the rating scale")
    max_rating: float = number("Highest rating", 5, -LARGEST_RATING, LARGEST_RATING, tip="The end of the rating scale")

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        pasting.check_size(len(self.table), len(self.items))
        for row in self.table:
            if len(row) != 1 + len(self.items) or not isinstance(row[0], str | None):
                raise InputError("Each row of the matrix needs a user's name, and then a cell for each item.")
        return self

    def filled_with(self, pasted: PastedMatrix) -> Self:
        """Return a pasted matrix as a state. It keeps this scale, or as little more as holds its ratings."""
        users = distinct_names(pasted.users or [None for _ in pasted.rows], "User")
        items = distinct_names(pasted.items or [None for _ in pasted.rows[0]], "Item")
        rows = tuple((user, *row) for user, row in zip(users, pasted.rows))
        return self.changed(items=tuple(items), table=rows).with_scale_that_fits()

    def with_scale_that_fits(self) -> Self:
        ratings = [cell for row in self.table for cell in row[1:] if isinstance(cell, int | float)]
        lowest = min(ratings, default=self.min_rating)
        highest = max(ratings, default=self.max_rating)
        fitted = self
        if lowest < self.min_rating:
            fitted = fitted.changed(min_rating=float(max(math.floor(lowest), -LARGEST_RATING)))
        if highest > self.max_rating:
            top = next((top for top in USUAL_TOPS if highest <= top), LARGEST_RATING)
            fitted = fitted.changed(max_rating=float(top))
        return fitted

    @property
    def scale(self) -> Scale:
        return Scale(self.min_rating, self.max_rating)

    @property
    def user_names(self) -> list[str]:
        return distinct_names([as_typed(row[0]) for row in self.table], "User")

    @property
    def item_names(self) -> list[str]:
        return distinct_names(self.items, "Item")

    def fault(self, cell: object) -> str:
        """Return what is wrong with a cell, or "" if nothing is."""
        return "" if cell == ASKED else cells.fault(cell, self.scale)

    def ratings(self) -> RatingMatrix:
        """Return the matrix for the core, or raise InputError if a cell cannot be used."""
        if self.min_rating >= self.max_rating:
            raise InputError(f"The scale runs from {self.scale}. Set the highest rating above the lowest rating.")
        rows = []
        for user, row in zip(self.user_names, self.table):
            for item, cell in zip(self.item_names, row[1:]):
                if fault := self.fault(cell):
                    raise InputError(f"The cell of {user} and {item} {fault}")
            rows.append([cell if isinstance(cell, int | float) else None for cell in row[1:]])
        return RatingMatrix.of(rows, self.user_names, self.item_names)

    def marked_cell(self) -> Position:
        """Return the cell to predict until the reader chooses one: the first ?, or else the first empty cell."""
        for wanted in (ASKED, None):
            for user, row in enumerate(self.table):
                if wanted in row[1:]:
                    return user, row[1:].index(wanted)
        return 0, 0

    def as_text(self, name: str = "table") -> dict[str, list[str]]:
        return {heading: list(column) for heading, column in self.ratings().table().items()}


class NeighbourSettings(LessonSettings[TypedMatrix]):
    kind = "neighbours"
    not_undone = ("row", "column", "compared")
    by: str = choice(
        "Method",
        "user",
        {"user": "user-based", "item": "item-based"},
        "Whether the neighbours are users (rows) or items (columns)",
    )
    similarity: str = choice(
        "Similarity",
        "pearson",
        {"pearson": "Pearson", "cosine": "Cosine", "adjusted": "Adjusted cosine", "jaccard": "Jaccard"},
        "How two users, or two items, are compared",
    )
    neighbours: int | None = number(
        "Neighbours k",
        2,
        1,
        limits.LESSON_ROWS,
        empty="all",
        tip="The number of neighbours. Leave the box empty to use all of them",
    )
    means: str = choice(
        "Pearson subtracts",
        "all",
        {"all": "the mean of all ratings", "shared": "the mean of the shared ratings"},
        "Which mean is subtracted from the ratings when the Pearson correlation is calculated",
    )
    blanks: str = choice(
        "Missing ratings are",
        "skip",
        {"skip": "skipped", "zero": "counted as 0"},
        "Whether the length of a vector is calculated from the shared ratings only, or from all the ratings",
    )
    centred: bool = choice(
        "Weighted mean of",
        True,
        {True: "the deviations", False: "the ratings"},
        "A deviation is a neighbour's rating minus that neighbour's mean rating",
    )
    negatives: str = choice(
        "Negative similarities are",
        "skip",
        {"skip": "not used", "keep": "allowed", "absolute": "ranked by absolute value"},
        "Whether a user with the opposite taste can be a neighbour",
    )
    all_pairs: bool = choice(
        "Table of all pairs",
        False,
        {False: "hidden", True: "shown"},
        "The similarity of every pair of users, or of every pair of items",
    )
    # What is looked at, counted from 1. Without a row and a column, the matrix's own ? is predicted.
    row: int | None = number("row", None, 1, SIDE)
    column: int | None = number("column", None, 1, SIDE)
    compared: int | None = number("compared", None, 1, SIDE)  # the user or item whose similarity is calculated in full

    @classmethod
    def of_case(cls, table_kind: type[TypedMatrix], changes: Mapping[str, Any]) -> Self:
        """Return the settings of a case. Its `matrix` has a line for each user, and keeps the default items."""
        table = default(table_kind)
        if "matrix" in changes:
            table = table.filled_with(pasting.read(changes["matrix"])).changed(items=FIRST_ITEMS)
        return cls.read({name: value for name, value in changes.items() if name != "matrix"}).changed(case=table)

    def is_like(self, other: Self) -> bool:
        """Return whether the two are equal, apart from what is shown. A case's words are true only of its own cell."""
        return self.changed(compared=None, all_pairs=False) == other.changed(compared=None, all_pairs=False)

    def method(self) -> NeighbourMethod:
        return NeighbourMethod(
            self.by, self.similarity, self.means, self.blanks, self.neighbours, self.centred, self.negatives
        )

    def cell(self, matrix: TypedMatrix) -> Position:
        """Return the cell to predict."""
        if self.row and self.column and self.row <= len(matrix.table) and self.column <= len(matrix.items):
            return self.row - 1, self.column - 1
        return matrix.marked_cell()


class OwnNumber(BrowserState):
    """The number that a student got, as they typed it."""

    kind = "own-number"
    text: str = ""


EXAMPLE = Example(TypedMatrix, NeighbourSettings)
