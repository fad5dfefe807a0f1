"""The numbers behind the picture of xCLiMF's flaw: its original objective can prefer the wrong order of two items.

One user has rated two items. The mean of their two scores is held fixed, while the gap between the scores changes.
A sound objective is highest at a gap that puts the better-rated item first. For ratings of 5 and 3 stars:

    original(5, 3, mean=4).best_gap    # -0.8, so the item with 3 stars is put first
    repaired(5, 3, mean=4).best_gap    # above 0

Below, R holds the two relevances, from 0 to 1, and f holds scores. Training makes one of these as large as it can:

    original:  sum_i R_i log sigmoid(f_i)  +  sum_i R_i sum_j log(1 - R_j sigmoid(f_j - f_i))
               lift term                      pair term
    repaired:  sum_i sqrt(R_i) log( e^f_i / (e^f_i + sum over the rivals j of e^f_j) )

An item's rivals are the items that are rated lower, or not rated. `plain.py` and `plain_repaired.py` explain more.
"""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Scale
from recsys_core.recommenders.xclimf import plain

GAPS = np.linspace(-6, 6, 1201)  # the first item's score minus the second item's


@dataclass(frozen=True)
class Landscape:
    """An objective's value at each of the GAPS."""

    terms: dict[str, Floats]  # the terms that add up to the objective, by their labels

    @property
    def total(self) -> Floats:
        """Return the whole objective at each gap."""
        return np.asarray(np.sum(list(self.terms.values()), axis=0))

    @property
    def best_gap(self) -> float:
        """Return the gap at which the objective is highest, to two decimals."""
        gap = float(GAPS[self.total.argmax()])
        return round(gap, 2) + 0.0  # adding 0.0 turns -0.0 into 0.0


def original(first: float, second: float, mean: float) -> Landscape:
    """Return the original objective's two terms, for items rated with `first` and `second` stars."""
    R = _relevances(first, second)
    f = _scores(mean)
    lift_term = plain.log_sigmoid(f) @ R

    # np.newaxis adds an axis, along which the values repeat. So ahead[gap, i, j] is sigmoid(f_j - f_i) at that gap.
    f_i = f[:, :, np.newaxis]
    f_j = f[:, np.newaxis, :]
    ahead = plain.sigmoid(f_j - f_i)
    sums_over_j = np.log(1 - R * ahead).sum(axis=2)
    return Landscape({"Lift term": lift_term, "Pair term": sums_over_j @ R})


def repaired(first: float, second: float, mean: float) -> Landscape:
    """Return the repaired objective's term for each item, for items rated with `first` and `second` stars.

    One unrated item stands beside the two, with a score of 0. The user's constant weight is left out.
    """
    R = _relevances(first, second)
    f = _scores(mean)
    first_term = _repaired_term(R_item=R[0], f_item=f[:, 0], R_other=R[1], f_other=f[:, 1])
    second_term = _repaired_term(R_item=R[1], f_item=f[:, 1], R_other=R[0], f_other=f[:, 0])
    return Landscape({"First item's term": first_term, "Second item's term": second_term})


def _repaired_term(R_item: float, f_item: Floats, R_other: float, f_other: Floats) -> Floats:
    """Return one item's term at each gap. The other item is a rival only if it has a lower rating."""
    denominator = np.exp(f_item)
    if R_other < R_item:
        denominator = denominator + np.exp(f_other)
    denominator = denominator + 1  # e^0, for the unrated item
    return np.asarray(np.sqrt(R_item) * np.log(np.exp(f_item) / denominator))


def _relevances(first: float, second: float) -> Floats:
    """Return the relevances of two ratings on five stars. Each is (2^stars - 1) / 32."""
    return Scale().relevance(np.array([first, second], dtype=float))


def _scores(mean: float) -> Floats:
    """Return a row for each gap, with the first item's score and the second item's."""
    return np.column_stack([mean + GAPS / 2, mean - GAPS / 2])
