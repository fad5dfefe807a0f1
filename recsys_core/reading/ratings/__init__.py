"""The last step of reading ratings: from the users, items and values in a table to `Ratings`.

`read_ratings` is the function that a person calls from Python. `ratings_in` lists the steps, each of which has a module
in this folder.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.data.ids import in_order_of_appearance
from recsys_core.messages import InputError
from recsys_core.reading import layouts
from recsys_core.reading.files import archive
from recsys_core.reading.files.archive import File
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.options import OF_RATINGS, OF_TABLES, Options, check_switches
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.ratings import marks, repeats, scales
from recsys_core.reading.ratings.times import read_times
from recsys_core.reading.ratings.titles import title_files_beside, title_files_in_archive, titles_and_genres
from recsys_core.reading.sources import Source, opened
from recsys_core.reading.table import check_size


def read_ratings(path: Source, *, titles: Source | Literal[False] | None = None, **switches: Any) -> Ratings:
    """Return the ratings in a file or a frame, in any layout of docs/files.md. Their `notes` say how it was read.

    If the table could mean several things, an InputError asks which, and names the switch that answers. `titles` is a
    file that names the items. By default one is looked for in the archive or beside the file; False turns that off.
    """
    check_switches(switches, ("titles", "threshold", *OF_TABLES, *OF_RATINGS))
    title_files = []
    if titles:
        title_files = archive.unpack(File.at(titles))[:1]  # of an archive, only one file is used
    with opened(path, Options(**switches), "ratings") as reading:
        if titles is None and reading.files:  # a frame has no files
            title_files = title_files_in_archive(reading) + title_files_beside(Path(path))
        return ratings_in(reading, title_files)


def ratings_in(
    reading: Reading,
    title_files: Iterable[File] = (),
    known: marks.KnownScale | None = None,
    left_over: Sequence[File] = (),
) -> Ratings:
    """Return the ratings in a table that has been opened. `known` is what the caller knows about their scale.

    The items' titles are looked for in `title_files`, and then in the files `left_over` from an earlier upload.
    """
    entries = layouts.checked(reading, _entries(reading))
    # This drops -1 for "not rated", and the like.
    entries = marks.without_marks(reading, entries, known or marks.KnownScale())
    check_size(len(entries.value))

    times, time_problem = _times(reading, entries)
    titles, genres = titles_and_genres(reading, entries, title_files, left_over)
    keep, values = repeats.resolve(reading, entries, times)  # keeps one entry for each user and item
    scale = scales.scale_of(reading, values if keep.all() else values[keep])
    user_index, users = in_order_of_appearance(entries.user)
    item_index, items = in_order_of_appearance(entries.item)

    ratings = Ratings(
        users=users,
        items=items,
        user_index=user_index,
        item_index=item_index,
        values=values,
        scale=scale,
        titles=titles,
        notes=reading.as_notes() + scale.notes(),
        genres=genres,
        times=times,
        time_problem=time_problem,
    )
    return ratings if keep.all() else ratings.subset(keep)


def _entries(reading: Reading) -> Entries:
    """Return the users, items and values in the table.

    If it has no values and the caller says that it holds likes, each value is 1. If it has lists with no values and the
    caller has not said so, raise the question of whether they are likes.
    """
    entries = layouts.read(reading)
    has_no_values = np.isnan(entries.value).all()
    if has_no_values and reading.options.likes:
        reading.note("Each item that is listed for a user counts as a like, with the rating 1.")
        return replace(entries, value=np.ones(len(entries.value)))
    if has_no_values and reading.is_lists:
        yes = choice("Yes, count each item as a like", likes=True)
        evidence = "The table has a list of items for each user, but no ratings."
        raise ask(evidence, "Are these the items that each user likes?", yes)
    return entries


def _times(reading: Reading, entries: Entries) -> tuple[Floats | None, str]:
    """Return the time of each entry, and a message that is empty unless the times cannot be read.

    The times are None if the table has none, or if they cannot be read. That is not an error, since the ratings are
    useful without their times.
    """
    if "time" not in reading.roles:
        return None, ""
    try:
        return read_times(reading.roles["time"].cells[entries.row]), ""
    except InputError as problem:
        reading.note_loss(f"The times are left out. {problem}")
        return None, str(problem)
