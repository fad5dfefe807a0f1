"""A trainer for xCLiMF that runs `plain.py`. It gives the same factors as the compiled one, and needs no compiling."""

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.recommenders.descent.settings import Hyperparameters
from recsys_core.recommenders.xclimf import plain
from recsys_core.recommenders.xclimf.original import OriginalTrainer


class PlainTrainer(OriginalTrainer):
    """It is hundreds of times slower, so it suits only a small matrix. It cannot leave out the pair term."""

    def __init__(self, ratings: Ratings, settings: Hyperparameters, rng: np.random.Generator) -> None:
        super().__init__(ratings, settings, rng)
        self._users: list[plain.UserRatings] = []
        for user in range(len(ratings.users)):
            items, values = ratings.rated_by(user)
            self._users.append((items, ratings.scale.relevance(values)))

    def epoch(self, U: Floats, V: Floats, rate: float) -> None:
        """Train for one epoch. U and V are changed in place."""
        with np.errstate(all="ignore"):  # numbers that overflow are reported as divergence
            for _update in plain.epoch(self._users, U, V, rate, self._settings.regularization):
                pass

    def loss(self, U: Floats, V: Floats) -> float:
        """Return -F plus the penalty on large vectors, over all users."""
        with np.errstate(all="ignore"):
            return float(plain.loss(self._users, U, V, self._settings.regularization))
