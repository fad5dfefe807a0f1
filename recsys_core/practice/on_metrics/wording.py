"""The sentences that tell a student how to work out a metric: which ratings are relevant, which gain, and so on."""

from recsys_core.metrics.base import Conventions, Metric


def convention_sentences(metric: Metric, conventions: Conventions, with_discount: bool = True) -> list[str]:
    """Return a sentence for each convention that a student needs to know to work out this metric."""
    sentences = []
    if "threshold" in metric.uses:
        sentences.append(f"An item is relevant if its actual rating is {conventions.threshold:g} or more.")
    if "gain" in metric.uses:
        gain = "the actual rating" if conventions.gain == "linear" else "2^rating - 1"
        discount = "1 / log2(rank + 1)" if conventions.discount == "trec" else "1 / max(1, log2 rank)"
        if with_discount:
            sentences.append(f"The gain is {gain}, and the discount is {discount}.")
        else:
            sentences.append(f"The gain is {gain}.")
    if "max_rating" in metric.uses:
        sentences.append(f"The rating scale is from 0 to {conventions.max_rating:g}.")
    return sentences


def remarks(metric: Metric) -> list[str]:
    """Return the metric's own advice on how to work it out, as a list of one sentence or none."""
    if metric.recipe and metric.recipe.remark:
        return [metric.recipe.remark]
    return []
