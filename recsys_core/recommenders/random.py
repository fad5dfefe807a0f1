"""The level of chance."""

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.messages import check_number
from recsys_core.recommenders.base import Model, ModelSpec


class Random(Model):
    def __init__(self, seed: int = 0) -> None:
        check_number("seed", seed, 0, whole=True)
        self.seed = seed

    def _scores(self, users: Ints) -> Floats:
        scores = np.empty((len(users), len(self._train.items)))
        for row, user in zip(scores, users):  # a user's scores do not depend on who else is asked about
            np.random.default_rng([self.seed, 3, user]).random(out=row)
        return scores


SPEC = ModelSpec("A random number.", Random, __file__)
