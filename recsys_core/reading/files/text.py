"""From bytes to text, and from text to columns of cells."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice
from typing import Any

import chardet
import numpy as np
import pandas as pd

from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading.options import SEPARATORS, Options
from recsys_core.reading.questions import refuse
from recsys_core.reading.table import HEAD_ROWS, check_size
from recsys_core.reading.values import Cells

# Offered all that it knows, the detector takes a few accents in a table of numbers for something rare.
# Windows-1250 is left out too: with it, a Western Hélène becomes Hélčne.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman"
_ENCODINGS += " cp1251 cp1253 cp1254 cp1255 cp1256 cp932 gb18030 big5 cp949"
_PAIR = r"[^\s:,;|]+:-?[\d.]+"
_COMMENT = r"(?m)^#(?: .*)?$"
_NUMBER_BYTES = 28


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    if encoding is None:
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS.split(), compat_names=False)
        if not (encoding := found["encoding"]):
            raise InputError("This is not text, a workbook, Parquet or an archive of those. Save it as CSV or .xlsx.")
        if encoding not in ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32"):
            notes.append(f"The file is not UTF-8, and was read as {encoding}.")
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read().replace("\ufeff", "").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refuse(f"Line {line} is not {encoding}. Save the file as UTF-8.", "encoding") from None
    except (LookupError, TypeError, ValueError):
        raise InputError(f"The encoding {quoted(encoding)} is unknown. Use a name such as utf-8 or cp1252.") from None


def split(text: str, options: Options, notes: list[str]) -> tuple[list[Cells], Callable[[int], int]]:
    """Also the line of each row, from 1, since a quoted cell can span lines."""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"Line {line} holds a NUL character, so the file is damaged or is not text. Save it as CSV.")
    text, separator = text.rstrip("\n ") + "\n", options.separator
    if text.startswith("#") and (skipped := re.findall(_COMMENT, text)):
        notes.append(f"Skipped {counted(len(skipped), 'line')} of comments, starting with {quoted(skipped[0])}.")
        text = re.sub(_COMMENT, "", text)
    if hint := re.match(r'(?i)"?sep=([\t;,|])"?[;,]*(?=\n)', text):
        text, separator = text[hint.end() :], separator or hint[1]
    head = re.sub(r'"[^"]*"', "q", text[:1_000_000]).split("\n", 5 * HEAD_ROWS)
    if not (head := [line for line in head[:-1] or head if line.strip()]):
        raise InputError("The file is empty. Export it again, with at least one row.")
    check_size(rows := text.count("\n") - HEAD_ROWS)
    if re.fullmatch(r"\d+:", head[0].strip()):  # as in the Netflix prize
        raise InputError("Its layout seems to be a block of lines for each item. Write the item on each of its lines.")
    if separator is None and options.layout in (None, "lists") and _are_lists(head[:HEAD_ROWS], options.likes):
        found = re.findall(rf"(?m)^[ \t]*(?:#.*|(?!{_PAIR}(?:\s|$))([^\s,;:]*):?[ \t,;]*)?(.*)$", text)
        lists = [(label or str(line) * bool(rest), rest) for line, (label, rest) in enumerate(found, 1)]
        return list(np.array(lists, dtype=object).T), lambda row: row + 1
    if separator is None:
        separator = _separator(head[:HEAD_ROWS])
        if separator == " " and options.layout is None:
            _refuse_one_column(head[:HEAD_ROWS])
        notes.append(f"Values are separated by {SEPARATORS[separator]}.")
    if separator == "|":
        text = re.sub(r"(?m)^(?=.*--)[-|:+ ]++$", "", text)  # the rule under a Markdown table's header
    check_size(rows, width := max(len(line.split(separator.strip(" ") or None)) for line in head))
    cells = _cells(text, separator, width, head[-1].split(separator.strip(" ") or None))
    texts = [column for column in cells if column.dtype == object and '"' in text]
    return cells, lambda row: row + 1 + sum("".join(column[:row]).count("\n") for column in texts)


def _are_lists(lines: list[str], are_likes: bool) -> bool:
    """Lines with no columns to find: of item:rating pairs, of a name and a list, or of many lengths."""
    words = [word for line in lines for word in line.split()[:50]]
    pairs = sum(bool(re.fullmatch(_PAIR, word)) for word in words)
    listed = all(re.fullmatch(r"[\w-]+(: [^:]*|:?[\s,;]+[\[({].*[\])}]\s*)", line) for line in lines[1:] or lines)
    plain = [line for line in lines if re.fullmatch(r"\d+(?:[ ,\t]\d+)*+ ?", line)]
    numbers = [re.findall(r"\d+", line) for line in plain]
    are_ids = are_likes or any(len(number) > 1 and number != "10" for line in numbers for number in line[1:])
    ragged = plain == lines and len(set(map(len, numbers))) > 2 and are_ids
    return 2 * pairs >= len(words) or listed or ragged


def _separator(lines: list[str]) -> str:
    """The one that gives most lines three values or more. Spaces are common inside values, so they come last."""
    scores = {each: sum(min(line.count(each), 2) for line in lines) for each in SEPARATORS if each != " "}
    everywhere = [each for each in scores if all(each in line for line in lines)]
    best = "\t" if "\t" in everywhere else max(everywhere or scores, key=scores.__getitem__)
    spaced = sum(len(line.split()) >= 3 for line in lines) > len(lines) / 2
    only_decimals = best == "," and spaced and all(re.fullmatch(r"[^,]*( -?\d+,\d+( [^,]*)?)?", line) for line in lines)
    return best if scores[best] >= len(lines) / 2 and not only_decimals else " "


def _refuse_one_column(lines: list[str]) -> None:
    if sum(len(line.split()) == 1 for line in lines) > len(lines) / 2:
        fix = "Write a user, an item and a value on each line, with commas between them."
        raise refuse(
            f"Most of its lines hold only one value, such as {quoted(min(lines, key=len))}. {fix}", "separator"
        )


def _cells(text: str, separator: str, width: int, example: list[str]) -> list[Cells]:
    options: dict[str, Any] = {"sep": r"\s+" if separator == " " else separator, "skipinitialspace": True}
    if separator == "::":  # pandas is fast only with a separator of one character
        text, separator, options = text.replace("::", "\x1f"), "\x1f", {"sep": "\x1f", "quoting": csv.QUOTE_NONE}
    # A first row of our own fixes the width, whatever the file's first line is, with one column to spare.
    data = (separator.join("x" * (width + 1)) + "\n" + text).encode(errors="replace")
    options |= {"header": None, "na_filter": False, "skip_blank_lines": False, "low_memory": width < 100}

    def read(as_bytes: list[int]) -> list[Cells]:
        types = dict.fromkeys(range(width + 1), object) | dict.fromkeys(as_bytes, f"S{_NUMBER_BYTES}")
        frame = pd.read_csv(io.BytesIO(data), dtype=types, **options)
        return [column.to_numpy(types[index])[1:] for index, column in frame.items()]

    try:  # times and scores are all different, and so costly as strings
        long = [at for at, cell in enumerate(example) if width < 9 and re.fullmatch(r"\d{9,13}|-?\d+\.\d{3,}", cell)]
        cells = read(long)
        return read([]) if any(np.strings.str_len(cells[at]).max() == _NUMBER_BYTES for at in long) else cells
    except pd.errors.ParserError as error:  # which counts our own first row
        if found := re.search(r"in line (\d+), saw", str(error)):
            line = next(islice(io.StringIO(text), int(found[1]) - 2, None), "").strip().replace("\x1f", "::")
            raise too_many_values(int(found[1]) - 1, line) from None
        if found := re.search(r"string starting at row (\d+)", str(error)):
            raise InputError(f"Line {found[1]} opens a quote that is never closed. Close it, or remove it.") from None
        raise InputError(f"The table cannot be parsed ({str(error).strip()}). Save it again as CSV.") from None


def too_many_values(line: int, values: str) -> InputError:
    fix = "If a value holds the separator, put quotes round it. If a column has no heading, give it one."
    return InputError(f"Line {line} has more values than the table has columns: {quoted(values)}. {fix}")
