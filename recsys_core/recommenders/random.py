"""Random: a baseline that shows how well a model does by chance alone.

Prediction

    score(u, i) = a random number between 0 and 1

There is nothing to learn. The same seed always gives the same scores.
"""

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.messages import check_number
from recsys_core.recommenders.base import Model, ModelSpec

STREAM = 3  # joins the seed, so that these numbers differ from others that are made from the same seed


class Random(Model):
    """Gives every item a random score."""

    def __init__(self, seed: int = 0) -> None:
        check_number("seed", seed, 0, whole=True)
        self.seed = seed

    def _scores(self, users: Ints) -> Floats:
        """Return a row for each user, with a score for each item."""
        item_count = len(self._train.items)
        scores = np.empty((len(users), item_count))
        for row, user in enumerate(users):
            # Each user has a generator of their own, so their scores do not depend on who else is asked about.
            generator = np.random.default_rng([self.seed, STREAM, user])
            scores[row] = generator.random(item_count)
        return scores


SPEC = ModelSpec(description="A baseline that gives every item a random score.", make=Random, plain_file=__file__)
