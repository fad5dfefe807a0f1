"""A sheet and its key as one download, so that a teacher always has both. The key holds the right answers.

For example:

    name = file_name(sheet, "latex")         # such as "sheet-and-key-BXVZ-latex.zip"
    content = sheet_with_key(sheet, "latex")  # a zip of sheet-BXVZ.tex and key-BXVZ.tex
"""

from io import BytesIO
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

from recsys_core.sheets import latex, markdown, moodle
from recsys_core.sheets.sheet import Sheet

SheetFormat = Literal["latex", "markdown", "moodle"]

FORMAT_LABELS: dict[SheetFormat, str] = {"latex": "LaTeX", "markdown": "Markdown", "moodle": "Moodle XML"}


def file_name(sheet: Sheet, sheet_format: SheetFormat) -> str:
    """Return the name of the download. It has the sheet's mark, which is four letters that identify the sheet.

    It never has the sheet's number (its seed), since a student could get the answers from that.
    """
    if sheet_format == "moodle":
        return f"moodle-{sheet.mark}.xml"
    return f"sheet-and-key-{sheet.mark}-{sheet_format}.zip"


def sheet_with_key(sheet: Sheet, sheet_format: SheetFormat) -> bytes:
    """Return a zip of the sheet and its key. Moodle's XML holds both already, so it comes as it is."""
    if sheet_format == "moodle":
        return moodle.quiz(sheet).encode()
    if sheet_format == "latex":
        return zipped({f"sheet-{sheet.mark}.tex": latex.questions(sheet), f"key-{sheet.mark}.tex": latex.key(sheet)})
    return zipped({f"sheet-{sheet.mark}.md": markdown.questions(sheet), f"key-{sheet.mark}.md": markdown.key(sheet)})


def zipped(text_by_name: dict[str, str]) -> bytes:
    """Return a zip that has a file for each text."""
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in text_by_name.items():
            archive.writestr(name, text)
    return content.getvalue()
