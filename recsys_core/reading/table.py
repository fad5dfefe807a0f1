"""A table, whatever file it came from, and what can be seen of each column."""

import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from recsys_core import limits
from recsys_core.arrays import Ints
from recsys_core.data.ids import as_text
from recsys_core.messages import InputError, quoted
from recsys_core.reading import headings, values
from recsys_core.reading.questions import ask, choice

HEAD_ROWS = 200  # the rules look at this many rows
MAX_STARS, MAX_MARKS = 10, 100  # ratings seldom pass the first, and never the second
MAX_CHOICES = 30


@dataclass(eq=False)
class Column:
    cells: values.Cells
    heading: str = ""
    position: int = 0

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.position + 1}"

    @property
    def reference(self) -> str | int:
        """Return what a switch calls this column."""
        return self.heading or self.position

    def is_headed_as(self, *roles: str) -> bool:
        return headings.names(self.heading, *roles)

    @cached_property
    def coded(self) -> tuple[Ints, list[str]]:
        return values.distinct(self.cells)

    @cached_property
    def head(self) -> list[str]:
        return [as_text(cell).strip() for cell in self.cells[:HEAD_ROWS].tolist()]

    @cached_property
    def filled(self) -> list[str]:
        gaps = set(filter(values.is_gap, set(self.head)))
        return [cell for cell in self.head if cell not in gaps]

    @cached_property
    def numbers(self) -> list[float]:
        """Those of the head, or none if it is mostly text."""
        read = {cell: values.number(cell) for cell in set(self.filled)}
        found = [value for cell in self.filled if (value := read[cell]) is not None]
        return found if 2 * len(found) >= len(self.filled) else []

    @cached_property
    def typical_size(self) -> float:
        """Of its upper numbers, so that neither a slip nor a code for "not seen" moves it."""
        sizes = sorted(abs(value) for value in self.numbers if value and value not in values.MISSING_CODES)
        return sizes[(len(sizes) - 1) * 3 // 4] if sizes else 0

    @property
    def is_timed(self) -> bool:
        return self.is_time or self.is_headed_as("time")

    @property
    def is_whole(self) -> bool:
        return all(value.is_integer() for value in self.numbers)

    @property
    def is_sorted(self) -> bool:
        return len(self.numbers) == len(self.head) and self.numbers == sorted(self.numbers)

    @cached_property
    def is_time(self) -> bool:
        return bool(self.filled) and all(map(values.is_time, self.filled))

    @property
    def has_gaps(self) -> bool:
        return len(self.filled) < len(self.head)

    @property
    def is_text(self) -> bool:
        return bool(self.filled) and not self.numbers

    @property
    def is_key(self) -> bool:
        """Whether every row has its own value."""
        return len(set(self.head)) == len(self.head) and len(self.coded[1]) == len(self.cells)


@dataclass(frozen=True)
class RawTable:
    columns: list[Column]
    place: Callable[[int], str]  # of a row, such as "Line 4"

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    def row(self, index: int) -> list[str]:
        return [as_text(column.cells[index]).strip() for column in self.columns]

    def quote(self, index: int) -> str:
        return f"{self.place(index)} reads {quoted(', '.join(self.row(index)))}"

    def column(self, named: str | int) -> Column:
        if isinstance(named, int) and 0 <= named < len(self.columns):
            return self.columns[named]
        if named and named in self.headings:
            return self.columns[self.headings.index(str(named))]
        known = column_names(self.columns)
        raise InputError(f"There is no column {quoted(named)}. Give a heading or a position from 0. Found: {known}.")


def table_of(cells: Iterable[values.Cells], names: Sequence[str], place: Callable[[int], str]) -> RawTable:
    return RawTable([Column(*each, position) for position, each in enumerate(zip(cells, names))], place)


def distinct_share(*columns: Column) -> float:
    """The share of the first rows that differ in these columns, among those that have anything there."""
    rows = list(filter(any, zip(*(column.head for column in columns))))
    return len(set(rows)) / len(rows) if rows else 1


def repeats_often(column: Column) -> bool:
    """Return whether values come again as a long table's users do, and not just as two namesakes might."""
    return distinct_share(column) <= 0.6


def usual_size(columns: Sequence[Column]) -> float:
    return statistics.median_low([each.typical_size for each in columns if each.typical_size] or [0])


def find_column(role: str, among: Sequence[Column]) -> Column | None:
    found = headings.find(role, [column.heading for column in among])
    return None if found is None else among[found]


def column_names(columns: Sequence[Column]) -> str:
    return ", ".join(map(str, columns[:10])) + " and more" * (len(columns) > 10)


def only_column(columns: Sequence[Column], role: str, picks_model: bool = False) -> Column:
    """Return the one column that can play this role, or ask which of several does."""
    if len(columns) > 1:
        choices = (choice(each.heading or f"Column {each.position + 1}", **{role: each.reference}) for each in columns)
        evidence = f"More than one column could hold the {role}s: {column_names(columns)}."
        raise ask(evidence, "Which one does?", *list(choices)[:MAX_CHOICES], picks_model=picks_model)
    return columns[0]


def check_size(rows: int, columns: int = 1) -> None:
    if rows > limits.RATINGS:
        raise InputError(f"There are more rows than the limit of {limits.RATINGS:,} ratings. Keep a sample of users.")
    if columns > limits.TABLE_COLUMNS or rows * columns > limits.TABLE_CELLS:
        limit = f"{limits.TABLE_COLUMNS:,} columns and {limits.TABLE_CELLS:,} cells"
        raise InputError(f"The table is past the limit of {limit}. Give a row for each rating, in three columns.")
