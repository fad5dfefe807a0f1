"""Which columns of a long table could hold its users, items or values.

Two kinds of column cannot, though they can look like ids: one that only numbers the rows, and one of times. In
`0,2026-01-02,Ann,Up,5`, only the last three columns are candidates.

`distinct_share(user, item)` is the share of the rows that are different in those columns. It is 1 if no pair repeats.
A column `is_key` if no value comes twice in it.
"""

from recsys_core.messages import InputError
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.table import MAX_STARS, Column, distinct_share, repeats_often

COLUMNS_LOOKED_AT = 50
ID_COLUMNS = 2  # the user and the item, which usually come first
COLUMNS_SEARCHED_FOR_A_VALUE = 7  # after the ids
NEARLY_ALL = 0.9  # a share of rows
FEW_DISTINCT = 0.5  # a share of rows. Real timestamps do not repeat so much


def candidate_columns(reading: Reading, columns_needed: int) -> list[Column]:
    """Return the columns without a role, except empty ones, row numbers and times."""
    candidates = []
    for column in reading.free_columns[:COLUMNS_LOOKED_AT]:
        is_usable = bool(column.filled) and not column.is_headed_as("time")
        if is_usable and not _numbers_the_rows(reading, column):
            candidates.append(column)

    # Times are dropped from the right, since the first columns are the likeliest to hold ids.
    for column in candidates[::-1]:  # a reversed copy, so it is safe to remove from the list itself
        is_needed = len(candidates) <= columns_needed
        if column.is_time and not _may_hold_long_ids(column, is_needed):
            candidates.remove(column)
    return candidates


def _may_hold_long_ids(column: Column, is_needed: bool) -> bool:
    """Return whether cells that look like timestamps may be ids: they stand first, and they repeat or are needed."""
    stands_first = column.position < ID_COLUMNS
    repeats = bool(column.numbers) and distinct_share(column) < FEW_DISTINCT
    return stands_first and (is_needed or repeats)


def _numbers_the_rows(reading: Reading, column: Column) -> bool:
    """Return whether this is a first column that only numbers or labels the rows, as pandas, R and databases write it.

    Raise a question if it could as well hold users who have one row each.
    """
    table = reading.table
    is_headed_like_row_numbers = not column.heading or column.is_headed_as("serial")
    if column.position != 0 or not is_headed_like_row_numbers or not column.is_key:
        return False

    others = [other for other in table.columns[1:] if not other.is_time]
    if any(table.headings):
        is_left_unheaded = not column.heading  # as pandas leaves its row numbers
        has_too_few_others = len(others) < ID_COLUMNS
        if is_left_unheaded or has_too_few_others:
            return True

    # Otherwise it numbers the rows only if the other columns make a whole table without it.
    if not _could_be_ids_and_a_value(others):
        return False
    next_column_repeats = distinct_share(others[0]) < 1  # as users would
    counts_from_zero = column.head[0] == "0"
    if not next_column_repeats and not counts_from_zero:
        return False
    if "user" not in reading.roles and _could_be_item_and_rating(others[0], others[1]):
        raise _ask_if_it_names_the_users(reading, column, others[0])
    return True


def _could_be_ids_and_a_value(columns: list[Column]) -> bool:
    """Return whether these columns are a long table by themselves: a user, an item, and then some numbers."""
    after_the_ids = columns[ID_COLUMNS : ID_COLUMNS + COLUMNS_SEARCHED_FOR_A_VALUE]
    if not any(column.numbers for column in after_the_ids):
        return False
    user, item = columns[:ID_COLUMNS]
    return item.has_no_fractions and distinct_share(user, item) > NEARLY_ALL


def _could_be_item_and_rating(second: Column, third: Column) -> bool:
    """Return whether the table's third column could hold the ratings of the items in its second.

    The other possibility is users and then items. But users would repeat often, and items would not all be the same.
    """
    holds_stars = bool(third.numbers) and third.upper_quartile_size <= MAX_STARS  # which is 10
    is_constant = len(set(third.head)) == 1
    return holds_stars and (is_constant or not repeats_often(second))


def _ask_if_it_names_the_users(reading: Reading, first: Column, second: Column) -> InputError:
    return ask(
        f"The first column has a different number in each row. {reading.table.quote(0)}.",
        "Does the first column hold the ids of the users?",
        choice("Yes, each user has one row", user=first.reference),
        choice(f"No, it holds row numbers, and the users are in {second.in_words}", user=second.reference),
    )
