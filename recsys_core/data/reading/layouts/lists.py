"""A row for each user, with their items in one cell or across the row, each with a value or without."""

import re
from typing import Any

import numpy as np

from recsys_core.data.reading import listed, values
from recsys_core.data.reading.headings import PREDICTED, TRUTH, has_word
from recsys_core.data.reading.layouts.base import CERTAIN, LIKELY, Claim, Entries, Reading
from recsys_core.data.reading.table import Column, check_size, find, only
from recsys_core.messages import InputError


def claim(reading: Reading) -> Claim | None:
    user, columns = _columns(reading)
    if any(each.names("rating", "score", "rank") and each.numbers for each in columns):
        return None
    if not (in_cells := _in_cells(user, columns)):
        return _claim_across(reading, user, columns)
    is_one_each = len(columns) == 1 or user.is_key or find("model", reading.table.columns)
    fits = is_one_each and find("item", columns) in (None, *in_cells)
    return Claim(CERTAIN, "lists", f"{in_cells[0]} holds lists") if fits else None


def _claim_across(reading: Reading, user: Column, columns: list[Column]) -> Claim | None:
    """Any headings count the places, and no id comes twice in a row. Small numbers are taken for ratings."""
    stems = {re.sub(r"\d+", "", column.heading) for column in columns}
    if len(columns) < (2 if any(stems) else 3) or len(stems) > 1 or (user.is_time and not user.numbers):
        return None
    first = columns[:3]
    size = min(each.size for each in first) if first[0].numbers else np.inf
    if not user.is_key or (size <= 100 and reading.noun == "rating" and not reading.options.likes):
        return None
    rows = [list(filter(None, row)) for row in zip(*(column.head for column in columns))]
    start, end = (int(re.sub(r"\D", "", columns[at].heading)[:9] or at) for at in (0, len(columns) - 1))
    are_packed = all(all(column.head[at] for column in columns[: len(row)]) for at, row in enumerate(rows))
    are_ids = len({(bool(c.numbers), c.is_time) for c in first}) == 1 and all(c.is_whole for c in columns[:60])
    are_different = 100 < size < np.inf or all(len(set(row)) == len(row) for row in rows)
    if not (are_packed and are_ids and are_different and end - start == len(columns) - 1):
        return None
    are_many = size > 10 and len(columns) > 3 and len({cell for row in rows for cell in row}) > len(columns)
    return Claim(CERTAIN if any(stems) or are_many else LIKELY, "lists", "each row has a user and then different ids")


def read(reading: Reading) -> Entries:
    table, (user, columns) = reading.table, _columns(reading)
    if not columns:
        raise InputError(f"There is nothing beside the users. {table.quote(0)}. Add their items, or set separator.")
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
    item = reading.ids(Column(np.fromiter(items, object)), "item")
    found = reading.numbers(np.fromiter(given, object), lambda at: table.place(rows[at]))
    return Entries(reading.ids(user, "user")[rows], item, found, rows)


def _columns(reading: Reading) -> tuple[Column, list[Column]]:
    """The user's, and those that may hold items."""
    table, options = reading.table, reading.options
    user = find("user", table.columns[:20]) or find("name", table.columns[:2]) or table.columns[0]
    user = user if options.user is None else table.column(options.user)
    others = {user, find("model", table.columns[:20]), *map(table.column, options.ignore or ())}
    others |= {each for each in table.columns[: user.position] if not each.heading or each.is_time}
    return user, [each for each in table.columns if each not in others]


def _in_cells(user: Column, columns: list[Column]) -> list[Column]:
    """Without brackets, a list is told from a title by its heading, or by standing alone beside its user."""

    def holds_lists(column: Column) -> bool:
        is_one = column.heading.lower() in ("item", "title", "movie")
        forms = [listed.BRACKETED]
        if len(columns) == 1 and not (column.heading and is_one):
            forms.append(listed.PAIRS)
        if (len(columns) == 1 and user.is_key) or has_word(column.heading, "items|list|rec(s|ommendations)"):
            forms.append(listed.NUMBERS if is_one else listed.WORDS)
        cells = [cell[:99] + cell[99:][-1:] for cell in column.head[:20] if cell]
        return 2 * sum(bool(re.fullmatch("|".join(forms), cell, re.DOTALL)) for cell in cells) > len(cells)

    return [each for each in columns[:9] if not each.is_time and holds_lists(each)]


def _holds_values(column: Column) -> bool:
    return has_word(column.heading, "scores?|ratings?|prob\\w*")


def _items(reading: Reading, lists: list[Column]) -> Column:
    if reading.options.item is not None:
        return reading.table.column(reading.options.item)
    ours, theirs = PREDICTED + r"|rec\w*|top", TRUTH + "|test"
    if reading.noun == "rating":
        ours, theirs = theirs, ours
    lists = [each for each in lists if not has_word(each.heading, theirs)] or lists
    return only([each for each in lists if has_word(each.heading, ours)] or lists, "item")


def _across(columns: list[Column], row: int) -> list[str]:
    return [text for column in columns if (text := values.as_text(column.cells[row]))]
