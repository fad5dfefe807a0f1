"""Finding the user, the item and the value among columns whose headings do not say which is which.

The usual order is assumed: the user, then the item, then the value (a rating or a score). Row numbers and times are
passed over. So in `0,2026-01-02,Ann,Up,5` the user is Ann, the item is Up and the rating is 5.

`distinct_share(user, item)` is the share of the rows that are different in those columns. It is 1 if no pair repeats.
A rating is in stars, up to `MAX_STARS` (10), or in points, up to `MAX_POINTS` (100).
"""

from collections import Counter

from recsys_core.messages import InputError
from recsys_core.reading.headings import RANK, has_word
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.layouts.matrix.orientation import what_they_name
from recsys_core.reading.layouts.roles import missing
from recsys_core.reading.layouts.roles.by_heading import heading_allows
from recsys_core.reading.layouts.roles.candidates import NEARLY_ALL, candidate_columns
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.table import (
    MAX_POINTS,
    MAX_STARS,
    Column,
    distinct_share,
    find_column,
    only_column,
    repeats_often,
)

RATING_AND_PREDICTION = 2  # the columns of numbers in `user, item, rating, prediction`


def fill_in(reading: Reading, missing_ids: list[str], lacks_values: bool) -> None:
    """Add the roles in `missing_ids`, and the values if they are lacking, to `reading.roles`."""
    if "user" in missing_ids:
        _refuse_a_table_of_titles(reading)
    columns_needed = len(missing_ids)
    if lacks_values:
        columns_needed += 1
    candidates = candidate_columns(reading, columns_needed)

    value_columns = []
    if lacks_values:
        value_columns = _possible_value_columns(reading, candidates, id_count=len(missing_ids))
    if value_columns and reading.value_role == "score":
        # Among predictions, a column that counts 1, 2, 3 for each user holds ranks, and not scores.
        user = reading.roles.get("user", candidates[0])
        if rank := _rank_column(value_columns, user):
            reading.roles["rank"] = rank
            value_columns.remove(rank)
    value_columns = _without_constant_columns(value_columns)
    if _are_rating_and_prediction(value_columns, count_after_ids=len(candidates) - len(missing_ids)):
        rating, prediction = value_columns
        value_columns = [rating] if reading.value_role == "rating" else [prediction]

    taken = list(reading.roles.values())
    if value_columns:
        # The values usually come last, so the last such column is kept for them. The earlier ones may still hold ids.
        taken.append(value_columns[-1])
    # An id is a word or a whole number.
    id_columns = [column for column in candidates if column not in taken and column.has_no_fractions]
    _assign_ids(reading, missing_ids, id_columns)

    if value_columns:
        _assign_values(reading, value_columns)
    elif lacks_values:
        # Several more columns, none of them with numbers, are probably a survey's answers in words.
        spare_column_count = len(id_columns) - len(missing_ids)
        has_answers_in_words = len(missing_ids) > 0 and spare_column_count > 1
        missing.ask_about_values(reading, has_answers_in_words=has_answers_in_words)


def _refuse_a_table_of_titles(reading: Reading) -> None:
    """Refuse a table without users that has a title for each item, and each item once."""
    item = reading.roles.get("item")
    has_titles = find_column("title", reading.free_columns) is not None
    if item and has_titles and item.is_key:  # in a key, no value comes twice
        first_row = reading.table.quote(0)
        cause = f"The table seems to hold the titles of items, and it has no column for the user. {first_row}."
        raise InputError(f"{cause} Use a table with users, items and {reading.value_role}s.")


def _assign_ids(reading: Reading, missing_ids: list[str], columns: list[Column]) -> None:
    """Give the missing roles of user and item their columns, from left to right."""
    columns = [column for column in columns if not column.is_headed_as("rating", "score", "rank")]
    for role in missing_ids:
        if not columns:
            raise missing.no_column_error(reading, role)
        chosen = _item_column(reading, columns) if role == "item" else columns[0]
        reading.roles[role] = chosen
        columns.remove(chosen)

    if missing_ids == ["user", "item"]:
        first = reading.roles["user"]
        second = reading.roles["item"]
        if _are_items_then_users(first, second):
            reading.roles["user"] = second
            reading.roles["item"] = first


def _are_items_then_users(first: Column, second: Column) -> bool:
    """Return whether names such as "Heat (1995)" or User1 show that the usual order is reversed."""
    kinds = (what_they_name(first.filled), what_they_name(second.filled))  # None where the names do not show it
    return kinds in (("item", "user"), ("item", None), (None, "user"))


def _item_column(reading: Reading, columns: list[Column]) -> Column:
    """Return the first column that is not about the user. Raise a question if another could as well hold the items."""
    user = reading.roles.get("user")
    if user is None:
        return columns[0]
    is_user_certain = user.is_headed_as("user", "name") and repeats_often(user)
    if not is_user_certain:
        return columns[0]

    # A user has one age but many items. So there are more different (user, item) pairs than users, but no more
    # (user, age) pairs.
    not_about_the_user = [column for column in columns if distinct_share(user, column) > distinct_share(user)]
    if not_about_the_user:
        columns = not_about_the_user
    first = columns[0]
    possible = [first]
    value_column = reading.roles.get(reading.value_role)
    for column in columns[1:]:
        is_before_the_values = value_column is not None and column.position < value_column.position
        is_seldom_repeated_by_a_user = distinct_share(user, column) > NEARLY_ALL  # which is 90%
        could_hold_items = is_before_the_values and is_seldom_repeated_by_a_user and not _describes(column, first)
        if could_hold_items:
            possible.append(column)
    return only_column(possible, "item")


def _describes(column: Column, item: Column) -> bool:
    """Return whether a column has one value for each item, as a title or a genre has."""
    return distinct_share(item, column) == distinct_share(item)


def _assign_values(reading: Reading, columns: list[Column]) -> None:
    """Give the values their column. Raise a question if several could hold them, or if the ratings seem to be ranks."""
    column = only_column(columns, reading.value_role, picks_model=reading.value_role == "score")
    reading.roles[reading.value_role] = column
    reading.is_value_column_guessed = True
    if reading.value_role == "rating" and has_word(column.heading, RANK):
        raise ask(
            f"The heading {column} suggests that the values are ranks, where 1 is the best. "
            "If they are ranks, convert them to ratings, where a higher value is better.",
            "Or is a higher value already better?",
            choice("Yes, a higher value is better", rating=column.reference),
        )


def _possible_value_columns(reading: Reading, candidates: list[Column], id_count: int) -> list[Column]:
    """Return the columns that could hold the values: usually the numbers after the first `id_count` candidates."""
    numeric = _numeric_columns(candidates, reading.value_role)
    has_more_than_ids = len(candidates) > id_count
    if not has_more_than_ids or not numeric:
        return []
    after_the_ids = [column for column in numeric if column not in candidates[:id_count]]
    possible = after_the_ids if after_the_ids else numeric
    if reading.value_role == "rating":
        return _with_the_size_of_ratings(possible, first_numeric=numeric[0])
    return possible


def _numeric_columns(columns: list[Column], role: str) -> list[Column]:
    """Return the columns of numbers whose headings allow this role, which is "rating" or "score".

    A column headed like Age (an "aside") or like a rating is returned only if there is no other.
    """
    numeric = [column for column in columns if column.numbers and heading_allows(role, column.heading)]
    preferred = [column for column in numeric if not column.is_headed_as("aside", "rating")]
    return preferred if preferred else numeric


def _without_constant_columns(columns: list[Column]) -> list[Column]:
    """Return the columns whose first cells are not all the same.

    If every column is constant, return only the first. None of them tells the items apart, so no question is asked.
    """
    varying = [column for column in columns if len(set(column.head)) > 1]
    return varying if varying else columns[:1]


def _are_rating_and_prediction(columns: list[Column], count_after_ids: int) -> bool:
    """Return whether there are just two columns besides the ids, and the first has no heading, as in `Ann,Up,5,4.6`."""
    if len(columns) != RATING_AND_PREDICTION or count_after_ids > RATING_AND_PREDICTION:
        return False
    return not columns[0].heading


def _with_the_size_of_ratings(columns: list[Column], first_numeric: Column) -> list[Column]:
    """Return the columns whose numbers are small enough for ratings.

    If none are, the rating may stand before the ids, as in a row with the rating 5, the user 196 and the item 242. So
    return the first column of numbers if it holds stars. Or else return all the columns.
    """
    small = [column for column in columns if column.upper_quartile_size <= MAX_POINTS]
    if small:
        return small
    # Small numbers that are sorted are more likely the ids of the first users.
    if first_numeric.upper_quartile_size <= MAX_STARS and not first_numeric.is_sorted:
        return [first_numeric]
    return columns


def _rank_column(columns: list[Column], user: Column) -> Column | None:
    """Return the first column that runs 1, 2, 3 or 0, 1, 2 down each user's rows."""
    rows_seen: Counter[str] = Counter()  # for each user. A new user starts at 0
    from_zero = []  # for the users Ann, Ann, Bob, Ann, this becomes 0, 1, 0, 2
    for name in user.head:
        from_zero.append(rows_seen[name])
        rows_seen[name] += 1
    if not any(from_zero):  # each user has one row, so there is nothing to count
        return None
    from_one = [place + 1 for place in from_zero]
    return next((column for column in columns if column.numbers in (from_zero, from_one)), None)
