"""AUC: the share of pairs, one item relevant and one not, that stand in the right order.

An item that was not rated is not relevant. Rated items that were never recommended tie beneath the list.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import ratio
from recsys_core.messages import Note
from recsys_core.metrics.base import (
    Conventions,
    Metric,
    Needs,
    RankedBatch,
    RankedList,
    Scores,
    Tally,
    lead,
    mistakes,
    one_list,
    tally_columns,
)
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over

FORMULA = r"\mathrm{AUC} = \frac{C}{m \, q}"


def definition(actual: list[float], predicted: list[float], conventions: Conventions) -> float:
    relevant = [p for r, p in zip(actual, predicted) if r >= conventions.threshold]
    others = [p for r, p in zip(actual, predicted) if r < conventions.threshold]
    pairs = [1 if good > bad else 0.5 if good == bad else 0 for good in relevant for bad in others]
    return sum(pairs) / len(pairs) if pairs else math.nan


def batched(lists: RankedBatch) -> Scores:
    judged, relevant = lists.judged, lists.relevant
    good, bad = lists.sum_to_k(relevant * 1.0), lists.sum_to_k(~relevant * 1.0)
    missed = judged.totals(~np.isnan(judged.rating)) - lists.sum_to_k(~np.isnan(lists.rating) * 1.0)
    missed_good = lists.relevant_count - good
    missed_bad = missed - missed_good
    net = lists.sum_to_k(lead(lists.user, lists.tie_start, relevant) * 1.0) + good * missed_bad - missed_good * bad
    pairs = (good + missed_good) * (bad + missed_bad) * (good + bad > 0)  # an empty list orders nothing
    return Scores(ratio(pairs + net, 2 * pairs))


def auc(
    actual: ArrayLike, predicted: ArrayLike | None = None, *, threshold: float | None = None, missed: ArrayLike = ()
) -> float:
    """The chance that a relevant item stands above one that is not. A tie counts half. NaN without both kinds."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, ties="average")).mean


@dataclass(frozen=True)
class Walk:
    """Down the list, a step up for each relevant item and one to the right for each other. A tie goes slantwise."""

    tallies: list[Tally]  # for each rank, then each missed item. A pair is counted at its relevant item
    corners: list[tuple[int, int]]  # the other items and the relevant ones so far, from (0, 0)


def worked(ranked_list: RankedList) -> Worked[Walk]:
    ties = [tie.rows for tie in ranked_list.ties] + [ranked_list.missed] * bool(ranked_list.missed)
    marks = [list(map(ranked_list.is_relevant, rows)) for rows in ties]
    relevant, others = (sum(tie.count(mark) for tie in marks) for mark in (True, False))
    walk = Walk([], [(0, 0)])
    for tie in marks:
        (above, found), tied = walk.corners[-1], tie.count(False)
        walk.tallies.extend(Tally(others - above - tied, tied, above) if mark else Tally() for mark in tie)
        walk.corners.append((above + tied, found + sum(tie)))

    threshold, notes = f"{ranked_list.conventions.threshold:g}", ranked_list.notes("counted as tied beneath it")
    sizes = rf"{{m = {relevant}}}, \quad\allowbreak {{q = {others}}}"
    steps = [Step(f"Count the relevant items, rated {threshold} or more, and the others.", sizes)]
    value: Value = math.nan
    if relevant and others and ranked_list.rows:
        wins = [Fraction(each.wins) for each in walk.tallies if each != Tally()]
        right = sum(wins, Fraction(0))
        value = right / (relevant * others)
        halves = " One that ties with it counts half." * any(each.tied for each in walk.tallies)
        caption = f"For each relevant item, count the others beneath it, and add.{halves}"
        steps.append(Step(caption, equation("C", added(list(map(num, wins))), num(right))))
        sides = over(num(right), rf"{relevant} \cdot {others}"), fraction(value), num(value)
        steps.append(Step("Divide by the number of such pairs.", equation(r"\mathrm{AUC}", *sides)))
    else:
        notes.append(Note(f"AUC needs a list, an item rated {threshold} or more, and one that is not."))
    table = ranked_list.table({}, with_missed=True) | tally_columns(walk.tallies)
    return Worked(
        "AUC",
        value,
        FORMULA,
        steps,
        table,
        walk,
        ranked_list.convention(f"relevant from {threshold}"),
        notes,
        key="auc",
    )


ALL_PAIRS = "You divided by all pairs of items. Only those of one relevant item and one other count."
ADDED = "You added the two counts of items instead of multiplying them."


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    marks = attempt.marks(attempt.top)
    right = sum(marks[rank:].count(False) for rank, mark in enumerate(marks) if mark)
    slipped = {ALL_PAIRS: math.comb(len(marks), 2), ADDED: len(marks)}
    pairs = slipped.get(attempt.mistake, marks.count(True) * marks.count(False))
    return {"Pairs in the right order": right, "Pairs that count": pairs, "AUC": right / pairs}


RECIPE = mistakes.ExerciseRecipe(student_answers, (*mistakes.SORTING, mistakes.STRICT, ALL_PAIRS, ADDED))
METRIC = Metric(
    "auc",
    "AUC",
    definition,
    batched,
    worked,
    RECIPE,
    ("threshold", "listed_only"),
    Needs.ORDER,
    undefined_with="no ranked pair of a relevant item and another",
    cut=False,
)
