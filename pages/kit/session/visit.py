"""What the server holds for one visitor.

All that the reader has made is in `Visit.states`. A page reads it with `state` and changes it with `put` or `edit`:

    settings = visit.state(RecallSettings)
    visit.edit(RecallSettings, k=5)

That is all a page has to do. Undo, the address bar and the tab's own storage follow from it.
Widgets and boards only show the states, and never hold the truth.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import streamlit as st

from pages.kit.session.history import History, Scope, States
from pages.kit.session.view import Caption, LessonProgress, OnServer, Perishable, Selection, View
from pages.kit.state import BrowserState, SomeState, State, default
from pages.kit.topic import Topic
from recsys_core import Ratings

T = TypeVar("T")


@dataclass(eq=False)
class Visit:
    topic: Topic  # the page that is open
    topics: list[Topic]
    token: str = field(default_factory=lambda: secrets.token_hex(4))  # by which the browser knows that a visit is new

    # The reader's work.
    states: States = field(default_factory=dict)
    history: History = field(default_factory=History)
    before_action: States | None = None  # the states before the action that is under way
    last_gesture: str = ""  # names the drag that the last action was part of, if that changed anything

    # What is too large to store, and goes when the visit ends.
    ratings: Ratings | None = None  # the visitor's own
    held: dict[str, object] = field(default_factory=dict)  # what their pages show, so that it is not computed again
    unread: dict[str, Callable[[], None]] = field(default_factory=dict)  # uploads that wait for their turn

    # What matters only to the page on screen.
    prose: dict[str, str] = field(default_factory=dict)  # of the open page, by section
    problems: list[str] = field(default_factory=list)  # to show once, at the top of the page
    next_page: str = ""  # the topic that a button on a board has asked for
    arrival: str = ""  # a sentence to show once on that page, about what the button has brought there
    scroll_to: str = ""  # the key of a container that is to be brought into view, once the page has been drawn
    is_sharing: bool = False  # whether the dialog Share is open
    memories: dict[tuple[type, str], Any] = field(default_factory=dict)
    # Part of each widget's key. A browser that reconnects sends its old widgets' values, so no old key may match.
    widget_generation: int = field(default_factory=lambda: secrets.randbelow(10**9))

    @cached_property
    def kinds(self) -> dict[str, type[State]]:
        """Every kind of state, by its name."""
        kinds: list[type[State]] = [View, Caption, LessonProgress, Selection, OnServer]
        for topic in self.topics:
            kinds += topic.states
        return {kind.kind: kind for kind in kinds}

    def state(self, kind: type[SomeState], slot: str = "") -> SomeState:
        state = self.states.get((kind, slot), default(kind))
        assert isinstance(state, kind)
        return state

    def topic_named(self, name: str) -> Topic:
        return next(topic for topic in self.topics if topic.name == name)


def start(visit: Visit) -> None:
    st.session_state["visit"] = visit


def has_started() -> bool:
    return "visit" in st.session_state


def current() -> Visit:
    visit: Visit = st.session_state["visit"]
    return visit


# Reading and changing the reader's work.


def state(kind: type[SomeState], slot: str = "") -> SomeState:
    """Return the reader's state of this kind.

    A `slot` names a further copy, such as the settings that wait behind a case.
    """
    return current().state(kind, slot)


def put(new: State, slot: str = "") -> None:
    """Replace the reader's state of this kind. Every edit goes through here."""
    kind = type(new)
    assert current().kinds.get(kind.kind) is kind, f"add {kind.__name__} to its Topic's states, so that it is stored"
    with action():
        current().states[kind, slot] = new


def edit(kind: type[State], **changes: object) -> None:
    """Change some fields of the reader's state of this kind."""
    put(state(kind).changed(**changes))


def setter(kind: type[State]) -> Callable[[str, Any], None]:
    """Return a function that sets one field of this kind of state, given the field's name and its value."""

    def set_field(name: str, value: Any) -> None:
        edit(kind, **{name: value})

    return set_field


@contextmanager
def action(gesture: str = "") -> Iterator[None]:
    """Make whatever the block edits one step of Undo.

    A drag sends many actions with one `gesture`. Each replaces the one before, so the whole drag is one step.
    """
    visit = current()
    if visit.before_action is not None:  # this block is inside another action
        yield
        return
    if gesture and gesture == visit.last_gesture:
        visit.history.forget_last(visit.states)
    visit.before_action = dict(visit.states)
    try:
        yield
    finally:
        has_changed = visit.history.record(visit.before_action, visit.states)
        visit.last_gesture = gesture if has_changed else ""
        visit.before_action = None


def undo(within: Scope) -> None:
    visit = current()
    visit.history.undo(visit.states, within)
    _restart_action(visit)


def redo(within: Scope) -> None:
    visit = current()
    visit.history.redo(visit.states, within)
    _restart_action(visit)


def _restart_action(visit: Visit) -> None:
    """Keep an Undo or a Redo from being recorded as an action of its own."""
    if visit.before_action is not None:
        visit.before_action = dict(visit.states)


def is_presenting() -> bool:
    return state(View).is_presenting


def caption() -> Caption:
    """Return the reader's own title and question for the open page."""
    return state(Caption, current().topic.name)


def is_asking() -> bool:
    """Return whether the open page is a question for a student. A presenter has a way of their own to ask it."""
    return bool(caption().ask) and current().topic.offer is not None and not is_presenting()


def shown_states() -> dict[type[State], State]:
    """Return each of the open page's states, by its kind."""
    return {kind: state(kind) for kind in current().topic.states}


def states_to_share() -> list[State]:
    """Return the states that a link to the open page holds."""
    topic = current().topic
    if topic.states_to_share:
        return topic.states_to_share()
    return [state(kind) for kind in topic.states if not issubclass(kind, BrowserState)]


def is_lecturer_speaking() -> bool:
    """Return whether a lecturer leads the open page, as a presenter or with a question of their own."""
    return is_presenting() or bool(caption().question)


def note_perishable(thing: Perishable, is_held: bool = True) -> None:
    """Note whether the visit has something that a reload would lose, so that the reader can then be told."""
    names = set(state(OnServer).names) - {thing.name}
    if is_held:
        names.add(thing.name)
    edit(OnServer, names=tuple(sorted(names)))


# What is not the reader's work.


def memory(kind: type[T], place: str = "") -> T:
    """Return the visit's one object of this class for this place, making it if needed.

    A reload forgets it. So it is for what the page is doing, such as a step on show, never for what a reader made.
    """
    memories = current().memories
    if (kind, place) not in memories:
        memories[kind, place] = kind()
    remembered: T = memories[kind, place]
    return remembered


def remember(value: object, place: str = "") -> None:
    """Replace the object that `memory` returns for this value's class and this place."""
    current().memories[type(value), place] = value


def forget(kind: type) -> None:
    """Drop the objects of this class that `memory` has made, for all places."""
    memories = current().memories
    for kind_and_place in [key for key in memories if key[0] is kind]:
        del memories[kind_and_place]


def key(*words: object) -> str:
    """Return a key for one of Streamlit's widgets. It changes at `renew_widgets`."""
    return "-".join(str(word) for word in (*words, current().widget_generation))


def renew_widgets() -> None:
    """Give the widgets new keys. Each then forgets its own value, and starts from the one that it is drawn with."""
    current().widget_generation += 1


def go_to_next_page() -> None:
    """Open the page that a button on a board has asked for. The button itself acts too early in the run to do so."""
    visit = current()
    if visit.next_page:
        topic = visit.topic_named(visit.next_page)
        visit.next_page = ""
        st.switch_page(topic.script)
