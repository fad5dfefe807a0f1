"""Expected reciprocal rank (ERR): the expected value of 1 / the rank at which a reader stops.

The reader goes down the list, and stops at the first item that satisfies them. A better item is likelier to do so:

    the chance that an item satisfies = (2^rating - 1) / 2^max_rating
    ERR = the sum, over the ranks, of the chance of getting there x the chance that it satisfies / the rank

Two items that each satisfy with chance 1/2 give 1/2 + (1/2 x 1/2) / 2:

>>> err([1, 1], max_rating=1)
0.625
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import Floats
from recsys_core.messages import InputError, Note
from recsys_core.metrics.base import (
    Conventions,
    Metric,
    RankedBatch,
    RankedList,
    Scores,
    mistakes,
    one_list,
    rating_or_zero,
)
from recsys_core.metrics.base.cascade import average_over_ties
from recsys_core.worked import (
    Step,
    Value,
    Worked,
    added,
    equation,
    exact,
    float_if_long,
    floats,
    fraction,
    num,
    over,
    plain,
    power_of_two,
    side_by_side,
    total,
)
from recsys_core.worked.printing import GAP

FORMULA = (
    r"\mathrm{ERR} = \sum_{i=1}^{k} \frac{1}{i} \, R_i \prod_{j<i} (1 - R_j), \quad\allowbreak "
    r"{R_i = \frac{2^{r_i} - 1}{2^{\mathrm{top}}}}"
)
MOST_RANKS_SHOWN = 6  # in one worked step


def definition(top_ratings: list[float], all_ratings: list[float], conventions: Conventions) -> float:
    """Return the ERR of one list, exactly as the formula says."""
    value = 0.0
    gets_here = 1.0
    for rank, rating in enumerate(top_ratings, start=1):
        satisfies = (2**rating - 1) / 2**conventions.max_rating
        value += gets_here * satisfies / rank
        gets_here *= 1 - satisfies
    return value


def batched(lists: RankedBatch) -> Scores:
    """Return the ERR of many users' lists at once. Raise InputError if a rating is off the scale."""
    ratings = lists.judged.rating
    max_rating = lists.conventions.max_rating
    if ratings.min(initial=0) < 0:
        raise InputError(f"ERR cannot use the negative rating {ratings.min():g}. Shift the scale to start at 0.")
    if ratings.max(initial=0) > max_rating:
        remedy = "Set max_rating to the top of your scale."
        raise InputError(f"The rating {ratings.max():g} is above max_rating, {max_rating:g}. {remedy}")
    stops_here = lists.stop_chances(_satisfying_chances(lists))
    return Scores(lists.sum_to_k(stops_here / lists.rank))


def _satisfying_chances(lists: RankedBatch) -> Floats:
    """Return the chance that each rank satisfies a reader who gets there. Tied items are averaged over every order."""
    max_rating = float(lists.conventions.max_rating)
    ratings = np.nan_to_num(lists.rating)  # an unrated item counts as 0
    item_chances = np.exp2(ratings - max_rating) - np.exp2(-max_rating)  # the formula, in a form that cannot overflow
    return average_over_ties(lists, item_chances)


def err(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    k: int | None = None,
    max_rating: float | None = None,
    ties: str = "average",
) -> float:
    """Return the expected value of 1 / the rank at which a reader stops (Chapelle et al., 2009).

    Each item stops the reader with chance (2^rating - 1) / 2^max_rating, so ERR is 0 if every rating is 0.
    Without `max_rating` the scale ends at 5, or at 1 for a list of only 0 and 1.
    """
    return batched(one_list(actual, predicted, k=k, max_rating=max_rating, ties=ties)).mean


@dataclass(frozen=True)
class Readers:
    """The share of readers who get to each rank, who stop there, and who never stop."""

    arrive: list[float]
    stop: list[float]
    never_stop: float


@dataclass(frozen=True)
class RankChances:
    """What happens to a reader at one rank."""

    rank: int
    gets_here: Value
    satisfies: Value  # if the reader gets here
    satisfies_latex: str  # the equation that finds that chance

    @property
    def stops_here(self) -> Value:
        return self.gets_here * self.satisfies


def worked(ranked_list: RankedList) -> Worked[Readers]:
    """Return the ERR of one list step by step, as a lesson shows it."""
    max_rating = exact(ranked_list.conventions.max_rating)
    rows, never_stops = _follow_reader(ranked_list, max_rating)
    gets_here = [row.gets_here for row in rows]
    satisfies = [row.satisfies for row in rows]
    stops_here = [row.stops_here for row in rows]
    terms = [row.stops_here / row.rank for row in rows]
    value = total(terms)

    notes = ranked_list.notes(about_missed="ERR does not use such items.")
    if value == 0:
        notes.append(Note("No item in the list is rated above 0, so the user never stops and the ERR is 0."))
    columns = {
        "Probability of satisfying": satisfies,
        "Probability of reaching": gets_here,
        "Probability of stopping": stops_here,
        "Term of the sum": terms,
    }
    return Worked(
        key="err",
        name=ranked_list.name("ERR"),
        name_without_k="ERR",
        k=ranked_list.conventions.k,
        exact=value,
        formula=FORMULA,
        steps=_steps(rows, ranked_list, value),
        table=ranked_list.table(columns),
        intermediates=Readers(arrive=floats(gets_here), stop=floats(stops_here), never_stop=float(never_stops)),
        convention=ranked_list.describe_conventions(f"top rating {plain(max_rating)}"),
        notes=notes,
    )


def _follow_reader(ranked_list: RankedList, max_rating: Fraction) -> tuple[list[RankChances], Value]:
    """Return the chances at each rank of the top k, and the chance that the reader passes them all."""
    rows = []
    gets_here: Value = Fraction(1)
    for tie in ranked_list.ties:
        ratings = [rating_or_zero(row) for row in tie.rows]
        all_ratings_equal = all(rating == ratings[0] for rating in ratings)  # always so for an item that ties with none
        if all_ratings_equal:
            # This is (2^rating - 1) / 2^max_rating, in a form that cannot overflow.
            chance = power_of_two(ratings[0] - max_rating) - power_of_two(-max_rating)
            chances = [chance for _ in tie.ranks]
            substitution = [over(f"2^{{{num(ratings[0])}}} - 1", f"2^{{{num(max_rating)}}}")]
        else:  # different ratings share these ranks, so there is no one rating to put into the formula
            chances = _chances_in_tie(ratings, len(tie.ranks), max_rating)
            substitution = []
        for rank, satisfies in zip(tie.ranks, chances):
            latex = equation(f"R_{{{rank}}}", *substitution, num(satisfies))
            rows.append(RankChances(rank, gets_here, satisfies, latex))
            gets_here = float_if_long(gets_here * (1 - satisfies))
    return rows, gets_here


def _chances_in_tie(ratings: Sequence[Fraction], places: int, max_rating: Fraction) -> list[Value]:
    """Return the chance that each of a tie's first places satisfies, by scoring the tie as a list of its own."""
    equal_predictions = np.zeros(len(ratings))
    tie_alone = one_list(floats(ratings), equal_predictions, k=places, max_rating=float(max_rating), ties="average")
    return list(_satisfying_chances(tie_alone)[:places].tolist())


def _steps(rows: Sequence[RankChances], ranked_list: RankedList, value: Value) -> list[Step]:
    """Return the three steps. In a long list they leave out the ranks that satisfy nobody."""
    if len(rows) > MOST_RANKS_SHOWN:
        rows = [row for row in rows if row.satisfies != 0]
    satisfying = []
    stopping = []
    terms = []
    for row in rows:
        product = rf"{num(row.gets_here)} \cdot {num(row.satisfies)}"
        satisfying.append(row.satisfies_latex)
        stopping.append(equation(f"P_{{{row.rank}}}", product, num(row.stops_here)))
        terms.append(over(num(row.stops_here), row.rank))
    symbol = ranked_list.symbol("ERR")
    places = [row.rank - 1 for row in rows]
    return [
        Step(
            f"{ranked_list.sorting()}For each item, calculate the probability R that it satisfies the user.",
            _first_few(satisfying),
            places,
        ),
        Step(
            "Calculate the probability P that the user stops at each rank. For example, P₃ = (1 − R₁) × (1 − R₂) × R₃.",
            _first_few(stopping),
            places,
        ),
        Step(
            "Divide each P by its rank, and add.", equation(symbol, added(terms), fraction(value), num(value)), places
        ),
    ]


def _first_few(equations: Sequence[str]) -> str:
    """Return the first few equations on one line, with dots in place of the rest."""
    if not equations:
        return "0"
    latex = side_by_side(*equations[:MOST_RANKS_SHOWN])
    if len(equations) > MOST_RANKS_SHOWN:
        latex += GAP + r"\ldots"
    return latex


NO_MINUS_1 = "You left out the minus 1 in 2^rating - 1."
NO_REACH = "You forgot that a user reaches a rank only if no earlier item satisfied them."
NO_RANK = "You did not divide each probability of stopping by its rank."
MISTAKES = (*mistakes.ORDER, NO_MINUS_1, NO_REACH, NO_RANK)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the attempt's mistake."""
    stops = []
    gets_here = 1.0
    for rating in attempt.top:
        if attempt.mistake == NO_MINUS_1:
            satisfies = 2**rating / 2**attempt.conventions.max_rating
        else:
            satisfies = (2**rating - 1) / 2**attempt.conventions.max_rating
        if attempt.mistake == NO_REACH:
            stops.append(satisfies)
        else:
            stops.append(gets_here * satisfies)
        gets_here *= 1 - satisfies

    terms = [stop / rank for rank, stop in enumerate(stops, start=1)]
    value = sum(stops) if attempt.mistake == NO_RANK else sum(terms)
    return {"Probability of stopping at rank 2": stops[1], "ERR": value}


METRIC = Metric(
    key="err",
    label="ERR",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES, rows=2, has_rounded_steps=True),
    symbols="$r_i$ is the actual rating at rank $i$, and top is the highest rating on the scale.",
    uses=("max_rating",),
)
