"""The working shared by the metrics that only ask whether an item is relevant."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from recsys_core.messages import Note
from recsys_core.metrics.base.ranked_list import RankedList
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over, total
from recsys_core.worked.printing import ROUNDED, float_if_long

Columns = Mapping[str, Sequence[Value]]


class Hits:
    """A list marked relevant or not. The ranks of a tie share their marks."""

    def __init__(self, ranked_list: RankedList, terms: Sequence[Value] = ()) -> None:
        self.ranked_list = ranked_list
        self.terms = terms  # what each rank adds, for a metric that is a sum
        self.marks = ranked_list.at_each_rank(lambda row: Fraction(ranked_list.is_relevant(row)))
        self.relevant = sum(map(ranked_list.is_relevant, ranked_list.judged))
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
        return value, Step(caption, equation(self.ranked_list.symbol(symbol), *sides))

    def worked(
        self, key: str, name: str, formula: str, value: Value, steps: list[Step], columns: Columns, mean: str = ""
    ) -> Worked["Hits"]:
        ranked_list, threshold = self.ranked_list, f"{self.ranked_list.conventions.threshold:g}"
        shown = [fraction(mark).replace(ROUNDED, "") for mark in self.marks[:20]] + [r"\ldots"] * (len(self.marks) > 20)
        marking = Step(
            f"Sort by prediction. Mark each rank 1 if its rating is {threshold} or more."
            + " Tied items share their marks." * any(0 < mark < 1 for mark in self.marks),
            r"\mathrm{rel} = (" + r",\allowbreak\ ".join(shown) + ")",
        )
        notes, remedy = ranked_list.notes(), "Lower the threshold or raise a rating."
        if not self.relevant:
            notes.append(Note(f"Nothing is relevant: no rating reaches {threshold}. {remedy}"))
        table = ranked_list.table({"Relevant": self.marks, **columns})
        convention = ranked_list.convention(f"relevant from {threshold}")
        return Worked(
            ranked_list.name(name), value, formula, [marking, *steps], table, self, convention, notes, mean, key
        )


def first_hits(ranked_list: RankedList) -> list[Value]:
    """The chance that each rank holds the first relevant item. It is 0 or 1, except in a tie."""
    first: list[Value] = []
    none_yet: Value = Fraction(1)
    for tie in ranked_list.ties:
        relevant = sum(map(ranked_list.is_relevant, tie.rows))
        for place in range(len(tie.ranks)):
            chance = min(Fraction(relevant, len(tie.rows) - place), Fraction(1))
            first.append(float_if_long(none_yet * chance))
            none_yet = float_if_long(none_yet * (1 - chance))
    return first
