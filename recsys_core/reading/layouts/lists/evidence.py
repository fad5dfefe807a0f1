"""Deciding whether a table has a row for each user, with a list of items in that row.

A list in one cell, as in `7,"[14, 15, 17]"`, is easy to see. A list across a row, as in `7,14,15,17`, is harder, since
it looks like a row of a matrix. It differs in that it has no id twice, and no gap before its end.

Numbers up to `MAX_STARS` (10) could be stars, and those up to `MAX_POINTS` (100) could be points. Larger ones are ids.
A column `is_key` if no value comes twice in it.
"""

import math
import re

from recsys_core.reading.layouts.base import Claim, Evidence, Reading
from recsys_core.reading.layouts.lists.columns import item_columns, user_column, with_lists_in_cells
from recsys_core.reading.table import MAX_POINTS, MAX_STARS, Column, find_column

SHORTEST_LIST = 3  # across a row. A shorter one looks like `user, item, rating`
SHORTEST_HEADED_LIST = 2  # under headings such as rec1, rec2
FIRST_PLACES = 3  # the columns that show what kind of ids a list has. Later ones may be nearly empty
COLUMNS_CHECKED_FOR_FRACTIONS = 60
DIGITS_READ = 9  # of a number in a heading

_ACROSS = "each row has a user, followed by ids that could be items"


def claims(reading: Reading) -> list[Claim]:
    """Claim a table that has lists in its cells, or different ids across each row."""
    user = user_column(reading)
    columns = item_columns(reading, user)
    for column in columns:
        if column.is_headed_as("rating", "score", "rank") and column.numbers:  # as in a table with a row for each item
            return []
    if list_columns := with_lists_in_cells(user, columns):
        return _claims_for_lists_in_cells(reading, user, columns, list_columns)
    if _could_be_lists_across(reading, user, columns):
        return _claims_for_lists_across(reading, columns)
    return []


def _claims_for_lists_in_cells(
    reading: Reading, user: Column, columns: list[Column], list_columns: list[Column]
) -> list[Claim]:
    """Claim the table, unless it has a row for each item and its lists are something else, such as genres."""
    has_several_models = find_column("model", reading.table.columns) is not None
    could_have_a_list_per_row = len(columns) == 1 or user.is_key or has_several_models
    headed_as_item = find_column("item", columns)
    has_single_items = headed_as_item is not None and headed_as_item not in list_columns
    if could_have_a_list_per_row and not has_single_items:
        return [Claim(Evidence.CERTAIN, "lists", f"{list_columns[0].in_words} holds lists")]
    return []


def _could_be_lists_across(reading: Reading, user: Column, columns: list[Column]) -> bool:
    """Return whether each row has a user of its own, and then different ids with no gap between them."""
    is_headed_by_places = any(column.heading for column in columns) and _headings_could_count_places(columns)
    if len(columns) < (SHORTEST_HEADED_LIST if is_headed_by_places else SHORTEST_LIST):
        return False
    holds_dates = user.is_time and not user.numbers
    if holds_dates or not user.is_key:
        return False

    size = _size_of_ids(columns)
    expects_ratings = reading.value_role == "rating" and not reading.options.likes
    if expects_ratings and size <= MAX_POINTS:  # small numbers are taken for ratings
        return False
    rows = _rows(columns)
    # Large numbers can only be ids, even if one comes twice. An infinite size means words, and not numbers.
    are_large_numbers = MAX_POINTS < size < math.inf
    if not are_large_numbers and any(_has_a_repeat(row) for row in rows):
        return False
    return _hold_ids_of_one_kind(columns) and not any(_has_a_gap_before_its_end(row) for row in rows)


def _claims_for_lists_across(reading: Reading, columns: list[Column]) -> list[Claim]:
    """Claim a table whose rows could be lists, as strongly as its headings and its ids allow."""
    if not _headings_could_count_places(columns):
        # The headings may be words for places, such as "first", or else the items of a matrix of scores.
        return [Claim(Evidence.LIKELY, "lists", _ACROSS)] if reading.value_role == "score" else []

    has_worded_headings = any(_without_digits(column.heading) for column in columns)  # rec1, and not just 1
    if has_worded_headings or _has_many_different_ids(columns):
        return [Claim(Evidence.CERTAIN, "lists", _ACROSS)]
    return [Claim(Evidence.LIKELY, "lists", _ACROSS)]


def _has_many_different_ids(columns: list[Column]) -> bool:
    """Return whether long rows hold cells that are too large for stars, and more different ones than fit in a row."""
    if _size_of_ids(columns) <= MAX_STARS or len(columns) <= SHORTEST_LIST:
        return False
    different_ids: set[str] = set()
    for column in columns:
        different_ids.update(cell for cell in column.head if cell)
    return len(different_ids) > len(columns)


def _headings_could_count_places(columns: list[Column]) -> bool:
    """Return whether the headings count the places of a list, as rec1, rec2, rec3 do, or there are no headings."""
    words = {_without_digits(column.heading) for column in columns}
    if len(words) != 1:
        return False
    # From rec1 to rec3 there are two steps. Headings without numbers get defaults that pass this test.
    steps = len(columns) - 1
    first = _number_in(columns[0].heading, default=0)
    last = _number_in(columns[-1].heading, default=steps)
    return last - first == steps


def _without_digits(heading: str) -> str:
    return re.sub(r"\d+", "", heading)


def _number_in(heading: str, default: int) -> int:
    """Return 12 for "rec12", and the default for a heading without digits."""
    digits = re.sub(r"\D", "", heading)[:DIGITS_READ]
    return int(digits) if digits else default


def _size_of_ids(columns: list[Column]) -> float:
    """Return how large the numbers in the first places typically are. Words count as infinitely large."""
    if not columns[0].numbers:
        return math.inf
    return min(column.upper_quartile_size for column in columns[:FIRST_PLACES])


def _hold_ids_of_one_kind(columns: list[Column]) -> bool:
    """Return whether the first columns are alike (all numbers, all words or all times), and none holds a fraction."""
    kinds = {(bool(column.numbers), column.is_time) for column in columns[:FIRST_PLACES]}
    return len(kinds) == 1 and all(column.has_no_fractions for column in columns[:COLUMNS_CHECKED_FOR_FRACTIONS])


def _rows(columns: list[Column]) -> list[tuple[str, ...]]:
    """Return the first rows of these columns."""
    heads = [column.head for column in columns]
    return list(zip(*heads))


def _has_a_repeat(row: tuple[str, ...]) -> bool:
    ids = [cell for cell in row if cell]
    return len(set(ids)) < len(ids)


def _has_a_gap_before_its_end(row: tuple[str, ...]) -> bool:
    """Return True for ("14", "", "17"), and False for ("14", "17", "")."""
    filled_count = len(row) - row.count("")
    return "" in row[:filled_count]
