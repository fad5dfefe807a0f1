"""Noticing rows and columns of a matrix that were worked out from the rest, such as means or totals.

    Name,Up,Heat,Jaws
    Ann,5,3,4
    Bob,2,4,4
    Cy,4,4,2
    Class,3.67,3.67,3.33

The last row is not named like a mean, but its values give it away, so the user is asked about it. The rules are written
for rows. For columns they are applied to the transposed matrix.
"""

import math

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.data.scale import HALF_STAR, TOP_STAR
from recsys_core.messages import quoted
from recsys_core.reading import headings
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.layouts.matrix.extras import ask_to_ignore
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.table import MAX_MARKS, MAX_STARS, Column, column_names

MOST_SUMMARIES = 3  # at each edge of the matrix
MOST_NAMED_SUMMARIES = 2 * MOST_SUMMARIES
FEWEST_VALUES = 3  # in a row, and other rows beside it, to tell anything
FEWEST_RATING_COLUMNS = 2  # the first ones are always taken for ratings
FEWEST_FINE_VALUES = 2  # one value such as 2.67 could be a typing mistake
FEWEST_ROUNDED_MEANS = 10  # fewer could all be someone's ratings by chance
MAJORITY = 0.5  # a share of a row's values

# How far a written mean can be from the exact one.
ROUNDED_TO_A_DECIMAL = 0.051
ROUNDED_TO_A_WHOLE = 0.5


def ask_about_any(reading: Reading, grid: Floats, row_ids: list[str], columns: list[Column]) -> None:
    """Raise a question if any columns or rows seem to be summaries, unless a switch has answered it."""
    if reading.noun != "rating":  # a score under an id that the ratings lack changes nothing
        return
    if reading.options.ignore is None:
        column_labels = [column.heading for column in columns]
        doubtful_columns = [columns[place] for place in _summary_rows(grid.T, column_labels)]
        if doubtful_columns:
            raise ask_to_ignore(reading, doubtful_columns, _evidence(column_names(doubtful_columns)))
    if reading.options.ignore_rows is None:
        doubtful_rows = [row_ids[place] for place in _summary_rows(grid, row_ids)]
        if doubtful_rows:
            names = ", ".join(quoted(name) for name in doubtful_rows)
            raise ask(
                _evidence(names),
                "Are those values ratings?",
                choice(f"No, leave out {names}", ignore_rows=doubtful_rows),
                choice(f"Yes, keep {names}", ignore_rows=[]),
            )


def _evidence(names: str) -> str:
    return f"The values in {names} are unlike the rest, and may be means or totals."


def _summary_rows(grid: Floats, names: list[str]) -> list[int]:
    """Return the places of the rows that are summaries. Those at the top or the bottom may have any name."""
    upside_down = grid[::-1]
    at_the_top = range(_summaries_at_the_bottom(upside_down))
    at_the_bottom = range(len(grid) - _summaries_at_the_bottom(grid), len(grid))
    return sorted({*at_the_top, *at_the_bottom, *_named_summaries(grid, names)})


def _named_summaries(grid: Floats, names: list[str]) -> list[int]:
    """Return the rows with a name such as "Class average" whose values bear it out, as those of Mad Max would not."""
    named = [place for place, name in enumerate(names) if headings.has_word(name, headings.SUMMARY)]
    if not named or len(named) > MOST_NAMED_SUMMARIES:
        return []
    rest = pd.DataFrame(np.delete(grid, named, axis=0))
    is_too_small = min(rest.shape) < FEWEST_VALUES
    if is_too_small or rest.isna().all(axis=None):
        return []

    statistics = [rest.mean(), rest.median(), rest.min(), rest.max(), rest.mode().iloc[0], rest.count(), rest.sum()]
    summaries = []
    for place in named:
        if any((np.abs(grid[place] - statistic) <= ROUNDED_TO_A_WHOLE).all() for statistic in statistics):
            summaries.append(place)
    return summaries


def _summaries_at_the_bottom(grid: Floats) -> int:
    """Return how many of the last rows are summaries of the rows above them."""
    row_count, column_count = grid.shape
    # The last columns may be summaries too, so they do not show what a rating looks like.
    rating_columns = max(FEWEST_RATING_COLUMNS, column_count - MOST_SUMMARIES)
    most = min(MOST_SUMMARIES, row_count - FEWEST_VALUES)
    for count in range(most, 0, -1):
        above = grid[:-count]
        if all(_is_summary(row, above, above[:, :rating_columns]) for row in grid[-count:]):
            return count
    return 0


def _is_summary(row: Floats, above: Floats, ratings: Floats) -> bool:
    """Return whether a row summarises the rows `above`. `ratings` is the part of those that surely holds ratings."""
    is_filled = ~np.isnan(row)
    # A summary has a value in nearly every column.
    if is_filled.sum() < max(FEWEST_VALUES, len(row) - MOST_SUMMARIES):
        return False
    ratings = ratings[~np.isnan(ratings)]
    if len(ratings) == 0:
        return False
    row = row[is_filled]
    return _has_finer_steps(row, ratings) or _is_off_the_scale(row, ratings) or _is_worked_out(row, above[:, is_filled])


def _has_finer_steps(row: Floats, ratings: Floats) -> bool:
    """Return whether the row has values such as 2.67, where all the ratings are whole or half stars."""
    fine_values = np.count_nonzero(row % HALF_STAR)
    return bool(fine_values >= FEWEST_FINE_VALUES and not (ratings % HALF_STAR).any())


def _is_off_the_scale(row: Floats, ratings: Floats) -> bool:
    """Return whether most of the row is above the ratings' scale, and none of it below their largest, as totals are."""
    largest = ratings.max()
    top_of_scale = next((top for top in (TOP_STAR, MAX_STARS, MAX_MARKS) if largest <= top), math.inf)
    return bool(np.mean(row > top_of_scale) > MAJORITY and row.min() >= largest)


def _is_worked_out(row: Floats, above: Floats) -> bool:
    """Return whether the row holds each column's mean, sum or count."""
    # A person can match by chance, by giving one rating throughout or the same ratings as someone else.
    is_constant = np.ptp(row) == 0
    is_copy = (above == row).all(axis=1).any()
    if is_constant or is_copy:
        return False

    sums = np.nansum(above, axis=0)
    counts = np.sum(~np.isnan(above), axis=0)
    means = sums / np.maximum(counts, 1)
    if len(row) >= FEWEST_ROUNDED_MEANS and np.allclose(row, means, rtol=0, atol=ROUNDED_TO_A_WHOLE):
        return True
    # A 0 may mean "not rated", so the counts and the means are also tried without the zeros.
    nonzero_counts = np.sum(np.nan_to_num(above) != 0, axis=0)
    nonzero_means = sums / np.maximum(nonzero_counts, 1)
    statistics = (sums, counts, means, nonzero_counts, nonzero_means)
    return any(np.allclose(row, statistic, rtol=0, atol=ROUNDED_TO_A_DECIMAL) for statistic in statistics)
