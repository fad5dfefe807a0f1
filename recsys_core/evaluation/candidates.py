"""Which items a recommender has to choose among."""

import numpy as np

from recsys_core.arrays import Flags, Ints
from recsys_core.data import Ratings

NEGATIVES = 100
KINDS = {"unseen": "All unseen items", "sampled": f"Held-out + {NEGATIVES} sampled", "held-out": "Held-out items only"}


class Candidates:
    def __init__(self, train: Ratings, test: Ratings, seed: int) -> None:
        self._train, self._test, self._seed = train, test, seed
        self._negatives: dict[int, Ints] = {}  # drawn once, for all recommenders

    def allowed(self, users: Ints, kind: str) -> Flags:
        """A users-by-items mask, which always holds the held-out items."""
        allowed = np.full((len(users), len(self._train.items)), kind == "unseen")
        for row, user in zip(allowed, users.tolist()):
            row[self._train.rated_by(user)[0]] = False
            row[self._test.rated_by(user)[0]] = True
            if kind == "sampled":
                row[self._sample(user)] = True
        return allowed

    def _sample(self, user: int) -> Ints:
        if user not in self._negatives:
            unrated = np.ones(len(self._train.items), dtype=bool)
            unrated[self._train.rated_by(user)[0]] = unrated[self._test.rated_by(user)[0]] = False
            pool, rng = np.flatnonzero(unrated), np.random.default_rng([self._seed, 2, user])
            self._negatives[user] = rng.choice(pool, min(NEGATIVES, len(pool)), replace=False)
        return self._negatives[user]
