"""Letting an uploaded file into the server's memory only when there is room for it.

While a large file arrives, the web server stores it in a temporary file. Streamlit moves it into memory once its last
byte is there. So that last piece of the request is held back until the budget has room.

A browser would show a refused request only as a status code. So a refused file is replaced by an empty one with a
special name, and the upload box then says what happened (pages/kit/files.py).
"""

import asyncio
from contextlib import suppress

from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.kit.files import REFUSED_NAME
from pages.kit.memory.budget import BUDGET, RETRY_SECONDS, MemoryRefusal
from pages.kit.uploads.reader import FIRST_CLAIM_BYTES
from recsys_core import limits

UPLOAD_PATH = "/_stcore/upload_file/"
PAUSE_SECONDS = 0.002  # between two pieces of large files, counted over all that are arriving
READING_FACTOR = 4  # reading an ordinary file takes about this many times its size, beside the reader itself

_REFUSED_TYPE = b"multipart/form-data; boundary=edge"
_REFUSED_BODY = (
    f'--edge\r\nContent-Disposition: form-data; name="file"; filename="{REFUSED_NAME}"\r\n\r\n\r\n--edge--\r\n'
).encode()


class UploadGate:
    """Middleware that makes each upload claim its memory."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._turn_of_large_file = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT" or UPLOAD_PATH not in scope["path"]:
            await self._app(scope, receive, send)
            return
        claim_name = object()
        size = 0

        async def receive_within_budget() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > limits.SMALL_UPLOAD_BYTES:  # or many large files on a fast network would slow every page
                async with self._turn_of_large_file:
                    await asyncio.sleep(PAUSE_SECONDS)
            if message["type"] != "http.request" or message.get("more_body"):
                return message
            while not await asyncio.to_thread(BUDGET.claim, claim_name, _bytes_to_claim(size)):
                with suppress(TimeoutError):  # the only message that can still come says that the browser has gone
                    return await asyncio.wait_for(receive(), RETRY_SECONDS)
            return message

        try:
            await self._app(dict(scope), receive_within_budget, send)
        except MemoryRefusal:
            await self._send_refused_file(scope, send)
        finally:
            BUDGET.release(claim_name)

    async def _send_refused_file(self, scope: Scope, send: Send) -> None:
        """Repeat the request, with an empty file in place of the real one."""

        async def receive() -> Message:
            return {"type": "http.request", "body": _REFUSED_BODY}

        headers = [(name, value) for name, value in scope["headers"] if not name.startswith(b"content-")]
        await self._app({**scope, "headers": [*headers, (b"content-type", _REFUSED_TYPE)]}, receive, send)


def _bytes_to_claim(size: int) -> int:
    """Return the claim for a file of this size. A large file is let in only if there is also room to read it."""
    if size <= limits.SMALL_UPLOAD_BYTES:
        return size
    return size + FIRST_CLAIM_BYTES + READING_FACTOR * size


MIDDLEWARE = [Middleware(UploadGate)]
