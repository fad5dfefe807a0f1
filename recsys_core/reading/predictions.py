"""Held-out ratings and predictions from files: tables with headings, or TREC's qrels and runs."""

from dataclasses import replace

import numpy as np

from recsys_core.evaluation.matching import Predictions
from recsys_core.ratings import Ratings
from recsys_core.reading import archive, long, values
from recsys_core.reading.archive import File
from recsys_core.reading.options import Options
from recsys_core.reading.ratings import from_sheet, open_sheet
from recsys_core.reading.sheet import Sheet
from recsys_core.scale import Scale


def read_truth(file: File, options: Options) -> Ratings:
    notes: list[str] = []
    sheet = open_sheet(archive.unpack(file), options, notes)
    if options != Options() or not _is_trec(sheet, 4):
        return from_sheet(sheet, options, notes)
    notes = ["Read as TREC qrels: topic, iteration, document, grade. A grade of 1 or more is relevant."]
    found = long.triples(sheet, long.Roles(0, 2, 3), "grade", options, notes)
    if (found.value < 0).any():
        notes.append("Negative grades count as 0.")
    ratings = Ratings.build(found.user, found.item, found.value.clip(0))
    notes += [note for note in ratings.notes if note not in ratings.scale.notes()]
    return replace(ratings, scale=Scale(0, max(ratings.values.max(), 1), relevant_from=1), notes=notes)


def read_predictions(file: File, options: Options) -> Predictions:
    notes: list[str] = []
    sheet = open_sheet(archive.unpack(file), options, notes)
    if is_run := options == Options() and _is_trec(sheet, 6):
        notes, roles = ["Read as a TREC run, ordered by its scores."], long.Roles(0, 2, 4)
    else:
        roles = long.name_columns(sheet, options, notes, ("score", "rank", "rating"))
    found = long.triples(sheet, roles, "score", options, notes)
    heading = sheet.headings[roles.value or 0]
    if is_rank := values.names(heading, "rank"):
        notes.append("The column of ranks orders each list, lowest first.")
    score = np.negative(found.value) if is_rank else found.value
    return Predictions(
        found.user, found.item, score, lambda i: f"line {sheet.line(found.row[i])}", is_run or is_rank, notes
    )


def has_both_columns(file: File) -> bool:
    """Whether one file can serve as the ratings and as the predictions."""
    headings = open_sheet(archive.unpack(file), Options(), []).headings
    return len({values.find("rating", headings), values.find("score", headings)} - {None}) == 2


def _is_trec(sheet: Sheet, width: int) -> bool:
    return len(sheet.columns) == width and not any(sheet.headings) and set(sheet.head[1]) <= {"0", "Q0", "q0"}
