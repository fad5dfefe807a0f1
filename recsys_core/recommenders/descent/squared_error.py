"""Training with squared error, compiled with numba to be fast. Read `../plain/squared_error.py` first.

Rating n is by user[n], of item[n]. Its target is the score that would predict it exactly: the rating minus the mean.
"""

import math

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.jit import kernel
from recsys_core.recommenders.base import ratings_per_user
from recsys_core.recommenders.descent.settings import Hyperparameters
from recsys_core.recommenders.plain.squared_error import START_DEVIATION


class SquaredErrorTrainer:
    """Holds one run's ratings and settings, and passes them to the compiled functions below."""

    dtype: type = np.float64

    @staticmethod
    def defaults(ratings: Ratings) -> Hyperparameters:
        """Return settings that suit these ratings. They were chosen on validation ratings: see docs/training.md."""
        penalty = round(1 / math.sqrt(ratings_per_user(ratings)), 2)  # users with few ratings need a stronger one
        return Hyperparameters(factors=32, learning_rate=0.01, regularization=penalty, tolerance=None, max_epochs=60)

    def __init__(self, ratings: Ratings, settings: Hyperparameters, rng: np.random.Generator) -> None:
        stars = ratings.scale.stars(ratings.values)
        self._target = stars - stars.mean()
        self._user = ratings.user_index.astype(np.int64)
        self._item = ratings.item_index.astype(np.int64)
        self._settings = settings
        self._rng = rng

    def random_factors(self, rows: int) -> Floats:
        """Return U or V before training."""
        return self._rng.normal(0, START_DEVIATION, (rows, self._settings.factors))

    def epoch(self, U: Floats, V: Floats, rate: float) -> None:
        """Train for one epoch. U and V are changed in place."""
        order = self._rng.permutation(len(self._target))
        epoch(order, self._user, self._item, self._target, U, V, rate, self._settings.regularization)

    def loss(self, U: Floats, V: Floats) -> float:
        """Return half of the squared errors, plus the penalty on large vectors, over all ratings."""
        return loss(self._user, self._item, self._target, U, V, self._settings.regularization)


@kernel
def epoch(
    order: Ints, user: Ints, item: Ints, target: Floats, U: Floats, V: Floats, rate: float, penalty: float
) -> None:
    """Take one step for each rating, in the given order. U and V are changed in place."""
    for n in order:
        u = user[n]
        i = item[n]
        error = target[n]
        for d in range(U.shape[1]):
            error -= U[u, d] * V[i, d]
        for d in range(U.shape[1]):
            user_factor = U[u, d]  # as it was before this step
            U[u, d] += rate * (error * V[i, d] - penalty * user_factor)
            V[i, d] += rate * (error * user_factor - penalty * V[i, d])


@kernel
def loss(user: Ints, item: Ints, target: Floats, U: Floats, V: Floats, penalty: float) -> float:
    """Return the sum of every rating's loss."""
    total = 0.0
    for n in range(len(target)):
        error = target[n]
        squared_lengths = 0.0
        for d in range(U.shape[1]):
            error -= U[user[n], d] * V[item[n], d]
            squared_lengths += U[user[n], d] ** 2 + V[item[n], d] ** 2
        total += error**2 / 2 + penalty / 2 * squared_lengths
    return total
