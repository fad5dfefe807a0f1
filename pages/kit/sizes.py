"""Measuring how much memory an object keeps alive, so that caches and visits can be kept within their limits.

`sys.getsizeof` counts only the object itself. `sizes` also follows every reference from it:

    total_bytes = sum(sizes(job).values())
"""

import gc
import sys
from types import FrameType, FunctionType, ModuleType

import numpy as np
import pandas as pd

# These are not followed, since everything else in the program could be reached through them.
_CODE_TYPES = (type, ModuleType, FunctionType, FrameType)
# There are too many of these to list one by one, so their bytes are added to those of the object that holds them.
_SMALL_TYPES: tuple[type, ...] = (str, int, float)


def sizes(root: object) -> dict[int, int]:
    """Return the bytes of each object that can be reached from `root`, by the object's id.

    With the ids, a caller who measures several roots can count what they share only once.
    """
    bytes_by_id: dict[int, int] = {}
    to_visit = [root]
    while to_visit:
        current = to_visit.pop()
        if id(current) in bytes_by_id or isinstance(current, _CODE_TYPES):
            continue
        size, children = _size_and_children(current)
        for child in children:
            if type(child) in _SMALL_TYPES:
                size += sys.getsizeof(child)
            else:
                to_visit.append(child)
        bytes_by_id[id(current)] = size
    return bytes_by_id


def _size_and_children(value: object) -> tuple[int, list[object]]:
    """Return the bytes of the object itself, and the objects that it holds and that those bytes leave out."""
    if isinstance(value, np.ndarray):
        # A view, such as a slice, has no data of its own. It keeps alive the whole array that it came from, its base.
        if isinstance(value.base, np.ndarray):
            return 0, [value.base]
        return value.nbytes, []
    if isinstance(value, pd.DataFrame | pd.Index):  # pandas counts their contents itself
        return sys.getsizeof(value), []
    children = gc.get_referents(value)  # all that it refers to directly, such as the elements of a list
    return sys.getsizeof(value), children
