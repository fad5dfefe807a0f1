"""Array types, and the arithmetic of many lists kept end to end in one flat array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def offsets(owner: Ints, count: int) -> Ints:
    """Where each owner's rows begin once the rows are sorted by owner, and where the last end."""
    return np.concatenate(([0], np.cumsum(np.bincount(owner, minlength=count))))


def places(sorted_owner: Ints, count: int) -> Ints:
    """Each row's place, from 0, among the rows of its owner."""
    return np.arange(len(sorted_owner)) - offsets(sorted_owner, count)[sorted_owner]


def totals(owner: Ints, values: Floats | Flags, count: int) -> Floats:
    return np.bincount(owner, weights=values, minlength=count).astype(float)


def ratio(above: Floats, below: Floats) -> Floats:
    """NaN where the denominator is 0."""
    return above / np.where(below == 0, np.nan, below)


def rows_of(start: Ints, owners: Ints) -> tuple[Ints, Ints]:
    """The rows of these owners, given `offsets`: for each, its owner's place in `owners`, and where it stands."""
    place = np.repeat(np.arange(len(owners)), start[owners + 1] - start[owners])
    return place, start[owners][place] + places(place, len(owners))
