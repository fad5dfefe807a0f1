"""A table on a board: what the browser is sent, and what its actions do to the cells. web/table.js draws it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from pages.kit.board import asking
from pages.kit.board.drawing import Spec
from pages.kit.board.mount import Action, Part, tell
from pages.kit.session import visit
from pages.kit.state import Cells, State, Table, check_size, typed
from pages.kit.table import block, cells
from pages.kit.table.cells import Line
from recsys_core import limits, notation
from recsys_core.data import Scale
from recsys_core.messages import InputError, quoted


@dataclass(frozen=True)
class Picture:
    """A column that is drawn. web/pictures.js has the kinds."""

    kind: str
    heading: str
    cells: Sequence[Spec | None]
    axis: Spec | None = None


@dataclass(frozen=True)
class Shown:
    """A row on screen."""

    at: int  # its place among the cells
    faulty: Sequence[int] = ()
    rank: str = ""
    look: str = ""
    beneath: bool = False


@dataclass
class Editor:
    table: Table
    get: Callable[[], Cells]
    put: Callable[[Cells], None]
    noun: str = ""  # what a new row is called
    large: Sequence[str] = ()  # the columns in which both 1.2 and 1200 would make sense
    hidden: ClassVar[int] = 0  # columns at the start that have no box

    def part(self, name: str, title: str, rows: Sequence[Shown], pictures: Sequence[Picture] = (), **more: Any) -> Part:
        stored, texts = cells.lines(self.get()), len(self.table.texts)
        columns = [{"name": name, "isNumber": index >= texts} for index, name in enumerate(self.table.columns)]
        drawn = [
            vars(row)
            | {"id": stored[row.at].id, "cells": list(map(typed, stored[row.at][self.hidden :]))}
            | {"pictures": [picture.cells[n] if n < len(picture.cells) else None for picture in pictures]}
            for n, row in enumerate(rows)
        ]
        data = {
            "title": title,
            "columns": columns[self.hidden :],
            "pictures": [{"kind": each.kind, "heading": each.heading, "axis": each.axis} for each in pictures],
            "rows": drawn,
            "fixed": bool(self.table.fixed),
            "full": len(stored) >= limits.LESSON_ROWS,
        }
        return Part("table", name, data | {"hint": "", "look": "", "list": None} | more, self.act)

    def act(self, action: Action) -> None:
        rows = cells.lines(self.get())
        if (edited := self.edited(rows, action)) is not None:
            self.put(self.table.check(tuple(edited)))

    def edited(self, rows: list[Line], action: Action) -> list[Line] | None:
        """None if the action's row has gone, as when one is removed twice."""
        column, at = action.column + self.hidden, next((n for n, row in enumerate(rows) if row.id == action.row), None)
        if action.do == "add" and at is None:
            return [*rows, Line(self.blank(rows), action.row)]
        if at is None or column >= len(self.table.columns):
            return None
        if action.do == "remove":
            return rows[:at] + rows[at + 1 :]
        if action.do == "paste":
            pasted = block.read(action.text, self.table, column, action.answers)
            rows = self.pasted(rows, self._with_clear_commas(pasted.rows, action), action)
            tell(pasted.summary(self.table))
            return rows
        if action.do == "cell":
            (texts,) = self._with_clear_commas([{column: action.text}], action)
            return [*rows[:at], self.filled(rows[at], texts), *rows[at + 1 :]]
        return None

    def _with_clear_commas(self, rows: list[dict[int, str]], action: Action) -> list[dict[int, str]]:
        """Return the texts with 1,200 made 1200 or 1.200. Ask which, unless another number has a decimal comma."""
        large = [self.table.columns.index(name) for name in self.large]
        texts = [text for row in rows for column, text in row.items() if column >= len(self.table.texts)]
        with_comma = [text for text in texts if "," in text and notation.number(text) is not None]
        doubtful = [row[column] for row in rows for column in large if row.get(column) in with_comma]
        if not doubtful or not all(map(notation.has_thousands_comma, with_comma)):
            return rows
        example = notation.tidy(doubtful[0])
        readings = {f"Thousands: {example.replace(',', '')}": "", f"Decimals: {example.replace(',', '.')}": "."}
        mark = asking.chosen(f"What does the comma in {quoted(example)} separate?", readings, action.answers)
        return [row | {column: row[column].replace(",", mark) for column in large if column in row} for row in rows]

    def blank(self, rows: list[Line]) -> tuple[Any, ...]:
        return cells.next_name(self.noun, (row[0] for row in rows)), *[None] * (len(self.table.columns) - 1)

    def filled(self, row: Line, texts: dict[int, str]) -> Line:
        for column, text in texts.items():
            if column or not self.table.fixed:
                text = notation.ungrouped(text) if self.table.columns[column] in self.table.whole else text
                row = row.having(column, cells.read(text, column >= len(self.table.texts)))
        return row

    def pasted(self, rows: list[Line], pasted: list[dict[int, str]], action: Action) -> list[Line]:
        """Down from the action's row, with new rows as needed. A whole table pasted at the top leaves no old rows."""
        places = {row.id: place for place, row in enumerate(rows)}
        order = [places[each] for each in action.order if each in places]
        targets = order[order.index(places[action.row]) :] if places[action.row] in order else []
        if self.table.fixed and len(pasted) > len(targets):
            raise InputError(f"That has {len(pasted)} rows, and there is room for {len(targets)}. Copy fewer.")
        check_size(len(pasted))
        for n, texts in enumerate(pasted):
            if n >= len(targets):
                targets.append(len(rows))
                rows.append(Line(self.blank(rows), cells.new_id()))
            rows[targets[n]] = self.filled(rows[targets[n]], texts)
        numbers = set(range(len(self.table.texts), len(self.table.columns)))
        is_whole = len(pasted) > 1 and targets[:1] == order[:1] and numbers <= pasted[0].keys() and not self.table.fixed
        spare = set(targets[len(pasted) :] if is_whole else ())
        return [row for place, row in enumerate(rows) if place not in spare]


def of_field(kind: type[State], name: str, noun: str = "") -> Editor:
    return Editor(
        kind.about(name), lambda: getattr(visit.state(kind), name), lambda new: visit.edit(kind, **{name: new}), noun
    )


def matrix(kind: type[State], name: str, title: str, scale: Scale | None, noun: str = "", **more: Any) -> Part:
    """A table with no pictures, whose numbers are all of one sort."""
    rows = [
        Shown(at, [column for column, cell in enumerate(row) if column and cells.fault(cell, scale)])
        for at, row in enumerate(getattr(visit.state(kind), name))
    ]
    return of_field(kind, name, noun).part(name, title, rows, **more)
