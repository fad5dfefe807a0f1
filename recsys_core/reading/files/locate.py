"""Finding the table among the cells of a text file or a sheet: where it starts, and whether it has headings."""

from collections.abc import Callable, Iterable

import numpy as np

from recsys_core.data.ids import as_text
from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading.files.text import too_many_values
from recsys_core.reading.headings import names, roles
from recsys_core.reading.options import Options
from recsys_core.reading.table import HEAD_ROWS, MAX_MARKS, MAX_STARS, RawTable, table_of
from recsys_core.reading.values import Cells, is_gap, is_word, number

_CORNERS = ("user", "item", "name", "time", "aside")
LONG_RUN = 6  # nobody rates this many items 1, 2, 3 and so on, in that order


def locate(columns: list[Cells], line: Callable[[int], int], options: Options, notes: list[str]) -> RawTable:
    empty = np.arange(len(columns[0]))  # a spreadsheet can leave a million such rows
    for column in columns:
        empty = empty[~column[empty].astype(bool)]
    kept = np.delete(np.arange(len(columns[0])), empty)
    head = [[as_text(cell).strip() for cell in row] for row in zip(*(column[kept[:HEAD_ROWS]] for column in columns))]
    if not any(map(any, head)):
        raise InputError("The file holds no values. Export it again, with at least one row.")
    if start := _start(head, kept[:HEAD_ROWS].tolist()):
        first = " ".join(filter(None, head[0]))
        notes.append(f"Skipped {counted(start, 'line')} above the table, starting with {quoted(first)}.")
    margin = next(at for at, column in enumerate(zip(*head[start:])) if any(column))
    columns, rows = columns[margin:], [row[margin:] for row in head[start:]]
    has_header = _is_header(rows[0], rows[1:]) if options.header is None else options.header
    if options.header is None and not roles(rows[0]):
        taken = "headings" if has_header else "data"
        notes.append(f"Line {line(kept[start])} is taken as {taken}.")
    heads, body = (rows[0], rows[1:]) if has_header else ([""] * len(rows[0]), rows)
    if start and has_header and len(body) > 1 and _span(body[0]) == 1 and _is_banner(head[start - 1][margin:]):
        heads[0] = body.pop(0)[0]  # pandas names a pivot's rows on a line of its own
    elif has_header and _lacks_corner(heads, body):
        heads = ["", *heads[:-1]]
        notes.append("The header is one short, so the first column is taken to name the rows.")
    if not body:
        raise InputError("The file has headings but no rows below them. Export it again, with its rows.")
    kept = kept[len(head) - len(body) :]
    below = [column[kept] if len(empty) else column[kept[0] :] for column in columns]
    width, used = _width(heads, body, options), []
    for at, column in enumerate(below):
        is_filled = any(row[at] for row in body) or any(as_text(cell).strip() for cell in column[column.astype(bool)])
        if is_filled and at >= (width or len(below)):  # which is nearly always half of a split cell
            row = kept[np.argmax(column.astype(bool))]
            raise too_many_values(line(row), ", ".join(filter(None, (as_text(each[row]) for each in columns))))
        if is_filled or heads[at]:
            used.append(at)
    used = used if width else list(range(used[-1] + 1))
    return table_of((below[at] for at in used), [heads[at] for at in used], lambda row: f"Line {line(kept[row])}")


def _width(heads: list[str], body: list[list[str]], options: Options) -> int | None:
    """None for a matrix without headings, whose columns are known by their place even if they are empty."""
    spans = list(map(_span, body))
    if any(heads):
        width = _span(heads) if roles(heads) or _span(heads) > 2 or _repeats(body) else max(spans)
    elif options.layout in (None, "long") and max(spans) <= 5 and _repeats(body):
        width = max(set(spans), key=spans.count)
    else:
        return None
    while width < len(heads) and len(body) > 1 and all(row[width] for row in body) and not roles(heads):
        width += 1  # a column with no heading that is filled throughout is just that
    return width


def _span(row: list[str]) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell), default=0)


def _repeats(body: list[list[str]]) -> bool:
    return len({row[0] for row in body}) < len(body)


def _is_banner(row: list[str]) -> bool:
    """One word over every column but the first."""
    return not row[0] and len(set(row[1 : _span(row)])) == 1 < _span(row) - 1 and number(row[1]) is None


def _start(head: list[list[str]], places: list[int]) -> int:
    """Titles, comments and export details come first. They are shorter than the table's first row."""
    if (named := next((at for at, row in enumerate(head[:30]) if roles(row)), None)) is not None:
        return named
    filled = [0 if _is_banner(row) else sum(map(bool, row)) for row in head]
    full = sorted(filled)[-2] if len(filled) > 3 else max(filled)
    first_full = next(at for at, count in enumerate(filled) if count >= full)
    for at, row in enumerate(head[:first_full]):
        is_data = filled[at] > 1 and any(number(cell) is not None for cell in row[1:])
        is_short_header = filled[at] == full - 1 > 1 and (at == first_full - 1 or not row[0])
        if (is_data or is_short_header) and places[first_full] - places[at] == first_full - at:  # with no blank line
            return at
    return next(at for at in range(first_full, -1, -1) if any(head[at]) or not at)


def _is_header(first: list[str], body: list[list[str]]) -> bool:
    """Return whether the first row holds headings. The first rule that applies decides."""
    cells = [cell for cell in first if not is_gap(cell)]
    if roles(first) or names(first[0], *_CORNERS):
        return True
    if len(cells) > 2 and _counts_from(0, cells):  # what pandas calls unnamed columns
        return bool(body) and (len(cells) > 3 or all(row[0] != "0" for row in body) or not first[0])
    if len(cells) >= LONG_RUN and _counts_from(1, cells):
        return True
    if not first[0] and body and all(row[0] for row in body):  # a matrix's empty corner
        return len(set(cells)) == len(cells) or all(number(cell) is None for cell in cells)
    if any(first[0] == row[0] for row in body):  # a user who comes again
        return False
    return _is_unlike_the_body(first, cells, body)


def _counts_from(start: int, cells: list[str]) -> bool:
    return cells == [str(start + step) for step in range(len(cells))]


def _is_unlike_the_body(first: list[str], cells: list[str], body: list[list[str]]) -> bool:
    """Return whether the first row differs in kind from the rows below it. `cells` are those that it fills."""
    below = [_numbers(column) for column in list(zip(*body[:20]))[:40]]
    numbers = sorted(_numbers(cells))
    if not numbers:
        return any(below)
    # Some headings are numbers: a film called 1917, ids that no rating below comes near, or ids in a rising row.
    words_above_numbers = sum(is_word(cell) and bool(under) for cell, under in zip(first, below))
    top = max((value for under in below[1:] for value in under), default=np.inf)
    second_largest = numbers[-2:][0]
    are_too_large = any(top <= end < second_largest for end in (MAX_STARS, MAX_MARKS))
    are_ids = len(set(cells)) == len(cells) > 2 and are_too_large
    rises_alone = len(numbers) + words_above_numbers > 3 and _rises(first) and not any(map(_rises, body[:9]))
    return words_above_numbers > 1 or are_ids or rises_alone


def _numbers(cells: Iterable[str]) -> list[float]:
    return [value for cell in cells if (value := number(cell)) is not None]


def _rises(row: list[str]) -> bool:
    """Return whether whole numbers rise after the first cell: five or more of them, or else 1, 2, 3."""
    found = [int(cell) for cell in row[1 : _span(row)] if cell.isdecimal() and len(cell) < 10]
    fill_the_row = len(found) == _span(row) - 1 > 2
    return fill_the_row and found == sorted(set(found)) and (len(found) > 4 or found[-1] <= len(found))


def _lacks_corner(heads: list[str], body: list[list[str]]) -> bool:
    """R writes a name before each row, and no heading for it."""
    longer = sum(_span(row) == _span(heads) + 1 for row in body)
    return (
        bool(heads[0] and body)
        and not _repeats(body)
        and longer >= (len(body) if names(heads[0], *_CORNERS) else min(2, len(body)))
    )
