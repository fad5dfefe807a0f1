"""Normalised discounted cumulative gain (NDCG): how close a list is to the best possible order, from 0 to 1.

Each item has a gain, which is its rating or else 2^rating - 1. An item further down the list is less likely to be
seen, so its gain is multiplied by a discount: 1 / max(1, log2 rank), or else 1 / log2(rank + 1).

    CG   = the sum of the gains in the top k
    DCG  = the sum of gain x discount in the top k
    NDCG = DCG / the DCG of the ideal list, which has all the user's rated items, sorted by rating

The ratings 1, 0, 0, 2 have a DCG of 1 + 2/2. Their ideal order has a DCG of 2 + 1:

>>> round(ndcg([1, 0, 0, 2]), 4)
0.6667
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import Floats, Ints, places, ratio, totals
from recsys_core.messages import InputError, Note
from recsys_core.metrics.base import (
    DISCOUNTS,
    Conventions,
    Metric,
    RankedBatch,
    RankedList,
    Scores,
    mistakes,
    one_list,
    rating_or_zero,
)
from recsys_core.worked import (
    Row,
    Step,
    Value,
    Worked,
    added,
    column,
    equation,
    floats,
    fraction,
    num,
    over,
    power_of_two,
    total,
)

LARGEST_EXPONENT = 900  # leaves room to add up many 2^rating in a float
IDEAL_TABLE = "ideal"  # by which a step says that its terms are the rows of the ideal list
LONGEST_SUM_WITH_ZEROS = 10  # a longer worked sum leaves out its terms of 0


def definition(top_ratings: list[float], all_ratings: list[float], conventions: Conventions) -> float:
    """Return the NDCG of one list, exactly as the formula says."""

    def dcg(ratings: list[float]) -> float:
        value = 0.0
        for rank, rating in enumerate(ratings, start=1):
            gain = rating if conventions.gain == "linear" else 2**rating - 1
            divisor = math.log2(rank + 1) if conventions.discount == "trec" else max(1, math.log2(rank))
            value += gain / divisor
        return value

    ideal_ratings = sorted(all_ratings, reverse=True)[: conventions.k]  # if k is None, the slice keeps them all
    if dcg(ideal_ratings) == 0:
        return math.nan
    return dcg(top_ratings) / dcg(ideal_ratings)


# Many users at once


def batched(lists: RankedBatch) -> Scores:
    """Return the NDCG of many users' lists at once. The lists lie end to end, with a row for each item."""
    conventions = lists.conventions
    judged = lists.judged  # all the ratings, whether or not their items were ranked
    judged_gains = _array_of_gains(judged.rating, conventions)
    unit = max(judged_gains.max(initial=0), 1)  # dividing every gain by this keeps the sums finite, and NDCG the same

    item_gains = _array_of_gains(lists.rating, conventions) / unit
    rank_gains = lists.tie_total(item_gains) / lists.tie_size  # items with the same prediction share their gains
    dcg = lists.sum_to_k(rank_gains * _array_of_discounts(lists.rank, conventions))

    ideal_order = np.lexsort((-judged_gains, judged.user))  # by user, and then by falling gain
    ideal_ranks = places(judged.user[ideal_order], judged.count) + 1
    in_top_k = ideal_ranks <= conventions.last_rank
    ideal_rows = ideal_order[in_top_k]
    ideal_terms = judged_gains[ideal_rows] / unit * _array_of_discounts(ideal_ranks[in_top_k], conventions)
    ideal_dcg = totals(judged.user[ideal_rows], ideal_terms, judged.count)
    return Scores(np.minimum(ratio(dcg, ideal_dcg), 1))  # rounding could take the ratio just past 1


def _array_of_gains(ratings: Floats, conventions: Conventions) -> Floats:
    """Return the gain of each rating, and 0 for an unrated item (NaN). Raise InputError if one is out of range."""
    if conventions.gain == "binary":
        return np.where(ratings >= conventions.threshold, 1.0, 0.0)
    ratings = np.nan_to_num(ratings)
    if ratings.min(initial=0) < 0:
        raise InputError(f"NDCG cannot use the negative rating {ratings.min():g}. Shift the scale to start at 0.")
    if conventions.gain == "linear":
        return ratings
    if ratings.max(initial=0) > LARGEST_EXPONENT:
        raise InputError(f"2 to the power {ratings.max():g} is too large. Use the linear gain, or rescale.")
    return np.exp2(ratings) - 1


def _array_of_discounts(ranks: Ints, conventions: Conventions) -> Floats:
    """Return the discount at each rank: 1 / log2(rank + 1) for "trec", and 1 / max(1, log2 rank) for "jarvelin"."""
    divisors: Floats = np.log2(ranks + 1) if conventions.discount == "trec" else np.maximum(1, np.log2(ranks))
    return 1 / divisors


def ndcg(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    k: int | None = None,
    gain: str = "linear",
    discount: str = "jarvelin",
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """Return the sum of gain x discount, divided by the same sum for the best order (Järvelin and Kekäläinen, 2002).

    `gain` is "linear", the rating, or "exponential", 2^rating - 1. `discount` is "jarvelin",
    1 / max(1, log2 rank), or "trec", 1 / log2(rank + 1). NaN if every gain is 0.
    """
    return batched(one_list(actual, predicted, missed, k=k, gain=gain, discount=discount, ties=ties)).mean


# One list, step by step, as a lesson shows it


@dataclass(frozen=True)
class Gains:
    """The numbers behind one list's NDCG, from rank 1 down. They are exact fractions where they can be."""

    gains: list[Value]
    discounts: list[Value]  # enough for this list and for the ideal one, which may be longer
    terms: list[Value]  # gain x discount
    ideal_rows: list[Row]
    ideal_gains: list[Value]
    ideal_terms: list[Value]
    random_order: float  # the mean NDCG of the same items in a random order
    worst_order: float  # and their NDCG in the worst order

    @property
    def largest(self) -> Value:
        """The largest of all the gains, those of missed items too. The ideal list starts with it, undiscounted."""
        return max(self.ideal_terms, default=0)


def worked(ranked_list: RankedList) -> Worked[Gains]:
    """Return the NDCG of one list: its DCG, the ideal DCG, and their ratio."""
    conventions = ranked_list.conventions
    gains = _find_gains(ranked_list)
    dcg = total(gains.terms)
    ideal_dcg = total(gains.ideal_terms)

    steps = [_dcg_step(gains, ranked_list), _ideal_step(gains, conventions)]
    notes = ranked_list.notes()
    value: Value = math.nan
    if ideal_dcg == 0:
        notes.append(Note("Every gain is 0, so the ideal DCG is 0 and NDCG is undefined. Raise a rating above 0."))
    else:
        value = Fraction(1) if dcg == ideal_dcg else dcg / ideal_dcg  # exactly 1, even if both sums were rounded
        dividing = equation(ranked_list.symbol("NDCG"), over(num(dcg), num(ideal_dcg)), fraction(value), num(value))
        steps.append(Step("Divide the DCG by the ideal DCG.", dividing))
    return Worked(
        key="ndcg",
        name=ranked_list.name("NDCG"),
        name_without_k="NDCG",
        k=conventions.k,
        exact=value,
        formula=_dcg_formula(conventions) + r", \quad\allowbreak {\mathrm{NDCG} = \frac{\mathrm{DCG}}{\mathrm{IDCG}}}",
        steps=steps,
        table=_table_beside_ideal(ranked_list, gains),
        intermediates=gains,
        convention=_describe_conventions(ranked_list),
        notes=notes,
    )


def worked_cg(ranked_list: RankedList) -> Worked[Gains]:
    """Return the cumulative gain: the sum of the gains alone."""
    conventions = ranked_list.conventions
    gains = _find_gains(ranked_list)
    value = total(gains.gains)
    adding = equation(ranked_list.symbol("CG"), added([num(gain) for gain in gains.gains]), num(value))
    gain_formula = "r_i" if conventions.gain == "linear" else "(2^{r_i} - 1)"
    return Worked(
        key="cg",
        name=ranked_list.name("CG"),
        name_without_k="CG",
        k=conventions.k,
        exact=value,
        formula=r"\mathrm{CG} = \sum_{i=1}^{k} " + gain_formula,
        steps=[Step("Add the gains. Their order does not change the sum.", adding, range(len(gains.gains)))],
        table=ranked_list.table({"Gain": gains.gains}),
        intermediates=gains,
        convention=ranked_list.describe_conventions(f"{conventions.gain} gain"),
        notes=ranked_list.notes(),
    )


def worked_dcg(ranked_list: RankedList) -> Worked[Gains]:
    """Return the DCG: the sum of the discounted gains, with no ideal list to divide by."""
    conventions = ranked_list.conventions
    gains = _find_gains(ranked_list)
    discounts = gains.discounts[: len(gains.terms)]
    return Worked(
        key="dcg",
        name=ranked_list.name("DCG"),
        name_without_k="DCG",
        k=conventions.k,
        exact=total(gains.terms),
        formula=_dcg_formula(conventions),
        steps=[_dcg_step(gains, ranked_list)],
        table=ranked_list.table({"Gain": gains.gains, "Discount": discounts, "Discounted gain": gains.terms}),
        intermediates=gains,
        convention=_describe_conventions(ranked_list),
        notes=ranked_list.notes(),
    )


def worked_ideal(ranked_list: RankedList) -> Worked[Gains]:
    """Return the DCG of the best order, which NDCG divides by."""
    conventions = ranked_list.conventions
    gains = _find_gains(ranked_list)
    return Worked(
        key="ideal_dcg",
        name=ranked_list.name("Ideal DCG"),
        name_without_k="Ideal DCG",
        k=conventions.k,
        exact=total(gains.ideal_terms),
        formula=_dcg_formula(conventions),
        steps=[_ideal_step(gains, conventions)],
        table=_table_beside_ideal(ranked_list, gains),
        intermediates=gains,
        convention=_describe_conventions(ranked_list),
    )


def _find_gains(ranked_list: RankedList) -> Gains:
    """Return the numbers that CG, DCG, the ideal DCG and NDCG are all worked out from."""
    conventions = ranked_list.conventions

    def gain_of(row: Row) -> Value:
        rating = rating_or_zero(row)
        return rating if conventions.gain == "linear" else power_of_two(rating) - 1

    gains = ranked_list.at_each_rank(gain_of)
    best_first = sorted(ranked_list.judged, key=lambda row: row.actual, reverse=True)
    ideal_rows = best_first[: conventions.k]  # if k is None, the slice keeps them all
    ideal_gains = [gain_of(row) for row in ideal_rows]
    last_rank = max(len(gains), len(ideal_gains))
    discounts = [_exact_discount(rank, conventions) for rank in range(1, last_rank + 1)]
    terms = [gain * discount for gain, discount in zip(gains, discounts)]
    ideal_terms = [gain * discount for gain, discount in zip(ideal_gains, discounts)]

    # In a random order, each rank has the mean gain on average. The worst order puts the lowest gains first.
    ascending_gains = sorted(float(gain_of(row)) for row in ranked_list.rows)
    mean_gain = sum(ascending_gains) / max(len(ascending_gains), 1)
    list_discounts = floats(discounts[: len(gains)])
    random_dcg = mean_gain * sum(list_discounts)
    worst_dcg = sum(gain * discount for gain, discount in zip(ascending_gains, list_discounts))
    ideal_dcg = float(total(ideal_terms))
    return Gains(
        gains=gains,
        discounts=discounts,
        terms=terms,
        ideal_rows=ideal_rows,
        ideal_gains=ideal_gains,
        ideal_terms=ideal_terms,
        random_order=random_dcg / ideal_dcg if ideal_dcg else math.nan,
        worst_order=worst_dcg / ideal_dcg if ideal_dcg else math.nan,
    )


def _logarithm_argument(rank: int, conventions: Conventions) -> int:
    """Return the number whose logarithm divides the gain at this rank. max(1, log2 rank) is log2 max(2, rank)."""
    return rank + 1 if conventions.discount == "trec" else max(2, rank)


def _exact_discount(rank: int, conventions: Conventions) -> Value:
    """Return the discount at this rank. It is an exact fraction where the logarithm is a whole number."""
    logarithm = math.log2(_logarithm_argument(rank, conventions))
    if logarithm.is_integer():
        return Fraction(1, int(logarithm))
    return 1 / logarithm


def _dcg_formula(conventions: Conventions) -> str:
    gain = "r_i" if conventions.gain == "linear" else "2^{r_i} - 1"
    divisor = r"\log_2 (i + 1)" if conventions.discount == "trec" else r"\max(1, \log_2 i)"
    return r"\mathrm{DCG} = \sum_{i=1}^{k} " + over(gain, divisor)


def _dcg_step(gains: Gains, ranked_list: RankedList) -> Step:
    """Return the step that adds up the list's own DCG."""
    conventions = ranked_list.conventions
    gain = "actual rating" if conventions.gain == "linear" else "gain, 2^rating - 1,"
    discounting = f"Multiply each {gain} by its discount, written here as a division."
    caption = f"{ranked_list.sorting()}{discounting} Add the results."
    return Step(caption, _written_dcg("DCG", gains.gains, gains.terms, conventions), _printed_places(gains.gains))


def _ideal_step(gains: Gains, conventions: Conventions) -> Step:
    """Return the step that adds up the DCG of the ideal list."""
    latex = _written_dcg("IDCG", gains.ideal_gains, gains.ideal_terms, conventions)
    caption = "Sort by actual rating to get the ideal list, and calculate its DCG."
    return Step(caption, latex, _printed_places(gains.ideal_gains), IDEAL_TABLE)


def _printed_places(gains: Sequence[Value]) -> list[int]:
    """Return the places, from 0, of the terms to print. A long list's zeros would push the others out of sight."""
    is_long = len(gains) > LONGEST_SUM_WITH_ZEROS
    return [place for place, gain in enumerate(gains) if gain != 0 or not is_long]


def _written_dcg(symbol: str, gains: Sequence[Value], terms: Sequence[Value], conventions: Conventions) -> str:
    """Return an equation such as DCG = 3/1 + 2/log2(2) = 3 + 2 = 5, in LaTeX."""
    quotients = []
    written_terms = []
    for place in _printed_places(gains):
        rank = place + 1
        if rank == 1 and conventions.discount == "jarvelin":
            divisor = "1"
        else:
            divisor = rf"\log_2 {_logarithm_argument(rank, conventions)}"
        quotients.append(over(num(gains[place]), divisor))
        written_terms.append(num(terms[place]))
    return equation(rf"\mathrm{{{symbol}}}", added(quotients), added(written_terms), num(total(terms)))


def _table_beside_ideal(ranked_list: RankedList, gains: Gains) -> dict[str, Sequence[str]]:
    """Return a table of the list beside the ideal list. The shorter of the two ends in empty cells."""
    table = ranked_list.table({"Gain": gains.gains, "Discount": gains.discounts, "Discounted gain": gains.terms})
    row_count = len(gains.discounts)
    ranks_of_ideal_only = [str(rank) for rank in range(len(gains.gains) + 1, row_count + 1)]
    table["Rank"] = [*table["Rank"], *ranks_of_ideal_only]
    table["Ideal item"] = [row.label for row in gains.ideal_rows]
    table["Ideal gain"] = column(gains.ideal_gains)
    table["Ideal discounted gain"] = column(gains.ideal_terms)
    for heading, cells in table.items():
        empty_cells = [""] * (row_count - len(cells))
        table[heading] = [*cells, *empty_cells]
    return table


def _describe_conventions(ranked_list: RankedList) -> str:
    """Return the gain, the discount and the cut-off in words."""
    conventions = ranked_list.conventions
    return ranked_list.describe_conventions(f"{conventions.gain} gain", f"discount {DISCOUNTS[conventions.discount]}")


# Exercises

LN = "You used the natural logarithm instead of base 2."
LOG_10 = "You used the logarithm to base 10 instead of base 2."
OTHER_DISCOUNT = "You used the other discount. Check which discount the exercise names."
OTHER_GAIN = "You used the other gain. Check which gain the exercise names."
IDEAL_UNSORTED = "You did not sort the ideal list by actual rating."
IDEAL_OF_TOP = "You built the ideal list from the top k only, instead of from all the items."
MISTAKES = (*mistakes.ORDER, mistakes.FROM_0, LN, LOG_10, OTHER_DISCOUNT, OTHER_GAIN, IDEAL_UNSORTED, IDEAL_OF_TOP)


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    """Return the answers to an exercise, as a student gets them who makes the attempt's mistake."""
    k = attempt.conventions.k  # if it is None, a slice [:k] keeps the whole list
    if attempt.mistake == IDEAL_OF_TOP:
        ideal_ratings = sorted(attempt.top, reverse=True)
    elif attempt.mistake == IDEAL_UNSORTED:
        ideal_ratings = attempt.rated[:k]
    elif attempt.mistake == mistakes.NO_CUT:
        ideal_ratings = sorted(attempt.rated, reverse=True)
    else:
        ideal_ratings = sorted(attempt.rated, reverse=True)[:k]
    dcg = _student_dcg(attempt, attempt.top)
    ideal_dcg = _student_dcg(attempt, ideal_ratings)
    return {"DCG": dcg, "Ideal DCG": ideal_dcg, "NDCG": dcg / ideal_dcg}


def _student_dcg(attempt: mistakes.Attempt, ratings: Sequence[float]) -> float:
    """Return what the student gets for the DCG of these ratings, in this order."""
    is_linear = attempt.conventions.gain == "linear"
    is_trec = attempt.conventions.discount == "trec"
    log: Callable[[float], float] = math.log2
    top_rank = 1
    if attempt.mistake == OTHER_GAIN:
        is_linear = not is_linear
    elif attempt.mistake == OTHER_DISCOUNT:
        is_trec = not is_trec
    elif attempt.mistake == LN:
        log = math.log
    elif attempt.mistake == LOG_10:
        log = math.log10
    elif attempt.mistake == mistakes.FROM_0:
        top_rank = 0

    terms = []
    for rank, rating in enumerate(ratings, start=top_rank):
        gain = rating if is_linear else 2**rating - 1
        divisor = log(rank + 1) if is_trec else max(1, log(max(rank, 1)))  # a rank of 0 has no logarithm
        terms.append(gain / divisor)
    return sum(terms)


METRIC = Metric(
    key="ndcg",
    label="NDCG",
    definition=definition,
    batched=batched,
    worked=worked,
    recipe=mistakes.ExerciseRecipe(student_answers, MISTAKES, rows=2, has_rounded_steps=True),
    symbols="$r_i$ is the actual rating at rank $i$, and IDCG is the DCG of the ideal list.",
    uses=("gain", "discount", "listed_only"),
    undefined_with="only gains of 0",
)
