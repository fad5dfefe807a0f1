"""Goals to reach by editing a table."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from recsys_core import metrics
from recsys_core.errors import InputError
from recsys_core.examples.fields import Cells
from recsys_core.examples.tables import complete_rows

FEWEST_ROWS = 4
MEASURES: dict[str, Callable[[list[float], list[float]], float]] = {
    "MAE": metrics.mae,
    "RMSE": metrics.rmse,
    "NDCG": metrics.ndcg,
    "RR": metrics.reciprocal_rank,
    "AP": metrics.average_precision,
}


@dataclass(frozen=True)
class Goal:
    words: str
    watch: tuple[str, str]
    is_met: Callable[[float, float], bool]


GOALS = {
    "twice": Goal(
        "Make RMSE twice the MAE, with both above 0",
        ("RMSE", "MAE"),
        lambda a, b: b > 0 and math.isclose(a, 2 * b, rel_tol=0.005),
    ),
    "equal": Goal(
        "Make RMSE equal the MAE, with both above 0", ("RMSE", "MAE"), lambda a, b: b > 0 and math.isclose(a, b)
    ),
    "blind": Goal(
        "Get an NDCG of 1 with an MAE of 2 or more", ("NDCG", "MAE"), lambda a, b: math.isclose(a, 1) and b >= 2
    ),
    "split": Goal(
        "Get an RR of 1 with an AP below 0.7", ("RR", "AP"), lambda a, b: math.isclose(a, 1) and b < 0.7 - 1e-9
    ),
}


def attempt(goal: str, cells: Cells) -> tuple[dict[str, float], bool, list[str]]:
    """The values to watch, whether they meet the goal, and notes on the table."""
    rows, notes = complete_rows(cells, 0, 5)
    if len(rows) < FEWEST_ROWS:
        raise InputError(f"A goal needs at least {FEWEST_ROWS} complete rows. Add some, or press Reset.")
    actual, predicted = [row.actual for row in rows], [row.predicted for row in rows]
    values = {name: MEASURES[name](actual, predicted) for name in GOALS[goal].watch}
    return values, GOALS[goal].is_met(*values.values()), notes
