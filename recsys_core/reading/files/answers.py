"""Reading survey answers that end in their number, such as "Loved it 5".

One such cell cannot be told from a name such as "Student 1" or "Rocky 2". The whole table can show the difference:
answers fill several columns, and each wording always goes with the same number.
"""

import re
from dataclasses import replace

import numpy as np

from recsys_core.data.ids import as_text
from recsys_core.reading.table import Column, RawTable

MAX_SURVEY_COLUMNS = 200
MIN_ANSWER_COLUMNS = 2

_ANSWER = re.compile(
    r"""
    (?P<words> [^\W\d] \D*?)   # a letter, and then anything but digits: "Loved it"
    [ ,:=-]+                   # spaces or signs
    (?P<number> \d | 10)       # a number from 0 to 10
    """,
    re.VERBOSE,
)


def with_numbers_in_brackets(table: RawTable) -> RawTable:
    """Return the table with answers such as "Loved it 5" written as "Loved it (5)", which is later read as 5.

    The table is returned unchanged unless at least two columns hold such answers, all on the same scale.
    """
    if len(table.columns) > MAX_SURVEY_COLUMNS:
        return table
    answer_columns = [column for column in table.columns if _holds_answers(column)]
    if len(answer_columns) < MIN_ANSWER_COLUMNS or not _is_one_scale(answer_columns):
        return table
    columns = [_rewritten(column) if column in answer_columns else column for column in table.columns]
    return replace(table, columns=columns)


def _holds_answers(column: Column) -> bool:
    """Return whether every filled cell is words and then a number, and those pairs make up one scale."""
    if not column.is_text:
        return False
    return all(_ANSWER.fullmatch(cell) for cell in column.filled) and _is_one_scale([column])


def _is_one_scale(columns: list[Column]) -> bool:
    """Return whether each wording in the columns has one number, and each number has one wording."""
    pairs = set()
    for column in columns:
        for cell in column.filled:
            if match := _ANSWER.fullmatch(cell):
                pairs.add((match["words"], match["number"]))
    wordings = {words for words, _ in pairs}
    numbers = {number for _, number in pairs}
    return len(wordings) == len(numbers) == len(pairs)


def _rewritten(column: Column) -> Column:
    """Return the column with the number of each answer in brackets."""
    cells = []
    for cell in column.cells:
        text = as_text(cell).strip()
        if match := _ANSWER.fullmatch(text):
            text = f"{match['words']} ({match['number']})"
        cells.append(text)
    return replace(column, cells=np.array(cells, dtype=object))
