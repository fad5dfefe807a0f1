"""The same list for everyone: the items with the most ratings, high or low."""

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.recommenders.base import Model, ModelSpec


class Popularity(Model):
    def _scores(self, users: Ints) -> Floats:
        return np.tile(self._train.item_counts.astype(float), (len(users), 1))


SPEC = ModelSpec("How many training ratings the item has.", lambda seed: Popularity(), __file__)
