"""Columns that are drawn and not typed, such as a bar in each row. web/pictures.js draws them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pages.kit.board.part import Json, Part
from recsys_core.worked import Value, column


@dataclass(frozen=True)
class Picture:
    """One drawn column of a table."""

    kind: str  # such as "bar", "words" or "stars"
    heading: str
    cells: Sequence[Json | None]  # for each row, from the top. Rows past the end stay empty
    axis: Json | None = None

    def cell(self, row: int) -> Json | None:
        return self.cells[row] if row < len(self.cells) else None

    @property
    def header(self) -> Json:
        return {"kind": self.kind, "heading": self.heading, "axis": self.axis}


def bars(
    heading: str,
    values: Sequence[Value],
    full: Value = 1,
    ghosts: Sequence[Value] = (),
    labels: Sequence[str] | None = None,
) -> Picture:
    """Return a bar for each value, which fills its cell at `full`.

    A ghost is a paler bar behind it. Without `labels`, each bar shows its value.
    """
    if labels is None:
        labels = column(values)
    if full == 0:  # the values are divided by it
        full = 1
    cells: list[Json | None] = []
    for row, (value, label) in enumerate(zip(values, labels)):
        ghost = 1.0  # without ghosts, the whole cell is pale
        if ghosts:
            ghost = float(ghosts[row] / full) if row < len(ghosts) else 0
        cells.append({"share": float(value / full), "ghost": ghost, "text": label})
    return Picture("bar", heading, cells)


def words(heading: str, texts: Iterable[str]) -> Picture:
    return Picture("words", heading, [{"text": text, "look": ""} for text in texts])


def read_only_table(
    name: str, title: str, columns: Mapping[str, Sequence[str]], pictures: Sequence[Picture] = ()
) -> Part:
    """Return a table of texts and pictures that cannot be edited. A Step names its rows by this `name`."""
    rows = []
    for row, texts in enumerate(zip(*columns.values())):
        rows.append({"cells": texts, "pictures": [picture.cell(row) for picture in pictures], "term": f"{name}{row}"})
    headers = [picture.header for picture in pictures]
    return Part("readout", name, {"title": title, "columns": list(columns), "pictures": headers, "rows": rows})
