"""Making a table of a pandas frame, or of a format that has named columns as a frame does, such as JSON."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from recsys_core.messages import InputError
from recsys_core.reading import headings
from recsys_core.reading.cells import Cells
from recsys_core.reading.table import RawTable, check_size, table_of

MIN_NUMBERED_COLUMNS = 5  # with so many columns that are all headed by numbers, a frame is a matrix


@dataclass(frozen=True)
class LeanFrame:
    """The parts of a frame. Unlike those of a pandas frame, its columns may be CodedCells, which take less room."""

    names: list[object]
    columns: list[Cells]
    index: pd.Index

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Self:
        # A column with a type of its own, such as dates, stays a pandas array, so that it keeps that type.
        columns = [column.to_numpy() if column.dtype == object else column.array for _, column in frame.items()]
        return cls(list(frame.columns), columns, frame.index)


def as_table(frame: LeanFrame) -> RawTable:
    """Return the table in a frame. An index that holds data becomes a column, as it would in the frame's CSV file."""
    names = [_heading(name) for name in frame.names]
    columns = frame.columns
    index = frame.index
    if _index_holds_data(frame, names):
        # An index can have several levels, such as user and item. Each becomes a column, unless one has its name.
        levels = [level for level in range(index.nlevels) if index.names[level] not in names]
        names = [str(index.names[level] or "") for level in levels] + names
        columns = [index.get_level_values(level).to_numpy() for level in levels] + columns
    if len(index) == 0 or not frame.columns:
        raise InputError("The table has no rows. Give at least one row, with a user, an item and a rating or score.")
    check_size(len(index))
    return table_of(columns, names, place=lambda row: f"Row {index[row]}")


def _heading(name: object) -> str:
    """Return the name of a frame's column as text. Of a name with several levels, such as a pivot's, take the last."""
    return str(name[-1] if isinstance(name, tuple) else name)


def _index_holds_data(frame: LeanFrame, names: list[str]) -> bool:
    """Return whether a frame's index holds ids, and does not merely number the rows. `names` are the headings."""
    if any(frame.index.names):  # someone gave the index a name, such as "user"
        return True
    if headings.roles_named_in(names) or headings.find("user", names) is not None:  # the columns hold the ids
        return False
    if frame.index.dtype.kind not in "iu":  # "i" and "u" are numpy's letters for integers, and "f" is for floats
        return True
    # An index of integers holds ids only if the frame is a matrix.
    holds_only_floats = all(column.dtype.kind == "f" for column in frame.columns)
    has_numbered_columns = len(names) >= MIN_NUMBERED_COLUMNS and all(name.isdecimal() for name in names)
    return holds_only_floats or has_numbered_columns
