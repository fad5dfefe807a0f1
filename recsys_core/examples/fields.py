"""The types of field that an example is made of. Each knows its default and checks a value from outside."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from recsys_core import limits
from recsys_core.errors import InputError, check_choice, check_number, shown

Cells = list[list[Any]]  # rows of text, numbers, and None for an empty cell


@dataclass(frozen=True)
class Number:
    default: float | None
    low: float
    high: float
    whole: bool = False
    optional: bool = False

    def checked(self, name: str, value: Any) -> float | None:
        if value is None and self.optional:
            return None
        check_number(name, value, self.low, self.high, whole=self.whole)
        return int(value) if self.whole else float(value)


@dataclass(frozen=True)
class Choice:
    default: Any
    options: Sequence[Any]

    def checked(self, name: str, value: Any) -> Any:
        check_choice(name, value, self.options)
        return value


@dataclass(frozen=True)
class Table:
    """Text columns, then number columns. Any cell may be empty, so that a half-typed row survives in a link."""

    texts: tuple[str, ...]
    numbers: tuple[str, ...]
    default: Cells
    fixed: bool = False  # rows cannot be added or removed, and their names are not edited

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.texts, *self.numbers)

    def checked(self, name: str, value: Any) -> Cells:
        if not isinstance(value, list) or any(not isinstance(r, list) or len(r) != len(self.columns) for r in value):
            raise InputError(f"{name} is not a table with the columns {', '.join(self.columns)}.")
        check_rows(value)
        if self.fixed and [row[0] for row in value] != [row[0] for row in self.default]:
            raise InputError(f"{name} needs the rows {', '.join(row[0] for row in self.default)}.")
        for row in value:
            for column, cell in zip(self.columns, row):
                if cell is not None and column in self.numbers:
                    check_number(column, cell)
                elif cell is not None and not (isinstance(cell, str) and _is_text(cell)):
                    raise InputError(f"{column} is {shown(cell)}. Use text.")
        return [[float(cell) if isinstance(cell, int) else cell for cell in row] for row in value]


Field = Number | Choice | Table


def check_rows(rows: Cells) -> None:
    if len(rows) > limits.LESSON_ROWS:
        raise InputError(
            f"The table has {len(rows):,} rows, past the limit of {limits.LESSON_ROWS}. "
            "Remove some, or upload them on the page Your data."
        )


def _is_text(cell: str) -> bool:
    return not any("\ud800" <= character <= "\udfff" for character in cell)
