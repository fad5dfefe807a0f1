"""The questions that the lesson on noise can put to a live room, where students answer on their phones.

A user's gap is their score under model B minus their score under model A. With n users, and s the standard deviation of
the gaps, t = the mean gap / (s / sqrt(n)). Each `mistakes` has the answer that every common mistake gives.
"""

import math
from functools import partial

from recsys_core.experiments.noise import t_test
from recsys_core.experiments.noise.exercise import BACKWARDS, NO_ROOT_N
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.noise.t_test import TTest
from recsys_core.metrics.base.mistakes import NO_MEAN
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import TWO_DIGIT_TOLERANCE
from recsys_core.practice.offers import QuestionMakers
from recsys_core.practice.questions import make_question
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

# What a student is told when their answer is the one that a common mistake gives.
NO_ROOT_MISTAKE = "You left out the square root."
TIMES_ROOT_MISTAKE = "You multiplied s by the root of n instead of dividing it."

_ABOUT_SUMMARY = "Two models were scored on the same users, and s is the spread of their gaps."
_NAME_OF_P = "The t-test's p"


def mean_gap_question(worked: Worked[PairedScores]) -> Exercise:
    """Return the question about the mean gap between the two models."""
    table = {heading: worked.table[heading] for heading in ("User", "A", "B")}
    row_count = len(table["User"])
    mistakes = {
        BACKWARDS: -worked.value,  # A minus B
        NO_MEAN: worked.value * row_count,  # the sum of the gaps
    }
    task = "These are two models' scores for each user. Work out the mean gap, B less A."
    return make_question(
        name=worked.name, value=worked.value, task=task, table=table, solution=[worked], mistakes=mistakes
    )


def summary_table(test: TTest) -> Table:
    """Return a table of one row, with all that is needed to work out t."""
    return {
        "Users n": [f"{test.users:,}"],
        "Mean gap": [f"{float(test.gap):.4g}"],
        "Spread s": [f"{test.spread:.4g}"],
    }


def t_question(test: TTest) -> Exercise:
    """Return the question about t. It gives a summary, since there can be too many users to add up in a lecture."""
    root_n = math.sqrt(test.users)
    mistakes = {
        NO_ROOT_N: test.t / root_n,  # gap / s
        NO_ROOT_MISTAKE: test.t * root_n,  # gap / (s / n)
        TIMES_ROOT_MISTAKE: test.t / test.users,  # gap / (s x sqrt(n))
    }
    return make_question(
        name="t",
        value=test.t,
        task=f"{_ABOUT_SUMMARY} Work out the paired t.",
        table=summary_table(test),
        solution=[t_test.worked(test)],
        mistakes=mistakes,
        symbols=t_test.SYMBOLS,
        relative_tolerance=TWO_DIGIT_TOLERANCE,  # two significant digits are enough
    )


def t_test_question_makers(test: TTest) -> QuestionMakers:
    """Return a function that makes the question about t, and one for p. Return neither if t is undefined."""
    if math.isnan(test.t):
        return {}
    return {"t": partial(t_question, test), _NAME_OF_P: partial(_p_question, test)}


def _p_question(test: TTest) -> Exercise:
    task = f"{_ABOUT_SUMMARY} Work out the two-sided p of the paired t-test."
    return make_question(
        name=_NAME_OF_P, value=test.p, task=task, table=summary_table(test), solution=[t_test.worked(test)]
    )
