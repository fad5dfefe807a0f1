"""Add to my lecture.

The lectures are in the browser, and a lesson does not fetch them until they are needed. So an entry waits until they
have arrived, which takes one more run of the page.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import streamlit as st

from pages.kit import text
from pages.kit.lecture import library, linked, preparing
from pages.kit.session import visit
from pages.kit.session.view import Caption
from pages.kit.sources import has_uploads
from recsys_core import InputError
from recsys_core.lecture.lecture import Lecture, LectureEntry
from recsys_core.worked.export import markdown_sentence

NO_UPLOADS = "It has your settings, but a lecture never holds the ratings that you uploaded."


@dataclass(frozen=True)
class Addition:
    entry: LectureEntry
    remark: str = ""
    # For an example that was changed: the index and the link that its entry had. It gets only the new link.
    replaces: tuple[int, str] | None = None


@dataclass
class WaitingAdditions:
    additions: list[Addition] = field(default_factory=list)
    is_unseen: bool = False  # whether an entry was added since the page Lecture was last drawn


def wait(addition: Addition) -> None:
    visit.memory(WaitingAdditions).additions.append(addition)


def has_just_added() -> bool:
    """Return whether an entry has been added since the last call."""
    waiting = visit.memory(WaitingAdditions)
    is_unseen = waiting.is_unseen
    waiting.is_unseen = False
    return is_unseen


def link_to_page(caption: Caption) -> str:
    """Return the link to the open page as it stands, or raise InputError."""
    topic = visit.current().topic
    states = visit.states_to_share()
    if topic.is_exercise:
        states = states[:1]  # the exercise comes first, and the other parts of its page are no part of the question
    try:
        return linked.link_to(topic, states, caption.written)
    except InputError as problem:
        raise InputError(f"{problem} A lecture holds links, so make the table shorter.") from None


def show_page_button() -> None:
    """Draw the button that adds the open page as it stands."""
    tip = "Keep this example as it is now. The page Lecture puts your examples in order"
    if not st.button("Add to my lecture", key="add-to-lecture", icon=":material/playlist_add:", help=tip):
        return
    caption = visit.caption()
    try:
        link = link_to_page(Caption(ask=caption.ask))
    except InputError as problem:
        _tell(f"Nothing was added. {problem}")
        return
    topic = visit.current().topic
    offer = topic.offer(visit.shown_states()) if topic.offer and topic.is_exercise else None
    title = caption.title or (f"Exercise: {offer.result.asked}" if offer else topic.title)
    warning = NO_UPLOADS if has_uploads(visit.states_to_share()) else ""
    wait(Addition(LectureEntry(title, markdown_sentence(caption.question), link), warning))


def show_question_button(make_entry: Callable[[], LectureEntry], key: str) -> None:
    """Draw the button that adds an exercise or a question from further down a page."""
    if st.context.is_embedded:
        return
    if st.button("Add this question to my lecture", key=f"add-to-lecture-{key}", type="tertiary"):
        wait(Addition(make_entry()))
        st.rerun()  # the whole page, which calls `finish`


def finish() -> None:
    """Put the waiting entries into the current lecture, if that has arrived from the browser."""
    waiting = visit.memory(WaitingAdditions).additions
    while waiting and library.has_arrived():
        addition = waiting.pop(0)
        try:
            _tell(f"{_apply(addition)} {_remark_on_conventions(addition.entry)} {addition.remark}")
            visit.memory(WaitingAdditions).is_unseen = True
        except InputError as problem:
            _tell(f"Nothing was added. {problem}")


def _apply(addition: Addition) -> str:
    """Change the current lecture, and return a sentence that says how."""
    lecture = library.current()
    if addition.replaces:
        index, old_link = addition.replaces
        is_still_there = index < len(lecture.entries) and lecture.entries[index].link == old_link
        if is_still_there:  # another tab may have changed the lecture
            library.put(lecture.with_entry(index, replace(lecture.entries[index], link=addition.entry.link)))
            return f"Entry {index + 1} of “{lecture.title}” now has the changed example."
    library.put(lecture.inserted(len(lecture.entries), addition.entry))
    return f"Added to “{lecture.title}” as entry {len(lecture.entries) + 1}. It is on the page Lecture."


def _remark_on_conventions(entry: LectureEntry) -> str:
    """Return a warning if the lecture will show other numbers than the page does, or else ""."""
    if not entry.link:
        return ""
    topics = visit.current().topics
    lecture = Lecture(conventions=library.current().conventions, entries=(entry,))
    (in_lecture,) = preparing.prepare(lecture, topics).lecture.entries
    (on_page,) = preparing.prepare(Lecture(entries=(entry,)), topics).lecture.entries
    is_calculated = in_lecture.question or in_lecture.example  # a comparison of models is too slow to calculate here
    if is_calculated:
        differs = (in_lecture.question_id, in_lecture.findings) != (on_page.question_id, on_page.findings)
    else:
        differs = in_lecture.link != on_page.link
    return "The lecture has other conventions, so its numbers may differ from this page's." if differs else ""


def _tell(sentence: str) -> None:
    st.toast(text.safe(sentence), duration="long")
