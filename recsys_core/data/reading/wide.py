"""A matrix of ratings, or a survey's export with a column for each question."""

import re
import statistics
from collections import Counter

import numpy as np
import pandas as pd

from recsys_core.arrays import Ints
from recsys_core.data.ratings import check_count
from recsys_core.data.reading import values
from recsys_core.data.reading.long import Triples
from recsys_core.data.reading.options import Options
from recsys_core.data.reading.sheet import Sheet
from recsys_core.messages import InputError, counted, shown


def triples(sheet: Sheet, users_in_rows: bool, options: Options, notes: list[str]) -> tuple[Triples, bool]:
    """Also returns whether the matrix has any gap."""
    noun, across = ("user", "item") if users_in_rows else ("item", "user")
    given = options.user if users_in_rows else options.item
    label = _label_column(sheet, noun) if given is None else sheet.index(given)
    notes.append(f"The {noun}s are " + ("numbered by row." if label is None else f"named by {sheet.name(label)}."))
    rows = _answer_rows(sheet, label, notes)
    ignored = (
        _not_ratings(sheet, rows, label, options) if options.ignore is None else list(map(sheet.index, options.ignore))
    )
    if ignored:
        notes.append(
            f"Left out as not being ratings: {sheet.listed(ignored)}. Set ignore to choose the columns to leave out."
        )
    columns = sorted(set(range(len(sheet.columns))) - {label, *ignored})
    if not columns or not len(rows):
        raise InputError("No column of the matrix holds ratings. Check the separator, or set layout to long.")

    cells = np.column_stack([sheet.column(i)[rows] for i in columns]).ravel()

    def where(cell: int) -> str:
        return f"Line {sheet.line(rows[cell // len(columns)])}, under {sheet.name(columns[cell % len(columns)])},"

    found = values.numbers(cells, "rating", where, options.unseen, notes)
    filled = np.flatnonzero(~np.isnan(found))
    check_count(int(np.count_nonzero(found[filled])))
    row, column = np.divmod(filled, len(columns))
    labels = (
        [""] * len(rows) if label is None else np.asarray(values.ids(sheet.column(label)[rows], noun, notes)).tolist()
    )
    down = _categories(labels, row, noun, notes)
    names = sheet.headings
    if rows[0] and all(re.fullmatch(r"Q[\d_.]+", names[i]) for i in columns) and all(sheet.rows(0, 1)[0]):
        names = sheet.rows(0, 1)[0]  # the questions' wording, under their codes
    headings = values.ids(np.array(_short([names[i] for i in columns]), dtype=object), across, notes)
    if any(names):
        notes.append(
            f"The {across}s are the columns {', '.join(map(shown, headings[:12]))}{' and more' * (len(columns) > 12)}."
        )
    along = _categories(np.asarray(headings).tolist(), column, across, notes)
    user, item = (down, along) if users_in_rows else (along, down)
    return Triples(user, item, found[filled], rows[row]), len(filled) < len(found)


def _label_column(sheet: Sheet, noun: str) -> int | None:
    for role in (noun, "name", "serial"):
        if (found := values.find(role, sheet.headings[:20])) is not None:
            cells = list(filter(None, sheet.head[found]))
            if not _is_scored(cells, 10) or len(set(cells)) == len(cells):  # else it is a film called Student
                return found
    for column, (heading, cells) in enumerate(zip(sheet.headings[:3], sheet.head)):
        if values.are_times(cells) or values.names(heading, "time"):
            continue
        distinct = len(set(cells)) == len(cells) and all(cells)
        counting = (
            distinct
            and all(cell.isdecimal() and len(cell) < 10 for cell in cells)
            and sorted(cells, key=int) == cells
            and len(cells) > 2
        )
        titled = column == 0 and any(sheet.headings) and (not heading or values.names(heading, "user", "item", "aside"))
        return column if titled or not _is_scored(cells, 10) or (counting and int(cells[0]) < 2) else None
    return None


def _is_scored(cells: list[str], top: float) -> bool:
    """Whether at least half of the filled cells are numbers, none above `top` other than a code for a gap."""
    filled = [values.number(cell) for cell in cells if not values.is_gap(cell)]
    numbers = [value for value in filled if value is not None]
    return len(numbers) >= len(filled) / 2 and all(abs(value) <= top or value == 99 for value in numbers)


def _answer_rows(sheet: Sheet, label: int | None, notes: list[str]) -> Ints:
    rows: list[int] = []
    for index, cells in enumerate(np.column_stack([sheet.column(i) for i in range(len(sheet.columns))])):
        if not (first := next(filter(str.strip, cells), "")):
            continue
        # Survey tools put the questions' wording, and their own codes, in further rows under the header.
        wording = not rows and index < 3 and all(values.number(c) is None and not values.is_gap(c) for c in cells[1:])
        if wording or (label is not None and values.is_total(first)):
            notes.append(f"Dropped line {sheet.line(index)}, {shown(first)}, as headings or totals.")
        else:
            rows.append(index)
    return np.array(rows, dtype=int)


def _not_ratings(sheet: Sheet, rows: Ints, label: int | None, options: Options) -> list[int]:
    """Times, comments, totals, and numbers such as an age that are far off the scale of the other columns."""
    ignored, spans, marks = [], {}, {str(mark).casefold() for mark in options.unseen or ()}
    for column, heading in enumerate(sheet.headings):
        if column == label:
            continue
        answers = [
            c for c in set(sheet.column(column)[rows].tolist()) if not (values.is_gap(c) or c.casefold() in marks)
        ]
        numbers = [abs(value) for cell in answers if (value := values.number(cell)) is not None]
        named = values.names(heading, "time", "aside") or values.is_total(heading)
        named |= not heading and any(sheet.headings) and column < (label or 0)  # row numbers
        if named or values.are_times(answers) or (answers and len(numbers) < len(answers) / 3):
            ignored.append(column)
        elif numbers:
            spans[column] = min(numbers), max(numbers)
    top = max(statistics.median_low([high for _, high in spans.values()] or [0]), 5)
    return sorted(ignored + [column for column, (low, _) in spans.items() if low > 3 * top and low != 99])


def _short(headings: list[str]) -> list[str]:
    """A grid question exports as "Rate these films [Alien]" or "Rate these films - Alien"."""
    parts = [re.fullmatch(r"(.*)\[(.+)\]|(.*?) - (.+)", heading, re.DOTALL) for heading in headings]
    shared = all(parts) and len({part[1] or part[3] for part in parts if part}) == 1 < len(parts)
    return [part[2] or part[4] for part in parts if part] if shared else headings


def _categories(labels: list[str], index: Ints, noun: str, notes: list[str]) -> pd.Categorical:
    """Two rows or columns with one name are two users or items."""
    unique: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for number, label in enumerate(labels, 1):
        name = base = label or f"{noun.title()} {number}"
        while name in unique:
            copies[base] += 1
            name = f"{base} ({copies[base] + 1})"
        unique[name] = None
    if copies:
        notes.append(
            f"Kept {counted(copies.total(), noun)} apart from a namesake, such as {shown(next(iter(copies)))}."
        )
    if silent := len(labels) - len(np.unique(index)):
        notes.append(f"Left out {counted(silent, noun)} with no rating.")
    return pd.Categorical.from_codes(index, pd.Index(list(unique), dtype=object), validate=False)
