"""Bayesian personalised ranking (BPR), compiled with numba to be fast. Read `plain/bpr.py` first.

    model = BPR().fit(ratings)
    model.recommend("Ann")

A pair is an item that a user liked, and a rival: any item that they did not like.
"""

import math
from typing import NamedTuple

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints, offsets
from recsys_core.data import Ratings, Scale
from recsys_core.jit import kernel
from recsys_core.recommenders.base import ModelSpec
from recsys_core.recommenders.descent.budget import check_memory
from recsys_core.recommenders.descent.model import DescentModel
from recsys_core.recommenders.descent.settings import Hyperparameters, checked_choices
from recsys_core.recommenders.plain import bpr as plain

MIDDLE_STAR = 2.5  # a rating above this is a like
FEW_ITEMS = 20  # with no more items than this, the loss counts every pair

# These were chosen on validation ratings, by benchmarks/tuning.py.
EPOCHS = 100
DEFAULTS = Hyperparameters(factors=128, learning_rate=0.02, regularization=0.01, tolerance=None, max_epochs=EPOCHS)


class BPR(DescentModel):
    """Learns a vector for each user and item, so that a liked item gets a higher dot product than any other.

    After `fit`: `user_factors`, `item_factors`, `losses` and `status`.
    """

    def __init__(
        self,
        *,
        factors: int = DEFAULTS.factors,
        learning_rate: float = DEFAULTS.learning_rate,
        regularization: float = DEFAULTS.regularization,
        max_epochs: int = EPOCHS,
        seed: int = 0,
    ) -> None:
        chosen = checked_choices(
            factors=factors, learning_rate=learning_rate, regularization=regularization, max_epochs=max_epochs
        )
        super().__init__(BPRTrainer, chosen, seed)


class Likes(NamedTuple):
    """Every like, by user and then by item. User u has the entries from start[u] up to start[u + 1]."""

    start: Ints
    user: Ints
    item: Ints


def is_like(values: Floats, scale: Scale) -> Flags:
    """Return which ratings are in the upper half of the scale, or are relevant, as any count of plays is."""
    return (scale.stars(values) > MIDDLE_STAR) | (values >= scale.threshold)


def likes_in(ratings: Ratings) -> Likes:
    is_liked = is_like(ratings.values, ratings.scale)
    user = ratings.user_index[is_liked].astype(np.int64)
    item = ratings.item_index[is_liked].astype(np.int64)
    order = np.lexsort((item, user))  # which takes its keys in reverse
    return Likes(offsets(user, len(ratings.users)), user[order], item[order])


class BPRTrainer:
    """Holds one run's likes and settings, and passes them to the compiled functions below."""

    dtype: type = np.float64

    @staticmethod
    def defaults(ratings: Ratings) -> Hyperparameters:
        """Return settings that suit most ratings."""
        return DEFAULTS

    def __init__(self, ratings: Ratings, settings: Hyperparameters, rng: np.random.Generator) -> None:
        self._likes = likes_in(ratings)
        self._item_count = len(ratings.items)
        self._settings = settings
        self._rng = rng

        # The loss is always measured on the same rivals, so that it moves only when the factors do.
        like_count = len(self._likes.item)
        if self._item_count <= FEW_ITEMS:
            self._loss_rivals = np.tile(np.arange(self._item_count), (like_count, 1))
        else:
            (own_rng,) = rng.spawn(1)  # a generator of its own leaves the random numbers of training as they are
            self._loss_rivals = own_rng.integers(self._item_count, size=(like_count, 1))

    def random_factors(self, rows: int) -> Floats:
        """Return U or V before training."""
        return self._rng.normal(0, plain.START_DEVIATION, (rows, self._settings.factors)).astype(self.dtype)

    def epoch(self, U: Floats, V: Floats, rate: float) -> None:
        """Train for one epoch. U and V are changed in place."""
        like_count = len(self._likes.item)
        order = self._rng.permutation(like_count)
        rivals = self._rng.integers(self._item_count, size=like_count)
        epoch(self._likes, order, rivals, U, V, rate, self._settings.regularization)

    def loss(self, U: Floats, V: Floats) -> float:
        """Return the loss that the pairs of one epoch are expected to have."""
        return loss(self._likes, self._loss_rivals, U, V, self._settings.regularization)


@kernel
def epoch(likes: Likes, order: Ints, rivals: Ints, U: Floats, V: Floats, rate: float, penalty: float) -> None:
    """Take one step for each like, in the given order, each against the next of the rivals."""
    for step in range(len(order)):
        u = likes.user[order[step]]
        if _is_liked(likes, u, rivals[step]):
            continue
        user = U[u]
        liked = V[likes.item[order[step]]]
        rival = V[rivals[step]]
        s = 1 / (1 + math.exp(_gap(user, liked, rival)))  # sigmoid(f_j - f_i)
        for d in range(len(user)):
            user_factor = user[d]  # as it was before this step
            user[d] += rate * (s * (liked[d] - rival[d]) - penalty * user_factor)
            liked[d] += rate * (s * user_factor - penalty * liked[d])
            rival[d] += rate * (-s * user_factor - penalty * rival[d])


@kernel
def loss(likes: Likes, rivals: Ints, U: Floats, V: Floats, penalty: float) -> float:
    """Return the sum over the likes of the mean loss against that like's row of `rivals`. A liked rival adds 0."""
    total = 0.0
    for n in range(len(likes.item)):
        user = U[likes.user[n]]
        liked = V[likes.item[n]]
        for j in rivals[n]:
            if _is_liked(likes, likes.user[n], j):
                continue
            gap = _gap(user, liked, V[j])
            total += max(-gap, 0.0) + math.log1p(math.exp(-abs(gap)))  # -log sigmoid(gap), which cannot overflow
            for d in range(len(user)):
                total += penalty / 2 * (user[d] ** 2 + liked[d] ** 2 + V[j, d] ** 2)
    return float(total / rivals.shape[1])


@kernel
def _gap(user: Floats, liked: Floats, rival: Floats) -> float:
    """Return f_i - f_j: the liked item's score minus the rival's."""
    gap = 0.0
    for d in range(len(user)):
        gap += user[d] * (liked[d] - rival[d])
    return gap


@kernel
def _is_liked(likes: Likes, user: int, item: int) -> bool:
    """Return whether the user liked the item. Their items are sorted, so a binary search finds it."""
    low = likes.start[user]
    high = likes.start[user + 1]
    while low < high:
        middle = (low + high) // 2
        if likes.item[middle] == item:
            return True
        if likes.item[middle] < item:
            low = middle + 1
        else:
            high = middle
    return False


SPEC = ModelSpec(
    description=(
        "Bayesian personalised ranking: 128 factors that are trained to rank a liked item above a random item."
    ),
    make=lambda seed: BPR(seed=seed),
    plain_file=plain.__file__,
    fast_file=__file__,
    check_size=lambda train: check_memory(train, DEFAULTS.factors),
)
