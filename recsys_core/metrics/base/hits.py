"""The worked steps shared by the metrics that only ask whether an item is relevant, such as precision and recall.

A hit is a relevant item in the top k. Each rank gets a mark: 1 for a hit, and 0 otherwise. The ratings 5, 1, 4 with a
threshold of 4 have the marks 1, 0, 1. Items with the same prediction could stand in any order, so their ranks all get
the mean of their marks. In the formulas, h_k is the number of hits and m is the number of relevant items.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from recsys_core.messages import Note
from recsys_core.metrics.base.ranked_list import RankedList
from recsys_core.worked import Row, Step, Value, Worked, added, equation, float_if_long, fraction, num, over, total
from recsys_core.worked.printing import COMMA, ROUNDED

MOST_MARKS_SHOWN = 20


class Hits:
    """One user's list with each rank marked as a hit or not, and the precision and recall down to each rank."""

    def __init__(self, ranked_list: RankedList, terms: Sequence[Value] = ()) -> None:
        self.ranked_list = ranked_list
        self.terms = terms  # what each rank adds, for a metric that is a sum over the ranks
        self.marks = ranked_list.at_each_rank(self._mark)
        self.count = total(self.marks)  # h_k, the number of hits
        self.relevant = ranked_list.count_relevant(ranked_list.judged)  # m, the number of relevant items

        self._hits_so_far = list(accumulate(self.marks))
        self.precisions = [hits / rank for rank, hits in enumerate(self._hits_so_far, start=1)]
        self.recalls = [hits / max(self.relevant, 1) for hits in self._hits_so_far]  # all 0 if nothing is relevant

    @property
    def curves(self) -> dict[str, Sequence[Value]]:
        """The precision and the recall down to each rank, as two columns of a table."""
        return {"Precision at this rank": self.precisions, "Recall at this rank": self.recalls}

    @property
    def f1s(self) -> list[Value]:
        """The F1 down to each rank."""
        return [2 * hits / (rank + self.relevant) for rank, hits in enumerate(self._hits_so_far, start=1)]

    @property
    def interpolated(self) -> list[Value]:
        """The interpolated precision at each rank: the best precision at that recall or at any higher one."""
        best_at_recall = {}
        best: Value = Fraction(0)
        # Go up from the bottom of the list, where recall is highest, and keep the best precision so far.
        for precision, recall in zip(reversed(self.precisions), reversed(self.recalls)):
            best = max(best, precision)
            best_at_recall[recall] = best
        return [best_at_recall[recall] for recall in self.recalls]

    def counting_step(self) -> Step:
        """Return the step that adds the marks up to h_k."""
        sum_of_marks = added([fraction(mark) for mark in self.marks])
        return Step("Count the hits.", equation("h_k", sum_of_marks, fraction(self.count)), range(len(self.marks)))

    def divide_by_relevant(self, numerator: Value, numerator_symbol: str, metric_symbol: str) -> tuple[Value, Step]:
        """Return numerator / m, and the step that shows the division. The value is NaN if nothing is relevant."""
        if self.relevant == 0:
            return math.nan, Step("The user has no relevant item, and we cannot divide by 0.", "m = 0")
        value = numerator / self.relevant
        latex = equation(
            self.ranked_list.symbol(metric_symbol),
            over(numerator_symbol, "m"),
            over(fraction(numerator), self.relevant),
            fraction(value),
            num(value),
        )
        return value, Step("Divide by the number of all relevant items, including those that are not hits.", latex)

    def to_worked(
        self,
        *,
        key: str,
        name: str,
        formula: str,
        value: Value,
        steps: Sequence[Step],
        columns: Mapping[str, Sequence[Value]],
        mean_name: str = "",
        cut_off: str = "",
    ) -> Worked["Hits"]:
        """Return a metric's whole calculation. The marks are added as the first step, and as a column before `columns`.

        `cut_off` has the words for where the list is cut, if that is not at rank k.
        """
        ranked_list = self.ranked_list
        threshold = ranked_list.conventions.threshold
        notes = ranked_list.notes()
        if self.relevant == 0:
            remedy = "Lower the relevance threshold, or raise a rating."
            notes.append(Note(f"Nothing is relevant, because no actual rating is {threshold:g} or more. {remedy}"))
        return Worked(
            key=key,
            name=ranked_list.name(name),
            name_without_k=name,
            k=ranked_list.conventions.k,
            mean_name=mean_name,
            exact=value,
            formula=formula,
            steps=[self._marking_step(), *steps],
            table=ranked_list.table({"Relevant": self.marks, **columns}),
            intermediates=self,
            convention=ranked_list.describe_conventions(f"relevance threshold {threshold:g}", cut_off=cut_off),
            notes=notes,
        )

    def _mark(self, row: Row) -> Fraction:
        return Fraction(1) if self.ranked_list.is_relevant(row) else Fraction(0)

    def _marking_step(self) -> Step:
        """Return the step that lists the marks: rel = (1, 0, 1)."""
        threshold = self.ranked_list.conventions.threshold
        caption = f"{self.ranked_list.sorting()}Write 1 if the actual rating is {threshold:g} or more, and 0 if not."
        if threshold == 1 and all(row.actual in (0, 1) for row in self.ranked_list.judged):
            caption = f"{self.ranked_list.sorting()}Write 1 for each relevant item, and 0 for the other items."
        if any(0 < mark < 1 for mark in self.marks):
            caption += " Tied items get the mean of their numbers."
        # `fraction` adds the sign ROUNDED to a rounded number, for `equation` to read. It must not be printed.
        shown = [fraction(mark).replace(ROUNDED, "") for mark in self.marks[:MOST_MARKS_SHOWN]]
        if len(self.marks) > MOST_MARKS_SHOWN:
            shown.append(r"\ldots")
        return Step(caption, r"\mathrm{rel} = (" + COMMA.join(shown) + ")", range(len(self.marks)))


def first_hit_chances(ranked_list: RankedList) -> list[Value]:
    """Return the chance that each rank holds the first relevant item. It is 0 or 1, except in a tie."""
    chances: list[Value] = []
    no_hit_yet: Value = Fraction(1)
    for tie in ranked_list.ties:
        relevant_in_tie = ranked_list.count_relevant(tie.rows)
        for place in range(len(tie.ranks)):
            # If there has been no hit yet, all the hits of this tie lie among its remaining places.
            places_left = len(tie.rows) - place
            hit_here = min(Fraction(relevant_in_tie, places_left), Fraction(1))
            chances.append(float_if_long(no_hit_yet * hit_here))
            no_hit_yet = float_if_long(no_hit_yet * (1 - hit_here))
    return chances
