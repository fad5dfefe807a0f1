"""A table on a board: what the browser is sent, and what the reader's actions do to the cells.

web/table.js draws it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from pages.kit.board import asking, mount
from pages.kit.board.actions import Action, AddRow, PasteCells, RemoveRow, TypeCell
from pages.kit.board.part import Json, Part
from pages.kit.session import visit
from pages.kit.state import Cells, Columns, State, as_typed, check_size
from pages.kit.table import block, cells
from pages.kit.table.cells import Line
from pages.kit.table.pictures import Picture
from recsys_core import limits, notation
from recsys_core.messages import InputError, quoted

Texts = dict[int, str]  # what was typed or pasted into one row, by column


@dataclass(frozen=True)
class RowView:
    """How one row is shown."""

    index: int  # among the table's cells. The rows on screen may stand in another order
    faulty_columns: Sequence[int] = ()
    rank: str = ""
    css_class: str = ""
    is_beneath: bool = False  # whether it stands beneath a ranked list
    term: int | None = None  # its place among the rows of the calculation, if it is in the one on screen


@dataclass
class Editor:
    """Edits the table that `get` returns, and gives the edited one to `put`."""

    columns: Columns
    get: Callable[[], Cells]
    put: Callable[[Cells], None]
    noun: str = ""  # what a new row is called
    large_columns: Sequence[str] = ()  # those in which a typed "1,200" could mean 1.2 or 1200
    hidden_columns: ClassVar[int] = 0  # how many at the start have no box on screen

    def part(
        self,
        name: str,
        title: str,
        rows: Sequence[RowView],
        pictures: Sequence[Picture] = (),
        hint: str = "",
        css_class: str = "",
        ranked_list: Json | None = None,
    ) -> Part:
        """Return the table for a board, with these rows in this order and the pictures beside them."""
        lines = cells.lines(self.get())
        drawn_rows = []
        for place, row in enumerate(rows):
            line = lines[row.index]
            drawn_rows.append(
                {
                    "id": line.id,
                    "at": row.index,
                    "cells": [as_typed(cell) for cell in line[self.hidden_columns :]],
                    "pictures": [picture.cell(place) for picture in pictures],
                    "faulty": row.faulty_columns,
                    "rank": row.rank,
                    "look": row.css_class,
                    "beneath": row.is_beneath,
                    "term": as_typed(row.term),
                }
            )
        headers = [
            {"name": heading, "isNumber": self.columns.holds_numbers(column)}
            for column, heading in enumerate(self.columns.headings)
        ]
        data = {
            "title": title,
            "columns": headers[self.hidden_columns :],
            "pictures": [picture.header for picture in pictures],
            "rows": drawn_rows,
            "fixed": bool(self.columns.fixed),
            "full": len(lines) >= limits.LESSON_ROWS,
            "hint": hint,
            "look": css_class,
            "list": ranked_list,
        }
        return Part("table", name, data, self.act)

    def act(self, action: Action) -> None:
        """Apply one of the reader's actions to the table, and store the result."""
        rows = self.edited(cells.lines(self.get()), action)
        self.put(self.columns.check(tuple(rows)))

    def edited(self, rows: list[Line], action: Action) -> list[Line]:
        """Return the rows after an action. An action on a row that has gone, as after a double click, does nothing."""
        ids = [row.id for row in rows]
        if isinstance(action, AddRow) and action.row not in ids:
            return [*rows, Line(self.new_row(rows), action.row)]
        if isinstance(action, RemoveRow):
            return [row for row in rows if row.id != action.row]
        if not isinstance(action, TypeCell | PasteCells):
            return rows

        column = action.column + self.hidden_columns
        if action.row not in ids or column >= len(self.columns.headings):
            return rows
        if isinstance(action, TypeCell):
            (texts,) = self._with_clear_commas([{column: action.text}], action)
            return [self.filled(row, texts) if row.id == action.row else row for row in rows]
        pasted = block.read(action.text, self.columns, column, action.answers)
        rows = self.pasted(rows, self._with_clear_commas(pasted.rows, action), action)
        mount.tell(pasted.summary(self.columns))
        return rows

    def new_row(self, rows: list[Line]) -> tuple[Any, ...]:
        """Return the cells of a row to add: a name, and nothing else."""
        name = cells.next_name(self.noun, [row[0] for row in rows])
        return name, *(None for _ in self.columns.headings[1:])

    def filled(self, row: Line, texts: Texts) -> Line:
        """Return a row with these texts read into its cells."""
        for column, text in texts.items():
            if column == 0 and self.columns.fixed:  # such rows cannot be renamed
                continue
            if self.columns.headings[column] in self.columns.whole:
                text = notation.ungrouped(text)  # "1,200" becomes "1200"
            row = row.with_cell(column, cells.read(text, self.columns.holds_numbers(column)))
        return row

    def pasted(self, rows: list[Line], pasted: list[Texts], action: PasteCells) -> list[Line]:
        """Return the rows with a block pasted downwards from the action's row, and with new rows as needed.

        A whole table that is pasted at the top leaves no old rows beneath it.
        """
        index_of = {row.id: index for index, row in enumerate(rows)}
        on_screen = [row_id for row_id in action.order if row_id in index_of]
        targets = []
        if action.row in on_screen:
            targets = [index_of[row_id] for row_id in on_screen[on_screen.index(action.row) :]]
        if self.columns.fixed and len(pasted) > len(targets):
            raise InputError(f"You pasted {len(pasted)} rows, but there is room for {len(targets)}. Copy fewer rows.")
        check_size(len(pasted))

        rows = list(rows)
        for index, texts in zip(targets, pasted):
            rows[index] = self.filled(rows[index], texts)
        for texts in pasted[len(targets) :]:
            rows.append(self.filled(Line(self.new_row(rows), cells.new_id()), texts))

        starts_at_top = on_screen[:1] == [action.row]
        if starts_at_top and self._is_whole_table(pasted):
            left_over = set(targets[len(pasted) :])
            return [row for index, row in enumerate(rows) if index not in left_over]
        return rows

    def _is_whole_table(self, pasted: list[Texts]) -> bool:
        """Return whether a paste can replace the table: it has several rows, and fills every column of numbers."""
        if self.columns.fixed or len(pasted) == 1:
            return False
        number_columns = range(len(self.columns.texts), len(self.columns.headings))
        return all(column in pasted[0] for column in number_columns)

    def _with_clear_commas(self, rows: list[Texts], action: Action) -> list[Texts]:
        """Return the texts with 1,200 made 1200 or 1.200. Ask which, unless another number has a decimal comma."""
        large = [self.columns.headings.index(heading) for heading in self.large_columns]
        with_comma = []
        doubtful = []
        for row in rows:
            for column, text in sorted(row.items()):
                if self.columns.holds_numbers(column) and "," in text and notation.number(text) is not None:
                    with_comma.append(text)
                    if column in large:
                        doubtful.append(text)
        if not doubtful or not all(notation.has_thousands_comma(text) for text in with_comma):
            return rows

        example = notation.tidy(doubtful[0])
        # Each choice that the reader is offered, with what then replaces the comma.
        readings = {f"Thousands: {example.replace(',', '')}": "", f"Decimals: {example.replace(',', '.')}": "."}
        mark = asking.chosen(f"What does the comma in {quoted(example)} separate?", readings, action.answers)
        cleared = []
        for row in rows:
            cleared.append(
                {column: text.replace(",", mark) if column in large else text for column, text in row.items()}
            )
        return cleared


def of_field(kind: type[State], name: str, noun: str = "") -> Editor:
    """Return an editor for the table in one field of the reader's state."""

    def get() -> Cells:
        rows: Cells = getattr(visit.state(kind), name)
        return rows

    def put(rows: Cells) -> None:
        visit.edit(kind, **{name: rows})

    return Editor(kind.columns(name), get, put, noun)
