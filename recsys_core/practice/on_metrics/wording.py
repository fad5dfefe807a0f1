"""The sentences that a task about a metric needs: which conventions to follow, and what the symbols mean."""

from recsys_core.metrics.base import Conventions, Metric

_HITS = "$h_k$ is the number of relevant items in the top $k$"
_RELEVANT = "$m$ is the number of relevant items"
_ERRORS = "$p_i$ is a prediction and $r_i$ the actual rating."
_RANKED = "$r_i$ is the actual rating at rank $i$"
SYMBOLS = {
    "mae": _ERRORS,
    "rmse": _ERRORS,
    "ndcg": f"{_RANKED}, and IDCG is the DCG of the best order.",
    "err": f"{_RANKED}, and top is the highest rating on the scale.",
    "precision": f"{_HITS}.",
    "recall": f"{_HITS}, and $m$ their number in all.",
    "map": rf"{_RELEVANT}, $h_i$ of them in the top $i$. $\mathrm{{rel}}_i$ is 1 if rank $i$ has one, and otherwise 0.",
    "f1": f"{_HITS}, and $m$ their number in all.",
    "hit_rate": f"{_HITS}.",
    "r_precision": f"{_RELEVANT}, and $h_m$ of them are in the top $m$.",
    "auc": f"{_RELEVANT}, and $q$ of others. In $C$ of their pairs, the relevant one is on top.",
    "kendall_tau": "Of all $N_p$ pairs, $N_r$ differ in rating, $C$ are in the right order and $D$ in the wrong one.",
}


def convention_sentences(metric: Metric, conventions: Conventions, with_discount: bool = True) -> list[str]:
    """Return a sentence for each convention that a student needs to know to work out this metric."""
    sentences = []
    if "threshold" in metric.uses:
        sentences.append(f"An item is relevant if it is rated {conventions.threshold:g} or more.")
    if "gain" in metric.uses:
        gain = "the rating" if conventions.gain == "linear" else "2^rating - 1"
        discount = "1 / log2(rank + 1)" if conventions.discount == "trec" else "1 / max(1, log2 rank)"
        if with_discount:
            sentences.append(f"The gain is {gain}, and the discount is {discount}.")
        else:
            sentences.append(f"The gain is {gain}.")
    if "max_rating" in metric.uses:
        sentences.append(f"Ratings run from 0 to {conventions.max_rating:g}.")
    return sentences


def remarks(metric: Metric) -> list[str]:
    """Return the metric's own advice on how to work it out, as a list of one sentence or none."""
    if metric.recipe and metric.recipe.remark:
        return [metric.recipe.remark]
    return []
