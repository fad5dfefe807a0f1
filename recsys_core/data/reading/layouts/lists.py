"""A row for each user, with their items in one cell or across the row, each with a value or without."""

import re
from typing import Any

import numpy as np

from recsys_core.data.reading import headings, values
from recsys_core.data.reading.layouts.base import CERTAIN, LIKELY, Claim, Entries, Reading
from recsys_core.data.reading.table import Column, check_size, find
from recsys_core.messages import InputError, shown

_QUOTED = r"""'[^']*'|"[^"]*\""""
_COLON = r":\s*(?=-?[\d.]+(?:e[-+]?\d+)?(?![\w:]))"
_DRESS = re.compile(r"""\bnp\.\w+\(([^()]*)\)|\b(?:Row|array)(?=\()|\b\w+=|["'](?:item|movie|score|rating)\w*["']:""")


def claim(reading: Reading) -> Claim | None:
    user, columns = _columns(reading)
    if in_cells := [column for column in columns[:9] if _holds_lists(column, len(columns) == 1 and user.is_key)]:
        fits = find("item", columns) in (None, *in_cells) and (len(columns) == 1 or user.is_key)
        return Claim(CERTAIN, "lists", f"{in_cells[0]} holds lists") if fits else None
    # Across the row, the headings count the places and no id comes twice. Small numbers are taken for ratings.
    stems = {re.sub(r"\d+", "", column.heading) for column in columns}
    if len(columns) < 3 - any(stems) or len(stems) > 1 or (user.is_time and not user.numbers) or not user.is_key:
        return None
    first, rows = columns[:3], [list(filter(None, row)) for row in zip(*(column.head for column in columns))]
    size = min(each.size for each in first) if first[0].numbers else np.inf
    if size <= 100 and reading.noun == "rating" and not reading.options.likes:
        return None
    places = [int(re.sub(r"\D", "", columns[at].heading)[:9] or at % len(columns)) for at in (0, -1)]
    are_packed = all(all(column.head[at] for column in columns[: len(row)]) for at, row in enumerate(rows))
    are_ids = len({(bool(c.numbers), c.is_time) for c in first}) == 1 and all(c.is_whole for c in columns[:60])
    are_different = 100 < size < np.inf or all(len(set(row)) == len(row) for row in rows)
    if not (are_packed and are_ids and are_different and places[1] - places[0] == len(columns) - 1):
        return None
    is_telling = any(stems) or len({cell for row in rows for cell in row}) > len(columns) > 3 < size / 3
    return Claim(CERTAIN if is_telling else LIKELY, "lists", "each row has a user and then different ids")


def read(reading: Reading) -> Entries:
    table, (user, columns), reading.roles = reading.table, _columns(reading), {}
    in_cells = [each for each in columns[:9] if _holds_lists(each, False) or len(columns) == 1]
    other = headings.TRUTH if reading.noun == "score" else headings.PREDICTED + r"|rec\w*"
    in_cells = [each for each in in_cells if not headings.has_word(each.heading, other)] or in_cells
    if in_cells:
        chosen = reading.options.item
        columns = [find("item", in_cells) or in_cells[0] if chosen is None else table.column(chosen)]
        reading.roles = {"item": columns[0]}
    beside = [each for each in in_cells if each not in columns and each.names("rating", "score")]
    items, given, lengths, reading.roles["user"] = list[Any](), list[Any](), [], user
    for row, cells in enumerate(zip(*(column.cells for column in columns))):
        check_size(sum(map(cells[0].count, " ,|;")) // 4 if isinstance(cells[0], str) else 0)  # before it is split
        own, theirs = _parse(cells[0]) if in_cells else (list(filter(None, map(values.as_text, cells))), [])
        theirs = _parse(beside[0].cells[row])[0] if beside else theirs
        if len(theirs) not in (0, len(own)) or "..." in own:
            odd = next((word for word in str(cells[0]).split() if ":" not in word and ":" in str(cells[0])), cells[0])
            raise InputError(f"{table.place(row)} has {shown(odd)}. Write a list in full, as items or as item:value.")
        items += own
        given += theirs or [""] * len(own)
        lengths.append(len(own))
        check_size(len(items))
    rows = np.repeat(np.arange(len(table)), lengths)
    found = reading.numbers(np.fromiter(given, object), lambda at: table.place(rows[at]))
    return Entries(
        reading.ids(user, "user")[rows], reading.ids(Column(np.fromiter(items, object)), "item"), found, rows
    )


def _columns(reading: Reading) -> tuple[Column, list[Column]]:
    table, options = reading.table, reading.options
    user = find("user", table.columns[:20]) or table.columns[0] if options.user is None else table.column(options.user)
    ignored = [user, *map(table.column, options.ignore or ())]
    return user, [
        each for each in table.columns if each not in ignored and (each.heading or each.position > user.position)
    ]


def _holds_lists(column: Column, is_alone: bool) -> bool:
    """Without brackets or values, a list is told from a title only if it stands alone beside its user."""
    bare = r"|.*\d\S*[\s,;|]+\S*\d.*" if column.heading.lower() in ("item", "title", "movie") else r"|.*\S[\s,;|]+\S.*"
    form = r"(?s)[\[({].*[\])}]|[^\s:]*[^\s:]:-?[\d.]+(\s.*)?" + bare * is_alone
    cells = list(filter(None, column.head[:20]))
    return (
        not column.is_time
        and sum(bool(re.fullmatch(form, cell[:99] + cell[99:][-1:])) for cell in cells) > len(cells) / 2
    )


def _parse(cell: Any) -> tuple[list[Any], list[Any]]:
    """The items, and their values if they have any."""
    if isinstance(cell, dict | list | tuple | np.ndarray):
        found = [
            [*e.values()] if isinstance(e, dict) else e for e in (cell.items() if isinstance(cell, dict) else cell)
        ]
        if all(isinstance(each, list | tuple | np.ndarray) and len(each) == 2 for each in found):
            return [each[0] for each in found], [each[1] for each in found]
        return list(map(values.as_text, found)), []
    bare = re.sub(_QUOTED, "q", text := _DRESS.sub(r"\1", values.as_text(cell)).strip())
    pairs = len(re.findall(r"[(\[{][^()\[\]{}]*[)\]}]" if re.match(r"[(\[{].*[(\[{]", bare) else _COLON, bare))
    if not pairs and (mark := re.match(r"[^(\[{].*?([|;])", text) or re.match(r"[^(\[{].*?(, )", text)):
        return list(filter(str.strip, text.split(mark[1]))), []  # titles, which may hold spaces
    words = [word.strip("'\"") for word in re.findall(rf"{_QUOTED}|(?:(?!{_COLON})[^\s,;|()\[\]{{}}])+", text)]
    return (words[::2], words[1::2] if len(words) == 2 * pairs else [*words, ""]) if pairs else (words, [])
