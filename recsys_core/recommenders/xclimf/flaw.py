"""What each objective wants of two items, as their score gap changes around a fixed mean."""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Scale
from recsys_core.recommenders.xclimf import plain

GAPS = np.linspace(-6, 6, 1201)  # the first item's score less the second's


@dataclass(frozen=True)
class Landscape:
    terms: dict[str, Floats]  # over GAPS

    @property
    def total(self) -> Floats:
        return np.sum(list(self.terms.values()), axis=0)  # type: ignore[no-any-return]

    @property
    def best_gap(self) -> float:
        return round(float(GAPS[self.total.argmax()]), 2) + 0.0


def original(first: float, second: float, mean: float) -> Landscape:
    r, f = _two_items(first, second, mean)
    ahead = plain.sigmoid(f[:, None, :] - f[:, :, None])
    return Landscape({"Lift term": -np.logaddexp(0, -f) @ r, "Pair term": np.log(1 - r * ahead).sum(axis=2) @ r})


def repaired(first: float, second: float, mean: float) -> Landscape:
    """With one unrated item beside them, at score 0, and without the user's constant weight."""
    r, f = _two_items(first, second, mean)
    e = np.exp(f)
    terms = np.sqrt(r) * np.log(e / (e + e[:, ::-1] * (r > r[::-1]) + 1))
    return Landscape({"First item's term": terms[:, 0], "Second item's term": terms[:, 1]})


def _two_items(first: float, second: float, mean: float) -> tuple[Floats, Floats]:
    return Scale().relevance(np.array([first, second], dtype=float)), mean + np.outer(GAPS, [0.5, -0.5])
