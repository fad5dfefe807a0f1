"""Noticing rows and columns of a matrix that were worked out from the rest, such as means or totals.

    Name,Up,Heat,Jaws
    Ann,5,3,4
    Bob,2,4,4
    Cy,4,4,2
    Class,3.67,3.67,3.33

The last row is not named like a mean, but its values are the columns' means. Such a row is called a summary, and the
person is asked whether to leave it out.

The rules are written for rows, in which an empty cell is NaN. For columns they are applied to the transposed grid,
in which the rows and the columns are swapped.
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
from recsys_core.reading.layouts.matrix.grid import NumberGrid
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


def ask_about_any(reading: Reading, grid: NumberGrid, row_ids: list[str], columns: list[Column]) -> None:
    """Raise a question if any columns or rows seem to be summaries, unless the person has answered it."""
    # Predicted scores need no check. A row of their means would be read as a user called "Mean", say. That user has
    # no ratings to be tested on, so the row changes no result.
    if reading.value_role != "rating":
        return
    if reading.options.ignore is None:
        column_labels = [column.heading for column in columns]
        doubtful_columns = [columns[place] for place in _summary_rows(grid.transposed(), column_labels)]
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


def _summary_rows(grid: NumberGrid, names: list[str]) -> list[int]:
    """Return the places of the rows that are summaries.

    A row at the top or the bottom is judged by its values alone. A row in the middle also needs a name such as "Mean".
    """
    row_count = len(grid)
    at_the_top = range(_count_summaries_at_the_top(grid))
    at_the_bottom = range(row_count - _count_summaries_at_the_bottom(grid), row_count)
    return sorted({*at_the_top, *at_the_bottom, *_named_summaries(grid, names)})


def _named_summaries(grid: NumberGrid, names: list[str]) -> list[int]:
    """Return the places of the rows that have both the name and the values of a summary.

    A name such as "Class average" or "Max" is not enough, since Max may be a person. The values must also be close to
    one statistic of the other rows, such as each column's mean.
    """
    named = [place for place, name in enumerate(names) if headings.has_word(name, headings.SUMMARY)]
    if not named or len(named) > MOST_NAMED_SUMMARIES:
        return []
    row_count, column_count = grid.shape
    is_too_small = row_count - len(named) < FEWEST_OTHER_ROWS or column_count < FEWEST_VALUES_IN_A_ROW
    full_rows = [place for place in named if not np.isnan(grid.row(place)).any()]  # only those can match throughout
    if is_too_small or not full_rows:
        return []

    blocks = []
    for columns in grid.transposed().blocks():
        blocks.append(_statistics(pd.DataFrame(np.delete(columns.T, named, axis=0))))
    statistics = np.hstack(blocks)
    has_no_values = np.isnan(statistics[0]).all()  # no column has a mean
    if has_no_values:
        return []
    summaries = []
    for place in full_rows:
        if any((np.abs(grid.row(place) - statistic) <= ROUNDED_TO_A_WHOLE).all() for statistic in statistics):
            summaries.append(place)
    return summaries


def _statistics(frame: pd.DataFrame) -> Floats:
    """Return a row for each statistic, the means first, with one number for each column of the frame."""
    modes = frame.mode().reindex([0]).iloc[0]  # a column can have several modes or none. This is the first, or NaN
    return np.array([frame.mean(), frame.median(), frame.min(), frame.max(), modes, frame.count(), frame.sum()], float)


def _count_summaries_at_the_top(grid: NumberGrid) -> int:
    """Return how many of the first rows are summaries of the rows below them."""
    for count in _counts_to_try(grid):
        other_rows = grid.between(count, len(grid))
        if all(_is_summary(grid.row(place), other_rows) for place in range(count)):
            return count
    return 0


def _count_summaries_at_the_bottom(grid: NumberGrid) -> int:
    """Return how many of the last rows are summaries of the rows above them."""
    for count in _counts_to_try(grid):
        other_rows = grid.between(0, len(grid) - count)
        if all(_is_summary(grid.row(place), other_rows) for place in range(len(other_rows), len(grid))):
            return count
    return 0


def _counts_to_try(grid: NumberGrid) -> range:
    """Return how many summaries one edge could have, the most first: 3, 2, 1. Enough other rows must be left."""
    most = min(MOST_SUMMARIES, len(grid) - FEWEST_OTHER_ROWS)
    return range(most, 0, -1)


def _is_summary(row: Floats, other_rows: NumberGrid) -> bool:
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
    return _is_worked_out(row, other_rows)


def _sure_ratings(rows: NumberGrid) -> Floats:
    """Return the rows' values as one flat array, without the last columns, since those may be summaries too."""
    row_count, column_count = rows.shape
    rating_column_count = min(max(FEWEST_RATING_COLUMNS, column_count - MOST_SUMMARIES), column_count)
    ratings = rows.values[rows.columns < rating_column_count]
    has_blank_zeros = rows.blank == 0 and len(ratings) < row_count * rating_column_count
    return np.append(ratings, 0) if has_blank_zeros else ratings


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


def _is_worked_out(row: Floats, other_rows: NumberGrid) -> bool:
    """Return whether the row's filled cells hold the mean, the sum or the count of each column of the other rows."""
    is_filled = ~np.isnan(row)
    values = row[is_filled]

    def add_up(numbers: Floats) -> Floats:
        """Return the sum in each column that the row fills, given a number for each value of the other rows."""
        return np.bincount(other_rows.columns, weights=numbers, minlength=len(row))[is_filled].astype(float)

    sums = add_up(other_rows.values)
    counts = np.full(len(values), len(other_rows)) if other_rows.blank == 0 else add_up(np.ones_like(other_rows.values))
    means = sums / np.maximum(counts, 1)  # an empty column is divided by 1, not by 0
    # A 0 may mean "not rated", so the counts and the means are also tried without the zeros.
    nonzero_counts = add_up((other_rows.values != 0).astype(float))
    nonzero_means = sums / np.maximum(nonzero_counts, 1)
    statistics = (sums, counts, means, nonzero_counts, nonzero_means)
    # With rtol=0, np.allclose says whether every difference is at most `atol`.
    are_rounded_means = len(values) >= FEWEST_ROUNDED_MEANS and np.allclose(
        values, means, rtol=0, atol=ROUNDED_TO_A_WHOLE
    )
    is_a_statistic = any(np.allclose(values, statistic, rtol=0, atol=ROUNDED_TO_A_DECIMAL) for statistic in statistics)
    if not (are_rounded_means or is_a_statistic):
        return False

    # Real ratings can match by chance, if someone gives one rating throughout or the same ratings as someone else.
    is_constant = values.min() == values.max()
    is_copy = any((block[:, is_filled] == values).all(axis=1).any() for block in other_rows.blocks())
    return not (is_constant or is_copy)
