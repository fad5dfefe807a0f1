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

# A whole line with no comma, such as "Bob Up 4", or whose only comma is in a number, such as "Ann Alien 3,5".
_NO_COMMA_BUT_A_DECIMAL = re.compile(
    r"""
    [^,]*               # text with no comma
    (
        [ ] -?\d+,\d+   # then perhaps a space and a number such as 3,5
        ([ ] [^,]*)?    # and after that number, perhaps a space and more text with no comma
    )?
    """,
    re.VERBOSE,
)


def detect(lines: list[str]) -> str:
    """Return the separator of these lines: "::", a tab, ";", ",", "|" or a space. The rules, in order:

    1. If every line has a tab, the tab wins.
    2. Otherwise the most used separator wins, among those that every line has. If none is on every line, all compete.
       A space does not compete, because spaces are common inside values, as in "Star Wars".
    3. A space replaces the winner if the winner is rare, or if it is a comma that only comes in numbers such as 3,5.
    """
    candidates = [separator for separator in SEPARATORS if separator != " "]
    on_every_line = [separator for separator in candidates if _is_on_every_line(separator, lines)]
    if "\t" in on_every_line:
        winner = "\t"
    elif on_every_line:
        winner = _most_used(on_every_line, lines)
    else:
        winner = _most_used(candidates, lines)

    is_rare = _count_uses(winner, lines) < len(lines) / 2  # less than one use for every two lines
    if is_rare or (winner == "," and _commas_are_decimal(lines)):
        return " "
    return winner


def _is_on_every_line(separator: str, lines: list[str]) -> bool:
    return all(separator in line for line in lines)


def _most_used(separators: list[str], lines: list[str]) -> str:
    """Return the separator that the lines use most. In a tie, the earliest in the list wins, so ";" beats ","."""
    uses = [_count_uses(separator, lines) for separator in separators]
    return separators[uses.index(max(uses))]


def _count_uses(separator: str, lines: list[str]) -> int:
    """Return how often the separator comes in the lines, counting at most two on each line.

    A rating needs only two. More must not help, or the commas in a long title could beat the real separator.
    """
    return sum(min(line.count(separator), SEPARATORS_IN_A_RATING) for line in lines)


def _commas_are_decimal(lines: list[str]) -> bool:
    """Return whether spaces separate the values, and the only commas are those in numbers such as 3,5."""
    lines_of_three_words = [line for line in lines if len(line.split()) >= VALUES_IN_A_RATING]
    most_have_three_words = len(lines_of_three_words) > len(lines) / 2
    if not most_have_three_words:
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
        fix = "Write a user, an item and a rating or score on each line, with commas between them."
        raise refuse(f"Most lines of the file hold only one value, such as {example}. {fix}", "separator")
