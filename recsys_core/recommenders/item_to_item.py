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
    typical = np.sqrt(np.mean(squares**2))  # their root mean square
    if typical == 0:
        return squares
    return np.asarray(squares / typical)


def most_rated_items(ratings: Ratings) -> Ints:
    """Return the indices of the most-rated items, most rated first. MODEL_SIDE, a few thousand, limits how many."""
    return np.argsort(-ratings.item_counts, kind="stable")[: limits.MODEL_SIDE]


def notes_on_left_out(limit_in_words: str, ratings_kept: int, ratings: Ratings) -> list[Note]:
    """Return a note if a model's limit leaves out enough ratings to matter, and otherwise no notes."""
    share_left_out = 1 - ratings_kept / len(ratings)
    if share_left_out <= SHARE_WORTH_A_NOTE:
        return []
    return [Note(f"{limit_in_words} The others have {share_left_out:.0%} of the ratings.")]


def notes_on_left_out_items(kept_items: Ints, ratings: Ratings) -> list[Note]:
    limit = f"To save memory, this model uses only the {len(kept_items):,} most-rated items."
    return notes_on_left_out(limit, ratings.item_counts[kept_items].sum(), ratings)


def row_blocks(row_count: int) -> list[slice]:
    """Return slices that cover all the rows a block at a time, so that no large matrix is ever copied whole.

    For 600 rows they are 0:250, 250:500 and 500:750.
    """
    return [slice(first, first + BLOCK_ROWS) for first in range(0, row_count, BLOCK_ROWS)]
