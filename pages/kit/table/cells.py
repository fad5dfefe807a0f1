"""A table's cells as they are typed: each row's identity, what each cell means, and what is wrong with one."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from pages.kit.state import Cells
from recsys_core import notation
from recsys_core.data import Scale
from recsys_core.messages import InputError, Note, quoted

UNRATED = notation.UNRATED  # in place of an actual rating
BENEATH = "-"  # in place of a prediction: the item was never recommended
MOST_ROWS_NAMED = 8  # in one message

# What to suggest besides a number, by the sign that a column allows.
_OTHER_CHOICE = {
    "": "",
    UNRATED: f", or {UNRATED} for not rated. For a whole list, press Paste a list",
    BENEATH: f", or {BENEATH} for not recommended",
}


class Line(tuple[Any, ...]):
    """A row of cells with an id, by which the browser names it whatever happens to the other rows.

    It is a tuple, and the id plays no part in comparing two. No link holds the id.
    """

    id: str

    def __new__(cls, cells: Iterable[Any], id: str = "") -> Self:
        # A tuple cannot change once it is made, so its cells are given in __new__ and not in __init__.
        line = super().__new__(cls, cells)
        line.id = id
        return line

    def with_cell(self, column: int, cell: object) -> "Line":
        """Return a copy, with the same id, in which one cell is changed."""
        cells = list(self)
        cells[column] = cell
        return Line(cells, self.id)


def new_id() -> str:
    return f"n{secrets.token_hex(6)}"


def lines(cells: Cells) -> list[Line]:
    """Return the rows with their ids. In a table that has not been edited yet, a row's id is its place."""
    return [row if isinstance(row, Line) else Line(row, str(place)) for place, row in enumerate(cells)]


def read(text: str, wants_number: bool) -> float | str | None:
    """Return the cell for a typed text, with None for an empty one. A mistyped number is kept, to be put right."""
    if not wants_number:
        return text.strip() or None
    number = notation.number(text)
    if number is not None:
        return number
    return notation.tidy(text) or None


def is_number(cell: object) -> bool:
    return isinstance(cell, int | float)


def is_filled(row: Sequence[Any]) -> bool:
    """Return whether a row has both its prediction and its rating, which are its last two cells."""
    return None not in row[-2:]


def fault(cell: object, scale: Scale | None = None, allowed_sign: str = "") -> str:
    """Return what is wrong with a cell of numbers, to complete "Row 3 ...", or "" if nothing is.

    Give a `scale` only for a rating, since a prediction may lie outside it.
    """
    if isinstance(cell, str) and cell != allowed_sign:
        return f"has {quoted(cell)}, which is not a number. Type one such as 3.5{_OTHER_CHOICE[allowed_sign]}."
    if scale and isinstance(cell, int | float) and not scale.low <= cell <= scale.high:
        return f"has the rating {cell:.12g}, outside the scale of {scale}. Change the rating, or the scale."
    return ""


def refuse_faults(row_name: str, faults: Mapping[int, str]) -> None:
    """Raise InputError for the first of a row's faults, if it has any."""
    if faults:
        first = next(iter(faults.values()))  # the first value in the dictionary
        raise InputError(f"{row_name} {first}")


def rows_named(numbers: Sequence[int]) -> str:
    """Return words such as "Row 3" or "Rows 1, 2"."""
    if len(numbers) == 1:
        return f"Row {numbers[0]}"
    listed = ", ".join(str(number) for number in numbers[:MOST_ROWS_NAMED])
    if len(numbers) > MOST_ROWS_NAMED:
        listed += " and more"
    return f"Rows {listed}"


def left_out(numbers: Sequence[int], where: str = "", advice: str = "") -> list[Note]:
    """Return a note that the rows with these numbers are not complete, if there are any."""
    if not numbers:
        return []
    verb = "are" if len(numbers) > 1 else "is"
    return [Note(f"{rows_named(numbers)}{where} {verb} not complete yet, and {verb} left out.{advice}")]


def numbered(noun: str, predicted: Sequence[float], actual: Sequence[float]) -> Cells:
    """Return a table of these two columns, with rows named "User 1", "User 2" and so on."""
    return tuple((f"{noun} {number}", *pair) for number, pair in enumerate(zip(predicted, actual), 1))


def next_name(noun: str, taken: Sequence[object]) -> str:
    """Return a name such as "Item 6" for a new row, which is not among those taken."""
    number = len(taken) + 1
    while f"{noun} {number}" in taken:
        number += 1
    return f"{noun} {number}"
