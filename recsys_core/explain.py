"""Each function of `metrics` with the same arguments, giving the worked calculation instead of the number."""

import inspect
import math
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, ParamSpec

import numpy as np

from recsys_core import metrics
from recsys_core.metrics.base import RankedList, conventions_of_list
from recsys_core.worked import Row, Worked, export, result

__all__ = [
    "auc",
    "average_precision",
    "err",
    "f1",
    "hit_rate",
    "kendall_tau",
    "mae",
    "ndcg",
    "precision",
    "r_precision",
    "recall",
    "reciprocal_rank",
    "rmse",
]

SHOWN_ROWS = 40
Arguments = ParamSpec("Arguments")


class Explanation:
    """A notebook shows it as the formula, the table and each step."""

    def __init__(self, worked: Worked[Any]) -> None:
        self._worked = worked
        self.value = worked.value

    def to_markdown(self) -> str:
        return export.to_markdown({}, self._worked)

    def to_latex(self) -> str:
        """A whole document, for pdflatex."""
        return export.to_latex({}, self._worked)

    def _repr_markdown_(self) -> str:
        return export.to_markdown({}, replace(self._worked, table=export.elided(self._worked.table, SHOWN_ROWS)))

    def __repr__(self) -> str:
        return f"<{self._worked.name}: {result(self.value)}. Print its to_markdown() for the steps>"


def _explaining(function: Callable[Arguments, float], key: str = "") -> Callable[Arguments, Explanation]:
    @wraps(function, assigned=("__name__", "__qualname__", "__doc__"))
    def explain(*args: Arguments.args, **keywords: Arguments.kwargs) -> Explanation:
        function(*args, **keywords)  # refuses bad input in its own words
        given = inspect.signature(function).bind(*args, **keywords).arguments
        actual, predicted, missed = (given.pop(name, None) for name in ("actual", "predicted", "missed"))
        scores = range(len(actual), 0, -1) if predicted is None else predicted
        rows = [Row(f"Item {i}", p, r) for i, (p, r) in enumerate(zip(_floats(scores), _floats(actual)), 1)]
        beneath = [Row(f"Missed {i}", math.nan, r) for i, r in enumerate(_floats(missed), 1)]
        metric = metrics.METRICS[key or function.__name__]
        conventions = conventions_of_list([row.actual for row in rows + beneath], given)
        return Explanation(metric.work(RankedList(rows, conventions, beneath)))

    return explain


def _floats(values: Any) -> list[float]:
    return [] if values is None else list(np.asarray(values, dtype=float).tolist())


auc = _explaining(metrics.auc)
average_precision = _explaining(metrics.average_precision, "map")
err = _explaining(metrics.err)
f1 = _explaining(metrics.f1)
hit_rate = _explaining(metrics.hit_rate)
kendall_tau = _explaining(metrics.kendall_tau)
mae = _explaining(metrics.mae)
ndcg = _explaining(metrics.ndcg)
precision = _explaining(metrics.precision)
r_precision = _explaining(metrics.r_precision)
recall = _explaining(metrics.recall)
reciprocal_rank = _explaining(metrics.reciprocal_rank, "mrr")
rmse = _explaining(metrics.rmse)
