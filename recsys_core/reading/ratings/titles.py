"""Finding the titles and genres of the rated items.

They may be in a file of their own, as in MovieLens's movies.csv, or in columns beside the ratings:

    movieId,title,genres
    1,Toy Story (1995),Animation|Comedy
"""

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
from recsys_core.reading.id_columns import cleaned_ids
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.options import Options
from recsys_core.reading.questions import problem_of
from recsys_core.reading.table import Column, RawTable, find_column

MIN_SHARE_IF_LEFT_OVER = 0.5  # of the rated items
TITLE_WITHIN_COLUMNS = 3  # a file of titles has them in one of its first columns
MOVIELENS_COLUMNS = 3  # id, title and genres

# Both are by item id.
Titles = dict[str, str]
Genres = dict[str, tuple[str, ...]]


def titles_and_genres(
    reading: Reading, entries: Entries, files: Iterable[File], left_over: Sequence[File] = ()
) -> tuple[Titles, Genres]:
    """Return the titles and genres from the first file that has any, and otherwise from the ratings' own table.

    A file that is `left_over` from an earlier upload may belong to other ratings. So it is used only if it lists at
    least half of the items.
    """
    titles: Titles = {}
    genres: Genres = {}
    for file in (*files, *left_over):
        min_share = MIN_SHARE_IF_LEFT_OVER if file in left_over else 0
        titles, genres = _from_file(reading, entries, file, min_share)
        if titles or genres:
            break
    if not titles:
        titles = _titles_beside_ratings(reading, entries)
    if not genres:
        genres = _genres_beside_ratings(reading, entries)
    return titles, genres


def title_files_in_archive(reading: Reading) -> list[File]:
    """Return the files that came with the ratings and have a name such as movies.csv."""
    other_files = reading.files[1:]  # the first is the file of the ratings
    return [file for file in other_files if archive.TITLES_NAME.search(file.base)]


def title_files_beside(path: Path) -> list[File]:
    """Return the files that lie in the same folder as the ratings and have a name such as movies.csv."""
    files = []
    for name in (f"movies{path.suffix}", f"titles{path.suffix}", f"items{path.suffix}", f"{path.stem}.item"):
        if name == path.name:
            continue
        with suppress(InputError):  # there may well be no such file
            unpacked = archive.unpack(File.at(path.with_name(name)))
            files.append(unpacked[0])
    return files


def holds_titles(table: RawTable, file: File) -> bool:
    """Return whether a file's table has an id and a title for each item, and no ratings."""
    ids, titles = _id_and_title_columns(table)
    is_named_as_titles = bool(archive.TITLES_NAME.search(file.base))
    is_headed_as_titles = ids.is_headed_as("item") and titles.is_headed_as("title")
    if not (is_named_as_titles or is_headed_as_titles):
        return False
    if find_column("user", table.columns) or find_column("rating", table.columns):
        return False
    has_title_column = titles is not ids and titles.position < TITLE_WITHIN_COLUMNS and not titles.numbers
    return has_title_column and ids.is_key  # in a key, no id comes twice


def _from_file(reading: Reading, entries: Entries, file: File, min_share: float) -> tuple[Titles, Genres]:
    """Return the titles and genres in a file. Both are empty if it lists less than `min_share` of the rated items."""
    file_name = quoted(file.base)
    try:
        table = formats.of_file(file, Options(), notes=[])
    except InputError as error:
        reading.note_titles(f"Titles could not be read from {file_name}. {problem_of(error).evidence}")
        return {}, {}
    id_column, title_column = _id_and_title_columns(table)
    if title_column.numbers or find_column("user", table.columns):
        reading.note(f"{file_name} does not hold titles.")  # a sheet called "movies" may be another view of the ratings
        return {}, {}

    rated_items = entries.item.remove_unused_categories().categories  # pandas's way to get each id in use once
    row_of_item = _rows_that_list(rated_items, id_column)
    coverage = f"{len(row_of_item):,} of the {len(rated_items):,} rated items"
    if not row_of_item or len(row_of_item) < min_share * len(rated_items):
        reading.note_titles(f"{file_name} lists {coverage}, so it is not used for these ratings.")
        return {}, {}
    reading.note_titles(f"{file_name} lists {coverage}.")

    genre_column = _genre_column(table)
    titles = {} if title_column is genre_column else _text_by_item(title_column, row_of_item)
    genres = _genres_by_item(reading, genre_column, row_of_item) if genre_column else {}
    return titles, genres


def _rows_that_list(items: Iterable[str], id_column: Column) -> dict[str, int]:
    """Return the row of each of the items that the column lists."""
    ids = cleaned_ids([as_text(cell) for cell in id_column.cells], "item", notes=[])
    row_of_id = {item: row for row, item in enumerate(ids)}
    return {item: row_of_id[item] for item in items if item in row_of_id}


def _id_and_title_columns(table: RawTable) -> tuple[Column, Column]:
    """Return the columns that most likely hold the ids and the titles. In a table of one column, that one is both."""
    not_titles = [column for column in table.columns if not column.is_headed_as("title")]
    ids = find_column("item", not_titles) or table.columns[0]
    others = [column for column in table.columns if column is not ids]
    if not others:
        return ids, ids
    if titles := find_column("title", others):
        return ids, titles
    for column in others:
        if not column.numbers:
            return ids, column
    return ids, others[0]


def _genre_column(table: RawTable) -> Column | None:
    """Return the column of genres in a file of titles, if there is one.

    MovieLens 1M has no headings. Its genres are known by the bars between them, in the last of three columns.
    """
    last = table.columns[-1]
    is_like_movielens = len(table.columns) == MOVIELENS_COLUMNS and not last.heading
    if is_like_movielens and any("|" in as_text(cell) for cell in last.cells):
        return last
    return find_column("genres", table.columns)


def _titles_beside_ratings(reading: Reading, entries: Entries) -> Titles:
    """Return the titles in a column of the ratings' own table, if it has such a column."""
    column = _column_beside_ratings(reading, "title")
    if not column:
        return {}
    if column.is_headed_as("name") and "user" in reading.roles:  # it may be the name of the user
        return {}
    reading.note(f"The titles of the items come from {column.in_words}.")
    return _text_by_item(column, _first_row_of_each_item(entries))


def _genres_beside_ratings(reading: Reading, entries: Entries) -> Genres:
    """Return the genres in a column of the ratings' own table, if it has such a column."""
    column = _column_beside_ratings(reading, "genres")
    if not column:
        return {}
    return _genres_by_item(reading, column, _first_row_of_each_item(entries))


def _column_beside_ratings(reading: Reading, role: str) -> Column | None:
    """Return an unused column with this role. Only a table with one item on each row can have one."""
    if reading.layout not in ("long", "one-person"):
        return None
    return find_column(role, reading.free_columns)


def _first_row_of_each_item(entries: Entries) -> dict[str, int]:
    """Return the first row of the table in which each item comes."""
    # `codes` gives each entry's item as a number. With `return_index`, np.unique says where each number first comes.
    _, first_entries = np.unique(entries.item.codes, return_index=True)
    return dict(zip(entries.item[first_entries], entries.row[first_entries]))


def _text_by_item(column: Column, row_of_item: Mapping[str, int]) -> dict[str, str]:
    """Return each item's text in the column, for those items whose cell is not empty."""
    cells = column.cells[list(row_of_item.values())]
    texts = {}
    for item, cell in zip(row_of_item, cells):
        if text := as_text(cell).strip():
            texts[item] = text
    return texts


def _genres_by_item(reading: Reading, column: Column, row_of_item: Mapping[str, int]) -> Genres:
    """Return each item's genres in the column, or none at all if it has too many different ones to be genres."""
    genres: Genres = {}
    distinct_genres: set[str] = set()
    for item, text in _text_by_item(column, row_of_item).items():
        if item_genres := genres_in(text):
            genres[item] = item_genres
            distinct_genres.update(item_genres)
    if len(distinct_genres) > limits.GENRES:
        cause = f"{column.in_words} has {len(distinct_genres):,} different genres, and the limit is {limits.GENRES}"
        reading.note(
            f"The genres are left out, because {cause}. If an item has several genres, separate them with | or commas."
        )
        return {}
    reading.note(f"The genres of {counted(len(genres), 'item')} come from {column.in_words}.")
    return genres
