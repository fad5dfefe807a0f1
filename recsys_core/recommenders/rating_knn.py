"""Item-kNN for ratings, on sparse matrices to be fast. `plain/rating_knn.py` has the equations.

kNN means k nearest neighbours. The model starts from the bias model's prediction. A residual is how far a real rating
lies above that prediction. The model adds a weighted mean of the user's residuals on the most similar items.

To save memory, only the most-rated items get neighbours. Every other item keeps the bias model's prediction.
"""

from typing import Self

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.recommenders.base import ModelSpec
from recsys_core.recommenders.bias import Bias
from recsys_core.recommenders.item_to_item import most_rated_items
from recsys_core.recommenders.neighbours import nearest_neighbours
from recsys_core.recommenders.plain import rating_knn as plain

NEIGHBOURS = 100


class RatingKNN(Bias):
    """Predicts a rating as the bias model does, corrected by how the user rated similar items."""

    def fit(self, ratings: Ratings) -> Self:
        """Fit the bias model, find each item's neighbours, and return the model itself."""
        super().fit(ratings)
        item_means = self.mean + self.item_offsets
        residuals = ratings.values - self.user_offsets[ratings.user_index] - item_means[ratings.item_index]

        # Two matrices of users by items: the residuals, and a 1 wherever there is a rating.
        self._kept_items = most_rated_items(ratings)
        self._residuals = ratings.to_matrix(residuals)[:, self._kept_items]
        self._rated = ratings.to_matrix(np.ones(len(ratings)))[:, self._kept_items]

        # Damping keeps two items with one rater in common from looking alike. It is multiplied by the
        # variance, so that it has the same effect on any rating scale.
        variance = residuals.var() or 1  # it is 0 if all residuals are equal
        similarities = nearest_neighbours(self._residuals, NEIGHBOURS, self.damping * variance)
        self._weights = similarities.T.tocsr()  # column i holds the similarities of item i's neighbours
        return self

    def _scores(self, users: Ints) -> Floats:
        predictions = super()._scores(users)
        weighted_residuals = (self._residuals[users] @ self._weights).toarray()
        total_weights = (self._rated[users] @ self._weights).toarray()
        # The small extra weight keeps the correction small when the user has rated only a few weak neighbours.
        predictions[:, self._kept_items] += weighted_residuals / (total_weights + plain.EXTRA_WEIGHT)
        return predictions


SPEC = ModelSpec(
    description=f"It corrects the prediction of “Bias” with the user's ratings of {NEIGHBOURS} similar items.",
    make=lambda seed: RatingKNN(),
    plain_file=plain.__file__,
    fast_file=__file__,
)
