"""The page on how xCLiMF works. This module has only the page's state, and view.py draws the page.

They are apart because every page.py is imported for the menu, and view.py needs sympy, which is slow to import.
"""

from typing import Annotated

from pages.kit.state import Cells, Columns, State, number
from pages.kit.topic import Topic, later

USERS = ("1", "2", "3")
ITEMS = ("A", "B", "C", "D")
FACTORS = ("x", "y")
FIRST_RATINGS = (("1", 5, 3, None, None), ("2", 4, None, 5, 1), ("3", None, 2, 4, 5))
FIRST_USER_FACTORS = (("1", 1, 0.5), ("2", 0.5, -1), ("3", -0.5, 1))
FIRST_ITEM_FACTORS = (("A", 0.5, 0), ("B", 0, 0.5), ("C", -0.5, -0.5), ("D", -1, 0.5))


class Update(State):
    kind = "update"
    # The lesson in one_update.py.
    ratings: Annotated[Cells, Columns(("User",), ITEMS, fixed=USERS)] = FIRST_RATINGS
    user_factors: Annotated[Cells, Columns(("User",), FACTORS, fixed=USERS)] = FIRST_USER_FACTORS
    item_factors: Annotated[Cells, Columns(("Item",), FACTORS, fixed=ITEMS)] = FIRST_ITEM_FACTORS
    learning_rate: float = number("Learning rate γ", 0.5, 0, 10, 0.1, tip="How far each update goes")
    regularization: float = number("Regularisation λ", 0.1, 0, 10, 0.1, tip="How much each update shrinks the vector")
    step: int = number("Update", 1, 1, 150)
    # For the charts in view.py, of xCLiMF's flaw: its objective can peak where two items are in the wrong order.
    first: float = number("Stars for the first item", 5, 0.5, 5, 0.5)
    second: float = number("Stars for the second item", 3, 0.5, 5, 0.5)
    mean: float = number("Their mean score", 4, -4, 8, 0.5)


TOPIC = Topic(
    __file__,
    label="How xCLiMF works",
    title="How xCLiMF works",
    section="A model",
    place=70,
    draw=later(f"{__package__}.view"),
    states=(Update,),
)
