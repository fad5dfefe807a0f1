"""The switches that settle how a table is read."""

from collections.abc import Sequence
from dataclasses import dataclass

from recsys_core.messages import InputError, check_choice, check_number, shown

LAYOUTS = {
    "long": "a row for each user and item",
    "users-in-rows": "a matrix with a user in each row",
    "items-in-rows": "a matrix with an item in each row",
    "lists": "a list for each user",
    "trec": "TREC's qrels or run",
    "one-person": "one person's ratings",
}
ORDERS = ("highest-first", "lowest-first", "rows")
SEPARATORS = {"::": "double colons", "\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}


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
    unseen: Sequence[str] | None = None
    zero_is_unseen: bool | None = None
    likes: bool = False
    scale: tuple[float, float] | None = None
    order: str | None = None
    model: str | None = None

    def __post_init__(self) -> None:
        flags = dict.fromkeys(("header", "zero_is_unseen", "likes"), (True, False))
        for name, choices in {"layout": LAYOUTS, "separator": SEPARATORS, "order": ORDERS, **flags}.items():
            check_choice(name, getattr(self, name), (None, *choices))
        for name in ("ignore", "unseen", "scale"):
            if not isinstance(getattr(self, name), list | tuple | None):
                raise InputError(f"{name} is {shown(getattr(self, name))}. Give a list.")
        if self.scale is not None and len(self.scale) != 2:
            raise InputError(f"scale is {shown(self.scale)}. Give (lowest, highest).")
        for end in self.scale or ():
            check_number("An end of the scale", end)
