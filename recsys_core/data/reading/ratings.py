"""Ratings, their times and their items' titles, from a table."""

from collections.abc import Iterable

import numpy as np

from recsys_core.data.reading import formats, layouts, values
from recsys_core.data.reading.archive import TITLES, File
from recsys_core.data.reading.check import check
from recsys_core.data.reading.layouts.base import Entries, Reading
from recsys_core.data.reading.options import Options
from recsys_core.data.reading.table import Column, Table, find
from recsys_core.data.scale import strays
from recsys_core.messages import InputError, Unsettled, counted, shown


def entries(reading: Reading) -> Entries:
    found, options, notes = layouts.read(reading), reading.options, reading.notes
    if np.isnan(found.value).all() and options.likes:
        notes.append("Every row is taken as a like, with the rating 1.")
        found.value[:] = 1
    elif np.isnan(found.value).all() and reading.layout == "lists":
        raise Unsettled("It lists items for each user, with no ratings. Set likes=True to count each.", "likes", [True])
    found = layouts.without_gaps(reading, found)
    if not reading.table.is_frame and reading.layout != "trec" and options.unseen not in ([], ()):
        found = _without_codes(found, notes)
    if (zeros := int((found.value == 0).sum())) and reading.layout != "trec":
        # A matrix with no other mark for "not seen" usually uses 0, as Goodreads does. Elsewhere, 0 is a rating.
        is_mark = (reading.is_dense or reading.layout == "one-person") and found.value.min() == 0 < found.value.max()
        is_mark = is_mark if options.zero_is_unseen is None else options.zero_is_unseen
        fate = "taken as not seen, and dropped" if is_mark else "kept, since 0 may be a real rating"
        if is_mark or not reading.table.is_frame:
            notes.append(f"{counted(zeros, 'value')} of 0: {fate}. Set zero_is_unseen to change that.")
        found = found.where(found.value != 0) if is_mark else found
    check(reading, found)
    return found


def _without_codes(found: Entries, notes: list[str]) -> Entries:
    """A number such as -1 or 99 that stands far from all the others marks a gap."""
    is_code = np.isin(found.value, values.CODES)
    if (
        not is_code.any()
        or is_code.all()
        or (abs(rest := found.value[~is_code]).max() > 10 and abs(rest[~strays(rest)]).max() > 10)
    ):
        return found
    if rest.min() < 0 or rest.max() <= 2:
        is_code &= found.value != -1
    for code, count in zip(*np.unique(found.value[is_code], return_counts=True)):
        dropped = f"Dropped {counted(int(count), 'rating')} of {code:g}, taken to mean not seen"
        notes.append(f"{dropped}. Set unseen to an empty list to keep them.")
    return found.where(~is_code)


def titles(reading: Reading, found: Entries, others: Iterable[File]) -> dict[str, str]:
    """From the first of `others` that names any item, else from a column beside the ratings."""
    for file in others:
        try:
            known = titles_in(formats.of_file(file, Options(), notes := list[str]()))
        except InputError as problem:
            reading.notes.append(f"Titles could not be read from {shown(file.base)}. {problem}")
            continue
        items = found.item.remove_unused_categories().categories
        named = {item: known[item] for item in items if known.get(item)}
        reading.notes.append(f"{shown(file.base)} names {len(named):,} of the {len(items):,} items.")
        reading.notes += [note.partition(" Set")[0] for note in notes if "UTF-8" in note]
        if named:
            return named
    column = find("title", [each for each in reading.table.columns if each not in reading.roles.values()])
    if not column or reading.layout not in ("long", "one-person") or (column.names("name") and "user" in reading.roles):
        return {}
    reading.notes.append(f"Items are named by {column}.")
    first = np.unique(found.item.codes, return_index=True)[1]
    return {
        item: text
        for item, cell in zip(found.item[first], column.cells[found.row[first]])
        if (text := values.as_text(cell))
    }


def titles_in(table: Table) -> dict[str, str]:
    ids, names = _id_and_title(table)
    return {values.as_text(key).strip(): values.as_text(name).strip() for key, name in zip(ids.cells, names.cells)}


def holds_titles(table: Table, file: File) -> bool:
    """An id and a name for each item, under a heading or in a file that says so."""
    ids, names = _id_and_title(table)
    is_said = TITLES.search(file.base) or (ids.names("item") and names.names("title"))
    is_rated = find("user", table.columns) or find("rating", table.columns)
    return bool(
        is_said and not is_rated and names is not ids and names.position < 3 and not names.numbers and ids.is_key
    )


def _id_and_title(table: Table) -> tuple[Column, Column]:
    ids = find("item", table.columns) or table.columns[0]
    ids = table.columns[0] if ids.names("title") else ids
    others = [each for each in table.columns if each is not ids] or [ids]
    return ids, find("title", others) or next((each for each in others if not each.numbers), others[0])
