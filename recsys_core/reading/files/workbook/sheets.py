"""Reading the sheets of an Excel workbook, .xlsx or .xls, as rows of text. The library calamine does the parsing.

calamine sets aside memory for every cell up to the furthest one that is filled. One stray value in the far corner of a
sheet would use gigabytes. So the size of each sheet is first measured from the raw bytes, and checked against a limit.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from recsys_core import limits
from recsys_core.data.ids import as_text
from recsys_core.messages import InputError
from recsys_core.reading.files.workbook import long_texts

# An .xlsx file is a zip of XML files. A filled cell starts with a tag such as <c r="B12">, and an empty one ends in />.
_XLSX_CELL = re.compile(
    rb"""
    < (?:\w+:)? c \s                 # the tag opens with <c, or with a prefix as in <x:c
    [^<>]*?                          # any other attributes
    \b r \s* = \s* ["']              # r="
    (?P<letters> [A-Za-z]{1,8})      # the column: B
    (?P<row> \d{1,12})               # the row: 12
    [^<>]* (?<!/) >                  # the rest of the tag, which must not end in />
    """,
    re.VERBOSE,
)
_XLSX_ERROR_TYPE = re.compile(
    rb"""
    (?<=\s)      # after a space
    t="e"        # the type "error", in the tag of a cell such as #DIV/0!
    (?=[\s>])    # before a space or the end of the tag
    """,
    re.VERBOSE,
)

# An .xls file is a series of binary records. A cell's record starts with its type and length, and then has two bytes
# for its row and two for its column.
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_XLS_START_OF_SHEET = b"\x09\x08\x10\x00"
_XLS_CELL = re.compile(
    rb"""
    (?:                   # the type and the length of a record that holds
        \x03\x02\x0e      # a number,
        | \x7e\x02\x0a    # a number in a short form,
        | \xfd\x00\x0a    # a text,
        | \x05\x02\x08    # or true, false or an error
    ) \x00
    (?P<position> ....)   # any four bytes: the row and the column
    """,
    re.DOTALL | re.VERBOSE,
)


@dataclass(frozen=True)
class Worksheet:
    rows: list[list[str]]
    filled_cells: int
    is_hidden: bool


class WorkbookReader:
    """Reads the workbooks of one upload, with one allowance of cells for all of them."""

    def __init__(self) -> None:
        self._cells_left = limits.WORKBOOK_CELLS

    def read(self, data: bytes, members: dict[str, bytes]) -> dict[str, Worksheet] | None:
        """Return the sheets by name, or None if the data is no workbook. `members` are the files in it, if any."""
        if "xl/workbook.bin" in members or "content.xml" in members:  # .xlsb or .ods
            raise InputError("An .ods or .xlsb workbook cannot be read. Save it as .xlsx or CSV.")
        if "xl/workbook.xml" in members:
            for xml in members.values():
                self._count_sheet(_xlsx_positions(xml))
            return _parse_xlsx(members)
        if data.startswith(XLS_SIGNATURE):
            for records in data.split(_XLS_START_OF_SHEET):
                self._count_sheet(_xls_positions(records))
            return _parse(data, text_by_name={})
        return None

    def _count_sheet(self, positions: Iterable[tuple[int, int]]) -> None:
        """Take a sheet from the allowance, given the row and column of each cell. Raise InputError if it is too big."""
        last_row = 1
        last_column = 1
        for row, column in positions:
            last_row = max(last_row, row)
            last_column = max(last_column, column)
        self._cells_left -= last_row * last_column - 1  # with the - 1, a part that has no cells costs nothing
        if self._cells_left < 0:
            size = f"A sheet has {last_row:,} rows and {last_column:,} columns"
            limit = f"the limit of {limits.WORKBOOK_CELLS:,} cells in all sheets together"
            fix = "Delete any cells that are far outside the table, or save the sheet as CSV."
            raise InputError(f"{size}, so the workbook is larger than {limit}. {fix}")


def _xlsx_positions(xml: bytes) -> Iterator[tuple[int, int]]:
    """Yield the row and the column of each filled cell in one XML file of an .xlsx workbook."""
    for cell in _XLSX_CELL.finditer(xml):
        yield int(cell["row"]), _column_number(cell["letters"])


def _xls_positions(records: bytes) -> Iterator[tuple[int, int]]:
    """Yield the row and the column of each filled cell in one sheet of an .xls workbook."""
    for cell in _XLS_CELL.finditer(records):
        row, column = struct.unpack("<HH", cell["position"])  # "<HH" means two whole numbers of two bytes each
        yield row, column


def _column_number(letters: bytes) -> int:
    """Return the number of a spreadsheet's column: A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters.upper():
        number = 26 * number + (letter - ord("A") + 1)
    return number


def _xlsx_with_errors_as_text(members: dict[str, bytes]) -> bytes:
    """Return the workbook zipped again, with each cell such as #DIV/0! marked as text.

    calamine would show such a cell as empty. As text, it is reported to the person, with its line.
    """
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zip_file:
        for name, xml in members.items():
            zip_file.writestr(name, _XLSX_ERROR_TYPE.sub(b't="str"', xml))
    return packed.getvalue()


def _parse_xlsx(members: dict[str, bytes]) -> dict[str, Worksheet]:
    """Return the sheets that are not empty, by name. Cells that show the same long text share one string."""
    members, workbook_of_texts = long_texts.take_out(members)
    text_by_name = {}
    if workbook_of_texts:
        (sheet,) = _parse(_xlsx_with_errors_as_text(workbook_of_texts), text_by_name={}).values()
        text_by_name = {name: "".join(text) for name, *text in sheet.rows}  # an empty text may have no cell
    return _parse(_xlsx_with_errors_as_text(members), text_by_name)


def _parse(data: bytes, text_by_name: dict[str, str]) -> dict[str, Worksheet]:
    """Return the sheets that are not empty, by name. A cell that holds a key of `text_by_name` gets that text."""
    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for metadata in book.sheets_metadata:
            sheet = book.get_sheet_by_name(metadata.name)
            rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
            for row in rows:  # changed in place, which saves a second copy of the sheet
                texts = list(map(as_text, row))
                row[:] = map(text_by_name.get, texts, texts)  # the text that each cell names, or else its own
            filled_cells = sum(len(row) - row.count("") for row in rows)
            if filled_cells:
                is_hidden = metadata.visible != SheetVisibleEnum.Visible
                sheets[metadata.name] = Worksheet(rows, filled_cells, is_hidden)
    except (KeyboardInterrupt, SystemExit):  # these stop the program, so they must not be caught below
        raise
    except BaseException as error:  # calamine is written in Rust, and a panic in Rust is not an Exception
        cause = f"The workbook is damaged, or is protected by a password ({error})."
        raise InputError(f"{cause} Save it as CSV or .xlsx.") from None
    return sheets
