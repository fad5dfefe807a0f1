"""What the page Live room knows of its visitor: who they are, and why they could not open a room.

Nobody has an account. A visitor is known by a badge, which is a random secret that their browser keeps.
"""

from collections.abc import Callable
from dataclasses import dataclass

from pages.kit.board import mount
from pages.kit.board.actions import Action, Greet
from pages.kit.session import visit
from pages.topics.room import pictures
from pages.topics.room.hub import ROOMS
from recsys_core import InputError
from recsys_core.room.rooms import Busy


@dataclass
class RoomVisitor:
    badge: str = ""  # empty until the browser has sent it. It is never sent back, and is in no link
    refusal: str = ""  # the message that says why they could not open a room
    refused_in_generation: int = 0  # the visit's `widget_generation` at that time, which changes with the page
    # A function that says whether the refusal still holds. Only one that ends by itself has it, such as a full server.
    cause_lasts: Callable[[], bool] | None = None

    def refuse(self, problem: InputError) -> None:
        """Keep the message until the visitor leaves the page, or until its cause has passed."""
        self.refusal = str(problem)
        self.refused_in_generation = visit.current().widget_generation
        self.cause_lasts = problem.lasts if isinstance(problem, Busy) else None

    def forget_outdated_refusal(self) -> None:
        """Drop the message if its cause has passed, or if the visitor has been to another page since."""
        cause_has_passed = self.cause_lasts is not None and not self.cause_lasts()
        has_left_page = self.refused_in_generation != visit.current().widget_generation
        if cause_has_passed or has_left_page:
            self.refusal = ""


def note_badge(action: Action) -> None:
    if isinstance(action, Greet):
        visit.memory(RoomVisitor).badge = action.badge


def ask_for_badge() -> None:
    """Draw an unseen board that makes the browser send its badge, on a page other than Live room."""
    mount.show("badge", [pictures.badge(is_known=bool(visit.memory(RoomVisitor).badge))], fallback=note_badge)


def leads_a_room() -> bool:
    """Return whether the visitor leads an open room. That is false until their badge has come."""
    badge = visit.memory(RoomVisitor).badge
    return bool(badge) and ROOMS.led_by(badge) is not None
