"""The switches that settle how a table is read."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from recsys_core.messages import InputError, check_choice, check_number, quoted

LAYOUTS = {
    "long": "a row for each user and item",
    "users-in-rows": "a matrix with a user in each row",
    "items-in-rows": "a matrix with an item in each row",
    "lists": "a list for each user",
    "item-lists": "a list for each item",
    "trec": "TREC's qrels or run",
    "one-person": "one person's ratings",
}
MATRICES = ("users-in-rows", "items-in-rows")
LISTS = ("lists", "item-lists")
ORDERS = ("highest-first", "lowest-first", "ranks", "rows")
REPEATS = ("last", "first", "mean", "sum")
SEPARATORS = {"::": "double colons", "\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}

# The switches of any table, those of ratings alone, and those of predictions alone.
OF_TABLES = ("member", "encoding", "separator", "header", "layout", "user", "item", "ignore", "ignore_rows", "unseen")
OF_RATINGS = ("rating", "likes", "scale", "zero_is_unseen", "repeats", "time")
OF_PREDICTIONS = ("score", "rank", "order", "model", "positions", "are_ratings")


@dataclass(frozen=True)
class Options:
    """None means that the table decides. A column is a heading, or a position from 0. docs/files.md explains each."""

    member: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None
    layout: str | None = None
    user: str | int | None = None
    item: str | int | None = None
    rating: str | int | None = None
    score: str | int | None = None
    rank: str | int | None = None
    time: str | int | None = None
    ignore: Sequence[str | int] | None = None
    ignore_rows: Sequence[str] | None = None
    unseen: Sequence[str | float] | None = None
    zero_is_unseen: bool | None = None
    likes: bool = False
    repeats: str | None = None
    scale: tuple[float, float] | None = None
    threshold: float | None = None
    order: str | None = None
    model: str | None = None
    positions: Sequence[str] | None = None
    are_ratings: bool | None = None

    def __post_init__(self) -> None:
        flags = dict.fromkeys(("header", "zero_is_unseen", "likes", "are_ratings"), (True, False))
        named = {"layout": LAYOUTS, "separator": SEPARATORS, "order": ORDERS, "repeats": REPEATS}
        for name, choices in (named | flags).items():
            check_choice(name, getattr(self, name), (None, *choices))
        for name in ("ignore", "ignore_rows", "unseen", "scale", "positions"):
            if not isinstance(getattr(self, name), list | tuple | None):
                raise InputError(f"{name} is {quoted(getattr(self, name))}. Give a list.")
        for noun in self.positions or ():
            check_choice("An entry of positions", noun, ("user", "item"))
        if self.threshold is not None:
            check_number("threshold", self.threshold)
        if self.scale is not None:
            _check_scale(self.scale)


def _check_scale(scale: Sequence[float]) -> None:
    for end in scale:
        check_number("An end of the scale", end)
    if len(scale) != 2 or scale[0] >= scale[1]:
        raise InputError(f"The scale is {quoted(scale)}. Give its lowest rating, and then its highest.")


def check_switches(given: Iterable[str], known: Collection[str]) -> None:
    if unknown := sorted(set(given) - set(known)):
        raise InputError(f"There is no switch {unknown[0]!r}. Use: {', '.join(known)}.")
