"""Normalised discounted cumulative gain: how close the whole list is to the best order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import Floats, Ints, places, ratio, totals
from recsys_core.messages import InputError, Note
from recsys_core.metrics.base import DISCOUNTS, Conventions, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.metrics.base.ranked_list import rating
from recsys_core.worked import Row, Step, Value, Worked, added, equation, floats, fraction, num, over, plain, total
from recsys_core.worked.printing import power_of_two

LARGEST_EXPONENT = 900  # leaves room to add up many 2^rating in a float


def definition(top: list[float], rated: list[float], conventions: Conventions) -> float:
    def dcg(ratings: list[float]) -> float:
        size = 0.0
        for rank, r in enumerate(ratings, 1):
            gain = r if conventions.gain == "linear" else 2**r - 1
            size += gain / (math.log2(rank + 1) if conventions.discount == "trec" else max(1, math.log2(rank)))
        return size

    ideal = dcg(sorted(rated, reverse=True)[: conventions.k])
    return dcg(top) / ideal if ideal else math.nan


def batched(lists: RankedBatch) -> Scores:
    conventions, judged = lists.conventions, lists.judged
    worth = _gains(judged.rating, conventions)
    unit = max(worth.max(initial=0), 1)  # keeps the sums finite
    gains = lists.tie_total(_gains(lists.rating, conventions) / unit) / lists.tie_size
    order = np.lexsort((-worth, judged.user))
    rank = places(judged.user[order], judged.count) + 1
    best, rank = order[rank <= conventions.last_rank], rank[rank <= conventions.last_rank]
    ideal = totals(judged.user[best], worth[best] / unit * _discounts(rank, conventions), judged.count)
    dcg = lists.sum_to_k(gains * _discounts(lists.rank, conventions))
    return Scores(np.minimum(ratio(dcg, ideal), 1))


def _gains(ratings: Floats, conventions: Conventions) -> Floats:
    """An unrated item, NaN, is worth 0."""
    ratings = (ratings >= conventions.threshold) * 1.0 if conventions.gain == "binary" else np.nan_to_num(ratings)
    if ratings.min(initial=0) < 0:
        raise InputError(f"NDCG cannot use the negative rating {ratings.min():g}. Shift the scale to start at 0.")
    if conventions.gain != "exponential":
        return ratings
    if ratings.max(initial=0) > LARGEST_EXPONENT:
        raise InputError(f"2 to the power {ratings.max():g} is too large. Use the linear gain, or rescale.")
    return np.exp2(ratings) - 1


def _discounts(ranks: Ints, conventions: Conventions) -> Floats:
    logarithms: Floats = np.log2(ranks + 1) if conventions.discount == "trec" else np.maximum(1, np.log2(ranks))
    return 1 / logarithms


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
    """The sum of gain x discount, over the same sum for the best order (Järvelin and Kekäläinen, 2002).

    `gain` is "linear", the rating, or "exponential", 2^rating - 1. `discount` is "jarvelin",
    1 / max(1, log2 rank), or "trec", 1 / log2(rank + 1). NaN if every gain is 0.
    """
    return batched(one_list(actual, predicted, missed, k=k, gain=gain, discount=discount, ties=ties)).mean


@dataclass(frozen=True)
class Gains:
    """What each rank adds to the DCG and to the ideal one, and the NDCG of other orders of the same items."""

    gains: list[Value]
    discounts: list[Value]
    terms: list[Value]
    ideal_terms: list[Value]
    random_order: float
    worst_order: float

    @property
    def largest(self) -> Value:
        """Of all the gains, missed ones too: the ideal list starts with it, undiscounted."""
        return max(self.ideal_terms, default=0)


def _formulas(conventions: Conventions) -> tuple[str, str, str]:
    """Of CG, DCG and NDCG."""
    gain = "r_i" if conventions.gain == "linear" else "2^{r_i} - 1"
    divisor = r"\log_2 (i + 1)" if conventions.discount == "trec" else r"\max(1, \log_2 i)"
    cg = r"\mathrm{CG} = \sum_{i=1}^{k} " + (gain if conventions.gain == "linear" else f"({gain})")
    dcg = rf"\mathrm{{DCG}} = \sum_{{i=1}}^{{k}} {over(gain, divisor)}"
    return cg, dcg, dcg + r", \quad\allowbreak {\mathrm{NDCG} = \frac{\mathrm{DCG}}{\mathrm{IDCG}}}"


def worked(ranked_list: RankedList) -> Worked[Gains]:
    conventions = ranked_list.conventions

    def gain(row: Row) -> Value:
        return rating(row) if conventions.gain == "linear" else power_of_two(rating(row)) - 1

    gains = ranked_list.at_each_rank(gain)
    ideal_rows = sorted(ranked_list.judged, key=lambda row: -row.actual)[: conventions.k]
    ideal_gains = [gain(row) for row in ideal_rows]
    ranks = range(1, max(len(gains), len(ideal_gains)) + 1)
    discounts = [_exact_discount(rank, conventions) for rank in ranks]
    terms, ideal_terms = ([g * d for g, d in zip(each, discounts)] for each in (gains, ideal_gains))
    dcg, ideal = total(terms), total(ideal_terms)

    what = "rating" if conventions.gain == "linear" else "gain, 2^rating - 1,"
    steps = [
        Step(f"Sort by prediction. Discount each {what} by its rank, and add.", _sum("DCG", gains, terms, conventions)),
        Step("Do the same for the ideal list, sorted by rating.", _sum("IDCG", ideal_gains, ideal_terms, conventions)),
    ]
    notes = ranked_list.notes()
    value: Value = math.nan
    if ideal:
        value = Fraction(1) if dcg == ideal else dcg / ideal
        sides = over(num(dcg), num(ideal)), fraction(value), num(value)
        steps.append(Step("Divide.", equation(ranked_list.symbol("NDCG"), *sides)))
    else:
        notes.append(Note("Every gain is 0, so the ideal DCG is 0 and NDCG is undefined. Raise a rating above 0."))

    table = ranked_list.table({"Gain": gains, "Discount": discounts, "Adds": terms})
    table["Rank"] = [*table["Rank"], *map(str, ranks[len(gains) :])]
    table["Ideal item"] = [row.label for row in ideal_rows]
    table |= {"Ideal gain": list(map(plain, ideal_gains)), "Ideal adds": list(map(plain, ideal_terms))}
    table = {heading: [*cells, *[""] * (len(ranks) - len(cells))] for heading, cells in table.items()}

    ascending, weights = sorted(floats(map(gain, ranked_list.rows))), floats(discounts[: len(gains)])
    random = sum(ascending) / max(len(ascending), 1) * sum(weights) / float(ideal or math.nan)
    worst = sum(g * d for g, d in zip(ascending, weights)) / float(ideal or math.nan)
    parts = Gains(gains, discounts, terms, ideal_terms, random, worst)
    convention = ranked_list.convention(f"{conventions.gain} gain", f"discount {DISCOUNTS[conventions.discount]}")
    return Worked(
        ranked_list.name("NDCG"), value, _formulas(conventions)[2], steps, table, parts, convention, notes, key="ndcg"
    )


def worked_cg(ranked_list: RankedList) -> Worked[Gains]:
    """The first stage on the way to NDCG: the gains alone."""
    gains, formula = worked(ranked_list).intermediates, _formulas(ranked_list.conventions)[0]
    value = total(gains.gains)
    adding = equation(ranked_list.symbol("CG"), added(list(map(num, gains.gains))), num(value))
    steps = [Step("Add up the gains. Inside the top k, their order makes no difference yet.", adding)]
    table, convention = (
        ranked_list.table({"Gain": gains.gains}),
        ranked_list.convention(f"{ranked_list.conventions.gain} gain"),
    )
    return Worked(
        ranked_list.name("CG"), value, formula, steps, table, gains, convention, ranked_list.notes(), key="cg"
    )


def worked_dcg(ranked_list: RankedList) -> Worked[Gains]:
    """The second stage: the gains discounted, with no ideal list to divide by."""
    whole, formula = worked(ranked_list), _formulas(ranked_list.conventions)[1]
    gains, value = whole.intermediates, total(whole.intermediates.terms)
    table = ranked_list.table(
        {"Gain": gains.gains, "Discount": gains.discounts[: len(gains.terms)], "Adds": gains.terms}
    )
    return Worked(
        ranked_list.name("DCG"),
        value,
        formula,
        whole.steps[:1],
        table,
        gains,
        whole.convention,
        ranked_list.notes(),
        key="dcg",
    )


def worked_ideal(ranked_list: RankedList) -> Worked[Gains]:
    """The DCG of the best order, which NDCG divides by."""
    whole, formula = worked(ranked_list), _formulas(ranked_list.conventions)[1]
    steps = [Step("Sort by rating. Discount each gain by its rank, and add.", whole.steps[1].latex)]
    value = total(whole.intermediates.ideal_terms)
    return Worked(
        ranked_list.name("Ideal DCG"),
        value,
        formula,
        steps,
        whole.table,
        whole.intermediates,
        whole.convention,
        key="ideal_dcg",
    )


def _argument(rank: int, conventions: Conventions) -> int:
    """The number whose logarithm divides the gain."""
    return rank + 1 if conventions.discount == "trec" else max(rank, 2)


def _exact_discount(rank: int, conventions: Conventions) -> Value:
    n = _argument(rank, conventions)
    return Fraction(1, n.bit_length() - 1) if n.bit_count() == 1 else 1 / math.log2(n)


def _sum(name: str, gains: Sequence[Value], terms: Sequence[Value], conventions: Conventions) -> str:
    # A long list is mostly zeros, which would push the terms that count out of sight.
    ranks = [rank for rank, gain in enumerate(gains, 1) if gain or len(gains) <= 10]
    divisors = [
        1 if (i, conventions.discount) == (1, "jarvelin") else rf"\log_2 {_argument(i, conventions)}" for i in ranks
    ]
    substituted = added([over(num(gains[i - 1]), divisor) for i, divisor in zip(ranks, divisors)])
    return equation(rf"\mathrm{{{name}}}", substituted, added([num(terms[i - 1]) for i in ranks]), num(total(terms)))


LN = "You used the natural logarithm instead of base 2."
LOG_10 = "You used the logarithm to base 10 instead of base 2."
OTHER_DISCOUNT = "You used the other discount. Check which one the exercise names."
OTHER_GAIN = "You used the other gain. Check which one the exercise names."
IDEAL_UNSORTED = "You did not sort the ideal list by rating."
IDEAL_OF_TOP = "You built the ideal list from the top k only, instead of from all the items."


def student_answers(attempt: mistakes.Attempt) -> mistakes.Answers:
    mistake, top = attempt.mistake, attempt.top
    log = {LN: math.log, LOG_10: math.log10}.get(mistake, math.log2)
    is_trec = (attempt.conventions.discount == "trec") != (mistake == OTHER_DISCOUNT)
    is_linear = (attempt.conventions.gain == "linear") != (mistake == OTHER_GAIN)

    def dcg(ratings: Sequence[float]) -> float:
        gains = enumerate((r if is_linear else 2**r - 1 for r in ratings), mistake != mistakes.FROM_0)
        return sum(gain / (log(i + 1) if is_trec else max(1, log(max(i, 1)))) for i, gain in gains)

    pool = top if mistake == IDEAL_OF_TOP else attempt.rated
    ideal = (pool if mistake == IDEAL_UNSORTED else sorted(pool, reverse=True))[
        : None if mistake == mistakes.NO_CUT else attempt.conventions.k
    ]
    return {"DCG": dcg(top), "Ideal DCG": dcg(ideal), "NDCG": dcg(top) / dcg(ideal)}


SLIPS = (*mistakes.ORDER, mistakes.FROM_0, LN, LOG_10, OTHER_DISCOUNT, OTHER_GAIN, IDEAL_UNSORTED, IDEAL_OF_TOP)
RECIPE = mistakes.ExerciseRecipe(student_answers, SLIPS, rows=2, rounds=True)
USES = ("gain", "discount", "listed_only")
METRIC = Metric("ndcg", "NDCG", definition, batched, worked, RECIPE, USES, undefined_with="no gain in any rating")
