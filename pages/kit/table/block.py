"""A block of cells, pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

from pages.kit.board import asking
from pages.kit.state import Columns
from pages.kit.table.cells import BENEATH, UNRATED
from recsys_core import notation
from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading.headings import RANK, has_word

# A word in a heading that names one of our columns. The first that fits counts, so "predicted rating" is a prediction.
WORDS = {
    "Predicted": r"pred\w*|estimat\w*|y?hat|guess",
    "Actual": r"actual|tru(e|th)|ratings?|stars|grades?|rel|relevan\w+",
    "Rank": RANK,
    "List": r"user\w*|query|system",
}
MOST_TITLE_ROWS = 8
MOST_CHOICES = 6
LABELS = ("item", "user", "film", "movie", "title", "name")
GAPS = ("", "N/A", "#N/A", "NA", "NAN", UNRATED, BENEATH)


@dataclass(frozen=True)
class Block:
    rows: list[dict[int, str]]  # the text for each column of the table that it fills
    headings: list[str]

    def summary(self, table: Columns) -> str:
        filled = " and ".join(table.headings[column] for column in sorted(self.rows[0]))
        skipped = f" The headings {quoted(', '.join(self.headings))} were skipped." * bool(self.headings)
        return f"Pasted {counted(len(self.rows), 'row')} into {filled}.{skipped}"


def read(text: str, table: Columns, column: int, answers: Collection[str] = ()) -> Block:
    """Read a block into the columns that its headings name, or else from `column` on, as far as it fits.

    Raises Ambiguous if it can be read in several ways, until `answers` has one of the choices.
    """
    rows = _from_headings(text, table) or _split(text, _delimiter(text, answers))
    are_numbers = [any(cells) and all(map(_is_value, cells[1:] or cells)) for cells in zip(*rows)]
    first = [cell for cell, is_numbers in zip(rows[0], are_numbers) if is_numbers and cell]
    is_heading = not any(map(_is_value, first)) if first else all(cell.lower() in LABELS for cell in rows[0])
    headings, rows = (rows[0], rows[1:]) if is_heading and len(rows) > 1 else ([], rows)
    names = [_name(heading, table) for heading in headings]
    if "Rank" in names and "Predicted" not in names and "List" in table.headings:
        _score_ranks(rows, names.index("Rank"))
        names[names.index("Rank")] = "Predicted"
    targets = _by_heading(names, are_numbers, table) if any(names) else _by_place(are_numbers, table, column)
    if any(names) and "Predicted" in table.headings:
        texts = {source: target for source, target in targets.items() if target < len(table.texts)}
        targets = texts | _scored_columns(headings, names, are_numbers, table, answers)
    if not targets:
        raise InputError(f"That has no column for this table, which has {', '.join(table.headings)}. Copy those.")
    return Block([{target: row[source] for source, target in targets.items()} for row in rows], headings)


def _from_headings(text: str, table: Columns) -> list[list[str]]:
    """A line that names two of our columns settles the delimiter. Any title above it goes, and so do empty rows."""
    for delimiter in "\t;,":
        rows = _split(text, delimiter)
        for start, row in enumerate(rows[:MOST_TITLE_ROWS]):
            if len({_name(cell, table) for cell in row} - {""}) > 1 and not any(map(notation.number, row)):
                return [row for row in rows[start:] if any(row)]
    return []


def _name(heading: str, table: Columns) -> str:
    if named := [column for column in table.headings if column.lower() == heading.lower()]:
        return named[0]
    if "Predicted" not in table.headings:  # a matrix, whose headings are titles
        return ""
    name = next((name for name, pattern in WORDS.items() if has_word(heading, pattern)), "")
    name = name or "Predicted" * has_word(heading, "scores?")  # unless it is the true score
    return name if name in (*table.headings, "Rank") else ""


def _by_heading(names: list[str], are_numbers: list[bool], table: Columns) -> dict[int, int]:
    """A column with some other heading takes a free place of its sort, if there is one."""
    targets = {names.index(name): target for target, name in enumerate(table.headings) if name in names}
    for source, name in enumerate(names):
        own = range(len(table.texts), len(table.headings)) if are_numbers[source] else range(len(table.texts))[::-1]
        if not name and (free := [target for target in own if target not in targets.values()]):
            targets[source] = free[0]
    return targets


def _scored_columns(
    headings: list[str], names: list[str], are_numbers: list[bool], table: Columns, answers: Collection[str]
) -> dict[int, int]:
    """Return where the predictions and the ratings go. Ask if a heading such as Year leaves a doubt."""
    unknown = [source for source, name in enumerate(names) if not name and are_numbers[source]]
    named = {heading: [source for source, name in enumerate(names) if name == heading] for heading in table.numbers}
    places = range(len(table.texts), len(table.headings))
    if len(unknown) == len(places) and not any(named.values()):  # in the table's order, as without headings
        return dict(zip(unknown, places))

    options: list[list[int | None]] = [[*sources] or [*unknown, None] for sources in named.values()]
    readings = {}
    for sources in product(*options):
        targets = {source: place for source, place in zip(sources, places) if source is not None}
        if len(targets) == len(sources) - sources.count(None):  # no column is used twice
            words = [
                f"{heading}: {_column_name(headings, source)}"
                for heading, source, possible in zip(named, sources, options)
                if len(possible) > 1
            ]
            readings[", ".join(words)] = targets
    if len(readings) == 1:
        return readings.popitem()[1]
    question = "The headings do not say which column has the predictions and which has the actual ratings."
    if len(readings) > MOST_CHOICES:
        raise InputError(f"{question} Give those two columns the headings Predicted and Actual, and copy them again.")
    return asking.chosen(f"{question} Which columns should be used?", readings, answers)


def _column_name(headings: list[str], source: int | None) -> str:
    if source is None:
        return "none of the pasted columns"
    heading = headings[source]
    return quoted(heading) if heading and headings.count(heading) == 1 else f"column {source + 1}"


def _by_place(are_numbers: list[bool], table: Columns, column: int) -> dict[int, int]:
    width, room = len(are_numbers), len(table.headings)
    if width > room:
        remedy = "For one list along a line, press Paste a list" if "List" in table.headings else "Copy fewer"
        raise InputError(f"That has {width} columns, which is more than the table. {remedy}.")
    start = len(table.texts) if width == len(table.numbers) and all(are_numbers) else min(column, room - width)
    return {source: start + source for source in range(width)}


def _score_ranks(rows: list[list[str]], source: int) -> None:
    """Rank 1 gets the highest prediction."""
    ranks = [notation.number(row[source]) for row in rows]
    for row, rank in zip(rows, ranks):
        if rank is not None:
            row[source] = repr(max(each or 0 for each in ranks) + 1 - rank)


def _split(text: str, delimiter: str) -> list[list[str]]:
    """Rows of one length."""
    text = text.lstrip("\ufeff").rstrip("\r\n")  # a first cell may be empty
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)) or [[]]
    except csv.Error as error:
        raise InputError(f"That could not be read as cells ({error}). Copy them again.") from None
    width = max(1, *map(len, rows))
    return [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]


def _delimiter(text: str, answers: Collection[str]) -> str:
    """A column of decimals or of titles has commas and semicolons of its own, so those must be on every line."""
    lines = [line for line in text.splitlines() if line.strip()]
    if "\t" in text:
        return "\t"
    if all(map(_is_value, lines)):
        return _between_digits(lines[0], answers) if len(lines) > 1 and all("," in line for line in lines) else "\t"
    if all(";" in line for line in lines):
        return ";"
    is_csv = all("," in line for line in lines) and all(
        re.search(r",\s*[\d?.-]*\s*$", line) for line in lines[1:] or lines
    )
    return "," if is_csv else "\t"


def _between_digits(line: str, answers: Collection[str]) -> str:
    """Return the delimiter of lines that are all like 4,3. Only the reader knows what their comma means."""
    line = notation.tidy(line)
    before, _, after = line.partition(",")
    number = line if notation.has_thousands_comma(line) else line.replace(",", ".")
    readings = {
        f"One number: {number}": "\t",
        f"Two columns: {before or 'empty'} and {after or 'empty'}": ",",
    }
    return asking.chosen(f"Each line has a comma. Is {quoted(line)} one number, or two?", readings, answers)


def _is_value(cell: str) -> bool:
    return notation.number(cell) is not None or notation.tidy(cell).upper() in (*GAPS, *notation.MARKS)
