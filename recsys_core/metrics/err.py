"""Expected reciprocal rank: where a reader stops, if better items are likelier to end the search."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from recsys_core import limits
from recsys_core.arrays import Floats, ratio
from recsys_core.messages import InputError, LimitError, Note
from recsys_core.metrics.base import Conventions, Metric, RankedBatch, RankedList, Scores, Tie, mistakes, one_list
from recsys_core.metrics.base.ranked_list import rating
from recsys_core.worked import Step, Value, Worked, added, equation, floats, fraction, num, over, plain, printing
from recsys_core.worked.printing import float_if_long, power_of_two

FORMULA = (
    r"\mathrm{ERR} = \sum_{i=1}^{k} \frac{1}{i} \, R_i \prod_{j<i} (1 - R_j), \quad\allowbreak "
    r"{R_i = \frac{2^{r_i} - 1}{2^{\mathrm{top}}}}"
)
SPELLED_OUT = 6


def definition(top: list[float], rated: list[float], conventions: Conventions) -> float:
    value, gets_here = 0.0, 1.0
    for rank, r in enumerate(top, 1):
        satisfies = (2**r - 1) / 2**conventions.max_rating
        value += gets_here * satisfies / rank
        gets_here *= 1 - satisfies
    return value


def batched(lists: RankedBatch) -> Scores:
    ratings, top = lists.judged.rating, lists.conventions.max_rating
    if ratings.min(initial=0) < 0:
        raise InputError(f"ERR cannot use the negative rating {ratings.min():g}. Shift the scale to start at 0.")
    if ratings.max(initial=0) > top:
        remedy = "Set max_rating to the top of your scale."
        raise InputError(f"The rating {ratings.max():g} is above max_rating, {top:g}. {remedy}")
    return Scores(lists.sum_to_k(lists.stops(_stop_chances(lists)) / lists.rank))


def _stop_chances(lists: RankedBatch) -> Floats:
    """The chance that a reader who reaches a place stops there, averaged over the orders of its tie."""
    top = float(lists.conventions.max_rating)
    chance: Floats = np.exp2(np.nan_to_num(lists.rating) - top) - np.exp2(-top)  # a form that cannot overflow
    mixed = np.unique(lists.tie_start[chance != chance[lists.tie_start]])
    if not len(mixed):
        return chance
    size = lists.tie_size[mixed]
    depth = np.minimum(size, lists.conventions.last_rank - lists.rank[mixed] + 1).astype(int)
    rated = lists.tie_total(chance > 0)[mixed].astype(int)
    if rated @ depth > limits.TIE_STEPS or rated.max() > limits.TIE_ITEMS:
        raise LimitError(
            f"Averaging ERR over ties of up to {size.max():,} items is past the limit of {limits.TIE_ITEMS:,} rated "
            f"items a tie and {limits.TIE_STEPS:,} steps. Choose a smaller k, or another rule for ties."
        )
    ascending = chance[np.lexsort((chance, lists.tie_start))]
    # Ties of like shape share a table, so that padding at most doubles its depth and its steps.
    shapes = 64 * np.log2(depth).astype(int) + np.log2(rated).astype(int)
    for shape in np.unique(shapes):
        start, items, steps, filled = (column[shapes == shape] for column in (mixed, size, rated, depth))
        j = np.arange(1, filled.max() + 1)
        # passing[:, j] is the mean chance of passing j of the m items taken so far. Unrated items pass surely.
        passing = np.ones((len(start), len(j) + 1))
        for left in range(steps.max(), 0, -1):
            active = steps >= left
            m = items[active] - left + 1
            passed = 1 - ascending[start[active] + m - 1]
            share = np.minimum(j / m[:, None], 1)
            passing[active, 1:] = (1 - share) * passing[active, 1:] + share * passed[:, None] * passing[active, :-1]
        tie, place = np.nonzero(j <= filled[:, None])
        chance[start[tie] + place] = 1 - np.nan_to_num(ratio(passing[tie, place + 1], passing[tie, place]))
    return chance


def err(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    k: int | None = None,
    max_rating: float | None = None,
    ties: str = "average",
) -> float:
    """Expected 1 / rank at which a reader stops (Chapelle et al., 2009).

    Each item stops the reader with chance (2^rating - 1) / 2^max_rating. 0 if every rating is 0.
    Without `max_rating` the scale ends at 5, or at 1 for a list of only 0 and 1.
    """
    return batched(one_list(actual, predicted, k=k, max_rating=max_rating, ties=ties)).mean


@dataclass(frozen=True)
class Readers:
    """The share of readers who get to each rank, who stop there, and who never stop."""

    arrive: list[float]
    stop: list[float]
    never_stop: float


def worked(ranked_list: RankedList) -> Worked[Readers]:
    top = printing.exact(ranked_list.conventions.max_rating)
    chances: list[Value] = []
    chance_lines = []
    for tie in ranked_list.ties:
        stars, mixed = rating(tie.rows[0]), len(set(map(rating, tie.rows))) > 1
        chances += _averaged(tie, top) if mixed else [power_of_two(stars - top) - power_of_two(-top)] * len(tie.ranks)
        substituted = [] if mixed else [over(f"2^{{{num(stars)}}} - 1", f"2^{{{num(top)}}}")]
        chance_lines += [equation(f"R_{{{i}}}", *substituted, num(chances[i - 1])) for i in tie.ranks]

    reach: list[Value] = [Fraction(1)]
    for chance in chances:
        reach.append(float_if_long(reach[-1] * (1 - chance)))
    stops = [arrives * chance for arrives, chance in zip(reach, chances)]
    terms = [stop / rank for stop, rank in zip(stops, ranked_list.ranks)]
    value = printing.total(terms)

    ranks = [rank for rank in ranked_list.ranks if chances[rank - 1] or len(chances) <= SPELLED_OUT]
    satisfying = _several([chance_lines[i - 1] for i in ranks])
    stop_lines = [
        equation(f"P_{{{i}}}", rf"{num(reach[i - 1])} \cdot {num(chances[i - 1])}", num(stops[i - 1])) for i in ranks
    ]
    weighed = added([over(num(stops[i - 1]), i) for i in ranks]), fraction(value), num(value)
    steps = [
        Step("Sort by prediction. Turn each rating into the chance that it satisfies.", satisfying),
        Step("The reader stops at a rank if they get that far, and it satisfies.", _several(stop_lines)),
        Step("Divide each by its rank, and add.", equation(ranked_list.symbol("ERR"), *weighed)),
    ]
    table = ranked_list.table({"Satisfies": chances, "Gets here": reach[:-1], "Stops here": stops, "Adds": terms})
    notes, convention = (
        ranked_list.notes("ERR looks only at the list"),
        ranked_list.convention(f"top rating {plain(top)}"),
    )
    if not value:
        notes.append(Note("Nothing in the list is rated above 0, so the reader never stops and ERR is 0."))
    parts = Readers(floats(reach[:-1]), floats(stops), float(reach[-1]))
    return Worked(ranked_list.name("ERR"), value, FORMULA, steps, table, parts, convention, notes, key="err")


def _averaged(tie: Tie, top: Fraction) -> list[Value]:
    ratings, places = floats(map(rating, tie.rows)), len(tie.ranks)
    alone = one_list(ratings, [0] * len(ratings), k=places, max_rating=float(top), ties="average")
    return list(_stop_chances(alone)[:places].tolist())


def _several(lines: list[str]) -> str:
    shown = [f"{{{line}}}" for line in lines[:SPELLED_OUT]] + [r"\ldots"] * (len(lines) > SPELLED_OUT)
    return r", \quad\allowbreak ".join(shown) or "0"


NO_MINUS_1 = "You left out the minus 1 in 2^rating - 1."
NO_REACH = "You forgot that a reader gets to a rank only if no earlier item satisfied."
NO_RANK = "You did not divide each chance of stopping by its rank."


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    reach, stops = 1.0, []
    for r in attempt.top:
        chance = (2**r - (attempt.mistake != NO_MINUS_1)) / 2**attempt.conventions.max_rating
        stops.append(chance * (1 if attempt.mistake == NO_REACH else reach))
        reach *= 1 - chance
    value = sum(stop / (1 if attempt.mistake == NO_RANK else rank) for rank, stop in enumerate(stops, 1))
    return {"Chance of stopping at rank 2": stops[1], "ERR": value}


RECIPE = mistakes.ExerciseRecipe(student_answers, (*mistakes.ORDER, NO_MINUS_1, NO_REACH, NO_RANK), rows=2, rounds=True)
METRIC = Metric("err", "ERR", definition, batched, worked, RECIPE, ("max_rating",))
