"""R-precision: the precision at rank m, where m is the user's number of relevant items.

A perfect list runs out of relevant items at exactly that rank, so it scores 1. The metric needs no cut-off k.

    R-precision = the relevant items in the top m / m

>>> r_precision([5, 1, 4, 2], threshold=4)
0.5
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import ratio
from recsys_core.metrics.base import Conventions, Hits, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.worked import Step, Worked, added, equation, fraction, total

FORMULA = r"\mathrm{RP} = \frac{h_m}{m}"


def definition(ranked_ratings: list[float], all_ratings: list[float], conventions: Conventions) -> float:
    """Return the R-precision of one list, exactly as the formula says."""
    relevant = [rating for rating in all_ratings if rating >= conventions.threshold]
    m = len(relevant)
    if m == 0:
        return math.nan
    hits = [rating for rating in ranked_ratings[:m] if rating >= conventions.threshold]
    return len(hits) / m


def batched(lists: RankedBatch) -> Scores:
    """Return the R-precision of many users' lists at once."""
    m = lists.relevant_count
    in_top_m = lists.rank <= m[lists.user]
    hits = lists.sum_to_k(np.where(in_top_m, lists.marks, 0))  # these lists are whole, so this sums all their rows
    return Scores(ratio(hits, m))


def r_precision(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """Return the precision of the top m, where m is the number of relevant items. NaN if there is none."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    """Return the R-precision of one list step by step, as a lesson shows it."""
    hits = Hits(ranked_list)
    m = hits.relevant
    marks = hits.marks[:m]  # 1 for a relevant item, and 0 for another
    hits_in_top_m = total(marks)

    steps = []
    if m > 0:
        caption = f"There are m = {m} relevant items, so count the hits in the top {m}. The cut-off k is not used."
        sum_of_marks = added([fraction(mark) for mark in marks])
        steps.append(Step(caption, equation("h_m", sum_of_marks, fraction(hits_in_top_m))))
    value, dividing_step = hits.divide_by_relevant(hits_in_top_m, numerator_symbol="h_m", metric_symbol="RP")
    steps.append(dividing_step)
    return hits.to_worked(
        key="r_precision",
        name="R-precision",
        formula=FORMULA,
        value=value,
        steps=steps,
        columns=hits.curves,
        cut_off="top m",
    )


ALL_HITS = "You counted the hits in the whole list, instead of in the top m, where m is the number of relevant items."
MISTAKES = (*mistakes.SORTING, mistakes.STRICT, ALL_HITS, mistakes.OVER_LENGTH)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the attempt's mistake."""
    is_relevant = attempt.marks(attempt.top)
    m = attempt.relevant_count
    hits = is_relevant[:m].count(True)
    divisor = m
    if attempt.mistake == ALL_HITS:
        hits = m
    elif attempt.mistake == mistakes.OVER_LENGTH:
        divisor = len(is_relevant)
    return {"Relevant items (m)": m, "Hits in the top m": hits, "R-precision": hits / divisor}


METRIC = Metric(
    key="r_precision",
    label="R-precision",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES),
    symbols="$m$ is the number of relevant items, and $h_m$ of them are in the top $m$.",
    uses=("threshold", "listed_only"),
    undefined_with="no relevant item",
    stops_at_k=False,
)
