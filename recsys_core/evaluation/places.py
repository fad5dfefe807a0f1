"""Where the held-out items stand in a recommender's ranking of all candidates.

A ranking of the whole catalogue is too large to keep for every user. R-precision and AUC need only these places.
"""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints, offsets, places, totals
from recsys_core.data import Ratings
from recsys_core.jit import kernel


@dataclass(frozen=True)
class Places:
    """Where each held-out item stands among its user's candidates. An item with no score has the score -inf."""

    score: Floats
    rank: Ints  # from 1, with equal scores in the seeded order
    unrated_above: Ints
    unrated_tied: Ints
    unrated: Ints  # for each user, the candidates that are not held out
    scored: Ints  # for each user, the candidates that have a score

    @classmethod
    def empty(cls, truth: Ratings) -> "Places":
        for_ratings = (np.zeros(len(truth), np.int32) for _ in range(3))
        for_users = (np.zeros(len(truth.users), np.int32) for _ in range(2))
        return cls(np.empty(len(truth)), *for_ratings, *for_users)

    def fill(self, truth: Ratings, first: int, scores: Floats, unrated: Flags, shuffle: Ints) -> None:
        """Record a block of users, from the user `first` on. `unrated` marks their other candidates."""
        block = slice(first, first + len(scores))
        rows = np.flatnonzero((truth.user_index >= block.start) & (truth.user_index < block.stop))
        user, item = truth.user_index[rows] - first, truth.item_index[rows]
        order = np.lexsort((shuffle[item], -scores[user, item], user))
        rows, user, item = rows[order], user[order], item[order]
        start = offsets(user, len(scores))
        before, above, not_beneath = _count_unrated(scores, unrated, shuffle, start, item)

        self.score[rows] = scores[user, item]
        self.rank[rows] = 1 + before + places(user, len(scores))
        self.unrated_above[rows] = above
        self.unrated_tied[rows] = not_beneath - above
        self.unrated[block] = unrated.sum(axis=1)
        held_out_scored = totals(user, self.score[rows] > -np.inf, len(scores))
        self.scored[block] = np.sum(unrated & (scores > -np.inf), axis=1) + held_out_scored


@kernel
def _count_unrated(scores: Floats, unrated: Flags, shuffle: Ints, start: Ints, item: Ints) -> Ints:
    """Return, for each held-out item, how many unrated ones come before it, score higher, and score no lower.

    User u's held-out items are item[start[u]:start[u + 1]], best first.
    """
    counts = np.zeros((3, len(item)), np.int32)
    for user in range(len(scores)):
        own = item[start[user] : start[user + 1]]
        own_scores = scores[user][own]
        landed = np.zeros((3, len(own) + 1), np.int32)  # just before each of them
        for j in range(scores.shape[1]):
            if not unrated[user, j]:
                continue
            score = scores[user, j]
            higher, end = 0, len(own)
            while higher < end:  # a binary search for how many held-out items score higher
                middle = (higher + end) // 2
                if own_scores[middle] > score:
                    higher = middle + 1
                else:
                    end = middle
            no_lower = luckier = higher
            while no_lower < len(own) and own_scores[no_lower] == score:
                luckier += shuffle[own[no_lower]] < shuffle[j]
                no_lower += 1
            landed[0, luckier] += 1
            landed[1, no_lower] += 1
            landed[2, higher] += 1
        for kind in range(3):
            counts[kind, start[user] : start[user + 1]] = np.cumsum(landed[kind])[:-1]
    return counts
