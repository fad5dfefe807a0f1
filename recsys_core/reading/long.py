"""A table with a row for each rating or prediction."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.errors import InputError, counted, shown
from recsys_core.reading import values
from recsys_core.reading.options import Options
from recsys_core.reading.sheet import Sheet


@dataclass(frozen=True)
class Triples:
    user: pd.Categorical
    item: pd.Categorical
    value: Floats
    row: Ints  # in the sheet

    def where(self, keep: Flags) -> "Triples":
        return self if keep.all() else Triples(self.user[keep], self.item[keep], self.value[keep], self.row[keep])


@dataclass(frozen=True)
class Roles:
    user: int
    item: int
    value: int | None  # None if every row is a like


def name_columns(sheet: Sheet, options: Options, notes: list[str], wanted: tuple[str, ...] = ("rating",)) -> Roles:
    """By option, else by heading, else by position. `wanted` are the roles that the value column may have."""
    given = {"user": options.user, "item": options.item, "value": options.rating}
    at = {role: sheet.index(column) for role, column in given.items() if column is not None}
    if len(set(at.values())) < len(at):
        raise InputError("One column is chosen for two roles. Choose a different one for user, item and rating.")
    needed = ("user", "item") if options.likes else ("user", "item", "value")
    for role in needed:
        for name in wanted if role == "value" else (role, "name") if role == "user" else (role,):
            free = ["" if i in at.values() else heading for i, heading in enumerate(sheet.headings)]
            if role not in at and (found := values.find(name, free)) is not None:
                at[role] = found
    guessed = [role for role in needed if role not in at]

    spare = [i for i in range(len(sheet.columns)) if i not in at.values()]
    spare = [i for i in spare if not values.names(sheet.headings[i], "time")]
    for is_aside in (_is_index, _is_time):
        for i in spare[::-1]:
            if len(spare) > len(guessed) - ("value" in guessed and is_aside is _is_time and i > 1) and is_aside(
                sheet, i
            ):
                spare.remove(i)
    if "value" in guessed:
        numeric = [i for i in spare if _is_numeric(sheet, i)]
        if len(spare) < len(guessed) or not numeric:
            raise _no_value(sheet, wanted[0])
        usual = spare[len(guessed) - 1]
        small = [i for i in numeric if max(abs(values.number(cell) or 0) for cell in sheet.head[i]) <= 100]
        at["value"] = usual if usual in (small or numeric) or wanted[0] == "score" else (small or numeric)[-1]
        spare.remove(at["value"])
    for role in ("user", "item"):
        if role not in at:
            if not spare:
                raise InputError(f"There is no column for the {role}. Add one, or set separator or layout.")
            at[role] = spare.pop(0)

    chosen = ", ".join(f"the {wanted[0] if role == 'value' else role} is {sheet.name(at[role])}" for role in needed)
    notes.append(
        f"A row for each {wanted[0]}: {chosen}."
        + " That is a guess; set user, item or rating to change it." * bool(guessed)
    )
    if unused := [sheet.name(i) for i in range(len(sheet.columns)) if i not in at.values()]:
        notes.append(f"Not used as {wanted[0]}s: {', '.join(unused[:10])}{' and more' * (len(unused) > 10)}.")
    return Roles(at["user"], at["item"], None if options.likes else at["value"])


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
        if cells == sheet.headings or is_units or values.names(words, "total") or words.startswith("#"):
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


def _is_index(sheet: Sheet, column: int) -> bool:
    """Row numbers, as pandas and R write them."""
    cells = sheet.head[column]
    counting = cells[0] in ("0", "1") and cells == [str(int(cells[0]) + n) for n in range(len(cells))]
    unnamed = any(sheet.headings) and (not sheet.headings[0] or values.names(sheet.headings[0], "aside"))
    untimed = sum(not _is_time(sheet, i) for i in range(len(sheet.columns)))
    return column == 0 and untimed > 3 - unnamed and (counting or unnamed) and (counting or untimed > 3)


def _is_time(sheet: Sheet, column: int) -> bool:
    return values.are_times(sheet.head[column])


def _is_numeric(sheet: Sheet, column: int) -> bool:
    cells = [cell for cell in sheet.head[column] if not values.is_gap(cell)]
    return bool(cells) and sum(values.number(cell) is not None for cell in cells) >= len(cells) / 2


def _no_value(sheet: Sheet, noun: str) -> InputError:
    first = shown(sheet.grid.separator.join(column[0] for column in sheet.head))
    if len(sheet.columns) < 2:
        return InputError(
            f"Line {sheet.line(0)} is a single value: {first}. Give a user, an item and a {noun}, or set separator."
        )
    likes = " If every row is a like, set likes=True." if noun == "rating" else ""
    return InputError(
        f"There is no {noun} column with numbers in it; line {sheet.line(0)} reads {first}. Add one.{likes}"
    )
