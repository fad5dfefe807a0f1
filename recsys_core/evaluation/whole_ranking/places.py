"""Where the held-out items stand in a model's ranking of all of a user's candidates.

A ranking of the whole catalogue is too large to keep for every user. R-precision and AUC need only these places.
For example, if u is an unrated item and H a held-out one, the ranking `u H u u H` is kept as:

    rank            2  5
    unrated_above   1  3
"""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints, offsets, places, totals
from recsys_core.data import Ratings
from recsys_core.jit import kernel


@dataclass(frozen=True)
class Places:
    """Where each held-out item stands among its user's candidates."""

    # These have a value for each held-out rating.
    score: Floats  # -inf if the model gave the item no score
    rank: Ints  # from 1, with equal scores in the tie order
    unrated_above: Ints  # how many unrated candidates score higher
    unrated_tied: Ints  # how many unrated candidates score the same

    # These have a value for each user.
    unrated_count: Ints  # how many candidates are not held out
    scored_count: Ints  # how many candidates have a score

    @classmethod
    def empty(cls, truth: Ratings) -> "Places":
        """Return places for these held-out ratings, to be filled in by `fill`."""
        rating_count = len(truth)
        user_count = len(truth.users)
        return cls(
            score=np.empty(rating_count),
            rank=np.zeros(rating_count, np.int32),
            unrated_above=np.zeros(rating_count, np.int32),
            unrated_tied=np.zeros(rating_count, np.int32),
            unrated_count=np.zeros(user_count, np.int32),
            scored_count=np.zeros(user_count, np.int32),
        )

    def fill(self, truth: Ratings, first_user: int, scores: Floats, unrated: Flags, tie_order: Ints) -> None:
        """Record the places for a block of users, which starts at `first_user`.

        `scores` and `unrated` have a row for each of those users and a column for each item. `unrated` marks the
        candidates that are not held out. Of two equal scores, the item with the lower `tie_order` goes first.
        """
        user_count = len(scores)
        block = slice(first_user, first_user + user_count)
        ratings = np.flatnonzero((truth.user_index >= block.start) & (truth.user_index < block.stop))
        user = truth.user_index[ratings] - first_user
        item = truth.item_index[ratings]

        # Sort these ratings by user, then by score from high to low, then by the tie order.
        # np.lexsort takes its keys in reverse.
        order = np.lexsort((tie_order[item], -scores[user, item], user))
        ratings = ratings[order]
        user = user[order]
        item = item[order]

        start = offsets(user, user_count)  # where each user's ratings begin
        unrated_before, unrated_higher, unrated_no_lower = _count_unrated(scores, unrated, tie_order, start, item)
        held_out_before = places(user, user_count)  # 0, 1, 2 and so on, starting again for each user
        self.score[ratings] = scores[user, item]
        self.rank[ratings] = 1 + unrated_before + held_out_before
        self.unrated_above[ratings] = unrated_higher
        self.unrated_tied[ratings] = unrated_no_lower - unrated_higher

        scored_unrated = np.sum(unrated & (scores > -np.inf), axis=1)
        scored_held_out = totals(user, self.score[ratings] > -np.inf, user_count)
        self.unrated_count[block] = unrated.sum(axis=1)
        self.scored_count[block] = scored_unrated + scored_held_out


@kernel
def _count_unrated(
    scores: Floats, unrated: Flags, tie_order: Ints, start: Ints, items: Ints
) -> tuple[Ints, Ints, Ints]:
    """Return, for each held-out item, how many unrated items rank before it, score higher, and score no lower.

    User u's held-out items are items[start[u]:start[u + 1]], best first. An unrated item that beats one of them also
    beats all that follow. So it is counted once, at the first that it beats, and a running sum does the rest.

    For example, in the ranking `u H u u H`, one unrated item first beats the first H, and two first beat the second.
    So `before_from` starts [1, 2], and its running sum [1, 3] is how many rank before each H.
    """
    before = np.zeros(len(items), np.int32)
    higher = np.zeros(len(items), np.int32)
    no_lower = np.zeros(len(items), np.int32)
    for user in range(len(scores)):
        first = start[user]
        end = start[user + 1]
        held_out = items[first:end]
        held_out_scores = scores[user][held_out]
        # Each has a spare place at the end, for the unrated items that beat no held-out item.
        before_from = np.zeros(len(held_out) + 1, np.int32)
        higher_from = np.zeros(len(held_out) + 1, np.int32)
        no_lower_from = np.zeros(len(held_out) + 1, np.int32)

        for item in range(scores.shape[1]):
            if not unrated[user, item]:
                continue
            score = scores[user, item]
            # The held-out items from tie_start up to tie_end have this very score. Usually there are none.
            tie_start = _count_higher(held_out_scores, score)
            tie_end = tie_start
            held_out_ahead = tie_start
            while tie_end < len(held_out) and held_out_scores[tie_end] == score:
                if tie_order[held_out[tie_end]] < tie_order[item]:
                    held_out_ahead += 1
                tie_end += 1
            before_from[held_out_ahead] += 1
            higher_from[tie_end] += 1
            no_lower_from[tie_start] += 1

        before[first:end] = np.cumsum(before_from)[:-1]
        higher[first:end] = np.cumsum(higher_from)[:-1]
        no_lower[first:end] = np.cumsum(no_lower_from)[:-1]
    return before, higher, no_lower


@kernel
def _count_higher(descending: Floats, score: float) -> int:
    """Return how many of the values, which are sorted from high to low, are above `score`. It is a binary search."""
    low = 0
    high = len(descending)
    while low < high:
        middle = (low + high) // 2
        if descending[middle] > score:
            low = middle + 1
        else:
            high = middle
    return low
