"""Interpolated precision at a level of recall: the best precision at any rank whose recall is at least that level.

It is 0 if the list never reaches the level. The 11-point average is its mean over the levels 0, 0.1, ..., 1.
Both look at the whole list, whatever k is.

A maximum cannot be averaged over the orders of a tie rank by rank, so the list must have its ties settled.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from recsys_core.messages import Level, Note
from recsys_core.metrics.base import Hits, RankedList
from recsys_core.worked import Step, Value, Worked, column, equation, exact, fraction, listed, num, over, plain, total

LEVELS = [Fraction(tenths, 10) for tenths in range(11)]
FORMULA = r"\mathrm{P}_{\text{interp}}(r) = \max_{i \,:\, \mathrm{R}_i \ge r} \mathrm{P}_i"
MEAN_FORMULA = FORMULA + r", \quad\allowbreak \bar{\mathrm{P}} = \frac{1}{11} \sum_r \mathrm{P}_{\text{interp}}(r)"
SYMBOLS = r"$\mathrm{P}_i$ and $\mathrm{R}_i$ are the precision and the recall at rank $i$. $r$ is a recall level."
MEAN_NAME = "11-point average"
TWO_PLACES = Fraction(1, 200)  # how far a level may be above a recall that rounds to it, as 0.67 is above 2/3


def at_recall(hits: Hits, level: Fraction) -> Value:
    """Return the interpolated precision at this level. It is NaN if nothing is relevant."""
    if hits.relevant == 0:
        return math.nan
    reaching = [precision for precision, recall in zip(hits.precisions, hits.recalls) if recall >= level]
    return max(reaching, default=Fraction(0))


def at_each_level(hits: Hits) -> list[Value]:
    return [at_recall(hits, level) for level in LEVELS]


def worked(ranked_list: RankedList, recall: float) -> Worked[Hits]:
    """Return the interpolated precision at one level of recall, step by step."""
    hits = _whole_list(ranked_list)
    level = exact(recall)
    value = at_recall(hits, level)
    symbol = rf"\mathrm{{P}}_{{\text{{interp}}}}({num(level)})"
    ranks = [rank for rank in _ranks_of_hits(hits) if hits.recalls[rank - 1] >= level]

    steps = [_at_hits_step(hits)]
    if ranks:
        first = ranks[0]
        precision = hits.precisions[first - 1]
        caption = (
            f"Rank {first} is the first hit with a recall of at least {plain(level)}. Without interpolation, stop here."
        )
        steps.append(Step(caption, equation(rf"\mathrm{{P}}_{{{first}}}", fraction(precision), num(precision))))
        precisions = listed([fraction(hits.precisions[rank - 1]) for rank in ranks])
        best = equation(symbol, rf"\max({precisions})", fraction(value), num(value))
        steps.append(Step("To interpolate, take the highest precision at that rank or at a later rank.", best))
    elif hits.relevant > 0:
        steps.append(
            Step(f"No hit has a recall of at least {plain(level)}, so the precision there is 0.", f"{symbol} = 0")
        )

    name = f"Interpolated precision at recall {plain(level)}"
    found = _to_worked(hits, "interpolated", name, FORMULA, value, steps)
    return replace(found, notes=[*found.notes, *_rounding_notes(hits, level)])


def worked_mean(ranked_list: RankedList) -> Worked[Hits]:
    """Return the 11-point average, step by step. Its table has the eleven points."""
    hits = _whole_list(ranked_list)
    points = at_each_level(hits)
    steps = [_at_hits_step(hits)]
    if hits.relevant == 0:
        return _to_worked(hits, "eleven_point", MEAN_NAME, MEAN_FORMULA, math.nan, steps)

    sum_of_points = total(points)
    value = sum_of_points / len(LEVELS)
    terms = " + ".join(fraction(point) for point in points)  # all eleven, however long that is
    caption = "At each level 0, 0.1, …, 1, take the highest precision at that recall or more. Add the results."
    steps.append(Step(caption, equation("S", terms, fraction(sum_of_points))))
    dividing = equation(r"\bar{\mathrm{P}}", over(fraction(sum_of_points), len(LEVELS)), num(value))
    steps.append(Step("Divide by the 11 levels.", dividing))
    table = {"Recall": column(LEVELS), "Interpolated precision": column(points)}
    return replace(_to_worked(hits, "eleven_point", MEAN_NAME, MEAN_FORMULA, value, steps), table=table)


def _whole_list(ranked_list: RankedList) -> Hits:
    assert not (ranked_list.has_ties and ranked_list.conventions.ties == "average"), "the ties must be settled"
    return Hits(replace(ranked_list, conventions=replace(ranked_list.conventions, k=None)))


def _ranks_of_hits(hits: Hits) -> list[int]:
    return [rank for rank, mark in enumerate(hits.marks, 1) if mark]


def _at_hits_step(hits: Hits) -> Step:
    """Return the step that lists the recall and the precision at each hit, as fractions that are not reduced."""
    ranks = _ranks_of_hits(hits)
    if not ranks:
        return Step("The list has no hit.", "h = 0")
    recalls = listed([over(count, hits.relevant) for count in range(1, len(ranks) + 1)])
    precisions = listed([over(count, rank) for count, rank in enumerate(ranks, 1)])
    latex = rf"\mathrm{{R}} = ({recalls}) \\ \mathrm{{P}} = ({precisions})"
    return Step("Calculate the recall and the precision at each hit.", latex)


def _rounding_notes(hits: Hits, level: Fraction) -> list[Note]:
    """Return a note if the level is probably a rounded fraction, which the list then just fails to reach."""
    for recall in dict.fromkeys(hits.recalls):
        if recall > 0 and 0 < level - recall <= TWO_PLACES:
            lower = math.floor(recall * 100) / 100
            words = (
                f"The level {plain(level)} is just above a recall of {recall}. If you mean {recall}, type {lower:g}."
            )
            return [Note(words, Level.WARNING)]
    return []


def _to_worked(hits: Hits, key: str, name: str, formula: str, value: Value, steps: Sequence[Step]) -> Worked[Hits]:
    columns = hits.curves | {"Interpolated": hits.interpolated}
    mean_name = f"Mean {name[0].lower()}{name[1:]}"
    return hits.to_worked(
        key=key, name=name, formula=formula, value=value, steps=steps, columns=columns, mean_name=mean_name
    )
