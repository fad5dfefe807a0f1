"""Parsing text with a known separator, such as CSV, into columns of cells.

pandas does the work, because it is fast. It is told to interpret nothing: "007" and "NA" stay as they are, blank lines
stay as empty rows, and the headings are a row like any other.
"""

import csv
import io
import re
from itertools import islice

import numpy as np
import pandas as pd

from recsys_core.messages import InputError, quoted
from recsys_core.reading.values import Cells

# Timestamps and scores are nearly all distinct, so a Python string for each would cost much time and memory. In a
# narrow table, a column of such long numbers is kept as bytes of a fixed length instead.
_LONG_NUMBER = re.compile(r"\d{9,13}|-?\d+\.\d{3,}")  # 9 to 13 digits, as in 964982703, or 3 or more decimals
LONG_NUMBER_BYTES = 28
MAX_NARROW_WIDTH = 8

MIN_WIDE_WIDTH = 100  # pandas parses a table of so many columns in one piece, and a narrower one in chunks

# pandas is fast only with a separator of one character, so this control character stands in for "::".
_STAND_IN = "\x1f"


def parse(text: str, separator: str, width: int, example_row: list[str]) -> list[Cells]:
    """Return the columns of the text: `width` of them, and one to spare, in case a later line is longer.

    `example_row` is a typical row, which shows which columns hold long numbers.
    """
    if separator == "::":
        text = text.replace("::", _STAND_IN)
        separator = _STAND_IN
    # pandas takes the width from the first line, which may be only a title. So a first row of our own is added.
    added_row = separator.join(["x"] * (width + 1))
    data = f"{added_row}\n{text}".encode(errors="replace")

    byte_columns = []
    if width <= MAX_NARROW_WIDTH:
        byte_columns = [position for position, cell in enumerate(example_row) if _LONG_NUMBER.fullmatch(cell)]
    try:
        columns = _read_csv(data, separator, width, byte_columns)
        if any(_may_be_cut_short(columns[position]) for position in byte_columns):
            columns = _read_csv(data, separator, width, byte_columns=[])
    except pd.errors.ParserError as error:
        raise _explained(str(error), text) from None
    return columns


def _read_csv(data: bytes, separator: str, width: int, byte_columns: list[int]) -> list[Cells]:
    """Return the columns without the added first row. Those in `byte_columns` hold bytes, and the rest hold strings."""
    dtypes = {}
    for position in range(width + 1):
        dtypes[position] = f"S{LONG_NUMBER_BYTES}" if position in byte_columns else "object"  # "S28" is 28 bytes
    has_stand_in = separator == _STAND_IN  # in a file with "::", quotes and spaces are part of the values
    frame = pd.read_csv(
        io.BytesIO(data),
        sep=r"\s+" if separator == " " else separator,  # \s+ is any run of white space
        quoting=csv.QUOTE_NONE if has_stand_in else csv.QUOTE_MINIMAL,
        skipinitialspace=not has_stand_in,
        dtype=dtypes,
        header=None,
        na_filter=False,
        skip_blank_lines=False,
        low_memory=width < MIN_WIDE_WIDTH,
    )
    return [column.to_numpy(dtypes[position])[1:] for position, column in frame.items()]


def _may_be_cut_short(byte_column: Cells) -> bool:
    """Return whether a cell fills all of its bytes, so that its end may have been lost."""
    return bool(np.strings.str_len(byte_column).max() == LONG_NUMBER_BYTES)


def _explained(pandas_message: str, text: str) -> InputError:
    """Return the error to raise in place of one from pandas, with the line numbered as in the person's file."""
    if match := re.search(r"in line (\d+), saw", pandas_message):  # "Expected 4 fields in line 7, saw 5"
        line_number = int(match[1]) - 1  # pandas counts the added first row
        lines_from_there = islice(io.StringIO(text), line_number - 1, None)
        line = next(lines_from_there, "")
        return too_many_values(line_number, line.strip().replace(_STAND_IN, "::"))
    if match := re.search(r"string starting at row (\d+)", pandas_message):  # here pandas counts from 0
        return InputError(
            f"Line {match[1]} has a quotation mark that is never closed. "
            "Add the closing quotation mark, or remove the opening one."
        )
    return InputError(f"The table cannot be read ({pandas_message.strip()}). Save it again as CSV.")


def too_many_values(line_number: int, line: str) -> InputError:
    """Return the error to raise for a line that is longer than the table is wide."""
    fix = (
        "If a value contains the separator, such as a comma, put quotation marks around that value. "
        "If a column has no heading, add a heading."
    )
    return InputError(f"Line {line_number} has more values than the table has columns: {quoted(line)}. {fix}")
