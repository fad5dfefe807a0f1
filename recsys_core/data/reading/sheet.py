"""Finding the table in a grid: where it starts, whether it has a header, and which way it is laid out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from recsys_core.arrays import Ints
from recsys_core.data.reading import values
from recsys_core.data.reading.options import Column, Options
from recsys_core.data.reading.table import HEAD_ROWS, Cells, Grid, too_many_values
from recsys_core.messages import InputError, counted, shown


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    first_row: int  # of the body, in the grid
    columns: list[int]  # those of the grid that are in use
    headings: list[str]  # empty strings if there is no header

    def __len__(self) -> int:
        return len(self.grid) - self.first_row

    def column(self, index: int) -> Cells:
        return self.grid.column(self.columns[index], self.first_row)

    def numbers_or_text(self, index: int) -> Cells:
        """A million timestamps are much quicker as numbers."""
        try:
            return self.grid.columns[self.columns[index]][self.first_row :].astype(np.int64)
        except (ValueError, OverflowError):
            return self.column(index)

    def rows(self, start: int, stop: int) -> list[list[str]]:
        return [[row[i] for i in self.columns] for row in self.grid.rows(self.first_row + start, self.first_row + stop)]

    def filled_rows(self, among: Ints) -> Iterator[tuple[int, list[str]]]:
        """A spreadsheet can leave a million empty rows, which are passed over without a look at each."""
        filled = np.zeros(len(among), dtype=bool)
        for column in (self.grid.columns[index] for index in self.columns):
            filled |= column[among + self.first_row].astype(bool)
        return ((row, self.rows(row, row + 1)[0]) for row in among[filled].tolist())

    @cached_property
    def head(self) -> list[list[str]]:
        """The first rows that hold anything, a list for each column."""
        rows = filter(any, self.rows(0, HEAD_ROWS))
        return [list(column) for column in zip(*rows)] or [[] for _ in self.columns]

    def line(self, row: int) -> int:
        return self.grid.line(self.first_row + row)

    def name(self, index: int) -> str:
        return shown(self.headings[index]) if self.headings[index] else f"column {index + 1}"

    def listed(self, indices: Sequence[int]) -> str:
        return ", ".join(map(self.name, indices[:10])) + " and more" * (len(indices) > 10)

    def index(self, column: Column) -> int:
        if isinstance(column, int) and 0 <= column < len(self.columns):
            return column
        if isinstance(column, str) and column and column in self.headings:
            return self.headings.index(column)
        known = self.listed(range(len(self.columns)))
        raise InputError(f"There is no column {shown(column)}. Give a heading or a position from 0. Found: {known}.")


def locate(grid: Grid, options: Options, notes: list[str]) -> Sheet:
    head = grid.rows(0, HEAD_ROWS)
    if not any(map(any, head)):
        raise InputError(f"The first {HEAD_ROWS} lines hold no values. Start the file with its table.")
    start = _start(head)
    if skipped := [" ".join(filter(None, row)) for row in head[:start] if any(row)]:
        notes.append(f"Skipped {counted(len(skipped), 'line')} above the table, starting with {shown(skipped[0])}.")
    margin = next(column for column, cells in enumerate(zip(*head[start:])) if any(cells))
    grid = replace(grid, columns=grid.columns[margin:])
    rows = [row[margin:] for row in head[start:] if any(row)]
    has_header = _is_header(rows[0], rows[1:]) if options.header is None else options.header
    if options.header is None and not _roles(rows[0]):
        notes.append(
            f"Line {grid.line(start)} is taken as {'headings' if has_header else 'data'}. Set header to change that."
        )

    headings, body = (rows[0], rows[1:]) if has_header else ([""] * len(rows[0]), rows)
    if has_header and _lacks_corner(headings, body):
        headings = ["", *headings[:-1]]
        notes.append("The header is one short, so the first column is taken to name the rows.")
    if not body:
        raise InputError("The file has headings but no ratings below them. Export it again, with its rows.")
    first_row = start + has_header
    used = _used_columns(grid, first_row, headings, body, options.layout in (None, "long"))
    return Sheet(grid, first_row, used, [headings[i] for i in used])


def _used_columns(
    grid: Grid, first_row: int, headings: list[str], body: list[list[str]], may_be_long: bool
) -> list[int]:
    """Refuses a value beyond the table's last column, which is nearly always half of a split cell."""

    def filled(column: int) -> Iterator[int]:
        return (row for row in np.flatnonzero(grid.columns[column].astype(bool)).tolist() if row >= first_row)

    spans = [_span(row) for row in body]
    if any(headings):
        width = _span(headings)
    elif may_be_long and max(spans) <= 5 and _repeats(body):
        width = max(set(spans), key=spans.count)
    else:  # a matrix without a header, whose columns are known by their place even if they are empty
        return list(range(1 + max(i for i in range(len(headings)) if next(filled(i), None) is not None)))
    # A column with no heading that is filled throughout is just that.
    while width < len(headings) and len(body) > 1 and all(row[width] for row in body) and not _roles(headings):
        width += 1
    for column in range(width, len(headings)):
        for row in filled(column):
            if (cells := grid.rows(row, row + 1)[0])[column]:
                raise InputError(too_many_values(grid.line(row), grid.separator.join(filter(None, cells))))
    return [i for i in range(width) if headings[i] or any(row[i] for row in body) or next(filled(i), None) is not None]


def layout(sheet: Sheet, options: Options, notes: list[str]) -> str:
    if options.layout:
        return options.layout
    roles, corner = _roles(sheet.headings), sheet.headings[0]
    named_long = options.likes or options.rating is not None or {"user", "item"} <= roles
    if named_long or not _is_matrix(sheet):
        return "long"
    if values.names(corner, "item") and not roles & {"user"}:
        notes.append(f"Read as a matrix with an item in each row, as {shown(corner)} says.")
        return "items-in-rows"
    notes.append("Read as a matrix with a user in each row and an item in each column. Set layout to change that.")
    return "users-in-rows"


def _roles(row: list[str]) -> set[str]:
    """The roles that a row's cells name, if it names at least two."""
    found = {role: values.find(role, row[:40]) for role in ("user", "item", "rating", "score", "rank")}
    return {role for role, at in found.items() if at is not None} if len(set(found.values()) - {None}) > 1 else set()


def _span(row: list[str]) -> int:
    return max((i + 1 for i, cell in enumerate(row) if cell), default=0)


def _repeats(body: list[list[str]]) -> bool:
    return len({row[0] for row in body}) < len(body)


def _start(head: list[list[str]]) -> int:
    """Titles, comments and export details come first. They are shorter than the table's first row."""
    for index, row in enumerate(head[:30]):
        if _roles(row):
            return index
    filled = [sum(map(bool, row)) for row in head]
    full = max(sorted(filled)[-2] if sum(map(bool, filled)) > 3 else max(filled), 1)
    for index, row in enumerate(head):
        is_data = filled[index] > 1 and any(values.number(cell) is not None for cell in row[1:])
        following = filled[index : next((i for i in range(index, len(head)) if filled[i] >= full), index)]
        short_header = filled[index] == full - 1 > 1 and len(following) == 1
        if filled[index] >= full or short_header or (is_data and 0 not in following):
            return index
    return next(index for index, row in enumerate(head) if any(row))


def _is_header(first: list[str], body: list[list[str]]) -> bool:
    if _roles(first) or values.names(first[0], "user", "item", "name", "time", "aside"):
        return True
    cells = [cell for cell in first if not values.is_gap(cell)]
    if len(cells) > 2 and cells == list(map(str, range(len(cells)))):  # what pandas calls unnamed columns
        return bool(body) and (len(cells) > 3 or all(row[0] != "0" for row in body) or not first[0])
    numbers = [value for cell in cells if (value := values.number(cell)) is not None]
    if not first[0] and body and all(row[0] for row in body):
        return len(set(cells)) == len(cells)
    if any(first[0] == row[0] for row in body):
        return False
    if not numbers:
        return any(values.number(cell) is not None for row in body[:20] for cell in row)
    # Some headings are numbers: a film called 1917, or item ids that no rating below comes near.
    below = [value for row in body[:20] for cell in row[1:40] if (value := values.number(cell)) is not None]
    over_numbers = sum(
        values.number(cell) is None
        and not values.is_gap(cell)
        and any(values.number(row[i]) is not None for row in body[:20])
        for i, cell in enumerate(first[:40])
    )
    distinct = len(set(cells)) == len(cells) > 3
    return over_numbers > 1 or (distinct and bool(below) and max(below) <= 10 < sorted(numbers)[-min(2, len(numbers))])


def _lacks_corner(headings: list[str], body: list[list[str]]) -> bool:
    """R writes a name before each row, and no heading for it."""
    longer = [_span(row) == _span(headings) + 1 for row in body]
    if not headings[0] or not body or _repeats(body):
        return False
    return all(longer) or (
        any(longer) and not values.names(headings[0], "user", "item", "name", "time", "aside") and sum(longer) > 1
    )


def _is_matrix(sheet: Sheet) -> bool:
    """A matrix has a row for each name, and several columns of numbers on one small scale."""
    tops, gaps = [], 0
    for heading, cells in zip(sheet.headings[1:60], sheet.head[1:60]):
        filled = [values.number(cell) for cell in cells if not values.is_gap(cell)]
        numbers = [abs(value) for value in filled if value is not None and value not in (99, -99, 999, -999)]
        if (
            (numbers or heading)
            and len(numbers) >= len(filled) / 2
            and max(numbers, default=0) <= 100
            and not values.names(heading, "time")
        ):
            tops.append(max(numbers, default=0))
            gaps += len(filled) < len(cells)
    labels, has_header = sheet.head[0], any(sheet.headings)
    one_row_each = has_header and len(set(labels)) > 0.6 * len(labels)
    if len(tops) > 4 or (gaps > 1 and not _roles(sheet.headings)) or (one_row_each and len(tops) > 2):
        return True
    if not has_header and len(sheet.columns) > 8 and any(not all(cells) for cells in sheet.head):
        return True
    if any(values.names(heading, "rating", "score", "rank") for heading in sheet.headings[1:]):
        return False
    if has_header:
        return len(tops) > 1 and one_row_each and max(tops) <= 10
    return len(tops) > 2 and max(tops) <= 10 and (len(tops) > 3 or not any(label.isdigit() for label in labels))
