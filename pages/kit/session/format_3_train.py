"""The migration of the kind `train` from format 3.

The page opened on the MovieLens sample. Its small matrix had fixed films, and was split at random like any ratings.
Now the reader names the films, and marks each held-out rating with a star. An empty setting meant the objective's own
default, and some of those differ from today's tuned settings, so they are written out.
"""

from contextlib import suppress
from typing import Annotated, Any

import numpy as np

from pages.kit.state import Cells, Columns, State, as_typed
from recsys_core import InputError, Ratings, split
from recsys_core.data import Scale
from recsys_core.splits import METHODS

_FILMS = ("Alien", "Avatar", "Dune", "Arrival", "Amélie", "Titanic", "Casablanca", "Carol")
_MATRIX = (
    ("User 1", 5, 5, 4, 5, 1, None, None, None),
    ("User 2", 4, 5, 5, 4, None, None, 2, None),
    ("User 3", 5, 4, 4, 5, None, 1, None, None),
    ("User 4", 5, 3, 5, 4, None, None, None, 2),
    ("User 5", 4, 5, 5, 5, None, 3, None, None),
    ("User 6", None, 1, None, None, 5, 4, 5, 5),
    ("User 7", 2, None, None, None, 4, 5, 5, 4),
    ("User 8", None, None, 1, None, 5, 5, 4, 5),
    ("User 9", None, None, None, 3, 5, 4, 5, 4),
    ("User 10", None, 2, None, None, 3, 5, 4, 5),
)
_DEFAULTS_OF_ORIGINAL = {"factors": 10}
_DEFAULTS_OF_REPAIRED = {"factors": 128, "learning_rate": 0.035, "epochs": 80}


class OldTraining(State):
    """The kind `train`, with the defaults that it had. The bounds are checked by the state that it becomes."""

    data: str = "sample"
    seed: int = 0
    split: str = "given"
    given: int | None = None
    share: int = 80
    fold: int = 1
    matrix: Annotated[Cells, Columns(("User",), _FILMS)] = _MATRIX
    objective: str = "original"
    pair_term: bool = True
    factors: int | None = None
    learning_rate: float | None = None
    regularization: float | None = None
    epochs: int | None = None
    tolerance: float | None = None


def upgraded(fields: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Return the fields that give the same run in format 4, under the same kind."""
    old = OldTraining.read(fields)
    new = old.model_dump(exclude={"matrix"})
    defaults = _DEFAULTS_OF_REPAIRED if old.objective == "repaired" else _DEFAULTS_OF_ORIGINAL
    for name, value in defaults.items():
        if new[name] is None:
            new[name] = value
    was_matrix_used = old.data == "matrix" or old.matrix != _MATRIX
    if was_matrix_used:
        new |= {"films": _FILMS, "matrix": _with_held_out_marked(old), "start": "own"}
    return {"train": new}


def _with_held_out_marked(old: OldTraining) -> list[list[Any]]:
    """Return the matrix with a star after each rating that its split held out."""
    matrix = [list(row) for row in old.matrix]
    rated_cells = []
    for row, cells in enumerate(matrix):
        rated_cells += [(row, column) for column, cell in enumerate(cells) if isinstance(cell, int | float)]
    if not rated_cells or old.split not in METHODS:
        return matrix

    rows, columns = np.array(rated_cells).T
    ratings = Ratings.of(rows, columns, [matrix[row][column] for row, column in rated_cells], Scale())
    settings: dict[str, Any] = {"given": old.given, "share": old.share / 100, "fold": old.fold}
    used = {name: settings[name] for name in METHODS[old.split].settings_used}
    with suppress(InputError):  # the page could not split this matrix either, so nothing was held out
        test = split(ratings, old.split, seed=old.seed, **used).test
        for user, item in zip(test.user_index, test.item_index):
            cells = matrix[int(test.users[user])]
            column = int(test.items[item])
            cells[column] = f"{as_typed(cells[column])}*"
    return matrix
