"""A row for each user, with their items in one cell or across the row, each with a value or without."""

import re
from typing import Any

import numpy as np

from recsys_core.data.ids import as_text
from recsys_core.messages import InputError
from recsys_core.reading.headings import PREDICTED, TRUTH, has_word
from recsys_core.reading.layouts import listed, roles
from recsys_core.reading.layouts.base import Claim, Entries, Evidence, Reading
from recsys_core.reading.questions import refuse
from recsys_core.reading.table import MAX_MARKS, MAX_STARS, Column, check_size, find_column, only_column

_ACROSS = "each row has a user and then different ids"


def claims(reading: Reading) -> list[Claim]:
    user = roles.user_of_lists(reading)
    columns = _item_columns(reading, user)
    if any(each.is_headed_as("rating", "score", "rank") and each.numbers for each in columns):
        return []
    in_cells = _in_cells(user, columns)
    if not in_cells:
        return _claims_across(reading, user, columns)
    has_one_row_each = len(columns) == 1 or user.is_key or find_column("model", reading.table.columns)
    if has_one_row_each and find_column("item", columns) in (None, *in_cells):
        return [Claim(Evidence.CERTAIN, "lists", f"{in_cells[0]} holds lists")]
    return []


def _claims_across(reading: Reading, user: Column, columns: list[Column]) -> list[Claim]:
    """A list across a row has no id twice, and no gap before its end. Small numbers are taken for ratings."""
    is_headed = any(each.heading for each in columns)
    are_places = _count_places(columns)
    if len(columns) < (2 if is_headed and are_places else 3) or (user.is_time and not user.numbers) or not user.is_key:
        return []
    size = min(each.typical_size for each in columns[:3]) if columns[0].numbers else np.inf
    could_be_ratings = size <= MAX_MARKS and reading.noun == "rating" and not reading.options.likes
    rows = [list(filter(None, row)) for row in zip(*(column.head for column in columns))]
    are_different = MAX_MARKS < size < np.inf or all(len(set(row)) == len(row) for row in rows)
    if could_be_ratings or not (are_different and _are_ids(columns) and _are_packed(columns, rows)):
        return []
    if not are_places:  # the headings may be words for places, or else the items of a matrix of scores
        return [Claim(Evidence.LIKELY, "lists", _ACROSS)] if reading.noun == "score" else []
    has_words = any(re.sub(r"\d+", "", each.heading) for each in columns)
    are_many = size > MAX_STARS and len(columns) > 3 and len({cell for row in rows for cell in row}) > len(columns)
    return [Claim(Evidence.CERTAIN if has_words or are_many else Evidence.LIKELY, "lists", _ACROSS)]


def _count_places(columns: list[Column]) -> bool:
    """Return whether any headings count the places, as rec1, rec2, rec3 do."""
    if len({re.sub(r"\d+", "", column.heading) for column in columns}) != 1:
        return False
    first, last = (int(re.sub(r"\D", "", columns[at].heading)[:9] or at) for at in (0, len(columns) - 1))
    return last - first == len(columns) - 1


def _are_ids(columns: list[Column]) -> bool:
    are_alike = len({(bool(each.numbers), each.is_time) for each in columns[:3]}) == 1
    return are_alike and all(each.is_whole for each in columns[:60])


def _are_packed(columns: list[Column], rows: list[list[str]]) -> bool:
    return all(all(column.head[at] for column in columns[: len(row)]) for at, row in enumerate(rows))


def read(reading: Reading) -> Entries:
    table = reading.table
    user = roles.settled_user_of_lists(reading)
    columns = _item_columns(reading, user)
    if not columns:
        raise refuse(f"There is nothing beside the users. {table.quote(0)}. Add their items.", "separator")
    in_cells = _in_cells(user, columns) or (columns if len(columns) == 1 else [])
    beside = next((each for each in in_cells if _holds_values(each) and len(in_cells) > 1), None)
    reading.roles = {"user": user}
    if in_cells:
        reading.roles["item"] = _items(reading, [each for each in in_cells if each is not beside])
    items, given, lengths = list[Any](), list[Any](), []
    for row in range(len(table)):
        try:
            own, theirs = listed.parse(reading.roles["item"].cells[row]) if in_cells else (_across(columns, row), [])
            theirs = listed.parse(beside.cells[row])[0] if beside else theirs
            if len(theirs) not in (0, len(own)):
                raise InputError(f"{len(own)} items and {len(theirs)} {reading.noun}s. Give one for each item.")
        except InputError as problem:
            raise InputError(f"{table.place(row)} has {problem}") from None
        items += own
        given += theirs or [""] * len(own)
        lengths.append(len(own))
        check_size(len(items))
    rows = np.repeat(np.arange(len(table)), lengths)
    inside = reading.ids(Column(np.fromiter(items, object)), "item")
    found = reading.numbers(np.fromiter(given, object), lambda at: table.place(rows[at]))
    owners = reading.ids(user, "user")[rows]
    if reading.layout == "item-lists":
        return Entries(inside, owners, found, rows)
    return Entries(owners, inside, found, rows)


def _item_columns(reading: Reading, user: Column) -> list[Column]:
    """Return the columns that may hold items: not those about the user or the model, nor row numbers or times."""
    table = reading.table
    others = {user, find_column("model", table.columns[:20]), *map(table.column, reading.options.ignore or ())}
    others |= {each for each in table.columns[: user.position] if not each.heading or each.is_time}
    columns = [each for each in table.columns if each not in others]
    while len(columns) > 2 and _is_about_the_user(columns[0]):
        columns.pop(0)
    return columns


def _is_about_the_user(column: Column) -> bool:
    return has_word(column.heading, "users?|customers?|name|email") or column.is_headed_as("serial")


def _in_cells(user: Column, columns: list[Column]) -> list[Column]:
    """Return the columns whose cells are lists.

    Without brackets, a list is told from a title by its heading, or by standing alone beside its user.
    """

    def holds_lists(column: Column) -> bool:
        is_one = column.heading.lower() in ("item", "title", "movie")
        forms = [listed.BRACKETED]
        if len(columns) == 1 and not (column.heading and is_one):
            forms.append(listed.PAIRS)
        if (len(columns) == 1 and user.is_key) or has_word(column.heading, "items|list|rec(s|ommendations)"):
            forms.append(listed.NUMBERS if is_one else listed.WORDS)
        cells = [cell[:99] + cell[99:][-1:] for cell in column.head[:20] if cell]  # its start and its last character
        return 2 * sum(bool(re.fullmatch("|".join(forms), cell, re.DOTALL)) for cell in cells) > len(cells)

    return [each for each in columns[:9] if not each.is_time and holds_lists(each)]


def _holds_values(column: Column) -> bool:
    return has_word(column.heading, "scores?|ratings?|prob\\w*")


def _items(reading: Reading, lists: list[Column]) -> Column:
    """Return the column of lists to read: the predicted ones for predictions, and the true ones for ratings."""
    if reading.options.item is not None:
        return reading.table.column(reading.options.item)
    ours, theirs = PREDICTED + r"|rec\w*|top", TRUTH + "|test"
    if reading.noun == "rating":
        ours, theirs = theirs, ours
    lists = [each for each in lists if not has_word(each.heading, theirs)] or lists
    lists = [each for each in lists if has_word(each.heading, ours)] or lists
    return only_column(lists, "item", picks_model=reading.noun == "score")


def _across(columns: list[Column], row: int) -> list[str]:
    return [text for column in columns if (text := as_text(column.cells[row]))]
