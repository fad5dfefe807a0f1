"""Mean absolute error: how far off a predicted rating is, on average."""

from numpy.typing import ArrayLike

from recsys_core.metrics.base import Metric, Needs, Pairs, RankedList, Scores, Terms, mistakes, one_user
from recsys_core.worked import Step, Worked, added, equation, fraction, num, over


def definition(actual: list[float], predicted: list[float]) -> float:
    sizes = [abs(p - r) for r, p in zip(actual, predicted)]
    return sum(sizes) / len(sizes)


def batched(pairs: Pairs) -> Scores:
    errors, unit = pairs.errors()
    return Scores(pairs.totals(abs(errors)), pairs.counts, unit)


def mae(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Mean absolute error: the mean of |predicted - actual|."""
    return batched(one_user(actual, predicted)).mean


def worked(ranked_list: RankedList) -> Worked[Terms]:
    formula = r"\mathrm{MAE} = \frac{1}{n} \sum_{i=1}^{n} \lvert p_i - r_i \rvert"
    terms, n = Terms(ranked_list.rows, abs, "Absolute error"), len(ranked_list.rows)
    mean = terms.total / n
    sizes = equation("S", added([rf"{{\lvert {gap} \rvert}}" for gap in terms.gaps]))
    last = equation(r"\mathrm{MAE}", over("S", "n"), over(num(terms.total), n), fraction(mean), num(mean))
    first = Step("Take each error and drop its sign.", sizes)
    steps = [first, terms.adding, Step("Divide by the number of rows.", last)]
    return Worked("MAE", mean, formula, steps, terms.table, terms, key="mae")


SIGNED_BACK = "You took actual minus predicted and kept the signs, so the errors cancelled."
SQUARED = "You squared the errors. MAE takes their absolute values."


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    sizes = [{mistakes.SIGNED: e, SIGNED_BACK: -e, SQUARED: e * e}.get(attempt.mistake, abs(e)) for e in attempt.errors]
    return {"Sum of absolute errors": sum(sizes), "MAE": attempt.mean(sizes)}


RECIPE = mistakes.ExerciseRecipe(
    student_answers, (mistakes.SIGNED, SIGNED_BACK, SQUARED, mistakes.NO_MEAN, mistakes.N_LESS_1)
)
METRIC = Metric("mae", "MAE", definition, batched, worked, RECIPE, needs=Needs.RATINGS, lower_is_better=True)
