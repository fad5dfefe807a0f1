"""Finding the table among the cells of a text file or a sheet: where it starts, and whether it has headings."""

from collections.abc import Callable

import numpy as np

from recsys_core.data.reading.headings import names, roles
from recsys_core.data.reading.options import Options
from recsys_core.data.reading.table import HEAD_ROWS, Table, table_of
from recsys_core.data.reading.text import too_many_values
from recsys_core.data.reading.values import Cells, as_text, is_gap, number
from recsys_core.messages import InputError, counted, shown

_CORNERS = ("user", "item", "name", "time", "aside")


def locate(columns: list[Cells], line: Callable[[int], int], options: Options, notes: list[str]) -> Table:
    empty = np.arange(len(columns[0]))  # a spreadsheet can leave a million such rows
    for column in columns:
        empty = empty[~column[empty].astype(bool)]
    kept = np.delete(np.arange(len(columns[0])), empty)
    head = [[as_text(cell).strip() for cell in row] for row in zip(*(column[kept[:HEAD_ROWS]] for column in columns))]
    if not any(map(any, head)):
        raise InputError("The file holds no values. Export it again, with at least one row.")
    if start := _start(head, kept[:HEAD_ROWS].tolist()):
        first = " ".join(filter(None, head[0]))
        notes.append(f"Skipped {counted(start, 'line')} above the table, starting with {shown(first)}.")
    margin = next(at for at, column in enumerate(zip(*head[start:])) if any(column))
    columns, rows = columns[margin:], [row[margin:] for row in head[start:]]
    has_header = _is_header(rows[0], rows[1:]) if options.header is None else options.header
    if options.header is None and not roles(rows[0]):
        taken = "headings" if has_header else "data"
        notes.append(f"Line {line(kept[start])} is taken as {taken}. Set header to change that.")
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
        used += [at] * bool(is_filled or heads[at])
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
    if roles(first) or names(first[0], *_CORNERS):
        return True
    cells = [cell for cell in first if not is_gap(cell)]
    if len(cells) > 2 and cells == list(map(str, range(len(cells)))):  # what pandas calls unnamed columns
        return bool(body) and (len(cells) > 3 or all(row[0] != "0" for row in body) or not first[0])
    if not first[0] and body and all(row[0] for row in body):
        return len(set(cells)) == len(cells)
    if any(first[0] == row[0] for row in body):
        return False
    below = [[value for cell in column if (value := number(cell)) is not None] for column in list(zip(*body[:20]))[:40]]
    if not (numbers := sorted(value for cell in cells if (value := number(cell)) is not None)):
        return any(below)
    # Some headings are numbers: a film called 1917, ids in a rising row, or ids that no rating below comes near.
    words = sum(number(cell) is None and not is_gap(cell) and bool(under) for cell, under in zip(first, below))
    top = max((value for under in below[1:] for value in under), default=np.inf)
    are_ids = len(set(cells)) == len(cells) > 2 and any(top <= end < numbers[-2:][0] for end in (10, 100))
    return words > 1 or are_ids or (len(numbers) > 3 - words and _rises(first) and not any(map(_rises, body[:9])))


def _rises(row: list[str]) -> bool:
    found = [int(cell) for cell in row[1 : _span(row)] if cell.isdecimal() and len(cell) < 10]
    return (
        len(found) == _span(row) - 1 > 2 and found == sorted(set(found)) and (len(found) > 4 or found[-1] <= len(found))
    )


def _lacks_corner(heads: list[str], body: list[list[str]]) -> bool:
    """R writes a name before each row, and no heading for it."""
    longer = sum(_span(row) == _span(heads) + 1 for row in body)
    return (
        bool(heads[0] and body)
        and not _repeats(body)
        and longer >= (len(body) if names(heads[0], *_CORNERS) else min(2, len(body)))
    )
