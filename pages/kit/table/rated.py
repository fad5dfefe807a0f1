"""A table of predicted and actual ratings, each row of which is a number line."""

import math
from collections.abc import Sequence
from typing import Any

from pages.kit.board import drawing
from pages.kit.board.mount import Part
from pages.kit.state import Cells, State
from pages.kit.table import cells
from pages.kit.table.editor import Editor, Picture, Shown
from recsys_core.data import Scale
from recsys_core.messages import InputError, Level, Note
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, RankedList
from recsys_core.worked import Row, Worked

PREDICTED, ACTUAL = 1, 2
FAR = 0.25  # of the scale, beyond its ends


class Rated(State):
    table: Cells

    @property
    def scale(self) -> Scale:
        return Scale()

    def faults(self, row: Sequence[Any]) -> dict[int, str]:
        found = {PREDICTED: cells.fault(row[PREDICTED]), ACTUAL: cells.fault(row[ACTUAL], self.scale)}
        return {column: fault for column, fault in found.items() if fault}

    def rows(self) -> list[Row]:
        """The finished ones. Raises InputError for a table that cannot be scored."""
        if self.scale.low >= self.scale.high:
            raise InputError(f"The scale runs from {self.scale}. Set its top above its bottom.")
        finished = [(n, row) for n, row in enumerate(self.table, 1) if cells.is_filled(row)]
        for n, row in finished:
            for fault in self.faults(row).values():
                raise InputError(f"Row {n} {fault}")
        if finished:
            return [Row(label or f"Row {n}", p, r) for n, (label, p, r) in finished]
        raise InputError("There is no complete row to score. Fill one in, or press Reset.")

    def notes(self) -> list[Note]:
        low, high = self.scale.low, self.scale.high
        numbered, margin = list(enumerate(self.table, 1)), FAR * (high - low)
        notes = cells.left_out([n for n, row in numbered if not cells.is_filled(row)])
        if far := [n for n, (_, p, _) in numbered if cells.is_number(p) and not low - margin <= p <= high + margin]:
            words = f"{cells.rows_named(far)}: the prediction is far off the scale of {self.scale}."
            notes.append(Note(f"{words} It counts as typed, so check its decimal point.", Level.WARNING))
        return notes

    def work(self, metric: str) -> Worked[Any]:
        return METRICS[metric].work(RankedList(self.rows(), Conventions()))

    @property
    def axis(self) -> drawing.Spec:
        return drawing.axis(self.scale.low, max(self.scale.high, self.scale.low + 1e-6))

    def number_lines(self, heading: str, sizes: Sequence[str], order: Sequence[int], square: bool = False) -> Picture:
        """`sizes` has the words for each finished row, in the table's order."""
        axis, words = self.axis, dict(zip((at for at, row in enumerate(self.table) if cells.is_filled(row)), sizes))
        axes = {PREDICTED: axis, ACTUAL: axis | {"step": drawing.round_step((axis["high"] - axis["low"]) / 10)}}

        def line(at: int) -> drawing.Spec:
            row = [cell if cells.is_number(cell) else None for cell in self.table[at]]
            ends = [{"column": column, "value": row[column], "axis": each} for column, each in axes.items()]
            return {"axis": axis, "ends": ends, "square": square, "text": words.get(at, "")}

        return Picture("line", heading, list(map(line, order)), axis)

    def part(
        self, editor: Editor, heading: str, sizes: Sequence[str], square: bool = False, order: Sequence[int] = ()
    ) -> Part:
        order = order or range(len(self.table))
        looks = ["unfinished" * (not cells.is_filled(row)) for row in self.table]
        rows = [Shown(at, list(self.faults(self.table[at])), look=looks[at]) for at in order]
        pictures = [self.number_lines(heading, sizes, order, square)]
        hint = "Drag a prediction ◯ or an actual rating ◆"
        return editor.part("table", "The table to edit", rows, pictures, hint=hint, look="errors")

    def ranked_part(self, editor: Editor) -> Part:
        """The highest prediction first, for a page that judges the order too."""
        scores = [row[PREDICTED] if cells.is_number(row[PREDICTED]) else -math.inf for row in self.table]
        finished = [score for score, row in zip(scores, self.table) if cells.is_filled(row)]
        ranks = [
            f"{sum(other > score for other in finished) + 1}{'=' * (finished.count(score) > 1)}" for score in finished
        ]
        return self.part(editor, "Rank", ranks, order=sorted(range(len(scores)), key=lambda at: -scores[at]))
