"""A rating scale, such as 1 to 10, and which ratings on it count as relevant.

Relevance is defined on 0 to 5 stars, where 4 or more is relevant. Any other scale is stretched evenly onto those stars.
"""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.messages import InputError, Note, quoted

TOP_STAR = 5
HALF_STAR = 0.5  # the smallest step between two ratings that people give
RELEVANT_SHARE = 0.8  # of the way up the scale, as 4 is of 5 stars


@dataclass(frozen=True)
class Scale:
    """The lowest and the highest possible rating, and what is known about which ratings are relevant."""

    low: float = 0
    high: float = TOP_STAR
    relevant_from: float | None = None  # the lowest relevant rating, in place of the usual threshold
    is_in_doubt: bool = False  # the ratings do not show what is relevant, so the person may have to be asked
    is_chosen: bool = False  # the person set `relevant_from`, so it was not guessed from the ratings

    def stars(self, values: Floats) -> Floats:
        """Return the ratings converted to 0 to 5 stars."""
        if self.low == 0 and self.high == TOP_STAR:
            return values
        # Each number is halved first, so that the difference of two huge numbers cannot overflow.
        share_of_scale = (values / 2 - self.low / 2) / (self.high / 2 - self.low / 2)
        return share_of_scale * TOP_STAR

    def relevance(self, values: Floats) -> Floats:
        """Return how likely each rating is to satisfy its user, as xCLiMF defines it: (2^stars - 1) / 2^5."""
        return np.asarray((np.exp2(self.stars(values)) - 1) / 2**TOP_STAR)

    @property
    def threshold(self) -> float:
        """Return the lowest relevant rating. It is usually 80% of the way up the scale."""
        if self.relevant_from is not None:
            return self.relevant_from
        # A scale that starts at 1 or at half a star is counted from 0, so that 1 to 5 also gives 4.
        starts_at_first_star = 0 < self.low <= 1 < self.high
        low = 0 if starts_at_first_star else self.low
        # This equals low + 0.8 * (high - low).
        threshold = (1 - RELEVANT_SHARE) * low + RELEVANT_SHARE * self.high
        return float(f"{threshold:.12g}")  # so that 0.8 * 7 is 5.6, and not 5.6000000000000005

    @property
    def shift(self) -> float:
        """Return what to add to every rating so that none is negative: 10 for -10 to 10, and 0 for 1 to 5."""
        return max(0, -self.low)  # metrics such as NDCG use a rating as a gain, which must not be negative

    def check(self, where: str, rating: float | str) -> None:
        """Raise an InputError unless a typed rating is a number on the scale. `where` names its cell."""
        if isinstance(rating, str):
            raise InputError(f"{where} has {quoted(rating)}, which is not a number. Type a number, such as 3.5.")
        if not self.low <= rating <= self.high:
            cause = f"{where} has the rating {rating:.12g}, which is outside the scale of {self}."
            raise InputError(f"{cause} Change the rating.")

    def notes(self) -> list[Note]:
        """Return a sentence on the scale, unless it is the usual five stars or is still in doubt."""
        if self == Scale() or self.is_in_doubt:
            return []
        relevant = f"A rating of {self.threshold:g} or more counts as relevant."
        training = "For training, this scale is converted linearly to 0 to 5 stars."
        return [Note(f"The ratings are read on a scale of {self}. {training} {relevant}")]

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"
