"""Puts a board on the page, and hands each of the reader's actions to the part that it came from.

The browser numbers its actions and sends all that have not been confirmed. Each is applied here once, in order. So
typing that outruns the server loses nothing, and Undo takes back one action however the actions were batched.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field

import streamlit as st
from pydantic import ValidationError

from pages.kit.board import tab
from pages.kit.board.actions import Action, ActionBatch
from pages.kit.board.asking import Ambiguous, OpenQuestion
from pages.kit.board.component import component
from pages.kit.board.part import Part
from pages.kit.session import visit
from recsys_core import InputError, limits

TOO_LARGE_FOR_A_LINK = (
    "Your table is too large for the address bar, so a bookmark or a copied address would not contain it. "
    "To keep or send the table, press Share and save a file."
)


@dataclass
class Ack:
    """The acknowledgement of the last action that was applied, with what there is to say of it."""

    sender: str = ""
    n: int = 0  # the number of that action
    part: str = ""  # the part beneath which the problem or the remark is shown
    problem: str = ""
    remark: str = ""


@dataclass
class Inbox:
    """Applies the actions of one board."""

    ack: Ack = field(default_factory=Ack)
    question: OpenQuestion = field(default_factory=OpenQuestion)

    def receive(self, batch: ActionBatch, parts: Sequence[Part], fallback: Callable[[Action], None] | None) -> None:
        """Apply the actions that have not been applied before."""
        if batch.visit != visit.current().token:  # meant for a visit that has ended; the browser will send it again
            return
        applied_up_to = self.ack.n if batch.sender == self.ack.sender else 0
        new_actions = [action for action in batch.actions if action.n > applied_up_to]
        if not new_actions:
            return
        self.ack = Ack(batch.sender, new_actions[-1].n)
        handlers = {part.name: part.act for part in parts}
        for received in new_actions:
            if action := self.question.resolve(received):
                self._apply(action, handlers.get(action.part) or fallback)

    def _apply(self, action: Action, handler: Callable[[Action], None] | None) -> None:
        """Give one action to its handler. Keep any question, problem or remark for the next drawing of the board."""
        try:
            _check_length(action)
            if handler:
                with visit.action(action.gesture):
                    handler(action)
        except Ambiguous as doubt:
            self.question.ask(action, doubt)
        except InputError as problem:
            self.ack.part = action.part
            self.ack.problem = str(problem)
        remarks = visit.memory(Remarks).sentences
        if remarks:
            self.ack.part = self.ack.part or action.part
            self.ack.remark = " ".join(remarks)
            remarks.clear()


@dataclass
class Remarks:
    """What `tell` has collected during the action that is under way."""

    sentences: list[str] = field(default_factory=list)


def tell(remark: str) -> None:
    """Tell the reader something that the action under way has done, and that they might not expect."""
    visit.memory(Remarks).sentences.append(remark)


def show(name: str, parts: Sequence[Part], version: str = "", fallback: Callable[[Action], None] | None = None) -> None:
    """Draw a board.

    `version` is for a board that has a `follower`, and must change whenever the follower should be drawn again.
    `fallback` handles the actions that no part does, also those of a part that has gone.
    """
    visit.go_to_next_page()
    key = f"board-{name}"
    inbox = visit.memory(Inbox, name)

    def on_actions() -> None:
        try:
            batch = ActionBatch.model_validate(st.session_state[key].get("batch"))
        except ValidationError:
            return
        inbox.receive(batch, parts, fallback)

    drawn = inbox.question.shown_among(parts)
    has_table = any(part.type in ("table", "grid", "neighbours", "strip") for part in parts)
    if has_table and tab.latest_snapshot().is_too_large:
        drawn.append(Part("notes", "too-large", {"notes": [("warning", TOO_LARGE_FOR_A_LINK)]}))
    data = {
        "name": name,
        "visit": visit.current().token,
        "ack": asdict(inbox.ack),
        "parts": [part.to_json() for part in drawn],
        "version": version,
        "tab": tab.unsent_snapshot(),
    }
    component()(key=key, data=data, on_batch_change=on_actions)
    inbox.ack = Ack(inbox.ack.sender, inbox.ack.n)  # a problem or a remark is shown once


def follower(version: str) -> None:
    """Make the part of the page that this stands in follow a board. It draws nothing.

    When the reader pauses and the board has another `version`, that part is drawn again. So a slow chart never holds up
    an edit. Call this last in the part, so that it has caught up only when the rest has.
    """
    component()(key="follower", data={"follows": version}, on_wanted_change=lambda: None)


def _check_length(action: Action) -> None:
    if len(getattr(action, "text", "")) > limits.EXAMPLE_BYTES:
        raise InputError(
            f"The text is over the limit of {limits.EXAMPLE_BYTES:,} characters. Upload it on the page Your data."
        )
