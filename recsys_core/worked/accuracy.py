"""MAE and RMSE, worked out."""

from collections.abc import Sequence
from fractions import Fraction

from recsys_core.worked.printing import Value, added, equation, exact, fraction, num, operand, over, plain, root, surd
from recsys_core.worked.steps import Row, Step, Worked

MAE = r"\mathrm{MAE} = \frac{1}{n} \sum_{i=1}^{n} \lvert p_i - r_i \rvert"
RMSE = r"\mathrm{RMSE} = \sqrt{\frac{1}{n} \sum_{i=1}^{n} (p_i - r_i)^2}"


def mae(rows: Sequence[Row], low: float, high: float) -> Worked:
    sizes = [abs(error) for error in _errors(rows)]
    size = sum(sizes, Fraction(0))
    mean = size / len(rows)
    substituted = added([rf"{{\lvert {gap} \rvert}}" for gap in _gaps(rows)])
    steps = [
        Step("Take each error and drop its sign.", equation("S", substituted)),
        Step("Add them up.", equation("S", added([num(each) for each in sizes]), num(size))),
        Step(
            "Divide by the number of rows.",
            equation(r"\mathrm{MAE}", over("S", "n"), over(num(size), len(rows)), fraction(mean), num(mean)),
        ),
    ]
    return _worked("MAE", MAE, mean, steps, rows, ("Absolute error", sizes), high - low)


def rmse(rows: Sequence[Row], low: float, high: float) -> Worked:
    squares = [error**2 for error in _errors(rows)]
    size = sum(squares, Fraction(0))
    mean = size / len(rows)
    steps = [
        Step("Square each error.", equation("S", added([f"{{({gap})^2}}" for gap in _gaps(rows)]))),
        Step("Add them up.", equation("S", added([num(each) for each in squares]), num(size))),
        Step(
            "Divide by the number of rows, and take the root.",
            equation(
                r"\mathrm{RMSE}",
                rf"\sqrt{{{over('S', 'n')}}}",
                rf"\sqrt{{{over(num(size), len(rows))}}}",
                surd(mean),
                num(root(mean)),
            ),
        ),
    ]
    return _worked("RMSE", RMSE, root(mean), steps, rows, ("Squared error", squares), high - low)


def _errors(rows: Sequence[Row]) -> list[Fraction]:
    return [exact(row.predicted) - exact(row.actual) for row in rows]


def _gaps(rows: Sequence[Row]) -> list[str]:
    return [f"{num(exact(row.predicted))} - {operand(exact(row.actual))}" for row in rows]


def _worked(
    name: str,
    formula: str,
    value: Value,
    steps: list[Step],
    rows: Sequence[Row],
    column: tuple[str, list[Fraction]],
    width: float,
) -> Worked:
    (heading, terms), errors = column, _errors(rows)
    size = sum(terms)
    labels = [row.label for row in rows]
    table = {
        "Row": labels,
        "Predicted": [plain(exact(row.predicted)) for row in rows],
        "Actual": [plain(exact(row.actual)) for row in rows],
        "Error": [plain(error) for error in errors],
        heading: [plain(term) for term in terms],
    }
    series = {
        "error": [float(error) for error in errors],
        "share": [float(term / size) if size else 0.0 for term in terms],
    }
    parts = {"share": float(value) / width}
    return Worked(name, value, formula, steps, table, parts=parts, labels=labels, series=series)
