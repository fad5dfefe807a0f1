"""One user's list in rank order: what every worked ranking metric starts from."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

import numpy as np

from recsys_core.errors import counted
from recsys_core.metrics.conventions import Conventions
from recsys_core.metrics.lists import rank_one
from recsys_core.worked.printing import Value, exact, plain, total
from recsys_core.worked.steps import Row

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


class Listing:
    def __init__(self, rows: Sequence[Row], rules: Conventions, missed: Sequence[Row] = ()) -> None:
        """`missed` are rated items that were not ranked."""
        self.rows, self.rules, self.missed = rows, rules, missed
        self.judged = [row for row in (*rows, *missed) if not math.isnan(row.actual)]
        self.ranked = rank_one(
            np.array([row.actual for row in rows], dtype=float),
            np.array([row.predicted for row in rows], dtype=float),
            np.array([row.actual for row in missed], dtype=float),
            rules,
        )
        self.length = min(len(rows), rules.k or len(rows))
        self.ties = []
        for start, members in groupby(zip(self.ranked.tie_start.tolist(), self.ranked.source), key=lambda m: m[0]):
            tied = [rows[source] for _, source in members]
            self.ties.append(Tie(tied, range(start + 1, min(start + len(tied), self.length) + 1)))

    @property
    def ranks(self) -> range:
        return range(1, self.length + 1)

    @property
    def top(self) -> list[Row]:
        return [row for tie in self.ties for row in tie.rows[: len(tie.ranks)]]

    @property
    def labels(self) -> list[str]:
        """What stands at each rank. The ranks of an averaged tie belong to no one item."""
        return [tie.rows[0].label if len(tie.rows) == 1 else "tied" for tie in self.ties for _ in tie.ranks]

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

    def table(self, columns: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
        top = self.top
        shared = [len(tie.rows) > 1 for tie in self.ties for _ in tie.ranks]
        return {
            "Rank": [f"{rank} (tied)" if tied else str(rank) for rank, tied in zip(self.ranks, shared)],
            "Item": [row.label for row in top],
            "Predicted": [f"{row.predicted:.6g}" for row in top],
            "Actual": ["not rated" if math.isnan(row.actual) else plain(exact(row.actual)) for row in top],
            **columns,
        }

    def notes(self) -> list[str]:
        notes, top = [], self.top
        scores = {row.predicted for row in top}
        sharing = [row.predicted for row in self.rows if row.predicted in scores]
        if len(sharing) > len(scores):
            notes.append(f"Some items have the same prediction. They are {TIE_RULES[self.rules.ties]}.")
        if unrated := sum(math.isnan(row.actual) for row in top):
            notes.append(f"{counted(unrated, 'item')} in the list had no rating: counted as not relevant, gain 0.")
        if self.missed:
            notes.append(
                f"{counted(len(self.missed), 'rated item')} did not make the list: "
                "still counted in the ideal list and among the relevant items."
            )
        return notes


def rating(row: Row) -> Fraction:
    """An unrated item is worth as little as a rating of 0."""
    return Fraction(0) if math.isnan(row.actual) else exact(row.actual)


def floats(values: Sequence[Value]) -> list[float]:
    return [float(value) for value in values]
