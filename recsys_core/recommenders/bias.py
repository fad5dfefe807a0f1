"""Predicts a rating as the overall mean + the item's offset + the user's offset."""

from typing import Self

from recsys_core.arrays import Floats, Ints, totals
from recsys_core.data import Ratings
from recsys_core.messages import check_number
from recsys_core.recommenders.base import Model, ModelSpec


class Bias(Model):
    predicts_ratings = True

    def __init__(self, damping: float = 5) -> None:
        """Damping acts as that many extra ratings at the mean, so that one rating moves an offset only a little."""
        check_number("damping", damping, 1e-6)
        self.damping = float(damping)

    def fit(self, ratings: Ratings) -> Self:
        super().fit(ratings)
        values, user, item, mean = ratings.values, ratings.user_index, ratings.item_index, ratings.values.mean()
        offsets = totals(item, values - mean, len(ratings.items)) / (ratings.item_counts + self.damping)
        self.item_part: Floats = mean + offsets
        rest = values - self.item_part[item]
        self.user_part = totals(user, rest, len(ratings.users)) / (ratings.user_counts + self.damping)
        return self

    def _scores(self, users: Ints) -> Floats:
        return self.user_part[users, None] + self.item_part


SPEC = ModelSpec("The overall mean, plus damped offsets for the item and the user.", lambda seed: Bias(), __file__)
