"""Making a table of a file in any format, or of a pandas frame.

The format is recognised by the file's contents, not by its name. JSON, Parquet and Matrix Market files become a frame
first. Any other text, such as CSV, is cut into cells, and the table is then located among them, as it is in a sheet.
"""

import io
import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from recsys_core import limits
from recsys_core.messages import InputError
from recsys_core.reading import headings
from recsys_core.reading.files.archive import MEGABYTE, File
from recsys_core.reading.files.decoding import decode
from recsys_core.reading.files.json_tables import read_json
from recsys_core.reading.files.locate import locate_table
from recsys_core.reading.files.text import split_into_columns
from recsys_core.reading.options import Options
from recsys_core.reading.table import RawTable, check_size, check_value_count, table_of

MIN_NUMBERED_COLUMNS = 5  # with so many columns that are all headed by numbers, a frame is a matrix
MAX_REASON_LENGTH = 200  # of a library's own error message, when it is quoted in ours

# How each kind of file starts.
_PARQUET_START = b"PAR1\x15"
_MATRIX_MARKET_START = "%%MatrixMarket"
_JSON_START = re.compile(
    r"""
    \s* (\[\s*)? \{ \s* ["']   # {" or [{" with any spaces between, and with either kind of quote
    | \s* \[ \s* \[            # or [[
    """,
    re.VERBOSE,
)
_WEB_PAGE_START = re.compile(
    r"""
    \s* (<!--.*?-->\s*)?        # perhaps an HTML comment
    <(!doctype[ ]html | html)   # then <!doctype html or <html
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PASTED_START = re.compile(r"\s*(```|// )")  # text copied from a chat or an editor may start with ``` or a // comment
_PASTED_LINE = re.compile(r"^(```|// ).*$", re.MULTILINE)  # a whole line that starts in one of those two ways

_PARSING_ERRORS = (ValueError, TypeError, KeyError, OSError, OverflowError, RecursionError, pa.ArrowException)


def of_file(file: File, options: Options, notes: list[str]) -> RawTable:
    """Return the table in a file or a sheet. Sentences on how it was read are added to `notes`."""
    if file.sheet:
        columns = list(np.array(file.sheet.rows, dtype=object).T)  # .T turns the rows into columns
        return locate_table(columns, line_of_row=lambda row: row + 1, options=options, notes=notes)
    if file.data.startswith(_PARQUET_START):
        return _of_records("Parquet", lambda: _read_parquet(file.data), notes)

    text = decode(file.data, options.encoding, notes)
    if _PASTED_START.match(text):
        text = _PASTED_LINE.sub("", text)
    if _WEB_PAGE_START.match(text):
        raise InputError(
            "This is a web page, not a data file. Download the data file itself. On GitHub, use the button Raw."
        )
    if _JSON_START.match(text):
        return _of_records("JSON", lambda: read_json(text), notes)
    if text.startswith(_MATRIX_MARKET_START):
        return _of_records("Matrix Market", lambda: _read_matrix_market(text), notes)
    columns, line_of_row = split_into_columns(text, options, notes)
    return locate_table(columns, line_of_row, options, notes)


def of_frame(frame: pd.DataFrame) -> RawTable:
    """Return the table in a frame. An index that holds data becomes a column, as it would in the frame's CSV file."""
    names = [_heading(name) for name in frame.columns]
    # A column with a type of its own, such as dates, stays a pandas array, so that it keeps that type.
    columns = [column.to_numpy() if column.dtype == object else column.array for _, column in frame.items()]
    index = frame.index
    if _index_holds_data(frame, names):
        # An index can have several levels, such as user and item. Each becomes a column, unless one has its name.
        levels = [level for level in range(index.nlevels) if index.names[level] not in names]
        names = [str(index.names[level] or "") for level in levels] + names
        columns = [index.get_level_values(level).to_numpy() for level in levels] + columns
    if frame.empty:
        raise InputError("The table has no rows. Give at least one row, with a user, an item and a rating or score.")
    check_size(len(frame))
    return table_of(columns, names, place=lambda row: f"Row {index[row]}")


def _heading(name: object) -> str:
    """Return the name of a frame's column as text. Of a name with several levels, such as a pivot's, take the last."""
    return str(name[-1] if isinstance(name, tuple) else name)


def _index_holds_data(frame: pd.DataFrame, names: list[str]) -> bool:
    """Return whether a frame's index holds ids, and does not merely number the rows. `names` are the headings."""
    if any(frame.index.names):  # someone gave the index a name, such as "user"
        return True
    if headings.roles_named_in(names) or headings.find("user", names) is not None:  # the columns hold the ids
        return False
    if frame.index.dtype.kind not in "iu":  # "i" and "u" are numpy's letters for integers, and "f" is for floats
        return True
    # An index of integers holds ids only if the frame is a matrix.
    holds_only_floats = all(dtype.kind == "f" for dtype in frame.dtypes)
    has_numbered_columns = len(names) >= MIN_NUMBERED_COLUMNS and all(name.isdecimal() for name in names)
    return holds_only_floats or has_numbered_columns


def _of_records(format_name: str, read: Callable[[], pd.DataFrame], notes: list[str]) -> RawTable:
    """Return the table in the frame that `read` returns. Whatever error a library raises becomes an InputError."""
    try:
        table = of_frame(read())
    except InputError:  # this is a kind of ValueError, so it would be caught below and lose its own message
        raise
    except _PARSING_ERRORS as error:
        reason = str(error)[:MAX_REASON_LENGTH]
        cause = f"The file seems to be {format_name}, but it cannot be read as a table ({reason})."
        raise InputError(f"{cause} Save the file again.") from None
    notes.append(f"The file's format is {format_name}.")
    return replace(table, place=lambda row: f"Record {row + 1}")


def _read_parquet(data: bytes) -> pd.DataFrame:
    """Return the frame in a Parquet file, once its metadata shows that it is within the limits."""
    from pyarrow import parquet  # imported only when needed, so that the program starts sooner

    metadata = parquet.read_metadata(io.BytesIO(data))
    check_size(metadata.num_rows, metadata.num_columns)
    chunks = []  # Parquet stores each column of each group of rows as one chunk
    for group in range(metadata.num_row_groups):
        for column in range(metadata.num_columns):
            chunks.append(metadata.row_group(group).column(column))
    check_value_count(sum(chunk.num_values for chunk in chunks), limits.TABLE_CELLS)
    if sum(chunk.total_uncompressed_size for chunk in chunks) > limits.UNPACKED_BYTES:
        limit = f"{limits.UNPACKED_BYTES // MEGABYTE} MB"
        fix = "Keep only three columns: the user, the item and the rating or score."
        raise InputError(f"Without its compression, the file is larger than the limit of {limit}. {fix}")

    # With `read_dictionary`, a text that many rows repeat is held in memory only once.
    every_column = [chunk.path_in_schema for chunk in chunks[: metadata.num_columns]]
    parquet_file = parquet.ParquetFile(io.BytesIO(data), read_dictionary=every_column)
    return parquet_file.read(use_threads=False).to_pandas()


def _read_matrix_market(text: str) -> pd.DataFrame:
    """Return a row for each entry of a matrix in the Matrix Market format. Its ids count from 1, as in the file."""
    from scipy.io import mminfo, mmread  # imported only when needed, so that the program starts sooner
    from scipy.sparse import coo_matrix

    _rows, _columns, entry_count, *_ = mminfo(io.StringIO(text))
    check_size(entry_count)
    matrix = coo_matrix(mmread(io.StringIO(text.rstrip() + "\n")))
    return pd.DataFrame({"user": matrix.row + 1, "item": matrix.col + 1, "value": matrix.data})
