"""The migration of the kind `update`, which was the example on /xclimf in the formats 1 to 3.

It held one rating matrix, its starting vectors, and the number of an update. That is now the lesson's stage Training.
The users 1 to 3 and the items A to D get names, and every number stays as it was.
"""

import math
from typing import Annotated, Any

from pages.kit.state import Cells, Columns, State, number

UPDATE = "update"

_USERS = {"1": "Ann", "2": "Bob", "3": "Cy"}
_FILMS = {"A": "Alien", "B": "Brave", "C": "Coco", "D": "Dune"}
_FACTORS = ("x", "y")
_RATINGS = (("1", 5, 3, None, None), ("2", 4, None, 5, 1), ("3", None, 2, 4, 5))
_USER_FACTORS = (("1", 1, 0.5), ("2", 0.5, -1), ("3", -0.5, 1))
_ITEM_FACTORS = (("A", 0.5, 0), ("B", 0, 0.5), ("C", -0.5, -0.5), ("D", -1, 0.5))
_FEWEST_EPOCHS = 2
_MOST_EPOCHS = 25  # enough for 150 updates, if every user has a rating


class OldUpdate(State):
    """The kind `update`, with the defaults that it had. Most bounds are checked by the states that it becomes."""

    ratings: Annotated[Cells, Columns(("User",), tuple(_FILMS), fixed=tuple(_USERS))] = _RATINGS
    user_factors: Annotated[Cells, Columns(("User",), _FACTORS, fixed=tuple(_USERS))] = _USER_FACTORS
    item_factors: Annotated[Cells, Columns(("Item",), _FACTORS, fixed=tuple(_FILMS))] = _ITEM_FACTORS
    learning_rate: float = 0.5
    regularization: float = 0.1
    step: int = number("Update", 1, low=1, high=150)
    first: float = 5
    second: float = 3
    mean: float = 4


def split_update(fields: object) -> dict[str, dict[str, Any]]:
    """Return the fields of the table and of the settings that an `update` becomes, by kind."""
    old = OldUpdate.read(fields)
    rating_count = sum(isinstance(cell, int | float) for _, *cells in old.ratings for cell in cells)
    updates_per_epoch = len(_USERS) + rating_count
    tables = {
        "table": _named(old.ratings, _USERS),
        "user_vectors": _named(old.user_factors, _USERS),
        "film_vectors": _named(old.item_factors, _FILMS),
    }
    settings = {
        "stage": "updates",
        "learning_rate": old.learning_rate,
        "regularisation": old.regularization,
        "epochs": min(max(_FEWEST_EPOCHS, math.ceil(old.step / updates_per_epoch)), _MOST_EPOCHS),
        "opened": old.step,
        "first": old.first,
        "second": old.second,
        "mean": old.mean,
    }
    return {"xclimf-tables": tables, "xclimf": settings}


def _named(rows: Cells, names: dict[str, str]) -> Cells:
    return tuple((names[label], *cells) for label, *cells in rows)
