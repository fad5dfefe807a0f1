"""Serves the files that never change: Streamlit's bundle, and our own folders of scripts and styles.

Each file is compressed when it is first asked for, and then kept in memory. Its address changes whenever its content
does, so a browser may keep it for good. Only the first HTML of a page, which has those addresses, is fetched each time.
"""

import asyncio
import gzip
import hashlib
import mimetypes
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from pages.kit import streamlit_internals
from pages.kit.server import index_page

PAGES = Path(__file__).parents[2]
OURS = "lab/"  # how the address of each of our own files begins
KEEP_FOR_GOOD = {"cache-control": "public, max-age=31536000, immutable", "vary": "Accept-Encoding"}
PAGE_NAME = re.compile(r"[\w-]*")  # such as "ndcg". The home page has an empty one
BOARD_FILE = re.compile(rf"{OURS}\w+/board/[\w-]+\.(js|css)")  # not those in its subfolders, which few pages need
TYPES = mimetypes.MimeTypes()  # Python's own table. The one of Windows may call a script plain text
PIECE_BYTES = 64 * 1024  # a file is sent in pieces, or the server would hold a whole copy for each slow phone

_paths: dict[str, Path] = {}  # every file that is served, by its address


def serve_folder(name: str, folder: Path) -> str:
    """Serve a folder inside pages/, and return its address relative to any page, such as "lab/0123456789/board".

    All folders have the same version, so a script in one can import "../board/dom.js" from another.
    """
    address = f"{OURS}{_version()}/{name}"
    _add_folder(address, folder)
    return address


def root_path() -> str:
    """Return how the path of every page begins. It is "/", unless Streamlit's `server.baseUrlPath` is set."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/" if base else "/"


def _add_folder(address: str, folder: Path) -> None:
    for path in folder.rglob("[!.]*.*"):
        _paths[f"{address}/{path.relative_to(folder).as_posix()}"] = path


@cache
def _version() -> str:
    """Return a short hash of the files that we write for browsers, which changes when any of them does."""
    paths = sorted(path for path in PAGES.rglob("[!.]*") if path.suffix in (".js", ".css", ".html", ".svg"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:10]


def _media_type(path: Path) -> str:
    return TYPES.guess_type(path.name)[0] or "application/octet-stream"


@dataclass(frozen=True)
class CompressedFile:
    """A response that is ready to be sent, any number of times."""

    headers: list[tuple[bytes, bytes]]
    pieces: list[bytes]

    @classmethod
    def read(cls, path: Path) -> "CompressedFile":
        body = gzip.compress(path.read_bytes(), compresslevel=6, mtime=0)
        headers = {"content-type": _media_type(path), "content-encoding": "gzip", "content-length": str(len(body))}
        return cls(
            [(name.encode(), value.encode()) for name, value in (headers | KEEP_FOR_GOOD).items()],
            [body[start : start + PIECE_BYTES] for start in range(0, len(body), PIECE_BYTES)],
        )

    async def send_to(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.headers})
        for number, piece in enumerate(self.pieces, start=1):
            await send({"type": "http.response.body", "body": piece, "more_body": number < len(self.pieces)})


class FileServer:
    """The middleware that answers requests for these files, and passes all other requests on to Streamlit."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.compressions: dict[str, asyncio.Task[CompressedFile]] = {}  # by address, finished or not
        self.root = root_path()
        _add_folder("static", streamlit_internals.bundle_folder() / "static")  # each name there has a hash in it
        self.index_page = index_page.build(filter(BOARD_FILE.fullmatch, _paths))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET":
            await self.app(scope, receive, send)
            return
        address = scope["path"].removeprefix(self.root)
        if address in _paths and _accepts_gzip(scope):
            file = await self._compressed(address)
            await file.send_to(send)
        elif address in _paths:
            path = _paths[address]
            await FileResponse(path, headers=KEEP_FOR_GOOD, media_type=_media_type(path))(scope, receive, send)
        elif address.startswith(OURS):  # such as a file of an earlier version. Streamlit would answer with a page
            await PlainTextResponse("There is no such file. Reload the page.", 404)(scope, receive, send)
        elif PAGE_NAME.fullmatch(address) and streamlit_internals.is_left_to_bundle(scope):
            await HTMLResponse(self.index_page, headers={"cache-control": "no-cache"})(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _compressed(self, address: str) -> CompressedFile:
        """Return a file. The first request has a thread compress it, and the others wait for that same thread."""
        if address not in self.compressions:
            self.compressions[address] = asyncio.create_task(asyncio.to_thread(CompressedFile.read, _paths[address]))
        try:
            return await asyncio.shield(self.compressions[address])  # it goes on if this request is cancelled
        except OSError:  # such as too many open files, so the next request tries again
            self.compressions.pop(address, None)
            raise


def _accepts_gzip(scope: Scope) -> bool:
    return any(name == b"accept-encoding" and b"gzip" in value for name, value in scope["headers"])


MIDDLEWARE = [Middleware(FileServer)]
