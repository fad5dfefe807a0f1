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
class Listing:
    rows: Sequence[Row]
    rules: Conventions
    missed: Sequence[Row] = ()  # rated items that were not ranked

    @cached_property
    def ties(self) -> list[Tie]:
        """Those that begin inside the top k."""
        rows, rule, ties, rank = self.rows, self.rules.ties, [], 1
        if rule in ("best", "worst"):
            rows = sorted(rows, key=lambda row: -1 if math.isnan(row.actual) else row.actual, reverse=rule == "best")
        ordered = sorted(rows, key=lambda row: -row.predicted)
        for _, equal in groupby(ordered, lambda row: row.predicted if rule == "average" else object()):
            if rank > len(self.ranks):
                break
            tied = list(equal)
            ties.append(Tie(tied, self.ranks[rank - 1 : rank - 1 + len(tied)]))
            rank += len(tied)
        return ties

    @property
    def ranks(self) -> range:
        return range(1, len(self.rows) + 1)[: self.rules.k]

    @property
    def top(self) -> list[Row]:
        return [row for tie in self.ties for row in tie.rows[: len(tie.ranks)]]

    @property
    def judged(self) -> list[Row]:
        return [row for row in (*self.rows, *self.missed) if not math.isnan(row.actual)]

    def is_relevant(self, row: Row) -> bool:
        return row.actual >= self.rules.threshold

    def at_each_rank(self, worth: Callable[[Row], Value]) -> list[Value]:
        """Each rank of a tie gets the tie's mean."""
        return [mean for tie in self.ties for mean in [total(map(worth, tie.rows)) / len(tie.rows)] * len(tie.ranks)]

    def name(self, metric: str) -> str:
        return f"{metric}@{self.rules.k}" if self.rules.k else metric

    def symbol(self, metric: str) -> str:
        return rf"\mathrm{{{self.name(metric)}}}"

    def convention(self, *choices: str) -> str:
        cut = f"top {self.rules.k}" if self.rules.k else "whole list"
        return ", ".join((*choices, cut, f"ties {TIE_RULES[self.rules.ties]}"))

    def table(self, columns: Mapping[str, Sequence[Value]]) -> dict[str, Sequence[str]]:
        top = self.top
        return {
            "Rank": [str(rank) + " (tied)" * (len(tie.rows) > 1) for tie in self.ties for rank in tie.ranks],
            "Item": [row.label for row in top],
            "Predicted": [f"{row.predicted:.6g}" for row in top],
            "Actual": ["not rated" if math.isnan(row.actual) else plain(exact(row.actual)) for row in top],
            **{heading: list(map(plain, values)) for heading, values in columns.items()},
        }

    def notes(self) -> list[Note]:
        notes, top = [], self.top
        scores = {row.predicted for row in top}
        if sum(row.predicted in scores for row in self.rows) > len(scores):
            notes.append(f"Some items have the same prediction. They are {TIE_RULES[self.rules.ties]}.")
        if unrated := sum(math.isnan(row.actual) for row in top):
            notes.append(f"{counted(unrated, 'item')} in the list had no rating: counted as not relevant, gain 0.")
        if self.missed:
            fate = "still counted in the ideal list and among the relevant items"
            notes.append(f"{counted(len(self.missed), 'rated item')} did not make the list: {fate}.")
        return list(map(Note, notes))


def rating(row: Row) -> Fraction:
    """An unrated item is worth as little as a rating of 0."""
    return Fraction(0) if math.isnan(row.actual) else exact(row.actual)
