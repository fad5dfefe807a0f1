"""A matrix of ratings or scores, or a survey's export with a column for each question."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints
from recsys_core.messages import counted, quoted
from recsys_core.reading.layouts import extras, row_names, summaries
from recsys_core.reading.layouts.base import Claim, Entries, Evidence, Reading
from recsys_core.reading.questions import ask, choice, refuse
from recsys_core.reading.table import MAX_MARKS, MAX_STARS, Column, RawTable, column_names, repeats_often, usual_size

COLUMNS_LOOKED_AT = 200


def claims(reading: Reading) -> list[Claim]:
    """Claim a table with several columns of numbers on one scale. It makes two claims if rows could be either."""
    table = reading.table
    is_headed = any(table.headings)
    if reading.options.likes or (reading.noun == "score" and not is_headed):  # scores need their items' ids
        return []
    label = row_names.column(table, "item" if row_names.corner_names_items(table) else "user")
    others = [each for each in table.columns[:COLUMNS_LOOKED_AT] if each is not label and not each.is_timed]
    numeric = [each for each in others if not each.is_text and not each.is_headed_as("aside", "rating", "score")]
    rated = _on_one_scale(numeric) if reading.noun == "rating" else numeric
    has_rows = _rows_are_told_apart(table, label, len(rated))
    has_gaps = sum(each.has_gaps for each in rated) > 1

    columns_needed = 2 if has_gaps else 4 - is_headed - has_rows  # the less else speaks for a matrix, the more
    names_come_again = label is not None and not has_rows and (len(table) > 9 or len(rated) < 4)
    if len(rated) < columns_needed or names_come_again:
        return []
    has_enough_stars = len(rated) > 2 or usual_size(numeric) <= MAX_STARS
    is_likely = has_gaps or len(rated) > 4 or (has_rows and has_enough_stars and not _looks_long(table, others))
    evidence = Evidence.LIKELY if is_likely else Evidence.POSSIBLE
    return [Claim(evidence, layout, why) for layout, why in row_names.orientations(table, label, rated).items()]


def _on_one_scale(columns: list[Column]) -> list[Column]:
    """Return the columns that hold stars, or marks up to 100, whichever most of them do."""
    usual = usual_size(columns)
    if usual > MAX_MARKS:
        return []
    low, high = (MAX_STARS, MAX_MARKS) if usual > MAX_STARS else (0, MAX_STARS)
    return [each for each in columns if not each.typical_size or low < each.typical_size <= high]


def _rows_are_told_apart(table: RawTable, label: Column | None, rated: int) -> bool:
    """Return whether each row has a name or a time of its own. In a class, several may share a first name."""
    if label is None:
        return table.columns[0].is_time
    return not repeats_often(label) or (label.is_headed_as("name") and rated > 2)


def _looks_long(table: RawTable, others: list[Column]) -> bool:
    """Return whether a column suits only a long table: one of ratings, of item names or of times."""
    if any(table.headings):
        return any(each.is_headed_as("rating", "score", "rank") for each in others)
    return any(each.is_text for each in others) or table.columns[-1].is_time


def read(reading: Reading) -> Entries:
    table = reading.table
    down, across = ("item", "user") if reading.layout == "items-in-rows" else ("user", "item")
    given = getattr(reading.options, down)
    label = row_names.column(table, down) if given is None else table.column(given)
    reading.roles = {down: label} if label else {}
    rows = extras.answer_rows(reading, label)
    row_ids = _unique(_row_labels(reading, label, rows, down), down, reading)
    rows, row_ids = extras.without_ignored_rows(reading, rows, row_ids)
    columns = extras.value_columns(reading, rows, label)
    if not columns or not len(rows):
        raise refuse(f"No column of the matrix holds {reading.noun}s. Write them as numbers.", "layout")

    grid = _grid(reading, rows, columns)
    _ask_about_a_numbered_first_row(reading, grid)
    summaries.ask_about_any(reading, grid, row_ids, columns)
    row, column = np.nonzero(~np.isnan(grid))
    reading.gaps = grid.size - len(row)
    labels = _column_labels(reading, columns, rows, column, across)
    row_side = _ids(row_ids, row, down, reading)
    column_side = _ids(_unique(labels, across, reading), column, across, reading)
    if any(labels):
        used = [replace(columns[at], heading=labels[at]) for at in np.flatnonzero(np.bincount(column))]
        reading.note(f"The {across}s are the columns {column_names(used)}.")
    if down == "item":
        return Entries(column_side, row_side, grid[row, column], rows[row])
    return Entries(row_side, column_side, grid[row, column], rows[row])


def _row_labels(reading: Reading, label: Column | None, rows: Ints, noun: str) -> list[str]:
    labels = np.asarray(reading.ids(Column(label.cells[rows]), noun)).tolist() if label else [""] * len(rows)
    if any(labels):
        reading.note(f"The {noun}s are named by {label}.")
    else:
        reading.note(f"The {noun}s are numbered by row" + (f", since {label} is empty." if label else "."))
    return labels


def _grid(reading: Reading, rows: Ints, columns: list[Column]) -> Floats:
    def place(cell: int) -> str:
        row, column = divmod(cell, len(columns))
        return f"{reading.table.place(rows[row])}, under {columns[column]},"

    cells = np.column_stack([np.asarray(each.cells[rows]) for each in columns])
    return reading.numbers(cells.ravel(), place).reshape(cells.shape)


def _ask_about_a_numbered_first_row(reading: Reading, grid: Floats) -> None:
    """A first row of 1, 2, 3 and so on may number the items, or be someone's ratings."""
    is_open = reading.options.header is None and not any(reading.table.headings)
    if is_open and grid.shape[1] > 2 and np.array_equal(grid[0], np.arange(1, grid.shape[1] + 1)):
        raise ask(
            f"{reading.table.quote(0)}.",
            "Is that first row a header?",
            choice("Yes, it numbers the columns", header=True),
            choice(f"No, it holds {reading.noun}s", header=False),
        )


def _column_labels(reading: Reading, columns: list[Column], rows: Ints, used: Ints, noun: str) -> list[str]:
    labels = [each.heading for each in columns]
    are_codes = all(re.fullmatch(r"Q[\d_.]+", each) for each in labels)
    if are_codes and rows[0] > 0 and all(each.head[0] for each in columns):
        labels = [each.head[0] for each in columns]  # the questions' wording, under their codes
    shortened = np.array(_without_the_question(labels, used), dtype=object)
    return list(np.asarray(reading.ids(Column(shortened), noun)))


def _without_the_question(labels: list[str], used: Ints) -> list[str]:
    """Return "Alien" for "Rate these films [Alien]" or "Rate these films - Alien", if all share that question."""
    parts = [re.fullmatch(r"(.*)\[(.+)\]|(.*?) - (.+)", label, re.DOTALL) for label in labels]
    questions = {part and (part[1] or part[3]) for part in (parts[at] for at in np.flatnonzero(np.bincount(used)))}
    is_grid = len(questions) == 1 < len(parts) and None not in questions
    return [part[2] or part[4] if part and is_grid else label for label, part in zip(labels, parts)]


def _unique(labels: list[str], noun: str, reading: Reading) -> list[str]:
    """Return an id for each label. Two rows or columns with one name are two users or items."""
    unique, copies = dict[str, None](), Counter[str]()
    for number, label in enumerate(labels, 1):
        name = base = label or f"{noun.title()} {number}"
        while name in unique:
            copies[base] += 1
            name = f"{base} ({copies[base] + 1})"
        unique[name] = None
    reading.namesakes += copies
    if copies:
        example = quoted(next(iter(copies)))
        reading.note(f"Kept {counted(copies.total(), noun)} apart from a namesake, such as {example}.")
    return list(unique)


def _ids(names: list[str], index: Ints, noun: str, reading: Reading) -> pd.Categorical:
    if silent := len(names) - np.count_nonzero(np.bincount(index)):
        reading.note(f"Left out {counted(int(silent), noun)} with no {reading.noun}.")
    return pd.Categorical.from_codes(index, pd.Index(names, dtype=object), validate=False)
