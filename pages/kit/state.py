"""What a reader has set up on a page. One class of fields drives the controls, the links and the saved files.

Names and meanings of fields are part of the link format: see "Changing the format" in docs/links.md.
"""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetCoreSchemaHandler, ValidationError, ValidationInfo

from recsys_core import limits
from recsys_core.messages import InputError, check_choice, check_number, quoted

Cells = tuple[tuple[Any, ...], ...]  # rows of text, numbers, and None for an empty cell


def typed(value: object) -> str:
    """As it stands in a box."""
    return "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)


@dataclass(frozen=True)
class Control:
    """How a field is shown, and what it may hold: a number from `low` to `high`, or one of `options`."""

    label: str
    low: float = 0
    high: float = 0
    step: float = 1
    empty: str = ""  # what None stands for, if it may be None
    options: Collection[Any] = ()  # a mapping gives them labels
    tip: str = ""

    def words(self, option: object) -> str:
        return str(self.options[option] if isinstance(self.options, Mapping) else option)

    def check(self, value: Any, about: ValidationInfo) -> Any:
        if self.options:
            check_choice(str(about.field_name), value, self.options)
        elif value is not None:
            check_number(str(about.field_name), value, self.low, self.high, whole=isinstance(value, int))
        return value


def number(
    label: str, default: float | None, low: float, high: float, step: float = 1, empty: str = "", tip: str = ""
) -> Any:
    return _field(default, Control(label, low, high, step, empty or "auto" * (default is None), tip=tip))


def choice(label: str, default: object, options: Collection[Any], tip: str = "") -> Any:
    return _field(default, Control(label, options=options, tip=tip))


def _field(default: object, control: Control) -> Any:
    field: Any = Field(default)
    field.metadata += [control, AfterValidator(control.check)]
    return field


def check_size(rows: int) -> None:
    if rows > limits.LESSON_ROWS:
        remedy = "Remove some, or upload them on the page Your data."
        raise InputError(f"The table has {rows:,} rows, past the limit of {limits.LESSON_ROWS}. {remedy}")


@dataclass(frozen=True)
class Table:
    """Marks Cells as text columns, then number columns. Any cell may be empty or text, so nothing typed is lost."""

    texts: tuple[str, ...]
    numbers: tuple[str, ...] = ("Predicted", "Actual")
    fixed: tuple[str, ...] = ()  # the rows' names, if rows cannot be added, removed or renamed
    whole: tuple[str, ...] = ()  # the columns of whole numbers that may run to thousands

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.texts, *self.numbers)

    def __get_pydantic_core_schema__(self, _: object, handler: GetCoreSchemaHandler) -> Any:
        of: Any = tuple  # a row's type has an entry for each column, which no type checker can follow
        row = of[*[str | None] * len(self.texts), *[float | str | None] * len(self.numbers)]
        return handler.generate_schema(Annotated[of[row, ...], AfterValidator(self.check)])

    def check(self, cells: Cells) -> Cells:
        check_size(len(cells))
        if self.fixed and tuple(row[0] for row in cells) != self.fixed:
            raise InputError(f"A table needs the rows {', '.join(self.fixed)}.")
        return cells


class State(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False, validate_default=True)
    kind: ClassVar[str]  # its name in links and files

    @classmethod
    def read(cls, values: object) -> Self:
        """From values that came from outside. A field that they lack takes its default."""
        try:
            return cls.model_validate_json(json.dumps(values))
        except ValidationError as refusal:
            error = refusal.errors()[0]
        name = error["loc"][0] if error["loc"] else "the example"
        if error["type"] == "extra_forbidden":
            raise InputError(f"This version has no setting called {quoted(name)}. Update RecSys Lab.")
        if error["type"] == "value_error":
            raise InputError(error["ctx"]["error"])
        if len(error["loc"]) > 1 and isinstance(table := cls.about(str(name)), Table):
            raise InputError(f"{name} is not a table with the columns {', '.join(table.columns)}.")
        raise InputError(f"Found {quoted(error['input'])} in {name}. {error['msg']}.")

    @classmethod
    def about(cls, name: str) -> Any:
        """The field's Control or Table, if it has one."""
        return next(iter(cls.model_fields[name].metadata), None)

    @classmethod
    def is_whole(cls, name: str) -> bool:
        return cls.model_fields[name].annotation in (int, int | None)

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def as_text(self, table: str) -> dict[str, list[str]]:
        """A table as it was typed, a column for each key."""
        rows = getattr(self, table)
        columns = {name: [typed(row[index]) for row in rows] for index, name in enumerate(self.about(table).columns)}
        return {name: cells for name, cells in columns.items() if any(cells)}


S = TypeVar("S", bound=State)
_DEFAULTS: dict[type[State], Any] = {}


def default(kind: type[S]) -> S:
    """Made once, since every visit starts from it and no state ever changes."""
    found: S = _DEFAULTS.get(kind) or _DEFAULTS.setdefault(kind, kind())
    return found
