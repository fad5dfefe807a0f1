"""Matrix factorisation, compiled with numba to be fast. `plain/factorization.py` has the equations.

It predicts a rating as the mean, plus the user's offset, the item's offset and the dot product of their vectors.
Training lowers the squared error, plus a penalty on each of those parts, by a small step for each rating in turn.

U has a row for each user, and V a row for each item. Column 0 holds the offset, and the other columns the vector.
"""

from collections.abc import Iterator
from typing import Self

import numpy as np

from recsys_core import limits
from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.jit import kernel
from recsys_core.messages import check_number
from recsys_core.recommenders.base import Model, ModelSpec, check_factors
from recsys_core.recommenders.plain import factorization as plain
from recsys_core.recommenders.plain.factorization import FIRST_RATE, LARGEST_Z, OFFSET_SLOWDOWN, START_DEVIATION

DEFAULT_FACTORS = 32
LARGEST_PENALTY = 10
EPOCHS = 30
FEW_RATINGS = 2_000
EPOCHS_ON_FEW_RATINGS = 60  # an epoch of few ratings has few steps


class MatrixFactorization(Model):
    """Predicts a rating from a learnt offset and a learnt vector for the user and for the item.

    With `factors=None`, a vector has 32 numbers, or as many as there is room for.
    """

    predicts_ratings = True

    def __init__(self, *, factors: int | None = None, penalty: float = 0.1, seed: int = 0) -> None:
        if factors is not None:
            check_number("factors", factors, 1, whole=True)
        check_number("penalty", penalty, 0, LARGEST_PENALTY)
        check_number("seed", seed, 0, whole=True)
        self.factors = factors
        self.penalty = float(penalty)
        self.seed = seed

    def fit(self, ratings: Ratings) -> Self:
        """Train from a new start, and return the model itself."""
        for _ in self.epochs(ratings):
            pass
        return self

    def epochs(self, ratings: Ratings) -> Iterator[float]:
        """Train from a new start, and yield the share of the work that is done after each epoch."""
        super().fit(ratings)
        # Ratings are learnt in standard deviations from their mean, so that one learning rate suits every scale.
        # They are clipped, since one wild rating would make the steps far too large.
        self._mean = ratings.values.mean()
        self._deviation = ratings.values.std() or 1  # it is 0 if all ratings are equal
        z = np.clip((ratings.values - self._mean) / self._deviation, -LARGEST_Z, LARGEST_Z)

        factors = self.factors
        if factors is None:
            most_that_fit = limits.FACTOR_CELLS // (len(ratings.users) + len(ratings.items))
            factors = min(DEFAULT_FACTORS, most_that_fit)
        check_factors(factors, ratings)
        rng = np.random.default_rng(self.seed)
        self._U = _random_start(ratings.user_counts, factors, rng)
        self._V = _random_start(ratings.item_counts, factors, rng)

        epochs = EPOCHS_ON_FEW_RATINGS if len(ratings) < FEW_RATINGS else EPOCHS
        for done in range(epochs):
            rate = FIRST_RATE * (1 - done / epochs)  # the learning rate falls towards 0
            order = rng.permutation(len(ratings))
            _epoch(order, ratings.user_index, ratings.item_index, z, self._U, self._V, rate, self.penalty)
            yield (done + 1) / epochs

    def _scores(self, users: Ints) -> Floats:
        user_offsets = self._U[users, :1]  # a column
        item_offsets = self._V[:, 0]  # a row
        dot_products = self._U[users, 1:] @ self._V[:, 1:].T
        return np.asarray(self._mean + self._deviation * (user_offsets + item_offsets + dot_products))


def _random_start(rating_counts: Ints, factors: int, rng: np.random.Generator) -> Floats:
    """Return U or V before training: offsets of 0, and small random vectors. A row with no ratings is all 0."""
    rows = rng.normal(0, START_DEVIATION, (len(rating_counts), 1 + factors))
    rows[:, 0] = 0
    rows[rating_counts == 0] = 0
    return rows


@kernel
def _epoch(order: Ints, user: Ints, item: Ints, z: Floats, U: Floats, V: Floats, rate: float, penalty: float) -> None:
    """Take one step of gradient descent for each rating, in the given order. U and V are changed in place.

    Rating n is by user[n], of item[n], and z[n] is its value in standard deviations from the mean. The offsets learn
    OFFSET_SLOWDOWN times more slowly than the vectors.
    """
    for n in order:
        p = U[user[n]]
        q = V[item[n]]
        error = z[n] - p[0] - q[0]
        for d in range(1, len(p)):
            error -= p[d] * q[d]

        p[0] += rate / OFFSET_SLOWDOWN * (error - penalty * p[0])
        q[0] += rate / OFFSET_SLOWDOWN * (error - penalty * q[0])
        for d in range(1, len(p)):
            old_p = p[d]
            old_q = q[d]
            p[d] = old_p + rate * (error * old_q - penalty * old_p)
            q[d] = old_q + rate * (error * old_p - penalty * old_q)


SPEC = ModelSpec(
    description="It predicts as “Bias” does, and adds the dot product of two learnt vectors.",
    make=lambda seed: MatrixFactorization(seed=seed),
    plain_file=plain.__file__,
    fast_file=__file__,
)
