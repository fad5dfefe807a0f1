"""The sheets of .xlsx and .xls workbooks, as calamine's rows."""

import io
import re
import struct
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from recsys_core import limits
from recsys_core.data.ids import as_text
from recsys_core.messages import InputError

_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br\s*=\s*["']([A-Za-z]{1,8})(\d{1,12})[^<>]*(?<!/)>""")
_XLS_CELL = re.compile(rb"(?:\x03\x02\x0e|\x7e\x02\x0a|\xfd\x00\x0a|\x05\x02\x08)\x00(....)", re.DOTALL)


@dataclass(frozen=True)
class Sheet:
    rows: list[list[str]]
    filled: int
    is_hidden: bool


class Reader:
    """calamine allocates every cell up to the furthest one, so a stray value is looked for before it starts."""

    def __init__(self) -> None:
        self._cells = limits.WORKBOOK_CELLS

    def read(self, data: bytes, parts: dict[str, bytes]) -> dict[str, Sheet] | None:
        """None if it is no workbook. `parts` are the files inside it, if it is a zip."""
        if "xl/workbook.bin" in parts or "content.xml" in parts:
            raise InputError("This kind of workbook cannot be read. Save it as .xlsx or CSV.")
        if "xl/workbook.xml" in parts:
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
                for name, part in parts.items():
                    self._take((int(cell[2]), _column(cell[1])) for cell in _XLSX_CELL.finditer(part))
                    # calamine shows a cell such as #DIV/0! as empty. As text, it is reported with its line.
                    archive.writestr(name, re.sub(rb'(?<=\s)t="e"(?=[\s>])', b't="str"', part))
            data = packed.getvalue()
        elif data.startswith(b"\xd0\xcf\x11\xe0"):
            for sheet in data.split(b"\x09\x08\x10\x00"):
                self._take(struct.unpack("<HH", cell[1]) for cell in _XLS_CELL.finditer(sheet))
        else:
            return None
        try:
            book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
            for each in book.sheets_metadata:
                rows = [list(map(as_text, row)) for row in book.get_sheet_by_name(each.name).to_python(False)]
                if filled := sum(len(row) - row.count("") for row in rows):
                    sheets[each.name] = Sheet(rows, filled, each.visible != SheetVisibleEnum.Visible)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in Rust is no Exception
            raise InputError(f"The workbook is damaged or locked ({error}). Save it as CSV or .xlsx.") from None
        return sheets

    def _take(self, places: Iterable[tuple[int, ...]]) -> None:
        rows = columns = 1
        for row, column in places:
            rows, columns = max(rows, row), max(columns, column)
        self._cells -= rows * columns - 1
        if self._cells < 0:
            span = f"{rows:,} rows and {columns:,} columns, past the limit of {limits.WORKBOOK_CELLS:,} cells"
            raise InputError(f"A sheet spans {span} in all. Delete any stray cells, or save it as CSV.")


def _column(letters: bytes) -> int:
    return 26 * _column(letters[:-1]) + (letters[-1] & 31) if letters else 0
