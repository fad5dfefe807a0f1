"""Area under the ROC curve (AUC): the chance that a relevant item stands above an item that is not relevant.

Pair each of the m relevant items with each of the q others. A pair is right if its relevant item has the higher
prediction, and counts half if the two predictions are equal.

    AUC = the number of right pairs / (m x q)

>>> auc([5, 1, 4, 2], threshold=4)
0.75

An item that was not rated is not relevant. Missed items, which were rated but never ranked, tie beneath the list.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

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
    mistakes,
    net_wins,
    one_list,
    tally_columns,
)
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over, side_by_side

FORMULA = r"\mathrm{AUC} = \frac{C}{m \, q}"


def definition(actual: list[float], predicted: list[float], conventions: Conventions) -> float:
    """Return the AUC of one list, exactly as the formula says."""
    relevant_scores = [score for rating, score in zip(actual, predicted) if rating >= conventions.threshold]
    other_scores = [score for rating, score in zip(actual, predicted) if rating < conventions.threshold]
    pairs = list(product(relevant_scores, other_scores))
    if not pairs:
        return math.nan
    right = 0.0
    for relevant_score, other_score in pairs:
        if relevant_score > other_score:
            right += 1
        elif relevant_score == other_score:
            right += 0.5
    return right / len(pairs)


def batched(lists: RankedBatch) -> Scores:
    """Return the AUC of many users' lists at once. The lists are whole, so `sum_to_k` sums all of a user's rows."""
    is_relevant = lists.relevant
    # Each of these has a count for every user. An "other" is an item that is not relevant.
    ranked_relevant = lists.sum_to_k(is_relevant)
    ranked_others = lists.sum_to_k(~is_relevant)
    rated = lists.judged.totals(~np.isnan(lists.judged.rating))
    missed = rated - lists.sum_to_k(~np.isnan(lists.rating))
    missed_relevant = lists.relevant_count - ranked_relevant
    missed_others = missed - missed_relevant

    # Count the right pairs minus the wrong ones: inside the list, and then between the list and the missed items.
    net = lists.sum_to_k(net_wins(lists.user, lists.tie_start, is_relevant).astype(float))
    net += ranked_relevant * missed_others
    net -= missed_relevant * ranked_others

    pairs = (ranked_relevant + missed_relevant) * (ranked_others + missed_others)
    is_empty = ranked_relevant + ranked_others == 0
    pairs[is_empty] = 0  # an empty list orders nothing, so its AUC is undefined
    # Since pairs = right + tied + wrong, (pairs + net) / 2 = right + tied / 2.
    return Scores(ratio(pairs + net, 2 * pairs))


def auc(
    actual: ArrayLike, predicted: ArrayLike | None = None, *, threshold: float | None = None, missed: ArrayLike = ()
) -> float:
    """Return the chance that a relevant item stands above one that is not. A tie counts half.

    NaN unless there are items of both kinds.
    """
    return batched(one_list(actual, predicted, missed, threshold=threshold, ties="average")).mean


@dataclass(frozen=True)
class Walk:
    """The ROC curve, as a walk down the list: a step up for each relevant item, and a step right for each other.

    Items with the same prediction make one slanting step together.
    """

    tallies: list[Tally]  # for each rank, then each missed item. A pair is counted at its relevant item
    corners: list[tuple[int, int]]  # the numbers of other items and of relevant items so far, from (0, 0)


def worked(ranked_list: RankedList) -> Worked[Walk]:
    """Return the AUC of one list step by step, as a lesson shows it."""
    walk = _walk_down(ranked_list)
    others, relevant = walk.corners[-1]  # the last corner has counted every item
    threshold = ranked_list.conventions.threshold
    notes = ranked_list.notes(about_missed="AUC gives all such items the same rank, below the list.")
    caption = f"Count the m items that are rated {threshold:g} or more, and the q other items."
    steps = [Step(caption, side_by_side(f"m = {relevant}", f"q = {others}"))]

    value: Value = math.nan
    pairs = relevant * others
    if pairs > 0 and ranked_list.rows:
        right, counting_step = _count_right_pairs(walk.tallies)
        value = right / pairs
        quotient = over(num(right), rf"{relevant} \cdot {others}")
        dividing = equation(r"\mathrm{AUC}", quotient, fraction(value), num(value))
        steps.append(counting_step)
        steps.append(Step("Divide C by the number of pairs, m × q.", dividing))
    else:
        needed = f"a relevant item (rated {threshold:g} or more), and an item that is not relevant"
        notes.append(Note(f"AUC needs a list that is not empty, {needed}."))
    listed_count = len(ranked_list.rows) + len(ranked_list.named_missed)
    return Worked(
        key="auc",
        name="AUC",
        exact=value,
        formula=FORMULA,
        steps=steps,
        table=ranked_list.table(columns={}, with_missed=True) | tally_columns(walk.tallies[:listed_count]),
        intermediates=walk,
        convention=ranked_list.describe_conventions(f"relevance threshold {threshold:g}"),
        notes=notes,
    )


def _walk_down(ranked_list: RankedList) -> Walk:
    """Return the list's ROC curve, with the pairs of each relevant item counted on the way."""
    ties = [tie.rows for tie in ranked_list.ties]
    if ranked_list.missed:
        ties.append(ranked_list.missed)
    all_others = sum(len(rows) - ranked_list.count_relevant(rows) for rows in ties)

    tallies = []
    corners = [(0, 0)]
    for rows in ties:
        others_above, relevant_above = corners[-1]
        relevant_here = ranked_list.count_relevant(rows)
        others_here = len(rows) - relevant_here
        others_beneath = all_others - others_above - others_here
        for row in rows:
            if ranked_list.is_relevant(row):
                tallies.append(Tally(right=others_beneath, tied=others_here, wrong=others_above))
            else:
                tallies.append(Tally())
        corners.append((others_above + others_here, relevant_above + relevant_here))
    return Walk(tallies, corners)


def _count_right_pairs(tallies: Sequence[Tally]) -> tuple[Fraction, Step]:
    """Return the number of right pairs, C, and the step that adds it up."""
    rows = [row for row, tally in enumerate(tallies) if tally != Tally()]  # only relevant items have any pairs
    wins = [Fraction(tallies[row].wins) for row in rows]
    right = sum(wins, Fraction(0))
    caption = "For each relevant item, count the items below it that are not relevant. Add these counts."
    if any(tally.tied > 0 for tally in tallies):
        caption += " A tie counts as one half."
    sum_of_wins = added([num(count) for count in wins])
    return right, Step(caption, equation("C", sum_of_wins, num(right)), rows)


ALL_PAIRS = (
    "You divided by all pairs of items. Count only the pairs of one relevant item and one item that is not relevant."
)
ADDED = "You added the two counts of items instead of multiplying them."
MISTAKES = (*mistakes.SORTING, mistakes.STRICT, ALL_PAIRS, ADDED)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the attempt's mistake."""
    marks = attempt.marks(attempt.top)  # whether each item is relevant, from the top down
    right = 0
    for position, is_relevant in enumerate(marks):
        if is_relevant:
            right += marks[position + 1 :].count(False)

    relevant = marks.count(True)
    others = marks.count(False)
    if attempt.mistake == ALL_PAIRS:
        pairs = math.comb(len(marks), 2)
    elif attempt.mistake == ADDED:
        pairs = relevant + others
    else:
        pairs = relevant * others
    return {"Pairs in the right order": right, "Pairs that AUC compares": pairs, "AUC": right / pairs}


METRIC = Metric(
    key="auc",
    label="AUC",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES),
    symbols=(
        "$m$ items are relevant and $q$ are not. $C$ is the number of their pairs in which the relevant item is higher."
    ),
    uses=("threshold", "listed_only"),
    needs=Needs.ORDER,
    undefined_with="no ranked pair of a relevant item and another item",
    stops_at_k=False,
)
