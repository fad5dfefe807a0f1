"""Solving a table as students do: once rightly, and once with each common mistake.

A mistake is the sentence that names it. A solver takes a mistake, or NO_MISTAKE, and returns the answers that follow:

    def solve(mistake):
        return {"Mean": 6 if mistake == "You did not divide." else 3}
"""

import math
from collections.abc import Callable, Iterable

from recsys_core.metrics.base.mistakes import Answers

Solver = Callable[[str], Answers]

NO_MISTAKE = ""


def try_solving(solve: Solver, mistake: str = NO_MISTAKE) -> Answers:
    """Return the answers that this mistake leads to.

    There are none if the working breaks down, as in a division by 0, which a student would have noticed.
    """
    try:
        answers = solve(mistake)
    except (ArithmeticError, LookupError, ValueError):
        return {}
    if all(math.isfinite(value) for value in answers.values()):
        return answers
    return {}


def answers_by_mistake(solve: Solver, mistakes: Iterable[str]) -> dict[str, Answers]:
    """Return the answers that each mistake leads to, leaving out the mistakes that break the working."""
    by_mistake = {}
    for mistake in mistakes:
        answers = try_solving(solve, mistake)
        if answers:
            by_mistake[mistake] = answers
    return by_mistake


def final_result(answers: Answers) -> float:
    """Return the last of the answers, which is the result. NaN if there are no answers."""
    if not answers:
        return math.nan
    return list(answers.values())[-1]
