"""A survey's answers that end in their number with nothing to set it off, such as "Loved it 5"."""

import re
from dataclasses import replace

import numpy as np

from recsys_core.data.ids import as_text
from recsys_core.reading.table import Column, RawTable

_ANSWER = re.compile(r"([^\W\d]\D*?)[ ,:=-]+(\d|10)")
SURVEY_COLUMNS = 200


def with_numbers_set_off(table: RawTable) -> RawTable:
    """Return the table with such answers written as "Loved it (5)", which is read as a number.

    "Student 1" and "Rocky 2" look the same. Answers fill several columns, and each wording goes with one number.
    """
    if len(table.columns) > SURVEY_COLUMNS:
        return table
    columns = [each for each in table.columns if each.is_text and all(map(_ANSWER.fullmatch, each.filled))]
    columns = [each for each in columns if _is_one_scale([each])]
    if len(columns) < 2 or not _is_one_scale(columns):
        return table
    return replace(table, columns=[_rewritten(each) if each in columns else each for each in table.columns])


def _is_one_scale(columns: list[Column]) -> bool:
    pairs = {found.groups() for each in columns for cell in each.filled if (found := _ANSWER.fullmatch(cell))}
    return len({words for words, _ in pairs}) == len({number for _, number in pairs}) == len(pairs)


def _rewritten(column: Column) -> Column:
    texts = (as_text(cell).strip() for cell in column.cells)
    cells = [f"{found[1]} ({found[2]})" if (found := _ANSWER.fullmatch(text)) else text for text in texts]
    return replace(column, cells=np.array(cells, dtype=object))
