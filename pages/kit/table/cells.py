"""A table's cells as they are typed: each row's identity, what each cell means, and what is wrong with one."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any, Self

from pages.kit.state import Cells
from recsys_core import notation
from recsys_core.data import Scale
from recsys_core.messages import Note, quoted

UNRATED = notation.UNRATED  # as an actual rating
BENEATH = "-"  # as a prediction: the item was never recommended
OR = {
    "": "",
    UNRATED: f", or {UNRATED} for not rated. For a whole list, press Paste a list",
    BENEATH: f", or {BENEATH} for never recommended",
}


class Line(tuple[Any, ...]):
    """A row with an id, by which the browser names it whatever happens to the others. No link holds the id."""

    id: str

    def __new__(cls, cells: Iterable[Any], id: str = "") -> Self:
        line = super().__new__(cls, cells)
        line.id = id
        return line

    def having(self, column: int, cell: object) -> "Line":
        return Line((*self[:column], cell, *self[column + 1 :]), self.id)


def new_id() -> str:
    return f"n{secrets.token_hex(6)}"


def lines(cells: Cells) -> list[Line]:
    """The rows of a table that has not been edited yet go by their places."""
    return [row if isinstance(row, Line) else Line(row, str(place)) for place, row in enumerate(cells)]


def read(text: str, is_number: bool) -> float | str | None:
    """Text that is no number is kept, to be put right."""
    if not is_number:
        return text.strip() or None
    number = notation.number(text)
    return number if number is not None else notation.tidy(text) or None


def is_number(cell: object) -> bool:
    return isinstance(cell, int | float)


def is_filled(row: Sequence[Any]) -> bool:
    """Whether it has both its prediction and its rating, which end every row that has them."""
    return None not in row[-2:]


def fault(cell: object, scale: Scale | None = None, allowed: str = "") -> str:
    """Completes "Row 3 ...", or is empty. Only a rating has a `scale`."""
    if isinstance(cell, str):
        return (
            "" if cell == allowed else f"has {quoted(cell)}, which is not a number. Type one such as 3.5{OR[allowed]}."
        )
    if scale and isinstance(cell, int | float) and not scale.low <= cell <= scale.high:
        return f"has the rating {cell:.12g}, outside the scale of {scale}. Change the rating, or the scale."
    return ""


def rows_named(numbers: Sequence[int], where: str = "") -> str:
    listed = ", ".join(map(str, numbers[:8])) + " and more" * (len(numbers) > 8)
    return f"Row{'s' * (len(numbers) > 1)} {listed}{where}"


def left_out(numbers: Sequence[int], where: str = "", advice: str = "") -> list[Note]:
    verb = "are" if len(numbers) > 1 else "is"
    return [Note(f"{rows_named(numbers, where)} {verb} not complete yet, and {verb} left out.{advice}")] * bool(numbers)


def numbered(noun: str, predicted: Sequence[float], actual: Sequence[float]) -> Cells:
    return tuple((f"{noun} {i}", p, r) for i, (p, r) in enumerate(zip(predicted, actual), 1))


def next_name(noun: str, taken: Iterable[object]) -> str:
    names = list(taken)
    return next(name for n in range(len(names) + 1, 2 * len(names) + 3) if (name := f"{noun} {n}") not in names)
