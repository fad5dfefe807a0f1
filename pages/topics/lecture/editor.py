"""The list of a lecture's entries, with the buttons that add, move and remove them. forms.py edits the selected one.

All of it is one board, so typing and clicking are applied in the order in which they happened.
"""

from functools import partial

from pages.kit.board import mount, parts
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.lecture import library
from pages.kit.lecture.preparing import Preparation
from pages.kit.lecture.tour import TITLE_SLIDE
from pages.kit.session import visit
from pages.topics.lecture import forms
from pages.topics.lecture.states import OWN, OpenLecture, SelectedEntry
from recsys_core.lecture import file
from recsys_core.lecture.lecture import Lecture, LectureEntry
from recsys_core.lecture.prepared import PreparedEntry


def select(index: int) -> None:
    visit.put(SelectedEntry(index=index, turn=visit.state(SelectedEntry).turn + 1))


def show(lecture_text: str, lecture: Lecture, preparation: Preparation, is_own: bool) -> None:
    index = forms.selected_index(lecture)
    board = [_entry_list(preparation, index)]
    if is_own:
        board += [_tools(lecture, index), *forms.parts_for(lecture, index)]
    else:
        tip = "Copy this lecture into your own lectures, where you can change it"
        copy = Button("copy", "Make my own copy to edit", tip, partial(_copy, lecture_text))
        board.append(parts.buttons("copy-lecture", [copy]))
    mount.show("lecture-editor", board)


def _entry_list(preparation: Preparation, selected: int) -> Part:
    with_problems = {problem.index for problem in preparation.problems}
    names = [preparation.lecture.title]
    kinds = ["Title and conventions"]
    for index, entry in enumerate(preparation.lecture.entries):
        names.append(f"{index + 1}. {entry.title}")
        kinds.append("⚠ Needs correcting" if index in with_problems else _kind_of(entry))
    columns = {"Entry": names, "Kind": kinds}
    return parts.choices("entries", "The lecture's entries", columns, selected + 1, lambda line: select(line - 1))


def _kind_of(entry: PreparedEntry) -> str:
    if entry.question:
        return f"Question: {entry.page}" if entry.page else "Question"
    return f"Example: {entry.page}" if entry.page else "Words"


def _copy(lecture_text: str) -> None:
    if visit.state(OpenLecture).source != OWN:
        library.add(file.read(lecture_text))
        visit.edit(OpenLecture, source=OWN)


def _tools(lecture: Lecture, index: int) -> Part:
    is_title = index == TITLE_SLIDE
    is_last = index == len(lecture.entries) - 1
    buttons = [
        Button("add-words", "Add words", "Add an entry that has only words", partial(_add, LectureEntry())),
        Button(
            "add-question", "Add a question", "Write a question of your own", partial(_add, LectureEntry(answer=""))
        ),
        Button("up", "Move up", "", partial(_move, -1), disabled=index <= 0),
        Button("down", "Move down", "", partial(_move, 1), disabled=is_title or is_last),
        Button("remove", "Remove", "Remove the selected entry", _remove, disabled=is_title),
        Button("undo", "Undo", "Undo the last change (Ctrl+Z)", _undo, disabled=not library.can_undo()),
    ]
    return parts.buttons("entry-tools", buttons)


def _add(entry: LectureEntry) -> None:
    """Put a new entry after the selected one, or at the end if the title is selected."""
    lecture = library.current()
    selected = forms.selected_index(lecture)
    index = len(lecture.entries) if selected == TITLE_SLIDE else selected + 1
    library.put(lecture.inserted(index, entry))
    select(index)


def _move(by: int) -> None:
    lecture = library.current()
    index = forms.selected_index(lecture)
    if index != TITLE_SLIDE and 0 <= index + by < len(lecture.entries):
        library.put(lecture.moved(index, index + by))
        visit.edit(SelectedEntry, index=index + by)


def _remove() -> None:
    lecture = library.current()
    index = forms.selected_index(lecture)
    if index != TITLE_SLIDE:
        library.put(lecture.without(index))
        select(min(index, len(lecture.entries) - 2))


def _undo() -> None:
    library.undo()
    select(visit.state(SelectedEntry).index)
