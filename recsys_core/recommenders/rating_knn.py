"""Corrects the bias model by the user's surprises on similar items. Only the most-rated items get neighbours."""

from typing import Self

import numpy as np
from scipy import sparse

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.recommenders.base import Entrant
from recsys_core.recommenders.bias import Bias

NEIGHBOURS, MOST_ITEMS = 100, 4_000


class RatingKNN(Bias):
    def fit(self, ratings: Ratings) -> Self:
        super().fit(ratings)
        surprise = ratings.values - self.user_part[ratings.user_index] - self.item_part[ratings.item_index]
        self._known = np.argsort(-ratings.item_counts, kind="stable")[:MOST_ITEMS]
        shape, cells = (len(ratings.users), len(ratings.items)), (ratings.user_index, ratings.item_index)
        self._surprises = sparse.csr_array((surprise, cells), shape)[:, self._known]
        self._rated = sparse.csr_array((np.ones(len(ratings)), cells), shape)[:, self._known]

        # Cosine similarity, damped so that two items with one rater in common do not look alike.
        lengths = np.sqrt(self._surprises.power(2).sum(axis=0) + self.damping * (surprise.var() or 1))
        unit, rows = (self._surprises / lengths).tocsc(), []
        for first in range(0, len(self._known), 250):
            cosine = (unit[:, first : first + 250].T @ unit).toarray()
            np.fill_diagonal(cosine[:, first:], 0)
            least = np.sort(cosine)[:, -min(NEIGHBOURS, len(self._known))]
            rows.append(sparse.csr_array(cosine * (cosine >= least.clip(0)[:, None])))
        self._similarity = sparse.vstack(rows).T.tocsr()
        return self

    def _scores(self, users: Ints) -> Floats:
        predicted = super()._scores(users)
        pull, weight = ((each[users] @ self._similarity).toarray() for each in (self._surprises, self._rated))
        predicted[:, self._known] += pull / (weight + 0.2)
        return predicted


ABOUT = f"Bias, corrected by how the user rated the {NEIGHBOURS} most similar items."
ENTRANTS = [Entrant("Item-kNN", ABOUT, lambda seed: RatingKNN())]
