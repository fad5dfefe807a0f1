"""Reciprocal rank (RR): how near the top the first relevant item is. Its mean over users is MRR.

    RR = 1 / the rank of the first relevant item, or 0 if the top k has none

>>> reciprocal_rank([1, 5, 4], threshold=4)
0.5

Items with the same prediction form a tie, and could stand in any order. Each rank then has some chance of holding the
first relevant item, and RR is the sum of chance / rank.
"""

import math

from numpy.typing import ArrayLike

from recsys_core.metrics.base import (
    Conventions,
    Hits,
    Metric,
    RankedBatch,
    RankedList,
    Scores,
    first_hit_chances,
    mistakes,
    one_list,
)
from recsys_core.worked import Step, Worked, added, equation, fraction, num, over, total

FORMULA = r"\mathrm{RR} = \frac{1}{\text{rank of the first relevant item}}"


def definition(top_ratings: list[float], all_ratings: list[float], conventions: Conventions) -> float:
    """Return the reciprocal rank of one list, exactly as the formula says."""
    for rank, rating in enumerate(top_ratings, start=1):
        if rating >= conventions.threshold:
            return 1 / rank
    return 0


def batched(lists: RankedBatch) -> Scores:
    """Return the reciprocal rank of many users' lists at once."""
    return Scores(lists.sum_to_k(lists.first_hit_chances / lists.rank))


def reciprocal_rank(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
) -> float:
    """Return 1 / the rank of the first item rated `threshold` or more, or 0 if the top k has none."""
    return batched(one_list(actual, predicted, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    """Return the reciprocal rank of one list step by step, as a lesson shows it."""
    chances = first_hit_chances(ranked_list)
    terms = [chance / rank for rank, chance in zip(ranked_list.ranks, chances)]
    value = total(terms)
    symbol = ranked_list.symbol("RR")

    possible_ranks = {rank: chance for rank, chance in zip(ranked_list.ranks, chances) if chance > 0}
    if not possible_ranks:
        step = Step("No relevant item is in the list.", equation(symbol, "0"))
    elif 1 in possible_ranks.values():  # one rank is certain
        rank = min(possible_ranks)  # it is the only key
        caption = f"The first relevant item is at rank {rank}. Divide 1 by this rank."
        step = Step(caption, equation(symbol, over(1, rank), num(value)))
    else:
        caption = "The first relevant item is in a tie. Multiply each possible 1 / rank by its probability, and add."
        products = [rf"{{{fraction(chance)} \cdot {over(1, rank)}}}" for rank, chance in possible_ranks.items()]
        step = Step(caption, equation(symbol, added(products), fraction(value), num(value)))
    return Hits(ranked_list, terms).to_worked(
        key="mrr",
        name="RR",
        mean_name="MRR",
        formula=FORMULA,
        value=value,
        steps=[step],
        columns={"First relevant": chances},
    )


NO_RECIPROCAL = "You used the rank itself instead of 1 divided by the rank."
MEAN_RANK = "You took the mean of the ranks first. Calculate 1 / rank for each user, and then take the mean."
MISTAKES = (*mistakes.SORTING, mistakes.FROM_0, mistakes.STRICT, NO_RECIPROCAL, MEAN_RANK, mistakes.NO_MEAN)


def student_answers(*attempts: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the same mistake on each user's list."""
    mistake = attempts[0].mistake
    ranks = [_student_rank(attempt) for attempt in attempts]
    scores = ranks if mistake == NO_RECIPROCAL else [1 / rank for rank in ranks]
    if len(attempts) == 1:
        return {"Rank of the first relevant item": ranks[0], "RR": scores[0]}

    answers = mistakes.answers_by_user("RR", scores)
    if mistake == MEAN_RANK:
        answers["MRR"] = len(ranks) / sum(ranks)
    else:
        answers["MRR"] = attempts[0].mean(scores)
    return answers


def _student_rank(attempt: mistakes.Attempt) -> float:
    """Return the rank that the student gives to the first relevant item, or infinity if there is none."""
    top_rank = 0 if attempt.mistake == mistakes.FROM_0 else 1
    for rank, is_relevant in enumerate(attempt.marks(attempt.top), start=top_rank):
        if is_relevant:
            return rank
    return math.inf


METRIC = Metric(
    key="mrr",
    label="MRR",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES, rows=3, users=(1, 2, 3)),
    uses=("threshold",),
)
