"""Rating scales, and how each maps to the five stars that relevance and the threshold are defined on."""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.messages import InputError, Note, quoted

RELEVANT_SHARE = 0.8  # of the way up the scale, as 4 is of 5 stars


@dataclass(frozen=True)
class Scale:
    low: float = 0
    high: float = 5
    relevant_from: float | None = None  # in place of the usual threshold
    is_in_doubt: bool = False  # the ratings do not show what is relevant, so whatever needs to know has to ask
    is_chosen: bool = False  # `relevant_from` came from a switch, and not from the ratings

    def stars(self, values: Floats) -> Floats:
        """The ratings on 0 to 5."""
        stretched: Floats = (values / 2 - self.low / 2) / (self.high / 2 - self.low / 2) * 5
        return values if (self.low, self.high) == (0, 5) else stretched

    def relevance(self, values: Floats) -> Floats:
        """xCLiMF's (2^stars - 1) / 32."""
        return np.asarray((np.exp2(self.stars(values)) - 1) / 32)

    @property
    def threshold(self) -> float:
        """The rating that stands where 4 stands on 0 to 5. So it does on 1 to 5."""
        if self.relevant_from is not None:
            return self.relevant_from
        low = 0 if 0 < self.low <= 1 < self.high else self.low
        return float(f"{(1 - RELEVANT_SHARE) * low + RELEVANT_SHARE * self.high:.12g}")

    @property
    def shift(self) -> float:
        """What to add to a rating so that no gain is negative."""
        return max(0, -self.low)

    def check(self, where: str, rating: float | str) -> None:
        if isinstance(rating, str):
            raise InputError(f"{where} has {quoted(rating)}, which is not a number. Type one such as 3.5.")
        if not self.low <= rating <= self.high:
            raise InputError(f"{where} has the rating {rating:.12g}, outside the scale of {self}. Change the rating.")

    def notes(self) -> list[Note]:
        """Return a sentence on the scale, unless it is the usual five stars."""
        if self == Scale() or self.is_in_doubt:
            return []
        relevant = f"A rating of {self.threshold:g} or more counts as relevant."
        return [Note(f"The scale is taken as {self}, which training maps evenly onto 0 to 5 stars. {relevant}")]

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"
