"""A State is something that a reader has made: a table, the settings of a lesson, a title.

One class of fields drives the controls, the links and the saved files:

    class RecallSettings(State):
        kind = "recall"
        k: int = number("k", 3, 1, 200)

A state never changes. An edit makes a new one, and session/visit.py keeps it.
The names and meanings of fields are part of the link format: see "Changing the format" in docs/links.md.
"""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetCoreSchemaHandler, ValidationError, ValidationInfo

from recsys_core import limits
from recsys_core.messages import InputError, check_choice, check_number, quoted

Cells = tuple[tuple[Any, ...], ...]  # rows of text, numbers, and None for an empty cell


def as_typed(value: object) -> str:
    """Return a value as it stands in an input box."""
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(value)


@dataclass(frozen=True)
class Control:
    """How a field is shown, and what it may hold: a number from `low` to `high`, or one of `options`."""

    label: str
    low: float = 0
    high: float = 0
    step: float = 1
    empty: str = ""  # what None stands for, if the field may be None
    options: Collection[Any] = ()  # a mapping gives them labels
    tip: str = ""

    def label_of(self, option: object) -> str:
        if isinstance(self.options, Mapping):
            return str(self.options[option])
        return str(option)

    def check(self, value: Any, field: ValidationInfo) -> Any:
        """Return the value, or raise InputError if the field may not hold it."""
        name = str(field.field_name)
        if self.options:
            check_choice(name, value, self.options)
        elif value is not None:
            check_number(name, value, self.low, self.high, whole=isinstance(value, int))
        return value


def number(
    label: str, default: float | None, low: float, high: float, step: float = 1, empty: str = "", tip: str = ""
) -> Any:
    """Declare a field that holds a number from `low` to `high`."""
    if default is None and not empty:
        empty = "auto"
    return _field(default, Control(label, low, high, step, empty, tip=tip))


def choice(label: str, default: object, options: Collection[Any], tip: str = "") -> Any:
    """Declare a field that holds one of `options`."""
    return _field(default, Control(label, options=options, tip=tip))


def _field(default: object, control: Control) -> Any:
    """Return a pydantic field that carries its Control, and whose values that Control checks."""
    field: Any = Field(default)
    field.metadata += [control, AfterValidator(control.check)]
    return field


def check_size(rows: int) -> None:
    """Raise InputError if a table has more rows than a lesson takes."""
    if rows > limits.LESSON_ROWS:
        remedy = "Remove some rows, or upload the table on the page Your data."
        raise InputError(f"The table has {rows:,} rows, which is more than the limit of {limits.LESSON_ROWS}. {remedy}")


@dataclass(frozen=True)
class Columns:
    """The headings of a field that holds a table, as in `table: Annotated[Cells, Columns(("User",))]`.

    The columns of text come first. Any cell may be empty or hold text, so that nothing typed is lost.
    """

    texts: tuple[str, ...]
    numbers: tuple[str, ...] = ("Predicted", "Actual")
    fixed: tuple[str, ...] = ()  # the rows' names, if rows cannot be added, removed or renamed
    whole: tuple[str, ...] = ()  # the columns of whole numbers that may run to thousands

    @property
    def headings(self) -> tuple[str, ...]:
        return (*self.texts, *self.numbers)

    def holds_numbers(self, column: int) -> bool:
        return column >= len(self.texts)

    def check(self, cells: Cells) -> Cells:
        """Return the cells, or raise InputError if they have too many rows or lack the fixed ones."""
        check_size(len(cells))
        if self.fixed and tuple(row[0] for row in cells) != self.fixed:
            raise InputError(f"A table needs the rows {', '.join(self.fixed)}.")
        return cells

    def __get_pydantic_core_schema__(self, _: object, handler: GetCoreSchemaHandler) -> Any:
        """Tell pydantic that each row is a tuple with one cell for each column."""
        text_cells = [str | None for _ in self.texts]
        number_cells = [float | str | None for _ in self.numbers]
        tuple_of: Any = tuple  # no type checker can follow a type that is built while the program runs
        row = tuple_of[*text_cells, *number_cells]
        return handler.generate_schema(Annotated[tuple_of[row, ...], AfterValidator(self.check)])


class State(BaseModel):
    """Work that goes into links and saved files, and that Undo can take back."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False, validate_default=True)
    kind: ClassVar[str]  # its name in links and files
    not_undone: ClassVar[tuple[str, ...]] = ()  # fields that only say what is looked at, which Undo leaves alone

    @classmethod
    def read(cls, values: object) -> Self:
        """Return the state with these values from outside, or raise InputError. A missing field takes its default."""
        try:
            return cls.model_validate_json(json.dumps(values))
        except ValidationError as refusal:
            raise InputError(cls._explain(refusal)) from None

    @classmethod
    def _explain(cls, refusal: ValidationError) -> str:
        """Return a sentence about the first value that pydantic refused."""
        error = refusal.errors()[0]
        location = error["loc"]
        name = str(location[0]) if location else "the example"
        if error["type"] == "extra_forbidden":
            return f"This version of the app has no setting called {quoted(name)}. Update RecSys Lab."
        if error["type"] == "value_error":
            return str(error["ctx"]["error"])
        is_inside_field = len(location) > 1
        if is_inside_field and isinstance(cls.declared(name), Columns):
            return f"{name} is not a table with the columns {', '.join(cls.columns(name).headings)}."
        return f"The value {quoted(error['input'])} is not allowed in {name}. {error['msg']}."

    @classmethod
    def declared(cls, name: str) -> Control | Columns | None:
        """Return the Control or the Columns that a field was declared with, if it has one."""
        for entry in cls.model_fields[name].metadata:
            if isinstance(entry, Control | Columns):
                return entry
        return None

    @classmethod
    def control(cls, name: str) -> Control:
        control = cls.declared(name)
        assert isinstance(control, Control), f"{name} was not declared with number() or choice()"
        return control

    @classmethod
    def columns(cls, name: str = "table") -> Columns:
        columns = cls.declared(name)
        assert isinstance(columns, Columns), f"{name} was not declared with Columns"
        return columns

    @classmethod
    def holds_whole_numbers(cls, name: str) -> bool:
        return cls.model_fields[name].annotation in (int, int | None)

    def changed(self, **changes: object) -> Self:
        """Return a copy with these fields changed."""
        return self.model_copy(update=changes)

    def as_text(self, name: str = "table") -> dict[str, list[str]]:
        """Return a table as it was typed, by heading. Empty columns are left out."""
        rows = getattr(self, name)
        by_heading = {}
        for index, heading in enumerate(self.columns(name).headings):
            texts = [as_typed(row[index]) for row in rows]
            if any(texts):
                by_heading[heading] = texts
        return by_heading


class TableState(State):
    """A state that is mainly one table. Each subclass declares the table again, with its Columns and its first rows."""

    table: Cells


class BrowserState(State):
    """Work that stays in the reader's own browser tab, such as a typed answer.

    It survives a reload and a restart like any State.
    It is in no link or file, and a change to it alone is no step of Undo.
    """


SomeState = TypeVar("SomeState", bound=State)
_DEFAULTS: dict[type[State], Any] = {}


def default(kind: type[SomeState]) -> SomeState:
    """Return the state of this kind that every visit starts from. It is made once, since no state ever changes."""
    if kind not in _DEFAULTS:
        _DEFAULTS[kind] = kind()
    state: SomeState = _DEFAULTS[kind]
    return state


def is_at_default(state: State, name: str) -> bool:
    """Return whether a field of a state has the value that every visit starts from."""
    return bool(getattr(state, name) == getattr(default(type(state)), name))
