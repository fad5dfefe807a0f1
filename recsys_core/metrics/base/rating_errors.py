"""The working that MAE and RMSE share: each row's error, the size of that error, and the sum of the sizes.

An error is predicted - actual. Its size is its absolute value for MAE, and its square for RMSE.

>>> terms = Terms([Row("Up", predicted=4, actual=3), Row("Jaws", predicted=2, actual=5)], abs, "Absolute error")
>>> terms.table["Error"], terms.table["Absolute error"], terms.shares
(['1', '-3'], ['1', '3'], [0.25, 0.75])
"""

from collections.abc import Callable, Sequence
from fractions import Fraction

from recsys_core.worked import Row, Step, added, column, equation, exact, num, operand


class Terms:
    """The terms of the sum, one for each row, in exact fractions."""

    def __init__(self, rows: Sequence[Row], size_of_error: Callable[[Fraction], Fraction], size_heading: str) -> None:
        self.labels = [row.label for row in rows]
        self.predicted = [exact(row.predicted) for row in rows]
        self.actual = [exact(row.actual) for row in rows]
        self.errors = [prediction - rating for prediction, rating in zip(self.predicted, self.actual)]
        self.sizes = [size_of_error(error) for error in self.errors]
        self.total = sum(self.sizes, Fraction(0))
        self._size_heading = size_heading

    @property
    def rows(self) -> range:
        """The place of each term's row, from 0."""
        return range(len(self.sizes))

    @property
    def shares(self) -> list[float]:
        """Each row's share of the total. They are all 0 if every prediction is right."""
        if self.total == 0:
            return [0.0 for _ in self.sizes]
        return [float(size / self.total) for size in self.sizes]

    @property
    def subtractions(self) -> list[str]:
        """Each row's error written out in LaTeX, such as "4 - 3"."""
        return [f"{num(prediction)} - {operand(rating)}" for prediction, rating in zip(self.predicted, self.actual)]

    @property
    def table(self) -> dict[str, list[str]]:
        """The rows as columns of text, with their errors and the sizes of those."""
        return {
            "Row": self.labels,
            "Predicted": column(self.predicted),
            "Actual": column(self.actual),
            "Error": column(self.errors),
            self._size_heading: column(self.sizes),
        }

    def adding_step(self) -> Step:
        """Return the step that adds the sizes up to their sum, S."""
        sum_of_sizes = added([num(size) for size in self.sizes])
        return Step(f"Add the {self._size_heading.lower()}s.", equation("S", sum_of_sizes, num(self.total)), self.rows)
