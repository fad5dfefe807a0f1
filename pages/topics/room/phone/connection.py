"""Holds each phone's websocket: it checks what comes in, sends the replies, and sends the room's news.

All of this runs on the server's one event loop, which must never be kept waiting. So the work itself, which includes
storing an answer on the disk, is handed to a thread.
"""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import streamlit as st
from pydantic import ValidationError
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from pages.topics.room.hub import ROOMS
from pages.topics.room.phone.conversation import Conversation, PhoneMessage
from recsys_core import limits

RATE_SECONDS = 10  # in which a phone may send `limits.PHONE_MESSAGES`
LONGEST_SILENCE = 120  # in seconds. A phone that is awake speaks every ten

# One thread for all phones, so that their actions are applied in order, and so that lessons keep their share of time.
_WORKER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="phones")
_connections: set["Connection"] = set()


class Connection:
    """One phone's open websocket."""

    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        address = socket.client.host if socket.client else ""
        self.conversation = Conversation(socket.query_params.get("code", ""), address)
        self.has_news = asyncio.Event()
        self._heard_at: deque[float] = deque(maxlen=limits.PHONE_MESSAGES)  # the times of the latest messages
        self._replying = asyncio.Lock()  # so that an older screen is never sent after a newer one

    async def listen(self) -> int:
        """Reply to each message. When the phone has to be disconnected, return the code that says why."""
        while True:
            try:
                event = await asyncio.wait_for(self.socket.receive(), LONGEST_SILENCE)
            except TimeoutError:
                return status.WS_1001_GOING_AWAY
            if event["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            text = event.get("text") or ""
            if len(text) > limits.PHONE_MESSAGE_CHARACTERS:
                return status.WS_1009_MESSAGE_TOO_BIG
            if self._is_too_fast():
                return status.WS_1013_TRY_AGAIN_LATER
            try:
                message = PhoneMessage.model_validate_json(text)
            except ValidationError:
                return status.WS_1007_INVALID_FRAME_PAYLOAD_DATA
            await self._reply(message)
            if self.conversation.has_ended:
                return status.WS_1000_NORMAL_CLOSURE

    async def send_news(self) -> None:
        """Send the screen again each time that the lecturer changes it."""
        with suppress(WebSocketDisconnect):  # `listen` finds that out too, and ends the connection
            while True:
                await self.has_news.wait()
                self.has_news.clear()
                await self._reply(None)

    async def _reply(self, message: PhoneMessage | None) -> None:
        async with self._replying:
            reply = await asyncio.get_running_loop().run_in_executor(_WORKER, self.conversation.reply, message)
            await self.socket.send_text(reply)

    def _is_too_fast(self) -> bool:
        """Note the time of a message, and return whether it is one too many."""
        now = time.monotonic()
        is_too_fast = len(self._heard_at) == limits.PHONE_MESSAGES and now - self._heard_at[0] < RATE_SECONDS
        self._heard_at.append(now)
        return is_too_fast


async def serve(socket: WebSocket) -> None:
    """Talk to one phone, for as long as it stays."""
    if not _is_from_our_page(socket) or len(_connections) >= limits.PHONES:
        await socket.close()  # before `accept`, this refuses the connection
        return
    connection = Connection(socket)
    _connections.add(connection)
    sending_news = asyncio.create_task(connection.send_news())
    try:
        with suppress(WebSocketDisconnect):
            await socket.accept()
            reason = await connection.listen()
            await socket.close(reason)
    finally:
        sending_news.cancel()
        _connections.discard(connection)


def _is_from_our_page(socket: WebSocket) -> bool:
    """Return whether the page that opens the websocket came from this server. A browser lets any site try."""
    origin = socket.headers.get("origin", "")
    if origin in st.get_option("server.corsAllowedOrigins"):  # for a proxy that does not pass the Host header on
        return True
    return urlsplit(origin).netloc == socket.headers.get("host")


@asynccontextmanager
async def passing_on_news() -> AsyncIterator[None]:
    """Until the block ends, tell the phones in a room whenever it has news."""
    loop = asyncio.get_running_loop()

    def listener(code: str) -> None:
        # The lecturer's page runs in another thread, and only the loop's own thread may touch a connection.
        loop.call_soon_threadsafe(_wake_phones, code)

    ROOMS.listeners.append(listener)
    try:
        yield
    finally:
        ROOMS.listeners.remove(listener)


def _wake_phones(code: str) -> None:
    for connection in _connections:
        if connection.conversation.room_code == code:
            connection.has_news.set()
