"""A table with a row for each rating or prediction."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.data.reading import values
from recsys_core.data.reading.columns import Roles
from recsys_core.data.reading.options import Options
from recsys_core.data.reading.sheet import Sheet
from recsys_core.messages import InputError, counted, shown


@dataclass(frozen=True)
class Triples:
    user: pd.Categorical
    item: pd.Categorical
    value: Floats
    row: Ints  # in the sheet

    def where(self, keep: Flags) -> "Triples":
        return self if keep.all() else Triples(self.user[keep], self.item[keep], self.value[keep], self.row[keep])


def triples(sheet: Sheet, roles: Roles, noun: str, options: Options, notes: list[str]) -> Triples:
    user, item = (
        values.ids(sheet.column(roles.user), "user", notes),
        values.ids(sheet.column(roles.item), "item", notes),
    )
    suspects = np.asarray((user == "") | (item == ""))
    if sheet.headings[roles.user]:
        suspects = suspects | np.asarray((user == sheet.headings[roles.user]) & (item == sheet.headings[roles.item]))
    dropped, keep = [], ~suspects
    for row, cells in sheet.filled_rows(np.flatnonzero(suspects)):
        words = next(filter(None, cells), "")
        is_units = words and row == 0 and not any(values.number(cell) is not None for cell in cells)
        if cells == sheet.headings or is_units or values.is_total(words) or words.startswith("#"):
            dropped.append((row, words))
        elif words:
            role = "item" if cells[roles.user] else "user"
            line = shown(sheet.grid.separator.join(cells))
            raise InputError(f"Line {sheet.line(row)} has no {role}: {line}. Fill it in, or delete the line.")
    if dropped:
        row, words = dropped[0]
        notes.append(
            f"Dropped {counted(len(dropped), 'line')} of headings, totals or comments "
            f"(line {sheet.line(row)}: {shown(words)})."
        )
    for ids in (user, item):
        if spilt := next(
            (text for text in ids.categories.tolist() if "\n" in text and sheet.grid.separator in text), None
        ):
            row = int(np.argmax(ids == spilt))
            raise InputError(f"Line {sheet.line(row)} has a quote that runs on over lines: {shown(spilt)}. Close it.")

    rows = np.flatnonzero(keep)
    if roles.value is None:
        notes.append("Every row is taken as a like, with the rating 1.")
        return Triples(user[keep], item[keep], np.ones(len(rows)), rows)
    found = values.numbers(
        sheet.column(roles.value)[keep], noun, lambda i: f"Line {sheet.line(rows[i])}", options.unseen, notes
    )
    if len(gaps := rows[np.isnan(found)]):
        notes.append(f"Dropped {counted(len(gaps), 'row')} with no {noun}, the first at line {sheet.line(gaps[0])}.")
    return Triples(user[keep], item[keep], found, rows).where(~np.isnan(found))
