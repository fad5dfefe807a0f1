"""The small matrix that the page Training opens on, and what its cells mean.

A row is a user's name, and then a cell for each film. A cell is one of these:

    None    not rated
    4       a rating to train on
    "4*"    a test rating, which is held out: hidden from training
    "four"  a mistake, as is a rating outside the scale. It is kept as typed, and is left out of training
"""

from collections.abc import Sequence

import numpy as np

from pages.kit.state import Cells, as_typed
from recsys_core import InputError, Ratings, notation
from recsys_core.data import Scale
from recsys_core.messages import distinct_names, quoted
from recsys_core.splits import Split
from recsys_core.splits.dividing import split_by

HELD_OUT = "*"
FIVE_STARS = Scale()

# Two tastes. The first four users like science fiction, and the others like romance. Each user has one of the films
# that they like held out, and dislikes two films of the other kind. All four objectives can learn from that.
FILMS = ("Alien", "Dune", "Avatar", "Gravity", "Tron", "Titanic", "Amélie", "Carol", "Ghost", "Grease")
ROWS = (
    ("Ann", 5, 4, 5, 5, "5*", 1, None, 1, None, None),
    ("Bob", 5, 5, 4, "5*", 4, None, 1, None, 1, None),
    ("Cy", 4, 5, "5*", 5, 5, None, None, 1, None, 1),
    ("Dee", 5, "4*", 5, 5, 5, 1, None, None, 1, None),
    ("Eva", 1, None, 1, None, None, "5*", 5, 4, 5, 5),
    ("Finn", None, 1, None, 1, None, 5, "4*", 5, 4, 5),
    ("Gus", None, None, 1, None, 1, 4, 5, "5*", 5, 5),
    ("Hana", None, 1, None, None, 1, 5, 4, 5, "5*", 5),
)


def is_held_out(cell: object) -> bool:
    return isinstance(cell, str) and cell.endswith(HELD_OUT)


def text_of(cell: object) -> str:
    """Return what a cell shows: its rating or its mistake, without the mark for held out."""
    return as_typed(cell).removesuffix(HELD_OUT)


def rating_of(cell: object) -> float | None:
    """Return a cell's rating, held out or not. Return None if it is empty or has a mistake."""
    rating = notation.number(text_of(cell)) if isinstance(cell, str) else cell
    if isinstance(rating, int | float) and FIVE_STARS.low <= rating <= FIVE_STARS.high:
        return float(rating)
    return None


def is_mistake(cell: object) -> bool:
    return cell is not None and rating_of(cell) is None


def user_names(rows: Cells) -> list[str]:
    return distinct_names([row[0] for row in rows], "User")


def film_names(films: Sequence[str | None]) -> list[str]:
    return distinct_names(films, "Film")


def first_mistake(films: Sequence[str | None], rows: Cells) -> str:
    """Return a sentence on the first cell that holds no rating and is not empty, or "" if there is none."""
    for user, row in zip(user_names(rows), rows):
        for film, cell in zip(film_names(films), row[1:]):
            if is_mistake(cell):
                return (
                    f"{user} has {quoted(text_of(cell))} for {film}. This is not a valid rating, so it is not used. "
                    f"Type a rating from {FIVE_STARS}, or empty the cell."
                )
    return ""


def as_split(films: Sequence[str | None], rows: Cells, seed: int, is_in_table_order: bool) -> Split:
    """Return the matrix as a training set and a test set. Raise InputError if no user has some of both.

    The users and films are listed in the order of the table, or else in the order of their first ratings, as they
    would be in a file. The order decides which random start each one gets.
    """
    users = user_names(rows)
    items = film_names(films)
    rated = []  # a user, a film and a cell for each rating
    for user, row in zip(users, rows):
        rated += [(user, film, cell) for film, cell in zip(items, row[1:]) if rating_of(cell) is not None]
    trained_users = {user for user, _, cell in rated if not is_held_out(cell)}
    if not trained_users:
        raise InputError("The matrix has no ratings to train on. Type some ratings, or press Reset.")
    if not any(is_held_out(cell) and user in trained_users for user, _, cell in rated):
        raise InputError(
            "No user has both a training rating and a test rating, so the model cannot be tested. "
            "Click a rating of a user who has several ratings, and tick Test rating."
        )

    if not is_in_table_order:
        users = list(dict.fromkeys([user for user, _, _ in rated] + users))  # without repeats
        items = list(dict.fromkeys([film for _, film, _ in rated] + items))
    ratings = Ratings(
        users,
        items,
        user_index=np.array([users.index(user) for user, _, _ in rated]),
        item_index=np.array([items.index(film) for _, film, _ in rated]),
        values=np.array([rating_of(cell) for _, _, cell in rated]),
        scale=FIVE_STARS,
    )
    is_training = np.array([not is_held_out(cell) for _, _, cell in rated])
    return split_by(ratings, is_training, "Held out by hand", seed)
