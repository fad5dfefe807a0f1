"""One user's rows in rank order: what every worked calculation starts from."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from recsys_core.messages import Note, counted
from recsys_core.metrics.base.conventions import Conventions
from recsys_core.worked import Row, Value, exact, plain, total

TIE_RULES = {
    "average": "averaged over every order",
    "input": "kept in the order given",
    "best": "in their best order",
    "worst": "in their worst order",
}


@dataclass(frozen=True)
class Tie:
    """Rows that share their ranks. A row that ties with nothing is a tie of one."""

    rows: Sequence[Row]
    ranks: range  # those inside the top k


@dataclass(frozen=True)
class RankedList:
    rows: Sequence[Row]
    conventions: Conventions
    missed: Sequence[Row] = ()  # rated items that were not ranked

    @cached_property
    def ties(self) -> list[Tie]:
        """Those that begin inside the top k."""
        rule, ties, rank = self.conventions.ties, [], 1
        ordered = sorted(self.rows, key=lambda row: sort_key(row, rule))
        for _, equal in groupby(ordered, lambda row: row.predicted if rule == "average" else object()):
            if rank > len(self.ranks):
                break
            tied = list(equal)
            ties.append(Tie(tied, self.ranks[rank - 1 : rank - 1 + len(tied)]))
            rank += len(tied)
        return ties

    @property
    def ranks(self) -> range:
        return range(1, len(self.rows) + 1)[: self.conventions.k]

    @property
    def top(self) -> list[Row]:
        return [row for tie in self.ties for row in tie.rows[: len(tie.ranks)]]

    @property
    def judged(self) -> list[Row]:
        return [row for row in (*self.rows, *self.missed) if not math.isnan(row.actual)]

    def is_relevant(self, row: Row) -> bool:
        return row.actual >= self.conventions.threshold

    def at_each_rank(self, worth: Callable[[Row], Value]) -> list[Value]:
        """Each rank of a tie gets the tie's mean."""
        return [mean for tie in self.ties for mean in [total(map(worth, tie.rows)) / len(tie.rows)] * len(tie.ranks)]

    def name(self, metric: str) -> str:
        return f"{metric}@{self.conventions.k}" if self.conventions.k else metric

    def symbol(self, metric: str) -> str:
        return rf"\mathrm{{{self.name(metric)}}}"

    @property
    def places(self) -> int:
        """What precision divides by. An empty list counts as one place, so that it scores 0."""
        return self.conventions.k or max(len(self.rows), 1)

    def convention(self, *choices: str) -> str:
        cut = f"top {self.conventions.k}" if self.conventions.k else "whole list"
        return ", ".join((*choices, cut, *[f"ties {TIE_RULES[self.conventions.ties]}"] * self.has_ties))

    @property
    def has_ties(self) -> bool:
        scores = {row.predicted for row in self.top}
        return sum(row.predicted in scores for row in self.rows) > len(scores)

    def table(self, columns: Mapping[str, Sequence[Value]], with_missed: bool = False) -> dict[str, Sequence[str]]:
        missed = self.missed if with_missed else ()
        ranks = [str(rank) + " (tied)" * (len(tie.rows) > 1) for tie in self.ties for rank in tie.ranks]
        top = [*self.top, *missed]
        return {
            "Rank": ranks + ["beneath"] * len(missed),
            "Item": [row.label for row in top],
            "Predicted": ["none" if math.isnan(row.predicted) else f"{row.predicted:.6g}" for row in top],
            "Actual": ["not rated" if math.isnan(row.actual) else plain(exact(row.actual)) for row in top],
            **{heading: list(map(plain, values)) for heading, values in columns.items()},
        }

    def notes(self, fate_of_missed: str = "still counted in the ideal list and among the relevant items") -> list[Note]:
        notes, top = [], self.top
        if self.has_ties:
            notes.append(f"Some items have the same prediction. They are {TIE_RULES[self.conventions.ties]}.")
        if unrated := sum(math.isnan(row.actual) for row in top):
            notes.append(f"{counted(unrated, 'item')} in the list had no rating: counted as not relevant, gain 0.")
        if self.missed:
            notes.append(f"{counted(len(self.missed), 'rated item')} did not make the list: {fate_of_missed}.")
        return list(map(Note, notes))


def sort_key(row: Row, ties: str) -> tuple[float, float]:
    """Sorts rows into rank order."""
    worth = -math.inf if math.isnan(row.actual) else row.actual
    return -row.predicted, {"best": -worth, "worst": worth}.get(ties, 0)


def rating(row: Row) -> Fraction:
    """An unrated item is worth as little as a rating of 0."""
    return Fraction(0) if math.isnan(row.actual) else exact(row.actual)
