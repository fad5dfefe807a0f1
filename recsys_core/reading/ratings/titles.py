"""The titles and genres of items, from a file of their own or from columns beside the ratings."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from recsys_core import limits
from recsys_core.data.ids import as_text
from recsys_core.data.titles import genres_in
from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading.files import archive, formats
from recsys_core.reading.files.archive import File
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.options import Options
from recsys_core.reading.questions import problem_of
from recsys_core.reading.table import Column, RawTable, find_column
from recsys_core.reading.values import cleaned_ids

MOST_ITEMS = 0.5

Genres = dict[str, tuple[str, ...]]


def about_items(
    reading: Reading, found: Entries, files: Iterable[File], left_over: Sequence[File] = ()
) -> tuple[dict[str, str], Genres]:
    """Return titles and genres, from the first of the files that names any item, else from the table itself.

    A file that is `left_over` may have been meant for other ratings, so it has to name most of the items.
    """
    for file in (*files, *left_over):
        titles, genres = _from_file(reading, found, file, MOST_ITEMS if file in left_over else 0)
        if titles or genres:
            return titles or _own_titles(reading, found), genres or _own_genres(reading, found)
    return _own_titles(reading, found), _own_genres(reading, found)


def _from_file(reading: Reading, found: Entries, file: File, least_share: float) -> tuple[dict[str, str], Genres]:
    try:
        table = formats.of_file(file, Options(), [])
    except InputError as problem:
        reading.note_titles(f"Titles could not be read from {quoted(file.base)}. {problem_of(problem).evidence}")
        return {}, {}
    ids, names = _id_and_title(table)
    if names.numbers or find_column(
        "user", table.columns
    ):  # another view of the ratings, on a sheet called "movies" perhaps
        reading.note(f"{quoted(file.base)} holds no titles.")
        return {}, {}
    every = {key: row for row, key in enumerate(cleaned_ids(list(map(as_text, ids.cells)), "item", []))}
    items = found.item.remove_unused_categories().categories
    rows = {item: every[item] for item in items if item in every}
    share = f"{len(rows):,} of the {len(items):,} items"
    if not rows or len(rows) < least_share * len(items):
        reading.note_titles(f"{quoted(file.base)} lists {share}, so it is not used for these ratings.")
        return {}, {}
    reading.note_titles(f"{quoted(file.base)} lists {share}.")
    titles = {} if names is _genre_column(table) else _texts(names, rows)
    return titles, _genres(reading, _genre_column(table), rows)


def _own_titles(reading: Reading, found: Entries) -> dict[str, str]:
    column = _own_column(reading, "title")
    if not column or (column.is_headed_as("name") and "user" in reading.roles):  # which may be the user's name
        return {}
    reading.note(f"Items are named by {column}.")
    return _texts(column, _first_rows(found))


def _own_genres(reading: Reading, found: Entries) -> Genres:
    column = _own_column(reading, "genres")
    return _genres(reading, column, _first_rows(found)) if column else {}


def _own_column(reading: Reading, role: str) -> Column | None:
    return find_column(role, reading.free_columns) if reading.layout in ("long", "one-person") else None


def _first_rows(found: Entries) -> dict[str, int]:
    first = np.unique(found.item.codes, return_index=True)[1]
    return dict(zip(found.item[first], found.row[first]))


def _texts(column: Column, rows: Mapping[str, int]) -> dict[str, str]:
    texts = (as_text(cell).strip() for cell in column.cells[list(rows.values())])
    return {item: text for item, text in zip(rows, texts) if text}


def _genre_column(table: RawTable) -> Column | None:
    """MovieLens 1M has no headings, but parts its genres with bars, in the third of three columns."""
    last = table.columns[-1]
    is_barred = len(table.columns) == 3 and not last.heading and any("|" in as_text(cell) for cell in last.cells)
    return last if is_barred else find_column("genres", table.columns)


def _genres(reading: Reading, column: Column | None, rows: Mapping[str, int]) -> Genres:
    if not column:
        return {}
    genres = {item: own for item, text in _texts(column, rows).items() if (own := genres_in(text))}
    if (count := len(set().union(*genres.values()))) > limits.GENRES:
        lack = f"The genres are left out: {column} has {count:,} different ones, past the limit of {limits.GENRES}."
        reading.note(f"{lack} Part an item's genres with | or commas.")
        return {}
    reading.note(f"{counted(len(genres), 'item')} got genres from {column}.")
    return genres


def holds_titles(table: RawTable, file: File) -> bool:
    """An id and a name for each item, under headings or in a file whose name says so."""
    ids, names = _id_and_title(table)
    is_said = archive.TITLES.search(file.base) or (ids.is_headed_as("item") and names.is_headed_as("title"))
    is_rated = find_column("user", table.columns) or find_column("rating", table.columns)
    are_names = names is not ids and names.position < 3 and not names.numbers
    return bool(is_said and are_names and not is_rated and ids.is_key)


def title_files_in_archive(reading: Reading) -> list[File]:
    return [file for file in reading.files[1:] if archive.TITLES.search(file.base)]


def beside(path: Path) -> list[File]:
    files = []
    for name in (f"movies{path.suffix}", f"titles{path.suffix}", f"items{path.suffix}", f"{path.stem}.item"):
        with suppress(InputError):
            files += archive.unpack(File.at(path.with_name(name)))[:1] if name != path.name else []
    return files


def _id_and_title(table: RawTable) -> tuple[Column, Column]:
    ids = find_column("item", [each for each in table.columns if not each.is_headed_as("title")]) or table.columns[0]
    others = [each for each in table.columns if each is not ids] or [ids]
    return ids, find_column("title", others) or next((each for each in others if not each.numbers), others[0])
