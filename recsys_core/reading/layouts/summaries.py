"""Rows and columns that were worked out from the rest of a matrix, such as means or lengths, under any name."""

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.messages import quoted
from recsys_core.reading import headings
from recsys_core.reading.layouts import extras
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.table import MAX_MARKS, MAX_STARS, Column, column_names

MOST_SUMMARIES = 3  # on each side
FEWEST_VALUES = 3  # in a line, or lines beside it, to tell anything
ROUNDING = 0.051  # of a mean that is written with one decimal
WHOLE_ROUNDING = 0.5
FEWEST_ROUNDED_MEANS = 10  # fewer could all be someone's ratings by chance


def ask_about_any(reading: Reading, grid: Floats, row_ids: list[str], columns: list[Column]) -> None:
    if reading.noun != "rating":  # a score under an id that the ratings lack changes nothing
        return
    unlike = "The values in {} are unlike the rest, and may be means or totals."
    if reading.options.ignore is None and (found := _summaries(grid.T, [each.heading for each in columns])):
        doubtful = [columns[at] for at in found]
        raise extras.ask_to_ignore(reading, doubtful, unlike.format(column_names(doubtful)))
    if reading.options.ignore_rows is None and (found := _summaries(grid, row_ids)):
        rows = [row_ids[at] for at in found]
        names = ", ".join(map(quoted, rows))
        raise ask(
            unlike.format(names),
            "Are those values ratings?",
            choice(f"No, leave out {names}", ignore_rows=rows),
            choice(f"Yes, keep {names}", ignore_rows=[]),
        )


def _summaries(grid: Floats, names: list[str]) -> list[int]:
    """Return the rows that are summaries. Those at either end may have any name."""
    first = range(_last_rows_that_summarise(grid[::-1]))
    last = range(len(grid) - _last_rows_that_summarise(grid), len(grid))
    return sorted({*first, *last, *_named_summaries(grid, names)})


def _named_summaries(grid: Floats, names: list[str]) -> list[int]:
    """Return the rows with a name such as "Class average" whose values bear it out, as those of Mad Max would not."""
    named = [at for at, name in enumerate(names) if headings.has_word(name, headings.SUMMARY)]
    if not 0 < len(named) <= min(2 * MOST_SUMMARIES, len(grid) - FEWEST_VALUES):
        return []
    body = pd.DataFrame(np.delete(grid, named, axis=0))
    if body.shape[1] < FEWEST_VALUES or body.isna().all(axis=None):
        return []
    figures = [body.mean(), body.median(), body.min(), body.max(), body.mode().iloc[0], body.count(), body.sum()]
    return [at for at in named if any((np.abs(grid[at] - each) <= WHOLE_ROUNDING).all() for each in figures)]


def _last_rows_that_summarise(grid: Floats) -> int:
    """Return how many rows at the end are summaries. Columns at the end may be too, so they prove nothing."""
    ratings_end = max(2, grid.shape[1] - MOST_SUMMARIES)
    for count in range(min(MOST_SUMMARIES, len(grid) - FEWEST_VALUES), 0, -1):
        body = grid[:-count]
        if all(_summarises(row, body, body[:, :ratings_end]) for row in grid[-count:]):
            return count
    return 0


def _summarises(row: Floats, body: Floats, ratings: Floats) -> bool:
    """A summary has a value under nearly every column that has any."""
    is_filled = ~np.isnan(row)
    is_complete = is_filled.sum() >= max(FEWEST_VALUES, len(row) - MOST_SUMMARIES)
    ratings = ratings[~np.isnan(ratings)]
    if not (is_complete and len(ratings)):
        return False
    row = row[is_filled]
    return _has_finer_steps(row, ratings) or _is_off_the_scale(row, ratings) or _is_worked_out(row, body[:, is_filled])


def _has_finer_steps(row: Floats, ratings: Floats) -> bool:
    """Return whether the row has values such as 2.67, where all the ratings are whole or half stars."""
    return bool(np.count_nonzero(row % 0.5) >= 2 and not (ratings % 0.5).any())


def _is_off_the_scale(row: Floats, ratings: Floats) -> bool:
    top = next((top for top in (extras.FIVE_STARS, MAX_STARS, MAX_MARKS) if ratings.max() <= top), np.inf)
    return bool(np.mean(row > top) > 0.5 and row.min() >= ratings.max())


def _is_worked_out(row: Floats, body: Floats) -> bool:
    """Return whether the row holds each column's mean, sum or count, as no other row does. 0 may mean no rating."""
    if np.ptp(row) == 0:
        return False
    sums = np.nansum(body, axis=0)
    counts = [np.sum(~np.isnan(body), axis=0), np.sum(np.nan_to_num(body) != 0, axis=0)]
    means = [sums / np.maximum(each, 1) for each in counts]
    is_copy = (body == row).all(axis=1).any()
    if len(row) >= FEWEST_ROUNDED_MEANS and np.allclose(row, means[0], rtol=0, atol=WHOLE_ROUNDING):
        return not is_copy
    return not is_copy and any(np.allclose(row, each, rtol=0, atol=ROUNDING) for each in (sums, *counts, *means))
