"""Checking the matrix and the cell that a notebook gives to `explain.neighbours`."""

from typing import Any

import pandas as pd

from recsys_core.experiments.neighbours.matrix import Position, RatingMatrix
from recsys_core.messages import InputError, check_number, quoted

LARGEST_RATING = 1e9  # in size


def read_matrix(matrix: Any) -> RatingMatrix:
    """Return a list of rows, an array or a frame as a rating matrix. None and NaN are missing ratings."""
    users: list[str] = []
    items: list[str] = []
    if isinstance(matrix, pd.DataFrame):
        users = _names(matrix.index)
        items = _names(matrix.columns)
        matrix = matrix.to_numpy(dtype=object)
    if not pd.api.types.is_list_like(matrix) or not all(pd.api.types.is_list_like(row) for row in matrix):
        raise InputError(f"matrix is {quoted(matrix)}. Give a list of rows, such as [[5, None], [3, 4]], or a frame.")

    rows = [_read_row(row, number) for number, row in enumerate(matrix, 1)]
    if not rows or not rows[0]:
        raise InputError("The matrix is empty. Give a row for each user, with a rating or None for each item.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            counts = f"Row {number} has {len(row)} cells, but row 1 has {len(rows[0])}."
            raise InputError(f"{counts} Write None for a missing rating.")
    return RatingMatrix.of(rows, users, items)


def _names(labels: pd.Index) -> list[str]:
    """Return a frame's labels as names. Its default labels count from 0, unlike our rows, so they give no names."""
    if list(labels) == list(range(len(labels))):
        return []
    return [str(label) for label in labels]


def _read_row(row: Any, number: int) -> list[float | None]:
    ratings: list[float | None] = []
    for column, cell in enumerate(row, 1):
        if pd.isna(cell) is True:  # for a list, `isna` returns a list
            ratings.append(None)
            continue
        if isinstance(cell, str):
            raise InputError(
                f"Row {number}, column {column} is the text {quoted(cell)}. "
                "Give numbers, with None for a missing rating. In a frame, put the users' names in the index."
            )
        check_number(f"Row {number}, column {column}", cell, -LARGEST_RATING, LARGEST_RATING)
        ratings.append(float(cell))
    return ratings


def read_cell(matrix: RatingMatrix, row: int, column: int) -> Position:
    """Return the position of the cell in this row and column, which count from 1."""
    check_number("row", row, 1, len(matrix.users), whole=True)
    check_number("column", column, 1, len(matrix.items), whole=True)
    return int(row) - 1, int(column) - 1
