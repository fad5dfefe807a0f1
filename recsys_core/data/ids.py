"""The ids of users and items, which are always text."""

import math

import pandas as pd


def as_text(cell: object) -> str:
    """Return a cell as text, so that 7, 7.0 and "7" are one id, and "007" is another. A missing value is ""."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else "" if math.isnan(cell) else str(cell)
    if cell is None or cell is pd.NA or cell is pd.NaT:
        return ""
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
