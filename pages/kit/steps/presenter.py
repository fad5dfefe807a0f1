"""A presenter reveals a calculation one step at a time. This has their buttons, and says what may be seen so far.

assets/clicker.js presses the buttons for a clicker or a keyboard. A `place` names one calculation on a page.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from pages.kit.board import mount, parts
from pages.kit.board.parts import Button
from pages.kit.session import visit
from recsys_core.practice.offers import Offer

EVERY_STEP = 1_000  # more steps than any calculation has


@dataclass(frozen=True)
class Visible:
    """What may be seen of a calculation. Outside the presenter view, all of it may."""

    steps: int  # how many, from the first
    result: bool
    extra_figures: bool  # the figures beside the result, which are often the next thing to guess


NOTHING = Visible(steps=0, result=False, extra_figures=False)
EVERYTHING = Visible(steps=EVERY_STEP, result=True, extra_figures=True)


@dataclass
class Revealed:
    """How far a presenter has got. It outlasts an edit, so that a room can watch the result move.

    It does not outlast a reload, so a page that was rehearsed opens with its result hidden again.
    """

    steps: int = 0  # EVERY_STEP once the result is shown, which then stays shown if an edit adds steps
    has_extra_figures: bool = False  # whether Show more has been pressed
    subject: Hashable = None  # what is being worked out


@dataclass
class QuestionForRoom:
    """A question on its way to the page of the room, where the lecturer checks it."""

    offer: Offer | None = None
    caption: str = ""  # the lecturer's own words
    page: str = ""  # that it came from
    is_settled: bool = False  # whether it was prepared in a lecture, so that there is nothing to check


def visible(step_count: int, place: str) -> Visible:
    """Return what may be seen of a calculation that has so many steps."""
    if not visit.is_presenting():
        return EVERYTHING
    revealed = visit.memory(Revealed, place)
    return Visible(min(revealed.steps, step_count), revealed.steps >= step_count, revealed.has_extra_figures)


def hide(place: str) -> None:
    """Hide all the steps and figures of a calculation again."""
    revealed = visit.memory(Revealed, place)
    revealed.steps = 0
    revealed.has_extra_figures = False


def hide_all() -> None:
    """Hide every calculation again, on every page."""
    visit.forget(Revealed)


def turn_to(subject: Hashable, place: str) -> None:
    """Hide the calculation again if it is now about something else, since that is a new thing to guess."""
    revealed = visit.memory(Revealed, place)
    if subject != revealed.subject:
        hide(place)
        revealed.subject = subject


def controls(step_count: int, place: str, ask: Button | None = None, has_extra_figures: bool = False) -> None:
    """Draw a presenter's buttons. Outside the presenter view there are none."""
    if not visit.is_presenting():
        return
    now = visible(step_count, place)
    is_at_start = now.steps == 0

    def move(by: int) -> Callable[[], None]:
        return partial(_move, place, step_count, by)

    show_all = Button(
        "result", "Show result", "Show all the steps and the result", move(step_count), disabled=now.result
    )
    if now.result and has_extra_figures and not now.extra_figures:
        tip = "Show the other results and any chart. They may reveal the answer to your next question"
        show_all = Button("sides", "Show more", tip, partial(_show_extra_figures, place))
    buttons = [
        Button("next", "Next step", "Show one more step. Shortcut: PageDown, Space or →", move(1), disabled=now.result),
        Button("previous", "Previous", "Hide the last step. Shortcut: PageUp or ←", move(-1), disabled=is_at_start),
        show_all,
        Button("hide", "Hide", "Hide all the steps and the result", partial(hide, place), disabled=is_at_start),
    ]
    _show_buttons(buttons, place, ask)


def answer_controls(place: str, ask: Button) -> None:
    """Draw a presenter's buttons for a question that has an answer, but no steps."""
    is_shown = visible(1, place).result
    show = Button("next", "Show the answer", "Shortcut: PageDown", partial(_move, place, 1, 1), disabled=is_shown)
    hide_again = Button("previous", "Hide", "Shortcut: PageUp", partial(hide, place), disabled=not is_shown)
    _show_buttons([show, hide_again], place, ask)


def _show_buttons(buttons: list[Button], place: str, ask: Button | None) -> None:
    """Draw the buttons. A clicker presses the first whose key starts with "next", so such an `ask` stands first."""
    if ask:
        buttons = [ask, *buttons] if ask.key.startswith("next") else [*buttons, ask]
    mount.show(f"steps-{place}", [parts.buttons("steps", buttons)])


def _move(place: str, step_count: int, by: int) -> None:
    """Show `by` more steps, or fewer if it is negative. The result appears with the last step."""
    revealed = visit.memory(Revealed, place)
    wanted = max(0, min(revealed.steps, step_count) + by)
    if wanted >= step_count:
        revealed.steps = EVERY_STEP
    else:
        revealed.steps = wanted
        revealed.has_extra_figures = False


def _show_extra_figures(place: str) -> None:
    visit.memory(Revealed, place).has_extra_figures = True


def ask_button(make_offer: Callable[[], Offer], place: str, is_main: bool = True) -> Button:
    """Return the button Ask the room. A lecturer's own question goes along only with the page's main calculation."""

    def ask() -> None:
        caption = visit.caption().question if is_main else ""
        visit.remember(QuestionForRoom(make_offer(), caption, visit.current().topic.name))
        hide(place)
        visit.current().next_page = "room"

    return Button("ask", "Ask the room", "Check the question, then send it to the students' phones", ask)
