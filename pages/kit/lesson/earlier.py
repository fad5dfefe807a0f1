"""The button Earlier table.

When a reader edits a case, it becomes their table. The table that they had is kept here, with its lesson's settings.
Reset keeps a table here too, and so does pasting over a case.
Each press of the button brings back the next one that is kept, starting with those that the reader typed themselves.
"""

from pydantic import BaseModel, ConfigDict

from pages.kit.session import visit
from pages.kit.state import BrowserState, State, TableState, default

MOST_KEPT = 10


class KeptExample(BaseModel):
    """A table and one lesson's settings. They are kept as JSON, because their kinds differ from lesson to lesson."""

    model_config = ConfigDict(frozen=True)
    table_json: str
    settings_kind: str
    settings_json: str
    is_from_case: bool  # whether it began as a case, and so is less likely to be the one that the reader wants

    def read(self, table_kind: type[TableState]) -> tuple[TableState, State]:
        """Return the table and the settings as states again."""
        settings_kind = visit.current().kinds[self.settings_kind]
        return table_kind.model_validate_json(self.table_json), settings_kind.model_validate_json(self.settings_json)


class EarlierTables(BrowserState):
    """Each kind of table has its own, in a slot of that kind's name."""

    kind = "earlier"
    kept: tuple[KeptExample, ...] = ()  # in the order in which the button brings them back
    is_own_from_case: bool = False  # whether the table that the reader has now began as a case


def is_own_from_case(table_kind: type[TableState]) -> bool:
    """Return whether the table that the reader has now began as a case."""
    return visit.state(EarlierTables, table_kind.kind).is_own_from_case


def note_origin(table_kind: type[TableState], is_from_case: bool) -> None:
    """Note where the table that the reader has from now on came from."""
    earlier = visit.state(EarlierTables, table_kind.kind)
    visit.put(earlier.changed(is_own_from_case=is_from_case), table_kind.kind)


def keep(table: TableState, settings: State, is_from_case: bool, may_be_next: bool) -> bool:
    """Keep the reader's table and settings, unless they are the defaults. Return whether they were kept.

    With `may_be_next`, a table that the reader typed is the first to come back. Any other waits for its turn.
    """
    table_kind = type(table)
    if table == default(table_kind) and settings == default(type(settings)):
        return False
    earlier = visit.state(EarlierTables, table_kind.kind)
    others = [kept for kept in earlier.kept if kept.read(table_kind) != (table, settings)]
    others = _within_limit(others)
    new = KeptExample(
        table_json=table.model_dump_json(),
        settings_kind=settings.kind,
        settings_json=settings.model_dump_json(),
        is_from_case=is_from_case,
    )
    in_order = [new, *others] if may_be_next and not is_from_case else [*others, new]
    visit.put(earlier.changed(kept=tuple(in_order)), table_kind.kind)
    return True


def _within_limit(examples: list[KeptExample]) -> list[KeptExample]:
    """Return the examples with room for one more. If one must be dropped, an edited case is the first choice."""
    if len(examples) < MOST_KEPT:
        return examples
    from_cases = [kept for kept in examples if kept.is_from_case]
    dropped = from_cases[0] if from_cases else examples[-1]
    return [kept for kept in examples if kept is not dropped]


def next_to_bring_back(table_kind: type[TableState]) -> KeptExample | None:
    """Return the first kept example that the reader does not have already."""
    for kept in visit.state(EarlierTables, table_kind.kind).kept:
        table, settings = kept.read(table_kind)
        if table != visit.state(table_kind) or settings != visit.state(type(settings)):
            return kept
    return None


def take_out(table_kind: type[TableState], brought_back: KeptExample) -> None:
    """Stop keeping an example, because it is the reader's table again."""
    others = [kept for kept in visit.state(EarlierTables, table_kind.kind).kept if kept != brought_back]
    visit.put(EarlierTables(kept=tuple(others), is_own_from_case=brought_back.is_from_case), table_kind.kind)
