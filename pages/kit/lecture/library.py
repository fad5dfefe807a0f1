"""The lecturer's own lectures, which their browser keeps. One of them is the current one, and gets what is added.

Each is kept as the text of its file, so the file's format is the only one that later releases have to read.
"""

from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict, ValidationError

from pages.kit.board import shelf
from pages.kit.session import visit
from recsys_core import InputError, limits
from recsys_core.lecture import file
from recsys_core.lecture.lecture import UNTITLED, Lecture

SHELF_NAME = "lectures"
MOST_UNDONE = 50


class OwnLectures(BaseModel):
    model_config = ConfigDict(frozen=True)

    texts: tuple[str, ...] = ()
    current: int = 0  # an index into `texts`


@dataclass
class LibraryHistory:
    """What Undo can bring back. It is emptied when another tab has changed the lectures."""

    delivery: str = ""  # of the shelf, to which these belong
    past: list[OwnLectures] = field(default_factory=list)
    last_gesture: str = ""


def has_arrived() -> bool:
    """Ask the browser for its lectures, and return whether they are here. No other function works until they are."""
    return shelf.fetch(SHELF_NAME).has_arrived


def _own() -> OwnLectures:
    """Return the lectures. A browser that has none has one empty lecture."""
    try:
        stored = OwnLectures.model_validate_json(shelf.fetch(SHELF_NAME).text)
    except ValidationError:
        stored = OwnLectures()
    texts = stored.texts or (file.write(Lecture()),)
    return OwnLectures(texts=texts, current=min(max(stored.current, 0), len(texts) - 1))


def texts() -> tuple[str, ...]:
    return _own().texts


def current_index() -> int:
    return _own().current


def current_text() -> str:
    return texts()[current_index()]


def current() -> Lecture:
    return file.read(current_text())


def choose(index: int) -> None:
    """Make another of the lectures the current one."""
    shelf.fetch(SHELF_NAME).put(OwnLectures(texts=texts(), current=index).model_dump_json())


def put(lecture: Lecture, gesture: str = "") -> None:
    """Replace the current lecture. Changes in a row with one `gesture`, as in typing, are undone as one."""
    changed = list(texts())
    changed[current_index()] = file.write(lecture)
    _store(OwnLectures(texts=tuple(changed), current=current_index()), gesture)


def add(lecture: Lecture) -> None:
    """Add a lecture, and make it the current one. It takes the place of any that has nothing in it."""
    empty = file.write(Lecture())
    kept = [text for text in texts() if text != empty]
    if len(kept) >= limits.OWN_LECTURES:
        raise InputError(
            f"A browser keeps at most {limits.OWN_LECTURES} lectures. Save one of yours as a file, and then delete it."
        )
    _store(OwnLectures(texts=(*kept, file.write(lecture)), current=len(kept)))


def delete_current() -> None:
    index = current_index()
    _store(OwnLectures(texts=(*texts()[:index], *texts()[index + 1 :]), current=max(index - 1, 0)))


def index_of(lecture: Lecture) -> int | None:
    """Return the index of the own lecture that equals this one, or None."""
    text = file.write(lecture)
    return texts().index(text) if text in texts() else None


def title_of(text: str) -> str:
    """Return the title of one of the lectures. One that a later release has stored may not be readable here."""
    try:
        return file.read(text).title
    except InputError:
        return UNTITLED


# Undo.


def _history() -> LibraryHistory:
    delivery = shelf.fetch(SHELF_NAME).delivery
    if visit.memory(LibraryHistory).delivery != delivery:
        visit.remember(LibraryHistory(delivery))
    return visit.memory(LibraryHistory)


def _store(lectures: OwnLectures, gesture: str = "") -> None:
    if lectures == _own():
        return
    history = _history()
    if not gesture or gesture != history.last_gesture:
        history.past = [*history.past[-MOST_UNDONE:], _own()]
    history.last_gesture = gesture
    shelf.fetch(SHELF_NAME).put(lectures.model_dump_json())


def can_undo() -> bool:
    return bool(_history().past)


def undo() -> None:
    history = _history()
    history.last_gesture = ""
    if history.past:
        shelf.fetch(SHELF_NAME).put(history.past.pop().model_dump_json())
