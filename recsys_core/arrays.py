"""Short names for numpy's array types, and arithmetic on many groups of rows that are kept in one flat array.

A group is usually the ratings of one user. numpy is fast on one long array and slow on many short ones, so each row
carries the number of its group. If user 0 has two ratings, user 1 none and user 2 three:

    group                = [0, 0, 2, 2, 2]
    offsets(group, 3)   -> [0, 2, 2, 5]
    places(group, 3)    -> [0, 1, 0, 1, 2]
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def offsets(group: Ints, group_count: int) -> Ints:
    """Return the row at which each group starts once the rows are sorted by group, and then where the last one ends."""
    sizes = np.bincount(group, minlength=group_count)
    return np.concatenate(([0], np.cumsum(sizes)))


def places(sorted_group: Ints, group_count: int) -> Ints:
    """Return each row's place, from 0, within its group. The rows must be sorted by group."""
    start_of_own_group = offsets(sorted_group, group_count)[sorted_group]
    return np.arange(len(sorted_group)) - start_of_own_group


def totals(group: Ints, values: Floats | Flags, group_count: int) -> Floats:
    """Return the sum of the values in each group. For flags, that is how many are True.

    The groups [0, 0, 2] with the values [5, 3, 4] give [8, 0, 4].
    """
    return np.bincount(group, weights=values, minlength=group_count).astype(float)


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    """Return the quotients, with NaN where the denominator is 0."""
    return numerator / np.where(denominator == 0, np.nan, denominator)


def rows_of(start: Ints, groups: Ints) -> tuple[Ints, Ints]:
    """Return two arrays about the rows of the chosen groups: which chosen group each row is in, and its row number.

    `start` is the result of `offsets`. With the start [0, 2, 2, 5], group 2 has the rows 2, 3, 4, and group 0 has the
    rows 0, 1. So the groups [2, 0] give [0, 0, 0, 1, 1], which are places in `groups`, and the rows [2, 3, 4, 0, 1].
    """
    first_rows = start[groups]
    sizes = start[groups + 1] - first_rows
    place_of_group = np.repeat(np.arange(len(groups)), sizes)
    rows = first_rows[place_of_group] + places(place_of_group, len(groups))
    return place_of_group, rows
