"""Finding where a table starts, below any titles, comments or details of an export.

For example:

    Films, autumn term          <- the preamble, whose rows are shorter than the table's
    Exported 2026-10-01
    Name   Alien   Dune   Up    <- the start of the table
    Ann    5       3      4
"""

from recsys_core.reading import headings
from recsys_core.reading.files.rows import TextRow, is_banner, numbers_in

MAX_ROWS_SEARCHED = 30  # for a row of known headings
MIN_ROWS_TO_IGNORE_ONE = 4  # with so many rows, the fullest is ignored, since it may be faulty


def table_start(rows: list[TextRow], positions: list[int]) -> int:
    """Return the index in `rows` of the table's first row.

    `rows` are the first rows of a file, without the blank ones. `positions` says where each stood in the file.

    The table starts at a row of known headings, such as "user,item,rating". If there is none, it starts at the first
    full row, or at a row above that one which also seems to belong to the table.
    """
    for index, row in enumerate(rows[:MAX_ROWS_SEARCHED]):
        if headings.roles_named_in(row):
            return index

    counts = [_count_filled(row) for row in rows]
    full_count = _count_of_a_full_row(counts)
    first_full = next(index for index, count in enumerate(counts) if count >= full_count)

    # The table may start higher up: with a row of data that has gaps, or with headings that leave one column out.
    for index in range(first_full):
        row = rows[index]
        distance_in_file = positions[first_full] - positions[index]
        distance_without_blanks = first_full - index
        has_blank_line_between = distance_in_file > distance_without_blanks
        if has_blank_line_between or counts[index] <= 1:
            continue
        is_data = bool(numbers_in(row[1:]))
        is_one_short = counts[index] == full_count - 1
        could_be_headings = index == first_full - 1 or not row[0]  # just above the table, or with an empty first cell
        if is_data or (is_one_short and could_be_headings):
            return index
    return first_full


def _count_filled(row: TextRow) -> int:
    """Return the number of filled cells. A banner, which repeats one word above the real headings, counts as empty."""
    if is_banner(row):
        return 0
    return len(row) - row.count("")


def _count_of_a_full_row(counts: list[int]) -> int:
    """Return how many cells a full row of the table fills, given how many each row fills."""
    if len(counts) >= MIN_ROWS_TO_IGNORE_ONE:
        return sorted(counts)[-2]  # the second largest
    return max(counts)
