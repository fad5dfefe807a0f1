"""The mistake of calculating one metric in place of another, such as giving the MAE when the RMSE is asked for."""

from collections.abc import Sequence
from statistics import fmean

from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Metric, RankedList
from recsys_core.metrics.ndcg import worked_dcg

# For each metric, those that students give instead. Precision and recall name each other in their own mistakes.
# The other metric must need no convention that the task leaves unsaid, such as a threshold.
MIXED_UP_WITH = {
    "mae": ("rmse",),
    "rmse": ("mae",),
    "mrr": ("map",),
    "map": ("precision", "mrr"),
    "f1": ("precision", "recall"),
    "auc": ("kendall_tau",),
}
NOT_NORMALISED = "You gave the DCG. For NDCG, divide the DCG by the ideal DCG."


def mixed_up_results(metric: Metric, lists: Sequence[RankedList]) -> dict[str, float]:
    """Return the result of each metric that this one is mixed up with, by a sentence that names the mistake.

    With several lists it is their mean. It is NaN if the other metric is undefined for one of them.
    """
    results = {}
    for key in MIXED_UP_WITH.get(metric.key, ()):
        workings = [METRICS[key].work(ranked_list) for ranked_list in lists]
        name = METRICS[key].label if len(lists) > 1 else workings[0].name  # MAP for several lists, but AP for one
        results[f"You calculated another metric, {name}."] = fmean(worked.value for worked in workings)
    if metric.key == "ndcg":
        results[NOT_NORMALISED] = fmean(worked_dcg(ranked_list).value for ranked_list in lists)
    return results
