"""Compiled loops that read a matrix of scores, users by items, without sorting its rows.

A catalogue has thousands of items, and only the first few of each row are wanted, so a sort would be far slower.

`@kernel` has numba compile a function to machine code, which makes plain loops fast.

Of two items with equal scores, the one with the lower number in `tie_order` goes first.
"""

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.jit import kernel


@kernel
def fill_top_lists(scores: Floats, allowed: Flags, tie_order: Ints, top_items: Ints, top_scores: Floats) -> None:
    """Write each user's best allowed items into `top_items`, and their scores into `top_scores`, best first.

    `top_scores` must start full of -inf. An item with the score -inf is never listed. This is an insertion sort into
    a short list, and it is quick because nearly every item fails the first comparison.
    """
    last = top_items.shape[1] - 1
    for user in range(len(scores)):
        lowest_listed = -np.inf
        for item in range(scores.shape[1]):
            score = scores[user, item]
            can_enter = score >= lowest_listed and allowed[user, item] and score > -np.inf
            if not can_enter:
                continue

            # Start just past the end of the list, and move up past every item that this one beats.
            place = last + 1
            while place > 0:
                item_above = top_items[user, place - 1]
                score_above = top_scores[user, place - 1]
                wins_tie = score == score_above and tie_order[item] < tie_order[item_above]
                if not (score > score_above or wins_tie):
                    break
                if place <= last:  # otherwise the beaten item drops off the list
                    top_items[user, place] = item_above
                    top_scores[user, place] = score_above
                place -= 1

            if place <= last:
                top_items[user, place] = item
                top_scores[user, place] = score
                lowest_listed = top_scores[user, last]


@kernel
def fill_ranks(scores: Floats, unrated: Flags, tie_order: Ints, targets: Ints, ranks: Ints) -> None:
    """Write into `ranks` the rank, from 1, of each user's target item among the items that they never rated."""
    for user in range(len(scores)):
        target_score = scores[user, targets[user]]
        target_tie_order = tie_order[targets[user]]
        ahead = 0
        for item in range(scores.shape[1]):
            if unrated[user, item]:
                score = scores[user, item]
                wins_tie = score == target_score and tie_order[item] < target_tie_order
                if score > target_score or wins_tie:
                    ahead += 1
        ranks[user] = 1 + ahead
