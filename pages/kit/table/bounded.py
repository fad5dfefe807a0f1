"""A table whose columns of numbers each have their own bounds, and the pictures that such tables share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from pages.kit.board.mount import Part
from pages.kit.state import Cells, State, Table, typed
from pages.kit.table import cells
from pages.kit.table.editor import Editor, Picture, Shown, Spec
from recsys_core import messages
from recsys_core.messages import InputError, Note


@dataclass(frozen=True)
class Bound:
    low: float
    high: float
    whole: bool = False

    def fault(self, heading: str, cell: object) -> str:
        """Completes "Row 3 ...", or is empty."""
        if not isinstance(cell, int | float):
            return cells.fault(cell)
        if self.low <= cell <= self.high and (not self.whole or float(cell).is_integer()):
            return ""
        sort = "a whole number" if self.whole else "a number"
        return f"has {typed(cell)} under {heading}. Type {sort} from {self.low:,.12g} to {self.high:,.12g}."


class Bounded(State):
    table: Cells
    optional: ClassVar[tuple[str, ...]] = ()  # the columns that a complete row may leave empty

    def bounds(self) -> Mapping[str, Bound]:
        """By heading. A column of numbers without one holds ticks."""
        raise NotImplementedError

    @property
    def headings(self) -> tuple[str, ...]:
        table: Table = self.about("table")
        return table.columns

    def is_complete(self, row: Sequence[Any]) -> bool:
        return all(cell is not None or heading in self.optional for heading, cell in zip(self.headings, row))

    def faults(self, row: Sequence[Any]) -> dict[int, str]:
        found, bounds = {}, self.bounds()
        for heading in self.about("table").numbers:
            column = self.headings.index(heading)
            if heading in bounds:
                found[column] = bounds[heading].fault(heading, row[column])
            elif row[column] not in (None, 0, 1):
                found[column] = (
                    f"has {messages.quoted(typed(row[column]))} under {heading}. Click its box, or paste 1 or 0."
                )
        return {column: fault for column, fault in found.items() if fault}

    def rows(self) -> list[tuple[Any, ...]]:
        """The complete ones. Raises InputError for a table that cannot be scored."""
        complete = {n: row for n, row in enumerate(self.table, 1) if self.is_complete(row)}
        for n, row in complete.items():
            for fault in self.faults(row).values():
                raise InputError(f"Row {n} {fault}")
        if not complete:
            raise InputError("There is no complete row to score. Fill one in, or press Reset.")
        return list(complete.values())

    def notes(self) -> list[Note]:
        return cells.left_out([n for n, row in enumerate(self.table, 1) if not self.is_complete(row)])

    def of_complete(self, picture: Picture) -> Picture:
        """A picture with a cell for each complete row, spread over all the rows."""
        drawn = iter(picture.cells)
        spread = [next(drawn, None) if self.is_complete(row) else None for row in self.table]
        return Picture(picture.kind, picture.heading, spread, picture.axis)

    def ticks(self, heading: str) -> Picture:
        column = self.headings.index(heading)
        boxes: list[Spec | None] = [
            {"column": column, "on": bool(row[column]), "label": f"{heading}, row {n}"}
            for n, row in enumerate(self.table, 1)
        ]
        return Picture("check", heading, boxes)

    def part(self, editor: Editor, pictures: Sequence[Picture] = (), hint: str = "") -> Part:
        """Its look in the style sheet is its kind."""
        rows = [
            Shown(at, list(self.faults(row)), look="" if self.is_complete(row) else "unfinished")
            for at, row in enumerate(self.table)
        ]
        return editor.part("table", "The table to edit", rows, pictures, hint=hint, look=f"{self.kind} bounded")


def shown(name: str, title: str, columns: Mapping[str, Sequence[str]], pictures: Sequence[Picture]) -> Part:
    """Texts and pictures that are only to be read."""
    rows = list(zip(*columns.values()))
    drawn = [{"cells": row, "pictures": [picture.cells[n] for picture in pictures]} for n, row in enumerate(rows)]
    headings = [{"kind": each.kind, "heading": each.heading, "axis": None} for each in pictures]
    return Part("readout", name, {"title": title, "columns": list(columns), "pictures": headings, "rows": drawn})


def distinct(names: Sequence[str], noun: str) -> None:
    for place, name in enumerate(names):
        if name in names[:place]:
            raise InputError(f"Two {noun}s are called {messages.quoted(name)}. Rename one.")
