"""A block of cells, pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

from pages.kit.state import Table
from pages.kit.table.cells import BENEATH, UNRATED
from recsys_core import notation
from recsys_core.messages import InputError, counted

Block = list[dict[int, str]]  # for each row, the text for each column of the table


def read(text: str, table: Table, column: int) -> Block:
    """From that column on, unless the block's headings or its width say otherwise. Its heading row is skipped."""
    rows = _split(text)
    width, texts, columns = max(map(len, rows), default=0), len(table.texts), len(table.columns)
    if width > columns:
        raise InputError(
            f"That has {counted(width, 'column')}, and the table has {', '.join(table.columns)}. Copy those."
        )
    are_numbers = all(_is_value(cell) for row in rows[1:] or rows for cell in row)
    if width == len(table.numbers) and are_numbers:
        column = texts
    targets: Sequence[int] = range(min(column, columns - width), columns)[:width]
    names = [name.lower() for name in table.columns]
    if len(rows) > 1:
        headings = [cell.strip().lower() for cell in rows[0]]
        numeric = [cell for cell, target in zip(rows[0], targets) if target >= texts and cell.strip()]
        if set(headings) <= set(names) and len(set(headings)) == width:
            targets, rows = [names.index(heading) for heading in headings], rows[1:]
        elif numeric and not any(map(_is_value, numeric)):
            named = [names.index(h) if h in names[texts:] else target for h, target in zip(headings, targets)]
            targets, rows = _untangled(list(targets), named), rows[1:]
    return [dict(zip(targets, [*row, *[""] * width])) for row in rows]


def _untangled(targets: list[int], named: list[int]) -> list[int]:
    """A heading that names its column takes it, and the column that it displaces takes the one that it left."""
    for place, (usual, wanted) in enumerate(zip(targets.copy(), named)):
        if wanted != usual:
            targets = [{wanted: targets[place], targets[place]: wanted}.get(each, each) for each in targets]
    return targets


def _split(text: str) -> list[list[str]]:
    beyond_first = text.strip().splitlines()[1:] or [text]
    delimiter = next((mark for mark in "\t;" if mark in text), "\t" if all(map(_is_value, beyond_first)) else ",")
    if delimiter == "," and not all(re.search(r",\s*[\d?.-]*\s*$", line) for line in beyond_first):
        delimiter = "\t"  # a column of titles, with commas of their own
    try:
        rows = list(csv.reader(io.StringIO(text.strip("\r\n\ufeff"), newline=""), delimiter=delimiter))
    except csv.Error as error:
        raise InputError(f"That could not be read as cells ({error}). Copy them again.") from None
    return rows


def _is_value(cell: str) -> bool:
    return notation.number(cell) is not None or notation.tidy(cell).upper() in ("", UNRATED, BENEATH, *notation.MARKS)
