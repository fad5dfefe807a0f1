"""Splitting pasted text into rows of cells.

A spreadsheet puts tabs between cells, and a CSV file has commas or semicolons. But a comma can also be part of a
number or a title, as in "3,5" or "Lion King, The", so the delimiter has to be guessed:

    text = "Up;3,5\\nAlien;4"
    split(text, guess_delimiter(text, answers=()))    # [["Up", "3,5"], ["Alien", "4"]]
"""

import csv
import io
import re
from collections.abc import Collection

from pages.kit.board import asking
from pages.kit.table.cells import BENEATH, UNRATED
from recsys_core import notation
from recsys_core.messages import InputError, quoted

TAB = "\t"  # as the delimiter of a text that has no tabs, it leaves each line as one cell
DELIMITERS = (TAB, ";", ",")
MISSING_VALUES = ("", "N/A", "#N/A", "NA", "NAN", UNRATED, BENEATH)
BYTE_ORDER_MARK = "\ufeff"  # which Excel puts at the start of a CSV file
_ENDS_WITH_COMMA_AND_VALUE = re.compile(r",\s*[\d?.-]*\s*$")  # as "Up, 4.5", "Up,?" and "Up," do


def fits_number_column(cell: str) -> bool:
    """Return whether a column of numbers can hold this cell: a number, a mark such as R or N, or a missing value."""
    if notation.number(cell) is not None:
        return True
    word = notation.tidy(cell).upper()
    return word in MISSING_VALUES or word in notation.MARKS


def split(text: str, delimiter: str) -> list[list[str]]:
    """Return the cells of each line. There is at least one cell, and short rows are filled up with empty cells."""
    text = text.lstrip(BYTE_ORDER_MARK).rstrip("\r\n")  # other white space stays, since a first cell may be empty
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error as error:
        raise InputError(f"The pasted text could not be read as cells ({error}). Copy them again.") from None
    if not lines:
        return [[""]]

    width = max(1, max(len(line) for line in lines))
    rows = []
    for line in lines:
        cells = [cell.strip() for cell in line]
        padding = [""] * (width - len(cells))
        rows.append(cells + padding)
    return rows


def guess_delimiter(text: str, answers: Collection[str]) -> str:
    """Return the character between the cells. Raise Ambiguous if only the reader can tell, until `answers` says.

    A column of decimals or of titles has commas and semicolons of its own, so those count only if every line has one.
    """
    if TAB in text:
        return TAB
    lines = [line for line in text.splitlines() if line.strip()]
    each_has_comma = all("," in line for line in lines)
    if all(fits_number_column(line) for line in lines):
        if each_has_comma and len(lines) > 1:
            return _ask_about_comma(lines[0], answers)
        return TAB
    if all(";" in line for line in lines):
        return ";"
    data_lines = lines[1:] or lines  # the first of several lines may hold headings
    if each_has_comma and all(_ENDS_WITH_COMMA_AND_VALUE.search(line) for line in data_lines):
        return ","
    return TAB


def _ask_about_comma(line: str, answers: Collection[str]) -> str:
    """Return the delimiter of lines that are all like 4,3. Only the reader knows what their comma means."""
    line = notation.tidy(line)
    before, _, after = line.partition(",")
    number = line if notation.has_thousands_comma(line) else line.replace(",", ".")
    readings = {
        f"One number: {number}": TAB,
        f"Two columns: {before or 'empty'} and {after or 'empty'}": ",",
    }
    return asking.chosen(f"Each line has a comma. Is {quoted(line)} one number, or two?", readings, answers)
