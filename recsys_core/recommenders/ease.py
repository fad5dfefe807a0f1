"""EASE (Steck, 2019): predict each item's column of ratings from all the other columns, by ridge regression.

X holds the ratings, as `interest` weighs them. With P = (XᵀX + penalty I)⁻¹ and the weights B = I - P / diag(P),
the scores are X B. X gets one more column, of a constant: the regression's intercept, which learns what everyone likes.
"""

from typing import Self

import numpy as np
from scipy import linalg, sparse

from recsys_core import limits
from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.messages import check_number
from recsys_core.recommenders.base import Model, ModelSpec, blocks, interest, list_length, most_rated, only_among


class EASE(Model):
    def __init__(self, *, penalty: float | None = None) -> None:
        """None suits the penalty to the ratings."""
        check_number("penalty", 1 if penalty is None else penalty, 1e-6)
        self.penalty = penalty and float(penalty)

    def fit(self, ratings: Ratings) -> Self:
        super().fit(ratings)
        # Only a matrix of the shorter side is inverted. If both are long, the most-rated items stand for all.
        self._few_users = len(ratings.users) <= min(len(ratings.items), limits.MODEL_SIDE)
        self._known = np.arange(len(ratings.items)) if self._few_users else most_rated(ratings)
        self.notes = only_among(self._known, ratings)
        constant = sparse.csr_matrix(0.5 * (ratings.user_counts > 0)[:, None])
        self._X = X = sparse.hstack([ratings.to_matrix(interest(ratings))[:, self._known], constant], "csr")
        self._penalty = self.penalty or min(1_000, 0.45 * np.sqrt(np.prod(X.shape)) / list_length(ratings) ** (1 / 3))

        side = X if self._few_users else X.T.tocsr()
        gram = np.empty((side.shape[0],) * 2)
        for rows in blocks(len(gram)):
            gram[rows] = (side @ side[rows].T).T.toarray()
        gram[np.diag_indices_from(gram)] += self._penalty
        self._inverse = linalg.inv(gram.T, overwrite_a=True, check_finite=False).T

        if self._few_users:  # by Woodbury's identity, P = (I - Xᵀ inverse X) / penalty
            columns = X.T.tocsr()
            taken = [columns[rows].multiply(columns[rows] @ self._inverse).sum(axis=1) for rows in blocks(X.shape[1])]
            self._diagonal = (1 - np.asarray(np.vstack(taken)).ravel()) / self._penalty
        else:
            self._diagonal = self._inverse.diagonal()
        return self

    def weights(self, items: Ints) -> Floats:
        """Their rows of B: what a rating of each adds to every item's score."""
        return self._times_b(sparse.csr_matrix(items[:, None] == np.append(self._known, -1), dtype=float))

    def _scores(self, users: Ints) -> Floats:
        return self._times_b(self._X[users])

    def _times_b(self, rows: sparse.csr_matrix) -> Floats:
        x = rows.toarray()
        if self._few_users:
            xp = (x - rows @ self._X.T @ self._inverse @ self._X) / self._penalty
            return np.asarray(x - xp / self._diagonal)[:, :-1]
        scores = np.zeros((len(x), len(self._train.items)))
        scores[:, self._known] = (x - rows @ self._inverse / self._diagonal)[:, :-1]
        return scores


ABOUT = "An intercept, plus a learnt weight from each item that the user rated, counted more for a high rating."
SPEC = ModelSpec(ABOUT, lambda seed: EASE(), __file__)
