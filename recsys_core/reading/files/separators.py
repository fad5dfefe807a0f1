"""Working out which separator stands between the values of a text file: commas, tabs, spaces and so on.

For example:

    detect(["user;item;rating", "Ann;Alien;3,5"]) == ";"
"""

import re

from recsys_core.messages import quoted
from recsys_core.reading.options import SEPARATORS
from recsys_core.reading.questions import refuse

VALUES_IN_A_RATING = 3  # a user, an item and the rating itself
SEPARATORS_IN_A_RATING = VALUES_IN_A_RATING - 1

_NO_COMMA_BUT_A_DECIMAL = re.compile(r"[^,]*( -?\d+,\d+( [^,]*)?)?")  # "Ann Alien 3,5" or "Bob Up 4"


def detect(lines: list[str]) -> str:
    """Return the separator that gives the most lines three values or more.

    Spaces are common inside values, as in "Star Wars". So they are chosen only if no other separator fits.
    """
    candidates = [separator for separator in SEPARATORS if separator != " "]
    on_every_line = [separator for separator in candidates if all(separator in line for line in lines)]
    if "\t" in on_every_line:
        best = "\t"
    else:
        best = max(on_every_line or candidates, key=lambda separator: _count_uses(separator, lines))

    is_rare = _count_uses(best, lines) < len(lines) / 2
    if is_rare or (best == "," and _commas_are_decimal(lines)):
        return " "
    return best


def _count_uses(separator: str, lines: list[str]) -> int:
    """Return how often the separator comes in the lines. On one line, it counts only as often as a rating needs."""
    return sum(min(line.count(separator), SEPARATORS_IN_A_RATING) for line in lines)


def _commas_are_decimal(lines: list[str]) -> bool:
    """Return whether spaces separate the values, and the only commas are those in numbers such as 3,5."""
    with_spaces = [line for line in lines if len(line.split()) >= VALUES_IN_A_RATING]
    if len(with_spaces) <= len(lines) / 2:
        return False
    return all(_NO_COMMA_BUT_A_DECIMAL.fullmatch(line) for line in lines)


def split_line(line: str, separator: str) -> list[str]:
    """Return the values on a line. If the separator is a space, any run of white space counts as one."""
    return line.split() if separator == " " else line.split(separator)


def refuse_single_column(lines: list[str]) -> None:
    """Raise an error if most of the lines hold only one word."""
    single_words = [line for line in lines if len(line.split()) == 1]
    if len(single_words) > len(lines) / 2:
        example = quoted(min(lines, key=len))
        fix = "Write a user, an item and a value on each line, with commas between them."
        raise refuse(f"Most of its lines hold only one value, such as {example}. {fix}", "separator")
