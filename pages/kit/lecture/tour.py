"""Going through a lecture's entries, to present them or to change one.

An example is shown on its own page, with the entry's table and settings in place of the lecturer's own. Those are kept,
and come back when the tour ends. Words and questions are shown on /lecture.

A button only says where to go. frame.py calls `follow` as the next run begins, before anything is drawn.
"""

from dataclasses import dataclass

import streamlit as st

from pages.kit.lecture import linked, preparing
from pages.kit.lecture.linked import LECTURE_PAGE
from pages.kit.session import storage, visit
from pages.kit.session.history import History, States
from pages.kit.session.view import Caption, View
from pages.kit.state import BrowserState
from pages.kit.steps import presenter
from pages.kit.topic import Topic
from recsys_core.lecture import file
from recsys_core.lecture.lecture import Lecture
from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture

TITLE_SLIDE = -1  # in place of the index of an entry


class Tour(BrowserState):
    kind = "lecture-tour"
    text: str = ""  # of the lecture, as it was when the tour began. It is empty while there is no tour
    index: int = TITLE_SLIDE
    page: str = LECTURE_PAGE  # on which the entry is shown
    is_larger_part: bool = False  # whether the entry is only the experiment beneath that page's lesson
    is_presented: bool = True  # or else the lecturer is changing the entry's example
    own_work: str = ""  # the lecturer's states from before the tour, as storage.py writes them
    used_pages: tuple[str, ...] = ()  # whose states the tour has replaced


@dataclass
class TourRequest:
    """Where a button has asked to go."""

    index: int | None = None
    opens_lesson: bool = False  # whether a question is to be shown on its lesson's page
    is_end: bool = False


def state() -> Tour:
    return visit.state(Tour)


def is_on() -> bool:
    return bool(state().text)


def is_presented() -> bool:
    return is_on() and state().is_presented


def is_at_entry() -> bool:
    """Return whether the open page shows the tour's entry. The lecturer may have left it, as for the room."""
    return is_on() and state().page == visit.current().topic.name


def lecture() -> Lecture:
    return file.read(state().text)


def prepared() -> PreparedLecture:
    return preparing.prepare(lecture(), visit.current().topics).lecture


def entry() -> PreparedEntry:
    """Return the entry that the tour is at. The title slide is an entry with the lecture's own title and words."""
    if state().index == TITLE_SLIDE:
        return PreparedEntry(lecture().title, lecture().words)
    return prepared().entries[state().index]


def start(text: str, index: int = TITLE_SLIDE, is_presented: bool = True) -> None:
    """Begin a tour of the lecture with this text."""
    own_work = storage.to_text(visit.current().states)
    visit.put(Tour(text=text, is_presented=is_presented, own_work=own_work))
    go_to(index, opens_lesson=not is_presented)


def go_to(index: int, opens_lesson: bool = False) -> None:
    visit.remember(TourRequest(index, opens_lesson))


def end() -> None:
    visit.remember(TourRequest(is_end=True))


def follow() -> None:
    """Do what a button has asked for. If that is on another page, this call switches to it and does not return."""
    request = visit.memory(TourRequest)
    if not is_on() or (request.index is None and not request.is_end):
        return
    now = visit.current()
    now.scroll_to = "heading"
    if request.index is None:
        _restore_own_work()
    else:
        _open_entry(request.index, request.opens_lesson)
    visit.remember(TourRequest())
    now.history = History()  # Undo must not bring the table of another entry
    now.is_sharing = False
    presenter.hide_all()
    visit.renew_widgets()
    if state().page != now.topic.name:
        st.switch_page(now.topic_named(state().page).script)


def _open_entry(index: int, opens_lesson: bool) -> None:
    tour = state().changed(index=index, page=LECTURE_PAGE, is_larger_part=False)
    visit.put(tour)
    visit.put(View(is_presenting=tour.is_presented))
    opened = entry()
    if opened.link and (opens_lesson or not opened.question):
        written = lecture()
        page = linked.open_link(written.entries[index].link, written.conventions, visit.current().topics)
        _replace_states(page.topic, page.as_visit_states())
        used_pages = tuple(sorted({*tour.used_pages, page.topic.name}))
        is_larger_part = page.is_about_larger_part and tour.is_presented
        visit.put(tour.changed(page=page.topic.name, used_pages=used_pages, is_larger_part=is_larger_part))


def _restore_own_work() -> None:
    now = visit.current()
    own_work = storage.from_text(state().own_work, now.kinds)
    for name in state().used_pages:
        _replace_states(now.topic_named(name), own_work.states if own_work else {})
    visit.put(View())
    visit.put(Tour())


def _replace_states(topic: Topic, source: States) -> None:
    """Give a page the states and the caption that it has in `source`. Any others go back to their defaults."""
    states = visit.current().states
    for key in [*states, *source]:
        kind, slot = key
        if kind in topic.states or (kind is Caption and slot == topic.name):
            states.pop(key, None)
            if key in source:
                states[key] = source[key]
