"""R-precision: precision at the rank where a perfect list would run out of relevant items. It needs no k."""

import math
from dataclasses import replace

from numpy.typing import ArrayLike

from recsys_core.arrays import ratio
from recsys_core.metrics.base import Conventions, Hits, Listing, Lists, Metric, Scores, one_list, slips
from recsys_core.worked import Step, Worked, added, equation, fraction, total


def definition(top: list[float], rated: list[float], rules: Conventions) -> float:
    relevant = sum(rating >= rules.threshold for rating in rated)
    hits = sum(rating >= rules.threshold for rating in top[:relevant])
    return hits / relevant if relevant else math.nan


def batched(lists: Lists) -> Scores:
    relevant = lists.relevant_count
    return Scores(ratio(lists.sum_to_k(lists.marks * (lists.rank <= relevant[lists.user])), relevant))


def r_precision(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """The precision of the top m, where m counts all relevant items. NaN if there is none."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, ties=ties)).mean


def worked(listing: Listing) -> Worked[Hits]:
    formula = r"\mathrm{RP} = \frac{h_m}{m}"
    hits = Hits(listing)
    marks = hits.marks[: hits.relevant]
    caption = f"There are m = {hits.relevant} relevant items, so count the hits down to that rank, whatever k is."
    counting = Step(caption, equation("h_m", added(list(map(fraction, marks))), fraction(total(marks))))
    value, last = hits.per_relevant("RP", "h_m", total(marks))
    whole = hits.worked("R-precision", formula, value, [counting, last] if hits.relevant else [last], hits.curves)
    return replace(whole, convention=whole.convention.replace("whole list", "top m"))


ALL_HITS = "You counted the hits in the whole list, instead of down to the rank that equals their number."


def on_paper(paper: slips.Paper) -> slips.Answers:
    marks = paper.marks(paper.top)
    relevant = sum(paper.marks(paper.rated))
    hits = relevant if paper.slip == ALL_HITS else sum(marks[:relevant])
    value = hits / (len(marks) if paper.slip == slips.OVER_LENGTH else relevant)
    return {"Relevant items": relevant, "Hits down to that rank": hits, "R-precision": value}


DRILL = slips.Drill(on_paper, (*slips.SORTING, slips.STRICT, ALL_HITS, slips.OVER_LENGTH))
METRIC = Metric(
    "r_precision",
    "R-precision",
    definition,
    batched,
    worked,
    DRILL,
    ("threshold", "listed_only"),
    undefined_with="nothing relevant",
    cut=False,
)
