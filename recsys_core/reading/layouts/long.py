"""The long layout, which has a row for each rating or prediction.

    user,item,rating
    Ann,Up,5
    Bob,Up,2

One person's export from a site such as Letterboxd is read here too. It has no column for the user.

`reading.roles` says which column holds the "user", the "item" and so on, and `roles.settle` fills it in.
`distinct_share(user, item)` is the share of the rows that are different in those columns. It is 1 if no pair repeats.
"""

import re

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags
from recsys_core.messages import InputError, counted, in_a_list, quoted
from recsys_core.reading import headings, values
from recsys_core.reading.layouts import roles
from recsys_core.reading.layouts.base import Claim, Entries, Evidence, Reading
from recsys_core.reading.questions import problem_of, refuse
from recsys_core.reading.table import (
    MAX_POINTS,
    MAX_STARS,
    Column,
    column_names,
    distinct_share,
    find_column,
    repeats_often,
)

FEW_DISTINCT_PAIRS = 0.5  # a share of rows. With no more different pairs than this, two columns are not user and item
NEARLY_FULL = 0.9  # the share of its cells that a column of numeric ids must fill
# In more rows than this, two columns of a survey's answers would have given some pair twice.
FEW_ROWS = 15
FEW_SORTED_ROWS = 5
MANY_UNUSED_COLUMNS = 3  # with so many columns and none for the values, the table may be a survey
BASIC_COLUMNS = 3  # the user, the item and the value

_HEADINGS_OF_AN_EXPORT = {"myrating", "yourrating", "yourated", "letterboxduri"}
_TIME_WORDS = r"time\w*|date\w*|when|at|on|rated"
_OTHER_DATE_WORDS = r"releas\w*|publi\w*|birth\w*|born"  # these dates are not when the rating was given
_COULD_HOLD_IDS = "two columns could hold the ids of users and items"


def claims(reading: Reading) -> list[Claim]:
    """Claim a table whose headings name a user and an item, or which has two columns that behave like their ids."""
    table = reading.table
    named_roles = headings.roles_named_in(table.headings)
    is_headed_as_an_export = any(headings.key(heading) in _HEADINGS_OF_AN_EXPORT for heading in table.headings)
    if is_headed_as_an_export and "user" not in named_roles:
        return [
            Claim(Evidence.CERTAIN, "one-person", "it has the headings that Letterboxd, IMDb or Goodreads use for them")
        ]
    if {"user", "item"} <= named_roles or reading.switches_imply_long:
        return [Claim(Evidence.CERTAIN, "long")]

    # The headings do not decide it, so try to give the columns their roles by what they hold.
    has_question = False
    try:
        roles.settle(reading)
    except InputError as error:  # `read` will raise it again, if this layout wins
        has_question = problem_of(error).question is not None
    if "user" in reading.roles and "item" in reading.roles:
        return _claims_by_ids(reading, reading.roles["user"], reading.roles["item"])
    if has_question:
        return [Claim(Evidence.POSSIBLE, "long", _COULD_HOLD_IDS)]
    return []


def _claims_by_ids(reading: Reading, user: Column, item: Column) -> list[Claim]:
    """Claim the table by how well two columns behave like ids.

    Ids repeat down their columns, but not as a pair. The table could also be a survey, in which the two columns hold
    answers to two questions. Those would soon repeat as a pair too.
    """
    distinct_pairs = distinct_share(user, item)
    has_missing_ids = _has_many_gaps(user) or _has_many_gaps(item)
    if distinct_pairs <= FEW_DISTINCT_PAIRS or has_missing_ids:
        return []
    if _are_surely_ids(reading, user, item):
        return [Claim(Evidence.CERTAIN, "long", "two columns look like the ids of users and items")]

    could_be_answers = _could_be_answers(reading, user, item)
    some_pair_repeats = distinct_pairs < 1
    if some_pair_repeats:
        is_shaped_like_a_survey = len(reading.table.columns) > BASIC_COLUMNS or bool(user.heading)
        if could_be_answers and is_shaped_like_a_survey:
            return []
        return [Claim(Evidence.POSSIBLE, "long", _COULD_HOLD_IDS)]

    some_user_repeats = distinct_share(user) < 1
    users_look_like_ids = user.is_sorted or not could_be_answers
    # `is_value_column_guessed` is True if a column of values was found by its contents, and not by its heading.
    is_likely = reading.is_value_column_guessed and some_user_repeats and users_look_like_ids
    return [Claim(Evidence.LIKELY if is_likely else Evidence.POSSIBLE, "long", _COULD_HOLD_IDS)]


def _are_surely_ids(reading: Reading, user: Column, item: Column) -> bool:
    """Return whether the users repeat often, and the two columns cannot be a survey's first questions."""
    may_be_a_survey = reading.value_role not in reading.roles and len(reading.free_columns) >= MANY_UNUSED_COLUMNS
    if may_be_a_survey or not repeats_often(user):
        return False
    if not _could_be_answers(reading, user, item):
        return True
    # They look like answers. But in many rows, answers would have given some pair twice.
    few_rows = FEW_SORTED_ROWS if user.is_sorted or item.is_sorted else FEW_ROWS
    return distinct_share(user, item) == 1 and len(reading.table) > few_rows


def _has_many_gaps(column: Column) -> bool:
    """Return whether a column of numbers has too many gaps to hold ids."""
    return bool(column.numbers) and len(column.filled) < NEARLY_FULL * len(column.head)


def _could_be_answers(reading: Reading, user: Column, item: Column) -> bool:
    """Return whether both columns hold numbers on the same scale as the values."""
    value_column = reading.roles.get(reading.value_role, reading.table.columns[-1])
    top = MAX_POINTS if value_column.upper_quartile_size > MAX_STARS else MAX_STARS  # 100 or 10
    return all(column.numbers and column.upper_quartile_size <= top for column in (user, item))


def read(reading: Reading) -> Entries:
    """Find which column is which, note that, and return an entry for each row."""
    roles.settle(reading)
    if reading.value_role == "rating" and (time := _time_column(reading)):
        reading.roles["time"] = time

    headings_say_it_all = all(column.heading == role for role, column in reading.roles.items())
    if not headings_say_it_all:
        which_is_which = in_a_list([f"the {role} is in {column.in_words}" for role, column in reading.roles.items()])
        reading.note(f"Each row holds one {reading.value_role}: {which_is_which}.")
    unused = [column for column in reading.table.columns if column not in reading.roles.values()]
    if unused:
        reading.note(f"These columns are not used as {reading.value_role}s: {column_names(unused)}.")
    return entries(reading)


def _time_column(reading: Reading) -> Column | None:
    """Return the column that says when each rating was given: by a switch, by its heading, or by what it holds."""
    free_columns = reading.free_columns
    named = reading.roles.get("time") or find_column("time", free_columns)
    if named:
        return named
    for column in free_columns:
        if _may_head_times(column.heading) and column.is_time:
            return column
    return None


def _may_head_times(heading: str) -> bool:
    """Return True for no heading or one like "Date added", and False for one like "Release date" or "Price"."""
    if not heading:
        return True
    return headings.has_word(heading, _TIME_WORDS) and not headings.has_word(heading, _OTHER_DATE_WORDS)


def entries(reading: Reading) -> Entries:
    """Return an entry for each row, once the columns have their roles. Without a column of users, the user is You."""
    table = reading.table
    user_column = reading.roles.get("user") or Column(np.full(len(table), "You", object))
    item_column = reading.roles["item"]
    users = reading.ids(user_column, "user")
    items = reading.ids(item_column, "item")

    has_both_ids = (users != "") & (items != "")
    repeats_the_headings = (users == user_column.heading) & (items == item_column.heading)  # as in two files joined
    keep = np.asarray(has_both_ids & ~repeats_the_headings)
    _note_or_refuse_dropped_rows(reading, keep, users)
    _refuse_an_open_quote(reading, users)
    _refuse_an_open_quote(reading, items)

    rows = np.flatnonzero(keep).astype(np.int32)  # which takes half the room of the usual type
    has_values = reading.value_role in reading.roles
    cells = reading.roles[reading.value_role].cells[keep] if has_values else np.full(len(rows), np.nan)
    numbers = reading.numbers(cells, place_of=lambda entry: table.place(rows[entry]))
    return Entries(users[keep], items[keep], numbers, rows)


def _note_or_refuse_dropped_rows(reading: Reading, keep: Flags, users: pd.Categorical) -> None:
    """Note the rows of headings, totals and comments. Refuse any other row that lacks an id, unless it is empty."""
    table = reading.table
    dropped = []
    for row in np.flatnonzero(~keep).tolist():
        cells = table.row(row)
        first_text = next((cell for cell in cells if cell), "")
        is_comment = first_text.startswith("#")
        if is_comment or _holds_headings_or_totals(reading, row, cells):
            dropped.append(f"{table.place(row).lower()}: {quoted(first_text)}")
        elif first_text:
            missing = "item" if users[row] else "user"
            cause = f"{table.place(row)} has no {missing}: {quoted(', '.join(cells))}"
            raise refuse(f"{cause}. Add the {missing}, or delete that row.", "layout")
    if dropped:
        lines = counted(len(dropped), "line")
        reading.note_loss(
            f"The table has {lines} of headings, totals or comments. The first is {dropped[0]}. "
            "Such lines are left out."
        )


def _holds_headings_or_totals(reading: Reading, row: int, cells: list[str]) -> bool:
    """Return whether a row repeats the headings, adds a line to them (of units, say), or is marked as a total."""
    is_more_headings = row == 0 and all(values.number(cell) is None for cell in cells)
    if cells == reading.table.headings or is_more_headings:
        return True
    return any(headings.is_total(cell) for cell in cells)


def _refuse_an_open_quote(reading: Reading, ids: pd.Categorical) -> None:
    """Refuse an id that holds a line break and a separator. A quote that was not closed has run rows together."""
    for text in ids.categories.tolist():  # each different id, once
        if "\n" in text and re.search("[,;\t|]", text):
            first_row = int(np.argmax(ids == text))  # the place of the first True
            place = reading.table.place(first_row)
            cause = f"{place} has a quotation mark that is not closed on the same line: {quoted(text)}."
            raise InputError(f"{cause} Add the closing quotation mark.")
