"""Held-out ratings and predictions from files: tables with headings, or TREC's qrels and runs."""

from dataclasses import replace
from string import digits

import numpy as np

from recsys_core.arrays import places
from recsys_core.data.predictions import Predictions
from recsys_core.data.ratings import Ratings
from recsys_core.data.reading import archive, long, values
from recsys_core.data.reading.archive import File
from recsys_core.data.reading.columns import RANK, Roles, by_heading, has_word, name_columns
from recsys_core.data.reading.options import Options
from recsys_core.data.reading.ratings import from_sheet, open_sheet
from recsys_core.data.reading.sheet import Sheet
from recsys_core.data.scale import Scale
from recsys_core.messages import InputError, Note, shown


def read_truth(file: File, options: Options) -> Ratings:
    notes: list[str] = []
    sheet = open_sheet(archive.unpack(file), options, notes)
    if not _is_trec(sheet, 4, options):
        return from_sheet(sheet, options, notes)
    notes = ["Read as TREC qrels: topic, iteration, document, grade. A grade of 1 or more is relevant."]
    found = long.triples(sheet, Roles(0, 2, 3), "grade", options, notes)
    if (found.value < 0).any():
        notes.append("Negative grades count as 0.")
    ratings = Ratings.build(found.user, found.item, found.value.clip(0))
    kept = [*map(Note, notes), *(note for note in ratings.notes if note not in ratings.scale.notes())]
    return replace(ratings, scale=Scale(0, max(ratings.values.max(), 1), relevant_from=1), notes=kept)


def read_predictions(file: File, options: Options) -> Predictions:
    notes: list[str] = []
    sheet = open_sheet(archive.unpack(file), options, notes)
    if is_run := _is_trec(sheet, 6, options):
        notes, roles = ["Read as a TREC run, ordered by its scores."], Roles(0, 2, 4)
    else:
        roles = name_columns(sheet, options, "score", notes)
    heading = sheet.headings[roles.value or 0]
    stems = {heading.rstrip(digits), sheet.headings[roles.item].rstrip(digits)}
    if options.rating is None and len(stems) == 1 and "" not in stems:
        raise InputError(f"{shown(heading)} looks like a place in a list. Give a row for each user, item and rank.")
    found = long.triples(sheet, roles, "score", options, notes)
    if is_rank := has_word(heading, RANK) and not has_word(heading, "score"):
        notes.append("The column of ranks orders each list, lowest first.")
    elif not is_run and not values.names(heading, "score", "rating") and _could_be_ranks(found):
        notes.append(
            "The scores run 1, 2, 3 for each user, and the highest goes first. If they are ranks, head them 'rank'."
        )
    score = np.negative(found.value) if is_rank else found.value
    return Predictions(
        found.user,
        found.item,
        score,
        lambda i: f"line {sheet.line(found.row[i])}",
        is_run or is_rank,
        [*map(Note, notes)],
    )


def has_both_columns(file: File) -> bool:
    """Whether one file can serve as the ratings and as the predictions."""
    headings = open_sheet(archive.unpack(file), Options(), []).headings
    rating, score = by_heading("rating", headings), by_heading("score", headings)
    return rating is not None and score is not None and rating != score and not values.names(headings[rating], "score")


def _could_be_ranks(found: long.Triples) -> bool:
    order, users = np.lexsort((found.value, found.user.codes)), len(found.user.categories)
    return bool((found.value[order] == places(found.user.codes[order], users) + 1).all())


def _is_trec(sheet: Sheet, width: int, options: Options) -> bool:
    """Unless the columns are chosen by hand."""
    chosen = (options.user, options.item, options.rating, options.layout) != (None,) * 4 or options.likes
    shaped = len(sheet.columns) == width and not any(sheet.headings)
    return shaped and not chosen and set(sheet.head[1]) <= {"0", "Q0", "q0"}
