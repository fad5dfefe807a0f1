"""Precision: how much of the list is relevant."""

from numpy.typing import ArrayLike

from recsys_core.metrics.base import Conventions, Hits, Listing, Lists, Metric, Scores, one_list, slips
from recsys_core.worked import Step, Worked, equation, fraction, num, over


def definition(top: list[float], rated: list[float], rules: Conventions) -> float:
    hits = sum(rating >= rules.threshold for rating in top)
    return hits / (rules.k or len(top))


def batched(lists: Lists) -> Scores:
    return Scores(lists.hits / lists.places)


def precision(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
) -> float:
    """Relevant items in the top k, over k, even if the list is shorter. Without k, over the list's length."""
    return batched(one_list(actual, predicted, threshold=threshold, k=k, ties=ties)).mean


def worked(listing: Listing) -> Worked[Hits]:
    formula = r"\mathrm{P} = \frac{h_k}{k}"
    hits, places = Hits(listing), listing.places
    value = hits.count / places
    sides = over("h_k", "k"), over(fraction(hits.count), places), num(value)
    last = Step("Divide by the number of places.", equation(listing.symbol("P"), *sides))
    return hits.worked("Precision", formula, value, [hits.counting(), last], hits.curves)


OVER_RELEVANT = "You divided by the number of relevant items, which gives recall."


def on_paper(paper: slips.Paper) -> slips.Answers:
    hits = sum(paper.marks(paper.top))
    slipped = {OVER_RELEVANT: sum(paper.marks(paper.rated)), slips.OVER_LENGTH: len(paper.rows)}
    return {"Hits": hits, "Precision": hits / slipped.get(paper.slip, len(paper.top))}


DRILL = slips.Drill(on_paper, (*slips.ORDER, slips.STRICT, OVER_RELEVANT, slips.OVER_LENGTH), always_cut=True)
METRIC = Metric("precision", "Precision", definition, batched, worked, DRILL, ("threshold", "capped"))
