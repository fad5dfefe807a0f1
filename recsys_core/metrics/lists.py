"""Many users' ranked lists in flat arrays. One list in a lesson is the same thing with one user."""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints, places, totals
from recsys_core.metrics.conventions import Conventions


@dataclass(frozen=True)
class Judgements:
    """Every known rating of users 0 to count - 1, whether or not its item was ranked."""

    count: int
    user: Ints
    rating: Floats


@dataclass(frozen=True)
class RankedLists:
    """A row for each ranked item, by user and then by rank. Rows past k stay only if they tie with one inside."""

    rules: Conventions
    judged: Judgements
    source: Ints  # the row's position in the input
    user: Ints
    rank: Ints  # from 1
    rating: Floats  # NaN for an item that the user did not rate
    tie_start: Ints  # the first row of this row's tie; its own row unless ties are averaged

    @property
    def relevant(self) -> Flags:
        return self.rating >= self.rules.threshold

    @property
    def tie_place(self) -> Ints:
        return np.arange(len(self.user)) - self.tie_start

    @property
    def tie_size(self) -> Ints:
        return np.bincount(self.tie_start)[self.tie_start]

    def tie_total(self, values: Floats | Flags) -> Floats:
        return totals(self.tie_start, values, len(values))[self.tie_start]

    def sum_to_k(self, terms: Floats) -> Floats:
        inside = self.rank <= (self.rules.k or np.inf)
        return totals(self.user[inside], terms[inside], self.judged.count)


def rank(user: Ints, score: Floats, rating: Floats, judged: Judgements, rules: Conventions) -> RankedLists:
    keys = [-score, user]
    if rules.ties in ("best", "worst"):
        worth = np.nan_to_num(rating, nan=-np.inf)
        keys.insert(0, -worth if rules.ties == "best" else worth)
    order = np.lexsort(keys)
    user, score = user[order], score[order]
    position = places(user, judged.count) + 1

    opens_tie = np.ones(len(user), dtype=bool)
    if rules.ties == "average":
        opens_tie[1:] = (user[1:] != user[:-1]) | (score[1:] != score[:-1])
    keep = position[_last_true(opens_tie)] <= (rules.k or np.inf)
    order = order[keep]
    return RankedLists(rules, judged, order, user[keep], position[keep], rating[order], _last_true(opens_tie[keep]))


def rank_one(rating: Floats, score: Floats, missed: Floats, rules: Conventions) -> RankedLists:
    known = np.concatenate((rating[~np.isnan(rating)], missed))
    judged = Judgements(1, np.zeros(len(known), dtype=np.intp), known)
    return rank(np.zeros(len(score), dtype=np.intp), score, rating, judged, rules)


def _last_true(flags: Flags) -> Ints:
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), 0))
