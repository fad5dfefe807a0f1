"""Finding the table among the cells of a text file or a sheet.

People put titles above a table, leave rows and columns empty, and may or may not write headings. This module removes
all that is not the table, and separates the headings from the rows of data, which are called the body.

A row's "span" is its length without the empty cells at its end.
"""

from collections.abc import Callable

import numpy as np

from recsys_core.arrays import Ints
from recsys_core.data.ids import as_text
from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading import headings
from recsys_core.reading.files import header_row, preamble
from recsys_core.reading.files.delimited import too_many_values
from recsys_core.reading.files.rows import TextRow, first_column_repeats, is_banner, span
from recsys_core.reading.options import Options
from recsys_core.reading.table import HEAD_ROWS, RawTable, table_of
from recsys_core.reading.values import Cells

MIN_FULL_HEADER = 3  # fewer headings may cover only the start of each row, as "user,items" does
MAX_LONG_TABLE_WIDTH = 5  # a long table, which has a row for each rating, is seldom wider if it has no headings
ANY_WIDTH = 0  # in place of a width, if the rows may have any number of columns


def locate_table(
    columns: list[Cells], line_of_row: Callable[[int], int], options: Options, notes: list[str]
) -> RawTable:
    """Return the table that lies in these columns of cells. `line_of_row` gives a row's line in the file."""
    row_indices = _non_empty_rows(columns)
    has_empty_rows = len(row_indices) < len(columns[0])

    # Every decision is made from the first rows, which are called the head.
    head = _as_text_rows(columns, row_indices[:HEAD_ROWS])
    if not any(any(row) for row in head):
        raise InputError("The file holds no values. Export it again, with at least one row.")
    start = preamble.table_start(head, positions=row_indices[:HEAD_ROWS].tolist())
    if start > 0:
        first_line = " ".join(cell for cell in head[0] if cell)
        notes.append(f"Skipped {counted(start, 'line')} above the table, starting with {quoted(first_line)}.")

    margin = _count_empty_columns_on_the_left(head[start:])
    columns = columns[margin:]
    head = [row[margin:] for row in head]

    has_header = options.header
    if has_header is None:
        has_header = header_row.is_header(head[start], head[start + 1 :])
        if not headings.roles(head[start]):
            taken_as = "headings" if has_header else "data"
            notes.append(f"Line {line_of_row(row_indices[start])} is taken as {taken_as}.")
    if has_header:
        header, body = _header_and_body(head, start, notes)
    else:
        header = [""] * len(columns)
        body = head[start:]

    # Now the same rows are cut from the whole columns. Without empty rows a slice will do, which copies nothing.
    rows_above_body = len(head) - len(body)
    body_indices = row_indices[rows_above_body:]
    body_rows = body_indices if has_empty_rows else slice(body_indices[0], None)  # slice(n, None) means [n:]
    body_columns = [column[body_rows] for column in columns]

    def line_of_body_row(row: int) -> int:
        return line_of_row(body_indices[row])

    used = _used_columns(body_columns, header, body, options, line_of_body_row)
    return table_of(
        [body_columns[position] for position in used],
        [header[position] for position in used],
        place=lambda row: f"Line {line_of_body_row(row)}",
    )


def _non_empty_rows(columns: list[Cells]) -> Ints:
    """Return the indices of the rows that hold anything. A spreadsheet can leave a million rows that do not."""
    every_row = np.arange(len(columns[0]))
    empty_so_far = every_row
    for column in columns:
        is_filled = column[empty_so_far].astype(bool)  # an empty text gives False
        empty_so_far = empty_so_far[~is_filled]
    return np.delete(every_row, empty_so_far)


def _as_text_rows(columns: list[Cells], row_indices: Ints) -> list[TextRow]:
    """Return these rows, each as a list of trimmed texts."""
    short_columns = [column[row_indices] for column in columns]
    rows = []
    for cells in zip(*short_columns):
        rows.append([as_text(cell).strip() for cell in cells])
    return rows


def _count_empty_columns_on_the_left(rows: list[TextRow]) -> int:
    count = 0
    while not any(row[count] for row in rows):
        count += 1
    return count


def _header_and_body(head: list[TextRow], start: int, notes: list[str]) -> tuple[TextRow, list[TextRow]]:
    """Return the headings, which are in row `start`, and the rows of data below them."""
    header = head[start]
    body = head[start + 1 :]
    if not body:
        raise InputError("The file has headings but no rows below them. Export it again, with its rows.")

    # pandas writes a pivot table with a banner above the headings, and the first heading on its own line below them:
    #       ,rating,rating
    #   item,Alien,Up
    #   user,,
    has_banner = start > 0 and is_banner(head[start - 1])
    has_lone_heading = len(body) > 1 and span(body[0]) == 1
    if has_banner and has_lone_heading:
        first_heading = body[0][0]
        return [first_heading, *header[1:]], body[1:]

    if header_row.lacks_corner(header, body):
        notes.append("The header is one short, so the first column is taken to name the rows.")
        return ["", *header[:-1]], body
    return header, body


def _used_columns(
    columns: list[Cells], header: TextRow, body: list[TextRow], options: Options, line_of_row: Callable[[int], int]
) -> list[int]:
    """Return the positions of the table's columns. Raise InputError if a value lies to the right of the table.

    `columns` hold all the rows of data, and `body` holds the first of those rows.
    """
    width = _width(header, body, options)
    used = []
    for position, column in enumerate(columns):
        is_filled = any(row[position] for row in body) or _has_any_text(column)
        is_outside = width != ANY_WIDTH and position >= width
        if is_filled and is_outside:  # this is nearly always half of a value that holds the separator
            row = int(np.argmax(column.astype(bool)))  # the first row in which this column is filled
            cells = [as_text(other[row]) for other in columns]
            raise too_many_values(line_of_row(row), ", ".join(cell for cell in cells if cell))
        if is_filled or header[position]:
            used.append(position)
    if width == ANY_WIDTH:  # a matrix without headings knows its columns by their position, so empty ones must stay
        return list(range(used[-1] + 1))
    return used


def _has_any_text(column: Cells) -> bool:
    """Return whether any cell in the whole column holds more than white space."""
    non_empty_cells = column[column.astype(bool)]
    return any(as_text(cell).strip() for cell in non_empty_cells)


def _width(header: TextRow, body: list[TextRow], options: Options) -> int:
    """Return the number of columns that the table should have, or ANY_WIDTH for a matrix without headings."""
    spans = [span(row) for row in body]
    has_known_headings = bool(headings.roles(header))
    if any(header):
        covers_every_column = has_known_headings or span(header) >= MIN_FULL_HEADER or first_column_repeats(body)
        width = span(header) if covers_every_column else max(spans)
    else:
        may_be_long = options.layout in (None, "long") and max(spans) <= MAX_LONG_TABLE_WIDTH
        if not (may_be_long and first_column_repeats(body)):
            return ANY_WIDTH
        width = max(set(spans), key=spans.count)  # the most common span

    if len(body) > 1 and not has_known_headings:
        # A further column that is filled in every row is a real column, though it has no heading.
        while width < len(header) and all(row[width] for row in body):
            width += 1
    return width
