"""The questions that the lesson on significance can put to a live room, where students answer on their phones.

A user's difference is the result of model B minus the result of model A. With n users, and s the standard deviation of
the differences, t = the mean difference / (s / sqrt(n)). Each `mistakes` has the answer of every common mistake.
"""

import math
from functools import partial

from recsys_core.experiments.noise import t_test
from recsys_core.experiments.noise.bootstrap import MEAN_DIFFERENCE
from recsys_core.experiments.noise.exercise import BACKWARDS, NO_ROOT_N, STANDARD_DEVIATION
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
NO_ROOT_MISTAKE = "You divided s by n. Divide it by the square root of n."
TIMES_ROOT_MISTAKE = "You multiplied s by the square root of n. Divide s by the square root of n."

_ABOUT_SUMMARY = (
    "Two models were evaluated on the same users. The table shows the mean and the standard deviation of the "
    "differences between their results."
)


def mean_gap_question(worked: Worked[PairedScores]) -> Exercise:
    """Return the question about the mean difference between the two models."""
    table = {heading: worked.table[heading] for heading in ("User", "A", "B")}
    row_count = len(table["User"])
    mistakes = {
        BACKWARDS: -worked.value,  # A minus B
        NO_MEAN: worked.value * row_count,  # the sum of the differences
    }
    task = "The table shows the results of two models for each user. Calculate the mean difference, B minus A."
    symbols = "$d_u$ is the difference for user $u$, and $n$ is the number of users."
    return make_question(worked.name, worked.value, task, table, [worked], mistakes, symbols=symbols)


def summary_table(test: TTest) -> Table:
    """Return a table of one row, with all that is needed to calculate t."""
    return {
        "Number of users n": [f"{test.users:,}"],
        MEAN_DIFFERENCE: [f"{float(test.gap):.4g}"],
        STANDARD_DEVIATION: [f"{test.spread:.4g}"],
    }


def t_question(test: TTest) -> Exercise:
    """Return the question about t. It gives a summary, since there can be too many users to add up in a lecture."""
    root_n = math.sqrt(test.users)
    mistakes = {
        NO_ROOT_N: test.t / root_n,  # mean / s
        NO_ROOT_MISTAKE: test.t * root_n,  # mean / (s / n)
        TIMES_ROOT_MISTAKE: test.t / test.users,  # mean / (s x sqrt(n))
    }
    return make_question(
        name="t",
        value=test.t,
        task=f"{_ABOUT_SUMMARY} Calculate t of the paired t-test.",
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
    return {"t": partial(t_question, test), t_test.P_VALUE: partial(_p_question, test)}


def _p_question(test: TTest) -> Exercise:
    task = f"{_ABOUT_SUMMARY} Calculate the two-sided p-value of the paired t-test."
    return make_question(
        name=t_test.P_VALUE, value=test.p, task=task, table=summary_table(test), solution=[t_test.worked(test)]
    )
