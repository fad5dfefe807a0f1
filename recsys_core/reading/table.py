"""A table as it came from a file or a frame, before the file reader knows what its columns mean.

A `RawTable` is a list of `Column`s. A column can say what its cells look like: numbers, text, times and so on. The rest
of the program uses those facts to decide which column has which role, such as "user", "item" or "rating".
"""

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

HEAD_ROWS = 200  # most rules look only at this many rows, which are called the head of the table
MAX_STARS = 10  # ratings are seldom higher
MAX_POINTS = 100  # ratings are never higher, even those that are points out of 100
MAX_CHOICES = 30  # in one question
MAX_NAMES_LISTED = 10  # in one message
MAX_DISTINCT_IF_REPEATING = 0.6  # a share of the rows


@dataclass(eq=False)
class Column:
    """One column of a table. The properties describe its first `HEAD_ROWS` cells, unless they say otherwise."""

    cells: values.Cells
    heading: str = ""
    position: int = 0  # from 0

    def __str__(self) -> str:
        """Return what a message calls this column."""
        return quoted(self.heading) if self.heading else f"column {self.position + 1}"

    @property
    def in_words(self) -> str:
        """Return the column's name with its noun, for use inside a sentence: "the column 'age'" or "column 3"."""
        return f"the column {self}" if self.heading else str(self)

    @property
    def reference(self) -> str | int:
        """Return what a switch calls this column: its heading, or its position if it has no heading."""
        return self.heading or self.position

    def is_headed_as(self, *roles: str) -> bool:
        """Return whether the heading is a usual name for one of the roles, as "movieId" is for "item"."""
        return headings.names_role(self.heading, *roles)

    @cached_property
    def coded(self) -> tuple[Ints, list[str]]:
        """Return the whole column as codes and distinct texts, so that cell i reads `texts[codes[i]]`."""
        return values.distinct(self.cells)

    @cached_property
    def head(self) -> list[str]:
        """Return the first cells, as trimmed text."""
        return [as_text(cell).strip() for cell in self.cells[:HEAD_ROWS].tolist()]

    @cached_property
    def filled(self) -> list[str]:
        """Return the first cells, without the gaps: those that are empty or say "N/A" or the like."""
        gaps = {cell for cell in set(self.head) if values.is_gap(cell)}
        return [cell for cell in self.head if cell not in gaps]

    @cached_property
    def numbers(self) -> list[float]:
        """Return the numbers in the first cells, or an empty list if most of those cells are text."""
        number_in = {cell: values.number(cell) for cell in set(self.filled)}
        parsed = [number_in[cell] for cell in self.filled]
        numbers = [number for number in parsed if number is not None]
        is_mostly_text = len(numbers) < len(self.filled) / 2
        return [] if is_mostly_text else numbers

    @cached_property
    def upper_quartile_size(self) -> float:
        """Return the size that about three quarters of the numbers stay within, or 0 if there are no numbers.

        A size is an absolute value, and zeros are left out. For 0, 1, -2, 3, 4, 50 the result is 4.
        Unlike the maximum, this is not moved by a typing mistake or by a code such as 99 for "not seen".
        """
        # MISSING_CODES are -1, 99, -99, 999 and -999.
        sizes = sorted(abs(number) for number in self.numbers if number != 0 and number not in values.MISSING_CODES)
        if not sizes:
            return 0
        upper_quartile = (len(sizes) - 1) * 3 // 4
        return sizes[upper_quartile]

    @cached_property
    def is_time(self) -> bool:
        """Return whether the cells look like dates or timestamps."""
        return bool(self.filled) and all(values.is_time(cell) for cell in self.filled)

    @property
    def is_timed(self) -> bool:
        """Return whether either the cells or the heading show that the column holds times."""
        return self.is_time or self.is_headed_as("time")

    @property
    def has_no_fractions(self) -> bool:
        """Return whether no cell holds a number such as 3.5. This is also true of a column of words."""
        return all(number.is_integer() for number in self.numbers)

    @property
    def is_sorted(self) -> bool:
        """Return whether every cell is a number, and the numbers never fall."""
        return len(self.numbers) == len(self.head) and self.numbers == sorted(self.numbers)

    @property
    def has_gaps(self) -> bool:
        return len(self.filled) < len(self.head)

    @property
    def is_text(self) -> bool:
        return bool(self.filled) and not self.numbers

    @property
    def is_key(self) -> bool:
        """Return whether no value comes twice in the whole column."""
        if len(set(self.head)) < len(self.head):  # a repeat among the first cells is quicker to find
            return False
        _, texts = self.coded
        return len(texts) == len(self.cells)


@dataclass(frozen=True)
class RawTable:
    """Columns of equal length. The row of headings, if there was one, is not among the cells."""

    columns: list[Column]
    place: Callable[[int], str]  # says where a row stands in the person's file, such as "Line 4"

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    def row(self, index: int) -> list[str]:
        """Return the cells of one row, as trimmed text."""
        return [as_text(column.cells[index]).strip() for column in self.columns]

    def quote(self, index: int) -> str:
        """Return a row for use in a message, as in "Line 2 contains 'Ann, Alien, 5'"."""
        return f"{self.place(index)} contains {quoted(', '.join(self.row(index)))}"

    def column(self, named: str | int) -> Column:
        """Return the column with this heading, or at this position."""
        if isinstance(named, int) and 0 <= named < len(self.columns):
            return self.columns[named]
        if named and named in self.headings:
            return self.columns[self.headings.index(str(named))]
        known = column_names(self.columns)
        fix = "Give a column's heading, or its position, counted from 0."
        raise InputError(f"There is no column {quoted(named)}. {fix} The columns are {known}.")


def table_of(columns: Iterable[values.Cells], names: Sequence[str], place: Callable[[int], str]) -> RawTable:
    """Return a table, given the cells and the heading of each column."""
    table_columns = []
    for position, (cells, name) in enumerate(zip(columns, names)):
        table_columns.append(Column(cells, heading=name, position=position))
    return RawTable(table_columns, place)


def distinct_share(*columns: Column) -> float:
    """Return the share of the first rows that are distinct in these columns. It is 1 if no row repeats another.

    A row that is empty in all of these columns does not count.
    """
    heads = [column.head for column in columns]
    rows = [row for row in zip(*heads) if any(row)]
    return len(set(rows)) / len(rows) if rows else 1


def repeats_often(column: Column) -> bool:
    """Return whether many values repeat, as users do in a table with a row for each rating.

    A few repeats are not enough, since two people may have the same name.
    """
    return distinct_share(column) <= MAX_DISTINCT_IF_REPEATING


def usual_size(columns: Sequence[Column]) -> float:
    """Return the median of the columns' `upper_quartile_size`, or 0 if no column holds numbers."""
    sizes = [column.upper_quartile_size for column in columns if column.upper_quartile_size]
    return statistics.median_low(sizes) if sizes else 0


def find_column(role: str, among: Sequence[Column]) -> Column | None:
    """Return the column whose heading best names the role, or None if no heading names it."""
    position = headings.find(role, [column.heading for column in among])
    return None if position is None else among[position]


def column_names(columns: Sequence[Column]) -> str:
    """Return the columns as a message lists them, as in "'user', 'item', column 3"."""
    names = ", ".join(str(column) for column in columns[:MAX_NAMES_LISTED])
    if len(columns) > MAX_NAMES_LISTED:
        return f"{names} and more"
    return names


def only_column(columns: Sequence[Column], role: str, picks_model: bool = False) -> Column:
    """Return the one column that could have this role. If there are several, raise the question of which has it.

    `picks_model` is True if no answer is wrong, because each column holds the predictions of another model.
    """
    if len(columns) <= 1:
        return columns[0]
    choices = []
    for column in columns[:MAX_CHOICES]:
        label = column.heading or f"Column {column.position + 1}"
        switches = {role: column.reference}  # the switch has the name of the role, as in rating="stars"
        choices.append(choice(label, **switches))
    evidence = f"More than one column could hold the {role}s: {column_names(columns)}."
    raise ask(evidence, f"Which column holds the {role}s?", *choices, picks_model=picks_model)


def check_size(rows: int, columns: int = 1) -> None:
    """Raise InputError if a table of this size is past the limits."""
    if rows > limits.RATINGS:
        raise InputError(
            f"The table has more rows than the limit of {limits.RATINGS:,} ratings. Keep only a sample of the users."
        )
    if columns > limits.TABLE_COLUMNS or rows * columns > limits.TABLE_CELLS:
        limit = f"{limits.TABLE_COLUMNS:,} columns and {limits.TABLE_CELLS:,} cells"
        fix = "Save it with one row for each rating, in three columns: user, item and rating."
        raise InputError(f"The table is larger than the limit of {limit}. {fix}")


def check_value_count(count: int, limit: int) -> None:
    """Raise InputError if a file holds too many values. A file with lists in its cells can, even with few rows."""
    if count > limit:
        fix = "Save it as CSV, with only three columns: the user, the item and the rating or score."
        raise InputError(f"The file holds more than the limit of {limit:,} values. {fix}")
