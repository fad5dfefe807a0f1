"""What a reader can change in the lesson on xCLiMF."""

from typing import Annotated

from pages.kit.lesson.example import Example
from pages.kit.lesson.stages import StagedSettings
from pages.kit.state import Cells, Columns, TableState, choice, number
from recsys_core.experiments.factors.tables import FACTORS

USERS = ("Ann", "Bob", "Cy")
FILMS = ("Alien", "Brave", "Coco", "Dune")  # in formulas they are A, B, C and D
FIRST_SCORES = (("Alien", -1), ("Brave", 0), ("Coco", 1.5), ("Dune", -2))
FIRST_RATED = (("Alien", -1, 5), ("Brave", 0, 3), ("Coco", 1.5, None), ("Dune", -2, None))
# From this start, every update of the first two epochs moves a vector far enough to be seen, and helps its user.
FIRST_RATINGS = (("Ann", 5, None, None, 4), ("Bob", None, 5, 4, None), ("Cy", None, None, 4, 5))
FIRST_USER_VECTORS = (("Ann", -0.1, 1.8), ("Bob", -1.6, 1.1), ("Cy", 1.8, 0))
FIRST_FILM_VECTORS = (("Alien", -0.2, -0.7), ("Brave", 0.9, -0.4), ("Coco", 0.6, 0.7), ("Dune", -0.8, -1.1))
MOST_EPOCHS = 25
MOST_UPDATES = MOST_EPOCHS * len(USERS) * (1 + len(FILMS))
STAGE_LABELS = {
    "rank": "1. Ranks",
    "sigmoid": "2. Sigmoid",
    "pairs": "3. Pairs",
    "objective": "4. Objective",
    "updates": "5. Training",
    "flaw": "6. The flaw",
}


class XclimfTables(TableState):
    kind = "xclimf-tables"
    # For the stages 1 to 3.
    scores: Annotated[Cells, Columns(("Film",), ("Score",), fixed=FILMS)] = FIRST_SCORES
    # For stage 4.
    rated: Annotated[Cells, Columns(("Film",), ("Score", "Rating"), fixed=FILMS)] = FIRST_RATED
    # For stage 5: the rating matrix, and the vectors that training starts from.
    table: Annotated[Cells, Columns(("User",), FILMS, fixed=USERS)] = FIRST_RATINGS
    user_vectors: Annotated[Cells, Columns(("User",), FACTORS, fixed=USERS)] = FIRST_USER_VECTORS
    film_vectors: Annotated[Cells, Columns(("Film",), FACTORS, fixed=FILMS)] = FIRST_FILM_VECTORS


class XclimfSettings(StagedSettings[XclimfTables]):
    kind = "xclimf"
    stage: str = choice("Step", "rank", STAGE_LABELS)
    # For stage 5.
    learning_rate: float = number("Learning rate γ", 1, low=0, high=10, tip="It sets the length of each update")
    regularisation: float = number("Regularisation λ", 0.02, low=0, high=10, tip="How much an update shrinks a vector")
    epochs: int = number("Epochs", 2, low=1, high=MOST_EPOCHS, tip="How many times training goes through the users")
    opened: int = number("Update", 0, low=0, high=MOST_UPDATES)  # the one that is calculated. 0 is the start
    # For stage 6.
    first: float = number(f"Rating of {FILMS[0]}", 5, low=0.5, high=5)
    second: float = number(f"Rating of {FILMS[1]}", 3, low=0.5, high=5)
    mean: float = number("Mean of the two scores", 0, low=-4, high=8, step=0.5)


EXAMPLE = Example(XclimfTables, XclimfSettings)
