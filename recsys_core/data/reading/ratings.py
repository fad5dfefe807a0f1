"""Ratings from a file."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from recsys_core.data.ratings import Ratings
from recsys_core.data.reading import archive, long, table, values, wide
from recsys_core.data.reading.archive import File
from recsys_core.data.reading.columns import name_columns, time_column
from recsys_core.data.reading.decode import decode
from recsys_core.data.reading.long import Triples
from recsys_core.data.reading.options import Options
from recsys_core.data.reading.sheet import Sheet, layout, locate
from recsys_core.data.scale import Scale
from recsys_core.messages import InputError, Note, counted, shown

PathLike = str | os.PathLike[str]


def read_ratings(path: PathLike, *, titles: PathLike | Literal[False] | None = None, **switches: Any) -> Ratings:
    """Reads long or wide text, an .xlsx workbook, a .zip or a .gz. The result's `notes` list every guess.

    `titles` is a file that names the items. By default one is looked for in the archive or beside the file; False
    turns that off. Each guess has a switch: member, encoding, separator, header, layout, user, item, rating, ignore,
    unseen, zero_is_unseen, likes, scale and time. docs/files.md explains them.
    """
    if unknown := sorted(set(switches) - set(Options.__dataclass_fields__)):
        raise InputError(f"There is no switch {unknown[0]!r}. Use: titles, {', '.join(Options.__dataclass_fields__)}.")
    options, files = Options(**switches), archive.unpack(File.at(path))
    if titles is None:
        return read(files, options, [*files, *_beside(Path(path))])
    return read(files, options, [as_titles(File.at(titles))] if titles else [])


def as_titles(file: File) -> File:
    """A file that was given as titles, whatever it is called."""
    return replace(archive.unpack(file)[0], name="titles")


def open_sheet(files: list[File], options: Options, notes: list[str]) -> Sheet:
    file = archive.choose(files, options.member, notes)
    return locate(table.parse(decode(file.data, options.encoding, notes), options.separator, notes), options, notes)


def read(files: list[File], options: Options, others: Sequence[File] = ()) -> Ratings:
    """Titles come from the first of `others` that is named like a titles file and names some item."""
    notes: list[str] = []
    ratings = from_sheet(open_sheet(files, options, notes), options, notes)
    source = archive.choose(files, options.member, [])
    for file in others:
        if file is not source and archive.TITLES.search(file.base):
            titles, note = _titles(file, ratings.items)
            ratings = replace(ratings, titles=titles or ratings.titles, notes=[*ratings.notes, Note(note)])
            if titles:
                break
    return ratings


def from_sheet(sheet: Sheet, options: Options, notes: list[str]) -> Ratings:
    shape, titles, time = layout(sheet, options, notes), {}, None
    if shape == "long":
        roles = name_columns(sheet, options, "rating", notes)
        time = time_column(sheet, roles, options, notes)
        found, has_gaps = long.triples(sheet, roles, "rating", options, notes), True
        free = ["" if i in (roles.user, roles.item) else heading for i, heading in enumerate(sheet.headings)]
        if (column := values.find("title", free)) is not None and not values.names(free[column], "name"):
            first = np.unique(found.item.codes, return_index=True)[1]
            titles = {
                item: title for item, title in zip(found.item[first], sheet.column(column)[found.row[first]]) if title
            }
            notes.append(f"Items are named by {sheet.name(column)}.")
    else:
        found, has_gaps = wide.triples(sheet, shape == "users-in-rows", options, notes)
    if options.unseen is None or len(options.unseen):
        found = found.where(~np.isnan(values.without_codes(found.value, notes)))
    found = _settle_zeros(found, options.zero_is_unseen, has_gaps, notes)
    when = None if time is None else pd.Series(sheet.numbers_or_text(time)[found.row])
    ratings = Ratings.build(found.user, found.item, found.value, when)
    if options.scale:
        ratings = ratings.on_scale(Scale(*options.scale))
    return replace(ratings, titles=titles, notes=[*map(Note, notes), *ratings.notes])


def _settle_zeros(found: Triples, unseen: bool | None, has_gaps: bool, notes: list[str]) -> Triples:
    """A matrix with no other mark for "not seen" usually uses 0. Anywhere else, 0 is a rating until switched."""
    if not (zeros := int((found.value == 0).sum())):
        return found
    if unseen is None:
        unseen = not has_gaps and found.value.min() == 0 and zeros < len(found.value)
    fate = "taken as not seen, and dropped" if unseen else "kept, since 0 may be a real rating"
    notes.append(f"{counted(zeros, 'value')} of 0: {fate}. Set zero_is_unseen to change that.")
    return found.where(found.value != 0) if unseen else found


def _titles(file: File, items: list[str]) -> tuple[dict[str, str], str]:
    notes: list[str] = []
    try:
        text = decode(file.data, None, notes)
        grid = table.parse(text, None, [])
    except InputError as problem:
        return {}, f"Titles could not be read from {shown(file.base)}. {problem}"
    key, name = values.find("item", grid.rows(0, 1)[0]) or 0, values.find("title", grid.rows(0, 1)[0])
    name = name if name not in (None, key) else int(key == 0)
    known = dict(zip(map(str.strip, grid.column(key)), map(str.strip, grid.column(name))))
    titles = {item: known[item] for item in items if known.get(item)}
    return titles, " ".join([f"{shown(file.base)} names {len(titles):,} of the {len(items):,} items.", *notes])


def _beside(path: Path) -> list[File]:
    files = []
    for name in (f"movies{path.suffix}", f"titles{path.suffix}", f"items{path.suffix}", f"{path.stem}.item"):
        with suppress(InputError):
            files += [File.at(path.with_name(name))] * (name != path.name)
    return files
