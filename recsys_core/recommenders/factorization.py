"""Predicts a rating as the mean + the user's offset + the item's offset + the dot product of their vectors.

It lowers the squared error, plus a penalty on each of those parts, by a small step for each rating in turn.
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


class MatrixFactorization(Model):
    predicts_ratings = True

    def __init__(self, *, factors: int | None = None, penalty: float = 0.1, seed: int = 0) -> None:
        """None takes 32 factors, or as many as there is room for."""
        check_number("factors", 1 if factors is None else factors, 1, whole=True)
        check_number("penalty", penalty, 0, 10)
        check_number("seed", seed, 0, whole=True)
        self.factors, self.penalty, self.seed = factors, float(penalty), seed

    def fit(self, ratings: Ratings) -> Self:
        for _ in self.epochs(ratings):
            pass
        return self

    def epochs(self, ratings: Ratings) -> Iterator[float]:
        """Trains afresh, yielding the share done."""
        super().fit(ratings)
        # In standard deviations, so that one rate suits every scale. A wild rating would throw the steps off.
        self._mean, self._spread = ratings.values.mean(), ratings.values.std() or 1
        target = np.clip((ratings.values - self._mean) / self._spread, -4, 4)

        sizes, rng = (len(ratings.users), len(ratings.items)), np.random.default_rng(self.seed)
        factors = self.factors or min(32, limits.FACTOR_CELLS // sum(sizes))
        check_factors(factors, ratings)
        self._U, self._V = U, V = [rng.normal(0, 0.02, (size, 1 + factors)) for size in sizes]
        U[:, 0] = V[:, 0] = U[ratings.user_counts == 0] = V[ratings.item_counts == 0] = 0  # column 0 is the offset

        epochs = 60 if len(ratings) < 2_000 else 30  # few ratings give few steps
        for done in range(epochs):
            rate = 0.05 * (1 - done / epochs)
            epoch(
                rng.permutation(len(target)), ratings.user_index, ratings.item_index, target, U, V, rate, self.penalty
            )
            yield (done + 1) / epochs

    def _scores(self, users: Ints) -> Floats:
        U, V = self._U[users], self._V
        return np.asarray(self._mean + self._spread * (U[:, :1] + V[:, 0] + U[:, 1:] @ V[:, 1:].T))


@kernel
def epoch(
    order: Ints, user: Ints, item: Ints, target: Floats, U: Floats, V: Floats, rate: float, penalty: float
) -> None:
    for n in order:
        u, v = U[user[n]], V[item[n]]
        error = target[n] - u[0] - v[0]
        for d in range(1, len(u)):
            error -= u[d] * v[d]
        u[0] += rate / 5 * (error - penalty * u[0])  # slowly, so that one rating moves an offset only a little
        v[0] += rate / 5 * (error - penalty * v[0])
        for d in range(1, len(u)):
            u[d], v[d] = u[d] + rate * (error * v[d] - penalty * u[d]), v[d] + rate * (error * u[d] - penalty * v[d])


ABOUT = "A predicted rating: the mean, two offsets, and the dot product of a learnt vector for the user and the item."
SPEC = ModelSpec(ABOUT, lambda seed: MatrixFactorization(seed=seed), __file__)
