"""A pasted matrix, what each of its cells means, and the sizes that it may have."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from recsys_core import InputError, limits, notation
from recsys_core.messages import counted

ASKED = "?"  # marks a gap that is to be predicted
GAPS = ("", "-", "--", "_", ".", "·", "*", "X", "N/A", "#N/A", "NA", "NAN", "NONE", "NULL")
ADVICE = "Write a line for each user, such as Ann: 5, 3, ?"
Cell = float | str | None
Rows = list[list[str]]


@dataclass(frozen=True)
class PastedMatrix:
    rows: list[list[Cell]]
    users: list[str] = field(default_factory=list)  # empty if the text had no names
    items: list[str] = field(default_factory=list)
    remarks: tuple[str, ...] = ()  # what the reader should know about how it was read

    def turned(self) -> "PastedMatrix":
        """Return the matrix with its rows as columns."""
        return replace(self, rows=[list(column) for column in zip(*self.rows)], users=self.items, items=self.users)


def cell_of(text: str) -> Cell:
    """Return a typed or pasted cell as a rating, a gap, or the text itself."""
    rating = notation.number(text)
    if rating is not None:
        return rating
    tidied = notation.tidy(text)
    return None if tidied.upper() in GAPS else tidied


def is_word(text: str) -> bool:
    """Return whether a cell is neither a rating nor a sign for a gap."""
    cell = cell_of(text)
    return isinstance(cell, str) and cell != ASKED


def is_mostly_words(texts: Sequence[str]) -> bool:
    """Return whether these cells are names. One mistyped rating does not make them so."""
    filled = [text for text in texts if text]
    return 2 * len([text for text in filled if is_word(text)]) > len(filled)


def check_size(user_count: int, item_count: int) -> None:
    """Raise InputError if the lesson cannot hold a matrix of this size."""
    side = limits.NEIGHBOURS_SIDE
    if not user_count or not item_count:
        raise InputError("The matrix needs at least one user and one item.")
    if max(user_count, item_count) > side:
        size = f"{counted(user_count, 'user')} and {counted(item_count, 'item')}"
        raise InputError(
            f"The matrix would have {size}, which is above the limit of {side} of each. "
            "For a larger matrix, use the page Your data."
        )


def check_lengths(rows: Rows) -> None:
    """Raise InputError unless all the rows have the same number of cells, and at least one."""
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            counts = f"Row {number} has {counted(len(row), 'cell')}, but row 1 has {len(rows[0])}."
            raise InputError(f"{counts} Write - for each missing rating, so that every row has a cell for each item.")
    if not rows[0]:
        raise InputError(f"The text has no ratings. {ADVICE}")
