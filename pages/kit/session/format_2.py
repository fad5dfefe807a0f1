"""The migration of links and files of format 2. Those of format 1 go through it too."""

from collections.abc import Mapping, Sequence

from pages.kit.state import State, default
from recsys_core.practice.editions import FIRST_EDITION

SECOND_TABLE = "users"  # the kind of the second table, which only a link of format 1 creates
LESSONS_WITH_SECOND_TABLE = ("mrr", "precision")


def upgraded(kind: str, fields: object) -> object:
    """Return an example's fields as format 3 would have written them. Older exercises are of the first edition."""
    if kind == "practice" and isinstance(fields, dict):
        return fields | {"edition": FIRST_EDITION}
    return fields


def second_table_settings(states: Sequence[State], kinds: Mapping[str, type[State]]) -> list[State]:
    """Return settings for a second table that is among these states without any of its own.

    Such a table was scored under the settings of the lesson above it. So it gets a copy of those.
    """
    by_kind = {state.kind: state for state in states}
    if SECOND_TABLE not in by_kind:
        return []
    copies = []
    for lesson in LESSONS_WITH_SECOND_TABLE:
        own_kind = f"{lesson}-{SECOND_TABLE}"
        if own_kind not in by_kind:
            of_lesson = by_kind.get(lesson, default(kinds[lesson]))  # an address leaves out what was not edited
            conventions = of_lesson.model_dump(include={"threshold", "k", "ties"})
            copies.append(kinds[own_kind].read(conventions | {"is_copied": True}))
    return copies
