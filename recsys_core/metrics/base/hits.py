"""The working shared by the metrics that only ask whether an item is relevant."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from recsys_core.messages import Note
from recsys_core.metrics.base.listing import Listing
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over, total
from recsys_core.worked.printing import ROUNDED, tame

Columns = Mapping[str, Sequence[Value]]


class Hits:
    """A list marked relevant or not. The ranks of a tie share their marks."""

    def __init__(self, listing: Listing, terms: Sequence[Value] = ()) -> None:
        self.listing = listing
        self.terms = terms  # what each rank adds, for a metric that is a sum
        self.marks = listing.at_each_rank(lambda row: Fraction(listing.is_relevant(row)))
        self.relevant = sum(map(listing.is_relevant, listing.judged))
        self.count = total(self.marks)
        self.precisions = [hits / rank for rank, hits in enumerate(accumulate(self.marks), 1)]
        self.recalls = [hits / max(self.relevant, 1) for hits in accumulate(self.marks)]

    @property
    def curves(self) -> dict[str, Sequence[Value]]:
        return {"Precision so far": self.precisions, "Recall so far": self.recalls}

    @property
    def f1s(self) -> list[Value]:
        return [2 * hits / (rank + self.relevant) for rank, hits in enumerate(accumulate(self.marks), 1)]

    @property
    def interpolated(self) -> list[Value]:
        """At each rank, the best precision at that recall or any higher one."""
        best = list(accumulate(reversed(self.precisions), max))[::-1]
        first_at = {recall: rank for rank, recall in reversed(list(enumerate(self.recalls)))}
        return [best[first_at[recall]] for recall in self.recalls]

    def counting(self) -> Step:
        return Step("Count the hits.", equation("h_k", added(list(map(fraction, self.marks))), fraction(self.count)))

    def per_relevant(self, symbol: str, part: str, size: Value) -> tuple[Value, Step]:
        if not self.relevant:
            return math.nan, Step("The user has no relevant item, so there is nothing to divide by.", "m = 0")
        value = size / self.relevant
        sides = over(part, "m"), over(fraction(size), self.relevant), fraction(value), num(value)
        caption = "Divide by the number of relevant items, found or not."
        return value, Step(caption, equation(self.listing.symbol(symbol), *sides))

    def worked(
        self, name: str, formula: str, value: Value, steps: list[Step], columns: Columns, mean: str = ""
    ) -> Worked["Hits"]:
        listing, threshold = self.listing, f"{self.listing.rules.threshold:g}"
        shown = [fraction(mark).replace(ROUNDED, "") for mark in self.marks[:20]] + [r"\ldots"] * (len(self.marks) > 20)
        marking = Step(
            f"Sort by prediction. Mark each rank 1 if its rating is {threshold} or more."
            + " Tied items share their marks." * any(0 < mark < 1 for mark in self.marks),
            r"\mathrm{rel} = (" + r",\allowbreak\ ".join(shown) + ")",
        )
        notes, remedy = listing.notes(), "Lower the threshold or raise a rating."
        if not self.relevant:
            notes.append(Note(f"Nothing is relevant: no rating reaches {threshold}. {remedy}"))
        table = listing.table({"Relevant": self.marks, **columns})
        convention = listing.convention(f"relevant from {threshold}")
        return Worked(listing.name(name), value, formula, [marking, *steps], table, self, convention, notes, mean)


def first_hits(listing: Listing) -> list[Value]:
    """The chance that each rank holds the first relevant item. It is 0 or 1, except in a tie."""
    first: list[Value] = []
    none_yet: Value = Fraction(1)
    for tie in listing.ties:
        relevant = sum(map(listing.is_relevant, tie.rows))
        for place in range(len(tie.ranks)):
            chance = min(Fraction(relevant, len(tie.rows) - place), Fraction(1))
            first.append(tame(none_yet * chance))
            none_yet = tame(none_yet * (1 - chance))
    return first
