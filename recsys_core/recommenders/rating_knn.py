"""Corrects the bias model by the user's surprises on similar items. Only the most-rated items get neighbours."""

from typing import Self

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.recommenders.base import ModelSpec, most_rated
from recsys_core.recommenders.bias import Bias
from recsys_core.recommenders.neighbours import nearest

NEIGHBOURS = 100


class RatingKNN(Bias):
    def fit(self, ratings: Ratings) -> Self:
        super().fit(ratings)
        surprise = ratings.values - self.user_part[ratings.user_index] - self.item_part[ratings.item_index]
        self._known = most_rated(ratings)
        self._surprises = ratings.to_matrix(surprise)[:, self._known]
        self._rated = ratings.to_matrix(np.ones(len(ratings)))[:, self._known]

        # Cosine similarity, damped so that two items with one rater in common do not look alike.
        lengths = np.sqrt(self._surprises.power(2).sum(axis=0) + self.damping * (surprise.var() or 1))
        self._similarity = nearest(self._surprises.multiply(1 / lengths).tocsc(), NEIGHBOURS).T.tocsr()
        return self

    def _scores(self, users: Ints) -> Floats:
        predicted = super()._scores(users)
        pull, weight = ((each[users] @ self._similarity).toarray() for each in (self._surprises, self._rated))
        predicted[:, self._known] += pull / (weight + 0.2)
        return predicted


ABOUT = f"Bias, corrected by the mean of how the user rated the {NEIGHBOURS} most similar items."
SPEC = ModelSpec(ABOUT, lambda seed: RatingKNN(), __file__)
