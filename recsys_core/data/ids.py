"""The ids of users and items. An id is always text, even if its file held a number."""

import math

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from recsys_core.arrays import Ints


def as_text(cell: object) -> str:
    """Return a cell as text, so that 7, 7.0 and "7" are one id, and "007" is another. A missing value is ""."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        if cell.is_integer():
            return str(int(cell))
        return "" if math.isnan(cell) else str(cell)
    is_missing = cell is None or cell is pd.NA or cell is pd.NaT  # pandas' missing value and missing time
    if is_missing:
        return ""
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return str(cell)


def in_order_of_appearance(ids: ArrayLike) -> tuple[Ints, list[str]]:
    """Return each id's place among the different ids, and those ids in the order in which they first come.

    ["Bob", "Ann", "Bob"] gives [0, 1, 0] and ["Bob", "Ann"].
    """
    index, different_ids = pd.factorize(pd.Series(ids))
    return index.astype(np.int64, copy=False), [as_text(cell) for cell in different_ids.tolist()]
