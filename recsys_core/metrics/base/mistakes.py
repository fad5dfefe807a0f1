"""The mistakes that students make when they work out a metric on paper.

To tell a student what went wrong, Practice works an exercise once for each known mistake, and looks for the answer
that the student gave. A mistake is stored as the sentence that describes it. The mistakes here are shared by several
metrics, and each metric's module adds its own.

Jaws has the higher prediction, so the top 1 holds its rating of 1. A student who sorts by rating gets Up's 5 instead:

>>> rows = [Row("Up", predicted=2, actual=5), Row("Jaws", predicted=4, actual=1)]
>>> Attempt(rows, Conventions(k=1)).top
[1]
>>> Attempt(rows, Conventions(k=1), mistake=BY_RATING).top
[5]
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from recsys_core.metrics.base.conventions import Conventions
from recsys_core.worked import Row

Answers = dict[str, float]  # each figure that an exercise asks for, by its label. The final result is last

# In finding the top k
BY_RATING = "You sorted by the actual rating instead of the prediction."
UNSORTED = "You kept the order of the table instead of sorting by prediction."
ASCENDING = "You put the lowest prediction first."
NO_CUT = "You used the whole list instead of the top k."
SORTING = (BY_RATING, UNSORTED, ASCENDING)
ORDER = (*SORTING, NO_CUT)

# In counting
FROM_0 = "You counted ranks from 0. The top of the list is rank 1."
STRICT = "You required a rating above the threshold. A rating that equals the threshold is relevant too."
NO_MISSED = "You left out the rated items that were not recommended."
SIGNED = "You kept the signs of the errors, so positive and negative errors cancelled."

# In dividing
NOT_DIVIDED = "You did not divide the sum of the precisions by the number of relevant items."
OVER_K = "You divided by k, the length of the list, instead of by the number of relevant items."
OVER_LENGTH = "You divided by the number of items in the table."
NO_MEAN = "You did not take the mean. Divide the sum by the number of values."
N_LESS_1 = "You divided by n - 1 instead of n."


@dataclass(frozen=True)
class Attempt:
    """One user's table, as it is worked by a student who makes one mistake, or none."""

    rows: Sequence[Row]
    conventions: Conventions
    mistake: str = ""  # empty for a student who does everything right
    missed: Sequence[float] = ()  # the ratings of items that were not ranked

    @property
    def errors(self) -> list[float]:
        """Each row's prediction minus its actual rating."""
        return [row.predicted - row.actual for row in self.rows]

    @property
    def rated(self) -> list[float]:
        """All of the user's ratings that the student takes into account."""
        ratings = [row.actual for row in self.rows]
        if self.mistake != NO_MISSED:
            ratings.extend(self.missed)
        return ratings

    @property
    def top(self) -> list[float]:
        """The ratings of the items that the student takes as the top k, in the student's order."""
        if self.mistake == BY_RATING:
            rows = sorted(self.rows, key=lambda row: row.actual, reverse=True)
        elif self.mistake == UNSORTED:
            rows = list(self.rows)
        elif self.mistake == ASCENDING:
            rows = sorted(self.rows, key=lambda row: row.predicted)
        else:
            rows = sorted(self.rows, key=lambda row: row.predicted, reverse=True)

        if self.conventions.k is not None and self.mistake != NO_CUT:
            rows = rows[: self.conventions.k]
        return [row.actual for row in rows]

    @property
    def hits(self) -> int:
        """The number of relevant items that the student finds in the top k."""
        return self.marks(self.top).count(True)

    @property
    def relevant_count(self) -> int:
        """The number of relevant items that the student finds among all of the user's ratings."""
        return self.marks(self.rated).count(True)

    def marks(self, ratings: Sequence[float]) -> list[bool]:
        """Return whether the student takes each of these ratings to be relevant."""
        threshold = self.conventions.threshold
        if self.mistake == STRICT:
            return [rating > threshold for rating in ratings]
        return [rating >= threshold for rating in ratings]

    def mean(self, values: Sequence[float]) -> float:
        """Return what the student gets for the mean of these values."""
        if self.mistake == NO_MEAN:
            divisor = 1
        elif self.mistake == N_LESS_1:
            divisor = len(values) - 1
        else:
            divisor = len(values)
        return sum(values) / divisor


def answers_by_user(name: str, values: Sequence[float]) -> Answers:
    """Return the values of the first three users, with labels such as "AP of user A"."""
    return {f"{name} of user {user}": value for user, value in zip("ABC", values)}


@dataclass(frozen=True)
class ExerciseRecipe:
    """How Practice makes an exercise on a metric, at each of its three levels.

    A released recipe must not change, or its seeds would give other exercises: see practice/editions.py.
    """

    solve: Callable[..., Answers]  # takes an Attempt for each user. It may raise ZeroDivisionError, if they get stuck
    mistakes: tuple[str, ...]  # those that the exercise tries to tell apart
    rows: int = 4  # a ranked list has this many rows plus the level, or plus 1 if there are several users
    users: tuple[int, int, int] = (1, 1, 1)  # the number of users at levels 1, 2 and 3
    always_cut: bool = False  # whether every level has a cut-off k
    has_rounded_steps: bool = False  # whether one list's working passes through numbers that a student would round
    remark: str = ""  # a sentence to end the task with
