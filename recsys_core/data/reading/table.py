"""From text to a grid of cells: the separator, the quoting and the line that each row came from."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from recsys_core import limits
from recsys_core.data.ratings import check_count
from recsys_core.data.reading.options import SEPARATORS
from recsys_core.messages import InputError, counted, shown

Cells = NDArray[Any]

HEAD_ROWS = 200
TIME_BYTES = 24
_QUOTED = re.compile(r'"[^"]*"')
_PAIR = re.compile(r"([^\s:]+):([^\s:]+)")


@dataclass(frozen=True)
class Grid:
    columns: list[Cells]  # a column of timestamps is kept as bytes, since it is costly as text
    separator: str
    lines: list[int] | None = None  # each row's line, where rows are not simply the lines in order

    def __len__(self) -> int:
        return len(self.columns[0])

    def column(self, index: int, start: int = 0, stop: int | None = None) -> Cells:
        cells = self.columns[index][start:stop]
        return cells if cells.dtype == object else np.strings.decode(cells, "utf-8").astype(object)

    def rows(self, start: int, stop: int) -> list[list[str]]:
        block = np.column_stack([self.column(index, start, stop) for index in range(len(self.columns))])
        return [[cell.strip() for cell in row] for row in block.tolist()]

    def line(self, row: int) -> int:
        """From 1. A quoted cell can span lines."""
        if self.lines:
            return self.lines[row]
        return row + 1 + sum("".join(self.column(index, 0, row)).count("\n") for index in range(len(self.columns)))


def parse(text: str, separator: str | None, notes: list[str]) -> Grid:
    text, declared = _unwrap(text, notes)
    head = [line for line in _QUOTED.sub("q", text[:2_000_000]).split("\n", 5 * HEAD_ROWS)[:-1] if line.strip()]
    if not head:
        raise InputError("The file is empty. Export it again, with at least one rating.")
    check_count(text.count("\n") - HEAD_ROWS)
    if separator is None and declared is None and _is_line_a_user(head):
        notes.append("Read as libxclimf's format: a line for each user, of item:rating pairs.")
        return _pairs(text)
    if separator is None:
        separator = declared or _separator(head[:HEAD_ROWS])
        notes.append(f"Values are taken to be separated by {SEPARATORS[separator]}.")
    if separator == "|":
        text = re.sub(r"(?m)^\|?( *:?-{2,}:? *\|?)+$", "", text)  # the rule under a Markdown table's header
    return Grid(_columns(text, separator, head), separator)


def _unwrap(text: str, notes: list[str]) -> tuple[str, str | None]:
    """Blanks a code fence, leading comments and Excel's sep= line. The other lines keep their numbers."""
    text = text.rstrip("\n ")
    if re.match(r"\s*```", text):
        text = re.sub(r"(?m)^```.*$", "", text)
    if comments := re.match(r"(#( .*)?\n)+", text):
        lines = comments[0].count("\n")
        notes.append(
            f"Skipped {counted(lines, 'line')} of comments, starting with {shown(comments[0].splitlines()[0])}."
        )
        text = "\n" * lines + text[comments.end() :]
    if hint := re.match(r'(?i)"?sep=([\t;,|])"?[;,]*(?=\n)', text):
        return text[hint.end() :] + "\n", hint[1]
    return text + "\n", None


def _separator(lines: list[str]) -> str:
    """The one that gives most lines three values or more. Spaces are common inside values, so they come last."""
    scores = {each: sum(min(line.count(each), 2) for line in lines) for each in SEPARATORS if each != " "}
    best = max(scores, key=scores.__getitem__)
    spaced = sum(len(line.split()) >= 3 for line in lines) > len(lines) / 2
    only_decimals = best == "," and spaced and all(re.fullmatch(r"[^,]*( -?\d+,\d+( [^,]*)?)?", line) for line in lines)
    return best if scores[best] >= len(lines) / 2 and not only_decimals else " "


def _columns(text: str, separator: str, head: list[str]) -> list[Cells]:
    rows = [line.split(None if separator == " " else separator) for line in head]
    width = max(map(len, rows))
    if width > limits.TABLE_COLUMNS or width * text.count("\n") > limits.TABLE_CELLS:
        raise InputError(
            f"The table is past the limit of {limits.TABLE_COLUMNS:,} columns and {limits.TABLE_CELLS:,} cells. "
            "Keep only the columns user, item and rating, with a row for each rating."
        )
    options: dict[str, Any] = {"sep": r"\s+" if separator == " " else separator, "skipinitialspace": True}
    if separator == "::":  # pandas is fast only with a separator of one character
        text, options = text.replace("::", "\x1f"), {"sep": "\x1f", "quoting": csv.QUOTE_NONE}
    # A first row of our own fixes the width, whatever the file's first line is, with one column to spare.
    first = (" " if separator == " " else options["sep"]).join("x" * (width + 1)) + "\n"
    data = first.encode() + text.encode(errors="replace")
    options |= {"header": None, "na_filter": False, "skip_blank_lines": False, "low_memory": width < 100}

    def read(as_bytes: list[int]) -> list[Cells]:
        types = dict.fromkeys(range(width + 1), object) | dict.fromkeys(as_bytes, f"S{TIME_BYTES}")
        try:
            frame = pd.read_csv(io.BytesIO(data), dtype=types, **options)
        except pd.errors.ParserError as error:
            raise InputError(_explain(str(error), text)) from None
        return [column.to_numpy(types[index])[1:] for index, column in frame.items()]

    times = [index for index, cell in enumerate(rows[-1]) if re.fullmatch(r"\d{9,13}", cell)]
    columns = read(times)
    was_cut = any(np.strings.str_len(columns[index]).max() == TIME_BYTES for index in times)
    return read([]) if was_cut else columns


def _explain(error: str, text: str) -> str:
    """pandas counts our own first row."""
    if found := re.search(r"in line (\d+), saw (\d+)", error):
        number = int(found[1]) - 1
        line = next(islice(io.StringIO(text), number - 1, None), "").strip().replace("\x1f", "::")
        return too_many_values(number, line)
    if found := re.search(r"string starting at row (\d+)", error):
        return f"Line {found[1]} opens a quote that is never closed. Close it, or remove it."
    return f"The table cannot be parsed ({error.strip()}). Save it again as CSV."


def too_many_values(line: int, values: str) -> str:
    return (
        f"Line {line} has more values than the table has columns: {shown(values)}. "
        "Put quotes round any value that holds the separator."
    )


def _is_line_a_user(lines: list[str]) -> bool:
    tokens = [token for line in lines[:HEAD_ROWS] for token in line.split()[:50]]
    pairs = sum(bool(re.fullmatch(r"[^\s:,;|]+:-?[\d.]+", token)) for token in tokens)
    return pairs >= len(tokens) * 0.5 and sum(not _PAIR.fullmatch(token) for token in tokens) <= len(lines)


def _pairs(text: str) -> Grid:
    """A user is named by their line's number, or by a first word without a colon."""
    check_count(text.count(":"))
    rows, lines = [("user", "item", "rating")], [0]
    for number, line in enumerate(text.split("\n"), 1):
        tokens = line.split()
        if tokens and not tokens[0].startswith("#"):
            user = str(number) if _PAIR.fullmatch(tokens[0]) else tokens.pop(0).rstrip(":")
            for token in tokens:
                if not (pair := _PAIR.fullmatch(token)):
                    raise InputError(f"Line {number} has {shown(token)}. Write each rating as item:rating.")
                rows.append((user, pair[1], pair[2]))
                lines.append(number)
    return Grid(list(np.array(rows, dtype=object).T), " ", lines)
