"""A metric as a student works it on paper. A slip is the sentence that names it, and switches the working."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from recsys_core.metrics.base.conventions import Conventions
from recsys_core.worked import Row

Answers = dict[str, float]  # what an exercise asks for, the result last

BY_RATING = "You sorted by the actual rating instead of the prediction."
UNSORTED = "You kept the order of the table instead of sorting by prediction."
ASCENDING = "You put the lowest prediction first."
NO_CUT = "You used the whole list instead of the top k."
SORTING = (BY_RATING, UNSORTED, ASCENDING)
ORDER = (*SORTING, NO_CUT)
FROM_0 = "You counted ranks from 0. The top of the list is rank 1."
STRICT = "You required a rating above the threshold. One that equals it is relevant too."
OVER_K = "You divided by k instead of by the number of relevant items."
OVER_LENGTH = "You divided by the number of items in the table."
SIGNED = "You kept the signs of the errors, so they cancelled."
NO_MEAN = "You did not divide by how many there are."
NO_MISSED = "You left out the rated items that were never recommended."
N_LESS_1 = "You divided by n - 1 instead of n."


@dataclass(frozen=True)
class Attempt:
    """One user's table, and the slip that is made on it, if any."""

    rows: Sequence[Row]
    conventions: Conventions
    mistake: str = ""
    missed: Sequence[float] = ()  # the ratings of items that were not ranked

    @property
    def errors(self) -> list[float]:
        return [row.predicted - row.actual for row in self.rows]

    @property
    def rated(self) -> list[float]:
        return [*(row.actual for row in self.rows), *(() if self.mistake == NO_MISSED else self.missed)]

    @property
    def top(self) -> list[float]:
        """The ratings of the top k."""
        if self.mistake == BY_RATING:
            ratings = sorted((row.actual for row in self.rows), reverse=True)
        elif self.mistake == UNSORTED:
            ratings = [row.actual for row in self.rows]
        else:
            ordered = sorted(self.rows, key=lambda row: row.predicted, reverse=self.mistake != ASCENDING)
            ratings = [row.actual for row in ordered]
        return ratings if self.mistake == NO_CUT else ratings[: self.conventions.k]

    def marks(self, ratings: Sequence[float]) -> list[bool]:
        threshold = self.conventions.threshold
        return [rating > threshold if self.mistake == STRICT else rating >= threshold for rating in ratings]

    def mean(self, values: Sequence[float]) -> float:
        return sum(values) / {NO_MEAN: 1, N_LESS_1: len(values) - 1}.get(self.mistake, len(values))


@dataclass(frozen=True)
class ExerciseRecipe:
    """How Practice sets a metric. A released drill must not change: see practice/editions.py."""

    solve: Callable[..., Answers]  # takes a Paper for each user
    mistakes: tuple[str, ...]
    rows: int = 4  # in a list, which grows by one at each level
    users: tuple[int, int, int] = (1, 1, 1)  # at each level
    always_cut: bool = False
    rounds: bool = False  # whether one list's working passes through numbers that a student would round
    remark: str = ""  # for the task to end on
