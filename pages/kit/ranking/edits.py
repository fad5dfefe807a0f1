"""What the buttons and boxes of a ranking lesson do to the reader's example."""

from functools import partial
from typing import Any

from pages.kit.board import mount, parts
from pages.kit.lesson import earlier
from pages.kit.lesson.example import Example, replace_table
from pages.kit.ranking import written
from pages.kit.ranking.editor import ListEditor, with_copy
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures
from pages.kit.ranking.table import COLUMNS, OneList, Ranked
from pages.kit.session import visit
from pages.kit.state import BrowserState, default
from pages.kit.steps import presenter
from recsys_core import notation

RankingExample = Example[Ranked, Any]  # with the RankingSettings of one lesson


class ChosenCutoff(BrowserState):
    """Whether the reader has set k since the last Reset. Their k may equal the lesson's own, so k alone does not say.

    Each lesson has its own, in a slot of the lesson's name.
    """

    kind = "chosen-k"
    is_chosen: bool = False


def set_field(example: RankingExample, name: str, value: object) -> None:
    example.set(name, value)
    if name == "k":
        visit.put(ChosenCutoff(is_chosen=True), example.name)
    elif name == "max_rating":
        example.set("is_top_guessed", False)


def reset(example: RankingExample) -> None:
    example.reset()
    visit.put(ChosenCutoff(), example.name)


def open_list(example: RankingExample, index: int) -> None:
    """Make the list at this index the one that is worked out."""
    example.set("opened", index)


def add_list(example: RankingExample) -> None:
    """Add a copy of the open list, and open that."""
    example.put_rows(COLUMNS.check(with_copy(_list_at(example, example.settings.opened))))
    open_list(example, len(example.table.names()) - 1)


def list_editor(example: RankingExample, index: int) -> ListEditor:
    return ListEditor(
        COLUMNS,
        lambda: example.table.table,
        example.put_rows,
        "Item",
        get_list=partial(_list_at, example, index),
        on_touch=partial(open_list, example, index),
        on_cutoff=partial(_set_cutoff, example),
    )


def _list_at(example: RankingExample, index: int) -> OneList:
    table = example.table
    lists = table.lists(example.settings.conventions(table).ties)
    return lists[min(index, len(lists) - 1)]


def _set_cutoff(example: RankingExample, text: str) -> None:
    if example.settings.has("k"):
        set_field(example, "k", parts.read_field(example.settings_kind, "k", text))


def paste_lists(example: RankingExample, measures: Measures, text: str) -> None:
    """Replace the table with written lists. Keep the settings that the reader chose, and say what else changed."""
    table_before = example.table
    settings_before: RankingSettings = example.settings
    is_plain_case = any(settings_before.is_like(case.loaded) for case in example.cases())
    is_changed_case = settings_before.case is not None and not is_plain_case

    scale_from = visit.state(example.table_kind)
    if is_changed_case and table_before.max_rating != default(Ranked).max_rating:
        scale_from = table_before
    table = written.on_scale_of(scale_from, text, measures.needs_top)

    if settings_before.case:  # the reader's own table is out of sight, so they cannot mean to throw it away
        example.keep_what_is_behind_case()
    if is_changed_case:  # its settings are the reader's now
        example.set("case", None)
    replace_table(table)
    earlier.note_origin(example.table_kind, is_from_case=False)
    open_list(example, 0)
    presenter.hide(example.name)

    if not example.settings.is_like(settings_before.changed(case=None)):
        mount.tell("The case is closed, and your own settings are back.")
    if not measures.must_ask_top(table):
        _tell_of_scale(table_before, table, notation.has_marks(text))
    _score_whole_list(example)


def _tell_of_scale(before: Ranked, after: Ranked, has_marks: bool) -> None:
    if after.binary:
        if not (before.binary or has_marks):
            mount.tell("The list has only 0 and 1, so 1 means relevant and 0 means not relevant.")
    elif after.max_rating != before.max_rating:
        change = f"Top rating was {before.max_rating:g}, and is now {after.max_rating:g}."
        mount.tell(f"{change} The highest grade in the list is {after.highest_grade:g}.")


def _score_whole_list(example: RankingExample) -> None:
    """Take off the k that the lesson starts with, unless the reader has chosen it."""
    settings = example.settings
    for_whole_list = settings.for_written_list()
    if for_whole_list != settings and not visit.state(ChosenCutoff, example.name).is_chosen:
        mount.tell(f"The whole list is scored. For the top {settings.k} again, set k.")
        visit.put(for_whole_list)
