"""What the core tells its callers: notes on a result, progress, and the exception for bad input with its checks."""

import math
import sys
from collections.abc import Collection, Generator, Sequence
from dataclasses import dataclass
from enum import Enum
from numbers import Integral, Real
from typing import Any, Self, TypeVar


class Level(Enum):
    INFO = "info"
    WARNING = "warning"  # a fact that the reader should not miss


class Note(str):
    """A sentence with a level. It is a string, so that a program can print, join and search notes."""

    level: Level

    def __new__(cls, sentence: str, level: Level = Level.INFO) -> Self:
        note = super().__new__(cls, sentence)
        note.level = level
        return note


@dataclass(frozen=True)
class Progress:
    share: float
    doing: str


# Long work is a generator. Each yield is a pause, at which other work can take a turn.
Result = TypeVar("Result")
Steps = Generator[Progress | None, None, Result]


def finish(steps: Steps[Result]) -> Result:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the fix."""


class LimitError(InputError):
    """A metric that would cost too much on this input. The others can still be reported."""


def quoted(value: object) -> str:
    """A user's value, quoted and cut to a length that suits a message."""
    try:
        text = repr(str(value)) if isinstance(value, str) else str(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"
    return text if len(text) <= 60 else text[:57] + "..."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def in_a_list(names: Sequence[str], last_joined_by: str = "and") -> str:
    """Return the names as a sentence lists them: "MAE, RMSE and AUC"."""
    return f" {last_joined_by} ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def check_choice(name: str, value: object, options: Collection[object]) -> None:
    if not any(isinstance(value, type(option)) and value == option for option in options):
        raise InputError(f"{name} is {quoted(value)}. Use one of: {', '.join(map(repr, options))}.")


def check_number(name: str, value: Any, low: float = -math.inf, high: float = math.inf, *, whole: bool = False) -> None:
    is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if is_number and abs(value) <= sys.float_info.max and low <= value <= high:
        return
    wanted = "a whole number" if whole else "a finite number"
    if high < math.inf:
        wanted += f" from {low:,.12g} to {high:,.12g}"
    elif low > -math.inf:
        wanted += f" of at least {low:,.12g}"
    raise InputError(f"{name} is {quoted(value)}. Use {wanted}.")
