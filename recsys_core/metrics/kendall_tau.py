"""Kendall's tau-b: pairs in the right order less pairs in the wrong one, from -1 to 1.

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
    lead,
    mistakes,
    one_list,
    tally_columns,
)
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over
from recsys_core.worked.printing import root

FORMULA = r"\tau = \frac{C - D}{\sqrt{N_p \, N_r}}"


def definition(actual: list[float], predicted: list[float], conventions: Conventions) -> float:
    net = by_prediction = by_rating = 0
    for (r_i, p_i), (r_j, p_j) in combinations(zip(actual, predicted), 2):
        by_prediction += p_i != p_j
        by_rating += r_i != r_j
        if p_i != p_j and r_i != r_j:
            net += 1 if (p_i > p_j) == (r_i > r_j) else -1
    return net / math.sqrt(by_prediction * by_rating) if by_prediction and by_rating else math.nan


def batched(lists: RankedBatch) -> Scores:
    rated, count = ~np.isnan(lists.rating), lists.judged.count
    user, tie, span = lists.user[rated], lists.tie_start[rated], max(len(rated), count)
    grade = np.unique(lists.rating[rated], return_inverse=True)[1]
    # Two grades first differ at some bit. There, those that share the higher bits fall into a better and a worse half.
    net = np.zeros(count)
    for bit in range(int(grade.max(initial=0)).bit_length()):
        order = np.argsort(grade >> (bit + 1), kind="stable")
        start, better = (grade[order] >> (bit + 1)) * span, (grade[order] >> bit) & 1 == 1
        net += totals(user[order], lead(start + user[order], start + tie[order], better) * 1.0, count)

    def pairs_within(group: Ints) -> Floats:
        _, index, size = np.unique(group, return_inverse=True, return_counts=True)
        return totals(user, (size[index] - 1) / 2, count)

    every = pairs_within(user)
    return Scores(ratio(net, np.sqrt((every - pairs_within(tie)) * (every - pairs_within(grade * span + user)))))


def kendall_tau(actual: ArrayLike, predicted: ArrayLike | None = None) -> float:
    """Kendall's tau-b, as in SciPy. NaN if all the ratings, or all the predictions, are equal."""
    return batched(one_list(actual, predicted, ties="average")).mean


def worked(ranked_list: RankedList) -> Worked[list[Tally]]:
    """Its parts have a tally for each rank, of the pairs with the items after it."""
    tallies: list[Tally] = []
    beneath: Counter[float] = Counter()
    for tie in reversed(ranked_list.ties):
        beside: Counter[float] = Counter()
        for rating in (row.actual for row in reversed(tie.rows)):
            if math.isnan(rating):
                tallies.append(Tally())
                continue
            lower, higher = (sum(n for r, n in beneath.items() if sign * r < sign * rating) for sign in (1, -1))
            tallies.append(Tally(lower, beneath[rating] + beside.total(), higher))
            beside[rating] += 1
        beneath += beside
    tallies.reverse()

    rows = [row for row in ranked_list.rows if not math.isnan(row.actual)]
    by_prediction, by_rating = _unequal(row.predicted for row in rows), _unequal(row.actual for row in rows)
    right, wrong = [each.right for each in tallies], [each.wrong for each in tallies]
    sizes = rf"{{N_p = {by_prediction}}}, \quad\allowbreak {{N_r = {by_rating}}}"
    steps = [
        Step("For each item, count those beneath it with a lower rating: the right pairs.", _count("C", right)),
        Step("Count those beneath it with a higher rating: the wrong pairs.", _count("D", wrong)),
        Step("Count the pairs whose predictions differ, and those whose ratings differ.", sizes),
    ]
    value: Value = math.nan
    notes = []
    if left_out := len(ranked_list.rows) + len(ranked_list.missed) - len(rows):
        notes.append(Note(f"{counted(left_out, 'item')} without both a rank and a rating: left out of tau."))
    if by_prediction and by_rating:
        value = (sum(right) - sum(wrong)) / root(Fraction(by_prediction * by_rating))
        filled = over(f"{sum(right)} - {sum(wrong)}", rf"\sqrt{{{by_prediction} \cdot {by_rating}}}")
        steps.append(Step("Divide.", equation(r"\tau", filled, fraction(value), num(value))))
    else:
        notes.append(Note("Tau needs two different ratings and two different predictions."))
    table = ranked_list.table({}) | tally_columns(tallies)
    return Worked("Kendall's tau", value, FORMULA, steps, table, tallies, "tau-b, whole list", notes, key="kendall_tau")


def _unequal(values: Iterable[float]) -> int:
    """How many pairs of them differ."""
    counts = Counter(values)
    return math.comb(counts.total(), 2) - sum(math.comb(n, 2) for n in counts.values())


def _count(name: str, terms: list[int]) -> str:
    return equation(name, added(list(map(str, terms))), str(sum(terms)))


TAU_A = "You divided by all pairs, which gives tau-a. Tau-b allows for the pairs of equal ratings."
NOT_LESS = "You did not subtract the wrong pairs."
NEIGHBOURS = "You compared each item only with the next. Compare it with every item beneath it."
TIES_RIGHT = "You counted a pair of equal ratings as right. It is neither right nor wrong."


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    top, mistake = attempt.top, attempt.mistake
    pairs = list(pairwise(top) if mistake == NEIGHBOURS else combinations(top, 2))
    right = sum(a > b or (a == b and mistake == TIES_RIGHT) for a, b in pairs)
    wrong, every = sum(a < b for a, b in pairs), math.comb(len(top), 2)
    value = (right - wrong * (mistake != NOT_LESS)) / math.sqrt(every * (every if mistake == TAU_A else _unequal(top)))
    return {"Right pairs": right, "Wrong pairs": wrong, "Kendall's tau": value}


SLIPS = (*mistakes.SORTING, TAU_A, NOT_LESS, NEIGHBOURS, TIES_RIGHT)
REMARK = "Give tau-b: right less wrong pairs, over the root of (all pairs) x (pairs whose ratings differ)."
METRIC = Metric(
    "kendall_tau",
    "Kendall's tau",
    definition,
    batched,
    worked,
    mistakes.ExerciseRecipe(student_answers, SLIPS, rows=3, remark=REMARK),
    needs=Needs.ORDER,
    undefined_with="no two ranked items that differ in rating and in prediction",
    cut=False,
)
