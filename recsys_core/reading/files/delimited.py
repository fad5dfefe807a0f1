"""Parsing text with a known separator, such as CSV, into columns of cells.

Nothing is interpreted: "007" and "NA" stay as they are, blank lines stay as empty rows, and the headings are a row like
any other. The text is parsed piece by piece, and only the codes of the cells are kept: see `cells.py`.

A narrow table is parsed by pandas, which is quick with long columns. A wide table is parsed by Python's module csv,
because pandas would spend more time on setting up thousands of columns for each piece than on parsing them.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, compress, islice

import numpy as np
import pandas as pd

from recsys_core import limits
from recsys_core.arrays import Ints
from recsys_core.messages import InputError, quoted
from recsys_core.reading.cells import Cells, CodedCells, GrowingColumn
from recsys_core.reading.text_stream import TextStream

# Timestamps and scores are nearly all distinct, so a Python string for each would cost much time and memory. In a
# narrow table, a column of such long numbers is kept as bytes of a fixed length instead.
_LONG_NUMBER = re.compile(r"\d{9,13}|-?\d+\.\d{3,}")  # 9 to 13 digits, as in 964982703, or 3 or more decimals
LONG_NUMBER_BYTES = 28
MAX_NARROW_WIDTH = 8

# pandas is quicker with larger pieces. A piece ends when it has reached one of these sizes.
PIECE_CELLS = 1_000_000
PIECE_CHARACTERS = 5_000_000

MIN_WIDE_WIDTH = 100
MAX_SMALL_CODE = 2**16 - 1  # the largest that fits into two bytes

# Both parsers need a separator of one character, so this control character stands in for "::".
_STAND_IN = "\x1f"

# Parts of pandas' error messages.
_LONG_ROW = re.compile(r"in line (\d+), saw")  # "Expected 4 fields in line 7, saw 5". This counts from 1
_OPEN_QUOTE = re.compile(r"string starting at row (\d+)")  # and this counts from 0


@dataclass(frozen=True)
class ParsedText:
    """The columns of a text, and the lines on which its rows stand."""

    columns: list[Cells]
    inner_breaks: Ints  # the row of each line break that is inside quotes, in order. Each pushes later rows down

    def line_of_row(self, row: int) -> int:
        """Return the line on which a row starts. Rows count from 0, and lines from 1."""
        return int(row + 1 + np.searchsorted(self.inner_breaks, row))


def parse(text: TextStream, separator: str, width: int, line_count: int, example_row: list[str]) -> ParsedText:
    """Return the columns of the text: `width` of them, and one to spare, in case a later line is longer.

    `example_row` is a typical row, which shows which columns hold long numbers.
    """
    if separator == "::":
        text = text.edited(lambda piece: piece.replace("::", _STAND_IN))
        separator = _STAND_IN
    if width >= MIN_WIDE_WIDTH:
        return _parse_wide(text, separator, width + 1, line_count)
    byte_columns = []
    if width <= MAX_NARROW_WIDTH:
        byte_columns = [position for position, cell in enumerate(example_row) if _LONG_NUMBER.fullmatch(cell)]
    return _parse_narrow(text, separator, width + 1, line_count, byte_columns)


def _parse_narrow(text: TextStream, separator: str, width: int, line_count: int, byte_columns: list[int]) -> ParsedText:
    """Return so many columns. Those in `byte_columns` hold bytes, unless a cell is too long for that."""
    texts = {position: GrowingColumn(empty="") for position in range(width) if position not in byte_columns}
    numbers: dict[int, list[Cells]] = {position: [] for position in byte_columns}
    inner_breaks = []
    row_count = 0
    for columns, breaks_per_row in _narrow_pieces(text, separator, width, byte_columns):
        for position, parts in numbers.items():
            longest = np.strings.str_len(columns[position]).max(initial=1)
            if longest == LONG_NUMBER_BYTES:  # a cell fills all of its bytes, so its end may have been lost
                return _parse_narrow(text, separator, width, line_count, byte_columns=[])
            parts.append(columns[position].astype(f"S{longest}"))
        inner_breaks.append(row_count + np.repeat(np.arange(len(breaks_per_row)), breaks_per_row))
        row_count += len(breaks_per_row)
        is_the_only_piece = len(breaks_per_row) + breaks_per_row.sum() == line_count
        if is_the_only_piece:  # then the table is small, and codes would only cost time
            return ParsedText(columns, inner_breaks[0])
        for position, column in texts.items():
            column.add_texts(columns[position])

    cells: dict[int, Cells] = {position: np.concatenate(parts) for position, parts in numbers.items()}
    cells |= {position: column.cells() for position, column in texts.items()}
    return ParsedText([cells[position] for position in range(width)], np.concatenate(inner_breaks))


def _narrow_pieces(
    text: TextStream, separator: str, width: int, byte_columns: list[int]
) -> Iterator[tuple[list[Cells], Ints]]:
    """Yield the columns of each piece of the text, and how many line breaks each of its rows has inside quotes."""
    rows_above = 0
    unfinished = ""  # a piece can end inside quotes. Its last row then waits for the next piece
    pieces = _large_pieces(text, width)
    for next_piece in pieces:
        piece = unfinished + next_piece
        # After a quote that is never closed, ever longer steps keep the same text from being parsed too often.
        while len(piece) < 2 * len(unfinished) and (further_piece := next(pieces, "")):
            piece += further_piece
        try:
            columns = _read_csv(piece, separator, width, byte_columns)
            is_complete = True
        except pd.errors.ParserError as error:
            open_quote = _OPEN_QUOTE.search(str(error))
            if not open_quote:
                raise _explained(str(error), text, rows_above) from None
            columns = _read_csv(piece, separator, width, byte_columns, max_rows=int(open_quote[1]))
            is_complete = False

        row_count = len(columns[0])
        has_a_line_for_each_row = '"' not in piece or row_count == piece.count("\n")
        breaks_per_row = np.zeros(row_count, int) if has_a_line_for_each_row else _count_line_breaks(columns)
        unfinished = "" if is_complete else piece.split("\n", maxsplit=row_count + breaks_per_row.sum())[-1]
        rows_above += row_count
        yield columns, breaks_per_row
    if unfinished:
        raise _open_quote(rows_above + 1)


def _large_pieces(text: TextStream, width: int) -> Iterator[str]:
    """Yield the text in pieces of whole lines, of the size that suits pandas."""
    waiting: list[str] = []
    cell_count = 0
    for piece in text.pieces():
        waiting.append(piece)
        cell_count += piece.count("\n") * width
        if cell_count >= PIECE_CELLS or sum(map(len, waiting)) >= PIECE_CHARACTERS:
            yield "".join(waiting)
            waiting = []
            cell_count = 0
    if waiting:
        yield "".join(waiting)


def _read_csv(
    piece: str, separator: str, width: int, byte_columns: list[int], max_rows: int | None = None
) -> list[Cells]:
    """Return the columns of a piece of text. Those in `byte_columns` hold bytes, and the rest hold strings."""
    # pandas takes the width from the first line, which may be only a title. So a first row of our own is added.
    # It counts towards `max_rows`, and in the line numbers of pandas' errors.
    added_row = separator.join(["x"] * width)
    dtypes = {}
    for position in range(width):
        dtypes[position] = f"S{LONG_NUMBER_BYTES}" if position in byte_columns else "object"  # "S28" is 28 bytes
    has_stand_in = separator == _STAND_IN  # in a file with "::", quotes and spaces are part of the values
    frame = pd.read_csv(
        io.BytesIO(f"{added_row}\n{piece}".encode(errors="replace")),
        sep=r"\s+" if separator == " " else separator,  # \s+ is any run of white space
        quoting=csv.QUOTE_NONE if has_stand_in else csv.QUOTE_MINIMAL,
        skipinitialspace=not has_stand_in,
        dtype=dtypes,
        header=None,
        nrows=max_rows,
        na_filter=False,
        skip_blank_lines=False,
        low_memory=False,
    )
    return [column.to_numpy(dtypes[position])[1:] for position, column in frame.items()]


def _count_line_breaks(columns: list[Cells]) -> Ints:
    """Return how many line breaks the cells of each row hold."""
    counts = np.zeros(len(columns[0]), int)
    for column in columns:
        line_break = "\n" if column.dtype == object else b"\n"
        counts += np.array([cell.count(line_break) for cell in column.tolist()], int)
    return counts


class _TextCodes(dict[str, int]):
    """Gives the code of a text, which is its place in `texts`. A text that it does not know is added."""

    def __init__(self) -> None:
        self.texts = [""]

    def __missing__(self, text: str) -> int:
        self[text] = len(self.texts)
        self.texts.append(text)
        return self[text]

    def of_row(self, cells: list[str]) -> list[int] | Ints:
        """Return the code of each of these cells, none of which is empty."""
        start = len(self.texts)
        seldom_repeat = start > MAX_SMALL_CODE and len(set(cells)) > len(cells) / 2
        if seldom_repeat:  # as predicted scores do. Looking them up would only cost time
            self.texts += cells
            return np.arange(start, len(self.texts))
        return list(map(self.__getitem__, cells))


def _parse_wide(text: TextStream, separator: str, width: int, line_count: int) -> ParsedText:
    """Return so many columns, which share one list of texts. Only the filled cells cost any work."""
    text_codes = _TextCodes()
    codes = np.zeros((line_count, width), np.uint16, order="F")  # in the order "F", each column is stored in one piece
    positions = list(range(width))
    inner_breaks: list[int] = []
    row_count = 0
    for cells, break_count in _wide_rows(text, separator, width, line_count):
        filled_codes = text_codes.of_row(list(filter(None, cells)))  # filter drops the empty cells
        if len(text_codes.texts) > MAX_SMALL_CODE:
            codes = codes.astype(np.uint32, copy=False)
        codes[row_count, list(compress(positions, cells))] = filled_codes  # compress picks the filled positions
        inner_breaks += [row_count] * break_count
        row_count += 1

    texts = np.array(text_codes.texts, dtype=object)
    columns = [CodedCells(codes[:row_count, position], texts) for position in positions]
    return ParsedText(columns, np.array(inner_breaks, int))


def _wide_rows(text: TextStream, separator: str, width: int, line_count: int) -> Iterator[tuple[list[str], int]]:
    """Yield the cells of each row, and how many line breaks it has inside quotes."""
    lines = text.lines()
    if separator == " ":  # then a tab counts as a space
        lines = (line.replace("\t", " ") for line in lines)
    has_stand_in = separator == _STAND_IN
    csv.field_size_limit(limits.UNPACKED_BYTES)
    rows = csv.reader(
        chain(lines, ["\n"]),  # this blank line is a row of its own, unless a quote is still open
        delimiter=separator,
        quoting=csv.QUOTE_NONE if has_stand_in else csv.QUOTE_MINIMAL,
        skipinitialspace=not has_stand_in,
    )
    lines_read = 0
    for row_number, cells in enumerate(rows, start=1):
        if lines_read == line_count:
            return
        if rows.line_num > line_count:
            raise _open_quote(row_number)
        if separator == " " and cells[-1:] == [""]:  # spaces at the end of a line start no further value
            cells.pop()
        if len(cells) > width:
            raise _long_row(text, row_number)
        yield cells, rows.line_num - lines_read - 1
        lines_read = rows.line_num


def _explained(pandas_message: str, text: TextStream, rows_above: int) -> InputError:
    """Return the error to raise in place of one from pandas about a piece that has so many rows above it."""
    if match := _LONG_ROW.search(pandas_message):
        return _long_row(text, rows_above + int(match[1]) - 1)  # pandas counts the added first row
    return InputError(f"The table cannot be read ({pandas_message.strip()}). Save it again as CSV.")


def _long_row(text: TextStream, line_number: int) -> InputError:
    line = next(islice(text.lines(), line_number - 1, None), "")
    return too_many_values(line_number, line.strip().replace(_STAND_IN, "::"))


def _open_quote(line_number: int) -> InputError:
    return InputError(
        f"Line {line_number} has a quotation mark that is never closed. "
        "Add the closing quotation mark, or remove the opening one."
    )


def too_many_values(line_number: int, line: str) -> InputError:
    """Return the error to raise for a line that is longer than the table is wide."""
    fix = (
        "If a value contains the separator, such as a comma, put quotation marks around that value. "
        "If a column has no heading, add a heading."
    )
    return InputError(f"Line {line_number} has more values than the table has columns: {quoted(line)}. {fix}")
