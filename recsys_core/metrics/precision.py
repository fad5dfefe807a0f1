"""Precision: how much of the list is relevant."""

from numpy.typing import ArrayLike

from recsys_core.metrics.base import Conventions, Hits, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.worked import Step, Worked, equation, fraction, num, over


def definition(top: list[float], rated: list[float], conventions: Conventions) -> float:
    hits = sum(rating >= conventions.threshold for rating in top)
    return hits / (conventions.k or len(top))


def batched(lists: RankedBatch) -> Scores:
    return Scores(lists.hits / lists.places)


def precision(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
) -> float:
    """Relevant items in the top k, over k, even if the list is shorter. Without k, over the list's length."""
    return batched(one_list(actual, predicted, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    formula = r"\mathrm{P} = \frac{h_k}{k}"
    hits, places = Hits(ranked_list), ranked_list.places
    value = hits.count / places
    sides = over("h_k", "k"), over(fraction(hits.count), places), num(value)
    last = Step("Divide by the number of places.", equation(ranked_list.symbol("P"), *sides))
    return hits.worked("precision", "Precision", formula, value, [hits.counting(), last], hits.curves)


OVER_RELEVANT = "You divided by the number of relevant items, which gives recall."


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    hits = sum(attempt.marks(attempt.top))
    slipped = {OVER_RELEVANT: sum(attempt.marks(attempt.rated)), mistakes.OVER_LENGTH: len(attempt.rows)}
    return {"Hits": hits, "Precision": hits / slipped.get(attempt.mistake, len(attempt.top))}


RECIPE = mistakes.ExerciseRecipe(
    student_answers, (*mistakes.ORDER, mistakes.STRICT, OVER_RELEVANT, mistakes.OVER_LENGTH), always_cut=True
)
METRIC = Metric("precision", "Precision", definition, batched, worked, RECIPE, ("threshold", "capped"))
