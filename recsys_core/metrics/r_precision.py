"""R-precision: precision at the rank where a perfect list would run out of relevant items. It needs no k."""

import math
from dataclasses import replace

from numpy.typing import ArrayLike

from recsys_core.arrays import ratio
from recsys_core.metrics.base import Conventions, Hits, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.worked import Step, Worked, added, equation, fraction, total


def definition(top: list[float], rated: list[float], conventions: Conventions) -> float:
    relevant = sum(rating >= conventions.threshold for rating in rated)
    hits = sum(rating >= conventions.threshold for rating in top[:relevant])
    return hits / relevant if relevant else math.nan


def batched(lists: RankedBatch) -> Scores:
    relevant = lists.relevant_count
    return Scores(ratio(lists.sum_to_k(lists.marks * (lists.rank <= relevant[lists.user])), relevant))


def r_precision(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """The precision of the top m, where m counts all relevant items. NaN if there is none."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    formula = r"\mathrm{RP} = \frac{h_m}{m}"
    hits = Hits(ranked_list)
    marks = hits.marks[: hits.relevant]
    caption = f"There are m = {hits.relevant} relevant items, so count the hits down to that rank, whatever k is."
    counting = Step(caption, equation("h_m", added(list(map(fraction, marks))), fraction(total(marks))))
    value, last = hits.per_relevant("RP", "h_m", total(marks))
    whole = hits.worked(
        "r_precision", "R-precision", formula, value, [counting, last] if hits.relevant else [last], hits.curves
    )
    return replace(whole, convention=whole.convention.replace("whole list", "top m"))


ALL_HITS = "You counted the hits in the whole list, instead of down to the rank that equals their number."


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    marks = attempt.marks(attempt.top)
    relevant = sum(attempt.marks(attempt.rated))
    hits = relevant if attempt.mistake == ALL_HITS else sum(marks[:relevant])
    value = hits / (len(marks) if attempt.mistake == mistakes.OVER_LENGTH else relevant)
    return {"Relevant items": relevant, "Hits down to that rank": hits, "R-precision": value}


RECIPE = mistakes.ExerciseRecipe(student_answers, (*mistakes.SORTING, mistakes.STRICT, ALL_HITS, mistakes.OVER_LENGTH))
METRIC = Metric(
    "r_precision",
    "R-precision",
    definition,
    batched,
    worked,
    RECIPE,
    ("threshold", "listed_only"),
    undefined_with="nothing relevant",
    cut=False,
)
