"""Reads the three tables that a reader types: the ratings, the users' vectors and the films' vectors.

model = read_tables(ratings=[("Ann", 4)], user_vectors=[("Ann", 1, 2)], film_vectors=[("Up", 3, 0.5)])
model.scores    # [[4.0]], since 1 x 3 + 2 x 0.5 = 4
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from recsys_core.arrays import Flags, Floats
from recsys_core.data import Scale
from recsys_core.messages import InputError

TypedTable = Sequence[Sequence[Any]]  # each row is a name, and then cells that should hold a number
Cell = tuple[int, int]  # a place in the rating matrix: the index of a user, and the index of a film

FACTORS = ("Factor 1", "Factor 2")
GAPS = (None, "-")  # an empty cell and a dash both mean that the user has not rated the film
LARGEST_FACTOR = 10  # a typed factor must be from -10 to 10


@dataclass(frozen=True)
class Factorisation:
    """A rating matrix, and the vectors that should predict it."""

    users: Sequence[str]
    films: Sequence[str]
    ratings: Floats  # a row for each user and a column for each film, with NaN where there is no rating
    U: Floats  # a row for each user
    V: Floats  # a row for each film

    @property
    def is_rated(self) -> Flags:
        return ~np.isnan(self.ratings)

    @property
    def scores(self) -> Floats:
        """The dot product of every user's vector with every film's vector."""
        return self.U @ self.V.T

    @property
    def errors(self) -> Floats:
        """Each score minus its rating, with NaN where there is no rating."""
        return self.scores - self.ratings

    def rmse(self, among: Flags | None = None) -> float:
        """Return the root mean squared error of the flagged ratings, or of all ratings."""
        counted = self.is_rated if among is None else among
        return math.sqrt(np.mean(self.errors[counted] ** 2))

    def name_of(self, cell: Cell) -> str:
        """Return words such as "Ann and Alien"."""
        user, film = cell
        return f"{self.users[user]} and {self.films[film]}"


def flagged_cells(flags: Flags) -> list[Cell]:
    """Return the cells whose flag is set, row by row."""
    return [(int(user), int(film)) for user, film in np.argwhere(flags)]


def read_tables(ratings: TypedTable, user_vectors: TypedTable, film_vectors: TypedTable) -> Factorisation:
    """Return the typed tables as arrays, or raise InputError if a cell cannot be used."""
    users = [row[0] for row in user_vectors]
    films = [row[0] for row in film_vectors]
    return Factorisation(
        users, films, read_ratings(ratings, films), _read_vectors(user_vectors), _read_vectors(film_vectors)
    )


def read_ratings(table: TypedTable, films: Sequence[str]) -> Floats:
    """Return the rating matrix, or raise InputError if a cell cannot be used or if there is no rating."""
    rows = []
    for user, *cells in table:
        rows.append([read_rating(cell, f"The cell of {user} and {film}") for film, cell in zip(films, cells)])
    matrix = np.array(rows, dtype=float)
    if np.isnan(matrix).all():
        raise InputError("There is no rating to learn from. Type one from 0 to 5, or press Reset.")
    return matrix


def read_rating(cell: Any, where: str) -> float:
    """Return a typed rating, or NaN for a missing one. Raise InputError if it is neither. `where` names the cell."""
    if cell in GAPS:
        return math.nan
    Scale().check(where, cell)
    return float(cell)


def is_rating_or_gap(cell: object) -> bool:
    stars = Scale()
    return cell in GAPS or (isinstance(cell, int | float) and stars.low <= cell <= stars.high)


def is_factor(cell: object) -> bool:
    return isinstance(cell, int | float) and abs(cell) <= LARGEST_FACTOR


def _read_vectors(table: TypedTable) -> Floats:
    for name, *cells in table:
        for heading, cell in zip(FACTORS, cells):
            if not is_factor(cell):
                raise InputError(
                    f"{heading} of {name} must be a number from -{LARGEST_FACTOR} to {LARGEST_FACTOR}. "
                    "Type one such as 0.5."
                )
    return np.array([cells for _, *cells in table], dtype=float)
