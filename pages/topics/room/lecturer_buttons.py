"""The buttons with which a lecturer leads a live room, such as Reveal and Close the room.

Which ones are offered depends on what the room is doing: a poll (a question to answer), a survey (items to rate), or
nothing. A presenter's clicker presses the button whose key starts with "next".

A button is made as Button(key, label, tip, the function to call when it is pressed).
"""

from dataclasses import dataclass
from functools import partial

from pages.kit.board.parts import Button
from pages.kit.session import visit
from pages.topics.room import hub, preview, rating
from recsys_core.room.poll import Poll
from recsys_core.room.proposal import Proposal
from recsys_core.room.room import LecturerView, Room
from recsys_core.room.survey import Survey

RESULTS_JOB = "room"  # the name under which the visit holds the results of a survey


@dataclass
class LecturerPrompts:
    """What is open on the lecturer's screen alone. The room and the phones know nothing of it."""

    is_picking_items: bool = False
    is_confirming_close: bool = False
    is_told_of_no_ratings: bool = False  # Show results has been refused, and the refusal is on the screen


def close_prompts() -> None:
    """Close the list of items to rate, and the question "close the room?". The screen then shows the room again."""
    prompts = visit.memory(LecturerPrompts)
    prompts.is_picking_items = False
    prompts.is_confirming_close = False


@dataclass(frozen=True)
class LecturerActions:
    """What the buttons do."""

    room: Room
    badge: str  # the secret that proves who the lecturer is

    def send(self, proposal: Proposal) -> None:
        """Send the question that the lecturer has checked to the phones."""
        self.room.send(self.badge, proposal.number)
        close_prompts()

    def withdraw(self) -> None:
        """Drop the question that the lecturer is checking, without sending it."""
        self.room.withdraw(self.badge)

    def withdraw_and_go_to(self, page: str) -> None:
        self.withdraw()
        _go_to(page)

    def reveal(self) -> None:
        self.room.reveal(self.badge)
        close_prompts()

    def start_survey(self) -> None:
        self.room.start_survey(self.badge, rating.picked_items())
        close_prompts()

    def end_survey(self) -> None:
        """End the rating, or raise InputError if nobody has rated. turnout.py clears that message later."""
        prompts = visit.memory(LecturerPrompts)
        prompts.is_told_of_no_ratings = True  # this stays so if the next line raises InputError
        self.room.set_survey_open(self.badge, False)
        prompts.is_told_of_no_ratings = False
        close_prompts()

    def reopen_survey(self) -> None:
        self.room.set_survey_open(self.badge, True)
        close_prompts()

    def back_to_survey(self) -> None:
        self.room.back_to_survey(self.badge)
        close_prompts()

    def close_room(self) -> None:
        """End the room for everyone, and free the results of its survey."""
        hub.ROOMS.close(self.room, self.badge)
        close_prompts()
        visit.current().held.pop(RESULTS_JOB, None)


def offered(room: Room, badge: str, view: LecturerView) -> list[Button]:
    """Return the buttons for the room as it is in `view`."""
    actions = LecturerActions(room, badge)
    prompts = visit.memory(LecturerPrompts)
    if view.proposal:
        return _proposal_buttons(actions, view.proposal, has_activity=view.activity is not None)
    if prompts.is_confirming_close:
        keep_open = Button("stay", "Keep it open", "", close_prompts)
        return [keep_open, Button("end", "Close it and delete its data", "", actions.close_room)]
    if prompts.is_picking_items:
        key = "start" if view.has_ratings else "next-start"  # starting deletes the ratings, which a clicker must not do
        return [Button(key, "Start rating", "", actions.start_survey), Button("stay", "Cancel", "", close_prompts)]

    buttons = []
    if isinstance(view.activity, Poll):
        buttons += _poll_buttons(actions, view.activity, has_survey=view.survey is not None)
    elif isinstance(view.activity, Survey):
        buttons.append(_survey_button(actions, view.activity))
    pick_label = "Rate other items" if view.survey else "Rate films"
    buttons.append(Button("pick", pick_label, "Choose the items that the students will rate", _begin_picking))
    buttons.append(Button("close", "Close the room", "", _ask_before_closing))
    return buttons


def _proposal_buttons(actions: LecturerActions, proposal: Proposal, has_activity: bool) -> list[Button]:
    """Return the buttons for a question that the lecturer is checking, and has not sent yet."""
    send_tip = "The students get the question, but not the correct answer. Shortcut: PageDown"
    back_to_lesson = partial(actions.withdraw_and_go_to, proposal.page)
    buttons = [Button("next-send", "Send to the phones", send_tip, partial(actions.send, proposal))]
    if not proposal.is_settled:
        buttons.append(preview.right_answer_button(proposal))
    back_tip = "Go back without sending the question"
    buttons.append(Button("unsent-back", _back_to(proposal.page), back_tip, back_to_lesson))
    if has_activity:
        cancel_tip = "Do not send the question. The students continue with their current task"
        buttons.append(Button("withdraw", "Cancel", cancel_tip, actions.withdraw))
    return buttons


def _poll_buttons(actions: LecturerActions, poll: Poll, has_survey: bool) -> list[Button]:
    """Return the buttons for a poll. A clicker reveals the answer, and then goes back. PageUp goes back first."""
    buttons = []
    if not poll.is_revealed:
        tip = "Show the correct answer. Later answers are not counted. Shortcut: PageDown"
        buttons.append(Button("next-reveal", "Reveal", tip, actions.reveal))
    back_key = "next-back" if poll.is_revealed else "previous-back"
    buttons.append(Button(back_key, _back_to(poll.page), "", partial(_go_to, poll.page)))
    if has_survey and not poll.owes_result:
        buttons.append(Button("ratings", "Back to the ratings", "", actions.back_to_survey))
    return buttons


def _survey_button(actions: LecturerActions, survey: Survey) -> Button:
    if survey.is_open:
        tip = "Stop collecting ratings, and send each student their own results. Shortcut: PageDown"
        return Button("next-results", "Show results", tip, actions.end_survey)
    return Button("again", "Collect more ratings", "Let the students add or change ratings", actions.reopen_survey)


def _back_to(page: str) -> str:
    """Return the label of a button that leads back to a lesson, such as "Back to RMSE"."""
    return f"Back to {visit.current().topic_named(page).label}"


def _go_to(page: str) -> None:
    """Ask for another page. visit.go_to_next_page reads `next_page` and switches to it."""
    visit.current().next_page = page


def _begin_picking() -> None:
    visit.memory(LecturerPrompts).is_picking_items = True


def _ask_before_closing() -> None:
    visit.memory(LecturerPrompts).is_confirming_close = True
