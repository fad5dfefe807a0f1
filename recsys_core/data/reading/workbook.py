"""The sheets of an .xlsx workbook as CSV, so that they take the same path as any other table."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Mapping

from python_calamine import CalamineWorkbook

from recsys_core import limits
from recsys_core.data.ratings import id_text
from recsys_core.messages import InputError

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br\s*=\s*["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_ERROR_TYPE = re.compile(rb'(<c\s[^<>]*?\bt=")e"')


def sheets(parts: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """`parts` are the files inside the workbook's zip."""
    if "xl/workbook.xml" not in parts:
        raise InputError("This kind of workbook cannot be read. Save it as .xlsx or CSV.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            _check_extent(part)
            # The reader shows a cell such as #DIV/0! as empty. As text, it is reported with its line.
            archive.writestr(name, _ERROR_TYPE.sub(rb'\1str"', part) if b't="e"' in part else part)
    packed.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(packed)
        tables = [(name, book.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in book.sheet_names]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the reader's Rust is no Exception
        raise InputError(f"The workbook is damaged ({error}). Save it again as .xlsx or CSV.") from None
    for name, rows in tables:
        if rows:
            text = io.StringIO()
            csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(id_text, row) for row in rows)
            yield name, text.getvalue().encode()


def _check_extent(sheet: bytes) -> None:
    """The reader allocates every cell up to the furthest one, so one stray value could exhaust the memory."""
    rows, letters = 0, set()
    for cell in _FILLED_CELL.finditer(sheet):
        letters.add(cell[1])
        rows = max(rows, int(cell[2][:12]))
    columns = max(
        (sum((c - 64) * 26**i for i, c in enumerate(reversed(name.upper()[:8]))) for name in letters), default=0
    )
    if rows * columns > limits.WORKBOOK_CELLS:
        raise InputError(
            f"A sheet spans {rows:,} rows and {columns:,} columns, past the limit of {limits.WORKBOOK_CELLS:,} cells. "
            "Delete any stray cells, or save it as CSV."
        )
