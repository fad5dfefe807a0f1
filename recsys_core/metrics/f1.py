"""F1: the harmonic mean of precision and recall, which is high only if both are."""

from numpy.typing import ArrayLike

from recsys_core.metrics.base import Conventions, Hits, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.worked import Step, Worked, equation, fraction, num, over


def definition(top: list[float], rated: list[float], conventions: Conventions) -> float:
    hits = sum(rating >= conventions.threshold for rating in top)
    if not hits:
        return 0
    precision = hits / (conventions.k or len(top))
    recall = hits / sum(rating >= conventions.threshold for rating in rated)
    return 2 * precision * recall / (precision + recall)


def batched(lists: RankedBatch) -> Scores:
    return Scores(2 * lists.hits / (lists.places + lists.reachable))


def f1(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """2PR / (P + R), of the precision and the recall at k. 0 if there is no hit, as in scikit-learn."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    formula = r"\mathrm{F1} = \frac{2 \, \mathrm{P} \, \mathrm{R}}{\mathrm{P} + \mathrm{R}} = \frac{2 h_k}{k + m}"
    hits = Hits(ranked_list)
    value = 2 * hits.count / (ranked_list.places + hits.relevant)
    sides = (
        over(rf"2 \cdot {fraction(hits.count)}", f"{ranked_list.places} + {hits.relevant}"),
        fraction(value),
        num(value),
    )
    caption = "Divide twice the hits by the places plus the relevant items, found or not."
    last = Step(caption, equation(ranked_list.symbol("F1"), over("2 h_k", "k + m"), *sides))
    return hits.worked("f1", "F1", formula, value, [hits.counting(), last], hits.curves)


ARITHMETIC = "You took the ordinary mean of precision and recall instead of the harmonic one."
NO_2 = "You left out the 2 in 2PR / (P + R)."


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    hits = sum(attempt.marks(attempt.top))
    p, r = hits / len(attempt.top), hits / sum(attempt.marks(attempt.rated))
    value = {ARITHMETIC: (p + r) / 2, NO_2: p * r / (p + r)}.get(attempt.mistake, 2 * p * r / (p + r))
    return {"Precision": p, "Recall": r, "F1": value}


RECIPE = mistakes.ExerciseRecipe(
    student_answers, (*mistakes.ORDER, mistakes.STRICT, ARITHMETIC, NO_2), always_cut=True, rounds=True
)
METRIC = Metric("f1", "F1", definition, batched, worked, RECIPE, ("threshold", "capped", "listed_only"))
