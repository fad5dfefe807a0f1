"""A user's candidates: the items that a recommender has to choose among when it makes that user's list.

There are three kinds. The fewer the candidates, the easier it is to put the held-out items at the top.

- "unseen": every item that the user did not rate in training.
- "sampled": the user's held-out items, and a random sample of the items that they never rated (the negatives).
- "held-out": the user's held-out items only.
"""

import numpy as np

from recsys_core.arrays import Flags, Ints, rows_of
from recsys_core.data import Ratings

NEGATIVES = 100  # how many are sampled for each user
# Predictions that cover at least this share of the items count as a ranking of the whole catalogue, and not as a top
# list. The share is below 1 since a whole ranking may leave out the training items.
WHOLE_CATALOGUE = 0.75
# The kinds of candidates, with their labels.
KINDS = {"unseen": "All unseen items", "sampled": f"Test items + {NEGATIVES} sampled", "held-out": "Test items only"}

_NEGATIVES_STREAM = 2  # joins the seed, so that the negatives are independent of other random choices


class Candidates:
    """The candidates of every user in one split. Users and items are given by their indices."""

    def __init__(self, train: Ratings, test: Ratings, seed: int) -> None:
        self._train = train
        self._test = test
        self._seed = seed
        # A split never overlaps, but a caller's own validation ratings may also be among the training ratings.
        self._has_overlap = _share_a_pair(train, test)
        self._negatives_by_user: dict[int, Ints] = {}  # sampled once, for all recommenders

    def allowed(self, users: Ints, kind: str) -> Flags:
        """Return a users-by-items matrix that is True for each candidate of this kind.

        A held-out item is always a candidate, even if the user also rated it in training.
        """
        shape = (len(users), len(self._train.items))
        if kind == "unseen":
            allowed = np.ones(shape, dtype=bool)
            allowed[_rated_cells(self._train, users)] = False
            if self._has_overlap:
                allowed[_rated_cells(self._test, users)] = True
            return allowed

        allowed = np.zeros(shape, dtype=bool)
        allowed[_rated_cells(self._test, users)] = True
        if kind == "sampled":
            for row, user in enumerate(users.tolist()):
                allowed[row, self._negatives(user)] = True
        return allowed

    def unrated(self, users: Ints) -> Flags:
        """Return a users-by-items matrix that is True where there is neither a training nor a held-out rating."""
        return self.allowed(users, "unseen") & ~self.allowed(users, "held-out")

    def counts(self, users: Ints, kind: str) -> Ints:
        """Return how many candidates each of these users has."""
        unseen = len(self._train.items) - self._train.user_counts[users]
        held_out = self._test.user_counts[users]
        if kind == "unseen":
            return unseen
        if kind == "sampled":
            return np.minimum(unseen, held_out + NEGATIVES)
        return held_out

    def _negatives(self, user: int) -> Ints:
        """Return the sample of the items that this user never rated."""
        if user not in self._negatives_by_user:
            is_unrated = np.ones(len(self._train.items), dtype=bool)
            for ratings in (self._train, self._test):
                rated_items, _ = ratings.rated_by(user)
                is_unrated[rated_items] = False
            unrated_items = np.flatnonzero(is_unrated)
            sample_size = min(NEGATIVES, len(unrated_items))
            # Each user has a generator of their own, so their sample does not depend on who was sampled before.
            rng = np.random.default_rng([self._seed, _NEGATIVES_STREAM, user])
            self._negatives_by_user[user] = rng.choice(unrated_items, sample_size, replace=False)
        return self._negatives_by_user[user]


def _share_a_pair(train: Ratings, test: Ratings) -> bool:
    """Return whether some user has rated the same item in both sets."""
    item_count = len(train.items)
    # One number for each (user, item) pair.
    train_pairs = train.user_index * item_count + train.item_index
    test_pairs = test.user_index * item_count + test.item_index
    return bool(np.isin(train_pairs, test_pairs, assume_unique=True).any())


def _rated_cells(ratings: Ratings, users: Ints) -> tuple[Ints, Ints]:
    """Return the rows and the columns of these users' ratings, in a matrix with a row for each of `users`.

    If users is [5, 9], user 5 rated items 2 and 4, and user 9 rated item 2, the result is ([0, 0, 1], [2, 4, 2]).
    """
    rows, positions = rows_of(ratings.by_user.start, users)
    return rows, ratings.by_user.item[positions]
