"""The exercise on significance: calculate t of the paired t-test, from two models' results for a few users.

A user's difference (a `gap` in the code) is the result of B minus the result of A. With n users, and s the standard
deviation of the differences, t = the mean difference / (s / sqrt(n)).
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, pstdev, stdev

from recsys_core.experiments.noise import bootstrap, t_test
from recsys_core.experiments.noise.bootstrap import MEAN_DIFFERENCE
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.noise.t_test import TTest
from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.dice import Dice
from recsys_core.practice.exercise import Exercise, number_cells
from recsys_core.practice.generation import DrawOptions, ExerciseKind
from recsys_core.practice.marking import TOLERANCE
from recsys_core.practice.solving import answers_by_mistake, try_solving
from recsys_core.worked import Worked

OVER_N = "You divided the sum of the squares by n. Divide it by n - 1."
NO_ROOT_N = "You divided the mean difference by s alone, and left out the square root of n."
UNPAIRED = (
    "You used the standard deviations of the two models' own results. "
    "A paired t-test uses the standard deviation of the differences."
)
BACKWARDS = "You calculated A minus B. The difference is B minus A."
MISTAKES = (OVER_N, NO_ROOT_N, UNPAIRED, BACKWARDS)
STANDARD_DEVIATION = "Standard deviation s"

USERS = {1: 4, 2: 5, 3: 9}  # by level
# The scores are counts of hits, which keeps the arithmetic short.
SCORES_OF_A = range(2, 8)
GAPS = range(-2, 5)


def draw_paired_t(dice: Dice, options: DrawOptions) -> Exercise | None:
    """Return the exercise on random scores, or None if t is undefined or would be hard to mark."""
    user_count = USERS[options.level]
    a = [dice.pick(SCORES_OF_A) for _ in range(user_count)]
    gaps = [dice.pick(GAPS) for _ in range(user_count)]
    b = [score + gap for score, gap in zip(a, gaps)]
    if min(gaps) == max(gaps):  # then s is 0, and t would divide by it
        return None

    solve = partial(_student_answers, a, b)
    answers = try_solving(solve)
    if not _survives_rounding(answers, user_count):
        return None
    user_names = number_cells(range(1, user_count + 1))
    return Exercise(
        task=(
            "The table shows the results of the models A and B for each user: the number of relevant items that they "
            "recommended. Calculate t of the paired t-test, for the differences B minus A."
        ),
        table={"User": user_names, "A": number_cells(a), "B": number_cells(b)},
        answers=answers,
        mistakes=answers_by_mistake(solve, MISTAKES),
        work_out=partial(_solution, PairedScores(a, b), user_names),
        symbols=t_test.SYMBOLS,
        has_rounded_steps=True,
    )


def _student_answers(a: Sequence[int], b: Sequence[int], mistake: str) -> Answers:
    """Return the answers of a student who makes this mistake, or none."""
    gaps = [score_b - score_a for score_a, score_b in zip(a, b)]
    if mistake == BACKWARDS:
        gaps = [-gap for gap in gaps]
    mean_gap = fmean(gaps)

    if mistake == OVER_N:
        spread = pstdev(gaps)  # this divides by n, and stdev by n - 1
    elif mistake == UNPAIRED:
        spread = math.hypot(stdev(a), stdev(b))  # the square root of the sum of their squares
    else:
        spread = stdev(gaps)

    t = mean_gap / spread
    if mistake != NO_ROOT_N:
        t *= len(gaps) ** 0.5
    return {MEAN_DIFFERENCE: mean_gap, STANDARD_DEVIATION: spread, "t": t}


def _survives_rounding(answers: Answers, user_count: int) -> bool:
    """Return whether a student who rounds the mean and s to two decimal places still gets t right."""
    t_from_rounded: float = round(answers[MEAN_DIFFERENCE], 2) / round(answers[STANDARD_DEVIATION], 2) * user_count**0.5
    return abs(round(t_from_rounded, 2) - answers["t"]) <= TOLERANCE


def _solution(scores: PairedScores, user_names: Sequence[str]) -> list[Worked[TTest]]:
    """Return the lesson's steps for the mean difference and for the t-test, as one calculation."""
    mean_gap = bootstrap.worked_mean_gap(scores, user_names, redraws=0)
    test = bootstrap.worked_t_test(scores)
    return [replace(test, steps=[*mean_gap.steps, *test.steps], table=mean_gap.table)]


KINDS = [ExerciseKind("t", "Paired t-test", draw_paired_t)]
