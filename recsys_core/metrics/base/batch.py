"""What the batched metrics take: many users' lists, or their predicted ratings, in flat arrays."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from recsys_core.arrays import Flags, Floats, Ints, places, totals
from recsys_core.data import Ratings
from recsys_core.messages import InputError, check_choice
from recsys_core.metrics.base.conventions import GAINS, TIES, Conventions


@dataclass(frozen=True)
class Judgements:
    """Known ratings of users 0 to count - 1, whether or not their items were ranked."""

    count: int
    user: Ints
    rating: Floats

    def totals(self, values: Floats | Flags) -> Floats:
        return totals(self.user, values, self.count)


@dataclass(frozen=True)
class Pairs(Judgements):
    """The ratings that have a prediction."""

    predicted: Floats

    @property
    def counts(self) -> Floats:
        return self.totals(np.ones(len(self.user)))

    def errors(self) -> tuple[Floats, float]:
        """The errors, and their unit: a power of two in which their squares neither overflow nor vanish."""
        halves = self.predicted / 2 - self.rating / 2
        unit = math.ldexp(0.5, math.frexp(abs(halves).max(initial=0))[1])
        return halves / unit * 2, unit


@dataclass(frozen=True)
class RankedBatch:
    """A row for each ranked item, by user and then by rank. Rows past k stay only if they tie with one inside."""

    conventions: Conventions
    judged: Judgements
    user: Ints
    item: Ints
    rank: Ints  # from 1
    rating: Floats  # NaN for an item that the user did not rate
    tie_start: Ints  # the first row of this row's tie; its own row unless ties are averaged
    train: Ratings | None = None  # what the recommender learnt from, where that is known

    @property
    def relevant(self) -> Flags:
        return self.rating >= self.conventions.threshold

    @property
    def relevant_count(self) -> Floats:
        return self.judged.totals(self.judged.rating >= self.conventions.threshold)

    @property
    def reachable(self) -> Floats:
        """What recall divides by."""
        return np.minimum(self.relevant_count, self.conventions.last_rank if self.conventions.capped else math.inf)

    @property
    def marks(self) -> Floats:
        """1 for a relevant row and 0 for another. The rows of a tie share theirs."""
        return self.tie_total(self.relevant) / self.tie_size

    @property
    def hits(self) -> Floats:
        return self.sum_to_k(self.marks)

    @property
    def length(self) -> Floats:
        """Of each user's top k. An empty list counts as one place, so that it scores 0."""
        return self.sum_to_k(np.ones(len(self.user))).clip(1)

    @property
    def places(self) -> Floats:
        """What precision divides by."""
        short = self.conventions.k is None or self.conventions.capped
        return self.length if short else np.full(self.judged.count, self.conventions.last_rank)

    @property
    def first_hit_chances(self) -> Floats:
        """A reader who has met no hit yet finds all of the tie's hits among its remaining places."""
        return np.minimum(1, self.tie_total(self.relevant) / (self.tie_size - self.tie_place))

    @property
    def tie_place(self) -> Ints:
        return np.arange(len(self.user)) - self.tie_start

    @property
    def tie_size(self) -> Ints:
        return np.bincount(self.tie_start)[self.tie_start]

    def tie_total(self, values: Floats | Flags) -> Floats:
        return totals(self.tie_start, values, len(values))[self.tie_start]

    def sum_to_k(self, terms: Floats) -> Floats:
        inside = self.rank <= self.conventions.last_rank
        return totals(self.user[inside], terms[inside], self.judged.count)

    def stops(self, stop: Floats) -> Floats:
        """The chance of stopping at each row, for a reader who, having reached it, stops with the chance `stop`."""
        passed_previous = np.where(self.rank == 1, 1, 1 - np.roll(stop, 1))
        reach: Floats = pd.Series(passed_previous).groupby(self.user, sort=False).cumprod().to_numpy()
        return reach * stop


def rank(
    user: Ints, item: Ints, score: Floats, rating: Floats, judged: Judgements, conventions: Conventions
) -> RankedBatch:
    keys = [-score, user]
    if conventions.ties in ("best", "worst"):
        worth = np.nan_to_num(rating, nan=-np.inf)
        keys.insert(0, -worth if conventions.ties == "best" else worth)
    order = np.lexsort(keys)
    user, score = user[order], score[order]
    position = places(user, judged.count) + 1

    opens_tie = np.ones(len(user), dtype=bool)
    if conventions.ties == "average":
        opens_tie[1:] = (user[1:] != user[:-1]) | (score[1:] != score[:-1])
    keep = position[_last_true(opens_tie)] <= conventions.last_rank
    order = order[keep]
    return RankedBatch(
        conventions, judged, user[keep], item[order], position[keep], rating[order], _last_true(opens_tie[keep])
    )


def _last_true(flags: Flags) -> Ints:
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), 0))


def one_list(actual: ArrayLike, predicted: ArrayLike | None, missed: ArrayLike = (), **conventions: Any) -> RankedBatch:
    """A caller's list, checked and made into a batch of one user. Without predictions, it is in rank order."""
    if predicted is None:
        predicted = np.arange(len(_numbers("actual", actual)), 0, -1)
    check_choice("gain", conventions.get("gain", "linear"), GAINS)
    check_choice("ties", conventions["ties"], TIES)
    pairs = one_user(actual, predicted)
    known = np.concatenate((pairs.rating, _numbers("missed", missed)))
    in_force = conventions_of_list(known, conventions)
    judged = Judgements(1, np.zeros(len(known), dtype=np.intp), known)
    return rank(pairs.user, np.arange(len(pairs.user)), pairs.predicted, pairs.rating, judged, in_force)


def conventions_of_list(ratings: ArrayLike, chosen: Mapping[str, Any]) -> Conventions:
    """Return the conventions for one list. Unless others are chosen, 1 is the top of a list of 0, 1 and -1."""
    is_binary = np.isin(ratings, (-1, 0, 1)).all() and np.any(ratings)
    conventions = dict(chosen)
    for name in ("threshold", "max_rating"):
        if conventions.get(name) is None:
            conventions[name] = 1 if is_binary else getattr(Conventions, name)
    return Conventions(**conventions)


def one_user(actual: ArrayLike, predicted: ArrayLike) -> Pairs:
    ratings, scores = _numbers("actual", actual), _numbers("predicted", predicted)
    if len(ratings) != len(scores):
        raise InputError(f"actual has {len(ratings)} values and predicted {len(scores)}. Give one of each per item.")
    if not len(ratings):
        raise InputError("actual and predicted are empty. Give at least one item.")
    return Pairs(1, np.zeros(len(ratings), dtype=np.intp), ratings, scores)


def _numbers(name: str, values: ArrayLike) -> Floats:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} is not a list of numbers ({error}). Give one number per item.") from None
    if array.ndim != 1:
        raise InputError(f"{name} has the shape {array.shape}. Give one flat list; evaluate() takes many users.")
    if len(bad := np.flatnonzero(~np.isfinite(array))):
        raise InputError(f"{name}[{bad[0]}] is {array[bad[0]]}. Give a finite number, or leave that item out.")
    return array
