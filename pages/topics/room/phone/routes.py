"""The addresses of the phones' page: /join, its websocket, and /room?code=, which leads to it."""

import gzip
import html
from functools import cache
from pathlib import Path
from string import Template
from urllib.parse import parse_qsl, urlencode

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from pages.kit import prose
from pages.kit.board import component
from pages.kit.server.files import root_path
from pages.kit.session import links
from pages.topics.room.page import TOPIC
from pages.topics.room.phone import connection

HERE = Path(__file__).parent
# The page has them inside it. Each further file would be one more request from every phone.
STYLE_SHEETS = (component.WEB / "base.css", component.WEB / "room-results.css", HERE / "style.css")
# Each colour that the board's sheets take from Streamlit's theme, and its option in .streamlit/config.toml.
THEME_COLOURS = {
    "--st-primary-color": "primaryColor",
    "--st-background-color": "backgroundColor",
    "--st-secondary-background-color": "secondaryBackgroundColor",
    "--st-text-color": "textColor",
    "--st-link-color": "linkColor",
    "--st-border-color": "borderColor",
    "--st-red-text-color": "redTextColor",
}
HEADERS = {
    "cache-control": "no-cache",  # it names the scripts of this version of the app
    "vary": "Accept-Encoding",
    # The browser then runs only our own scripts. Safari 15 does not count a websocket as 'self'.
    "content-security-policy": "default-src 'self'; style-src 'unsafe-inline'; img-src data:; connect-src ws: wss:",
}


@cache
def _page() -> bytes:
    """Return page.html, with a value in place of each $name."""
    template = Template((HERE / "page.html").read_text(encoding="utf-8"))
    page = template.substitute(
        board=component.ADDRESS,
        styles="".join(sheet.read_text(encoding="utf-8") for sheet in STYLE_SHEETS),
        light_colours=_colours("light"),
        dark_colours=_colours("dark"),
        door=html.escape(prose.section("door", topic=TOPIC)),
    )
    return page.encode()


@cache
def _compressed_page() -> bytes:
    return gzip.compress(_page())


def _colours(theme: str) -> str:
    return " ".join(f"{name}: {st.get_option(f'theme.{theme}.{option}')};" for name, option in THEME_COLOURS.items())


async def _send_page(request: Request) -> Response:
    if "gzip" in request.headers.get("accept-encoding", ""):
        return HTMLResponse(_compressed_page(), headers=HEADERS | {"content-encoding": "gzip"})
    return HTMLResponse(_page(), headers=HEADERS)


class CodeRedirect:
    """The middleware that sends /room?code=BCDFGH on to /join?code=BCDFGH, before any of Streamlit is loaded."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.path = f"{root_path()}room"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] == self.path:
            query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
            # A link that also holds a lecturer's examples or list of items must open those.
            has_examples = any(links.is_packed(value) for name, value in query.items() if name != "code")
            if "code" in query and not has_examples:
                redirect = RedirectResponse(f"join?{urlencode({'code': query['code']})}")
                await redirect(scope, receive, send)
                return
        await self.app(scope, receive, send)


ROUTES: list[BaseRoute] = [
    Route(f"{root_path()}join", _send_page),
    WebSocketRoute(f"{root_path()}join/socket", connection.serve),
]
MIDDLEWARE = [Middleware(CodeRedirect)]
