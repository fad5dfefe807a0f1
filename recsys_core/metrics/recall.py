"""Recall: how much of what is relevant made the list."""

import math

from numpy.typing import ArrayLike

from recsys_core.arrays import ratio
from recsys_core.metrics.base import Conventions, Hits, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.worked import Worked


def definition(top: list[float], rated: list[float], conventions: Conventions) -> float:
    hits = sum(rating >= conventions.threshold for rating in top)
    relevant = sum(rating >= conventions.threshold for rating in rated)
    return hits / relevant if relevant else math.nan


def batched(lists: RankedBatch) -> Scores:
    return Scores(ratio(lists.hits, lists.reachable))


def recall(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """Relevant items in the top k, over all relevant items. NaN if there is none."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    formula = r"\mathrm{R} = \frac{h_k}{m}"
    hits = Hits(ranked_list)
    value, last = hits.per_relevant("R", "h_k", hits.count)
    return hits.worked("recall", "Recall", formula, value, [hits.counting(), last], hits.curves)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    hits, relevant = sum(attempt.marks(attempt.top)), sum(attempt.marks(attempt.rated))
    slipped = {mistakes.OVER_K: len(attempt.top), mistakes.OVER_LENGTH: len(attempt.rows)}
    return {"Hits": hits, "Relevant items": relevant, "Recall": hits / slipped.get(attempt.mistake, relevant)}


RECIPE = mistakes.ExerciseRecipe(
    student_answers, (*mistakes.ORDER, mistakes.STRICT, mistakes.OVER_K, mistakes.OVER_LENGTH), always_cut=True
)
USES = ("threshold", "capped", "listed_only")
METRIC = Metric("recall", "Recall", definition, batched, worked, RECIPE, USES, undefined_with="nothing relevant")
