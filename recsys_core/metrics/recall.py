"""Recall: how much of what is relevant made the list."""

import math

from numpy.typing import ArrayLike

from recsys_core.arrays import ratio
from recsys_core.metrics.base import Conventions, Hits, Listing, Lists, Metric, Scores, one_list, slips
from recsys_core.worked import Worked


def definition(top: list[float], rated: list[float], rules: Conventions) -> float:
    hits = sum(rating >= rules.threshold for rating in top)
    relevant = sum(rating >= rules.threshold for rating in rated)
    return hits / relevant if relevant else math.nan


def batched(lists: Lists) -> Scores:
    return Scores(ratio(lists.hits, lists.reachable))


def recall(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """Relevant items in the top k, over all relevant items. NaN if there is none."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, k=k, ties=ties)).mean


def worked(listing: Listing) -> Worked[Hits]:
    formula = r"\mathrm{R} = \frac{h_k}{m}"
    hits = Hits(listing)
    value, last = hits.per_relevant("R", "h_k", hits.count)
    return hits.worked("Recall", formula, value, [hits.counting(), last], hits.curves)


def on_paper(paper: slips.Paper) -> slips.Answers:
    hits, relevant = sum(paper.marks(paper.top)), sum(paper.marks(paper.rated))
    slipped = {slips.OVER_K: len(paper.top), slips.OVER_LENGTH: len(paper.rows)}
    return {"Hits": hits, "Relevant items": relevant, "Recall": hits / slipped.get(paper.slip, relevant)}


DRILL = slips.Drill(on_paper, (*slips.ORDER, slips.STRICT, slips.OVER_K, slips.OVER_LENGTH), always_cut=True)
USES = ("threshold", "capped", "listed_only")
METRIC = Metric("recall", "Recall", definition, batched, worked, DRILL, USES, undefined_with="nothing relevant")
