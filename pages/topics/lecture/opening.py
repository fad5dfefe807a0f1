"""Where a lecture comes from: the ready-made ones, a link, or a file.

/lecture?open=metrics               a ready-made lecture
/lecture?lecture=eNqrVkpO...        a whole lecture, compressed
/lecture?lecture=...&homework=1     the same, as a student does it
"""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from pages.kit.lecture import library
from pages.kit.session import links, visit
from pages.kit.state import State
from pages.topics.lecture.states import OWN, RECEIVED, OpenLecture
from recsys_core import InputError, limits
from recsys_core.lecture import file
from recsys_core.messages import quoted

READY_MADE = Path(__file__).with_name("lectures")


def ready_made() -> dict[str, str]:
    """Return the text of each lecture that comes with the app. The file 1-metrics.md has the name "metrics"."""
    paths = sorted(READY_MADE.glob("*.md"))
    return {path.stem.lstrip("0123456789-"): path.read_text(encoding="utf-8-sig") for path in paths}


def open_text() -> str | None:
    """Return the text of the lecture that is open, or None while the browser has yet to send the lecturer's own."""
    opened = visit.state(OpenLecture)
    if opened.source == OWN:
        return library.current_text() if library.has_arrived() else None
    if opened.source == RECEIVED:
        return opened.received
    return ready_made().get(opened.source, "")


def homework_title() -> str:
    """Return the title of the lecture that a student is doing as homework, or "" if the page shows no homework."""
    text = open_text() if visit.state(OpenLecture).is_homework else None
    return library.title_of(text) if text else ""


@lru_cache(maxsize=32)
def _packed(text: str) -> str:
    return links.pack(text.encode())


def parameters(source: str, text: str, is_homework: bool) -> dict[str, str] | None:
    """Return the parameters of a link to a lecture, or None if it does not fit in one."""
    written = {"open": source}
    if source in (OWN, RECEIVED):
        written = {"lecture": _packed(text)}
        if len(written["lecture"]) > limits.LECTURE_LINK_CHARACTERS:
            return None
    if is_homework:
        written["homework"] = "1"
    return written


def write_link(states: Mapping[type[State], State]) -> Mapping[str, str]:
    """Return the parameters of the address bar. It leaves out an own lecture, which the browser keeps."""
    opened = states[OpenLecture]
    assert isinstance(opened, OpenLecture)
    if opened.source == OWN:
        return {}
    return parameters(opened.source, opened.received, opened.is_homework) or {}


def read_link(written: Mapping[str, str], _: Mapping[type[State], State]) -> tuple[list[State], list[str]]:
    """Return the lecture that a link opens, or a sentence that says why it cannot be opened."""
    is_homework = written.get("homework") == "1"
    try:
        if "lecture" in written:
            text = _unpacked(written["lecture"])
            file.read(text)
            return [OpenLecture(source=RECEIVED, received=text, is_homework=is_homework)], []
        if "open" in written:
            if written["open"] not in ready_made():
                raise InputError(f"It names {quoted(written['open'])}, but there are only {', '.join(ready_made())}.")
            return [OpenLecture(source=written["open"], is_homework=is_homework)], []
    except InputError as problem:
        return [], [f"The lecture in the link could not be opened. {problem}"]
    return [], []


def _unpacked(parameter: str) -> str:
    most_bytes = file.LONGEST_CHARACTER * limits.LECTURE_CHARACTERS
    return links.unpack(parameter, limits.LECTURE_LINK_CHARACTERS, most_bytes).decode(errors="replace")
