"""Spearman's rho: the Pearson correlation of two rankings, from -1 to 1.

With no ties it is 1 - 6 x (the sum of the squared differences in rank) / (n x (n² - 1)).
Items that tie share the mean of their ranks, as in SciPy.

>>> worked(["A", "B", "C", "D"], predicted=[1, 2, 3, 4], true=[1, 4, 2, 3]).value
0.4
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from recsys_core.messages import Note, counted
from recsys_core.metrics.base import RankedList
from recsys_core.worked import (
    Step,
    Value,
    Worked,
    added,
    equation,
    floats,
    listed,
    num,
    operand,
    over,
    plain,
    root,
    total,
)

NAME = "Spearman's rho"
FORMULA = r"\rho = 1 - \frac{6 \sum d_i^2}{n \, (n^2 - 1)}"
FORMULA_WITH_TIES = r"\rho = \frac{\sum x_i \, y_i}{\sqrt{\sum x_i^2 \, \sum y_i^2}}"
SYMBOLS = "$d_i$ is the difference between the two ranks of item $i$, and $n$ is the number of items."


def mean_ranks(values: Sequence[float]) -> list[Fraction]:
    """Return each value's rank, with 1 for the lowest. Equal values share the mean of their ranks."""
    in_order = sorted(values)
    return [in_order.index(value) + Fraction(in_order.count(value) + 1, 2) for value in values]


def worked(labels: Sequence[str], predicted: Sequence[float], true: Sequence[float]) -> Worked[None]:
    """Return rho step by step. In both rankings, a lower number is better."""
    predicted_ranks = mean_ranks(predicted)
    true_ranks = mean_ranks(true)
    differences = [one - other for one, other in zip(predicted_ranks, true_ranks)]
    table = {
        "Item": list(labels),
        "Predicted rank": [plain(rank) for rank in predicted_ranks],
        "True rank": [plain(rank) for rank in true_ranks],
        "Difference": [plain(difference) for difference in differences],
    }
    if len(set(predicted)) <= 1 or len(set(true)) <= 1:
        step = Step("Rho needs two different ranks in each ranking.", r"\rho \text{ is undefined}")
        return Worked(NAME, math.nan, FORMULA, [step], table, None, key="spearman")

    steps = []
    are_numbered_from_one = floats([*predicted_ranks, *true_ranks]) == [*predicted, *true]
    if not are_numbered_from_one:
        lines = [f"p = ({_listed(predicted_ranks)})", f"t = ({_listed(true_ranks)})"]
        caption = "Number the predicted order p and the true order t from 1. Tied items get the mean of their ranks."
        steps.append(Step(caption, r" \\ ".join(lines)))
    has_ties = len(set(predicted)) < len(predicted) or len(set(true)) < len(true)
    value, last_steps = _as_correlation(predicted_ranks, true_ranks) if has_ties else _from_differences(differences)
    formula = FORMULA_WITH_TIES if has_ties else FORMULA
    return Worked(NAME, value, formula, steps + last_steps, table, None, key="spearman", mean_name=f"Mean {NAME}")


def worked_for_ratings(ranked_list: RankedList) -> Worked[None]:
    """Return the rho of a list's predictions and its ratings, in both of which a higher number is better."""
    rows = [row for row in ranked_list.rows if not math.isnan(row.actual)]
    found = worked([row.label for row in rows], [-row.predicted for row in rows], [-row.actual for row in rows])
    left_out = len(ranked_list.rows) + len(ranked_list.missed) - len(rows)
    notes = (
        [Note(f"Rho needs a rank and a rating for each item, so it leaves out {counted(left_out, 'item')}.")]
        if left_out
        else []
    )
    return replace(found, notes=notes)


def _listed(numbers: Sequence[Fraction]) -> str:
    return listed([num(number) for number in numbers])


def _squares(numbers: Sequence[Fraction]) -> tuple[str, Fraction]:
    """Return the sum of the numbers' squares, written out and as a number."""
    return added([f"{operand(number)}^2" for number in numbers]), sum((each**2 for each in numbers), Fraction(0))


def _from_differences(differences: Sequence[Fraction]) -> tuple[Value, list[Step]]:
    count = len(differences)
    terms, squares = _squares(differences)
    value = 1 - 6 * squares / (count * (count**2 - 1))
    quotient = over(rf"6 \cdot {num(squares)}", rf"{count} \cdot ({count}^2 - 1)")
    return value, [
        Step("Square each item's difference in rank, and add.", equation(r"\textstyle\sum d_i^2", terms, num(squares))),
        Step("Put that sum into the formula.", equation(r"\rho", f"1 - {quotient}", num(value))),
    ]


def _as_correlation(predicted: Sequence[Fraction], true: Sequence[Fraction]) -> tuple[Value, list[Step]]:
    middle = Fraction(len(predicted) + 1, 2)
    x = [rank - middle for rank in predicted]
    y = [rank - middle for rank in true]
    products = total(one * other for one, other in zip(x, y))
    _, x_squares = _squares(x)
    _, y_squares = _squares(y)
    value = products / root(x_squares * y_squares)
    quotient = over(num(products), rf"\sqrt{{{num(x_squares)} \cdot {num(y_squares)}}}")
    _, _, general = FORMULA_WITH_TIES.partition(" = ")
    caption = f"With ties the short formula is not exact. Subtract the mean rank, {plain(middle)}, from each rank."
    return value, [
        Step(caption, rf"x = ({_listed(x)}) \\ y = ({_listed(y)})"),
        Step("Take the Pearson correlation.", equation(r"\rho", general, quotient, num(value))),
    ]
