"""The working that the metrics of predicted ratings share."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from recsys_core.worked import Row, Step, added, equation, exact, num, plain
from recsys_core.worked.printing import operand


class Terms:
    """What each row adds to the sum: the `size` of its error."""

    def __init__(self, rows: Sequence[Row], size: Callable[[Fraction], Fraction], heading: str) -> None:
        predicted, actual = [exact(row.predicted) for row in rows], [exact(row.actual) for row in rows]
        errors = [p - r for p, r in zip(predicted, actual)]
        self.labels, self.sizes = [row.label for row in rows], list(map(size, errors))
        self.total = sum(self.sizes, Fraction(0))
        self.shares = [float(each / (self.total or 1)) for each in self.sizes]
        self.gaps = [f"{num(p)} - {operand(r)}" for p, r in zip(predicted, actual)]
        self.adding = Step("Add them up.", equation("S", added(list(map(num, self.sizes))), num(self.total)))
        columns = {"Predicted": predicted, "Actual": actual, "Error": errors, heading: self.sizes}
        self.table = {"Row": self.labels} | {name: list(map(plain, values)) for name, values in columns.items()}
