"""The choices on which libraries disagree."""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.errors import InputError, check_choice, check_number

GAINS = ("linear", "exponential")
DISCOUNTS = ("jarvelin", "trec")
TIES = ("average", "input", "best", "worst")
LARGEST_EXPONENT = 900  # leaves room to add up many 2^rating in a float


@dataclass(frozen=True)
class Conventions:
    k: int | None = None
    threshold: float = 4
    gain: str = "linear"
    discount: str = "jarvelin"
    ties: str = "average"
    max_rating: float = 5

    def __post_init__(self) -> None:
        if self.k is not None:
            check_number("k", self.k, 1, whole=True)
        check_number("threshold", self.threshold)
        check_number("max_rating", self.max_rating, 0)
        check_choice("gain", self.gain, GAINS)
        check_choice("discount", self.discount, DISCOUNTS)
        check_choice("ties", self.ties, TIES)

    def gains(self, ratings: Floats) -> Floats:
        """What each rating is worth to NDCG. An unrated item, NaN, is worth 0."""
        ratings = _not_negative(ratings, "NDCG")
        if self.gain == "linear":
            return ratings
        if ratings.max(initial=0) > LARGEST_EXPONENT:
            raise InputError(f"2 to the power {ratings.max():g} is too large. Use the linear gain, or rescale.")
        return np.exp2(ratings) - 1

    def discounts(self, ranks: Ints) -> Floats:
        logarithms: Floats = np.log2(ranks + 1) if self.discount == "trec" else np.maximum(1, np.log2(ranks))
        return 1 / logarithms

    def stop_chances(self, ratings: Floats) -> Floats:
        """ERR's (2^rating - 1) / 2^max_rating, in a form that cannot overflow."""
        ratings = _not_negative(ratings, "ERR")
        if ratings.max(initial=0) > self.max_rating:
            raise InputError(
                f"The rating {ratings.max():g} is above max_rating, {self.max_rating:g}. "
                "Set max_rating to the top of your scale."
            )
        chances: Floats = np.exp2(ratings - self.max_rating) - np.exp2(-float(self.max_rating))
        return chances


def _not_negative(ratings: Floats, metric: str) -> Floats:
    ratings = np.nan_to_num(ratings)
    if ratings.min(initial=0) < 0:
        raise InputError(f"{metric} cannot use the negative rating {ratings.min():g}. Shift the scale to start at 0.")
    return ratings
