"""The page Training, where a reader watches xCLiMF learn. This module has the page's states, and view.py draws it."""

from typing import Annotated

from pages.kit import sources
from pages.kit.state import BrowserState, Cells, Columns, choice, number
from pages.kit.topic import Topic, later
from recsys_core import InputError, Ratings, limits
from recsys_core.data import Scale

LOWEST_RATE = 1e-6
TUNING_FIELDS = ("factors", "epochs", "learning_rate", "regularization", "tolerance")

# The small matrix. Its first five users like science fiction, and the others like romance.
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
    """The ratings to train on, how they are split, and the model's settings."""

    kind = "train"
    data: str = choice("Ratings", "sample", {"sample": "MovieLens sample", "matrix": "Small matrix", "own": "Your own"})
    split: str = choice("Split", "given", sources.SPLITS, sources.SPLIT_TIP)
    matrix: Annotated[Cells, Columns(("User",), FILMS)] = MATRIX
    objective: str = choice("Objective", "original", {"original": "Original", "repaired": "Repaired (our variant)"})
    pair_term: bool = choice("Pair term", True, (True, False))
    # An empty setting is chosen to suit the objective and the data.
    factors: int | None = number("Factors", None, 1, limits.FACTORS)
    learning_rate: float | None = number("Learning rate", None, LOWEST_RATE, 1_000, 0.01)
    regularization: float | None = number("Regularisation", None, 0, 1_000, 0.001)
    epochs: int | None = number("Epochs", None, 1, limits.EPOCHS, 10)
    tolerance: float | None = number("Tolerance", None, 0, 1e6, 0.01, empty="off")

    def ratings(self) -> Ratings:
        """Return the chosen ratings, or raise InputError if they cannot be used."""
        if self.data != "matrix":
            return super().ratings()
        self.columns("matrix").check(self.matrix)
        return _ratings_in(self.matrix)


class YourRatings(BrowserState):
    """The ratings that the reader has given under For you. Those for each set of data have a slot of their own."""

    kind = "train-your-ratings"
    ratings: tuple[tuple[str, float], ...] = ()  # an item's id and its rating, in the order of rating


def _ratings_in(matrix: Cells) -> Ratings:
    """Return the ratings in the small matrix. Raise InputError if it has none, or if a cell is not a valid rating."""
    users = []
    films = []
    values = []
    for row_number, (user, row) in enumerate(zip(_user_names(matrix), matrix), 1):
        for film, value in zip(FILMS, row[1:]):
            if value is not None:
                Scale().check(f"Row {row_number}, {film},", value)
                users.append(user)
                films.append(film)
                values.append(value)
    if not values:
        raise InputError("The matrix has no ratings. Type some, or press Reset.")
    return Ratings.of(users, films, values, Scale())


def _user_names(matrix: Cells) -> list[str]:
    """Return a different name for each row. A name that is missing or repeated gets the number of its row."""
    names: list[str] = []
    for row_number, row in enumerate(matrix, 1):
        name = row[0] or f"Row {row_number}"
        while name in names:
            name += f" (row {row_number})"
        names.append(name)
    return names


TOPIC = Topic(
    __file__,
    label="Training",
    title="Watch xCLiMF train",
    section="A model",
    place=80,
    draw=later("pages.topics.train.view"),
    states=(Training, YourRatings),
)
