"""Remembers what a lesson showed before the reader's last change, so that the page can say what the change did."""

from dataclasses import dataclass

from pages.kit.session import visit
from pages.kit.state import State

Shown = tuple[State, State]  # a table and its settings


@dataclass
class LastChange:
    before: Shown | None = None  # None until the reader has changed something
    now: Shown | None = None
    gesture: str = ""  # names the drag that made the change, if a drag made it


def record(table: State, settings: State, lesson: str) -> LastChange:
    """Note what a lesson shows now, and return its last change. A whole drag counts as one change."""
    change = visit.memory(LastChange, lesson)
    gesture = visit.current().last_gesture
    if (table, settings) != change.now:
        is_same_drag = bool(gesture) and gesture == change.gesture
        if not is_same_drag:
            change.before = change.now
        change.now = table, settings
        change.gesture = gesture
    return change
