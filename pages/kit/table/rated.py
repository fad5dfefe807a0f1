"""A table of predicted and actual ratings. Each row is drawn as a number line with a handle for each of the two."""

import math
from collections.abc import Sequence
from typing import Any

from pages.kit.board import drawing
from pages.kit.board.part import Json, Part
from pages.kit.state import TableState
from pages.kit.table import cells
from pages.kit.table.editor import Editor, RowView
from pages.kit.table.pictures import Picture
from recsys_core.data import Scale
from recsys_core.messages import InputError, Level, Note
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, RankedList
from recsys_core.worked import Row, Worked

PREDICTED = 1  # its column
ACTUAL = 2
FAR_OFF = 0.25  # a prediction gets a warning if it lies this share of the scale beyond either end


class Rated(TableState):
    """A table whose rows each have a name, a prediction and an actual rating."""

    @property
    def scale(self) -> Scale:
        """The range of the actual ratings. It is 0 to 5, unless a subclass lets the reader set it."""
        return Scale()

    def faults(self, row: Sequence[Any]) -> dict[int, str]:
        """Return what is wrong with a row's cells, by column."""
        faults = {PREDICTED: cells.fault(row[PREDICTED]), ACTUAL: cells.fault(row[ACTUAL], self.scale)}
        return {column: fault for column, fault in faults.items() if fault}

    def rows(self) -> list[Row]:
        """Return the complete rows, or raise InputError if the table cannot be scored."""
        if self.scale.low >= self.scale.high:
            raise InputError(f"The scale runs from {self.scale}. The highest rating must be above the lowest rating.")
        complete = []
        for number, row in enumerate(self.table, 1):
            if cells.is_filled(row):
                cells.refuse_faults(f"Row {number}", self.faults(row))
                label, predicted, actual = row
                complete.append(Row(label or f"Row {number}", predicted, actual))
        if not complete:
            raise InputError("There is no complete row. Fill in a row, or press Reset.")
        return complete

    def notes(self) -> list[Note]:
        """Return a note on the rows that are not complete, and one on predictions that may be mistyped."""
        margin = FAR_OFF * (self.scale.high - self.scale.low)
        incomplete = []
        far_off = []
        for number, row in enumerate(self.table, 1):
            predicted = row[PREDICTED]
            if not cells.is_filled(row):
                incomplete.append(number)
            if cells.is_number(predicted) and not self.scale.low - margin <= predicted <= self.scale.high + margin:
                far_off.append(number)
        notes = cells.left_out(incomplete)
        if far_off:
            words = f"{cells.rows_named(far_off)}: the prediction is far outside the scale of {self.scale}."
            notes.append(Note(f"{words} It is used as you typed it. Check its decimal point.", Level.WARNING))
        return notes

    def ranked_list(self) -> RankedList:
        """Return the complete rows in the form that every metric takes, also one that ignores their order."""
        return RankedList(self.rows(), Conventions())

    def work(self, metric: str) -> Worked[Any]:
        """Return the worked calculation of the metric with this key."""
        return METRICS[metric].work(self.ranked_list())

    @property
    def axis(self) -> Json:
        """The axis of the number lines. It has some length even while the reader is setting an impossible scale."""
        return drawing.axis(self.scale.low, max(self.scale.high, self.scale.low + 1e-6))


def part(
    table: Rated, editor: Editor, heading: str, labels: Sequence[str], square: bool = False, order: Sequence[int] = ()
) -> Part:
    """Return the table for a board, with its rows in this `order` if one is given.

    `labels` has the words beside the number line of each complete row, in the table's own order.
    With `square`, each error is drawn as a square.
    """
    if not order:
        order = range(len(table.table))
    complete = [index for index, row in enumerate(table.table) if cells.is_filled(row)]
    label_of = dict(zip(complete, labels))
    term_of = {index: term for term, index in enumerate(complete)}
    axis = table.axis
    rows = []
    number_lines: list[Json | None] = []
    for index in order:
        row = table.table[index]
        css_class = "" if cells.is_filled(row) else "unfinished"
        rows.append(RowView(index, list(table.faults(row)), css_class=css_class, term=term_of.get(index)))
        number_lines.append({"axis": axis, "ends": _ends(row, axis), "square": square, "text": label_of.get(index, "")})
    picture = Picture("line", heading, number_lines, axis)
    hint = "Drag ◯ to change a prediction, or ◆ to change an actual rating."
    return editor.part("table", "The table to edit", rows, [picture], hint, "errors")


def ranked_part(table: Rated, editor: Editor) -> Part:
    """Return the table for a board with the highest prediction first, for a page that judges the order too."""
    scores = [row[PREDICTED] if cells.is_number(row[PREDICTED]) else -math.inf for row in table.table]
    complete_scores = [score for score, row in zip(scores, table.table) if cells.is_filled(row)]
    ranks = []
    for score in complete_scores:
        rank = 1 + len([other for other in complete_scores if other > score])
        is_tied = complete_scores.count(score) > 1
        ranks.append(f"{rank}=" if is_tied else str(rank))
    best_first = sorted(range(len(scores)), key=lambda index: -scores[index])
    return part(table, editor, "Rank", ranks, order=best_first)


def _ends(row: Sequence[Any], axis: Json) -> list[Json]:
    """Return the two handles of a row's number line. An actual rating moves in coarser steps than a prediction."""
    coarse_axis = axis | {"step": drawing.round_step((axis["high"] - axis["low"]) / 10)}
    ends = []
    for column, own_axis in ((PREDICTED, axis), (ACTUAL, coarse_axis)):
        value = row[column] if cells.is_number(row[column]) else None
        ends.append({"column": column, "value": value, "axis": own_axis})
    return ends
