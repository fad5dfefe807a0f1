"""The metrics of one list: the truth first, plain sequences in, a float out.

The ranking metrics order the items by `predicted`, highest first, and look at the top `k` (all, for None).
Without `predicted`, `actual` is taken to be in rank order.
`ties` settles equal predictions: "average" is the exact mean over all their orders, "input" keeps the given
order, and "best" and "worst" put their higher or lower ratings first. `missed` holds the ratings of items
that were not ranked. Without a `threshold`, a rating is relevant from 4, or from 1 in a list of only 1, 0 and -1.
Bad input raises InputError.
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
METRICS: dict[str, Metric] = {each.key: each for each in (import_module(f"{__name__}.{m}").METRIC for m in _MODULES)}
OF_USERS = [metric for metric in METRICS.values() if metric.needs is not Needs.CATALOGUE]  # each a mean over users
