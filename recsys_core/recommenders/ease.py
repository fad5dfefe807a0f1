"""EASE (Steck, 2019), written to be fast and to need little memory. Read `plain/ease.py` first.

EASE predicts each item's column of ratings from all the other columns, by ridge regression. X has a row for each
user and a column for each item, and holds the interest that each rating shows. X also has a last, constant column: the
regression's intercept, which learns what everyone likes. Then

    P = (XᵀX + penalty I)⁻¹        B = I - P / diag(P)        scores = X B

P has a row and a column for each item, which can be too large. This module avoids that in one of two ways:

- If the users are few, it inverts a matrix of users by users instead. Woodbury's identity gives P from that:
  P = (I - Xᵀ Q X) / penalty, where Q = (X Xᵀ + penalty I)⁻¹.
- Otherwise it inverts the matrix of items by items, but keeps only as many of the most-rated items as fit.

B is never stored. For a row x, the scores x B are x - x P / diag(P).
"""

from typing import Self

import numpy as np
from scipy import linalg, sparse

from recsys_core import limits
from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.messages import check_number
from recsys_core.recommenders.base import SMALLEST_PENALTY, Model, ModelSpec, ratings_per_user
from recsys_core.recommenders.item_to_item import interest, most_rated_items, notes_on_left_out_items, row_blocks
from recsys_core.recommenders.plain import ease as plain

LARGEST_DEFAULT_PENALTY = 1_000


class EASE(Model):
    """Scores an item by adding a learnt weight from each item that the user rated.

    With `penalty=None`, the penalty is chosen to suit the ratings.
    """

    def __init__(self, *, penalty: float | None = None) -> None:
        if penalty is not None:
            check_number("penalty", penalty, SMALLEST_PENALTY)
            penalty = float(penalty)
        self.penalty = penalty

    def fit(self, ratings: Ratings) -> Self:
        """Learn the weights, and return the model itself."""
        super().fit(ratings)
        # MODEL_SIDE, a few thousand, is the most rows that the square matrix to invert may have.
        self._has_few_users = len(ratings.users) <= min(len(ratings.items), limits.MODEL_SIDE)
        if self._has_few_users:
            self._kept_items: Ints = np.arange(len(ratings.items))
        else:
            self._kept_items = most_rated_items(ratings)
        self.notes = notes_on_left_out_items(self._kept_items, ratings)

        X = _interests_and_intercept(ratings, self._kept_items)
        self._X = X
        self._penalty = _default_penalty(X, ratings) if self.penalty is None else self.penalty

        if self._has_few_users:
            self._Q = _inverse_of_gram_matrix(X, self._penalty)
            self._diagonal_of_P = _diagonal_by_woodbury(X, self._Q, self._penalty)
        else:
            self._P = _inverse_of_gram_matrix(X.T.tocsr(), self._penalty)
            self._diagonal_of_P = self._P.diagonal()
        return self

    def weights(self, items: Ints) -> Floats:
        """Return these items' rows of B: what a rating of each adds to the score of every item."""
        # A row of B is the scores of an imagined user who has a 1 for that item, and 0 in every other column.
        item_of_column = np.append(self._kept_items, -1)  # the intercept's column belongs to no item
        is_own_column = items[:, np.newaxis] == item_of_column  # a column compared with a row makes a table
        imagined_users = sparse.csr_matrix(is_own_column, dtype=float)
        return self._multiply_by_weights(imagined_users)

    def _scores(self, users: Ints) -> Floats:
        return self._multiply_by_weights(self._X[users])

    def _multiply_by_weights(self, rows: sparse.csr_matrix) -> Floats:
        """Return x B for each row x, with a column for every item. An item that was left out scores 0."""
        x = rows.toarray()
        if self._has_few_users:  # Woodbury's identity, multiplied by x from the left
            x_times_P = (x - rows @ self._X.T @ self._Q @ self._X) / self._penalty
        else:
            x_times_P = rows @ self._P
        x_times_B: Floats = x - x_times_P / self._diagonal_of_P
        kept_scores = x_times_B[:, :-1]  # without the intercept's column

        if self._has_few_users:  # every item was kept
            return kept_scores
        scores = np.zeros((len(x), len(self._train.items)))
        scores[:, self._kept_items] = kept_scores
        return scores


def _interests_and_intercept(ratings: Ratings, items: Ints) -> sparse.csr_matrix:
    """Return X: a column of interests for each of these items, and then the intercept's column."""
    interests = ratings.to_matrix(interest(ratings))[:, items]
    intercept = np.where(ratings.user_counts > 0, plain.INTERCEPT, 0.0)
    return sparse.hstack([interests, sparse.csr_matrix(intercept[:, np.newaxis])], "csr")


def _default_penalty(X: sparse.csr_matrix, ratings: Ratings) -> float:
    """Return a penalty that suits the ratings. The formula was chosen on validation ratings: see docs/compare.md."""
    rows, columns = X.shape
    penalty = 0.45 * np.sqrt(rows * columns) / ratings_per_user(ratings) ** (1 / 3)
    return float(min(LARGEST_DEFAULT_PENALTY, penalty))


def _inverse_of_gram_matrix(A: sparse.csr_matrix, penalty: float) -> Floats:
    """Return (A Aᵀ + penalty I)⁻¹. A Aᵀ, the Gram matrix, holds the dot product of each pair of A's rows."""
    size = A.shape[0]
    gram = np.empty((size, size))
    for block in row_blocks(size):
        gram[block] = (A @ A[block].T).T.toarray()  # these rows of A Aᵀ
    gram[np.diag_indices_from(gram)] += penalty
    # The transpose lies in memory in the order that SciPy needs, so it is inverted in place, without a copy.
    inverse: Floats = linalg.inv(gram.T, overwrite_a=True, check_finite=False).T
    return inverse


def _diagonal_by_woodbury(X: sparse.csr_matrix, Q: Floats, penalty: float) -> Floats:
    """Return the diagonal of P = (I - Xᵀ Q X) / penalty. For a column c of X, the entry is (1 - cᵀ Q c) / penalty."""
    columns = X.T.tocsr()
    c_Q_c = np.empty(X.shape[1])
    for block in row_blocks(len(c_Q_c)):
        c = columns[block]  # several columns of X, each as a row
        sums = c.multiply(c @ Q).sum(axis=1)  # `multiply` goes entry by entry, so each sum is a dot product
        c_Q_c[block] = np.asarray(sums).ravel()
    return np.asarray((1 - c_Q_c) / penalty)


SPEC = ModelSpec(
    description=(
        "A linear model. It learns a weight for every pair of items, which says how related the two items are."
    ),
    make=lambda seed: EASE(),
    plain_file=plain.__file__,
    fast_file=__file__,
)
