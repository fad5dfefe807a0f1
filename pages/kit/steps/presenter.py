"""How much of a calculation a presenter has shown, and the buttons that show more. assets/clicker.js presses them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pages.kit.board import mount, parts
from pages.kit.board.parts import Button
from pages.kit.session import visit
from recsys_core.practice.offers import Offer

EVERY_STEP = 1_000


@dataclass
class Unfolded:
    """It outlasts an edit, so that a room can watch the result move."""

    count: int = 0
    with_sides: bool = False  # the figures beside the result, which are often the next thing to guess
    result: str = ""  # its name


@dataclass
class Asking:
    """A question on its way to the page of the room, where the lecturer checks it."""

    offer: Offer | None = None
    caption: str = ""
    page: str = ""


def hide(place: str) -> None:
    unfolded = visit.memory(Unfolded, place)
    unfolded.count, unfolded.with_sides = 0, False


def turn_to(result: str, place: str) -> None:
    """Another metric is another guess, whatever its k."""
    unfolded, name = visit.memory(Unfolded, place), result.partition("@")[0]
    if name != unfolded.result:
        hide(place)
        unfolded.result = name


def shown_steps(count: int, place: str) -> int:
    return min(visit.memory(Unfolded, place).count, count) if visit.current().presenting else count


def shows_all(count: int, place: str) -> bool:
    return shown_steps(count, place) == count


def shows_sides(place: str) -> bool:
    return visit.memory(Unfolded, place).with_sides or not visit.current().presenting


def controls(count: int, place: str, ask: Button | None = None, has_sides: bool = False) -> int:
    """Draws a presenter's buttons, and returns how many of so many steps to show."""
    unfolded, shown = visit.memory(Unfolded, place), shown_steps(count, place)

    def move(by: int) -> None:
        to = max(0, min(unfolded.count, count) + by)
        unfolded.count = to if to < count else EVERY_STEP
        unfolded.with_sides &= to >= count

    def show_sides() -> None:
        unfolded.with_sides = True

    if visit.current().presenting:
        is_done = shown == count
        whole = Button("result", "Show result", "All of the steps", partial(move, count), disabled=is_done)
        if is_done and has_sides and not unfolded.with_sides:
            whole = Button(
                "sides", "Show more", "The other figures and the chart, which may give away the next guess", show_sides
            )
        offered = [
            Button("next", "Next step", "PageDown, Space or →", partial(move, 1), disabled=is_done),
            Button("previous", "Previous", "PageUp or ←", partial(move, -1), disabled=not shown),
            whole,
            Button("hide", "Hide", "Back to the question", partial(hide, place), disabled=not shown),
            *([ask] if ask else []),
        ]
        mount.show(f"steps-{place}", [parts.buttons("steps", offered)])
    return shown


def ask_button(offer: Callable[[], Offer], place: str, is_main: bool = True) -> Button:
    """A lecturer's own words are about the page's main calculation, and go with no other."""

    def ask() -> None:
        now, asking = visit.current(), visit.memory(Asking)
        asking.offer, asking.caption, asking.page = offer(), now.caption.question * is_main, now.topic.name
        hide(place)
        now.bound_for = "room"

    return Button("ask", "Ask the room", "Check the question, then send it to the students' phones", ask)
