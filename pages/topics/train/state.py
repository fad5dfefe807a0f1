"""What a reader can change on the page Training. A link holds `Training` and `Contest`."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from pages.kit import sources
from pages.kit.lesson.larger_part import OnRealRatings
from pages.kit.state import BrowserState, check_size, choice, number
from pages.topics.train import matrix as small_matrix
from recsys_core import InputError, limits
from recsys_core.splits import Split

LOWEST_RATE = 1e-6
HIGHEST_RATE = 1_000

OBJECTIVE_LABELS = {"squared": "Squared error", "bpr": "BPR", "original": "xCLiMF", "repaired": "Our repair of xCLiMF"}
DATA_LABELS = {"matrix": "Small matrix", "sample": "MovieLens sample", "own": "Your own"}
START_LABELS = {"spread": "Spread out", "own": "Default of the objective"}
MEASURE_LABELS = {"ndcg": "NDCG", "mrr": "MRR", "pairs": "Pairs in the right order"}

# Edits that take settings back to their tuned values: those that depend on the objective, and then all of them.
TUNED_FOR_OBJECTIVE: dict[str, object] = {
    "learning_rate": None,
    "rate_changes": (),
    "regularization": None,
    "tolerance": None,
    "pair_term": True,
}
TUNED = TUNED_FOR_OBJECTIVE | {"factors": None, "epochs": None}

Cell = float | str | None
RateChange = tuple[
    Annotated[int, Field(ge=1, le=limits.EPOCHS)], Annotated[float, Field(ge=LOWEST_RATE, le=HIGHEST_RATE)]
]


class Training(sources.Splitting):
    """The ratings to train on, the model's settings, and what the reader is looking at."""

    kind = "train"
    not_undone: ClassVar[tuple[str, ...]] = ("epoch", "user", "film", "measure")

    data: str = choice("Ratings", "matrix", DATA_LABELS, "The ratings that the model learns from.")
    split: str = choice("Split", "given", sources.SPLITS, "How the ratings are divided into training and test sets.")
    # The small matrix. matrix.py explains its cells.
    films: tuple[str | None, ...] = Field(default=small_matrix.FILMS, min_length=1, max_length=limits.MATRIX_FILMS)
    matrix: tuple[tuple[Cell, ...], ...] = small_matrix.ROWS
    start: str = choice(
        "Initial vectors",
        "spread",
        START_LABELS,
        "The vectors before training. “Spread out” gives every objective the same vectors. "
        "By default, xCLiMF starts with vectors near 0.",
    )

    objective: str = choice("Objective", "original", OBJECTIVE_LABELS, "The formula that training tries to improve.")
    pair_term: bool = choice(
        "Pair term", True, {True: "On", False: "Off"}, "The part of xCLiMF's loss that compares a user's rated films."
    )
    # An empty setting takes the value that is tuned for the objective and the ratings.
    factors: int | None = number("Factors", None, 1, limits.FACTORS, tip="The number of latent factors in each vector.")
    learning_rate: float | None = number(
        "Initial learning rate",
        None,
        LOWEST_RATE,
        HIGHEST_RATE,
        tip="The size of each step of gradient descent, at the start of the run.",
    )
    rate_changes: tuple[RateChange, ...] = Field(default=(), max_length=limits.RATE_CHANGES)  # as in Hyperparameters
    regularization: float | None = number(
        "Regularisation",
        None,
        0,
        1_000,
        tip="The strength of the penalty for long vectors. A higher value keeps the scores nearer to 0.",
    )
    epochs: int | None = number(
        "Epochs", None, 1, limits.EPOCHS, tip="How many times training goes through all the training ratings."
    )
    tolerance: float | None = number(
        "Tolerance",
        None,
        0,
        1e6,
        empty="off",
        tip="Training stops when an epoch lowers the loss by less than this number.",
    )

    # What is on screen. The user and the film are a row and a column of the small matrix, or else indices.
    epoch: int = number("Epoch", 0, 0, limits.EPOCHS)
    user: int | None = number("User", None, 0, limits.RATINGS)
    film: int | None = number("Film", None, 0, limits.RATINGS)
    measure: str = choice("Metric on the chart", "ndcg", MEASURE_LABELS, "The metric that is shown beside the loss.")

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        check_size(len(self.matrix))
        for row in self.matrix:
            if len(row) != 1 + len(self.films) or not isinstance(row[0], str | None):
                raise InputError("Each row of the matrix needs a user's name, and then a cell for each film.")
        epochs = [epoch for epoch, _ in self.rate_changes]
        if epochs != sorted(set(epochs)):
            raise InputError("The changes of the learning rate must be in order of their epochs.")
        return self

    def on_data(self, data: str) -> Self:
        """Return the state for other ratings. Settings that suited the earlier ones go back to their tuned values."""
        if data == self.data:
            return self
        return self.changed(data=data, epoch=0, user=None, film=None, **TUNED)

    def with_objective(self, objective: str) -> Self:
        """Return the state for another objective, with its own rate and regularisation, and with as many factors."""
        if objective == self.objective:
            return self
        return self.changed(objective=objective, epoch=0, **TUNED_FOR_OBJECTIVE)

    @property
    def has_spread_start(self) -> bool:
        return self.data == "matrix" and self.start == "spread"

    @property
    def is_drawn_whole(self) -> bool:
        """Whether the page shows every score and every vector. A link from an earlier format may have more users."""
        return self.data == "matrix" and len(self.matrix) <= limits.MATRIX_USERS

    def chosen_split(self) -> Split:
        """Return the training set and the test set, or raise InputError if they cannot be used."""
        if self.data == "matrix":
            return small_matrix.as_split(self.films, self.matrix, self.seed, is_in_table_order=self.has_spread_start)
        return self.make_split()


class Contest(OnRealRatings):
    """The settings of the tab on which all four objectives are trained."""

    kind = "train-contest"
    factors: int = number(
        "Factors", 32, 1, limits.FACTORS, tip="The number of latent factors, which is the same for all four objectives."
    )


class YourRatings(BrowserState):
    """The ratings that the reader has given under For you. Those for each set of data have a slot of their own."""

    kind = "train-your-ratings"
    ratings: tuple[tuple[str, float], ...] = ()  # an item's id and its rating, in the order of rating
