"""The settings of a lesson that has a table, and how a case in cases.toml is read into them."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar

from pages.kit.state import State, TableState, default

OwnTable = TypeVar("OwnTable", bound=TableState)


class LessonSettings(State, Generic[OwnTable]):
    """Each lesson adds its own fields. `opened`, if it has one, is the list or the model that is worked out."""

    not_undone: ClassVar[tuple[str, ...]] = ("opened",)  # Undo leaves this field alone
    case: OwnTable | None = None  # while a case is open, the table that stands in for the reader's own

    @classmethod
    def of_case(cls, table_kind: type[OwnTable], changes: Mapping[str, Any]) -> Self:
        """Return the default settings, with the default table as their case, after these changes.

        A change names a column of the table, another field of the table's state, or a setting.
        """
        headings = table_kind.columns().headings
        default_columns = zip(*default(table_kind).table)  # zip(*rows) turns rows into columns, and the other way round
        columns = dict(zip(headings, default_columns))
        table_fields = {}
        settings_fields = {}
        for name, value in changes.items():
            if name in columns:
                columns[name] = value
            elif name in table_kind.model_fields:
                table_fields[name] = value
            else:
                settings_fields[name] = value
        rows = list(zip(*columns.values()))
        table = table_kind.read({"table": rows} | table_fields)
        return cls.read(settings_fields).changed(case=table)

    def is_like(self, other: Self) -> bool:
        """Return whether the two are equal, apart from which list or model is worked out."""
        # A loop over a state gives the name and the value of each field.
        return all(value == getattr(other, name) for name, value in self if name not in self.not_undone)

    def offers(self, case: Self) -> bool:
        """Return whether the case with those settings has a button under Examples, while these are on screen."""
        return True
