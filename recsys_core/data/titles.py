"""The titles of items, from a file of their own or from a column beside the ratings."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from recsys_core.data.reading import File, Options, archive, formats
from recsys_core.data.reading.layouts.base import Entries, Reading
from recsys_core.data.reading.table import Column, Table, find
from recsys_core.data.reading.values import as_text
from recsys_core.messages import InputError, shown


def titles_for(reading: Reading, found: Entries, files: Iterable[File]) -> dict[str, str]:
    """From the first of `files` that names any item, else from the table itself."""
    for file in files:
        notes: list[str] = []
        try:
            ids, names = _id_and_title(formats.of_file(file, Options(), notes))
        except InputError as problem:
            reading.note(f"Titles could not be read from {shown(file.base)}. {problem}")
            continue
        known = {as_text(key).strip(): as_text(name).strip() for key, name in zip(ids.cells, names.cells)}
        items = found.item.remove_unused_categories().categories
        titles = {item: known[item] for item in items if known.get(item)}
        doubt = "".join(f" {note.partition(' Set')[0]}" for note in notes if "UTF-8" in note)
        reading.note(f"{shown(file.base)} names {len(titles):,} of the {len(items):,} items.{doubt}")
        if titles:
            return titles
    column = find("title", reading.free) if reading.layout in ("long", "one-person") else None
    if not column or (column.names("name") and "user" in reading.roles):  # which may be the user's name
        return {}
    reading.note(f"Items are named by {column}.")
    first = np.unique(found.item.codes, return_index=True)[1]
    named = zip(found.item[first], map(as_text, column.cells[found.row[first]]))
    return {item: title for item, title in named if title}


def holds_titles(table: Table, file: File) -> bool:
    """An id and a name for each item, under headings or in a file whose name says so."""
    ids, names = _id_and_title(table)
    is_said = archive.TITLES.search(file.base) or (ids.names("item") and names.names("title"))
    is_rated = find("user", table.columns) or find("rating", table.columns)
    are_names = names is not ids and names.position < 3 and not names.numbers
    return bool(is_said and are_names and not is_rated and ids.is_key)


def packed_with(reading: Reading) -> list[File]:
    return [file for file in reading.files[1:] if archive.TITLES.search(file.base)]


def beside(path: Path) -> list[File]:
    files = []
    for name in (f"movies{path.suffix}", f"titles{path.suffix}", f"items{path.suffix}", f"{path.stem}.item"):
        with suppress(InputError):
            files += archive.unpack(File.at(path.with_name(name)))[:1] if name != path.name else []
    return files


def _id_and_title(table: Table) -> tuple[Column, Column]:
    ids = find("item", [each for each in table.columns if not each.names("title")]) or table.columns[0]
    others = [each for each in table.columns if each is not ids] or [ids]
    return ids, find("title", others) or next((each for each in others if not each.numbers), others[0])
