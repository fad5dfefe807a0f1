"""The reader's table and settings on one lesson, and every way to change them.

Related lessons share one table, which is the reader's own. Each lesson has its own settings.
A case is a prepared example under Examples. While it is open, that lesson shows the case's table and settings, and the
reader's own are kept "behind" it. Once the reader edits the case, it becomes their table.

An Example holds no data. It reads the visit afresh each time, so a button can safely use it long after it was drawn.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from pages.kit.board import mount, parts
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.lesson import cases, earlier
from pages.kit.lesson.cases import Case
from pages.kit.lesson.settings import LessonSettings, OwnTable
from pages.kit.session import history, visit
from pages.kit.session.address import BEHIND_CASE
from pages.kit.session.view import LessonProgress
from pages.kit.state import Cells, State, TableState, default, is_at_default
from pages.kit.table.cells import Line, lines
from pages.kit.table.editor import Editor

OwnSettings = TypeVar("OwnSettings", bound=LessonSettings[Any])


@dataclass(frozen=True)
class Example(Generic[OwnTable, OwnSettings]):
    table_kind: type[OwnTable]
    settings_kind: type[OwnSettings]
    # For the name of a step of the guide, the settings that its words assume. guide.py explains the steps.
    step_settings: Mapping[str, Mapping[str, object]] = field(default_factory=dict, compare=False)
    is_main: bool = True  # whether it is its page's main example, which has the cases and the guide
    reset_label: str = "Reset"

    @property
    def name(self) -> str:
        """The name of the lesson, such as "ndcg"."""
        return self.settings_kind.kind

    @property
    def settings(self) -> OwnSettings:
        return visit.state(self.settings_kind)

    @property
    def table(self) -> OwnTable:
        """The table on screen: that of the open case, or else the reader's own."""
        table: OwnTable = self.settings.case or visit.state(self.table_kind)
        return table

    @property
    def rows(self) -> list[Line]:
        """The rows of the table on screen, complete or not. Each has the id by which the browser names it."""
        return lines(self.table.table)

    def cases(self) -> list[Case[OwnSettings]]:
        """Return the cases of the open page that are on offer under the settings on screen."""
        if not self.is_main:
            return []
        of_page = cases.read(visit.current().topic.read("cases.toml"), self.table_kind, self.settings_kind)
        return [case for case in of_page if self.settings.offers(case.loaded)]

    def states_to_share(self) -> list[State]:
        """Return what is on screen. For whoever opens the link, an open case is their own table."""
        return [self.table, self.settings.changed(case=None)]

    # Changing it.

    def put_rows(self, rows: Cells) -> None:
        """Make these the rows of the reader's table."""
        self.put_table(self.table.changed(table=rows))

    def put_table(self, edited: OwnTable) -> None:
        """Make this the reader's table. If a case is open, it becomes theirs, and so do its settings."""
        if edited == self.table:
            return
        if self.settings.case:
            if self.keep_what_is_behind_case():
                mount.tell("You edited an example, so it is now your table. “Earlier table” brings back your old one.")
            earlier.note_origin(self.table_kind, is_from_case=True)
            self.adopt_settings_of_case()
        replace_table(edited)

    def set(self, name: str, value: object) -> None:
        """Set a field of the settings, or one that belongs to the table, such as the top of its scale."""
        if name in self.settings_kind.model_fields:
            visit.edit(self.settings_kind, **{name: value})
        elif self.settings.case:
            visit.edit(self.settings_kind, case=self.table.changed(**{name: value}))
        else:
            visit.edit(self.table_kind, **{name: value})

    def prepare_step(self, step: str) -> None:
        """Set the settings that a step of the guide assumes. Any that wait behind an open case stay as they are."""
        visit.edit(self.settings_kind, **self.step_settings.get(step, {}))

    def open_case(self, settings: OwnSettings) -> None:
        """Show these settings and their case. The reader's own settings wait behind it."""
        if not self.settings.case:
            visit.put(self.settings, BEHIND_CASE)
        visit.put(settings)

    def keep_what_is_behind_case(self) -> bool:
        """Keep the reader's table and settings for Earlier table. Return whether there was anything to keep."""
        table = visit.state(self.table_kind)
        settings = visit.state(self.settings_kind, BEHIND_CASE)
        return earlier.keep(table, settings, earlier.is_own_from_case(self.table_kind), may_be_next=True)

    def adopt_settings_of_case(self) -> None:
        """Close the open case, but make its settings the reader's own."""
        visit.edit(self.settings_kind, case=None)
        visit.put(default(self.settings_kind), BEHIND_CASE)

    def bring_back_earlier(self) -> None:
        """Swap the reader's table and settings for the next ones that were kept."""
        kept = earlier.next_to_bring_back(self.table_kind)
        if not kept:
            return
        table, settings = kept.read(self.table_kind)
        outgoing_table = visit.state(self.table_kind)
        outgoing_is_from_case = earlier.is_own_from_case(self.table_kind)
        earlier.take_out(self.table_kind, kept)
        replace_table(table)  # which also closes any case that hides the settings that are about to go
        earlier.keep(outgoing_table, visit.state(type(settings)), outgoing_is_from_case, may_be_next=False)
        visit.put(settings)

    def reset(self) -> None:
        """Go back to the default table, and to the settings with which the guide's open step begins."""
        self.restore_default_table()
        visit.put(default(self.settings_kind))
        if not visit.is_lecturer_speaking():
            self.prepare_step(visit.state(LessonProgress, visit.current().topic.name).step)

    def restore_default_table(self) -> None:
        """Go back to the default table. Undo does not outlast a reload, so Earlier table keeps the old one."""
        was_out_of_sight = self.settings.case is not None
        close_case(self.settings_kind)
        if was_out_of_sight or self.table != default(self.table_kind):
            earlier.keep(self.table, self.settings, earlier.is_own_from_case(self.table_kind), may_be_next=True)
        visit.put(default(self.table_kind))
        earlier.note_origin(self.table_kind, is_from_case=False)

    # Parts for a board, which make those changes.

    def editor(self, noun: str, large_columns: Sequence[str] = ()) -> Editor:
        """Return the editor of the table. `noun` is what a new row is called.

        In the `large_columns`, a typed "1,200" could mean 1.2 or 1200, so the reader is asked which.
        """
        return Editor(self.table_kind.columns(), lambda: tuple(self.rows), self.put_rows, noun, large_columns)

    def editor_of(self, name: str) -> Editor:
        """Return the editor of one field of the table's state, for a state that holds several tables."""

        def get() -> Cells:
            rows: Cells = getattr(self.table, name)
            return rows

        def put(rows: Cells) -> None:
            self.put_table(self.table.changed(**{name: rows}))

        return Editor(self.table_kind.columns(name), get, put)

    def fields(self, *names: str, folded: Collection[str] = ()) -> Part:
        """Return a box or a menu for each of these fields, of the settings or of the table.

        Those that are `folded` wait under More settings, for as long as they have their default values.
        """
        states = {name: self.settings if name in self.settings_kind.model_fields else self.table for name in names}
        return parts.fields(states, self.set, [name for name in folded if is_at_default(states[name], name)])

    def tools(self, *more: Button, reset: Callable[[], None] | None = None) -> Part:
        """Return Undo, Redo and Reset, any `more`, and the way back to the reader's own table if it is out of sight."""
        buttons = list(more)
        if self.settings.case:
            tip = "Close the example, and show your own table again"
            buttons.append(Button("back", "Back to my table", tip, partial(close_case, self.settings_kind)))
        elif earlier.next_to_bring_back(self.table_kind):
            tip = "Show a table that you had before. Press again to show the next one"
            buttons.append(Button("swap", "Earlier table", tip, self.bring_back_earlier))
        scope = history.scope(self.table_kind, self.settings_kind)
        return parts.tools(scope, reset or self.reset, *buttons, reset_label=self.reset_label)


def close_case(settings_kind: type[LessonSettings[Any]]) -> None:
    """Close a lesson's case if one is open, and bring back the settings that waited behind it."""
    if visit.state(settings_kind).case:
        visit.put(visit.state(settings_kind, BEHIND_CASE))
        visit.put(default(settings_kind), BEHIND_CASE)


def replace_table(table: TableState) -> None:
    """Make this the reader's table. Any case that stands in for it, on any lesson, is closed."""
    visit.put(table)
    for (_, slot), state in list(visit.current().states.items()):
        is_on_show = slot == ""  # settings in any other slot are only kept for later
        if is_on_show and isinstance(state, LessonSettings) and type(state.case) is type(table):
            close_case(type(state))
