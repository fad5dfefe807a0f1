"""A table in which each column of numbers has bounds of its own. Lessons such as /sampling and /splits use it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from pages.kit.board.part import Json, Part
from pages.kit.state import TableState, as_typed
from pages.kit.table import cells
from pages.kit.table.editor import Editor, RowView
from pages.kit.table.pictures import Picture
from recsys_core.messages import InputError, Note, quoted


@dataclass(frozen=True)
class Bound:
    """The numbers that one column allows."""

    low: float
    high: float
    whole: bool = False  # whether only whole numbers are allowed

    def fault(self, heading: str, cell: object) -> str:
        """Return what is wrong with a cell, to complete "Row 3 ...", or "" if nothing is."""
        if not isinstance(cell, int | float):
            return cells.fault(cell)
        is_of_right_sort = not self.whole or float(cell).is_integer()
        if is_of_right_sort and self.low <= cell <= self.high:
            return ""
        sort = "a whole number" if self.whole else "a number"
        return f"has {as_typed(cell)} under {heading}. Type {sort} from {self.low:,.12g} to {self.high:,.12g}."


class Bounded(TableState):
    optional: ClassVar[tuple[str, ...]] = ()  # the columns that a complete row may leave empty

    def bounds(self) -> Mapping[str, Bound]:
        """Return the bounds of each column, by its heading. A column of numbers without any holds 1 or 0."""
        raise NotImplementedError

    def is_complete(self, row: Sequence[Any]) -> bool:
        """Return whether every cell of a row is filled in, apart from the optional ones."""
        return all(cell is not None or heading in self.optional for heading, cell in zip(self.columns().headings, row))

    def faults(self, row: Sequence[Any]) -> dict[int, str]:
        """Return what is wrong with a row's cells, by column."""
        bounds = self.bounds()
        columns = self.columns()
        faults = {}
        for column, heading in enumerate(columns.numbers, start=len(columns.texts)):
            cell = row[column]
            if heading in bounds:
                if fault := bounds[heading].fault(heading, cell):
                    faults[column] = fault
            elif cell not in (None, 0, 1):
                faults[column] = f"has {quoted(as_typed(cell))} under {heading}. Click its box, or paste 1 or 0."
        return faults

    def rows(self) -> list[tuple[Any, ...]]:
        """Return the complete rows, or raise InputError if the table cannot be scored."""
        complete = []
        for number, row in enumerate(self.table, 1):
            if self.is_complete(row):
                cells.refuse_faults(f"Row {number}", self.faults(row))
                complete.append(row)
        if not complete:
            raise InputError("There is no complete row. Fill in a row, or press Reset.")
        return complete

    def notes(self) -> list[Note]:
        return cells.left_out([number for number, row in enumerate(self.table, 1) if not self.is_complete(row)])

    def spread(self, picture: Picture) -> Picture:
        """Given a picture with a cell for each complete row, return it with a cell for every row."""
        remaining = iter(picture.cells)
        return replace(picture, cells=[next(remaining, None) if self.is_complete(row) else None for row in self.table])

    def ticks(self, heading: str) -> Picture:
        """Return a column of 1 and 0 as boxes to tick."""
        column = self.columns().headings.index(heading)
        boxes: list[Json | None] = []
        for number, row in enumerate(self.table, 1):
            boxes.append({"column": column, "on": bool(row[column]), "label": f"{heading}, row {number}"})
        return Picture("check", heading, boxes)

    def part(self, editor: Editor, pictures: Sequence[Picture] = (), hint: str = "") -> Part:
        """Return the table for a board. Its kind is also its CSS class."""
        complete = [index for index, row in enumerate(self.table) if self.is_complete(row)]
        term_of = {index: term for term, index in enumerate(complete)}
        rows = []
        for index, row in enumerate(self.table):
            css_class = "" if self.is_complete(row) else "unfinished"
            rows.append(RowView(index, list(self.faults(row)), css_class=css_class, term=term_of.get(index)))
        return editor.part("table", "The table to edit", rows, pictures, hint, f"{self.kind} bounded")


def check_distinct(names: Sequence[str], noun: str) -> None:
    """Raise InputError if two rows have one name."""
    for place, name in enumerate(names):
        if name in names[:place]:
            raise InputError(f"Two {noun}s are called {quoted(name)}. Rename one of them.")
