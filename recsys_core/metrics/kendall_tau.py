"""Kendall's tau-b: how well the order of the predictions agrees with the order of the ratings, from -1 to 1.

A pair of items is right (concordant) if the one with the higher prediction also has the higher rating. It is wrong
(discordant) if that one has the lower rating. A pair with equal predictions or equal ratings is neither.

    tau = (right - wrong) / the square root of (pairs whose predictions differ x pairs whose ratings differ)

These ratings, in rank order, have five right pairs and one wrong pair, which gives (5 - 1) / 6:

>>> round(kendall_tau([5, 3, 4, 1]), 4)
0.6667

It needs no threshold. Only items with both a prediction and a rating take part.
"""

import math
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import Floats, Ints, ratio, totals
from recsys_core.messages import Note, counted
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
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over, root, side_by_side

FORMULA = r"\tau = \frac{C - D}{\sqrt{N_p \, N_r}}"


def definition(actual: list[float], predicted: list[float], conventions: Conventions) -> float:
    """Return the tau of one list, exactly as the formula says."""
    pairs = list(combinations(range(len(actual)), 2))
    predictions_differ = {(i, j) for i, j in pairs if predicted[i] != predicted[j]}
    ratings_differ = {(i, j) for i, j in pairs if actual[i] != actual[j]}
    if not predictions_differ or not ratings_differ:
        return math.nan
    right = 0
    wrong = 0
    for i, j in predictions_differ & ratings_differ:
        if (predicted[i] > predicted[j]) == (actual[i] > actual[j]):
            right += 1
        else:
            wrong += 1
    return (right - wrong) / math.sqrt(len(predictions_differ) * len(ratings_differ))


def batched(lists: RankedBatch) -> Scores:
    """Return the tau of many users' lists at once, without visiting every pair."""
    user_count = lists.judged.count
    is_rated = ~np.isnan(lists.rating)
    user = lists.user[is_rated]
    tie = lists.tie_start[is_rated]  # one number for a user's rows that have the same prediction
    _, grade = np.unique(lists.rating[is_rated], return_inverse=True)  # the ratings, renumbered as 0, 1, 2, ...
    # To group rows by two numbers, a and b, they are packed into one: a * stride + b. With a stride of 100, 3 and 7
    # become 307. The stride must be above every b, which here is a number from `user` or from `tie`.
    stride = max(len(is_rated), user_count)

    # Written in binary, two different grades share their highest bits and then differ: the better one has a 1, and the
    # worse one a 0. So at each bit, group a user's rows by the higher bits, and pair the 1s with the 0s of each group.
    # That counts each pair once, at the first bit where its grades differ. For example, the grades 6 (110) and 5 (101)
    # share the highest bit, so they are paired at the middle one. `net_wins` counts right minus wrong pairs in a group.
    right_less_wrong = np.zeros(user_count)
    highest_grade = int(grade.max(initial=0))
    for bit in range(highest_grade.bit_length()):
        higher_bits = grade >> (bit + 1)  # >> drops that many of the lowest bits
        order = np.argsort(higher_bits, kind="stable")  # a stable sort keeps each group in rank order
        offset = higher_bits[order] * stride
        this_bit = (grade[order] >> bit) & 1
        wins = net_wins(group=offset + user[order], tie=offset + tie[order], is_better=this_bit == 1)
        right_less_wrong += totals(user[order], wins.astype(float), user_count)

    def pairs_with_equal(values: Ints) -> Floats:
        """Return each user's number of pairs of rows that have the same value."""
        _, group, group_sizes = np.unique(values, return_inverse=True, return_counts=True)
        partners = group_sizes[group] - 1  # for each row, the number of other rows with its value
        return totals(user, partners / 2, user_count)  # halved, since a pair is seen from both of its rows

    all_pairs = pairs_with_equal(user)
    predictions_differ = all_pairs - pairs_with_equal(tie)
    ratings_differ = all_pairs - pairs_with_equal(grade * stride + user)
    return Scores(ratio(right_less_wrong, np.sqrt(predictions_differ * ratings_differ)))


def kendall_tau(actual: ArrayLike, predicted: ArrayLike | None = None) -> float:
    """Return Kendall's tau-b, as SciPy does. NaN if all the ratings, or all the predictions, are equal."""
    return batched(one_list(actual, predicted, ties="average")).mean


def worked(ranked_list: RankedList) -> Worked[list[Tally]]:
    """Return the tau of one list step by step, as a lesson shows it."""
    tallies = _tally_pairs(ranked_list)
    right = [tally.right for tally in tallies]
    wrong = [tally.wrong for tally in tallies]
    rated_rows = [row for row in ranked_list.rows if not math.isnan(row.actual)]
    predictions_differ = _count_unequal_pairs(row.predicted for row in rated_rows)
    ratings_differ = _count_unequal_pairs(row.actual for row in rated_rows)

    rows = range(len(tallies))
    pair_counts = side_by_side(f"N_p = {predictions_differ}", f"N_r = {ratings_differ}")
    steps = [
        Step(
            "For each item, count the items below it with a lower rating. These pairs are concordant.",
            _written_sum("C", right),
            rows,
        ),
        Step(
            "Count the items below it with a higher rating. These pairs are discordant.", _written_sum("D", wrong), rows
        ),
        Step("Count the pairs whose predictions differ, and the pairs whose ratings differ.", pair_counts),
    ]
    notes = []
    left_out = len(ranked_list.rows) + len(ranked_list.missed) - len(rated_rows)
    if left_out > 0:
        notes.append(
            Note(f"Tau needs a rank and a rating for each item, so it leaves out {counted(left_out, 'item')}.")
        )

    value: Value = math.nan
    if predictions_differ > 0 and ratings_differ > 0:
        value = (sum(right) - sum(wrong)) / root(Fraction(predictions_differ * ratings_differ))
        quotient = over(f"{sum(right)} - {sum(wrong)}", rf"\sqrt{{{predictions_differ} \cdot {ratings_differ}}}")
        steps.append(
            Step("Put these counts into the formula.", equation(r"\tau", quotient, fraction(value), num(value)))
        )
    else:
        notes.append(Note("Tau needs two different ratings and two different predictions."))
    return Worked(
        key="kendall_tau",
        name="Kendall's tau",
        exact=value,
        formula=FORMULA,
        steps=steps,
        table=ranked_list.table(columns={}) | tally_columns(tallies),
        intermediates=tallies,
        convention="tau-b, no cut-off",
        notes=notes,
    )


def _tally_pairs(ranked_list: RankedList) -> list[Tally]:
    """Return a tally for each rank, of its pairs with the items after it. It works from the bottom of the list up."""
    tallies = []
    beneath: Counter[float] = Counter()  # how often each rating occurs among the items with lower predictions
    for tie in reversed(ranked_list.ties):
        later_in_tie: list[float] = []
        for row in reversed(tie.rows):
            if math.isnan(row.actual):
                tallies.append(Tally())
                continue
            lower = sum(count for rating, count in beneath.items() if rating < row.actual)
            higher = sum(count for rating, count in beneath.items() if rating > row.actual)
            tallies.append(Tally(right=lower, tied=beneath[row.actual] + len(later_in_tie), wrong=higher))
            later_in_tie.append(row.actual)
        beneath.update(later_in_tie)
    tallies.reverse()
    return tallies


def _count_unequal_pairs(values: Iterable[float]) -> int:
    """Return the number of pairs whose two values differ. The values 5, 5 and 3 have two such pairs."""
    counts = Counter(values)
    all_pairs = math.comb(counts.total(), 2)
    equal_pairs = sum(math.comb(count, 2) for count in counts.values())
    return all_pairs - equal_pairs


def _written_sum(symbol: str, terms: list[int]) -> str:
    """Return an equation such as C = 3 + 1 + 1 = 5."""
    return equation(symbol, added([str(term) for term in terms]), str(sum(terms)))


TAU_A = "You divided by all pairs, which gives tau-a. Tau-b corrects for the pairs with equal ratings."
NOT_LESS = "You did not subtract the discordant pairs."
NEIGHBOURS = "You compared each item only with the next item. Compare it with every item below it."
TIES_RIGHT = "You counted a pair of equal ratings as concordant. It is neither concordant nor discordant."
MISTAKES = (*mistakes.SORTING, TAU_A, NOT_LESS, NEIGHBOURS, TIES_RIGHT)
REMARK = (
    "Give tau-b. Subtract the discordant pairs from the concordant pairs, "
    "and divide by the square root of (all pairs) x (pairs whose ratings differ)."
)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the attempt's mistake."""
    ratings = attempt.top
    compared = pairwise(ratings) if attempt.mistake == NEIGHBOURS else combinations(ratings, 2)
    right = 0
    wrong = 0
    for above, beneath in compared:
        if above > beneath:
            right += 1
        elif above < beneath:
            wrong += 1
        elif attempt.mistake == TIES_RIGHT:
            right += 1

    all_pairs = math.comb(len(ratings), 2)  # in an exercise, the predictions of every pair differ
    if attempt.mistake == TAU_A:
        value = (right - wrong) / all_pairs
    elif attempt.mistake == NOT_LESS:
        value = right / math.sqrt(all_pairs * _count_unequal_pairs(ratings))
    else:
        value = (right - wrong) / math.sqrt(all_pairs * _count_unequal_pairs(ratings))
    return {"Concordant pairs": right, "Discordant pairs": wrong, "Kendall's tau": value}


METRIC = Metric(
    key="kendall_tau",
    label="Kendall's tau",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES, rows=3, remark=REMARK),
    symbols="$C$ pairs are concordant and $D$ are discordant. $N_p$ pairs differ in prediction, and $N_r$ in rating.",
    needs=Needs.ORDER,
    undefined_with="no two ranked items that differ in both rating and prediction",
    stops_at_k=False,
)
