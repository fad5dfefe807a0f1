"""Tables as the bytes that other programs would save."""

import io
import json
import tarfile
import zipfile

import openpyxl
import pandas as pd
import xlwt

HEADINGS = ["user", "item", "rating"]
# What Microsoft Forms exports for an anonymous survey.
FORMS = (
    "ID,Start time,Completion time,Email,Name,Last modified time,Alien,Dune,Up\n"
    "1,3/14/26 9:00:01,3/14/26 9:01:00,anonymous,,,5,3,1\n"
    "2,3/14/26 9:00:07,3/14/26 9:02:00,anonymous,,,2,,4\n"
)


def _saved(save):
    """Return the bytes that `save` writes to a file."""
    data = io.BytesIO()
    save(data)
    return data.getvalue()


def zipped(**members):
    """Return a zip, given the content of each file by its name."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tarred(**members):
    """Return a .tar.gz, given the content of each file by its name."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz", compresslevel=1) as tar:
        for name, content in members.items():
            if isinstance(content, str):
                content = content.encode()
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return data.getvalue()


def workbook(hidden=(), **sheets):
    """Return an .xlsx workbook, given the rows of each sheet by its name."""
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for row in sheet:
            for cell in row:
                if cell.data_type == "f":  # text that starts with = must stay text, and not become a formula
                    cell.data_type = "s"
    return _saved(book.save)


def xls(rows):
    """Return an .xls workbook with one sheet."""
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    return _saved(book.save)


def parquet(frame, **options):
    return _saved(lambda data: frame.to_parquet(data, **options))


def by_user(rows):
    """Return rows of user, item and rating as {user: {item: rating}}."""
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
