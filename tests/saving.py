"""Tables as the bytes that other programs would save."""

import io
import json
import tarfile
import zipfile

import openpyxl
import pandas as pd
import xlwt

HEADINGS = ["user", "item", "rating"]
FORMS = (
    "ID,Start time,Completion time,Email,Name,Last modified time,Alien,Dune,Up\n"
    "1,3/14/26 9:00:01,3/14/26 9:01:00,anonymous,,,5,3,1\n"
    "2,3/14/26 9:00:07,3/14/26 9:02:00,anonymous,,,2,,4\n"
)


def _saved(save):
    save(data := io.BytesIO())
    return data.getvalue()


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tarred(**members):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz", compresslevel=1) as tar:
        for name, content in members.items():
            entry, content = tarfile.TarInfo(name), content if isinstance(content, bytes) else content.encode()
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return data.getvalue()


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    return _saved(book.save)


def xls(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet1")
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    return _saved(book.save)


def parquet(frame, **options):
    return _saved(lambda data: frame.to_parquet(data, **options))


def by_user(rows):
    users = {}
    for user, item, value in rows:
        users.setdefault(user, {})[item] = value
    return users


# Each takes rows of user, item and rating.
FORMATS = {
    ".xlsx": lambda rows: workbook(Data=[HEADINGS, *rows]),
    ".xls": lambda rows: xls([HEADINGS, *rows]),
    "Parquet": lambda rows: parquet(pd.DataFrame(rows, columns=HEADINGS)),
    "JSON": lambda rows: json.dumps([dict(zip(HEADINGS, row)) for row in rows], indent=1).encode(),
    "JSON by user": lambda rows: json.dumps(by_user(rows), ensure_ascii=False).encode("utf-8-sig"),
    "JSON lines": lambda rows: "\r\n".join(json.dumps(dict(zip(HEADINGS, row))) for row in rows).encode(),
    "Matrix Market": lambda rows: "\n".join(
        [f"%%MatrixMarket matrix coordinate real general\n99 99 {len(rows)}", *(" ".join(map(str, r)) for r in rows)]
    ).encode(),
}
