"""Mean absolute error (MAE): how far a predicted rating is from the actual rating, on average. Lower is better.

    MAE = (1 / n) x the sum of |predicted - actual|

>>> mae(actual=[3, 4], predicted=[4, 2])
1.5
"""

from numpy.typing import ArrayLike

from recsys_core.metrics.base import Metric, Needs, Pairs, RankedList, Scores, Terms, mistakes, one_user
from recsys_core.worked import Step, Worked, added, equation, fraction, num, over

FORMULA = r"\mathrm{MAE} = \frac{1}{n} \sum_{i=1}^{n} \lvert p_i - r_i \rvert"


def definition(actual: list[float], predicted: list[float]) -> float:
    """Return the MAE, exactly as the formula says."""
    absolute_errors = [abs(prediction - rating) for rating, prediction in zip(actual, predicted)]
    return sum(absolute_errors) / len(absolute_errors)


def batched(pairs: Pairs) -> Scores:
    """Return the MAE of many users at once."""
    errors, unit = pairs.scaled_errors()
    return Scores(total=pairs.totals(abs(errors)), count=pairs.counts, unit=unit)


def mae(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Return the mean absolute error: the mean of |predicted - actual|."""
    return batched(one_user(actual, predicted)).mean


def worked(ranked_list: RankedList) -> Worked[Terms]:
    """Return the MAE of one table step by step, as a lesson shows it."""
    terms = Terms(ranked_list.rows, size_of_error=abs, size_heading="Absolute error")
    n = len(ranked_list.rows)
    value = terms.total / n

    absolute_errors = [rf"{{\lvert {subtraction} \rvert}}" for subtraction in terms.subtractions]
    dividing = equation(r"\mathrm{MAE}", over("S", "n"), over(num(terms.total), n), fraction(value), num(value))
    steps = [
        Step(
            "In each row, subtract the actual rating from the prediction, and remove the sign.",
            equation("S", added(absolute_errors)),
            terms.rows,
        ),
        terms.adding_step(),
        Step("Divide the sum S by the number of rows.", dividing),
    ]
    return Worked(
        key="mae", name="MAE", exact=value, formula=FORMULA, steps=steps, table=terms.table, intermediates=terms
    )


SIGNED_BACK = "You took actual minus predicted and kept the signs, so positive and negative errors cancelled."
SQUARED = "You squared the errors. MAE takes their absolute values."
MISTAKES = (mistakes.SIGNED, SIGNED_BACK, SQUARED, mistakes.NO_MEAN, mistakes.N_LESS_1)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the attempt's mistake."""
    if attempt.mistake == mistakes.SIGNED:
        sizes = attempt.errors
    elif attempt.mistake == SIGNED_BACK:
        sizes = [-error for error in attempt.errors]
    elif attempt.mistake == SQUARED:
        sizes = [error * error for error in attempt.errors]
    else:
        sizes = [abs(error) for error in attempt.errors]
    return {"Sum of absolute errors": sum(sizes), "MAE": attempt.mean(sizes)}


METRIC = Metric(
    key="mae",
    label="MAE",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES),
    symbols="$p_i$ is the predicted rating in row $i$, $r_i$ is the actual rating, and $n$ is the number of rows.",
    needs=Needs.RATINGS,
    lower_is_better=True,
)
