"""A student's phone that talks to the rooms of this process, with no websocket in between."""

import json
import secrets

from pages.topics.room.phone.conversation import Conversation, PhoneMessage


class DirectPhone:
    def __init__(self, badge, code):
        self.badge = badge
        self.sender = secrets.token_hex(4)
        self.conversation = Conversation(code, "127.0.0.1")
        self.reply = {}
        self.sent = 0
        self.say()

    def say(self, *actions):
        """Send these numbered actions, or with none ask for news."""
        batch = {"visit": "", "sender": self.sender, "actions": actions} if actions else None
        self.reply = json.loads(self.conversation.reply(PhoneMessage(badge=self.badge, batch=batch))) or self.reply
        return self

    def act(self, **action):
        self.sent += 1
        return self.say(action | {"n": self.sent})

    @property
    def parts(self):
        return {part["name"]: part for part in self.reply["board"]["parts"]}

    @property
    def sentences(self):
        return {name: part["text"] for name, part in self.parts.items() if part["type"] == "sentence"}

    @property
    def problem(self):
        return self.reply["board"]["ack"]["problem"]
