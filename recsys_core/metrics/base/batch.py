"""Many users' ranked lists, or their predicted ratings, in flat arrays, so that NumPy can score them all at once.

The lists lie end to end, with a row for each item. Here user 0 has three items, of which the last two have the same
score, and user 1 has two:

    row         0  1  2  3  4
    user        0  0  0  1  1
    rank        1  2  3  1  2
    rating      5  4  1  2  5
    tie_start   0  1  1  3  4

Items with the same score form a tie. They could stand in any order, so a metric takes its mean over all those orders.
"""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags, Floats, Ints, places, totals
from recsys_core.data import Ratings
from recsys_core.metrics.base.conventions import Conventions


@dataclass(frozen=True)
class Judgements:
    """The known ratings of some users, a row each, whether or not their items were ranked."""

    count: int  # of users, who are numbered from 0
    user: Ints
    rating: Floats

    def totals(self, values: Floats | Flags) -> Floats:
        """Return each user's sum of the values, of which there is one for each row. Flags are counted."""
        return totals(self.user, values, self.count)


@dataclass(frozen=True)
class Pairs(Judgements):
    """The known ratings that have a prediction, each with that prediction."""

    predicted: Floats

    @property
    def counts(self) -> Floats:
        """For each user, the number of ratings."""
        return self.totals(np.ones(len(self.user)))

    def scaled_errors(self) -> tuple[Floats, float]:
        """Return each row's (predicted - actual) / unit, and the unit.

        The unit is a power of two near the largest error, so that squared errors neither overflow nor vanish.
        """
        half_errors = self.predicted / 2 - self.rating / 2  # halved, since even the difference could overflow
        largest = abs(half_errors).max(initial=0)  # `initial` is the result if there are no rows
        _, exponent = math.frexp(largest)  # this splits a number into a fraction and a power of two: 6 is 0.75 x 2^3
        unit = math.ldexp(0.5, exponent)  # 0.5 x 2^exponent
        return half_errors / unit * 2, unit


@dataclass(frozen=True)
class RankedBatch:
    """A row for each ranked item, by user and then by rank. A row past rank k stays only if it ties with one inside."""

    conventions: Conventions
    judged: Judgements
    user: Ints
    item: Ints
    rank: Ints  # from 1
    rating: Floats  # NaN for an item that the user did not rate
    tie_start: Ints  # the first row of this row's tie. It is the row itself unless ties are averaged
    train: Ratings | None = None  # what the recommender learnt from, where that is known

    # A value for each row

    @property
    def relevant(self) -> Flags:
        """For each row, whether its item is relevant."""
        return self.rating >= self.conventions.threshold

    @property
    def marks(self) -> Floats:
        """For each row, 1 if it is relevant and 0 if not. The rows of a tie all get the mean of their marks."""
        return self.tie_total(self.relevant) / self.tie_size

    @property
    def tie_size(self) -> Ints:
        """For each row, the number of rows in its tie."""
        size_by_start = np.bincount(self.tie_start)  # how many rows have each value of `tie_start`
        return size_by_start[self.tie_start]

    @property
    def place_in_tie(self) -> Ints:
        """For each row, the number of rows of its tie that come before it."""
        return np.arange(len(self.user)) - self.tie_start

    def tie_total(self, values: Floats | Flags) -> Floats:
        """Return, for each row, the sum of the values over its tie. Flags are counted."""
        return totals(self.tie_start, values, len(values))[self.tie_start]

    def stop_chances(self, stop_if_reached: Floats) -> Floats:
        """Return, for each row, the chance that a reader who goes down the list stops there.

        To stop at a row, the reader must pass every row above it, and then stop with the chance that is given.
        """
        stops_at_previous = np.roll(stop_if_reached, 1)  # each row gets the value of the row before it
        passes_previous = np.where(self.rank == 1, 1, 1 - stops_at_previous)
        by_user = pd.Series(passes_previous).groupby(self.user, sort=False)
        reaches: Floats = by_user.cumprod().to_numpy()  # the running product down each user's list
        return reaches * stop_if_reached

    @property
    def first_hit_chances(self) -> Floats:
        """For each row, the chance that it holds the user's first relevant item. It is 0 or 1, except in a tie."""
        # If there has been no hit yet, all the hits of this tie lie among its remaining places.
        places_left = self.tie_size - self.place_in_tie
        hit_if_none_yet = np.minimum(1, self.tie_total(self.relevant) / places_left)
        return self.stop_chances(hit_if_none_yet)

    # A value for each user

    def sum_to_k(self, values: Floats | Flags) -> Floats:
        """Return each user's sum of the values in the top k rows. Flags are counted."""
        in_top_k = self.rank <= self.conventions.last_rank
        return totals(self.user[in_top_k], values[in_top_k], self.judged.count)

    @property
    def hits(self) -> Floats:
        """For each user, the number of relevant items in the top k."""
        return self.sum_to_k(self.marks)

    @property
    def relevant_count(self) -> Floats:
        """For each user, the number of relevant items, whether or not they were ranked."""
        return self.judged.totals(self.judged.rating >= self.conventions.threshold)

    @property
    def length(self) -> Floats:
        """For each user, the number of items in the top k. An empty list counts as one, so that it scores 0."""
        return self.sum_to_k(np.ones(len(self.user))).clip(min=1)

    @property
    def precision_denominator(self) -> Floats:
        """For each user, k. It is the list's length if there is no k, or if `conventions.capped` is on."""
        if self.conventions.k is None or self.conventions.capped:
            return self.length
        return np.full(self.judged.count, self.conventions.last_rank)

    @property
    def recall_denominator(self) -> Floats:
        """For each user, the number of relevant items. It is at most k if `conventions.capped` is on."""
        if self.conventions.capped:
            return np.minimum(self.relevant_count, self.conventions.last_rank)
        return self.relevant_count


def rank(
    user: Ints, item: Ints, score: Floats, rating: Floats, judged: Judgements, conventions: Conventions
) -> RankedBatch:
    """Return the rows, which may come in any order, as each user's top k: the highest score first."""
    order = _rank_order(user, score, rating, conventions.ties)
    user = user[order]
    score = score[order]
    ranks = places(user, judged.count) + 1

    starts_tie = np.ones(len(user), dtype=bool)
    if conventions.ties == "average":
        # Compare each row with the row before it.
        is_new_user = user[1:] != user[:-1]
        is_new_score = score[1:] != score[:-1]
        starts_tie[1:] = is_new_user | is_new_score

    # A tie that starts inside the top k is kept whole, since any of its items could fill those ranks.
    keep = ranks[_tie_starts(starts_tie)] <= conventions.last_rank
    kept_rows = order[keep]
    return RankedBatch(
        conventions=conventions,
        judged=judged,
        user=user[keep],
        item=item[kept_rows],
        rank=ranks[keep],
        rating=rating[kept_rows],
        tie_start=_tie_starts(starts_tie[keep]),
    )


def _rank_order(user: Ints, score: Floats, rating: Floats, ties: str) -> Ints:
    """Return the numbers of the rows, sorted by user, then by falling score, and then by the rule for ties."""
    if ties not in ("best", "worst"):
        return np.lexsort((-score, user))  # lexsort sorts by its last key first
    rating = np.nan_to_num(rating, nan=-np.inf)  # an unrated item is worse than any rated one
    tie_breaker = -rating if ties == "best" else rating
    return np.lexsort((tie_breaker, -score, user))


def _tie_starts(starts_tie: Flags) -> Ints:
    """Return, for each row, the latest row up to it that starts a tie: [True, True, False] gives [0, 1, 1]."""
    row_numbers = np.arange(len(starts_tie))
    return np.maximum.accumulate(np.where(starts_tie, row_numbers, 0))  # the largest value so far
