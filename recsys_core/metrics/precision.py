"""Precision: the share of the top k items that are relevant.

An item is relevant if its rating reaches the threshold. A relevant item in the top k is a hit.

    precision = hits / k

>>> precision([5, 1, 4, 2, 5], k=4, threshold=4)
0.5
"""

from numpy.typing import ArrayLike

from recsys_core.metrics.base import Conventions, Hits, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.worked import Step, Worked, equation, fraction, num, over

FORMULA = r"\mathrm{P} = \frac{h_k}{k}"


def definition(top_ratings: list[float], all_ratings: list[float], conventions: Conventions) -> float:
    """Return the precision of one list, exactly as the formula says."""
    hits = [rating for rating in top_ratings if rating >= conventions.threshold]
    k = conventions.k or len(top_ratings)
    return len(hits) / k


def batched(lists: RankedBatch) -> Scores:
    """Return the precision of many users' lists at once."""
    return Scores(lists.hits / lists.precision_denominator)


def precision(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
) -> float:
    """Return the number of relevant items in the top k, divided by k even if the list is shorter.

    Without k, it is divided by the list's length.
    """
    return batched(one_list(actual, predicted, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    """Return the precision of one list step by step, as a lesson shows it."""
    hits = Hits(ranked_list)
    k = ranked_list.precision_denominator
    value = hits.count / k

    dividing = equation(ranked_list.symbol("P"), over("h_k", "k"), over(fraction(hits.count), k), num(value))
    caption = "Divide by k, the number of recommended items."
    if k > len(ranked_list.rows):
        caption = "Divide by k, even though the list has fewer than k items."
    steps = [hits.counting_step(), Step(caption, dividing)]
    return hits.to_worked(
        key="precision", name="Precision", formula=FORMULA, value=value, steps=steps, columns=hits.curves
    )


OVER_RELEVANT = "You divided by the number of relevant items, which gives recall."
MISTAKES = (*mistakes.ORDER, mistakes.STRICT, OVER_RELEVANT, mistakes.OVER_LENGTH)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the attempt's mistake."""
    if attempt.mistake == OVER_RELEVANT:
        divisor = attempt.relevant_count
    elif attempt.mistake == mistakes.OVER_LENGTH:
        divisor = len(attempt.rows)
    else:
        divisor = len(attempt.top)
    hits = attempt.hits
    return {"Hits": hits, "Precision": hits / divisor}


METRIC = Metric(
    key="precision",
    label="Precision",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES, always_cut=True),
    symbols="$h_k$ is the number of relevant items in the top $k$.",
    uses=("threshold", "capped"),
)
