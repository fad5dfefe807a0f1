"""Which items a recommender has to choose among."""

import numpy as np

from recsys_core.arrays import Flags, Ints, rows_of
from recsys_core.data import Ratings

NEGATIVES = 100
WHOLE_CATALOGUE = 0.75  # scores for this share of the items are no top list, though training items may be left out
KINDS = {"unseen": "All unseen items", "sampled": f"Held-out + {NEGATIVES} sampled", "held-out": "Held-out items only"}


class Candidates:
    def __init__(self, train: Ratings, test: Ratings, seed: int) -> None:
        self._train, self._test, self._seed = train, test, seed
        pairs = [each.user_index * len(train.items) + each.item_index for each in (train, test)]
        self._overlap = np.isin(pairs[0], pairs[1], assume_unique=True).any()  # as a caller's validation ratings may
        self._negatives: dict[int, Ints] = {}  # drawn once, for all recommenders

    def allowed(self, users: Ints, kind: str) -> Flags:
        """A users-by-items mask, which always holds the held-out items."""
        allowed = np.full((len(users), len(self._train.items)), kind == "unseen")
        marks = [(self._train, False), (self._test, True)]
        for ratings, is_allowed in marks[:1] if kind == "unseen" and not self._overlap else marks:
            row, theirs = rows_of(ratings.by_user.start, users)
            allowed[row, ratings.by_user.item[theirs]] = is_allowed
        if kind == "sampled":
            for mask, user in zip(allowed, users.tolist()):
                mask[self._sample(user)] = True
        return allowed

    def unrated(self, users: Ints) -> Flags:
        return self.allowed(users, "unseen") & ~self.allowed(users, "held-out")

    def counts(self, users: Ints, kind: str) -> Ints:
        unseen, held_out = len(self._train.items) - self._train.user_counts[users], self._test.user_counts[users]
        return {"unseen": unseen, "sampled": np.minimum(unseen, held_out + NEGATIVES), "held-out": held_out}[kind]

    def _sample(self, user: int) -> Ints:
        if user not in self._negatives:
            unrated = np.ones(len(self._train.items), dtype=bool)
            unrated[self._train.rated_by(user)[0]] = unrated[self._test.rated_by(user)[0]] = False
            pool, rng = np.flatnonzero(unrated), np.random.default_rng([self._seed, 2, user])
            self._negatives[user] = rng.choice(pool, min(NEGATIVES, len(pool)), replace=False)
        return self._negatives[user]
