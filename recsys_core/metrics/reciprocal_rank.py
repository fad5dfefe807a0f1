"""Reciprocal rank: how far down the first relevant item is. Its mean over users is MRR."""

import math

from numpy.typing import ArrayLike

from recsys_core.metrics.base import (
    Conventions,
    Hits,
    Metric,
    RankedBatch,
    RankedList,
    Scores,
    first_hits,
    mistakes,
    one_list,
)
from recsys_core.worked import Step, Worked, added, equation, fraction, num, over, total


def definition(top: list[float], rated: list[float], conventions: Conventions) -> float:
    for rank, rating in enumerate(top, 1):
        if rating >= conventions.threshold:
            return 1 / rank
    return 0


def batched(lists: RankedBatch) -> Scores:
    return Scores(lists.sum_to_k(lists.stops(lists.first_hit_chances) / lists.rank))


def reciprocal_rank(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
) -> float:
    """1 / the rank of the first item rated `threshold` or more; 0 if the top k has none."""
    return batched(one_list(actual, predicted, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    formula = r"\mathrm{RR} = \frac{1}{\text{rank of the first relevant item}}"
    first = first_hits(ranked_list)
    found = [(rank, chance) for rank, chance in zip(ranked_list.ranks, first) if chance]
    hits = Hits(ranked_list, [chance / rank for rank, chance in zip(ranked_list.ranks, first)])
    value = total(hits.terms)

    if not found:
        caption, sides = "No relevant item is in the list.", ["0"]
    elif found[0][1] == 1:
        caption = f"The first relevant item is at rank {found[0][0]}. Take the reciprocal."
        sides = [over(1, found[0][0]), num(value)]
    else:
        caption = "A tie decides the first relevant rank. Weigh each rank's reciprocal by its chance."
        weighed = added([rf"{{{fraction(chance)} \cdot {over(1, rank)}}}" for rank, chance in found])
        sides = [weighed, fraction(value), num(value)]
    last = Step(caption, equation(ranked_list.symbol("RR"), *sides))
    return hits.worked("mrr", "RR", formula, value, [last], {"First relevant": first}, mean="MRR")


NO_RECIPROCAL = "You used the rank itself instead of 1 over the rank."
MEAN_RANK = "You averaged the ranks and then took the reciprocal. Take each reciprocal first."


def student_answers(*users: mistakes.Attempt) -> mistakes.Answers:
    mistake, marks = users[0].mistake, [attempt.marks(attempt.top) for attempt in users]
    ranks = [each.index(True) + (mistake != mistakes.FROM_0) if any(each) else math.inf for each in marks]
    scores = [rank if mistake == NO_RECIPROCAL else 1 / rank for rank in ranks]
    if len(users) == 1:
        return {"Rank of the first relevant item": ranks[0], "RR": scores[0]}
    mean = len(ranks) / sum(ranks) if mistake == MEAN_RANK else users[0].mean(scores)
    return {f"RR of user {user}": score for user, score in zip("ABC", scores)} | {"MRR": mean}


RECIPE = mistakes.ExerciseRecipe(
    student_answers,
    (*mistakes.SORTING, mistakes.FROM_0, mistakes.STRICT, NO_RECIPROCAL, MEAN_RANK, mistakes.NO_MEAN),
    rows=3,
    users=(1, 2, 3),
)
METRIC = Metric("mrr", "MRR", definition, batched, worked, RECIPE, ("threshold",))
