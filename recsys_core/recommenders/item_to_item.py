"""Helpers for the models that learn a weight for each pair of items: EASE and the two item-kNNs.

A table of items by items grows with the square of the catalogue. So these models keep only the most-rated items, and
work on a few rows at a time.
"""

import numpy as np

from recsys_core import limits
from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.messages import Note

BLOCK_ROWS = 250
SHARE_WORTH_A_NOTE = 0.1  # of all ratings


def interest(ratings: Ratings) -> Floats:
    """Return how much interest each rating shows.

    It is the stars squared, so that favourites stand out, and scaled so that a typical rating counts 1.
    """
    squares = ratings.scale.stars(ratings.values) ** 2
    typical = np.sqrt(np.mean(squares**2))
    if typical == 0:
        return squares
    return np.asarray(squares / typical)


def most_rated_items(ratings: Ratings) -> Ints:
    """Return as many items as a table of items by items has room for, the most rated first."""
    return np.argsort(-ratings.item_counts, kind="stable")[: limits.MODEL_SIDE]


def notes_on_left_out_items(kept_items: Ints, ratings: Ratings) -> list[Note]:
    """Return a note if the items that a model leaves out have enough ratings to matter, and otherwise no notes."""
    share_left_out = 1 - ratings.item_counts[kept_items].sum() / len(ratings)
    if share_left_out <= SHARE_WORTH_A_NOTE:
        return []
    sentence = (
        f"To save memory it knows only the {len(kept_items):,} most-rated items. "
        f"The rest have {share_left_out:.0%} of the ratings."
    )
    return [Note(sentence)]


def row_blocks(row_count: int) -> list[slice]:
    """Return slices that cover so many rows, a few at a time, so that no large matrix is ever copied whole."""
    return [slice(first, first + BLOCK_ROWS) for first in range(0, row_count, BLOCK_ROWS)]
