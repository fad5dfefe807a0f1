"""A table as a CSV file that is safe to open in a spreadsheet.

A spreadsheet runs a cell such as =1+1 as a formula. Labels come from users, so such a cell is written as '=1+1,
which a spreadsheet keeps as text.
"""

import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@")


def to_csv(frame: pd.DataFrame) -> bytes:
    """Return the bytes of the CSV file. Columns of numbers are written as they are."""
    safe_frame = frame.rename(columns=_escape_formula)
    for column in safe_frame.select_dtypes(exclude="number"):
        safe_frame[column] = safe_frame[column].map(_escape_formula)
    text: str = safe_frame.to_csv(index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig")  # this starts with a byte order mark, which makes Excel read it as UTF-8


def _escape_formula(cell: object) -> object:
    if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS):
        return f"'{cell}"
    return cell
