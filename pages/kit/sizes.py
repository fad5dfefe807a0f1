"""How much memory something keeps alive."""

import gc
import sys
from types import FrameType, FunctionType, ModuleType

import numpy as np
import pandas as pd

_CODE = (type, ModuleType, FunctionType, FrameType)  # through which everything else could be reached
_SMALL: tuple[type, ...] = (str, int, float)  # too many to tell apart, so they are charged to their holder


def sizes(thing: object) -> dict[int, int]:
    """The bytes of each object that `thing` leads to, by id. A view of an array leads to all of the array."""
    found, waiting = {}, [thing]
    while waiting:
        each = waiting.pop()
        if id(each) in found or isinstance(each, _CODE):
            continue
        if isinstance(each, np.ndarray):
            found[id(each)], parts = (0, [each.base]) if isinstance(each.base, np.ndarray) else (each.nbytes, [])
        else:
            counts_its_parts = isinstance(each, pd.DataFrame | pd.Index)
            found[id(each)], parts = sys.getsizeof(each), [] if counts_its_parts else gc.get_referents(each)
        found[id(each)] += sum(sys.getsizeof(part) for part in parts if type(part) in _SMALL)
        waiting += (part for part in parts if type(part) not in _SMALL)
    return found
