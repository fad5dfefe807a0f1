"""F1: the harmonic mean of precision and recall, which is high only if both are.

A hit is a relevant item in the top k. With m relevant items in all, precision is hits / k and recall is hits / m, so

    F1 = 2 x precision x recall / (precision + recall) = 2 x hits / (k + m)

>>> f1([5, 1, 4, 5], k=1, threshold=4)
0.5
"""

from numpy.typing import ArrayLike

from recsys_core.metrics.base import Conventions, Hits, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.worked import Step, Worked, equation, fraction, num, over

FORMULA = r"\mathrm{F1} = \frac{2 \, \mathrm{P} \, \mathrm{R}}{\mathrm{P} + \mathrm{R}} = \frac{2 h_k}{k + m}"


def definition(top_ratings: list[float], all_ratings: list[float], conventions: Conventions) -> float:
    """Return the F1 of one list, exactly as the formula says."""
    hits = [rating for rating in top_ratings if rating >= conventions.threshold]
    relevant = [rating for rating in all_ratings if rating >= conventions.threshold]
    if not hits:
        return 0
    k = conventions.k or len(top_ratings)
    precision = len(hits) / k
    recall = len(hits) / len(relevant)
    return 2 * precision * recall / (precision + recall)


def batched(lists: RankedBatch) -> Scores:
    """Return the F1 of many users' lists at once, as 2 x hits / (k + m)."""
    return Scores(2 * lists.hits / (lists.precision_denominator + lists.recall_denominator))


def f1(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """Return 2PR / (P + R), of the precision P and the recall R at k. It is 0 with no hit, as in scikit-learn."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    """Return the F1 of one list step by step, as a lesson shows it."""
    hits = Hits(ranked_list)
    k = ranked_list.precision_denominator
    value = 2 * hits.count / (k + hits.relevant)

    dividing = equation(
        ranked_list.symbol("F1"),
        over("2 h_k", "k + m"),
        over(rf"2 \cdot {fraction(hits.count)}", f"{k} + {hits.relevant}"),
        fraction(value),
        num(value),
    )
    caption = "Multiply the number of hits by 2. Then divide by (k + m)."
    if hits.count > 0:  # or else P + R is 0
        caption += " This equals 2PR / (P + R)."
    steps = [hits.counting_step(), Step(caption, dividing)]
    return hits.to_worked(key="f1", name="F1", formula=FORMULA, value=value, steps=steps, columns=hits.curves)


ARITHMETIC = "You took the ordinary mean of precision and recall instead of the harmonic mean."
NO_2 = "You left out the 2 in 2PR / (P + R)."
MISTAKES = (*mistakes.ORDER, mistakes.STRICT, ARITHMETIC, NO_2)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the attempt's mistake."""
    precision = attempt.hits / len(attempt.top)
    recall = attempt.hits / attempt.relevant_count
    harmonic_mean = 2 * precision * recall / (precision + recall)
    if attempt.mistake == ARITHMETIC:
        value = (precision + recall) / 2
    elif attempt.mistake == NO_2:
        value = harmonic_mean / 2
    else:
        value = harmonic_mean
    return {"Precision": precision, "Recall": recall, "F1": value}


METRIC = Metric(
    key="f1",
    label="F1",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES, always_cut=True, has_rounded_steps=True),
    symbols="$h_k$ is the number of relevant items in the top $k$, and $m$ is the number of all relevant items.",
    uses=("threshold", "capped", "listed_only"),
)
