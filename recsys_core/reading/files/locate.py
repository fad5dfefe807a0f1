"""Finding the table among the cells of a text file or a sheet.

People put titles above a table, leave rows and columns empty, and may or may not write headings. This module removes
all that is not the table, and separates the headings from the rows of data, which are called the body.

Every row is filled up with empty cells to the same length. A row's "span" is its length without the empty cells at its
end. So ["Ann", "5", ""] has the length 3 and the span 2.
"""

from collections.abc import Callable

import numpy as np

from recsys_core.arrays import Ints
from recsys_core.data.ids import as_text
from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading import headings
from recsys_core.reading.cells import Cells, are_filled
from recsys_core.reading.files import header_row, preamble
from recsys_core.reading.files.delimited import too_many_values
from recsys_core.reading.files.rows import TextRow, first_column_repeats, is_banner, span
from recsys_core.reading.options import Options
from recsys_core.reading.table import HEAD_ROWS, RawTable, table_of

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
        notes.append(
            f"The table starts after {counted(start, 'line')} of other text. "
            f"That text was skipped, and it begins with {quoted(first_line)}."
        )

    margin = _count_empty_columns_on_the_left(head[start:])
    columns = columns[margin:]
    head = [row[margin:] for row in head]

    has_header = options.header
    if has_header is None:
        has_header = header_row.is_header(head[start], head[start + 1 :])
        has_known_headings = bool(headings.roles_named_in(head[start]))  # such as "user,item,rating"
        if not has_known_headings:  # then it was a guess, so the person is told
            read_as = "the column headings" if has_header else "data, not as column headings"
            notes.append(f"Line {line_of_row(row_indices[start])} was read as {read_as}.")
    if has_header:
        header, first_rows = _header_and_body(head, start, notes)
    else:
        header = [""] * len(columns)
        first_rows = head[start:]

    # `first_rows` is only the start of the body. Now the whole body is cut from the columns.
    # Without empty rows a slice will do, which copies nothing.
    rows_above_body = len(head) - len(first_rows)
    body_indices = row_indices[rows_above_body:] if has_empty_rows else range(rows_above_body, len(row_indices))
    body_rows = body_indices if has_empty_rows else slice(rows_above_body, None)  # slice(n, None) means [n:]
    body_columns = [column[body_rows] for column in columns]

    def line_of_body_row(row: int) -> int:
        return line_of_row(body_indices[row])

    width = _width(header, first_rows, options)
    used = _used_columns(body_columns, header, first_rows, width, line_of_body_row)
    return table_of(
        [body_columns[position] for position in used],
        [header[position] for position in used],
        place=lambda row: f"Line {line_of_body_row(row)}",
    )


def _non_empty_rows(columns: list[Cells]) -> Ints:
    """Return the indices of the rows that hold anything. A spreadsheet can leave a million rows that do not."""
    has_a_value = are_filled(columns[0])
    empty_so_far = np.flatnonzero(~has_a_value)
    for column in columns[1:]:
        is_filled = are_filled(column[empty_so_far])
        has_a_value[empty_so_far[is_filled]] = True
        empty_so_far = empty_so_far[~is_filled]
    return np.flatnonzero(has_a_value)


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

    # The corner is the heading of the first column. R leaves it out, and writes "Alien,Up" above the row "Ann,5,3".
    # Then each heading moves one place to the right: ["Alien", "Up", ""] becomes ["", "Alien", "Up"].
    if header_row.lacks_corner(header, body):
        notes.append(
            "There is one heading fewer than there are columns, so the first column was read as the names of the rows."
        )
        return ["", *header[:-1]], body
    return header, body


def _used_columns(
    columns: list[Cells], header: TextRow, first_rows: list[TextRow], width: int, line_of_row: Callable[[int], int]
) -> list[int]:
    """Return the positions of the table's columns. Raise InputError if a value lies to the right of the table.

    `columns` hold the whole body. `first_rows` repeats its start, only because that is much quicker to search.
    """
    used = []
    for position, column in enumerate(columns):
        is_filled = any(row[position] for row in first_rows) or _has_any_text(column)
        is_outside = width != ANY_WIDTH and position >= width
        if is_filled and is_outside:
            # Nearly always, a value was cut in two at a comma. `Ann,I, Robot,5` has four cells where three were meant.
            row = int(np.argmax(are_filled(column)))  # the first row in which this column is filled
            cells = [as_text(other[row]) for other in columns]
            raise too_many_values(line_of_row(row), ", ".join(cell for cell in cells if cell))
        if is_filled or header[position]:
            used.append(position)
    if width == ANY_WIDTH:  # a matrix without headings knows its columns by their position, so empty ones must stay
        return list(range(used[-1] + 1))
    return used


def _has_any_text(column: Cells) -> bool:
    """Return whether any cell in the whole column holds more than white space."""
    non_empty_cells = column[are_filled(column)]
    return any(as_text(cell).strip() for cell in non_empty_cells)


def _width(header: TextRow, first_rows: list[TextRow], options: Options) -> int:
    """Return the number of columns that the table should have, or ANY_WIDTH for a matrix without headings."""
    if any(header):
        width = _width_with_headings(header, first_rows)
    elif _could_be_long_table(first_rows, options):
        width = _most_common_span(first_rows)  # every row of a long table should have the same span
    else:
        return ANY_WIDTH

    has_known_headings = bool(headings.roles_named_in(header))
    if len(first_rows) > 1 and not has_known_headings:
        # A further column that is filled in every row is a real column, though it has no heading.
        columns_in_file = len(header)  # unlike the span, this counts the empty headings at the end
        while width < columns_in_file and all(row[width] for row in first_rows):
            width += 1
    return width


def _width_with_headings(header: TextRow, first_rows: list[TextRow]) -> int:
    """Return the span of the headings. If they may cover only the start of each row, return the longest row's span."""
    has_known_headings = bool(headings.roles_named_in(header))
    # A user who comes twice shows that a row is one rating, and not a list of items that runs on past the headings.
    has_a_row_for_each_rating = first_column_repeats(first_rows)
    covers_every_column = has_known_headings or span(header) >= MIN_FULL_HEADER or has_a_row_for_each_rating
    if covers_every_column:
        return span(header)
    return max(span(row) for row in first_rows)


def _could_be_long_table(first_rows: list[TextRow], options: Options) -> bool:
    """Return whether a table without headings could have a row for each rating."""
    if options.layout not in (None, "long"):  # the person has chosen another layout
        return False
    is_narrow = max(span(row) for row in first_rows) <= MAX_LONG_TABLE_WIDTH
    return is_narrow and first_column_repeats(first_rows)  # a user with several ratings starts several rows


def _most_common_span(rows: list[TextRow]) -> int:
    spans = [span(row) for row in rows]
    return max(set(spans), key=spans.count)
