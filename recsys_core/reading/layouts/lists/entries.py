"""Reading a table that has a row for each user, with a list of items in that row.

The row `Ann,Up:5 Heat:4` gives two entries: (Ann, Up, 5) and (Ann, Heat, 4). In the layout "item-lists" the two swap
places, so that a row belongs to an item and lists its users.
"""

import numpy as np

from recsys_core.data.ids import as_text
from recsys_core.messages import InputError, counted
from recsys_core.reading.headings import PREDICTED, TRUTH, has_word
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.layouts.lists.cells import ItemsAndValues, parse_list
from recsys_core.reading.layouts.lists.columns import item_columns, user_column, with_lists_in_cells
from recsys_core.reading.layouts.roles.by_heading import choose_between_id_columns
from recsys_core.reading.questions import refuse
from recsys_core.reading.table import Column, check_size, only_column

# Words in the heading of a column of lists. PREDICTED matches words such as "pred", and TRUTH words such as "actual".
_PREDICTED_WORDS = PREDICTED + r"|rec\w*|top"
_TRUE_WORDS = TRUTH + "|test"
_VALUE_WORDS = r"scores?|ratings?|prob\w*"


def read(reading: Reading) -> Entries:
    """Return an entry for each item in each row's list. Its value is NaN if the list gives none."""
    table = reading.table
    user = user_column(reading)
    if reading.options.user is None:
        # This asks the person if two columns could hold the users' ids, such as `user` and `original_user_id`.
        user = choose_between_id_columns(reading, "user", user)
    columns = item_columns(reading, user)
    if not columns:
        cause = f"The table has a column of users, but no column of items. {table.quote(0)}."
        raise refuse(f"{cause} Add each user's items.", "separator")

    # A list is either in one cell, as in `Ann,"Up;Heat"`, or runs across its row, as in `Ann,Up,Heat`.
    # It cannot run across a single column, so there each cell is a list, however it looks.
    # `list_columns` is empty if the lists run across the rows.
    has_one_column = len(columns) == 1
    list_columns = columns if has_one_column else with_lists_in_cells(user, columns)
    value_lists = _column_of_value_lists(list_columns)
    reading.roles = {"user": user}
    if list_columns:
        item_lists = [column for column in list_columns if column is not value_lists]
        reading.roles["item"] = _choose_item_lists(reading, item_lists)

    all_items: list[object] = []
    all_values: list[object] = []
    lengths = []
    cells_across = zip(*[column.cells for column in columns])  # gives the cells of one row after another
    for row in range(len(table)):
        if list_columns:
            items, values = _list_in_cells(reading, row, value_lists)
        else:
            items, values = _list_across(next(cells_across))
        if not values:
            values = [""] * len(items)  # an empty value for each item, which becomes NaN
        all_items += items
        all_values += values
        lengths.append(len(items))
        check_size(len(all_items))

    # The row that each entry came from. Lists with the lengths 2 and 3 give [0, 0, 1, 1, 1].
    rows = np.repeat(np.arange(len(table)), lengths)
    # np.fromiter keeps each item as one cell, even a tuple, which np.array would unpack.
    listed_ids = reading.ids(Column(np.fromiter(all_items, object)), "item")
    numbers = reading.numbers(np.fromiter(all_values, object), place_of=lambda entry: table.place(rows[entry]))
    row_ids = reading.ids(user, "user")[rows]
    if reading.layout == "item-lists":
        return Entries(user=listed_ids, item=row_ids, value=numbers, row=rows)
    return Entries(user=row_ids, item=listed_ids, value=numbers, row=rows)


def _column_of_value_lists(list_columns: list[Column]) -> Column | None:
    """Return a column that lists the values of the items in another, as `scores` does beside `items`."""
    if len(list_columns) <= 1:
        return None
    return next((column for column in list_columns if has_word(column.heading, _VALUE_WORDS)), None)


def _choose_item_lists(reading: Reading, columns: list[Column]) -> Column:
    """Return the column of lists to read: the true ones for ratings, and the predicted ones for scores.

    Raise a question if the headings leave more than one.
    """
    if reading.options.item is not None:  # the person has named the column
        return reading.table.column(reading.options.item)
    if reading.value_role == "rating":
        wanted = _TRUE_WORDS
        unwanted = _PREDICTED_WORDS
    else:
        wanted = _PREDICTED_WORDS
        unwanted = _TRUE_WORDS
    # Each filter is skipped if it would leave no column.
    columns = [column for column in columns if not has_word(column.heading, unwanted)] or columns
    columns = [column for column in columns if has_word(column.heading, wanted)] or columns
    # Several columns of predicted lists come from several models, so to choose a column is to choose a model.
    return only_column(columns, "item", picks_model=reading.value_role == "score")


def _list_in_cells(reading: Reading, row: int, value_lists: Column | None) -> ItemsAndValues:
    """Return the items in a row's cell, and their values from the same cell or from the column `value_lists`."""
    place = reading.table.place
    try:
        items, values = parse_list(reading.roles["item"].cells[row])
        if value_lists:
            # parse_list calls whatever a cell lists its "items". This cell, such as [4.5, 3], lists the values.
            listed_numbers, _ = parse_list(value_lists.cells[row])
            values = listed_numbers
    except InputError as problem:
        raise InputError(f"{place(row)} has {problem}") from None
    if values and len(values) != len(items):
        counts = f"{counted(len(items), 'item')} but {counted(len(values), reading.value_role)}"
        raise InputError(f"{place(row)} has {counts}. Give one {reading.value_role} for each item.")
    return items, values


def _list_across(row: tuple[object, ...]) -> ItemsAndValues:
    """Return the items that run across a row. They have no values."""
    cells = [as_text(cell) for cell in row]
    return [cell for cell in cells if cell], []
