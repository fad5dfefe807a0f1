"""The exercise on noise: work out t of the paired t-test, from two models' scores for a few users.

A user's gap is their score under B minus their score under A. With n users, and s the standard deviation of the gaps,
t = the mean gap / (s / sqrt(n)).
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, pstdev, stdev

from recsys_core.experiments.noise import bootstrap, t_test
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.noise.t_test import TTest
from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.dice import Dice
from recsys_core.practice.exercise import Exercise, number_cells
from recsys_core.practice.generation import DrawOptions, ExerciseKind
from recsys_core.practice.marking import TOLERANCE
from recsys_core.practice.solving import answers_by_mistake, try_solving
from recsys_core.worked import Worked

OVER_N = "You divided the squares by n instead of n - 1."
NO_ROOT_N = "You divided the mean gap by s alone, and left out the root of n."
UNPAIRED = "You took the spread of each model's own scores. A paired test takes that of the gaps."
BACKWARDS = "You took A less B."
MISTAKES = (OVER_N, NO_ROOT_N, UNPAIRED, BACKWARDS)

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
        task="These are two models' hits for each user. Work out t of the paired t-test, for B less A.",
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
        spread = math.hypot(stdev(a), stdev(b))  # the root of the sum of their squares
    else:
        spread = stdev(gaps)

    t = mean_gap / spread
    if mistake != NO_ROOT_N:
        t *= len(gaps) ** 0.5
    return {"Mean gap": mean_gap, "s": spread, "t": t}


def _survives_rounding(answers: Answers, user_count: int) -> bool:
    """Return whether a student who rounds the mean gap and s to two decimal places still gets t right."""
    t_from_rounded: float = round(answers["Mean gap"], 2) / round(answers["s"], 2) * user_count**0.5
    return abs(round(t_from_rounded, 2) - answers["t"]) <= TOLERANCE


def _solution(scores: PairedScores, user_names: Sequence[str]) -> list[Worked[TTest]]:
    """Return the lesson's steps for the mean gap and for the t-test, as one working."""
    mean_gap = bootstrap.worked_mean_gap(scores, user_names, redraws=0)
    test = t_test.worked(scores.test)
    return [replace(test, steps=[*mean_gap.steps, *test.steps], table=mean_gap.table)]


KINDS = [ExerciseKind("t", "Paired t", draw_paired_t)]
