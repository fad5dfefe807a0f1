"""The switches that override the reader's guesses."""

from collections.abc import Sequence
from dataclasses import dataclass

from recsys_core.messages import InputError, check_choice, check_number, shown

Column = str | int  # a heading, or a position from 0

LAYOUTS = ("long", "users-in-rows", "items-in-rows")
SEPARATORS = {"::": "double colons", "\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}


@dataclass(frozen=True)
class Options:
    """None means guess. docs/files.md explains each."""

    member: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None
    layout: str | None = None
    user: Column | None = None
    item: Column | None = None
    rating: Column | None = None
    ignore: Sequence[Column] | None = None
    unseen: Sequence[str] | None = None
    zero_is_unseen: bool | None = None
    likes: bool = False
    scale: tuple[float, float] | None = None
    time: Column | None = None

    def __post_init__(self) -> None:
        check_choice("layout", self.layout, (None, *LAYOUTS))
        check_choice("separator", self.separator, (None, *SEPARATORS))
        for name in ("header", "zero_is_unseen", "likes"):
            check_choice(name, getattr(self, name), (None, True, False))
        for name in ("ignore", "unseen", "scale"):
            if not isinstance(getattr(self, name), list | tuple | None):
                raise InputError(f"{name} is {shown(getattr(self, name))}. Give a list.")
        if self.scale is not None:
            if len(self.scale) != 2:
                raise InputError(f"scale is {shown(self.scale)}. Give (lowest, highest).")
            for end in self.scale:
                check_number("An end of the scale", end)
