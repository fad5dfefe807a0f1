"""Recommends items that are liked by the same people as the user's items. Only the most-rated items get neighbours.

It sums the similarities, so an item near many of the user's beats one near a single favourite. The kNN for ratings
takes a mean instead, which is why it ranks badly.
"""

from typing import Self

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.messages import check_number
from recsys_core.recommenders.base import Model, ModelSpec, interest, list_length, most_rated, only_among
from recsys_core.recommenders.neighbours import nearest


class ItemKNN(Model):
    def __init__(self, *, neighbours: int = 150, damping: float | None = None) -> None:
        """Damping keeps two items with one rater in common from looking alike. None suits it to the ratings."""
        check_number("neighbours", neighbours, 1, whole=True)
        check_number("damping", 1 if damping is None else damping, 1e-6)
        self.neighbours, self.damping = int(neighbours), damping and float(damping)

    def fit(self, ratings: Ratings) -> Self:
        super().fit(ratings)
        self._known = most_rated(ratings)
        self.notes = only_among(self._known, ratings)
        self._X = ratings.to_matrix(interest(ratings))[:, self._known]
        damping = self.damping or 3_000 / list_length(ratings)
        lengths = np.sqrt(self._X.power(2).sum(axis=0) + damping)
        self._similarity = nearest(self._X.multiply(1 / lengths).tocsc(), self.neighbours).T.tocsr()
        return self

    def _scores(self, users: Ints) -> Floats:
        scores = np.zeros((len(users), len(self._train.items)))
        scores[:, self._known] = (self._X[users] @ self._similarity).toarray()
        return scores


ABOUT = "The sum of its similarities to the items that the user rated, with more weight for a high rating."
SPEC = ModelSpec(ABOUT, lambda seed: ItemKNN(), __file__)
