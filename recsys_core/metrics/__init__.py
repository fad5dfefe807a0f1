"""The metrics of one user's list. Each takes plain sequences, the actual ratings first, and returns a float.

>>> precision(actual=[5, 1, 4], predicted=[0.9, 0.8, 0.3], k=2)
0.5

The ranking metrics sort the items by `predicted`, the highest first. They share these arguments:

    predicted   without it, `actual` is taken to be in rank order already
    k           only the top k items are judged. None means all of them
    threshold   the lowest rating that is relevant. Without it that is 4, or 1 in a list of only 1, 0 and -1
    missed      the ratings of items that were not ranked
    ties        what to do with equal predictions: "average" is the exact mean over all their orders, "input" keeps
                the given order, and "best" and "worst" put their higher or their lower ratings first

Bad input raises InputError. Each metric has a module of its own, in which `definition` is the function to read first.
"""

from importlib import import_module

from recsys_core.metrics.auc import auc
from recsys_core.metrics.average_precision import average_precision
from recsys_core.metrics.base import Metric, Needs
from recsys_core.metrics.err import err
from recsys_core.metrics.f1 import f1
from recsys_core.metrics.hit_rate import hit_rate
from recsys_core.metrics.kendall_tau import kendall_tau
from recsys_core.metrics.mae import mae
from recsys_core.metrics.ndcg import ndcg
from recsys_core.metrics.precision import precision
from recsys_core.metrics.r_precision import r_precision
from recsys_core.metrics.recall import recall
from recsys_core.metrics.reciprocal_rank import reciprocal_rank
from recsys_core.metrics.rmse import rmse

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

# The module of each metric, in the order in which results list them. Each has a `METRIC` that describes it.
_MODULES = (
    "mae",
    "rmse",
    "reciprocal_rank",
    "ndcg",
    "err",
    "precision",
    "recall",
    "average_precision",
    "f1",
    "hit_rate",
    "r_precision",
    "auc",
    "kendall_tau",
    "catalogue.coverage",
    "catalogue.gini",
    "catalogue.novelty",
    "catalogue.diversity",
)


def _collect_metrics() -> dict[str, Metric]:
    """Return the METRIC of each module, by its key.

    `auc.METRIC` would not work here, because the imports above make `auc` the function and not the module.
    So each module is looked up by its name.
    """
    metrics = {}
    for module_name in _MODULES:
        module = import_module(f"recsys_core.metrics.{module_name}")
        metrics[module.METRIC.key] = module.METRIC
    return metrics


METRICS = _collect_metrics()

# The metrics that compare each user's predictions with that user's ratings: all but those of the catalogue.
OF_USERS = [metric for metric in METRICS.values() if metric.needs is not Needs.CATALOGUE]
