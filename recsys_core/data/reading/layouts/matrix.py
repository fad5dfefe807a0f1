"""A matrix of ratings or scores, or a survey's export with a column for each question."""

import re
import statistics
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from recsys_core.arrays import Ints
from recsys_core.data.reading import headings, values
from recsys_core.data.reading.layouts.base import LIKELY, POSSIBLE, Claim, Entries, Reading
from recsys_core.data.reading.table import Column, Table, find, listed, variety
from recsys_core.messages import InputError, counted, shown


def claim(reading: Reading) -> Claim | None:
    table, corner, is_headed = reading.table, reading.table.columns[0], any(reading.table.headings)
    if reading.options.likes or (reading.noun == "score" and not is_headed):  # scores need their items' ids
        return None
    is_turned = corner.names("item") and not find("user", table.columns[:40])
    label = _label(table, "item" if is_turned else "user")
    others = [each for each in table.columns[:200] if each is not label and not each.is_timed]
    rated = [c for c in others if (c.numbers or not c.filled) and not c.names("aside", "rating", "score")]
    usual = _usual_size(rated)
    if reading.noun == "rating":
        low, high = (10, 100) if usual > 10 else (0, 10)
        rated = [each for each in rated if not each.size or low < each.size <= high] if usual <= 100 else []
    # A name or a time tells the rows apart.
    has_rows = variety(label) > 0.6 or (label.names("name") and len(rated) > 2) if label else corner.is_time
    has_gaps = sum(len(each.filled) < len(each.head) for each in rated) > 1
    # The less else speaks for a matrix, the more columns it takes.
    if len(rated) < (2 if has_gaps else 4 - sum((is_headed, has_rows))):
        return None
    if label and not has_rows and (len(table) > 9 or len(rated) < 4):
        return None
    is_long = any(c.names("rating", "score", "rank") if is_headed else c.filled and not c.numbers for c in others)
    is_long |= not is_headed and table.columns[-1].is_time
    is_likely = has_gaps or len(rated) > 4 or (has_rows and not is_long and (len(rated) > 2 or usual <= 10))
    why = f"{corner} says so" if is_turned else "its columns hold numbers on one scale"
    return Claim(LIKELY if is_likely else POSSIBLE, "items-in-rows" if is_turned else "users-in-rows", why)


def read(reading: Reading) -> Entries:
    table, notes, is_turned = reading.table, reading.notes, reading.layout == "items-in-rows"
    noun, across = ("item", "user") if is_turned else ("user", "item")
    label = _label(table, noun) if (given := getattr(reading.options, noun)) is None else table.column(given)
    reading.roles = {noun: label} if label else {}
    rows = _answer_rows(table, label, notes)
    reading.ignored = _not_values(reading, rows, label)
    labels = np.asarray(reading.ids(Column(label.cells[rows]), noun)).tolist() if label else [""] * len(rows)
    unnamed = f"numbered by row, since {label} is empty" if label else "numbered by row"
    notes.append(f"The {noun}s are {f'named by {label}' if any(labels) else unnamed}.")
    if reading.ignored:
        notes.append(f"Left out as not being {reading.noun}s: {listed(reading.ignored)}. Set ignore to change that.")
    columns = [each for each in table.columns if each is not label and each not in reading.ignored]
    if not columns or not len(rows):
        raise InputError(f"No column of the matrix holds {reading.noun}s. Write them as numbers, or set layout.")

    def at(cell: int) -> str:
        return f"{table.place(rows[cell // len(columns)])}, under {columns[cell % len(columns)]},"

    found = reading.numbers(np.column_stack([np.asarray(each.cells[rows]) for each in columns]).ravel(), at)
    filled = np.flatnonzero(~np.isnan(found))
    (row, column), reading.is_dense = np.divmod(filled, len(columns)), len(filled) == len(found)
    names = [each.heading for each in columns]
    if rows[0] and all(re.fullmatch(r"Q[\d_.]+", name) for name in names) and all(each.head[0] for each in columns):
        names = [each.head[0] for each in columns]  # the questions' wording, under their codes
    names = np.asarray(reading.ids(Column(np.array(_short(names, column), dtype=object)), across)).tolist()
    down, along = _named(labels, row, noun, reading), _named(names, column, across, reading)
    if any(names):
        used = [replace(columns[at], heading=names[at]) for at in np.flatnonzero(np.bincount(column))]
        notes.append(f"The {across}s are the columns {listed(used)}.")
    return Entries(*((along, down) if is_turned else (down, along)), found[filled], rows[row])


def _label(table: Table, noun: str) -> Column | None:
    for role in (noun, "name", "serial"):
        found = find(role, table.columns[:20])
        if found and not (0 < found.size <= 10 and len(set(found.filled)) < len(found.filled)):  # a film, Student
            return found
    first = next((each for each in table.columns[:3] if not each.is_timed), None)
    if table.columns[0].is_time and any(table.headings):  # a form, whose first question may ask for anything
        texts = [each for each in table.columns[1:6] if each.filled and not each.numbers and not each.is_time]
        first = next((each for each in texts if headings.has_word(each.heading, "name")), first)
        first = first if first and variety(first) > 0.6 and not headings.has_word(first.heading, "age|old") else None
    if not first:
        return None
    rows = zip(*(each.head[:9] for each in table.columns[1:]))  # Jester's first column counts each row's ratings
    if first.head[:9] == [str(sum(not values.is_gap(cell) and cell != "99" for cell in row)) for row in rows]:
        return None
    is_corner = not first.position and any(table.headings) and (not first.heading or first.names("user", "item"))
    is_counting = len(table) > 2 and first.head[0] in ("0", "1") and first.is_sorted and first.is_key
    is_apart = first.size > 10 and (first.is_sorted or first.size > 2 * _usual_size(table.columns[1:40]))
    is_text = first.filled and not first.numbers
    return first if is_corner or is_counting or is_text or (is_apart and first.is_whole) else None


def _usual_size(columns: list[Column]) -> float:
    return statistics.median_low([each.size for each in columns if each.size] or [0])


def _answer_rows(table: Table, label: Column | None, notes: list[str]) -> Ints:
    """Survey tools put the questions' wording, and their own codes, in further rows under the header."""
    keep = np.ones(len(table), dtype=bool)
    for row in range(len(table)):
        is_wording = row < 3 and not keep[:row].any() and all(map(_is_words, table.row(row)[1:]))
        first = next(filter(None, (values.as_text(each.cells[row]).strip() for each in table.columns)), "")
        if is_wording or (label and headings.is_total(first)):
            notes.append(f"Dropped {table.place(row).lower()}, {shown(first)}, as headings or totals.")
            keep[row] = False
    return np.flatnonzero(keep)


def _is_words(cell: str) -> bool:
    return values.number(cell) is None and not values.is_gap(cell)


def _not_values(reading: Reading, rows: Ints, label: Column | None) -> list[Column]:
    """Times and text, and unless `ignore` is given, totals and numbers such as an age that are off the scale."""
    table, options, unfit, doubtful, spans = reading.table, reading.options, [], [], {}
    marks = {str(mark).casefold() for mark in options.unseen or ()}
    for column in (each for each in table.columns if each is not label):
        answers = [
            c for c in values.distinct(column.cells[rows])[1][:99] if not (values.is_gap(c) or c.casefold() in marks)
        ]
        numbers = [abs(value) for cell in answers if (value := values.number(cell)) is not None]
        is_index = not column.heading and any(table.headings) and label and column.position < label.position
        if len(numbers) < len(answers) / 3 or (answers and all(map(values.is_time, answers))):
            unfit.append(column)
        elif is_index or column.names("time", "aside") or headings.is_total(column.heading):
            doubtful.append(column)
        elif (numbers := [value for value in numbers if value not in values.CODES]) and reading.noun == "rating":
            spans[column] = min(numbers), max(numbers)
    top = max(statistics.median_low([high for _, high in spans.values()] or [0]), 5)
    doubtful += [
        column for column, (low, _) in spans.items() if low > (1.5 * top + 2 if top <= 10 else max(3 * top, 100))
    ]
    wider = [column for column, (_, high) in spans.items() if high > 5]
    if (
        4 * len(wider) <= len(spans) and len(rows) > 5
    ):  # one question in a survey of five stars, and too often for a slip
        doubtful += [c for c in wider if sum(5 < value <= 20 for value in c.numbers) > max(1, len(c.numbers) / 6)]
    left_out = {*unfit, *(doubtful if options.ignore is None else map(table.column, options.ignore))}
    return [column for column in table.columns if column in left_out]


def _short(names: list[str], used: Ints) -> list[str]:
    """A grid question exports as "Rate these films [Alien]" or "Rate these films - Alien"."""
    parts = [re.fullmatch(r"(.*)\[(.+)\]|(.*?) - (.+)", name, re.DOTALL) for name in names]
    questions = {part and (part[1] or part[3]) for part in (parts[at] for at in np.flatnonzero(np.bincount(used)))}
    is_grid = len(questions) == 1 < len(parts) and None not in questions
    return [part[2] or part[4] if part and is_grid else name for name, part in zip(names, parts)]


def _named(labels: list[str], index: Ints, noun: str, reading: Reading) -> pd.Categorical:
    """Two rows or columns with one name are two users or items."""
    unique, copies = dict[str, None](), Counter[str]()
    for number, label in enumerate(labels, 1):
        name = base = label or f"{noun.title()} {number}"
        while name in unique:
            copies[base] += 1
            name = f"{base} ({copies[base] + 1})"
        unique[name] = None
    reading.namesakes += copies
    if copies:
        reading.note(
            f"Kept {counted(copies.total(), noun)} apart from a namesake, such as {shown(next(iter(copies)))}."
        )
    if silent := len(labels) - np.count_nonzero(np.bincount(index)):
        reading.notes.append(f"Left out {counted(int(silent), noun)} with no {reading.noun}.")
    return pd.Categorical.from_codes(index, pd.Index(list(unique), dtype=object), validate=False)
