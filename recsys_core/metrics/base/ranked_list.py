"""One user's items in rank order, which is where every worked calculation of a metric starts.

Items are ranked by their predictions, the highest first. Items with the same prediction form a tie. They could stand
in any order, so by default each of their ranks gets the mean of what they are worth.

Here Jaws is at rank 1, which is worth its rating of 1. Up and Big tie for ranks 2 and 3, so each of those ranks is
worth (5 + 2) / 2:

>>> jaws = Row("Jaws", predicted=4, actual=1)
>>> up = Row("Up", predicted=3, actual=5)
>>> big = Row("Big", predicted=3, actual=2)
>>> ranked_list = RankedList([up, jaws, big], Conventions())
>>> [float(value) for value in ranked_list.at_each_rank(rating_or_zero)]
[1.0, 3.5, 3.5]
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import Self

from recsys_core.messages import Note, counted
from recsys_core.metrics.base.conventions import Conventions
from recsys_core.worked import Row, Value, column, exact, plain, total

# For each rule, the words that complete "Ties are ...".
TIE_RULES = {
    "average": "averaged over all their orders",
    "input": "kept in the order given",
    "best": "in their best order",
    "worst": "in their worst order",
}


@dataclass(frozen=True)
class Tie:
    """Rows that share their ranks. A row that ties with nothing is a tie of one."""

    rows: Sequence[Row]
    ranks: range  # only those inside the top k, so there may be fewer ranks than rows


@dataclass(frozen=True)
class RankedList:
    """One user's rows, with the conventions by which they are ranked and judged."""

    rows: Sequence[Row]  # in any order
    conventions: Conventions
    missed: Sequence[Row] = ()  # rated items that were not ranked
    unnamed: int = 0  # how many of the last missed rows only stand for a number, as in "8 are relevant in all"
    has_scores: bool = True  # False if the list was given in rank order, so that its predictions only hold that order

    def with_relevant_in_all(self, count: int) -> Self:
        """Return the list with as many more missed items as make this many relevant ones."""
        lacking = count - self.count_relevant(self.judged)
        assert lacking >= 0, "the list has more relevant items than that"
        stand_ins = [Row("Not retrieved", math.nan, self.conventions.threshold)] * lacking
        return replace(self, missed=[*self.missed, *stand_ins], unnamed=lacking)

    @property
    def named_missed(self) -> Sequence[Row]:
        return self.missed[: len(self.missed) - self.unnamed]

    # The ranking

    @cached_property
    def ties(self) -> list[Tie]:
        """The ranking from the top down, as ties. It ends with the last tie that begins inside the top k."""
        rule = self.conventions.ties
        in_order = sorted(self.rows, key=lambda row: sort_key(row, rule))
        if rule == "average":
            groups = [list(rows) for _, rows in groupby(in_order, key=lambda row: row.predicted)]
        else:  # the rule has given each row a rank of its own
            groups = [[row] for row in in_order]

        ties = []
        ranks_left = self.ranks
        for rows in groups:
            if not ranks_left:
                break
            # Each group takes the next ranks, one for each of its rows, until the top k is full.
            ties.append(Tie(rows, ranks=ranks_left[: len(rows)]))
            ranks_left = ranks_left[len(rows) :]
        return ties

    @property
    def ranks(self) -> range:
        """The ranks from 1 to k, or to the end of a shorter list."""
        last_rank = len(self.rows)
        if self.conventions.k is not None:
            last_rank = min(last_rank, self.conventions.k)
        return range(1, last_rank + 1)

    @property
    def top(self) -> list[Row]:
        """The top k rows in rank order."""
        rows: list[Row] = []
        for tie in self.ties:
            rows.extend(tie.rows[: len(tie.ranks)])
        return rows

    @property
    def has_ties(self) -> bool:
        """Whether an item in the top k has the same prediction as another item."""
        times_predicted = Counter(row.predicted for row in self.rows)
        return any(times_predicted[row.predicted] > 1 for row in self.top)

    @property
    def judged(self) -> list[Row]:
        """All the rows that have a rating, whether or not they were ranked."""
        return [row for row in (*self.rows, *self.missed) if not math.isnan(row.actual)]

    @property
    def precision_denominator(self) -> int:
        """k, or the list's length if there is no k. An empty list counts as one place, so that it scores 0."""
        return self.conventions.k or max(len(self.rows), 1)

    def is_relevant(self, row: Row) -> bool:
        return row.actual >= self.conventions.threshold

    def count_relevant(self, rows: Iterable[Row]) -> int:
        return len([row for row in rows if self.is_relevant(row)])

    def at_each_rank(self, value_of: Callable[[Row], Value]) -> list[Value]:
        """Return the value of the row at each rank of the top k. Each rank of a tie gets the mean of its rows."""
        values: list[Value] = []
        for tie in self.ties:
            mean = total(value_of(row) for row in tie.rows) / len(tie.rows)
            values.extend(mean for _ in tie.ranks)
        return values

    # The text of a worked calculation

    def sorting(self) -> str:
        """Return the sentence that a first step starts with, and a space. A list without scores needs none."""
        return "Sort by predicted rating. " if self.has_scores else ""

    def name(self, metric: str) -> str:
        """Return a metric's name with the cut-off, if there is one: "NDCG@5"."""
        return f"{metric}@{self.conventions.k}" if self.conventions.k else metric

    def symbol(self, metric: str) -> str:
        """Return a metric's name with its cut-off, as `name` does, but in LaTeX."""
        return rf"\mathrm{{{self.name(metric)}}}"

    def describe_conventions(self, *choices: str, cut_off: str = "") -> str:
        """Return the metric's own choices, then the cut-off and any rule for ties: "linear gain, no cut-off".

        `cut_off` has the words for where the list is cut, if that is not at rank k.
        """
        if not cut_off:
            cut_off = f"cut-off k = {self.conventions.k}" if self.conventions.k else "no cut-off"
        phrases = [*choices, cut_off]
        if self.has_ties:
            phrases.append(f"ties {TIE_RULES[self.conventions.ties]}")
        return ", ".join(phrases)

    def table(self, columns: Mapping[str, Sequence[Value]], with_missed: bool = False) -> dict[str, Sequence[str]]:
        """Return the top k as columns of text, followed by a metric's own columns. Missed items can go beneath."""
        rows = self.top
        ranks = []
        for tie in self.ties:
            for rank in tie.ranks:
                ranks.append(f"{rank} (tied)" if len(tie.rows) > 1 else str(rank))
        if with_missed:
            for row in self.named_missed:
                rows.append(row)
                ranks.append("not recommended")

        table: dict[str, Sequence[str]] = {
            "Rank": ranks,
            "Item": [row.label for row in rows],
            "Predicted": ["none" if math.isnan(row.predicted) else f"{row.predicted:.6g}" for row in rows],
            "Actual": ["not rated" if math.isnan(row.actual) else plain(exact(row.actual)) for row in rows],
        }
        if not self.has_scores:
            del table["Predicted"]
        for heading, values in columns.items():
            table[heading] = column(values)
        return table

    def notes(
        self, about_missed: str = "Such items still count for the ideal list, and can be relevant."
    ) -> list[Note]:
        """Return a note on each of these that the list has: ties, unrated items and missed items.

        `about_missed` is a sentence on what the metric does with the missed items.
        """
        sentences = []
        if self.has_ties:
            sentences.append(
                f"Some items have the same prediction. These tied items are {TIE_RULES[self.conventions.ties]}."
            )
        unrated = [row for row in self.top if math.isnan(row.actual)]
        if unrated:
            items = counted(len(unrated), "item")
            sentences.append(f"The list has {items} with no rating. Such an item is not relevant, and its gain is 0.")
        if self.named_missed:
            items = counted(len(self.named_missed), "rated item")
            sentences.append(f"The list leaves out {items}. {about_missed}")
        if self.unnamed:
            in_all = counted(self.count_relevant(self.judged), "relevant item")
            sentences.append(f"The list leaves out {self.unnamed:,} of the {in_all}. {about_missed}")
        return [Note(sentence) for sentence in sentences]


def sort_key(row: Row, ties: str) -> tuple[float, float]:
    """Return the key that sorts rows into rank order: by falling prediction, and then by the rule for ties."""
    rating = -math.inf if math.isnan(row.actual) else row.actual  # an unrated item is worse than any rated one
    if ties == "best":
        return -row.predicted, -rating
    if ties == "worst":
        return -row.predicted, rating
    return -row.predicted, 0


def rating_or_zero(row: Row) -> Fraction:
    """Return the row's rating as an exact fraction. An unrated item is worth as little as a rating of 0."""
    return Fraction(0) if math.isnan(row.actual) else exact(row.actual)
