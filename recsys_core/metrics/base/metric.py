"""The record by which the rest of the project knows a metric. Each metric's module ends by making one.

A metric has up to four forms, and tests check that they give the same values:

    definition   the formula for one list, in a few lines of plain Python. Read this one first
    batched      the same for many users at once, in NumPy. This gives the numbers that are reported
    worked       the same for one list, step by step, as a lesson shows it
    recipe       the same as a student works it on paper, with the common mistakes, for exercises
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

import numpy as np

from recsys_core.metrics.base.conventions import Conventions
from recsys_core.metrics.base.mistakes import ExerciseRecipe
from recsys_core.metrics.base.ranked_list import RankedList
from recsys_core.metrics.base.scores import Scores
from recsys_core.worked import Worked


class Needs(Enum):
    """What a metric looks at, and so what its `definition` and `batched` are given. Pages list them in this order."""

    # The items at the top of each list, as NDCG does. `batched` takes a RankedBatch.
    # `definition` takes the top k's ratings in rank order (0 if unrated), all the user's ratings, and the conventions.
    RANKS = 1

    # The order of every pair of items, as AUC does. `batched` takes a RankedBatch of whole lists, with their ties.
    # `definition` takes the actual ratings, the predictions, and the conventions.
    ORDER = 2

    # The predicted ratings themselves, as MAE does. `batched` takes Pairs.
    # `definition` takes the actual ratings and the predictions.
    RATINGS = 3

    # Everyone's lists together, as coverage does. `batched` takes a RankedBatch with its training ratings.
    # `definition` takes every user's top k items, and the training ratings.
    CATALOGUE = 4


@dataclass(frozen=True)
class Metric:
    """A metric's names, its forms, and what a page needs to know in order to show it."""

    key: str  # stored in links and results, so it never changes: "ndcg"
    label: str  # shown to readers: "NDCG"
    definition: Callable[..., float]
    batched: Callable[[Any], Scores]
    worked: Callable[[RankedList], Worked[Any]] | None = None
    recipe: ExerciseRecipe | None = None
    symbols: str = ""  # what the symbols in its formula mean, in Markdown. Exercises print this beside the formula
    uses: tuple[str, ...] = ()  # the fields of Conventions that it reads, besides k and ties
    needs: Needs = Needs.RANKS
    lower_is_better: bool = False
    undefined_with: str = "no value"  # when it has no value, in words that complete "3 users with ..."
    stops_at_k: bool = True  # False if it takes no cut-off k
    number_format: str = ".3f"  # for its values in a table of models

    def adapt_conventions(self, given: Conventions) -> Conventions:
        """Return the conventions that this metric really follows when it is given these.

        A metric that does not stop at rank k ignores k. One that counts pairs of items also always averages ties.
        """
        if self.stops_at_k:
            return given
        if self.needs is Needs.ORDER:
            return replace(given, k=None, ties="average")
        return replace(given, k=None)

    def work(self, ranked_list: RankedList) -> Worked[Any]:
        """Return the metric of one list, step by step, under the conventions that the metric follows."""
        assert self.worked, "only a metric of the whole catalogue may lack worked steps"
        if not self.stops_at_k:
            ranked_list = replace(ranked_list, conventions=self.adapt_conventions(ranked_list.conventions))
        return self.worked(ranked_list)

    def show(self, value: float) -> str:
        """Return a value of this metric as text, for a table of models."""
        if np.isnan(value):
            return "undefined"
        return format(value, self.number_format)

    def at(self, k: int | None) -> str:
        """Return the label with its cut-off, as in "NDCG@10", if the metric judges the top k. Else just the label."""
        takes_cut_off = self.stops_at_k and self.needs is Needs.RANKS
        if k and takes_cut_off:
            return f"{self.label}@{k}"
        return self.label
