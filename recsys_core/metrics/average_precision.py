"""Average precision (AP): every hit counts, and early hits count most. Its mean over users is MAP.

A hit is a relevant item in the top k. The precision at a rank is the hits so far divided by that rank.

    AP = the sum of the precisions at the ranks of the hits / the number of relevant items

Hits at ranks 1 and 4, with no other relevant item, give (1/1 + 2/4) / 2:

>>> average_precision([5, 1, 2, 4], threshold=4)
0.75

Items with the same prediction form a tie, and could stand in any order. A rank in a tie adds its chance of holding a
hit, times the precision that is expected there if it does.
"""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import Ints, ratio
from recsys_core.metrics.base import Conventions, Hits, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.worked import Step, Worked, added, equation, fraction, over, total

FORMULA = r"\mathrm{AP} = \frac{1}{m} \sum_{i=1}^{k} \mathrm{rel}_i \, \frac{h_i}{i}"


def definition(top_ratings: list[float], all_ratings: list[float], conventions: Conventions) -> float:
    """Return the average precision of one list, exactly as the formula says."""
    relevant = [rating for rating in all_ratings if rating >= conventions.threshold]
    if not relevant:
        return math.nan
    hits = 0
    precisions = []
    for rank, rating in enumerate(top_ratings, start=1):
        if rating >= conventions.threshold:
            hits += 1
            precisions.append(hits / rank)
    return sum(precisions) / len(relevant)


def batched(lists: RankedBatch) -> Scores:
    """Return the average precision of many users' lists at once. The lists lie end to end, with a row for each item."""
    is_relevant = lists.relevant
    tie_size = lists.tie_size
    hits_in_tie = lists.tie_total(is_relevant)

    hits_before_row: Ints = np.cumsum(is_relevant) - is_relevant  # counted from the first user's first row
    list_start = np.arange(len(lists.rank)) - (lists.rank - 1)  # for each row, the first row of its user's list
    hits_before_tie = hits_before_row[lists.tie_start] - hits_before_row[list_start]
    # Suppose that this place holds a hit. The tie's other hits are then spread evenly over its other places.
    # A tie of one has no other places, and the maximum avoids dividing by that 0.
    earlier_hits_in_tie = lists.place_in_tie * (hits_in_tie - 1) / np.maximum(tie_size - 1, 1)
    hits_so_far = hits_before_tie + 1 + earlier_hits_in_tie

    chance_of_hit = hits_in_tie / tie_size
    sum_of_precisions = lists.sum_to_k(chance_of_hit * hits_so_far / lists.rank)
    divisor = lists.relevant_count
    if lists.conventions.capped:  # as some libraries do
        divisor = np.minimum(divisor, lists.length)
    return Scores(ratio(sum_of_precisions, divisor))


def average_precision(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """Return the sum of the precisions at the relevant ranks of the top k, divided by all the relevant items.

    NaN if no item is relevant.
    """
    return batched(one_list(actual, predicted, missed, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    """Return the average precision of one list step by step, as a lesson shows it."""
    terms = []
    written_terms = []
    rows_of_hits = []
    for rank, numerator in zip(ranked_list.ranks, _numerators(ranked_list)):
        terms.append(numerator / rank)
        if numerator > 0:
            written_terms.append(over(fraction(numerator), rank))
            rows_of_hits.append(rank - 1)
    sum_of_precisions = total(terms)

    hits = Hits(ranked_list, terms)
    adding_step = Step(
        "For each hit, calculate the precision at its rank. Add these precisions.",
        equation("S", added(written_terms), fraction(sum_of_precisions)),
        rows_of_hits,
    )
    value, dividing_step = hits.divide_by_relevant(sum_of_precisions, numerator_symbol="S", metric_symbol="AP")
    return hits.to_worked(
        key="map",
        name="AP",
        mean_name="MAP",
        formula=FORMULA,
        value=value,
        steps=[adding_step, dividing_step],
        columns={**hits.curves, "Term of the sum": terms},
    )


def _numerators(ranked_list: RankedList) -> list[Fraction]:
    """Return, for each rank, the hits so far if it holds a hit, and 0 if not. In a tie it is the mean of all orders."""
    numerators = []
    hits_before_tie = 0
    for tie in ranked_list.ties:
        tie_size = len(tie.rows)
        hits_in_tie = ranked_list.count_relevant(tie.rows)
        chance_of_hit = Fraction(hits_in_tie, tie_size)
        for place in range(len(tie.ranks)):
            # If this place holds a hit, the tie's other hits are spread evenly over its other places.
            earlier_hits_in_tie = Fraction(place * (hits_in_tie - 1), max(tie_size - 1, 1))
            hits_so_far = hits_before_tie + 1 + earlier_hits_in_tie
            numerators.append(chance_of_hit * hits_so_far)
        hits_before_tie += hits_in_tie
    return numerators


OVER_HITS = "You divided by the number of hits, instead of by the number of all relevant items."
MISTAKES = (*mistakes.ORDER, mistakes.FROM_0, mistakes.STRICT, mistakes.OVER_K, OVER_HITS, mistakes.NO_MEAN)


def student_answers(*attempts: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the same mistake on each user's list."""
    scores = [_student_sum(attempt) / _student_divisor(attempt) for attempt in attempts]
    if len(attempts) == 1:
        return {"Sum of precisions at the hits": _student_sum(attempts[0]), "AP": scores[0]}
    answers = mistakes.answers_by_user("AP", scores)
    answers["MAP"] = attempts[0].mean(scores)
    return answers


def _student_sum(attempt: mistakes.Attempt) -> float:
    """Return what the student gets for the sum of the precisions at the hits."""
    top_rank = 0 if attempt.mistake == mistakes.FROM_0 else 1
    hits = 0
    precisions = []
    for rank, is_relevant in enumerate(attempt.marks(attempt.top), start=top_rank):
        if is_relevant:
            hits += 1
            precisions.append(hits / rank)
    return sum(precisions)


def _student_divisor(attempt: mistakes.Attempt) -> int:
    """Return what the student divides that sum by."""
    if attempt.mistake == mistakes.OVER_K:
        return len(attempt.top)
    if attempt.mistake == mistakes.NOT_DIVIDED:
        return 1
    if attempt.mistake == OVER_HITS:
        return attempt.hits
    return attempt.relevant_count


METRIC = Metric(
    key="map",
    label="MAP",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES, users=(1, 1, 2), has_rounded_steps=True),
    symbols=(
        "$m$ is the number of relevant items, and $h_i$ is the number of hits in the top $i$. "
        r"$\mathrm{rel}_i$ is 1 if the item at rank $i$ is relevant, and otherwise 0."
    ),
    uses=("threshold", "capped", "listed_only"),
    undefined_with="no relevant item",
)
