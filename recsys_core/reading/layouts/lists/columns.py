"""Which column is which, in a table that has a row for each user and a list of items in that row.

In the row `7,Ann,"14 15 17"` under the headings `user,name,items`, the first column is the user, and the last holds a
list in each cell.
"""

import re

from recsys_core.reading.headings import has_word
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.table import Column, find_column

# How many of the first columns are searched for each thing.
COLUMNS_SEARCHED_FOR_A_HEADING = 20
COLUMNS_SEARCHED_FOR_A_NAME = 2
COLUMNS_SEARCHED_FOR_LISTS = 9
COLUMNS_ALWAYS_KEPT = 2  # the last ones, whatever their headings

# A cell can be very long, so only its start and its last character are looked at, and only in the first rows.
ROWS_LOOKED_AT = 20
CHARACTERS_LOOKED_AT = 99

# The forms of a list in a cell.
_IN_BRACKETS = r"[\[({].*[\])}]"  # [14, 15]
_ITEMS_WITH_VALUES = r"[^\s:]+:-?[\d.]+(\s.*)?"  # 14:5 15:3
_SEVERAL_NUMBERS = r".*\d[\s,;|]+\d.*"  # 14 15
_SEVERAL_WORDS = r".*\S[\s,;|]+\S.*"  # Up;Heat


def user_column(reading: Reading) -> Column:
    """Return the column that says whose list each row is: by a switch, by its heading, or else the first."""
    columns = reading.table.columns
    if reading.options.user is not None:
        return reading.table.column(reading.options.user)
    if headed_as_user := find_column("user", columns[:COLUMNS_SEARCHED_FOR_A_HEADING]):
        return headed_as_user
    return find_column("name", columns[:COLUMNS_SEARCHED_FOR_A_NAME]) or columns[0]


def item_columns(reading: Reading, user: Column) -> list[Column]:
    """Return the columns that may hold items: not those about the user or the model, nor row numbers or times."""
    table = reading.table
    model = find_column("model", table.columns[:COLUMNS_SEARCHED_FOR_A_HEADING])
    left_out = {user, model, *reading.columns_switched_off}
    # Before the user's column, a column without a heading only numbers the rows.
    for column in table.columns[: user.position]:
        if not column.heading or column.is_time:
            left_out.add(column)
    columns = [column for column in table.columns if column not in left_out]
    while len(columns) > COLUMNS_ALWAYS_KEPT and _is_about_the_user(columns[0]):
        columns.pop(0)
    return columns


def with_lists_in_cells(user: Column, columns: list[Column]) -> list[Column]:
    """Return those of the item columns in which most cells are lists."""
    stands_alone = len(columns) == 1
    list_columns = []
    for column in columns[:COLUMNS_SEARCHED_FOR_LISTS]:
        if not column.is_time and _most_cells_match(column, _forms_of_a_list(column, user, stands_alone)):
            list_columns.append(column)
    return list_columns


def _is_about_the_user(column: Column) -> bool:
    """Return whether a column is headed like "User name" or "Email", or like a serial number, such as "Id"."""
    return has_word(column.heading, "users?|customers?|name|email") or column.is_headed_as("serial")


def _forms_of_a_list(column: Column, user: Column, stands_alone: bool) -> list[str]:
    """Return the patterns that count as a list in this column.

    Without brackets, a list looks like a title such as "Toy Story". Such a cell counts as a list only if the heading
    says so, or if the column stands alone beside users who have one row each.
    """
    is_headed_as_one_item = column.heading.lower() in ("item", "title", "movie")
    is_headed_as_a_list = has_word(column.heading, "items|list|rec(s|ommendations)")
    is_all_that_a_user_has = stands_alone and user.is_key  # in a key, no value comes twice

    forms = [_IN_BRACKETS]
    if stands_alone and not is_headed_as_one_item:
        forms.append(_ITEMS_WITH_VALUES)
    if is_headed_as_a_list or is_all_that_a_user_has:
        # Under a heading such as "title", several words are still one item. Only several numbers are a list.
        forms.append(_SEVERAL_NUMBERS if is_headed_as_one_item else _SEVERAL_WORDS)
    return forms


def _most_cells_match(column: Column, patterns: list[str]) -> bool:
    """Return whether more than half of the first filled cells match one of the patterns."""
    any_pattern = re.compile("|".join(patterns), re.DOTALL)
    cells = [_shortened(cell) for cell in column.head[:ROWS_LOOKED_AT] if cell]
    matching = [cell for cell in cells if any_pattern.fullmatch(cell)]
    return len(matching) > len(cells) / 2


def _shortened(cell: str) -> str:
    """Return the start of a long cell and its last character, which may close a bracket."""
    if len(cell) <= CHARACTERS_LOOKED_AT:
        return cell
    return cell[:CHARACTERS_LOOKED_AT] + cell[-1]
