"""The ids of users and items, which are always text."""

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
        return str(int(cell)) if cell.is_integer() else "" if math.isnan(cell) else str(cell)
    if cell is None or cell is pd.NA or cell is pd.NaT:
        return ""
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def in_order_of_appearance(ids: ArrayLike) -> tuple[Ints, list[str]]:
    """Return each id's place among the different ids, and those ids in the order in which they first come."""
    index, used = pd.factorize(pd.Series(ids))
    return index.astype(np.int64, copy=False), list(map(as_text, used.tolist()))
