"""The cases under Examples. Each is a table in the page's cases.toml, and its words are in the section `case-<name>`.

    [outlier]
    start.Predicted = [4, 3, 4, 5, 2]    # where the case starts from, if not from the lesson's defaults
    change.Predicted = [4, 3, 4, 5, 0]   # what it changes

The page shows what each figure was at the start. `is_new_example = true` turns that off, as for a case with other rows.
"""

import tomllib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from pages.kit.lesson.settings import LessonSettings
from pages.kit.state import TableState

CaseSettings = TypeVar("CaseSettings", bound=LessonSettings[Any])


@dataclass(frozen=True)
class Case(Generic[CaseSettings]):
    """A prepared example that shows one change. `start` and `loaded` each hold their table in their field `case`."""

    name: str
    start: CaseSettings  # before the change. The page says what each figure was here
    loaded: CaseSettings  # after the change. This is what the button opens
    is_new_example: bool  # if so, the page does not compare it with `start`


@lru_cache(maxsize=32)
def read(source: str, table_kind: type[TableState], settings_kind: type[CaseSettings]) -> list[Case[CaseSettings]]:
    """Return the cases in the text of a cases.toml."""
    cases = []
    for name, entry in tomllib.loads(source).items():
        start_changes = entry.get("start", {})
        start = settings_kind.of_case(table_kind, start_changes)
        loaded = settings_kind.of_case(table_kind, start_changes | entry["change"])
        cases.append(Case(name, start, loaded, entry.get("is_new_example", False)))
    return cases
