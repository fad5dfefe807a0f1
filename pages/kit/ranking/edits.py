"""What the buttons and boxes of a ranking lesson do to the reader's example."""

from collections.abc import Mapping
from functools import partial

from pages.kit.board import mount, parts
from pages.kit.lesson import earlier
from pages.kit.lesson.example import Example, close_case, replace_table
from pages.kit.lesson.forms import FIRST_FORM, is_in_first_form
from pages.kit.ranking import written
from pages.kit.ranking.editor import ListEditor, with_copy
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures
from pages.kit.ranking.table import COLUMNS, OneList, Ranked
from pages.kit.session import visit
from pages.kit.state import BrowserState, default
from pages.kit.steps import presenter
from recsys_core import limits, notation

RankingExample = Example[Ranked, RankingSettings]


class ChosenCutoff(BrowserState):
    """Whether the reader has set k since the last Reset. Their k may equal the lesson's own, so k alone does not say.

    Each lesson has its own, in a slot of the lesson's name.
    """

    kind = "chosen-k"
    is_chosen: bool = False


def set_field(example: RankingExample, name: str, value: object) -> None:
    """Set a field. For k and the top rating, also note that the reader chose the value, so that a paste keeps it."""
    if name == "form":
        open_second_form(example, {name: value})
        return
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
    original = _list_at(example, example.settings.opened)
    table = example.table.changed(table=COLUMNS.check(with_copy(original)))
    new_names = [name for name in table.names() if name not in example.table.names()]
    example.put_table(table.with_relevant_in_all(dict.fromkeys(new_names, original.relevant_in_all)))
    open_list(example, len(table.names()) - 1)


def set_relevant_in_all(example: RankingExample, total: int | None) -> None:
    """Set the open list's number of relevant items. Other systems' lists for the same query get it too."""
    table = example.table
    systems_and_queries = table.systems_and_queries()
    _, open_query = systems_and_queries[min(example.settings.opened, len(systems_and_queries) - 1)]
    names = [name for name, (_, query) in zip(table.names(), systems_and_queries) if query == open_query]
    example.set("relevant_in_all", table.with_relevant_in_all(dict.fromkeys(names, total)).relevant_in_all)


def list_editor(example: RankingExample, measures: Measures, index: int) -> ListEditor:
    return ListEditor(
        columns=COLUMNS,
        get=lambda: tuple(example.rows),
        put=lambda rows: example.put_table(example.table.with_rows(rows)),
        noun="Item",
        get_list=partial(_list_at, example, index),
        on_touch=partial(open_list, example, index),
        on_cutoff=partial(_set_cutoff, example),
        on_scores=partial(example.set, "has_scores"),
        read_problem=partial(_paste_if_whole_problem, example, measures),
    )


def _paste_if_whole_problem(example: RankingExample, measures: Measures, text: str) -> bool:
    """Take a text that was pasted into a cell, if it is no block of rows. Return whether it was taken."""
    is_whole_problem = _as_second_form(example, measures, text) is not None or notation.has_documents(text)
    if is_whole_problem:
        paste_lists(example, measures, text)
    return is_whole_problem


def _list_at(example: RankingExample, index: int) -> OneList:
    """Return the list at this index, or the last list if there are no longer that many."""
    table = example.table
    lists = table.lists(example.settings.conventions(table).ties)
    return lists[min(index, len(lists) - 1)]


def _set_cutoff(example: RankingExample, text: str) -> None:
    if example.settings.has("k"):
        set_field(example, "k", parts.read_field(example.settings_kind, "k", text))


def paste_lists(example: RankingExample, measures: Measures, text: str) -> None:
    """Replace the table with written lists. Keep the settings that the reader chose, and say what else changed."""
    second_form = _as_second_form(example, measures, text)
    if second_form:
        open_second_form(example, second_form)
        return
    table_before = example.table
    table = written.on_scale_of(_table_with_chosen_scale(example), text, measures.needs_top)
    if example.settings.case:
        _leave_case(example)
    replace_table(table)
    earlier.note_origin(example.table_kind, is_from_case=False)
    open_list(example, 0)
    if example.settings.has("form"):
        example.set("form", FIRST_FORM)
    presenter.hide(example.name)
    if not measures.must_ask_top(table):
        _tell_of_scale(table_before, table, notation.has_marks(text))
    _score_whole_list(example)


def _as_second_form(example: RankingExample, measures: Measures, text: str) -> Mapping[str, object] | None:
    """Return the changes to the settings that open a text in the lesson's second form, if it is meant for that."""
    if not measures.read_second_form or len(text) > limits.PASTED_CHARACTERS:
        return None
    return measures.read_second_form(text, not is_in_first_form(example.settings))


def open_second_form(example: RankingExample, changes: Mapping[str, object]) -> None:
    """Change the settings that hold the lesson's second form. Any case is closed first, or they would go with it."""
    close_case(example.settings_kind)
    visit.edit(example.settings_kind, **changes)
    presenter.hide(example.name)


def _has_changed_case(example: RankingExample) -> bool:
    """Return whether a case is open, and the reader has changed one of its settings."""
    is_as_loaded = any(example.settings.is_like(case.loaded) for case in example.cases())
    return example.settings.case is not None and not is_as_loaded


def _table_with_chosen_scale(example: RankingExample) -> Ranked:
    """Return the table whose scale a pasted list should keep. That is a case's only if the reader changed it."""
    if _has_changed_case(example) and example.table.max_rating != default(Ranked).max_rating:
        return example.table
    return visit.state(example.table_kind)


def _leave_case(example: RankingExample) -> None:
    """Close the open case before a paste. Its settings stay if the reader has changed them, and otherwise they go."""
    example.keep_what_is_behind_case()  # it is out of sight, so the reader cannot mean to throw it away
    if _has_changed_case(example):
        example.adopt_settings_of_case()
        return
    settings_of_case = example.settings.changed(case=None)
    close_case(example.settings_kind)
    if not example.settings.is_like(settings_of_case):
        mount.tell("The example is closed, and you have your own settings again.")


def _tell_of_scale(before: Ranked, after: Ranked, has_marks: bool) -> None:
    """Tell the reader if a paste has changed the scale. Marks are letters such as R and N, which need no explaining."""
    if after.binary:
        if not (before.binary or has_marks):
            mount.tell("The list has only 0 and 1, so 1 means relevant and 0 means not relevant.")
    elif after.max_rating != before.max_rating:
        change = f"Top rating was {before.max_rating:g}, and is now {after.max_rating:g}."
        mount.tell(f"{change} The highest rating in the list is {after.highest_grade:g}.")


def _score_whole_list(example: RankingExample) -> None:
    """Take off the k that the lesson starts with, unless the reader has chosen it."""
    settings = example.settings
    for_whole_list = settings.for_written_list()
    if for_whole_list != settings and not visit.state(ChosenCutoff, example.name).is_chosen:
        mount.tell(f"The whole list is now counted. To count only the top {settings.cutoff}, set Cut-off k.")
        visit.put(for_whole_list)
