"""The boxes in which a lecturer edits the selected entry, or the lecture's title and conventions."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from pages.kit.board import parts
from pages.kit.board.actions import Action, SetField
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.lecture import library, linked, tour
from pages.kit.lecture.linked import LinkedPage
from pages.kit.lecture.tour import TITLE_SLIDE
from pages.kit.session import visit
from pages.topics.lecture.states import SelectedEntry
from recsys_core import InputError
from recsys_core.lecture import file
from recsys_core.lecture.lecture import CONVENTIONS, UNTITLED, Lecture, LectureEntry, Option
from recsys_core.messages import Note, in_a_list
from recsys_core.room.poll import option_letter

WORDS_LINES = 3
MARKDOWN_HINT = "Markdown, with maths between dollar signs: **bold**, $\\frac{1}{k}$"
NUMBER = "number"
CHOICE = "choice"
NOT_SET = "as each entry has it"


def selected_index(lecture: Lecture) -> int:
    """Return the index of the selected entry, or TITLE_SLIDE. Another tab may have removed entries."""
    return min(visit.state(SelectedEntry).index, len(lecture.entries) - 1)


def parts_for(lecture: Lecture, index: int) -> list[Part]:
    form = EntryForm(visit.state(SelectedEntry).turn)
    if index == TITLE_SLIDE:
        return _title_parts(form, lecture)
    entry = lecture.entries[index]
    board = [
        form.box("title", "Title", entry.title),
        form.box("words", "Question" if entry.is_own_question else "Words", entry.words, WORDS_LINES, MARKDOWN_HINT),
    ]
    board += _answer_parts(form, entry) if entry.is_own_question else _link_parts(form, entry, lecture)
    if entry.is_own_question or file.asks(entry.link):
        label = "Explanation, which is shown with the answer"
        board.append(form.box("explanation", label, entry.explanation, lines=2, placeholder="Optional"))
    return board


@dataclass(frozen=True)
class EntryForm:
    """Makes boxes and menus that change the selected entry, for as long as it stays selected."""

    turn: int

    def edit(self, change: Callable[[LectureEntry], LectureEntry], gesture: str = "") -> None:
        """Change the selected entry. The lecture's own title and words are edited as if they were an entry."""
        if visit.state(SelectedEntry).turn != self.turn:
            return
        lecture = library.current()
        index = selected_index(lecture)
        if index == TITLE_SLIDE:
            changed = change(LectureEntry(lecture.title, lecture.words))
            lecture = replace(lecture, title=changed.title, words=changed.words)
        else:
            lecture = lecture.with_entry(index, change(lecture.entries[index]))
        library.put(lecture, gesture)

    def writing(
        self,
        name: str,
        label: str,
        words: str,
        change: Callable[[str, LectureEntry], LectureEntry],
        lines: int,
        placeholder: str,
    ) -> Part:
        """Return a box for text. `change` is given the typed text and the entry."""
        name = f"{name}-{self.turn}"
        return parts.writing(
            name, label, words, lambda typed: self.edit(partial(change, typed), name), lines, placeholder
        )

    def box(self, field: str, label: str, words: str, lines: int = 1, placeholder: str = "") -> Part:
        """Return the box for one field of the entry."""
        return self.writing(field, label, words, partial(_with_field, field), lines, placeholder)

    def menu(
        self,
        name: str,
        label: str,
        chosen: str,
        options: dict[str, str],
        change: Callable[[str, LectureEntry], LectureEntry],
    ) -> Part:
        def act(action: Action) -> None:
            if isinstance(action, SetField) and action.text in options:
                self.edit(partial(change, action.text))

        return parts.menu(f"{name}-{self.turn}", label, chosen, list(options.items()), act)


def _with_field(field: str, typed: str, entry: LectureEntry) -> LectureEntry:
    return replace(entry, **{field: typed.strip() if field == "link" else typed})  # type: ignore[arg-type]


# The title and the conventions.


def _title_parts(form: EntryForm, lecture: Lecture) -> list[Part]:
    title = "" if lecture.title == UNTITLED else lecture.title
    board = [
        form.box("title", "Title of the lecture", title, placeholder=UNTITLED),
        form.box("words", "Introduction", lecture.words, WORDS_LINES, MARKDOWN_HINT),
    ]
    for name, convention in CONVENTIONS.items():
        options = [("", NOT_SET), *convention.options.items()]
        chosen = dict(lecture.conventions).get(name, "")
        board.append(parts.menu(name, convention.label, chosen, options, partial(_set_convention, name)))
    delete = Button("delete", "Delete this lecture", "Undo brings it back, until you reload", _delete)
    return [*board, parts.buttons("delete", [delete])]


def _set_convention(name: str, action: Action) -> None:
    if not isinstance(action, SetField):
        return
    lecture = library.current()
    chosen = dict(lecture.conventions) | {name: action.text}
    kept = tuple((key, chosen[key]) for key in CONVENTIONS if chosen.get(key) in CONVENTIONS[key].options)
    library.put(replace(lecture, conventions=kept))


def _delete() -> None:
    library.delete_current()
    visit.edit(SelectedEntry, turn=visit.state(SelectedEntry).turn + 1)


# An example.


def _link_parts(form: EntryForm, entry: LectureEntry, lecture: Lecture) -> list[Part]:
    placeholder = "Optional. Paste a link from Share, or write one such as /mrr?list=NNR"
    board = [form.box("link", "Link to an example", entry.link, placeholder=placeholder)]
    if not entry.link:
        return board
    try:
        page = linked.open_link(entry.link, lecture.conventions, visit.current().topics)
    except InputError:  # the preview says what is wrong
        return board
    uses = _uses_of(page)
    if len(uses) > 1:
        board.append(form.menu("use", "Use it as", _use_of(page), uses, _with_ask))
    if page.topic.can_be_shared and not page.topic.is_bare:
        tip = f"Open the example on the page {page.topic.label}, and edit its table there"
        board.append(parts.buttons("change", [Button("change", "Change the example", tip, _change_example)]))
    if page.overruled and not page.topic.is_exercise:
        overruled = in_a_list([label.lower() for label in page.overruled])
        remark = f"The lecture's conventions replace this example's own {overruled}."
        board.append(parts.notes([Note(remark)]))
    return board


def _uses_of(page: LinkedPage) -> dict[str, str]:
    """Return the ways in which a page can be used, by their values of `ask`."""
    uses = {} if page.topic.is_exercise else {"": "an example to go through"}
    with suppress(InputError):  # its result is undefined, so it can only be an example
        if offer := page.offer():
            for name in offer.names:
                uses[offer.in_link(name)] = f"a question that asks for {name}"
    return uses


def _use_of(page: LinkedPage) -> str:
    """Return the value of `ask` as the menu has it. A link that was written by hand may say "ap" for "AP@3"."""
    with suppress(InputError):
        if offer := page.offer():
            return offer.in_link(offer.name_like(page.ask))
    return page.ask


def _with_ask(ask: str, entry: LectureEntry) -> LectureEntry:
    return replace(entry, link=linked.with_ask(entry.link, ask))


def _change_example() -> None:
    tour.start(library.current_text(), selected_index(library.current()), is_presented=False)


# A question of the lecturer's own.


def _answer_parts(form: EntryForm, entry: LectureEntry) -> list[Part]:
    kinds = {NUMBER: "a number", CHOICE: "one of several choices"}
    board = [form.menu("kind", "The answer is", CHOICE if entry.options else NUMBER, kinds, _with_kind)]
    if entry.options:
        written = "\n".join(option.words for option in entry.options)
        board.append(form.writing("options", "Choices, one on each line", written, _with_options, WORDS_LINES, ""))
        numbered = {
            str(place): f"{option_letter(place + 1)}. {option.words}" for place, option in enumerate(entry.options)
        }
        right = [str(place) for place, option in enumerate(entry.options) if option.is_right]
        chosen = right[0] if len(right) == 1 else ""
        board.append(form.menu("right", "Correct choice", chosen, {"": "Choose one"} | numbered, _with_right_option))
    else:
        board.append(form.box("answer", "Correct answer", entry.answer or "", placeholder="0.75 or 3/4"))
    return board


def _with_kind(kind: str, entry: LectureEntry) -> LectureEntry:
    if kind == CHOICE:
        return replace(entry, answer=None, options=entry.options or (Option(""),))
    return replace(entry, answer=entry.answer or "", options=())


def _with_options(typed: str, entry: LectureEntry) -> LectureEntry:
    """Return the entry with these choices. The correct one stays correct if it was moved or reworded.

    If it is not clear which choice that is now, none is correct, and the lecturer is asked to choose again.
    """
    lines = [" ".join(line.split()) for line in typed.splitlines() if line.strip()] or [""]
    old_lines = [option.words for option in entry.options]
    right = next((place for place, option in enumerate(entry.options) if option.is_right), None)
    if right is not None:
        others_stayed = lines[:right] + lines[right + 1 :] == old_lines[:right] + old_lines[right + 1 :]
        is_reworded = len(lines) == len(old_lines) and others_stayed
        if not is_reworded:
            right = lines.index(old_lines[right]) if lines.count(old_lines[right]) == 1 else None
    return replace(entry, options=tuple(Option(line, place == right) for place, line in enumerate(lines)))


def _with_right_option(chosen: str, entry: LectureEntry) -> LectureEntry:
    options = tuple(Option(option.words, str(place) == chosen) for place, option in enumerate(entry.options))
    return replace(entry, options=options)
