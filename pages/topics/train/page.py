from typing import Annotated

from pages.kit import sources
from pages.kit.state import Cells, Columns, choice, number
from pages.kit.topic import Topic, later
from recsys_core import InputError, Ratings, limits
from recsys_core.data import Scale

FILMS = ("Alien", "Avatar", "Dune", "Arrival", "Amélie", "Titanic", "Casablanca", "Carol")
MATRIX = (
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


class Training(sources.Splitting):
    kind = "train"
    data: str = choice("Ratings", "sample", {"sample": "MovieLens sample", "matrix": "Small matrix", "own": "Your own"})
    split: str = choice("Split", "given", sources.SPLITS, sources.SPLIT_TIP)
    matrix: Annotated[Cells, Columns(("User",), FILMS)] = MATRIX
    objective: str = choice("Objective", "original", {"original": "Original", "repaired": "Repaired (our variant)"})
    pair_term: bool = choice("Pair term", True, (True, False))
    # An empty setting is chosen to suit the objective and the data.
    factors: int | None = number("Factors", None, 1, limits.FACTORS)
    learning_rate: float | None = number("Learning rate", None, 1e-6, 1_000, 0.01)
    regularization: float | None = number("Regularisation", None, 0, 1_000, 0.001)
    epochs: int | None = number("Epochs", None, 1, limits.EPOCHS, 10)
    tolerance: float | None = number("Tolerance", None, 0, 1e6, 0.01, empty="off")

    def ratings(self) -> Ratings:
        if self.data != "matrix":
            return super().ratings()
        self.columns("matrix").check(self.matrix)
        records, names = [], set()
        for n, (name, *values) in enumerate(self.matrix, 1):
            user = name or f"Row {n}"
            while user in names:  # rows are told apart by number
                user += f" (row {n})"
            names.add(user)
            for film, value in zip(FILMS, values):
                if value is not None:
                    Scale().check(f"Row {n}, {film},", value)
                    records.append((user, film, value))
        if not records:
            raise InputError("The matrix has no ratings. Type some, or press Reset.")
        users, films, values = zip(*records)
        return Ratings.of(users, films, values, Scale())


TOPIC = Topic(__file__, "Training", "Watch xCLiMF train", "A model", 80, later(f"{__package__}.view"), (Training,))
