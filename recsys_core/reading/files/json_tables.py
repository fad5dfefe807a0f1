"""Reading JSON as a table. JSON can hold a table in three ways:

- As records, one for each row: [{"user": "Ann", "item": "Up", "rating": 4}, ...]
- As columns: {"user": ["Ann", ...], "item": ["Up", ...], "rating": [4, ...]}
- As an entry for each user: {"Ann": {"Up": 4, "Alien": 5}, ...}

A long file of records is parsed piece by piece, so that text which is never used, such as reviews, takes little room.
"""

import json
import re
from collections.abc import Iterator
from itertools import chain, pairwise, repeat
from typing import Any

import numpy as np
import pandas as pd

from recsys_core import limits
from recsys_core.reading import headings
from recsys_core.reading.cells import GrowingColumn
from recsys_core.reading.files import archive
from recsys_core.reading.files.frames import LeanFrame
from recsys_core.reading.files.text import SAMPLE_CHARACTERS
from recsys_core.reading.table import check_size, check_value_count
from recsys_core.reading.text_stream import TextStream

# Columns with unknown headings are recognised only if they are few and long. Otherwise they could be users.
MAX_UNKNOWN_COLUMNS = 5
MIN_NUMBERED_ROWS = 6

# The end of a document that has a line of its own.
_END_OF_A_LINE = re.compile(
    r"""
    [}\]]                        # a } or a ]
    (?= [ \t]* \n \s* [{\[] )    # after it the line ends, and the next one starts with a { or a [
    """,
    re.VERBOSE,
)
# All up to the last place at which one record seems to end and the next to start. ".*" takes as much as it can.
_UP_TO_LAST_LINE = re.compile(r".*\}[ \t]*\n\s*(?=\{)", re.DOTALL)  # in JSON lines
_UP_TO_LAST_COMMA = re.compile(r""".*\}\s*,\s*(?=\{\s*")""", re.DOTALL)  # in a list of records
_LIST_START = re.compile(r"\s*\[")
_WHITE_SPACE = " \t\n"

JsonObject = dict[str, Any]


def read_json(text: TextStream) -> LeanFrame:
    """Return the table in a JSON document, or in JSON lines, which have one document on each line."""
    rough_value_count = 0
    length = 0
    for block in text.blocks():
        rough_value_count += block.count(",") + block.count("[") + block.count("{")
        length += len(block)
    check_value_count(rough_value_count, limits.WORKBOOK_CELLS)

    if length > archive.BLOCK_BYTES and (records := _records_by_pieces(text)):
        return records
    return LeanFrame.of(_whole_table(text.whole()))


def _records_by_pieces(text: TextStream) -> LeanFrame | None:
    """Return the table, or None if the text is not simply a series of several valid records."""
    columns: dict[str, GrowingColumn] = {}
    row_count = 0
    for piece in _pieces_as_lists(text):
        try:
            records = json.loads(piece)
        except ValueError:  # the piece was cut inside a record, or has a fault, which the whole text will show
            return None
        if not all(isinstance(record, dict) for record in records):
            return None
        for key in dict.fromkeys(chain.from_iterable(records)):  # each key once, in order
            if key not in columns:
                columns[key] = GrowingColumn(empty=None)
                columns[key].add_empty(row_count)
        row_count += len(records)
        check_size(rows=max(row_count, len(columns)), columns=min(row_count, len(columns)))
        for key, column in columns.items():
            column.add_values(np.fromiter(map(dict.get, records, repeat(key)), object))
    if row_count <= 1:  # a single object can hold its table in other ways
        return None
    return LeanFrame(list(columns), [column.cells() for column in columns.values()], pd.RangeIndex(row_count))


def _pieces_as_lists(text: TextStream) -> Iterator[str]:
    """Yield the text in pieces that end between two records, each written as a JSON list."""
    is_one_list = _LIST_START.match(text.start(SAMPLE_CHARACTERS))
    up_to_last_record = _UP_TO_LAST_COMMA if is_one_list else _UP_TO_LAST_LINE

    def find_end(block: str) -> int:
        match = up_to_last_record.match(block)
        return match.end() if match else 0

    pieces = chain(text.pieces(find_end), [""])  # the empty piece marks the end
    for number, (piece, next_piece) in enumerate(pairwise(pieces)):
        if not is_one_list:
            yield _as_one_list(piece)
            continue
        # The first piece has the list's opening bracket, and the last has its closing one. The others end in a comma.
        opened = piece if number == 0 else "[" + piece
        yield opened.rstrip(_WHITE_SPACE).removesuffix(",") + "]" if next_piece else opened


def _as_one_list(text: str) -> str:
    """Return JSON lines as one list, by adding commas and brackets. The line ends stay, so an error names its line."""
    return "[" + _END_OF_A_LINE.sub(lambda end: end[0] + ",", text) + "]"


def _whole_table(text: str) -> pd.DataFrame:
    """Return the table in the text, in whichever way it is held."""
    document = _parse(text)
    if not isinstance(document, dict):
        return _frame(document)
    records = _records_in(document)
    if records is not None:
        return _frame(records)
    if _holds_columns(document):
        return _frame(document)
    # An entry for each user. Each becomes a row, whose second cell holds all of that user's items.
    return pd.DataFrame({"user": list(document), "list": list(document.values())})


def _parse(text: str) -> JsonObject | list[Any]:
    """Return the document in the text, or the list of documents if there are several."""
    documents: list[Any] = json.loads(_as_one_list(text))
    return documents[0] if len(documents) == 1 else documents


def _records_in(document: JsonObject) -> list[Any] | None:
    """Return the records that a JSON object holds, or None if it holds its table in another way."""
    entries = list(document.values())

    # {"columns": [...], "data": [row, ...]} or {"data": [record, ...]}, as pandas writes them
    if isinstance(document.get("data"), list):
        rows: list[Any] = document["data"]
        if "columns" in document:
            return [dict(zip(document["columns"], row)) for row in rows]
        return rows

    # {"ratings": [record, ...]}
    if len(entries) == 1 and _is_list_of_records(entries[0]):
        return list(entries[0])

    # {"0": record, "1": record, ...}
    if all(_is_record(entry) for entry in entries):
        return entries

    # {"user": "Ann", "item": "Up", "rating": 4}, which is a single record
    if not any(isinstance(entry, dict | list) for entry in entries):
        return [document]

    # {"Ann": {"items": [...], "scores": [...]}, ...}
    if all(_is_object_with_a_list(entry) for entry in entries):
        return [{"user": user, **entry} for user, entry in document.items()]
    return None


def _is_record(value: object) -> bool:
    """Return whether the value is an object whose keys are headings, one of them for the user."""
    return isinstance(value, dict) and "user" in headings.roles_named_in(list(value))


def _is_list_of_records(value: object) -> bool:
    if not isinstance(value, list) or not value:
        return False
    return _is_record(value[0])


def _is_object_with_a_list(value: object) -> bool:
    return isinstance(value, dict) and any(isinstance(inner, list) for inner in value.values())


def _holds_columns(document: JsonObject) -> bool:
    """Return whether the keys of a JSON object are the headings of columns, and not the ids of users."""
    if headings.roles_named_in(list(document)):
        return True
    return len(document) <= MAX_UNKNOWN_COLUMNS and all(_has_numbered_rows(entry) for entry in document.values())


def _has_numbered_rows(value: object) -> bool:
    """Return whether the value is {"0": ..., "1": ..., ...}, which is how pandas writes a column."""
    if not isinstance(value, dict) or len(value) < MIN_NUMBERED_ROWS:
        return False
    return list(value) == [str(row) for row in range(len(value))]


def _frame(table: JsonObject | list[Any]) -> pd.DataFrame:
    """Return a frame of a list of records, or of an object that holds columns, if it is within the limits.

    The size is checked first, since a few records with many different keys would make a huge frame.
    """
    rows_or_columns = table.values() if isinstance(table, dict) else table
    keys: set[str | int] = set()
    for cells in rows_or_columns:
        if isinstance(cells, dict):
            keys.update(cells.keys())
        else:  # the keys of a list are its positions
            keys.update(range(len(cells)))
    longer_side = max(len(table), len(keys))
    shorter_side = min(len(table), len(keys))
    check_size(rows=longer_side, columns=shorter_side)
    return pd.DataFrame(table, dtype=object)
