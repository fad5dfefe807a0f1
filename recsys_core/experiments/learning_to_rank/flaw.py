"""The numbers behind the picture of xCLiMF's flaw: its original objective can prefer the wrong order of two items.

One user has rated two items. The mean of their two scores is held fixed, while the gap (their difference) changes.
A sound objective is highest at a gap that puts the better-rated item first. For ratings of 5 and 3 stars:

    original(5, 3, mean=4).best_gap    # -0.8, so the item with 3 stars is put first
    repaired(5, 3, mean=4).best_gap    # above 0

Below, R holds the two relevances, from 0 to 1, and f holds scores. Training makes one of these as large as it can:

    original:  sum_i R_i log sigmoid(f_i)  +  sum_i R_i sum_j log(1 - R_j sigmoid(f_j - f_i))
               lift term                      pair term
    repaired:  sum_i sqrt(R_i) log( e^f_i / (e^f_i + sum over the rivals j of e^f_j) )

An item's rivals are the items that are rated lower, or not rated. recommenders/xclimf/ explains more.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Scale
from recsys_core.experiments.factors import latex
from recsys_core.experiments.learning_to_rank import objective
from recsys_core.experiments.learning_to_rank.objective import UserObjective
from recsys_core.recommenders.xclimf import plain
from recsys_core.worked import Step, Worked, added, equation, side_by_side

NAME = "Difference at the peak"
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
    return Landscape({objective.LIFT_TERM: lift_term, objective.PAIR_TERM: sums_over_j @ R})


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


def worked_peak(films: Sequence[str], first: float, second: float, mean: float) -> Worked[Landscape]:
    """Return the gap at which the original objective peaks. The steps compare it with the two scores swapped."""
    landscape = original(first, second, mean)
    gap = landscape.best_gap
    R = _relevances(first, second)
    letters = [film[0] for film in films]
    at_peak = np.array([mean + gap / 2, mean - gap / 2])
    steps = [
        objective.relevance_step(letters, np.array([first, second]), R),
        Step(
            "Take the two scores at the peak. Add the lift term and the pair term.",
            _objective_at(letters, at_peak, R),
        ),
        Step(
            "Swap the two scores, and calculate F again to compare the two orders.",
            _objective_at(letters, at_peak[::-1], R),
        ),
    ]
    table = {
        "Film": list(films),
        "Rating": latex.column([first, second]),
        "Score at the peak": latex.column(at_peak),
    }
    return Worked(NAME, latex.exact_if_short(gap), objective.FORMULA, steps, table, landscape)


def _objective_at(letters: list[str], f: Floats, R: Floats) -> str:
    """Return two lines of LaTeX: the scores, and the objective that they give."""
    at_scores = UserObjective(f, R)
    scores = side_by_side(*(equation(f"f_{letter}", latex.number(score)) for letter, score in zip(letters, f)))
    terms = added([latex.operand(at_scores.lift_term), latex.operand(at_scores.pair_term)])
    return scores + latex.NEW_LINE + equation("F", terms, latex.number(at_scores.total))


def verdict(films: Sequence[str], first: float, second: float, gap: float) -> str:
    """Return a sentence on whether a peak at this gap gives the higher score to the film with more stars."""
    if first == second:
        return "The two ratings are equal, so neither order is wrong."
    if gap == 0:
        return "The objective peaks where the two scores are equal, so it prefers neither order."
    winner = films[0] if gap > 0 else films[1]
    has_more_stars = (gap > 0) == (first > second)
    if has_more_stars:
        return f"The objective prefers the right order. {winner} has more stars, and comes first."
    return f"The objective prefers the wrong order. {winner} has fewer stars, but comes first."


def _relevances(first: float, second: float) -> Floats:
    """Return the relevances of two ratings on five stars. Each is (2^stars - 1) / 32."""
    return Scale().relevance(np.array([first, second], dtype=float))


def _scores(mean: float) -> Floats:
    """Return a row for each gap, with the first item's score and the second item's."""
    return np.column_stack([mean + GAPS / 2, mean - GAPS / 2])
