"""Item-kNN for lists, on sparse matrices to be fast. `plain/item_knn.py` has the equations.

kNN means k nearest neighbours. The model recommends items that are liked by the same people as the user's items. An
item's score is the sum of its similarities to the items that the user rated, each weighted by the user's interest.

To save memory, only the most-rated items get neighbours. Every other item scores 0.
"""

from typing import Self

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.messages import check_number
from recsys_core.recommenders.base import SMALLEST_PENALTY, Model, ModelSpec, ratings_per_user
from recsys_core.recommenders.item_to_item import interest, most_rated_items, notes_on_left_out_items
from recsys_core.recommenders.neighbours import nearest_neighbours
from recsys_core.recommenders.plain import item_knn as plain

DAMPING_SCALE = 3_000  # the default damping is this, divided by the mean number of ratings of a user


class ItemKNN(Model):
    """Scores an item by how similar it is to the items that the user rated.

    Damping keeps two items with one rater in common from looking alike. With None, it is chosen to suit the ratings.
    """

    def __init__(self, *, neighbours: int = 150, damping: float | None = None) -> None:
        check_number("neighbours", neighbours, 1, whole=True)
        if damping is not None:
            check_number("damping", damping, SMALLEST_PENALTY)
            damping = float(damping)
        self.neighbours = int(neighbours)
        self.damping = damping

    def fit(self, ratings: Ratings) -> Self:
        """Find each item's neighbours, and return the model itself."""
        super().fit(ratings)
        self._kept_items = most_rated_items(ratings)
        self.notes = notes_on_left_out_items(self._kept_items, ratings)
        self._interests = ratings.to_matrix(interest(ratings))[:, self._kept_items]

        damping = self.damping
        if damping is None:
            damping = DAMPING_SCALE / ratings_per_user(ratings)
        similarities = nearest_neighbours(self._interests, self.neighbours, damping)
        self._weights = similarities.T.tocsr()  # column i holds the similarities of item i's neighbours
        return self

    def _scores(self, users: Ints) -> Floats:
        scores = np.zeros((len(users), len(self._train.items)))
        scores[:, self._kept_items] = (self._interests[users] @ self._weights).toarray()
        return scores


SPEC = ModelSpec(
    description=(
        "Nearest neighbours: it recommends items that are similar to the user's items. High ratings count more."
    ),
    make=lambda seed: ItemKNN(),
    plain_file=plain.__file__,
    fast_file=__file__,
)
