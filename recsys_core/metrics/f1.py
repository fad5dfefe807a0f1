"""F1: the harmonic mean of precision and recall, which is high only if both are."""

from numpy.typing import ArrayLike

from recsys_core.metrics.base import Conventions, Hits, Listing, Lists, Metric, Scores, one_list, slips
from recsys_core.worked import Step, Worked, equation, fraction, num, over


def definition(top: list[float], rated: list[float], rules: Conventions) -> float:
    hits = sum(rating >= rules.threshold for rating in top)
    if not hits:
        return 0
    precision = hits / (rules.k or len(top))
    recall = hits / sum(rating >= rules.threshold for rating in rated)
    return 2 * precision * recall / (precision + recall)


def batched(lists: Lists) -> Scores:
    return Scores(2 * lists.hits / (lists.places + lists.reachable))


def f1(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """2PR / (P + R), of the precision and the recall at k. 0 if there is no hit, as in scikit-learn."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, k=k, ties=ties)).mean


def worked(listing: Listing) -> Worked[Hits]:
    formula = r"\mathrm{F1} = \frac{2 \, \mathrm{P} \, \mathrm{R}}{\mathrm{P} + \mathrm{R}} = \frac{2 h_k}{k + m}"
    hits = Hits(listing)
    value = 2 * hits.count / (listing.places + hits.relevant)
    sides = over(rf"2 \cdot {fraction(hits.count)}", f"{listing.places} + {hits.relevant}"), fraction(value), num(value)
    caption = "Divide twice the hits by the places plus the relevant items, found or not."
    last = Step(caption, equation(listing.symbol("F1"), over("2 h_k", "k + m"), *sides))
    return hits.worked("F1", formula, value, [hits.counting(), last], hits.curves)


ARITHMETIC = "You took the ordinary mean of precision and recall instead of the harmonic one."
NO_2 = "You left out the 2 in 2PR / (P + R)."


def on_paper(paper: slips.Paper) -> slips.Answers:
    hits = sum(paper.marks(paper.top))
    p, r = hits / len(paper.top), hits / sum(paper.marks(paper.rated))
    value = {ARITHMETIC: (p + r) / 2, NO_2: p * r / (p + r)}.get(paper.slip, 2 * p * r / (p + r))
    return {"Precision": p, "Recall": r, "F1": value}


DRILL = slips.Drill(on_paper, (*slips.ORDER, slips.STRICT, ARITHMETIC, NO_2), always_cut=True, rounds=True)
METRIC = Metric("f1", "F1", definition, batched, worked, DRILL, ("threshold", "capped", "listed_only"))
