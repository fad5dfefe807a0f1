"""Reading JSON as a pandas frame. JSON can hold a table in three ways:

- As records, one for each row: [{"user": "Ann", "item": "Up", "rating": 4}, ...]
- As columns: {"user": ["Ann", ...], "item": ["Up", ...], "rating": [4, ...]}
- As an entry for each user: {"Ann": {"Up": 4, "Alien": 5}, ...}
"""

import json
import re
from typing import Any

import pandas as pd

from recsys_core import limits
from recsys_core.reading import headings
from recsys_core.reading.table import check_size, check_value_count

# Columns with unknown headings are recognised only if they are few and long. Otherwise they could be users.
MAX_UNKNOWN_COLUMNS = 5
MIN_NUMBERED_ROWS = 6

# The place between two documents on lines of their own. It matches no characters, so replacing it only inserts text.
_BETWEEN_LINES = re.compile(
    r"""
    (?<= [}\]] )                 # just before this place is a } or a ]
    (?= [ \t]* \n \s* [{\[] )    # after it the line ends, and the next one starts with a { or a [
    """,
    re.VERBOSE,
)

JsonObject = dict[str, Any]


def read_json(text: str) -> pd.DataFrame:
    """Return the table in a JSON document, or in JSON lines, which have one document on each line."""
    rough_value_count = text.count(",") + text.count("[") + text.count("{")
    check_value_count(rough_value_count, limits.WORKBOOK_CELLS)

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
    # Commas and brackets turn JSON lines into one list. The line ends stay, so that an error names the right line.
    documents: list[Any] = json.loads("[" + _BETWEEN_LINES.sub(",", text) + "]")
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
