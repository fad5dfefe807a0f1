"""Root mean squared error (RMSE): how far predicted ratings are from the actual ones. Lower is better.

Each error is squared, so one large error costs more than several small ones.

    RMSE = the square root of ((1 / n) x the sum of (predicted - actual)^2)

>>> rmse(actual=[3, 3, 3, 1], predicted=[3, 3, 3, 5])
2.0
"""

import math

from numpy.typing import ArrayLike

from recsys_core.metrics.base import Metric, Needs, Pairs, RankedList, Scores, Terms, mistakes, one_user
from recsys_core.worked import Step, Worked, added, equation, num, over, root, surd

FORMULA = r"\mathrm{RMSE} = \sqrt{\frac{1}{n} \sum_{i=1}^{n} (p_i - r_i)^2}"


def definition(actual: list[float], predicted: list[float]) -> float:
    """Return the RMSE, exactly as the formula says."""
    squared_errors = [(prediction - rating) ** 2 for rating, prediction in zip(actual, predicted)]
    return math.sqrt(sum(squared_errors) / len(squared_errors))


def batched(pairs: Pairs) -> Scores:
    """Return the RMSE of many users at once."""
    errors, unit = pairs.scaled_errors()
    return Scores(total=pairs.totals(errors**2), count=pairs.counts, unit=unit, root=2)


def rmse(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Return the root mean squared error: the root of the mean of (predicted - actual)^2. It is never below the MAE."""
    return batched(one_user(actual, predicted)).mean


def worked(ranked_list: RankedList) -> Worked[Terms]:
    """Return the RMSE of one table step by step, as a lesson shows it."""
    terms = Terms(ranked_list.rows, size_of_error=lambda error: error**2, size_heading="Squared error")
    n = len(ranked_list.rows)
    mean_square = terms.total / n
    value = root(mean_square)

    squared_errors = [f"{{({subtraction})^2}}" for subtraction in terms.subtractions]
    last_line = equation(
        r"\mathrm{RMSE}",
        r"\sqrt{" + over("S", "n") + "}",
        r"\sqrt{" + over(num(terms.total), n) + "}",
        surd(mean_square),  # the root in its simplest exact form
        num(value),
    )
    steps = [
        Step(
            "In each row, subtract the actual rating from the prediction, and square the result.",
            equation("S", added(squared_errors)),
            terms.rows,
        ),
        terms.adding_step(),
        Step("Divide the sum S by the number of rows, and take the square root.", last_line),
    ]
    return Worked(
        key="rmse", name="RMSE", exact=value, formula=FORMULA, steps=steps, table=terms.table, intermediates=terms
    )


NOT_SQUARED = "You did not square the errors."
NO_ROOT = "You left out the square root."
ROOT_FIRST = "You took the square root before dividing by n."
MISTAKES = (mistakes.SIGNED, NOT_SQUARED, mistakes.NO_MEAN, mistakes.N_LESS_1, NO_ROOT, ROOT_FIRST)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the attempt's mistake."""
    if attempt.mistake == NOT_SQUARED:
        squares = [abs(error) for error in attempt.errors]
    elif attempt.mistake == mistakes.SIGNED:
        squares = [error * abs(error) for error in attempt.errors]
    else:
        squares = [error * error for error in attempt.errors]

    mean_square = attempt.mean(squares)
    if attempt.mistake == NO_ROOT:
        value = mean_square
    elif attempt.mistake == ROOT_FIRST:
        value = math.sqrt(sum(squares)) / len(squares)
    else:
        value = math.sqrt(abs(mean_square))  # squares that kept their signs can have a negative mean
    return {"Sum of squared errors": sum(squares), "RMSE": value}


METRIC = Metric(
    key="rmse",
    label="RMSE",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES, has_rounded_steps=True),
    symbols="$p_i$ is the predicted rating in row $i$, $r_i$ is the actual rating, and $n$ is the number of rows.",
    needs=Needs.RATINGS,
    lower_is_better=True,
)
