"""Root mean squared error: like MAE, with large errors costing more."""

import math

from numpy.typing import ArrayLike

from recsys_core.metrics.base import Metric, Needs, Pairs, RankedList, Scores, Terms, mistakes, one_user
from recsys_core.worked import Step, Worked, added, equation, num, over
from recsys_core.worked.printing import root, surd


def definition(actual: list[float], predicted: list[float]) -> float:
    squares = [(p - r) ** 2 for r, p in zip(actual, predicted)]
    return math.sqrt(sum(squares) / len(squares))


def batched(pairs: Pairs) -> Scores:
    errors, unit = pairs.errors()
    return Scores(pairs.totals(errors**2), pairs.counts, unit, root=2)


def rmse(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Root mean squared error: the root of the mean of (predicted - actual)^2. Never below the MAE."""
    return batched(one_user(actual, predicted)).mean


def worked(ranked_list: RankedList) -> Worked[Terms]:
    formula = r"\mathrm{RMSE} = \sqrt{\frac{1}{n} \sum_{i=1}^{n} (p_i - r_i)^2}"
    terms, n = Terms(ranked_list.rows, lambda error: error**2, "Squared error"), len(ranked_list.rows)
    mean = terms.total / n
    roots = [rf"\sqrt{{{side}}}" for side in (over("S", "n"), over(num(terms.total), n))]
    last = equation(r"\mathrm{RMSE}", *roots, surd(mean), num(root(mean)))
    first = Step("Square each error.", equation("S", added([f"{{({gap})^2}}" for gap in terms.gaps])))
    steps = [first, terms.adding, Step("Divide by the number of rows, and take the root.", last)]
    return Worked("RMSE", root(mean), formula, steps, terms.table, terms, key="rmse")


NOT_SQUARED = "You did not square the errors."
NO_ROOT = "You left out the square root."
ROOT_FIRST = "You took the root before dividing by n."


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    squares = [{NOT_SQUARED: abs(e), mistakes.SIGNED: e * abs(e)}.get(attempt.mistake, e * e) for e in attempt.errors]
    mean = attempt.mean(squares)
    slipped = {NO_ROOT: mean, ROOT_FIRST: math.sqrt(abs(sum(squares))) / len(squares)}
    return {"Sum of squared errors": sum(squares), "RMSE": slipped.get(attempt.mistake, math.sqrt(abs(mean)))}


RECIPE = mistakes.ExerciseRecipe(
    student_answers,
    (mistakes.SIGNED, NOT_SQUARED, mistakes.NO_MEAN, mistakes.N_LESS_1, NO_ROOT, ROOT_FIRST),
    rounds=True,
)
METRIC = Metric("rmse", "RMSE", definition, batched, worked, RECIPE, needs=Needs.RATINGS, lower_is_better=True)
