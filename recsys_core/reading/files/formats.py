"""Making a table of a file in any format.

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

from recsys_core.messages import InputError
from recsys_core.reading.files.archive import File
from recsys_core.reading.files.decoding import decode
from recsys_core.reading.files.frames import LeanFrame, as_table
from recsys_core.reading.files.json_tables import read_json
from recsys_core.reading.files.locate import locate_table
from recsys_core.reading.files.parquet import read_parquet
from recsys_core.reading.files.text import SAMPLE_CHARACTERS, split_into_columns
from recsys_core.reading.options import Options
from recsys_core.reading.table import RawTable, check_size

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
    if file.first_block().startswith(_PARQUET_START):
        return _of_records("Parquet", lambda: read_parquet(file.all_bytes()), notes)

    text = decode(file, options.encoding, notes)
    start = text.start(SAMPLE_CHARACTERS)
    if _PASTED_START.match(start):
        text = text.edited(lambda piece: _PASTED_LINE.sub("", piece))
        start = text.start(SAMPLE_CHARACTERS)
    if _WEB_PAGE_START.match(start):
        raise InputError(
            "This is a web page, not a data file. Download the data file itself. On GitHub, use the button Raw."
        )
    if _JSON_START.match(start):
        return _of_records("JSON", lambda: read_json(text), notes)
    if start.startswith(_MATRIX_MARKET_START):
        return _of_records("Matrix Market", lambda: _read_matrix_market(text.whole()), notes)
    columns, line_of_row = split_into_columns(text, options, notes)
    return locate_table(columns, line_of_row, options, notes)


def _of_records(format_name: str, read: Callable[[], LeanFrame], notes: list[str]) -> RawTable:
    """Return the table in the frame that `read` returns. Whatever error a library raises becomes an InputError."""
    try:
        table = as_table(read())
    except InputError:  # this is a kind of ValueError, so it would be caught below and lose its own message
        raise
    except _PARSING_ERRORS as error:
        reason = str(error)[:MAX_REASON_LENGTH]
        cause = f"The file seems to be {format_name}, but it cannot be read as a table ({reason})."
        raise InputError(f"{cause} Save the file again.") from None
    notes.append(f"The file's format is {format_name}.")
    return replace(table, place=lambda row: f"Record {row + 1}")


def _read_matrix_market(text: str) -> LeanFrame:
    """Return a row for each entry of a matrix in the Matrix Market format. Its ids count from 1, as in the file."""
    from scipy.io import mminfo, mmread  # imported only when needed, so that the program starts sooner
    from scipy.sparse import coo_matrix

    _rows, _columns, entry_count, *_ = mminfo(io.StringIO(text))
    check_size(entry_count)
    matrix = coo_matrix(mmread(io.StringIO(text.rstrip() + "\n")))
    return LeanFrame.of(pd.DataFrame({"user": matrix.row + 1, "item": matrix.col + 1, "value": matrix.data}))
