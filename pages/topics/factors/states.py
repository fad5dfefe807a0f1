"""What a reader can change in the lesson on matrix factorisation."""

from typing import Annotated

import numpy as np

from pages.kit.lesson.example import Example
from pages.kit.lesson.stages import StagedSettings
from pages.kit.state import Cells, Columns, TableState, choice, number
from recsys_core.arrays import Flags
from recsys_core.experiments.factors.tables import FACTORS, Cell, Factorisation, read_tables

USERS = ("Ann", "Bob", "Cy", "Dee", "Eve")
FILMS = ("Alien", "Top Gun", "Titanic", "Amélie")
FIRST_RATINGS = (
    ("Ann", 4, None, 1, 2),
    ("Bob", 3, 5, 3, 2),
    ("Cy", 1, 3, 4, None),
    ("Dee", 4, 5, None, 4),
    ("Eve", None, 3, 2, 2),
)
# Factor 1 reads as action, and factor 2 as romance. Titanic starts in the wrong place, as if it were an action film.
FIRST_USER_VECTORS = (("Ann", 1.7, 0.5), ("Bob", 1.5, 1.2), ("Cy", 0.4, 2), ("Dee", 1.6, 1.9), ("Eve", 0.9, 0.9))
FIRST_FILM_VECTORS = (("Alien", 2.2, -0.2), ("Top Gun", 2, 1.1), ("Titanic", 2.5, 0.3), ("Amélie", 0.7, 1.4))
FIRST_HELD_OUT = (("Bob", "Alien"), ("Dee", "Top Gun"), ("Eve", "Titanic"))
FIRST_CELL = USERS.index("Cy") * len(FILMS) + FILMS.index("Titanic")
STAGE_LABELS = {"score": "1. Dot product", "descent": "2. Gradient descent", "regularisation": "3. Regularisation"}


class FactorTables(TableState):
    """The rating matrix, and a vector for each of its users and films."""

    kind = "factor-tables"
    table: Annotated[Cells, Columns(("User",), FILMS, fixed=USERS)] = FIRST_RATINGS
    user_vectors: Annotated[Cells, Columns(("User",), FACTORS, fixed=USERS)] = FIRST_USER_VECTORS
    film_vectors: Annotated[Cells, Columns(("Film",), FACTORS, fixed=FILMS)] = FIRST_FILM_VECTORS
    held_out: Annotated[Cells, Columns(("User", "Film"), ())] = FIRST_HELD_OUT  # the last stage's test set

    def model(self) -> Factorisation:
        """Return the tables as arrays, or raise InputError if a cell cannot be used."""
        return read_tables(self.table, self.user_vectors, self.film_vectors)

    def held_out_flags(self) -> Flags:
        return np.array([[(user, film) in self.held_out for film in FILMS] for user in USERS])


class FactorSettings(StagedSettings[FactorTables]):
    kind = "factors"
    stage: str = choice("Step", "score", STAGE_LABELS)
    opened: int = number("Cell", FIRST_CELL, low=0, high=len(USERS) * len(FILMS) - 1)  # counted row by row
    learning_rate: float = number("Learning rate γ", default=0.05, low=0, high=0.25, step=0.01)
    regularisation: float = number("Regularisation λ", default=0, low=0, high=2)

    @property
    def cell(self) -> Cell:
        """The chosen cell of the rating matrix."""
        return divmod(self.opened, len(FILMS))


EXAMPLE = Example(FactorTables, FactorSettings)
