"""Trains xCLiMF on a matrix that is small enough to follow by hand, and stops after a chosen number of updates.

The reader types three tables: the ratings of a few users for the items A to D, and the starting vectors of the users
and of the items. Each vector has two numbers, so that it can be drawn. An update moves one vector. `walk` returns the
last update as a worked calculation, whose steps `walkthrough_steps.py` writes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Scale
from recsys_core.messages import InputError
from recsys_core.recommenders.xclimf import plain
from recsys_core.recommenders.xclimf.walkthrough_steps import ITEMS, exact_if_short, update_steps
from recsys_core.worked import Worked, printing

TypedTable = Sequence[Sequence[Any]]  # each row is a name, and then cells that should hold a number or None

OBJECTIVE = r"F = \sum_i R_i \Bigl[ \log \sigma(f_i) + \sum_j \log\bigl(1 - R_j\,\sigma(f_j - f_i)\bigr) \Bigr]"
LARGEST_START = 10  # a typed number of a starting vector must be from -10 to 10
LARGEST_FACTOR = 1e3  # beyond this, training has diverged


@dataclass(frozen=True)
class TrainingPath:
    """Where the vectors have been, for a chart to draw, and some facts about the last update."""

    path: list[tuple[Floats, Floats]]  # the users' and the items' vectors at the start, then after each update
    moved: Floats  # the vector that the last update moved
    per_epoch: int  # how many updates make an epoch
    name: str  # whose vector the last update moved, such as "user 1" or "item B"
    loss_before: float  # before the last update


def walk(
    ratings: TypedTable, user_factors: TypedTable, item_factors: TypedTable, rate: float, penalty: float, updates: int
) -> Worked[TrainingPath]:
    """Train for this number of `updates`, and return the last update as a calculation with all its steps.

    The calculation's result is the loss after that update. Its table has the vectors as they were before it. Raise
    InputError if a typed table cannot be used, or if training diverges.
    """
    users = _read_ratings(ratings)
    U = _read_vectors(user_factors, "user")
    V = _read_vectors(item_factors, "item")

    path = [(U.copy(), V.copy())]
    training = _endless_updates(users, U, V, rate, penalty)
    for number in range(1, updates + 1):
        update = next(training)
        is_in_range = np.abs(update.moved).max() <= LARGEST_FACTOR  # False for NaN too
        if not is_in_range:
            raise InputError(f"Training diverged at update {number}. Lower the learning rate, or go back.")
        path.append((U.copy(), V.copy()))

    U_before, V_before = path[-2]
    training_path = TrainingPath(
        path=path,
        moved=update.moved,
        per_epoch=sum(1 + len(items) for items, _ in users),  # one for each user, and one for each rating
        name=_name_of_moved(update, users),
        loss_before=plain.loss(users, U_before, V_before, penalty),
    )
    return Worked(
        name=f"Loss after update {updates}",
        exact=plain.loss(users, U, V, penalty),
        formula=OBJECTIVE,
        steps=update_steps(update, users[update.user], U_before, V_before, rate, penalty),
        table=_table_of_vectors(U_before, V_before),
        intermediates=training_path,
    )


def _endless_updates(
    users: list[plain.UserRatings], U: Floats, V: Floats, rate: float, penalty: float
) -> Iterator[plain.VectorUpdate]:
    """Yield the updates of one epoch after another. U and V are changed in place."""
    while True:
        yield from plain.epoch(users, U, V, rate, penalty)


def _read_ratings(table: TypedTable) -> list[plain.UserRatings]:
    """Return each user's rated items and their relevances, or raise InputError if a row cannot be used."""
    five_stars = Scale()
    users = []
    for name, *cells in table:
        stars = {item: cell for item, cell in enumerate(cells) if cell is not None}
        if not stars:
            raise InputError(f"User {name} has no rating. Give each user at least one, or press Reset.")
        for item, rating in stars.items():
            five_stars.check(f"User {name}, item {ITEMS[item]},", rating)
        items = np.array(list(stars))
        relevances = five_stars.relevance(np.array(list(stars.values()), dtype=float))
        users.append((items, relevances))
    return users


def _read_vectors(table: TypedTable, noun: str) -> Floats:
    """Return the starting vectors of the users or of the items, or raise InputError if a cell cannot be used."""
    vectors = []
    for name, *cells in table:
        for cell in cells:
            if not isinstance(cell, int | float) or abs(cell) > LARGEST_START:
                raise InputError(
                    f"The starting vector of {noun} {name} needs two numbers from -{LARGEST_START} to {LARGEST_START}. "
                    "Fill them in."
                )
        vectors.append(cells)
    return np.array(vectors, dtype=float)


def _name_of_moved(update: plain.VectorUpdate, users: list[plain.UserRatings]) -> str:
    """Return whose vector the update moved, such as "user 1" or "item B"."""
    if update.place is None:  # otherwise it is the place of the moved item among those that the user rated
        return f"user {update.user + 1}"
    items, _ = users[update.user]
    return f"item {ITEMS[items[update.place]]}"


def _table_of_vectors(U: Floats, V: Floats) -> dict[str, list[str]]:
    """Return the columns of a table with a row for each user, and then a row for each item."""
    user_names = [f"User {u + 1}" for u in range(len(U))]
    item_names = [f"Item {letter}" for letter in ITEMS]
    vectors = np.vstack([U, V])
    # `printing.plain` writes a number as plain text, not LaTeX. It has nothing to do with the module `plain` above.
    return {
        "Vector": user_names + item_names,
        "x": [printing.plain(exact_if_short(x)) for x in vectors[:, 0]],
        "y": [printing.plain(exact_if_short(y)) for y in vectors[:, 1]],
    }
