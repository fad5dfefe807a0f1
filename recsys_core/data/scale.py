"""Rating scales, and how each maps to the five stars that relevance and the threshold are defined on."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.messages import InputError, Note, shown

USUAL_TOPS = (1, 5, 7, 10, 20, 100)


@dataclass(frozen=True)
class Scale:
    low: float = 0
    high: float = 5
    relevant_from: float | None = None  # where the source says so

    @classmethod
    def detect(cls, values: Floats) -> Self:
        """The smallest usual scale that holds the values. One that starts at 1 is taken to start at 0."""
        least, most = float(values.min()), float(values.max())
        if least < 0:
            reach = max(-least, most)
            top = next((top for top in (1, 2, 3, 5, 10, 100) if reach <= top), reach)
            return cls(-top, top)
        return cls(0, next((top for top in USUAL_TOPS if most <= top), most))

    def stars(self, values: Floats) -> Floats:
        """The ratings on 0 to 5."""
        stretched: Floats = (values / 2 - self.low / 2) / (self.high / 2 - self.low / 2) * 5
        return values if self == Scale() else stretched

    def relevance(self, values: Floats) -> Floats:
        """xCLiMF's (2^stars - 1) / 32."""
        return np.asarray((np.exp2(self.stars(values)) - 1) / 32)

    @property
    def threshold(self) -> float:
        """The rating that stands where 4 stands on 0 to 5."""
        if self.relevant_from is not None:
            return self.relevant_from
        return float(f"{0.2 * self.low + 0.8 * self.high:.12g}")

    @property
    def shift(self) -> float:
        """What to add to a rating so that no gain is negative."""
        return max(0, -self.low)

    def check(self, where: str, rating: float | str) -> None:
        if isinstance(rating, str):
            raise InputError(f"{where} has {shown(rating)}, which is not a number. Type one such as 3.5.")
        if not self.low <= rating <= self.high:
            raise InputError(f"{where} has the rating {rating:.12g}, outside the scale of {self}. Change the rating.")

    def notes(self) -> list[Note]:
        sentence = (
            f"The scale is taken as {self}. Training maps it evenly onto 0 to 5 stars, "
            f"and a rating of {self.threshold:g} or more counts as relevant unless you set a threshold."
        )
        return [] if self == Scale() else [Note(sentence)]

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"
