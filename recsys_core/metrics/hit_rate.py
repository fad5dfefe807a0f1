"""Hit rate: the share of users who have at least one hit, which is a relevant item in their top k.

One list scores 1 if it has a hit, and 0 if it has none. The hit rate is the mean of those scores.

>>> hit_rate([1, 5, 4], k=1, threshold=4), hit_rate([1, 5, 4], k=3, threshold=4)
(0.0, 1.0)
"""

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
from recsys_core.worked import Step, Worked, added, equation, fraction, num, total

FORMULA = r"\mathrm{Hit} = \min(1, h_k)"


def definition(top_ratings: list[float], all_ratings: list[float], conventions: Conventions) -> float:
    """Return the score of one list."""
    has_hit = any(rating >= conventions.threshold for rating in top_ratings)
    return 1.0 if has_hit else 0.0


def batched(lists: RankedBatch) -> Scores:
    """Return the scores of many users' lists at once.

    Items with the same prediction could stand in any order. So a score is the chance that the first relevant item is
    at one of the top k ranks.
    """
    chance_of_a_hit = lists.sum_to_k(lists.first_hit_chances)
    return Scores(chance_of_a_hit.clip(0, 1))  # rounding could take the sum just past 1


def hit_rate(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
) -> float:
    """Return 1 if the top k holds a relevant item, else 0. Where a tie decides that, return its chance."""
    return batched(one_list(actual, predicted, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    """Return the score of one list step by step, as a lesson shows it."""
    chances = first_hit_chances(ranked_list)
    hits = Hits(ranked_list, terms=chances)
    value = total(chances)
    symbol = ranked_list.symbol("Hit")

    is_certain = value in (0, 1)
    if is_certain:
        caption = (
            "The result is 1 if the list has at least one hit." if value == 1 else "No relevant item is in the list."
        )
        latex = equation(symbol, rf"\min(1, {fraction(hits.count)})", num(value))
        steps = [hits.counting_step(), Step(caption, latex)]
    else:
        caption = "The result depends on a tie. Add each rank's probability of having the first hit."
        sum_of_chances = added([fraction(chance) for chance in chances if chance > 0])
        steps = [Step(caption, equation(symbol, sum_of_chances, fraction(value), num(value)))]
    return hits.to_worked(
        key="hit_rate",
        name="Hit rate",
        mean_name="Hit rate",
        formula=FORMULA,
        value=value,
        steps=steps,
        columns={"First relevant": chances},
    )


EVERY_HIT = "You counted every hit. A user with several hits still gets only 1."
PRECISION = "You divided the hits by k, which gives precision."
MISTAKES = (*mistakes.ORDER, mistakes.STRICT, EVERY_HIT, PRECISION, mistakes.NO_MEAN)


def student_answers(*attempts: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the same mistake on each user's list."""
    scores = [_student_score(attempt) for attempt in attempts]
    answers = mistakes.answers_by_user("Hit", scores)
    answers["Hit rate"] = attempts[0].mean(scores)  # as this student takes a mean, which may be their mistake
    return answers


def student_answers_by_counting(*attempts: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise that asks how many users have a hit, and not for each user's score.

    Its questions are the same for any number of users.
    """
    users_with_a_hit = 0
    for attempt in attempts:
        if attempt.mistake == EVERY_HIT:
            users_with_a_hit += attempt.hits
        elif attempt.hits > 0:
            users_with_a_hit += 1
    scores = [_student_score(attempt) for attempt in attempts]
    return {"Users with a hit": users_with_a_hit, "Hit rate": attempts[0].mean(scores)}


def _student_score(attempt: mistakes.Attempt) -> float:
    """Return the score that the student gives to one user."""
    hits = attempt.hits
    precision = hits / len(attempt.top)
    if attempt.mistake == EVERY_HIT:
        return hits
    if attempt.mistake == PRECISION:
        return precision
    return min(1, hits)


# The second edition of the exercises uses this recipe: see practice/on_metrics/revisions.py.
COUNTING_RECIPE = mistakes.ExerciseRecipe(student_answers_by_counting, MISTAKES, always_cut=True)
METRIC = Metric(
    key="hit_rate",
    label="Hit rate",
    definition=definition,
    batched=batched,
    worked=worked,
    # An exercise has two users at levels 1 and 2, and three at level 3.
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES, users=(2, 2, 3), always_cut=True),
    symbols="$h_k$ is the number of relevant items in the top $k$.",
    uses=("threshold",),
)
