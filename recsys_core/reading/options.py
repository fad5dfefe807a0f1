"""The switches with which a caller says how to read a table, in place of what the file reader would decide.

A switch is a keyword such as `separator` in `read_ratings("survey.csv", separator=";")`. `Options` holds them all.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from recsys_core.messages import InputError, check_choice, check_number, quoted

# The values that some switches can take, with the words that messages use for them.
LAYOUTS = {
    "long": "a row for each pair of a user and an item",
    "users-in-rows": "a matrix with a user in each row",
    "items-in-rows": "a matrix with an item in each row",
    "lists": "a list of items for each user",
    "item-lists": "a list of users for each item",
    "trec": "a TREC file (qrels or run)",
    "one-person": "one person's ratings",
}
ORDERS = ("highest-first", "lowest-first", "ranks", "rows")
REPEATS = ("last", "first", "mean", "sum")
SEPARATORS = {
    "::": "double colons",
    "\t": "tabs",
    ";": "semicolons",
    ",": "commas",
    "|": "vertical bars",
    " ": "spaces",
}

# Two families of layouts.
MATRICES = ("users-in-rows", "items-in-rows")
LISTS = ("lists", "item-lists")

# The switches of any table, those of ratings alone, and those of predictions alone.
OF_TABLES = ("member", "encoding", "separator", "header", "layout", "user", "item", "ignore", "ignore_rows", "unseen")
OF_RATINGS = ("rating", "likes", "scale", "zero_is_unseen", "repeats", "time")
OF_PREDICTIONS = ("score", "rank", "order", "model", "positions", "are_ratings")


@dataclass(frozen=True)
class Options:
    """The value of every switch. None means that the file reader decides. docs/files.md explains each in full.

    A column is given by its heading, or by its position from 0.
    """

    # How to get the table out of the file.
    member: str | None = None  # which file of an archive, or which sheet of a workbook
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None  # whether the first row holds headings
    layout: str | None = None

    # Which column holds what.
    user: str | int | None = None
    item: str | int | None = None
    rating: str | int | None = None
    score: str | int | None = None
    rank: str | int | None = None
    time: str | int | None = None

    # What to leave out.
    ignore: Sequence[str | int] | None = None  # columns
    ignore_rows: Sequence[str] | None = None  # rows of a matrix, by name
    unseen: Sequence[str | float] | None = None  # texts or numbers that mean "no value"
    zero_is_unseen: bool | None = None

    # What ratings mean.
    likes: bool = False  # whether a user and an item with no rating count as a rating of 1
    repeats: str | None = None  # which value counts if a user rated an item twice
    scale: tuple[float, float] | None = None  # the lowest and the highest possible rating
    threshold: float | None = None  # the lowest rating that makes an item relevant

    # What predictions mean.
    order: str | None = None  # what puts an item first in a user's list
    model: str | None = None  # whose rows to read, if the table holds those of several models
    positions: Sequence[str] | None = None  # "user" or "item" or both, if those ids count from 0 and need 1 added
    are_ratings: bool | None = None  # whether the scores are predicted ratings

    def __post_init__(self) -> None:
        """Raise InputError if a switch has a value that it cannot take."""
        check_choice("layout", self.layout, (None, *LAYOUTS))
        check_choice("separator", self.separator, (None, *SEPARATORS))
        check_choice("order", self.order, (None, *ORDERS))
        check_choice("repeats", self.repeats, (None, *REPEATS))
        for name in ("header", "zero_is_unseen", "likes", "are_ratings"):
            check_choice(name, getattr(self, name), (None, True, False))
        for name in ("ignore", "ignore_rows", "unseen", "scale", "positions"):
            _check_list(name, getattr(self, name))
        for noun in self.positions or ():
            check_choice("An entry of positions", noun, ("user", "item"))
        if self.threshold is not None:
            check_number("threshold", self.threshold)
        if self.scale is not None:
            _check_scale(self.scale)


def _check_list(name: str, value: object) -> None:
    if value is not None and not isinstance(value, list | tuple):
        raise InputError(f"{name} is {quoted(value)}, which is not a list. Give a list, in square brackets.")


def _check_scale(scale: Sequence[float]) -> None:
    for end in scale:
        check_number("An end of the scale", end)
    has_two_ends = len(scale) == 2
    if not has_two_ends or scale[0] >= scale[1]:
        raise InputError(
            f"The scale is {quoted(scale)}. Give two numbers: the lowest rating, and then the highest rating."
        )


def check_switches(given: Iterable[str], known: Collection[str]) -> None:
    """Raise InputError if one of the given names is not a known switch."""
    if unknown := sorted(set(given) - set(known)):
        raise InputError(f"There is no keyword argument {unknown[0]!r}. Use one of: {', '.join(known)}.")
