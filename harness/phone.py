"""A student's phone without a browser. It speaks the protocol of /join, so a full room fits on one machine.

async with Phone(url, "BCDFGH") as phone:
    await phone.act(do="answer", activity=1, text="1.18")
"""

import asyncio
import json
import secrets
from typing import Any, Self

from websockets.asyncio.client import connect
from websockets.typing import Origin

TIMEOUT_SECONDS = 120


class Phone:
    """Entering it joins the room, and leaving it disconnects. It can be entered again, as the same student."""

    def __init__(self, url: str, code: str, badge: str = "") -> None:
        self.badge = badge or secrets.token_hex(16)
        self.reply: dict[str, Any] = {}  # the latest one that said anything
        self._url = url
        self._code = code
        self._sender = secrets.token_hex(4)
        self._actions_sent = 0

    async def __aenter__(self) -> Self:
        address = f"{self._url.replace('http', 'ws')}/join/socket?code={self._code}"
        self.socket = await connect(
            address, origin=Origin(self._url), proxy=None, open_timeout=TIMEOUT_SECONDS, ping_interval=None
        )
        await self.ask_for_news()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.socket.close()

    @property
    def parts(self) -> dict[str, dict[str, Any]]:
        """What is on the screen, by name."""
        return {part["name"]: part for part in self.reply["board"]["parts"]}

    async def ask_for_news(self) -> None:
        await self.socket.send(json.dumps({"badge": self.badge}))
        await self.receive()

    async def act(self, **action: object) -> None:
        """Send an action, and wait until it has been confirmed."""
        self._actions_sent += 1
        batch = {"visit": "", "sender": self._sender, "actions": [action | {"n": self._actions_sent}]}
        await self.socket.send(json.dumps({"badge": self.badge, "batch": batch}))
        await self.receive()
        while self.reply["board"]["ack"]["n"] < self._actions_sent:  # that was news, which crossed the action
            await self.receive()

    async def wait_for(self, part: str) -> None:
        """Wait, without asking, until the screen has the part of this name."""
        while part not in self.parts:
            await self.receive()

    async def receive(self) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            self.reply = json.loads(await self.socket.recv()) or self.reply
