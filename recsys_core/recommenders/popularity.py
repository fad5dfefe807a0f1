"""Popularity: the same list for everyone, with the most-rated items first.

Prediction

    score(u, i) = the number of training ratings of item i

A low rating counts as much as a high one. The user u plays no part, and there is nothing to learn.
"""

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.recommenders.base import Model, ModelSpec


class Popularity(Model):
    """Scores an item by how many ratings it has."""

    def _scores(self, users: Ints) -> Floats:
        """Return a row for each user, with a score for each item. All rows are the same."""
        scores = np.empty((len(users), len(self._train.items)))
        scores[:] = self._train.item_counts
        return scores


SPEC = ModelSpec(
    description="A baseline that recommends the items with the most training ratings to every user.",
    make=lambda seed: Popularity(),
    plain_file=__file__,
)
