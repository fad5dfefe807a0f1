"""Leaving out the rows and the columns of a matrix that hold no ratings.

    Timestamp,Name,Age,Up,Heat,Comments
    1/2/26,Ann,19,5,,Fun
    1/2/26,Bob,21,2,4,
    Total,,,7,4,

Here only the columns Up and Heat hold ratings, and only in the rows of Ann and Bob.

The usual scales end at `TOP_STAR` (5), `MAX_STARS` (10) or `MAX_POINTS` (100). A number's size is its absolute value.
"""

import re
import statistics

import numpy as np

from recsys_core.arrays import Ints
from recsys_core.data.ids import as_text
from recsys_core.data.scale import TOP_STAR
from recsys_core.messages import InputError, quoted
from recsys_core.reading import headings, values
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.table import MAX_POINTS, MAX_STARS, Column, RawTable, column_names

MOST_WORDING_ROWS = 3  # that a survey tool puts under the headings
ANSWERS_LOOKED_AT = 99  # different ones, in each column
NUMBERS_NEEDED = 1 / 3  # of a column's different answers. With fewer numbers, it holds text

# A column is far above the rest if all its values pass the top of the usual scale by this much.
FAR_ABOVE_STARS_FACTOR = 1.5
FAR_ABOVE_STARS_MARGIN = 2  # which is added, so that the limit for five stars is 9.5
FAR_ABOVE_POINTS_FACTOR = 3

# A column of a five-star survey is on a wider scale if it passes 5 too often for typing mistakes.
FEW_ROWS = 5  # too few to tell
MOST_WIDER_COLUMNS = 1 / 4  # of the columns. With more, the survey itself is not of five stars
MOST_TYPING_MISTAKES = 1 / 6  # of a column's values
WIDEST_SCALE = 20  # a larger value is a typing mistake, such as 45 for 4.5

_ASKS_FOR_A_COUNT = re.compile(
    r"""
      \b how [ ] (many|much|often|old|long) \b       # "how many"
    | \b (a|per|each) [ ] (day|week|month|year) \b   # or "per week"
    """,
    re.IGNORECASE | re.VERBOSE,
)


def value_rows(reading: Reading, names: Column | None) -> Ints:
    """Return the rows that may hold values: all but the totals, and the questions' wording under the headings."""
    table = reading.table
    rows: list[int] = []
    for row in range(len(table)):
        # The wording comes before any row of values, and has only words after its first cell.
        may_be_wording = not rows and row < MOST_WORDING_ROWS
        is_wording = may_be_wording and all(values.is_word(cell) for cell in table.row(row)[1:])
        is_total = names is not None and headings.is_total(_first_text(table, row))
        if is_wording or is_total:
            first_text = quoted(_first_text(table, row))
            reading.note_loss(f"{table.place(row)}, {first_text}, is left out, because it holds headings or totals.")
        else:
            rows.append(row)
    return np.array(rows, dtype=np.int64)


def without_ignored_rows(reading: Reading, rows: Ints, ids: list[str]) -> tuple[Ints, list[str]]:
    """Return the rows and their ids, without those that the switch `ignore_rows` names."""
    ignored = [as_text(name) for name in reading.options.ignore_rows or ()]
    for name in ignored:
        if name not in ids:
            raise InputError(
                f"There is no row {quoted(name)} to leave out. Give the name of a row, such as {quoted(ids[-1])}."
            )
        reading.note_loss(f"The row {quoted(name)} is left out.")
    kept_places = [place for place, name in enumerate(ids) if name not in ignored]
    return rows[kept_places], [ids[place] for place in kept_places]


def value_columns(reading: Reading, rows: Ints, names: Column | None) -> list[Column]:
    """Return the columns that hold values, and put the rest in `reading.ignored`. Raise a question if in doubt.

    Times and text are always left out. So are the columns that the switch `ignore` names. Without that switch, a
    column is left out if it is headed like Age or Total, or if its numbers are not on the scale of the other ratings.
    """
    columns = [column for column in reading.table.columns if column is not names]
    answers = {column: _different_answers(reading, column, rows) for column in columns}
    numeric = [column for column in columns if not _are_text_or_times(answers[column])]

    doubtful: list[Column] = []
    if reading.options.ignore is not None:
        left_out = set(reading.columns_switched_off)
    else:
        left_out = {column for column in numeric if _is_headed_as_something_else(reading, column, names)}
        if reading.value_role == "rating":
            remaining = {column: answers[column] for column in numeric if column not in left_out}
            off_the_scale, doubtful = _judge_by_size(remaining, len(rows))
            left_out.update(off_the_scale)

    kept = set(numeric) - left_out
    reading.ignored = [column for column in columns if column not in kept]
    if doubtful:
        evidence = (
            f"Most columns have no values above {TOP_STAR}, but there are many such values in {column_names(doubtful)}."
        )
        raise ask_to_ignore(reading, doubtful, evidence)
    if reading.ignored:
        reading.note_loss(f"These columns are not used as {reading.value_role}s: {column_names(reading.ignored)}.")
    return [column for column in columns if column in kept]


def ask_to_ignore(reading: Reading, columns: list[Column], evidence: str) -> InputError:
    """Return the question whether to leave out these columns, besides those that are left out already."""
    already_ignored = [column.reference for column in reading.ignored]
    in_doubt = [column.reference for column in columns]
    return ask(
        evidence,
        f"Are these values {reading.value_role}s?",
        choice(f"No, leave out {column_names(columns)}", ignore=already_ignored + in_doubt),
        choice(f"Yes, keep {column_names(columns)}", ignore=already_ignored),
    )


def _first_text(table: RawTable, row: int) -> str:
    """Return the first cell of a row that is not empty."""
    for column in table.columns:
        if text := as_text(column.cells[row]).strip():
            return text
    return ""


def _different_answers(reading: Reading, column: Column, rows: Ints) -> list[str]:
    """Return the first different cells in a column, without its gaps."""
    gap_marks = {str(mark).casefold() for mark in reading.options.unseen or ()}
    _, different = values.factorized(column.cells[rows])
    cells = [as_text(cell) for cell in different[:ANSWERS_LOOKED_AT].tolist()]
    return [cell for cell in cells if not values.is_gap(cell) and cell.casefold() not in gap_marks]


def _are_text_or_times(answers: list[str]) -> bool:
    """Return whether too few of a column's answers are numbers, or all of them are times."""
    if not answers:
        return False
    numbers = [cell for cell in answers if values.number(cell) is not None]
    are_text = len(numbers) / len(answers) < NUMBERS_NEEDED
    return are_text or all(values.is_time(cell) for cell in answers)


def _is_headed_as_something_else(reading: Reading, column: Column, names: Column | None) -> bool:
    """Return whether a column is headed like Age, Time or Total, or is the unheaded row numbers that pandas writes."""
    lacks_its_heading = not column.heading and any(reading.table.headings)
    stands_before_the_names = names is not None and column.position < names.position
    if lacks_its_heading and stands_before_the_names:
        return True
    return column.is_headed_as("time", "aside") or headings.is_total(column.heading)


def _judge_by_size(answers: dict[Column, list[str]], row_count: int) -> tuple[list[Column], list[Column]]:
    """Return the columns whose numbers are surely not on the scale of the rest, and those to ask about."""
    sizes = {}
    for column, cells in answers.items():
        if column_sizes := _sizes(cells):
            sizes[column] = column_sizes
    if not sizes:
        return [], []

    off_the_scale = _far_above_the_rest(sizes)
    doubtful = []
    for column in _on_a_wider_scale(sizes, row_count):
        if _ASKS_FOR_A_COUNT.search(column.heading):  # such as "How many films do you see a month?"
            off_the_scale.append(column)
        elif column not in off_the_scale:
            doubtful.append(column)
    return off_the_scale, doubtful


def _sizes(answers: list[str]) -> list[float]:
    """Return the numbers among the answers, without their signs, and without codes such as 99 for "not seen"."""
    sizes = []
    for cell in answers:
        number = values.number(cell)
        if number is not None and abs(number) not in values.MISSING_CODES:
            sizes.append(abs(number))
    return sizes


def _far_above_the_rest(sizes: dict[Column, list[float]]) -> list[Column]:
    """Return the columns, such as an age, whose smallest value is far above a typical column's largest."""
    usual_largest = statistics.median_low(max(column_sizes) for column_sizes in sizes.values())
    top = max(usual_largest, TOP_STAR)
    if top <= MAX_STARS:
        limit = FAR_ABOVE_STARS_FACTOR * top + FAR_ABOVE_STARS_MARGIN
    else:
        limit = max(FAR_ABOVE_POINTS_FACTOR * top, MAX_POINTS)
    return [column for column, column_sizes in sizes.items() if min(column_sizes) > limit]


def _on_a_wider_scale(sizes: dict[Column, list[float]], row_count: int) -> list[Column]:
    """Return the columns of a five-star survey that have so many values above 5 that these are no typing mistakes."""
    past_five = [column for column, column_sizes in sizes.items() if max(column_sizes) > TOP_STAR]
    if len(past_five) / len(sizes) > MOST_WIDER_COLUMNS or row_count <= FEW_ROWS:
        return []
    wider = []
    for column in past_five:
        high_values = [number for number in column.numbers if TOP_STAR < number <= WIDEST_SCALE]
        if len(high_values) > 1 and len(high_values) / len(column.numbers) > MOST_TYPING_MISTAKES:
            wider.append(column)
    return wider
