"""What the rest of the project knows of a metric."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

import numpy as np

from recsys_core.arrays import Floats, ratio
from recsys_core.metrics.base.conventions import Conventions
from recsys_core.metrics.base.mistakes import ExerciseRecipe
from recsys_core.metrics.base.ranked_list import RankedList
from recsys_core.worked import Worked


class Needs(Enum):
    """What a metric looks at, and so what its `definition` and `batched` are given. Pages list them in this order."""

    RANKS = 1  # (the top k's ratings in rank order with 0 for unrated, all of the user's ratings, conventions); Lists
    ORDER = 2  # (actual, predicted, conventions); Lists, whole and with their ties
    RATINGS = 3  # (actual, predicted); Pairs
    CATALOGUE = 4  # (every user's top k items, the training ratings); Lists. It judges them together


@dataclass(frozen=True)
class Scores:
    """A total and a count for each user. Over one user or many, the value is unit x (total / count)^(1 / root)."""

    total: Floats  # NaN for a user who has no value
    count: Floats | float = 1
    unit: float = 1
    root: int = 1

    @property
    def per_user(self) -> Floats:
        return self._value(self.total, self.count)

    @property
    def mean(self) -> float:
        defined = ~np.isnan(self.total)
        return float(self._value(self.total[defined].sum(), np.sum(defined * self.count)))

    def resampled(self, weights: Floats) -> Floats:
        """The mean under each row of `weights`, which says how many times each user counts."""
        defined = ~np.isnan(self.total)
        return self._value(weights @ np.nan_to_num(self.total), weights @ (defined * self.count))

    def _value(self, total: Any, count: Any) -> Floats:
        with np.errstate(over="ignore"):
            return self.unit * ratio(total, count) ** (1 / self.root)


@dataclass(frozen=True)
class Metric:
    key: str  # in links and results, so it never changes
    label: str
    definition: Callable[..., float]  # to read, and to test the other forms against
    batched: Callable[[Any], Scores]  # many users at once, with ties averaged
    worked: Callable[[RankedList], Worked[Any]] | None = None
    recipe: ExerciseRecipe | None = None
    uses: tuple[str, ...] = ()  # the conventions that it reads, besides k and ties
    needs: Needs = Needs.RANKS
    lower_is_better: bool = False
    undefined_with: str = "no value"  # completes "3 users with ..."
    cut: bool = True  # whether it stops at rank k
    printed: str = ".3f"  # in a table of models

    def adapt_conventions(self, given: Conventions) -> Conventions:
        """Without those that it does not follow."""
        ties = "average" if self.needs is Needs.ORDER else given.ties
        return given if self.cut else replace(given, k=None, ties=ties)

    def work(self, ranked_list: RankedList) -> Worked[Any]:
        assert self.worked, "only a metric of the whole catalogue may lack worked steps"
        return self.worked(
            ranked_list
            if self.cut
            else replace(ranked_list, conventions=self.adapt_conventions(ranked_list.conventions))
        )

    def show(self, value: float) -> str:
        return "undefined" if np.isnan(value) else format(value, self.printed)

    def at(self, k: int | None) -> str:
        return f"{self.label}@{k}" if k and self.cut and self.needs is Needs.RANKS else self.label
