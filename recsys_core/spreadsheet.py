"""CSV that is safe to open in a spreadsheet."""

import pandas as pd


def to_csv(frame: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. The BOM makes Excel read UTF-8."""
    safe = frame.rename(columns=_inert)
    for column in safe.select_dtypes(exclude="number"):
        safe[column] = safe[column].map(_inert)
    text: str = safe.to_csv(index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig")


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
