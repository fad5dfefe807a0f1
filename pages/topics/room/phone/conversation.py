"""What a phone and the server say to each other. Both speak JSON, and every message gets one reply.

The phone sends its badge, with the actions that have not been confirmed yet, as any board does:

    {"badge": "3f9c...", "batch": {"visit": "", "sender": "n4fz", "actions": [{"n": 1, "do": "answer", ...}]}}

With no `batch`, it only asks for news. The reply is one of these:

    {"seat": "Room BCD FGH, student 3", "board": {"parts": [...], "ack": {...}}}
    {}                        nothing has changed
    {"refusal": "There is no room..."}
    {"isLecturer": true}      this browser leads the room, so it belongs on the projector's page

No action leads a room: a phone can only answer and rate.
"""

import json
from dataclasses import asdict

from cachetools import LRUCache
from pydantic import BaseModel, Field

from pages.kit.board.actions import BADGE_PATTERN, Action, ActionBatch, RateItem, SendAnswer, TaggedAction
from pages.kit.board.mount import Ack
from pages.kit.board.part import Json
from pages.topics.room.hub import ROOMS
from pages.topics.room.phone import screen
from recsys_core import InputError, limits
from recsys_core.room.room import Room, StudentView
from recsys_core.room.rooms import spaced

LONGEST_TEXT = 40  # of a code, an answer or a sender's id, in characters

# The latest acknowledgement for each (badge, sender). It outlasts a connection, for two reasons. A phone whose reply
# was lost must still hear that its answer was refused. And on a bad network, an old connection can deliver an answer
# after a new one has delivered the answer that replaces it.
_acks: LRUCache[tuple[str, str], Ack] = LRUCache(4 * limits.PHONES)


class PhoneBatch(ActionBatch):
    sender: str = Field(max_length=LONGEST_TEXT)
    actions: list[TaggedAction] = Field(max_length=limits.PHONE_ACTIONS)


class PhoneMessage(BaseModel):
    badge: str = Field(pattern=BADGE_PATTERN)
    batch: PhoneBatch | None = None


class Conversation:
    """The server's side of one phone's connection. All conversations must be called from the same thread."""

    def __init__(self, typed_code: str, address: str) -> None:
        self.room_code = ""  # once the room has been found
        self.has_ended = False
        self._typed_code = typed_code[:LONGEST_TEXT]
        self._address = address
        self._badge = ""
        self._ack = Ack()
        self._shown: StudentView | None = None

    def reply(self, message: PhoneMessage | None) -> str:
        """Apply a message and return the reply. With no message, return the news of the room."""
        if message and not self._badge:
            self._badge = message.badge
        try:
            reply = self._take_part(message.batch if message else None)
        except InputError as problem:
            self.has_ended = True
            reply = {"refusal": str(problem)}
        return json.dumps(reply)

    def _take_part(self, batch: ActionBatch | None) -> Json:
        room = ROOMS.find(self._typed_code, self._badge, self._address)
        self.room_code = room.code
        if room.is_led_by(self._badge):
            self.has_ended = True
            return {"isLecturer": True}
        if batch:
            self._receive(room, batch)
        student = room.join(self._badge)
        if not batch and student == self._shown:
            return {}

        stage = screen.stage(student)
        if not batch and self._shown and stage != screen.stage(self._shown):
            # The room has moved on, so an old problem no longer applies.
            self._ack = Ack(self._ack.sender, self._ack.n, remark=screen.remark_on_change(self._shown, student))
        self._shown = student
        parts = [part.to_json() for part in screen.parts(student)]
        board = {"visit": "", "version": stage, "ack": asdict(self._ack), "parts": parts}
        return {"seat": f"Room {spaced(student.code)}, student {student.number}", "board": board}

    def _receive(self, room: Room, batch: ActionBatch) -> None:
        """Apply the actions that have not been applied before, and prepare their acknowledgement."""
        earlier = _acks.get((self._badge, batch.sender)) or Ack(batch.sender)
        new_actions = [action for action in batch.actions if action.n > earlier.n]
        self._ack = Ack(batch.sender, new_actions[-1].n) if new_actions else earlier
        _acks[self._badge, batch.sender] = self._ack
        for action in new_actions:
            try:
                self._apply(room, action)
            except InputError as problem:
                self._ack.part = action.part[:LONGEST_TEXT]
                self._ack.problem = str(problem)

    def _apply(self, room: Room, action: Action) -> None:
        if isinstance(action, SendAnswer):
            room.answer(self._badge, action.activity, action.text[:LONGEST_TEXT])
        elif isinstance(action, RateItem):
            room.rate(self._badge, action.activity, action.item, action.stars)
