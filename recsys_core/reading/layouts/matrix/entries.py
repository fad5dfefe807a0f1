"""Reading a matrix into one entry for each cell that holds a rating or a score.

    Name,Up,Heat
    Ann,5,            gives (Ann, Up, 5), (Bob, Up, 2) and (Bob, Heat, 4)
    Bob,2,4

In the layout "items-in-rows", the rows are the items and the columns are the users.
"""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from recsys_core.arrays import Ints
from recsys_core.messages import counted, quoted
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.layouts.matrix import extras, row_names, summaries
from recsys_core.reading.layouts.matrix.grid import NumberGrid, read_grid
from recsys_core.reading.questions import ask, choice, refuse
from recsys_core.reading.table import Column, column_names

FEWEST_NUMBERED_COLUMNS = 3  # a first row of 1, 2, 3 may number the columns, but one of just 1, 2 is taken for ratings

# The headings that survey tools write, each with an example. With re.DOTALL, a dot also matches a line break.
_QUESTION_CODE = re.compile(r"Q[\d_.]+")  # Q1_2
_ITEM_IN_BRACKETS = re.compile(r"(?P<question>.*)\[(?P<item>.+)\]", re.DOTALL)  # Rate these films [Alien]
_ITEM_AFTER_A_DASH = re.compile(r"(?P<question>.*?) - (?P<item>.+)", re.DOTALL)  # Rate these films - Alien


def read(reading: Reading) -> Entries:
    """Return an entry for each cell that holds a value, and note how the rows and the columns were understood."""
    rows_are_items = reading.layout == "items-in-rows"
    row_noun = "item" if rows_are_items else "user"
    column_noun = "user" if rows_are_items else "item"

    # Choose the rows and the columns that hold values.
    names = _column_of_names(reading, row_noun)
    reading.roles = {row_noun: names} if names else {}
    rows = extras.value_rows(reading, names)
    row_ids = _unique_ids(reading, _row_labels(reading, names, rows, row_noun), row_noun)
    rows, row_ids = extras.without_ignored_rows(reading, rows, row_ids)
    columns = extras.value_columns(reading, rows, names)
    if len(columns) == 0 or len(rows) == 0:
        raise refuse(
            f"No column of the matrix holds {reading.value_role}s. Write the {reading.value_role}s as numbers.",
            "layout",
        )

    # Read their cells, and ask about any that may not be values after all.
    grid = read_grid(reading, rows, columns)
    _ask_about_a_numbered_first_row(reading, grid)
    summaries.ask_about_any(reading, grid, row_ids, columns)

    # Make an entry of each filled cell.
    if grid.blank == 0:  # a 0 fills its cell, although it gets no entry
        reading.zeros_without_entries = grid.blank_count
        used_rows = np.arange(len(rows))
        used_columns = np.arange(len(columns))
    else:
        reading.gaps = grid.blank_count
        used_rows = np.flatnonzero(np.bincount(grid.rows))
        used_columns = np.flatnonzero(np.bincount(grid.columns))
    labels = _column_labels(reading, columns, rows, used_columns, column_noun)
    _note_unused_ids(reading, len(rows) - len(used_rows), row_noun)
    column_ids = _unique_ids(reading, labels, column_noun)
    _note_unused_ids(reading, len(columns) - len(used_columns), column_noun)
    if any(labels):  # the note shows "Alien", and not the whole heading "Rate these films [Alien]"
        relabelled = [replace(columns[place], heading=labels[place]) for place in used_columns]
        reading.note(f"The {column_noun}s are the columns {column_names(relabelled)}.")

    from_rows = _id_of_each_entry(row_ids, grid.rows)
    from_columns = _id_of_each_entry(column_ids, grid.columns)
    if rows_are_items:
        return Entries(user=from_columns, item=from_rows, value=grid.values, row=rows[grid.rows])
    return Entries(user=from_rows, item=from_columns, value=grid.values, row=rows[grid.rows])


def _column_of_names(reading: Reading, noun: str) -> Column | None:
    """Return the column that names the rows: the one that the switch `user` or `item` gives, or else the likeliest."""
    switch = getattr(reading.options, noun)
    if switch is not None:
        return reading.table.column(switch)
    return row_names.column(reading.table, noun)


def _row_labels(reading: Reading, names: Column | None, rows: Ints, noun: str) -> list[str]:
    """Return the name of each row, or "" where it has none, and note where the names come from."""
    if names is None:
        reading.note(f"The rows have no names, so the {noun}s are numbered by row.")
        return [""] * len(rows)
    labels: list[str] = np.asarray(reading.ids(Column(names.cells[rows]), noun)).tolist()
    if any(labels):
        reading.note(f"The names of the {noun}s come from {names.in_words}.")
    else:
        reading.note(f"The {noun}s are numbered by row, because {names.in_words} is empty.")
    return labels


def _ask_about_a_numbered_first_row(reading: Reading, grid: NumberGrid) -> None:
    """Raise a question if the first row is 1, 2, 3 and so on. It may number the items, or be someone's ratings."""
    is_header_settled = reading.options.header is not None or any(reading.table.headings)
    first_row = grid.row(0)
    column_numbers = np.arange(1, len(first_row) + 1)
    counts_up = len(first_row) >= FEWEST_NUMBERED_COLUMNS and np.array_equal(first_row, column_numbers)
    if counts_up and not is_header_settled:
        raise ask(
            f"{reading.table.quote(0)}. These could be column numbers, or {reading.value_role}s.",
            "Is this first row a header row?",
            choice("Yes, it holds column numbers", header=True),
            choice(f"No, it holds {reading.value_role}s", header=False),
        )


def _column_labels(reading: Reading, columns: list[Column], rows: Ints, used_columns: Ints, noun: str) -> list[str]:
    """Return the name of each column's item or user, or "" where it has none."""
    labels = [column.heading for column in columns]
    # Some survey tools head the columns with codes, and put the wording of the questions in the first row.
    are_codes = all(_QUESTION_CODE.fullmatch(label) for label in labels)
    first_row_was_left_out = rows[0] > 0
    if are_codes and first_row_was_left_out:
        wording = [column.head[0] for column in columns]
        if all(wording):
            labels = wording
    labels = _without_a_shared_question(labels, used_columns)
    # The labels become ids, so they are tidied in the same way as a column of ids.
    labels_as_a_column = Column(np.array(labels, dtype=object))
    return list(np.asarray(reading.ids(labels_as_a_column, noun)))


def _without_a_shared_question(labels: list[str], used_columns: Ints) -> list[str]:
    """Return "Alien" for "Rate these films [Alien]", and so on, if all the columns with values share that question."""
    questions_and_items = [_question_and_item(label) for label in labels]
    questions = {questions_and_items[place][0] for place in used_columns}
    share_a_question = len(questions) == 1 and None not in questions
    if share_a_question and len(labels) > 1:
        return [item for _, item in questions_and_items]
    return labels


def _question_and_item(label: str) -> tuple[str | None, str]:
    """Return the two parts of a survey's heading. The question is None if there is none."""
    if match := _ITEM_IN_BRACKETS.fullmatch(label):
        return match["question"] or None, match["item"]
    if match := _ITEM_AFTER_A_DASH.fullmatch(label):
        return match["question"], match["item"]
    return None, label


def _unique_ids(reading: Reading, labels: list[str], noun: str) -> list[str]:
    """Return a different id for each label, since two rows or columns with one name are two users or items.

    The labels Ann, Ann and "" give Ann, "Ann (2)" and "User 3".
    """
    ids = []
    taken = set()
    repeats = Counter[str]()
    for number, label in enumerate(labels, start=1):
        name = label or f"{noun.title()} {number}"
        unique_name = name
        while unique_name in taken:
            repeats[name] += 1
            unique_name = f"{name} ({repeats[name] + 1})"
        ids.append(unique_name)
        taken.add(unique_name)

    reading.repeated_names += repeats  # layouts/check.py refuses the matrix if one name comes very often
    if repeats:
        example = quoted(next(iter(repeats)))
        repeated = counted(repeats.total(), noun)
        reading.note(
            f"A name is used again for {repeated}, such as {example}. "
            f"They are kept as different {noun}s, and a number is added to the name."
        )
    return ids


def _note_unused_ids(reading: Reading, count: int, noun: str) -> None:
    """Note that so many users or items have no entry."""
    if count > 0:
        reading.note(f"There is no {reading.value_role} for {counted(count, noun)}. Such {noun}s are left out.")


def _id_of_each_entry(ids: list[str], places: Ints) -> pd.Categorical:
    """Return the id at each of these places."""
    # A Categorical acts like the list [ids[place] for place in places], but stores each id only once.
    return pd.Categorical.from_codes(places, pd.Index(ids, dtype=object), validate=False)
