"""Finding the column that names the rows of a matrix.

It may be headed like "Name", or be a first column of words, of row numbers or of large ids. A matrix may also have no
such column, and then its first column holds ratings like the rest. Numbers up to `MAX_STARS` (10) could be ratings.
"""

from recsys_core.reading import headings, values
from recsys_core.reading.table import MAX_STARS, Column, RawTable, find_column, repeats_often, usual_size

# How many of the first columns are searched for each thing.
COLUMNS_SEARCHED_FOR_A_HEADING = 20
COLUMNS_SEARCHED_PAST_TIMES = 3
COLUMNS_SEARCHED_IN_A_FORM = 6
COLUMNS_COMPARED_IN_SIZE = 40

FEWEST_NUMBERED_ROWS = 3  # a first column of just 1, 2 is taken for ratings
MUCH_LARGER = 2  # times the size of the other columns' numbers

# The Jester data set of jokes starts each row with its number of ratings.
JESTER_ROWS_CHECKED = 9
JESTER_NOT_RATED = "99"


def column(table: RawTable, noun: str) -> Column | None:
    """Return the column that names the rows, or None if they have no names. `noun` is "user" or "item"."""
    for role in (noun, "name", "serial"):  # "serial" stands for headings such as Id or No
        headed = find_column(role, table.columns[:COLUMNS_SEARCHED_FOR_A_HEADING])
        # A column headed Student that holds stars has the ratings of a film with that title, and no names.
        if headed and not _holds_stars(headed):
            return headed

    is_form = table.columns[0].is_time and any(table.headings)  # a form's export starts with when it was filled in
    candidate = _names_in_a_form(table) if is_form else _first_column_after_times(table)
    if candidate is None or _counts_each_rows_ratings(candidate, table):
        return None
    looks_like_names = (
        _is_under_the_corner(candidate, table)
        or _numbers_the_rows(candidate, table)
        or candidate.is_text
        or _holds_large_ids(candidate, table)
    )
    return candidate if looks_like_names else None


def _holds_stars(column: Column) -> bool:
    """Return whether a column holds small numbers, of which some repeat."""
    has_repeats = len(set(column.filled)) < len(column.filled)
    return 0 < column.upper_quartile_size <= MAX_STARS and has_repeats


def _first_column_after_times(table: RawTable) -> Column | None:
    """Return the first column that does not hold times, or None if the first few all do."""
    for column in table.columns[:COLUMNS_SEARCHED_PAST_TIMES]:
        if not column.is_timed:
            return column
    return None


def _names_in_a_form(table: RawTable) -> Column | None:
    """Return the column of the question that asks for a name, or else that of the first question.

    Return None if that column's answers repeat often, or are ages, since then they are not names.
    """
    candidate = _first_column_after_times(table)
    for question in table.columns[1:COLUMNS_SEARCHED_IN_A_FORM]:
        holds_words = question.is_text and not question.is_time
        if holds_words and headings.has_word(question.heading, "name"):
            candidate = question
            break
    if candidate is None:
        return None
    asks_for_something_else = repeats_often(candidate) or headings.has_word(candidate.heading, "age|old")
    return None if asks_for_something_else else candidate


def _counts_each_rows_ratings(candidate: Column, table: RawTable) -> bool:
    """Return whether a column holds how many ratings each row has, as the first does in the Jester data."""
    if len(table.columns) == 1:
        return False
    for row, stated_count in enumerate(candidate.head[:JESTER_ROWS_CHECKED]):
        cells = [other.head[row] for other in table.columns[1:]]
        ratings = [cell for cell in cells if not values.is_gap(cell) and cell != JESTER_NOT_RATED]
        if stated_count != str(len(ratings)):
            return False
    return True


def _is_under_the_corner(candidate: Column, table: RawTable) -> bool:
    """Return whether this is the first column of a headed table, with no heading or one like "User" or "Film"."""
    if candidate.position != 0 or not any(table.headings):
        return False
    return not candidate.heading or candidate.is_headed_as("user", "item")


def _numbers_the_rows(candidate: Column, table: RawTable) -> bool:
    """Return whether a column starts at 0 or 1, and rises with every row."""
    if len(table) < FEWEST_NUMBERED_ROWS or candidate.head[0] not in ("0", "1"):
        return False
    return candidate.is_sorted and candidate.is_key  # in a key, no value comes twice


def _holds_large_ids(candidate: Column, table: RawTable) -> bool:
    """Return whether a column holds whole numbers too large for stars, which are sorted or far above the rest."""
    if candidate.upper_quartile_size <= MAX_STARS or not candidate.has_no_fractions:
        return False
    size_of_the_rest = usual_size(table.columns[1:COLUMNS_COMPARED_IN_SIZE])
    return candidate.is_sorted or candidate.upper_quartile_size > MUCH_LARGER * size_of_the_rest
