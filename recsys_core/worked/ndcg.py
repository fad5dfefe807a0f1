"""NDCG, worked out."""

import math
from collections.abc import Sequence
from fractions import Fraction

from recsys_core.metrics.conventions import Conventions
from recsys_core.worked.listing import Listing, floats, rating
from recsys_core.worked.printing import Value, added, equation, fraction, num, over, plain, power_of_two, total
from recsys_core.worked.steps import Row, Step, Worked


def formula(rules: Conventions) -> str:
    gain = "r_i" if rules.gain == "linear" else "2^{r_i} - 1"
    divisor = r"\log_2 (i + 1)" if rules.discount == "trec" else r"\max(1, \log_2 i)"
    return (
        rf"\mathrm{{DCG}} = \sum_{{i=1}}^{{k}} {over(gain, divisor)}, \quad\allowbreak "
        r"{\mathrm{NDCG} = \frac{\mathrm{DCG}}{\mathrm{IDCG}}}"
    )


def ndcg(listing: Listing) -> Worked:
    rules = listing.rules

    def gain(row: Row) -> Value:
        return rating(row) if rules.gain == "linear" else power_of_two(rating(row)) - 1

    gains = listing.at_each_rank(gain)
    ideal_rows = sorted(listing.judged, key=lambda row: -row.actual)[: rules.k]
    ideal_gains = [gain(row) for row in ideal_rows]
    discounts = [_discount(rank, rules) for rank in range(1, max(len(gains), len(ideal_gains)) + 1)]
    terms, ideal_terms = ([g * d for g, d in zip(each, discounts)] for each in (gains, ideal_gains))
    dcg, ideal = total(terms), total(ideal_terms)

    what = "rating" if rules.gain == "linear" else "gain, 2^rating - 1,"
    steps = [
        Step(f"Sort by prediction. Discount each {what} by its rank, and add.", _sum("DCG", gains, terms, rules)),
        Step("Do the same for the ideal list, sorted by rating.", _sum("IDCG", ideal_gains, ideal_terms, rules)),
    ]
    notes, parts = listing.notes(), {"DCG": float(dcg), "Ideal DCG": float(ideal)}
    value: Value = math.nan
    if ideal:
        value = Fraction(1) if dcg == ideal else dcg / ideal
        steps.append(
            Step("Divide.", equation(listing.symbol("NDCG"), over(num(dcg), num(ideal)), fraction(value), num(value)))
        )
        ascending = sorted(floats([gain(row) for row in listing.rows]))
        weights = floats(discounts[: listing.length])
        parts["Random order"] = sum(ascending) / max(len(ascending), 1) * sum(weights) / float(ideal)
        parts["Worst order"] = sum(g * d for g, d in zip(ascending, weights)) / float(ideal)
    else:
        notes.append("Every gain is 0, so the ideal DCG is 0 and NDCG is undefined. Raise a rating above 0.")

    table = listing.table({"Gain": list(map(plain, gains))})
    table |= {
        "Discount": list(map(plain, discounts)),
        "Adds": list(map(plain, terms)),
        "Ideal item": [row.label for row in ideal_rows],
        "Ideal gain": list(map(plain, ideal_gains)),
        "Ideal adds": list(map(plain, ideal_terms)),
    }
    table["Rank"] = [*table["Rank"], *map(str, range(listing.length + 1, len(discounts) + 1))]
    table = {heading: [*cells, *[""] * (len(discounts) - len(cells))] for heading, cells in table.items()}
    series = {"list": floats(terms), "ideal": floats(ideal_terms), "discount": floats(discounts)}
    convention = listing.convention(f"{rules.gain} gain", f"{rules.discount} discount")
    return Worked(
        listing.name("NDCG"), value, formula(rules), steps, table, convention, notes, parts, listing.labels, series
    )


def _argument(rank: int, rules: Conventions) -> int:
    """The number whose logarithm divides the gain."""
    return rank + 1 if rules.discount == "trec" else max(rank, 2)


def _discount(rank: int, rules: Conventions) -> Value:
    n = _argument(rank, rules)
    return Fraction(1, n.bit_length() - 1) if n.bit_count() == 1 else 1 / math.log2(n)


def _sum(name: str, gains: Sequence[Value], terms: Sequence[Value], rules: Conventions) -> str:
    # A long list is mostly zeros, which would push the terms that count out of sight.
    ranks = [rank for rank, gain in enumerate(gains, 1) if gain or len(gains) <= 10]
    substituted = [
        over(num(gains[i - 1]), 1 if (i, rules.discount) == (1, "jarvelin") else rf"\log_2 {_argument(i, rules)}")
        for i in ranks
    ]
    return equation(
        rf"\mathrm{{{name}}}", added(substituted), added([num(terms[i - 1]) for i in ranks]), num(total(terms))
    )
