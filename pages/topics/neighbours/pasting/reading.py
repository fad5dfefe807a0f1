"""Reading a matrix from a pasted text, or from the rows of a link."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from pages.kit.board import asking
from pages.topics.neighbours.pasting.matrix import (
    ADVICE,
    ASKED,
    PastedMatrix,
    Rows,
    cell_of,
    check_lengths,
    check_size,
)
from pages.topics.neighbours.pasting.names import (
    ITEM_CORNER,
    SUMMARY,
    corner_and_items,
    has_headings,
    has_items_in_rows,
    has_row_names,
)
from pages.topics.neighbours.pasting.splitting import has_only_spaces, split_into_cells
from recsys_core import InputError, limits
from recsys_core.messages import quoted

UNCLEAR_HEADINGS = (
    "A heading contains a space, so the items were numbered. To keep their names, put commas between them."
)
_USER_HEADING = re.compile(r"(user|person|customer)(s|[ _]?id)?", re.IGNORECASE)
_RATING_HEADING = re.compile(r"ratings?|stars|score", re.IGNORECASE)


def read(text: str, answers: Collection[str] = ()) -> PastedMatrix:
    """Return the matrix in a text, with the users in rows. Raise InputError if it cannot be read."""
    if len(text) > limits.PASTED_CHARACTERS:
        raise InputError(
            f"The text is too long for the limit of {limits.NEIGHBOURS_SIDE} users and items. Copy a smaller part."
        )
    rows = split_into_cells(text)
    if not all(rows):
        raise InputError(f"A line has no cells. {ADVICE}")
    headings = rows.pop(0) if has_headings(rows, answers) else []
    if long_table := _read_long_table(headings, rows):
        return long_table
    has_names = has_row_names(rows, headings, answers)
    names = [row.pop(0).removesuffix(":") for row in rows] if has_names else []
    check_lengths(rows)
    corner, items = corner_and_items(headings, len(rows[0]), has_names, are_words=has_only_spaces(text))
    remarks = (UNCLEAR_HEADINGS,) if headings and not items else ()

    matrix = PastedMatrix([[cell_of(cell) for cell in row] for row in rows], names, items, remarks)
    matrix = _only_rows_of_ratings(_only_rows_of_ratings(matrix).turned()).turned()
    if has_items_in_rows(corner, matrix):
        remark = "The names show that the rows were items, so they are now the columns."
        matrix = replace(matrix.turned(), remarks=(*matrix.remarks, remark))
    check_size(len(matrix.rows), len(matrix.rows[0]))
    if not any(isinstance(cell, float) for row in matrix.rows for cell in row):
        raise InputError(f"The text has no ratings. {ADVICE}")
    return matrix


def read_link_rows(lines: Sequence[str]) -> PastedMatrix:
    """Return the matrix that a link's parameters `row` give. A link has no headings, and cannot be asked questions."""
    check_size(len(lines), 1)
    names = []
    rows = []
    for line in lines:
        name, _, ratings = line.rpartition(":")
        names.append(name.strip())
        rows.append([cell.strip() for cell in ratings.split(",")] if "," in ratings else ratings.split())
    check_lengths(rows)
    check_size(len(rows), len(rows[0]))
    return PastedMatrix([[cell_of(cell) for cell in row] for row in rows], names)


def with_zeros_settled(matrix: PastedMatrix, answers: Collection[str]) -> PastedMatrix:
    """Return the matrix after asking what its zeros mean, if it has zeros and no other sign for a gap."""
    all_cells = [cell for row in matrix.rows for cell in row]
    if 0 not in all_cells or None in all_cells:
        return matrix
    readings = {"0 is a rating": False, "0 means not rated": True}
    if not asking.chosen("The matrix has zeros, and no empty cell. What does a 0 mean?", readings, answers):
        return matrix
    return replace(matrix, rows=[[None if cell == 0 else cell for cell in row] for row in matrix.rows])


def _read_long_table(headings: list[str], rows: Rows) -> PastedMatrix | None:
    """Return the matrix of a table that has a user, an item and a rating on each line. Return None for any other."""
    columns = []
    patterns = (_USER_HEADING, ITEM_CORNER, _RATING_HEADING)
    for pattern in patterns:
        columns += [column for column, heading in enumerate(headings) if pattern.fullmatch(heading)][:1]
    if len(columns) < len(patterns):
        return None
    check_lengths([headings, *rows])
    rating_of = {}
    for row in rows:
        user, item, rating = (row[column] for column in columns)
        if (user, item) in rating_of:
            raise InputError(f"{quoted(user)} has rated {quoted(item)} twice. Remove one of the two lines.")
        rating_of[user, item] = cell_of(rating)
    users = list(dict.fromkeys(user for user, _ in rating_of))  # without repeats
    items = list(dict.fromkeys(item for _, item in rating_of))
    check_size(len(users), len(items))
    return PastedMatrix([[rating_of.get((user, item)) for item in items] for user in users], users, items)


def _only_rows_of_ratings(matrix: PastedMatrix) -> PastedMatrix:
    """Return the matrix without any row that is called Mean or Total, or that has neither a name nor a rating.

    Raise InputError if a row holds words. For the columns, call this on the turned matrix.
    """
    for row in matrix.rows:
        words = [cell for cell in row if isinstance(cell, str) and cell != ASKED]
        if len(words) > 1 and not any(isinstance(cell, float) for cell in row):
            found = f"There are words such as {quoted(words[0])} in the cells for ratings."
            raise InputError(f"{found} Keep names only in the first row and the first column.")

    summaries = [name for name in matrix.users if SUMMARY.fullmatch(name)]
    kept = []
    for name, row in zip(matrix.users, matrix.rows):
        is_empty = not name and all(cell is None for cell in row)
        if name not in summaries and not is_empty:
            kept.append((name, row))
    if not kept:
        return matrix
    remarks = (*matrix.remarks, *(f"{quoted(name)} holds no ratings, so it was left out." for name in summaries))
    return replace(matrix, rows=[row for _, row in kept], users=[name for name, _ in kept], remarks=remarks)
