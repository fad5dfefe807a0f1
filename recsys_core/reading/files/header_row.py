"""Deciding whether the first row of a table holds headings or data.

Headings such as "user,item,rating" are easy to recognise. But a matrix is headed by its items, which can be any words
or numbers. Then the first row is compared with the rows below it, which are called the body. The first cell of the
first row is called the corner.
"""

from recsys_core.reading import headings
from recsys_core.reading.files.rows import TextRow, first_column_repeats, numbers_in, span
from recsys_core.reading.table import MAX_POINTS, MAX_STARS
from recsys_core.reading.values import is_gap, is_word

# A corner that names one of these roles is a heading. An "aside" is a column of a survey such as "Age" or "Email".
_CORNER_ROLES = ("user", "item", "name", "time", "aside")

# How much of the body is compared with the first row.
COMPARED_ROWS = 20
COMPARED_COLUMNS = 40
ROWS_CHECKED_FOR_RISING = 9

# How many cells a pattern, such as 0, 1, 2, must have, so that it is unlikely to be a row of ratings.
MIN_RUN = 3  # for any pattern at all
MIN_RUN_FROM_0 = 4
MIN_RUN_FROM_1 = 6  # nobody rates this many items 1, 2, 3 and so on, in that order
MIN_RISING_RUN = 5
MIN_CELLS_IN_RISING_ROW = 4

MAX_ID_DIGITS = 9  # a longer number is a timestamp
MIN_LONGER_ROWS = 2  # so many rows that are longer than the headings show that one heading is missing


def is_header(first_row: TextRow, body: list[TextRow]) -> bool:
    """Return whether the first row holds headings. The first rule that applies decides."""
    corner = first_row[0]
    filled = [cell for cell in first_row if not is_gap(cell)]

    # Known headings, such as "user,item,rating".
    if headings.roles_named_in(first_row) or headings.names_role(corner, *_CORNER_ROLES):
        return True

    # 0, 1, 2 and so on, which is how pandas heads columns that have no names.
    if len(filled) >= MIN_RUN and _counts_from(0, filled):
        if not body:
            return False
        if len(filled) >= MIN_RUN_FROM_0 or not corner:
            return True
        return all(row[0] != "0" for row in body)  # otherwise "0,1,2" may be one of the ratings by user 0

    # Items that are numbered 1, 2, 3 and so on.
    if len(filled) >= MIN_RUN_FROM_1 and _counts_from(1, filled):
        return True

    # An empty corner above the names of the rows, as in a matrix. Only numbers that repeat would be ratings here.
    has_named_rows = bool(body) and all(row[0] for row in body)
    if not corner and has_named_rows:
        return _are_distinct(filled) or not numbers_in(filled)

    # The corner comes again below, so it is a user with several ratings.
    if any(row[0] == corner for row in body):
        return False

    return _differs_from_body(first_row, filled, body)


def lacks_corner(header: TextRow, body: list[TextRow]) -> bool:
    """Return whether the headings are one short, because the first column has none. R writes its tables that way.

    For example, the headings "Alien,Up" are one short for the row "Ann,5,3".
    """
    if not header[0] or not body:
        return False
    if first_column_repeats(body):  # so it cannot name the rows
        return False
    header_span = span(header)  # the length without any empty cells at the end
    longer_rows = [row for row in body if span(row) == header_span + 1]
    if headings.names_role(header[0], *_CORNER_ROLES):  # which suits the first column, so more evidence is needed
        return len(longer_rows) == len(body)
    return len(longer_rows) >= min(MIN_LONGER_ROWS, len(body))


def _counts_from(start: int, cells: list[str]) -> bool:
    """Return whether the cells count up from `start`, as "0", "1", "2" do from 0."""
    return cells == [str(start + step) for step in range(len(cells))]


def _are_distinct(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells)


def _differs_from_body(first_row: TextRow, filled: list[str], body: list[TextRow]) -> bool:
    """Return whether the first row differs in kind from the rows below it. `filled` is that row without its gaps."""
    columns = list(zip(*body[:COMPARED_ROWS]))[:COMPARED_COLUMNS]  # zip(*rows) turns rows into columns
    numbers_by_column = [numbers_in(column) for column in columns]
    numbers = numbers_in(filled)
    if not numbers:
        return any(numbers_by_column)  # a row of words is the headings if there are numbers below it

    # The row holds numbers, but some headings are numbers. One film among others may be called 1917.
    words_above_numbers = [cell for cell, below in zip(first_row, numbers_by_column) if below and is_word(cell)]
    if len(words_above_numbers) > 1:
        return True

    # Or the headings are ids, which may be far larger than the ratings below them.
    could_be_ids = len(filled) >= MIN_RUN and _are_distinct(filled)
    if could_be_ids and _are_off_the_scale(numbers, numbers_by_column[1:]):
        return True

    # Ids may also rise from left to right, when no row of ratings does.
    if len(numbers) + len(words_above_numbers) < MIN_CELLS_IN_RISING_ROW:
        return False
    return _rises(first_row) and not any(_rises(row) for row in body[:ROWS_CHECKED_FOR_RISING])


def _are_off_the_scale(numbers: list[float], ratings_by_column: list[list[float]]) -> bool:
    """Return whether the ratings all fit a scale to 10, or one to 100, while the numbers go above that scale."""
    highest_by_column = [max(ratings) for ratings in ratings_by_column if ratings]
    if not highest_by_column:
        return False
    highest_rating = max(highest_by_column)
    # One large number is not enough, since it may be the id of a user.
    second_largest = sorted(numbers)[-2] if len(numbers) > 1 else numbers[0]
    return any(highest_rating <= top < second_largest for top in (MAX_STARS, MAX_POINTS))


def _rises(row: TextRow) -> bool:
    """Return whether the cells after the first are rising whole numbers: five or more, or a few such as 1, 2, 3."""
    cells = row[1 : span(row)]
    if len(cells) < MIN_RUN:
        return False
    if not all(cell.isdecimal() and len(cell) <= MAX_ID_DIGITS for cell in cells):
        return False
    numbers = [int(cell) for cell in cells]
    each_is_larger_than_the_last = numbers == sorted(set(numbers))
    if not each_is_larger_than_the_last:
        return False
    are_the_first_numbers = numbers[-1] <= len(numbers)  # such as 1, 2, 3 or 0, 1, 2
    return len(numbers) >= MIN_RISING_RUN or are_the_first_numbers
