"""The rows and columns of a matrix that hold no ratings: wording, times, remarks, ages and named totals."""

import re
import statistics

import numpy as np

from recsys_core.arrays import Ints
from recsys_core.data.ids import as_text
from recsys_core.messages import InputError, quoted
from recsys_core.reading import headings, values
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.table import MAX_MARKS, MAX_STARS, Column, column_names

FIVE_STARS = 5
WORDING_ROWS = 3
_ASKS_FOR_A_COUNT = re.compile(r"(?i)\bhow (many|much|often|old|long)\b|\b(a|per|each) (day|week|month|year)\b")


def answer_rows(reading: Reading, label: Column | None) -> Ints:
    """Return the rows that are no totals, nor the questions' wording that survey tools put under the header."""
    table = reading.table
    keep = np.ones(len(table), dtype=bool)
    for row in range(len(table)):
        is_wording = row < WORDING_ROWS and not keep[:row].any() and all(map(values.is_word, table.row(row)[1:]))
        first = next(filter(None, (as_text(each.cells[row]).strip() for each in table.columns)), "")
        if is_wording or (label and headings.is_total(first)):
            reading.note_loss(f"Left out {table.place(row).lower()}, {quoted(first)}: it holds headings or totals.")
            keep[row] = False
    return np.flatnonzero(keep)


def without_ignored_rows(reading: Reading, rows: Ints, ids: list[str]) -> tuple[Ints, list[str]]:
    ignored = list(map(as_text, reading.options.ignore_rows or ()))
    for name in ignored:
        if name not in ids:
            raise InputError(f"There is no row {quoted(name)} to leave out. Give a name such as {quoted(ids[-1])}.")
        reading.note_loss(f"Left out the row {quoted(name)}.")
    keep = [place for place, name in enumerate(ids) if name not in ignored]
    return rows[keep], [ids[place] for place in keep]


def value_columns(reading: Reading, rows: Ints, label: Column | None) -> list[Column]:
    """Return the columns that hold values, and put the rest in `reading.ignored`.

    Times and text are always left out. The switch `ignore` takes the place of the other rules.
    """
    table, options = reading.table, reading.options
    answers = {each: _answers(each, rows, reading) for each in table.columns if each is not label}
    numeric = [each for each, cells in answers.items() if not _is_text_or_time(cells)]
    doubtful: list[Column] = []
    if options.ignore is not None:
        left_out = list(map(table.column, options.ignore))
    else:
        left_out = [each for each in numeric if _is_named_as_something_else(each, reading, label)]
        if reading.noun == "rating":
            sizes = {each: _sizes(answers[each]) for each in numeric if each not in left_out}
            sizes = {each: found for each, found in sizes.items() if found}
            left_out += _far_above_the_rest(sizes)
            doubtful = [each for each in _on_a_wider_scale(sizes, len(rows)) if each not in left_out]
            left_out += [each for each in doubtful if _ASKS_FOR_A_COUNT.search(each.heading)]
    kept = set(numeric) - set(left_out)
    reading.ignored = [each for each in answers if each not in kept]
    if doubtful := [each for each in doubtful if each in kept]:
        raise ask_to_ignore(reading, doubtful, f"Only {column_names(doubtful)} has many values above {FIVE_STARS}.")
    if reading.ignored:
        reading.note_loss(f"Left out as not being {reading.noun}s: {column_names(reading.ignored)}.")
    return [each for each in numeric if each in kept]


def ask_to_ignore(reading: Reading, columns: list[Column], evidence: str) -> InputError:
    already = [each.reference for each in reading.ignored]
    return ask(
        evidence,
        f"Are those values {reading.noun}s?",
        choice(f"No, leave out {column_names(columns)}", ignore=already + [each.reference for each in columns]),
        choice(f"Yes, keep {column_names(columns)}", ignore=already),
    )


def _answers(column: Column, rows: Ints, reading: Reading) -> list[str]:
    """Return the first different answers in a column, without its gaps."""
    marks = {str(mark).casefold() for mark in reading.options.unseen or ()}
    different = values.distinct(column.cells[rows])[1][:99]
    return [cell for cell in different if not (values.is_gap(cell) or cell.casefold() in marks)]


def _is_text_or_time(answers: list[str]) -> bool:
    numbers = sum(values.number(cell) is not None for cell in answers)
    return numbers < len(answers) / 3 or (bool(answers) and all(map(values.is_time, answers)))


def _is_named_as_something_else(column: Column, reading: Reading, label: Column | None) -> bool:
    stands_before_the_names = label is not None and column.position < label.position
    is_index = not column.heading and any(reading.table.headings) and stands_before_the_names
    return is_index or column.is_headed_as("time", "aside") or headings.is_total(column.heading)


def _sizes(answers: list[str]) -> list[float]:
    found = (abs(value) for cell in answers if (value := values.number(cell)) is not None)
    return [size for size in found if size not in values.MISSING_CODES]


def _far_above_the_rest(sizes: dict[Column, list[float]]) -> list[Column]:
    """Return the columns, such as an age, whose smallest value is far above the other columns' largest."""
    top = max(statistics.median_low(list(map(max, sizes.values())) or [0]), FIVE_STARS)
    limit = 1.5 * top + 2 if top <= MAX_STARS else max(3 * top, MAX_MARKS)
    return [column for column, found in sizes.items() if min(found) > limit]


def _on_a_wider_scale(sizes: dict[Column, list[float]], rows: int) -> list[Column]:
    """Return the few columns of a five-star survey that pass five too often for a typing mistake."""
    wider = [column for column, found in sizes.items() if max(found) > FIVE_STARS]
    if len(wider) > len(sizes) / 4 or rows <= FIVE_STARS:
        return []
    above = {column: sum(FIVE_STARS < value <= 20 for value in column.numbers) for column in wider}
    return [column for column, count in above.items() if count > max(1, len(column.numbers) / 6)]
