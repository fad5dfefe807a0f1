"""The numbers of a matrix, stored so that its empty cells take no room.

    5  .  .          rows    = [0, 1, 1]
    2  .  4          columns = [0, 0, 2]
                     values  = [5, 2, 4]

A matrix of 6,000 users and 3,700 films has 22 million cells, though it may hold only a million ratings.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.reading import values
from recsys_core.reading.cells import Cells, CodedCells
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.table import MAX_POINTS, Column, check_size

BLOCK_CELLS = 500_000  # in a part of the grid that is made into an ordinary array

# Rows and columns of totals may still be left out, so a matrix is refused here only if it is far past the limit.
TIMES_THE_LIMIT = 2


@dataclass(frozen=True)
class NumberGrid:
    """The row, the column and the value of each cell that is not blank."""

    rows: Ints
    columns: Ints
    values: Floats
    shape: tuple[int, int]
    blank: float  # the value of all other cells: NaN, or 0 if the matrix writes 0 for "not rated"

    def __len__(self) -> int:
        return self.shape[0]

    @property
    def blank_count(self) -> int:
        height, width = self.shape
        return height * width - len(self.values)

    def transposed(self) -> "NumberGrid":
        """Return the grid with its rows and its columns swapped."""
        height, width = self.shape
        return replace(self, rows=self.columns, columns=self.rows, shape=(width, height))

    def between(self, start: int, stop: int) -> "NumberGrid":
        """Return the rows from `start` up to, but not including, `stop`."""
        keep = (self.rows >= start) & (self.rows < stop)
        shape = (min(stop, len(self)) - start, self.shape[1])
        return NumberGrid(self.rows[keep] - start, self.columns[keep], self.values[keep], shape, self.blank)

    def to_array(self) -> Floats:
        """Return all the cells, which takes room for the blank ones too."""
        cells = np.full(self.shape, self.blank)
        cells[self.rows, self.columns] = self.values
        return cells

    def row(self, index: int) -> Floats:
        return self.between(index, index + 1).to_array().ravel()

    def blocks(self) -> Iterator[Floats]:
        """Yield all the cells as arrays, a few rows at a time."""
        step = max(BLOCK_CELLS // self.shape[1], 1)
        for start in range(0, len(self), step):
            yield self.between(start, start + step).to_array()


def read_grid(reading: Reading, rows: Ints, columns: list[Column]) -> NumberGrid:
    """Return the numbers in these rows and columns. The cells are listed row after row."""
    distinct_numbers = _distinct_numbers(reading, rows, columns)
    blank = 0 if _zero_means_not_rated(reading, np.concatenate(distinct_numbers)) else np.nan

    rows_by_column: list[Ints] = []
    values_by_column = []
    nonzero_count = 0
    for column, numbers in zip(columns, distinct_numbers):
        codes = _codes(column.cells[rows])
        is_kept = ~np.isnan(numbers) & (numbers != blank)
        kept_rows = np.flatnonzero(is_kept[codes])
        rows_by_column.append(kept_rows.astype(np.int32))
        values_by_column.append(numbers[codes[kept_rows]])
        nonzero_count += int(np.count_nonzero(values_by_column[-1]))
        check_size(nonzero_count // TIMES_THE_LIMIT)

    cell_rows, cell_columns, order = _row_after_row(rows_by_column)
    cell_values = np.concatenate(values_by_column)[order]
    return NumberGrid(cell_rows, cell_columns, cell_values, (len(rows), len(columns)), float(blank))


def _distinct_numbers(reading: Reading, rows: Ints, columns: list[Column]) -> list[Floats]:
    """Return the number in each distinct cell of each column, with NaN for a gap, in the order of their codes.

    The cells are parsed together, and row after row, so that a note or an error names the first example in the file.
    """
    first_rows: list[Ints] = []
    first_cells = []
    for column in columns:
        cells = column.cells[rows]
        firsts = _first_rows(_codes(cells))
        first_rows.append(firsts.astype(np.int32))
        first_cells.append(np.asarray(cells[firsts]))
    cell_rows, cell_columns, order = _row_after_row(first_rows)

    def place_of(cell: int) -> str:
        """Return the words that name a cell in an error."""
        return f"{reading.table.place(rows[cell_rows[cell]])}, in {columns[cell_columns[cell]].in_words},"

    numbers = np.empty(len(order))
    numbers[order] = reading.numbers(np.concatenate(first_cells)[order], place_of)
    column_ends = np.cumsum([len(firsts) for firsts in first_rows])
    return np.split(numbers, column_ends[:-1])


def _codes(cells: Cells) -> Ints:
    """Return a code for each cell, such that cells with one code are equal. A missing value may get -1."""
    codes, _ = values.factorized(cells.codes if isinstance(cells, CodedCells) else cells)
    return codes


def _first_rows(codes: Ints) -> Ints:
    """Return the row in which each code first comes: 0, 1, 2 and so on, and last the code -1 of a missing value."""
    # The codes are numbered in order of first appearance, so a new one is higher than all before it.
    highest_so_far = np.maximum.accumulate(codes)
    firsts = np.searchsorted(highest_so_far, np.arange(int(highest_so_far[-1]) + 1))
    return np.concatenate([firsts, np.flatnonzero(codes < 0)[:1]])


def _row_after_row(rows_by_column: list[Ints]) -> tuple[Ints, Ints, Ints]:
    """Sort cells that are listed column after column. Return their rows, their columns and their earlier places."""
    rows = np.concatenate(rows_by_column)
    lengths = [len(column_rows) for column_rows in rows_by_column]
    columns = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    order = np.argsort(rows, kind="stable")
    return rows[order], columns[order], order


def _zero_means_not_rated(reading: Reading, numbers: Floats) -> bool:
    """Return whether the matrix plainly writes 0 for "not rated": it has no gaps, and 0 is its only mark.

    `ratings/zeros.py` decides all other cases, later. Deciding this one now saves an entry for each of those zeros.
    """
    could_be_marks = reading.value_role == "rating" and reading.options.zero_is_unseen in (None, True)
    has_other_marks = np.isnan(numbers).any() or np.isin(numbers, values.MISSING_CODES).any()
    if has_other_marks or not could_be_marks:
        return False
    return bool(numbers.min() == 0 and 0 < numbers.max() <= MAX_POINTS)
