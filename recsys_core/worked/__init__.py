"""Worked calculations as data, for pages, exports and exercises to render. Tests tie each value to its metric."""

from collections.abc import Callable

from recsys_core.worked import accuracy, err, hits, ndcg
from recsys_core.worked.listing import Listing
from recsys_core.worked.steps import Worked

ERROR_METRICS = {"mae": accuracy.mae, "rmse": accuracy.rmse}
LIST_METRICS: dict[str, Callable[[Listing], Worked]] = {
    "ndcg": ndcg.ndcg,
    "mrr": hits.reciprocal_rank,
    "err": err.err,
    "precision": hits.precision,
    "recall": hits.recall,
    "map": hits.average_precision,
}
