"""Hit rate: the share of users whose top k holds anything relevant. One list scores 1 or 0."""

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
from recsys_core.worked import Step, Worked, added, equation, fraction, num, total


def definition(top: list[float], rated: list[float], conventions: Conventions) -> float:
    return float(any(rating >= conventions.threshold for rating in top))


def batched(lists: RankedBatch) -> Scores:
    return Scores(lists.sum_to_k(lists.stops(lists.first_hit_chances)).clip(0, 1))


def hit_rate(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
) -> float:
    """1 if the top k holds a relevant item, else 0. Where a tie decides that, its chance."""
    return batched(one_list(actual, predicted, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    formula = r"\mathrm{Hit} = \min(1, h_k)"
    hits = Hits(ranked_list, first_hits(ranked_list))
    value, symbol = total(hits.terms), ranked_list.symbol("Hit")
    if value in (0, 1):
        caption = "One hit is enough, and more add nothing." if value else "No relevant item is in the list."
        steps = [hits.counting(), Step(caption, equation(symbol, rf"\min(1, {fraction(hits.count)})", num(value)))]
    else:
        chances = added([fraction(chance) for chance in hits.terms if chance]), fraction(value), num(value)
        caption = "A tie decides whether there is a hit. Add each rank's chance of holding the first one."
        steps = [Step(caption, equation(symbol, *chances))]
    return hits.worked("hit_rate", "Hit rate", formula, value, steps, {"First relevant": hits.terms}, mean="Hit rate")


EVERY_HIT = "You counted every hit. A user scores 1 however many there are."
PRECISION = "You divided the hits by k, which gives precision."


def student_answers(*users: mistakes.Attempt) -> mistakes.Answers:
    scores = []
    for attempt in users:
        hits = sum(attempt.marks(attempt.top))
        scores.append({EVERY_HIT: hits, PRECISION: hits / len(attempt.top)}.get(attempt.mistake, min(1, hits)))
    return {f"Hit of user {user}": score for user, score in zip("ABC", scores)} | {"Hit rate": users[0].mean(scores)}


def on_paper_by_counting(*users: mistakes.Attempt) -> mistakes.Answers:
    """Ask for the number of users with a hit, so that the questions are the same for any number of users."""
    hits = [sum(attempt.marks(attempt.top)) for attempt in users]
    count = sum(hits) if users[0].mistake == EVERY_HIT else sum(map(bool, hits))
    return {"Users with a hit": count, "Hit rate": student_answers(*users)["Hit rate"]}


SLIPS = (*mistakes.ORDER, mistakes.STRICT, EVERY_HIT, PRECISION, mistakes.NO_MEAN)
COUNTING_RECIPE = mistakes.ExerciseRecipe(on_paper_by_counting, SLIPS, always_cut=True)
RECIPE = mistakes.ExerciseRecipe(student_answers, SLIPS, users=(2, 2, 3), always_cut=True)
METRIC = Metric("hit_rate", "Hit rate", definition, batched, worked, RECIPE, ("threshold",))
