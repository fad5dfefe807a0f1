"""Patterns in predictions that suggest that their order is not what it seems.

"Scores" of 1, 2, 3 for every user are probably ranks, where the lowest is the best. Items that are sorted by their id
are probably not sorted from best to worst. This module only finds such patterns. Its caller then asks the person.

An entry is one user, item and score. Its ids are stored as pandas categories: `entries.item.categories` are the
distinct item ids, and `entries.item.codes` gives the position among them of each entry's item. Users are the same.
"""

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.reading.layouts.base import Entries

MAX_VALUES_CHECKED = 1_000  # for being whole numbers or halves
MAX_FIRST_RANK = 1.5  # which two items get if they tie for the top

# How many rises, from one row to the next, are too many to be chance.
MIN_RISES = 8
MIN_RISES_IF_WHOLE_AND_GUESSED = 2


def are_sorted_by_id(entries: Entries) -> bool:
    """Return whether every user's items run up or down the alphabet or the numbers, which no ranking would."""
    ids = entries.item.categories.to_series()
    in_lower_case = ids.str.casefold()
    as_numbers = pd.to_numeric(ids, errors="coerce")  # NaN for an id that is not a number
    for sort_keys in (ids, in_lower_case, as_numbers):
        place_of_id = sort_keys.rank().to_numpy()
        changes = _changes_within_users(entries, place_of_id[entries.item.codes])
        is_monotonic = (changes > 0).all() or (changes < 0).all()
        if len(changes) > 0 and is_monotonic:
            return True
    return False


def always_rise(entries: Entries, is_column_guessed: bool) -> bool:
    """Return whether the scores rise down every user's rows, as ranks or distances would.

    `is_column_guessed` is True if no heading or switch calls them scores. If one does, only whole numbers are doubted.
    A few rises could be chance, so eight are needed, or two for whole numbers in a guessed column.
    """
    scores = entries.value
    are_whole = scores.min() >= 0 and _are_multiples(scores, of=1)
    if not is_column_guessed and not are_whole:  # real scores, which someone may simply have sorted upwards
        return False
    min_rises = MIN_RISES_IF_WHOLE_AND_GUESSED if are_whole and is_column_guessed else MIN_RISES
    changes = _changes_within_users(entries, scores)
    return len(changes) >= min_rises and bool((changes > 0).all())


def look_like_ranks(entries: Entries) -> bool:
    """Return whether each user's scores are 1, 2, 3 and so on, or the same from 0, in any order and with any ties.

    Scores that never rise down a user's rows, such as 3, 2, 1, do not count: the best is first, as with real scores.
    """
    scores = entries.value
    if not 0 <= scores.min() <= MAX_FIRST_RANK or not _are_multiples(scores, of=0.5):
        return False
    first_rank = min(scores.min(), 1)  # ranks may count from 0 or from 1
    scores_by_user = pd.Series(scores).groupby(entries.user.codes)
    for tie_method in ("min", "average"):  # a tie for second place gives 1, 2, 2, 4 or else 1, 2.5, 2.5, 4
        ranks = scores_by_user.rank(tie_method) - 1 + first_rank
        if (ranks == scores).all():
            return bool((_changes_within_users(entries, scores) > 0).any())
    return False


def _are_multiples(values: Floats, of: float) -> bool:
    """Return whether the first values are all multiples of a number, as 1.5 and 4 are of 0.5."""
    return not (values[:MAX_VALUES_CHECKED] % of).any()


def _changes_within_users(entries: Entries, values: Floats) -> Floats:
    """Return how much the values, one for each entry, change from each of a user's entries to the next."""
    changes = pd.Series(values).groupby(entries.user.codes).diff()
    return np.asarray(changes.dropna())
