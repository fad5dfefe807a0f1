"""The metrics that only ask whether an item is relevant: reciprocal rank, precision, recall and average precision."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from recsys_core.worked.listing import Listing, floats
from recsys_core.worked.printing import ROUNDED, Value, added, equation, fraction, num, over, plain, tame, total
from recsys_core.worked.steps import Step, Worked

RR = r"\mathrm{RR} = \frac{1}{\text{rank of the first relevant item}}"
PRECISION = r"\mathrm{P} = \frac{h_k}{k}"
RECALL = r"\mathrm{R} = \frac{h_k}{m}"
AP = r"\mathrm{AP} = \frac{1}{m} \sum_{i=1}^{k} \mathrm{rel}_i \, \frac{h_i}{i}"


def reciprocal_rank(listing: Listing) -> Worked:
    first: list[Value] = []  # the chance that each rank holds the first relevant item
    none_yet: Value = Fraction(1)
    for tie in listing.ties:
        hits = sum(map(listing.is_relevant, tie.rows))
        for place in range(len(tie.ranks)):
            first.append(tame(none_yet * Fraction(hits, len(tie.rows) - place)))
            none_yet = tame(none_yet * Fraction(max(0, len(tie.rows) - place - hits), len(tie.rows) - place))
    found = [(rank, chance) for rank, chance in zip(listing.ranks, first) if chance]
    value = total(chance / rank for rank, chance in found)

    if not found:
        last = Step("No relevant item is in the list.", equation(listing.symbol("RR"), "0"))
    elif found[0][1] == 1:
        last = Step(
            f"The first relevant item is at rank {found[0][0]}. Take the reciprocal.",
            equation(listing.symbol("RR"), over(1, found[0][0]), num(value)),
        )
    else:
        terms = [rf"{{{fraction(chance)} \cdot {over(1, rank)}}}" for rank, chance in found]
        last = Step(
            "A tie decides the first relevant rank. Weigh each rank's reciprocal by its chance.",
            equation(listing.symbol("RR"), added(terms), fraction(value), num(value)),
        )
    return _worked(listing, "RR", RR, value, [last], {"First relevant": first})


def precision(listing: Listing) -> Worked:
    count, step = _count_hits(listing)
    slots = listing.rules.k or max(listing.length, 1)
    value = count / slots
    sides = over("h_k", "k"), over(fraction(count), slots), num(value)
    last = Step("Divide by the number of places.", equation(listing.symbol("P"), *sides))
    return _worked(listing, "Precision", PRECISION, value, [step, last], {})


def recall(listing: Listing) -> Worked:
    count, step = _count_hits(listing)
    value, last = _per_relevant(listing, "R", "h_k", count)
    return _worked(listing, "Recall", RECALL, value, [step, last], {})


def average_precision(listing: Listing) -> Worked:
    counts: list[Value] = []  # rel_i h_i, averaged over the orders of a tie
    before = 0
    for tie in listing.ties:
        size, hits = len(tie.rows), sum(map(listing.is_relevant, tie.rows))
        for place in range(len(tie.ranks)):
            counts.append(Fraction(hits, size) * (before + 1 + Fraction(place * (hits - 1), max(size - 1, 1))))
        before += hits
    terms = [count / rank for count, rank in zip(counts, listing.ranks)]
    step = Step(
        "At each relevant rank, divide the hits so far by the rank. Add these precisions.",
        equation(
            "S", added([over(fraction(c), i) for c, i in zip(counts, listing.ranks) if c]), fraction(total(terms))
        ),
    )
    value, last = _per_relevant(listing, "AP", "S", total(terms))
    return _worked(listing, "AP", AP, value, [step, last], {"Adds to the sum": terms})


def _relevance(listing: Listing) -> list[Value]:
    return listing.at_each_rank(lambda row: Fraction(listing.is_relevant(row)))


def _relevant_count(listing: Listing) -> int:
    return sum(map(listing.is_relevant, listing.judged))


def _count_hits(listing: Listing) -> tuple[Value, Step]:
    marks = _relevance(listing)
    return total(marks), Step(
        "Count the hits.", equation("h_k", added(list(map(fraction, marks))), fraction(total(marks)))
    )


def _per_relevant(listing: Listing, symbol: str, part: str, size: Value) -> tuple[Value, Step]:
    relevant = _relevant_count(listing)
    if not relevant:
        return math.nan, Step("The user has no relevant item, so there is nothing to divide by.", "m = 0")
    value = size / relevant
    sides = over(part, "m"), over(fraction(size), relevant), fraction(value), num(value)
    return value, Step(
        "Divide by the number of relevant items, found or not.", equation(listing.symbol(symbol), *sides)
    )


def _worked(
    listing: Listing, name: str, formula: str, value: Value, steps: list[Step], columns: Mapping[str, Sequence[Value]]
) -> Worked:
    marks, threshold, relevant = _relevance(listing), f"{listing.rules.threshold:g}", _relevant_count(listing)
    shown = [fraction(mark).replace(ROUNDED, "") for mark in marks]
    mark = Step(
        f"Sort by prediction. Mark each rank 1 if its rating is {threshold} or more."
        + " Tied items share their marks." * any(0 < mark < 1 for mark in marks),
        r"\mathrm{rel} = (" + r",\allowbreak\ ".join(shown if len(shown) <= 20 else [*shown[:20], r"\ldots"]) + ")",
    )
    hits = list(accumulate(marks))
    curves = {
        "Relevant": marks,
        "Precision so far": [count / rank for count, rank in zip(hits, listing.ranks)],
        "Recall so far": [count / max(relevant, 1) for count in hits],
        **columns,
    }
    listed = {"Relevant": marks, **columns} if name == "RR" else curves
    notes = listing.notes()
    if not relevant:
        notes.append(f"Nothing is relevant: no rating reaches {threshold}. Lower the threshold or raise a rating.")
    return Worked(
        listing.name(name),
        value,
        formula,
        [mark, *steps],
        listing.table({heading: list(map(plain, values)) for heading, values in listed.items()}),
        listing.convention(f"relevant from {threshold}"),
        notes,
        {"hits": float(total(marks)), "relevant": relevant},
        listing.labels,
        {heading: floats(values) for heading, values in curves.items()},
    )
