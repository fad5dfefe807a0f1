"""Noticing rows and columns of a matrix that were worked out from the rest, such as means or totals.

    Name,Up,Heat,Jaws
    Ann,5,3,4
    Bob,2,4,4
    Cy,4,4,2
    Class,3.67,3.67,3.33

The last row is not named like a mean, but its values are the columns' means. Such a row is called a summary, and the
person is asked whether to leave it out.

A `grid` holds the matrix's numbers, with NaN for an empty cell. The rules are written for rows. For columns they are
applied to `grid.T`, in which the rows and the columns are swapped.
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
from recsys_core.reading.table import MAX_POINTS, MAX_STARS, Column, column_names

MOST_SUMMARIES = 3  # at each edge of the matrix
MOST_NAMED_SUMMARIES = 2 * MOST_SUMMARIES
FEWEST_VALUES_IN_A_ROW = 3  # a row with fewer could look like a summary by chance
FEWEST_OTHER_ROWS = 3  # that a possible summary is compared with
FEWEST_RATING_COLUMNS = 2  # the first two columns are always taken for ratings
FEWEST_FINE_VALUES = 2  # one value such as 2.67 could be a typing mistake
FEWEST_ROUNDED_MEANS = 10  # fewer could all be someone's ratings by chance
MAJORITY = 0.5  # a share of a row's values

SCALE_TOPS = (TOP_STAR, MAX_STARS, MAX_POINTS)  # the highest ratings of the usual scales: 5, 10 and 100

# How far a written mean can be from the exact one.
ROUNDED_TO_A_DECIMAL = 0.051
ROUNDED_TO_A_WHOLE = 0.5


def ask_about_any(reading: Reading, grid: Floats, row_ids: list[str], columns: list[Column]) -> None:
    """Raise a question if any columns or rows seem to be summaries, unless the person has answered it."""
    # Predicted scores need no check. A row of their means would be read as a user called "Mean", say. That user has
    # no ratings to be tested on, so the row changes no result.
    if reading.value_role != "rating":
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
                "Are these values ratings?",
                choice(f"No, leave out {names}", ignore_rows=doubtful_rows),
                choice(f"Yes, keep {names}", ignore_rows=[]),
            )


def _evidence(names: str) -> str:
    return (
        f"The values in {names} may have been calculated from the other values. "
        "For example, they may be means or totals."
    )


def _summary_rows(grid: Floats, names: list[str]) -> list[int]:
    """Return the places of the rows that are summaries.

    A row at the top or the bottom is judged by its values alone. A row in the middle also needs a name such as "Mean".
    """
    row_count = len(grid)
    at_the_top = range(_count_summaries_at_the_top(grid))
    at_the_bottom = range(row_count - _count_summaries_at_the_bottom(grid), row_count)
    return sorted({*at_the_top, *at_the_bottom, *_named_summaries(grid, names)})


def _named_summaries(grid: Floats, names: list[str]) -> list[int]:
    """Return the places of the rows that have both the name and the values of a summary.

    A name such as "Class average" or "Max" is not enough, since Max may be a person. The values must also be close to
    one statistic of the other rows, such as each column's mean.
    """
    named = [place for place, name in enumerate(names) if headings.has_word(name, headings.SUMMARY)]
    if not named or len(named) > MOST_NAMED_SUMMARIES:
        return []
    rest = pd.DataFrame(np.delete(grid, named, axis=0))
    row_count, column_count = rest.shape
    is_too_small = row_count < FEWEST_OTHER_ROWS or column_count < FEWEST_VALUES_IN_A_ROW
    has_no_values = rest.isna().all(axis=None)
    if is_too_small or has_no_values:
        return []

    # Each statistic has one number for each column. A column can have several modes, so the first is taken.
    statistics = [rest.mean(), rest.median(), rest.min(), rest.max(), rest.mode().iloc[0], rest.count(), rest.sum()]
    summaries = []
    for place in named:
        if any((np.abs(grid[place] - statistic) <= ROUNDED_TO_A_WHOLE).all() for statistic in statistics):
            summaries.append(place)
    return summaries


def _count_summaries_at_the_top(grid: Floats) -> int:
    """Return how many of the first rows are summaries of the rows below them."""
    for count in _counts_to_try(grid):
        if all(_is_summary(row, other_rows=grid[count:]) for row in grid[:count]):
            return count
    return 0


def _count_summaries_at_the_bottom(grid: Floats) -> int:
    """Return how many of the last rows are summaries of the rows above them."""
    for count in _counts_to_try(grid):
        if all(_is_summary(row, other_rows=grid[:-count]) for row in grid[-count:]):
            return count
    return 0


def _counts_to_try(grid: Floats) -> range:
    """Return how many summaries one edge could have, the most first: 3, 2, 1. Enough other rows must be left."""
    most = min(MOST_SUMMARIES, len(grid) - FEWEST_OTHER_ROWS)
    return range(most, 0, -1)


def _is_summary(row: Floats, other_rows: Floats) -> bool:
    """Return whether a row is nearly full, and shows any of the three signs of a summary below."""
    is_filled = ~np.isnan(row)
    if is_filled.sum() < max(FEWEST_VALUES_IN_A_ROW, len(row) - MOST_SUMMARIES):
        return False
    ratings = _sure_ratings(other_rows)
    if len(ratings) == 0:
        return False
    values = row[is_filled]
    if _has_finer_steps(values, ratings) or _is_off_the_scale(values, ratings):
        return True
    return _is_worked_out(values, other_rows[:, is_filled])


def _sure_ratings(rows: Floats) -> Floats:
    """Return the rows' values as one flat array, without the last columns, since those may be summaries too."""
    _, column_count = rows.shape
    rating_column_count = max(FEWEST_RATING_COLUMNS, column_count - MOST_SUMMARIES)
    cells = rows[:, :rating_column_count]
    return cells[~np.isnan(cells)]


def _has_finer_steps(row: Floats, ratings: Floats) -> bool:
    """Return whether the row has values such as 2.67, where all the ratings are whole or half stars."""
    fine_value_count = np.count_nonzero(row % HALF_STAR != 0)
    if fine_value_count < FEWEST_FINE_VALUES:
        return False
    return bool((ratings % HALF_STAR == 0).all())


def _is_off_the_scale(row: Floats, ratings: Floats) -> bool:
    """Return whether the row is as large as totals are: mostly above the scale, and never below the largest rating."""
    largest_rating = ratings.max()
    share_above_the_scale = np.mean(row > _top_of_scale(largest_rating))
    return bool(share_above_the_scale > MAJORITY and row.min() >= largest_rating)


def _top_of_scale(largest_rating: float) -> float:
    """Return the top of the smallest usual scale that has room for this rating: 5 for 4.5, and 10 for 7."""
    for top in SCALE_TOPS:
        if largest_rating <= top:
            return top
    return math.inf


def _is_worked_out(row: Floats, other_rows: Floats) -> bool:
    """Return whether the row holds the mean, the sum or the count of each column of the other rows."""
    # Real ratings can match by chance, if someone gives one rating throughout or the same ratings as someone else.
    is_constant = row.min() == row.max()
    is_copy = (other_rows == row).all(axis=1).any()  # some other row equals it in every column
    if is_constant or is_copy:
        return False

    sums = np.nansum(other_rows, axis=0)
    counts = np.sum(~np.isnan(other_rows), axis=0)
    means = sums / np.maximum(counts, 1)  # an empty column is divided by 1, not by 0
    # With rtol=0, np.allclose says whether every difference is at most `atol`.
    if len(row) >= FEWEST_ROUNDED_MEANS and np.allclose(row, means, rtol=0, atol=ROUNDED_TO_A_WHOLE):
        return True
    # A 0 may mean "not rated", so the counts and the means are also tried without the zeros.
    nonzero_counts = np.sum(np.nan_to_num(other_rows) != 0, axis=0)
    nonzero_means = sums / np.maximum(nonzero_counts, 1)
    statistics = (sums, counts, means, nonzero_counts, nonzero_means)
    return any(np.allclose(row, statistic, rtol=0, atol=ROUNDED_TO_A_DECIMAL) for statistic in statistics)
