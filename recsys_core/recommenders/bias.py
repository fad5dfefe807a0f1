"""The bias model: some items get higher ratings than others, and some users give higher ratings than others.

Prediction, of the rating r_ui that user u gives item i

    score(u, i) = mean + b_i + b_u

`mean` is the mean of all ratings, b_i is the item's offset, and b_u is the user's offset.

Objective

First each b_i, and then each b_u, minimises the squared error on its own ratings, plus damping * b².

Solution, where n_i and n_u are the numbers of ratings of the item and of the user

    b_i = sum over the item's ratings of (r_ui - mean)       / (n_i + damping)
    b_u = sum over the user's ratings of (r_ui - mean - b_i) / (n_u + damping)

Damping acts as that many extra ratings at the mean, so that one rating moves an offset only a little.
"""

from typing import Self

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.messages import check_number
from recsys_core.recommenders.base import SMALLEST_PENALTY, Model, ModelSpec


class Bias(Model):
    """Predicts a rating as the overall mean, plus an offset for the item and one for the user."""

    predicts_ratings = True

    def __init__(self, damping: float = 5) -> None:
        check_number("damping", damping, SMALLEST_PENALTY)
        self.damping = float(damping)

    def fit(self, ratings: Ratings) -> Self:
        """Learn the mean and the offsets, and return the model itself."""
        super().fit(ratings)
        # Three arrays, with an entry for each rating: user u[n] gave item i[n] the rating r[n].
        u = ratings.user_index
        i = ratings.item_index
        r = ratings.values

        self.mean = r.mean()

        # np.bincount adds up the weights that have the same index, so it gives a sum for each item.
        item_sums = np.bincount(i, weights=r - self.mean, minlength=len(ratings.items))
        self.item_offsets = item_sums / (ratings.item_counts + self.damping)

        errors = r - (self.mean + self.item_offsets[i])
        user_sums = np.bincount(u, weights=errors, minlength=len(ratings.users))
        self.user_offsets = user_sums / (ratings.user_counts + self.damping)
        return self

    def _scores(self, users: Ints) -> Floats:
        """Return a row for each user, with a predicted rating for each item."""
        b_i = self.item_offsets  # a row
        b_u = self.user_offsets[users, np.newaxis]  # a column: a row plus a column makes a table
        return np.asarray(self.mean + b_i + b_u)


SPEC = ModelSpec(
    description="A baseline. It predicts the mean rating, plus one correction for the user and one for the item.",
    make=lambda seed: Bias(),
    plain_file=__file__,
)
