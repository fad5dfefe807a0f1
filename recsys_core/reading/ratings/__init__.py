"""From a table to ratings."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints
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
from recsys_core.reading.ratings.titles import about_items, beside, title_files_in_archive
from recsys_core.reading.sources import Source, opened
from recsys_core.reading.table import check_size


def read_ratings(path: Source, *, titles: Source | Literal[False] | None = None, **switches: Any) -> Ratings:
    """Read a file, or a frame, in any layout that docs/files.md lists. The result's `notes` say how.

    Where the table could mean several things, an InputError asks, and names the switch that answers. `titles` is a
    file that names the items. By default one is looked for in the archive or beside the file; False turns that off.
    """
    check_switches(switches, ("titles", "threshold", *OF_TABLES, *OF_RATINGS))
    named = archive.unpack(File.at(titles))[:1] if titles else []
    with opened(path, Options(**switches), "ratings") as reading:
        if titles is None and reading.files:
            named = title_files_in_archive(reading) + beside(Path(path))
        return ratings_in(reading, named)


def ratings_in(
    reading: Reading, named: Iterable[File] = (), known: marks.KnownScale | None = None, left_over: Sequence[File] = ()
) -> Ratings:
    """Return the table's ratings. The files `named`, and failing those the ones `left_over`, may hold titles."""
    found = marks.without_marks(reading, layouts.checked(reading, _entries(reading)), known or marks.KnownScale())
    check_size(len(found.value))
    times, time_problem = _times(reading, found)
    titles, genres = about_items(reading, found, named, left_over)
    user_index, users = in_order_of_appearance(found.user)
    item_index, items = in_order_of_appearance(found.item)
    keep, values = repeats.settle(reading, found, times)
    scale = scales.scale_of(reading, values[keep])
    notes = reading.as_notes() + scale.notes()
    ratings = Ratings(users, items, user_index, item_index, values, scale, titles, notes, genres, times, time_problem)
    return ratings if keep.all() else ratings.subset(keep)


def _entries(reading: Reading) -> Entries:
    found = layouts.read(reading)
    has_no_values = np.isnan(found.value).all()
    if has_no_values and reading.options.likes:
        reading.note("Every row is taken as a like, with the rating 1.")
        return replace(found, value=np.ones(len(found.value)))
    if has_no_values and reading.is_lists:
        yes = choice("Yes, count each item as a like", likes=True)
        raise ask("It lists items for each user, with no ratings.", "Are these the items that each user likes?", yes)
    return found


def _times(reading: Reading, found: Entries) -> tuple[Floats | None, str]:
    """Return each entry's time, or else why the times cannot be read. The ratings are of use without them."""
    if "time" not in reading.roles:
        return None, ""
    try:
        return read_times(reading.roles["time"].cells[found.row]), ""
    except InputError as problem:
        reading.note_loss(f"The times are left out. {problem}")
        return None, str(problem)
