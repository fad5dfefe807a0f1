"""Recall: the share of all the relevant items that are in the top k.

An item is relevant if its rating reaches the threshold. A relevant item in the top k is a hit.

    recall = hits / the number of relevant items

>>> recall([5, 1, 4, 2], k=2, threshold=4)
0.5
"""

import math

from numpy.typing import ArrayLike

from recsys_core.arrays import ratio
from recsys_core.metrics.base import Conventions, Hits, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.worked import Worked

FORMULA = r"\mathrm{R} = \frac{h_k}{m}"


def definition(top_ratings: list[float], all_ratings: list[float], conventions: Conventions) -> float:
    """Return the recall of one list, exactly as the formula says."""
    hits = [rating for rating in top_ratings if rating >= conventions.threshold]
    relevant = [rating for rating in all_ratings if rating >= conventions.threshold]
    if not relevant:
        return math.nan
    return len(hits) / len(relevant)


def batched(lists: RankedBatch) -> Scores:
    """Return the recall of many users' lists at once."""
    return Scores(ratio(lists.hits, lists.recall_denominator))


def recall(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """Return the number of relevant items in the top k, divided by all the relevant items. NaN if there is none."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    """Return the recall of one list step by step, as a lesson shows it."""
    hits = Hits(ranked_list)
    value, dividing_step = hits.divide_by_relevant(hits.count, numerator_symbol="h_k", metric_symbol="R")
    steps = [hits.counting_step(), dividing_step]
    return hits.to_worked(key="recall", name="Recall", formula=FORMULA, value=value, steps=steps, columns=hits.curves)


MISTAKES = (*mistakes.ORDER, mistakes.STRICT, mistakes.OVER_K, mistakes.OVER_LENGTH)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the attempt's mistake."""
    hits = attempt.hits
    relevant = attempt.relevant_count
    if attempt.mistake == mistakes.OVER_K:
        divisor = len(attempt.top)
    elif attempt.mistake == mistakes.OVER_LENGTH:
        divisor = len(attempt.rows)
    else:
        divisor = relevant
    return {"Hits": hits, "Relevant items": relevant, "Recall": hits / divisor}


METRIC = Metric(
    key="recall",
    label="Recall",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES, always_cut=True),
    symbols="$h_k$ is the number of relevant items in the top $k$, and $m$ is the number of all relevant items.",
    uses=("threshold", "capped", "listed_only"),
    undefined_with="no relevant item",
)
