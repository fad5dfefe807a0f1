"""Small facts about rows of text cells, which help to find where a table starts and whether it has headings."""

from collections.abc import Iterable

from recsys_core.reading.values import number

TextRow = list[str]  # trimmed cells, with "" for an empty one

MIN_BANNER_SPAN = 3  # the empty first cell, and the word twice


def span(row: TextRow) -> int:
    """Return the length of a row without the empty cells at its end. For ["a", "", "b", ""] that is 3."""
    length = len(row)
    while length > 0 and not row[length - 1]:
        length -= 1
    return length


def numbers_in(cells: Iterable[str]) -> list[float]:
    """Return the numbers in those cells that hold one."""
    parsed = [number(cell) for cell in cells]
    return [value for value in parsed if value is not None]


def first_column_repeats(rows: list[TextRow]) -> bool:
    """Return whether two rows start with the same cell, as they do if each row is one rating by a user."""
    return len({row[0] for row in rows}) < len(rows)


def is_banner(row: TextRow) -> bool:
    """Return whether the row repeats one word over every column but the first, as in ["", "rating", "rating"].

    pandas writes such a row above the real headings of a pivot table.
    """
    length = span(row)
    if row[0] or length < MIN_BANNER_SPAN:
        return False
    is_one_text = len(set(row[1:length])) == 1
    return is_one_text and number(row[1]) is None
