"""Rating scales, and how each maps to the five stars that relevance and the threshold are defined on."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from recsys_core.arrays import Flags, Floats
from recsys_core.messages import InputError, Level, Note, shown

USUAL_TOPS = (1, 5, 7, 10, 20, 100)


@dataclass(frozen=True)
class Scale:
    low: float = 0
    high: float = 5
    relevant_from: float | None = None  # in place of the usual threshold
    is_trec: bool = False  # whose threshold is a rule, not a guess

    @classmethod
    def detect(cls, values: Floats) -> Self:
        """The smallest usual scale that holds the values, with a threshold that leaves something relevant."""
        least, most = float(values.min()), float(values.max())
        reach = max(-least, most)
        top = next((top for top in ((1, 2, 3, 5, 10, 100) if least < 0 else USUAL_TOPS) if reach <= top), reach)
        usual = cls(-top if least < 0 else 0, top)
        if (is_stray := strays(values)).any():
            return replace(usual, relevant_from=cls.detect(values[~is_stray]).threshold)
        are_grades = least >= 0 and 1 < most <= 3 and not (values % 1).any()
        if are_grades or are_counts(values):
            return replace(usual, relevant_from=float(values[values > 0].min()) if most > 3 else 1)
        return replace(usual, relevant_from=most) if 0 < most < usual.threshold else usual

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
        return float(f"{0.2 * low + 0.8 * self.high:.12g}")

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
        if self.relevant_from is not None and not self.is_trec:
            usual = f"Few ratings or none reach {replace(self, relevant_from=None).threshold:,.12g}"
            guess = f"so every one of {self.threshold:g} or more counts as relevant unless you set a threshold"
            return [Note(f"{usual}, the usual threshold on {self}, {guess}. Set scale if you know it.", Level.WARNING)]
        sentence = (
            f"The scale is taken as {self}. Training maps it evenly onto 0 to 5 stars, "
            f"and a rating of {self.threshold:g} or more counts as relevant unless you set a threshold."
        )
        return [] if self == Scale() else [Note(sentence)]

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"


def are_counts(values: Floats) -> bool:
    """Plays or clicks: most are small, and a few are far larger."""
    return bool(values.min() >= 0 and values.max() > 10 and np.median(values[values > 0]) < values.max() / 5)


def strays(values: Floats) -> Flags:
    """A few values off a usual scale that all the rest fill, such as one 6, or 45 typed for 4.5."""
    for top in USUAL_TOPS[1:]:
        is_off = (values > top) | (values < 0)
        if not is_off.any():
            break
        rest, off = values[~is_off], values[is_off]
        high = np.sum(rest >= 0.8 * top)
        if (off > 2 * top).all():
            are_few = len(off) <= min(2 + len(values) ** 0.5 / 3, high, len(values) / 5)
        else:  # they could be the top of a wider scale, which more ratings would then reach
            are_few = len(off) <= min(1 + len(values) ** 0.5 / 4, high / 2, len(values) / 8) and top not in (7, 20)
        if are_few and np.median(rest[rest > 0]) >= 0.4 * top:  # counts would crowd at the bottom
            return is_off
    return np.zeros(len(values), dtype=bool)
