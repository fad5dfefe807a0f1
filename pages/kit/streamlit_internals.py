"""Everything for which we reach past Streamlit's public API.

No other module imports from inside the `streamlit` package, apart from types. Any of this may break in a new version of
Streamlit, so tests/pages/kit/test_streamlit_internals.py fails on an upgrade, and tries each function.
"""

import asyncio
from collections.abc import Callable
from functools import cache
from pathlib import Path

from starlette.routing import Match
from starlette.types import Scope
from streamlit import cli_util, config, file_util, runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile
from streamlit.web.server import server_util

CHECKED_VERSION = "1.69.0"


@cache
def cache_theme_options() -> None:
    """Stop Streamlit from searching all of its options for each of six themes before every run.

    That search takes a fifth of a small run's time.
    """
    config.get_options_for_section = cache(config.get_options_for_section)


def open_in_browser() -> None:
    """Open the server's home page in this computer's browser."""
    cli_util.open_browser(server_util.get_url(config.get_option("browser.serverAddress")))


def bundle_folder() -> Path:
    """Return the folder that has Streamlit's index.html, and its scripts, styles and fonts under static/."""
    return Path(file_util.get_static_dir())


def is_left_to_bundle(request: Scope) -> bool:
    """Return whether no route takes a request, so that Streamlit would answer with a file of its bundle."""
    routes = (route for route in request["app"].routes if route.matches(request)[0] == Match.FULL)
    return getattr(next(routes, None), "name", "") == "static-assets"


def session_id() -> str | None:
    """Return the id of the session whose script is running, or None outside a script."""
    context = get_script_run_ctx()
    return context.session_id if context else None


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def close_session(session: str) -> None:
    runtime.get_instance().close_session(session)


def call_later(seconds: float, work: Callable[[], object]) -> None:
    """Run `work` on the server's own loop, the only place where another visitor's session may be touched.

    Nothing is run if there is no real server, as in most tests.
    """
    if not runtime.exists():
        return
    stopped = runtime.get_instance().stopped
    if isinstance(stopped, asyncio.Future):
        loop = stopped.get_loop()
        loop.call_soon_threadsafe(loop.call_later, seconds, work)


def call_every(seconds: float, work: Callable[[], object]) -> None:
    """Run `work` on the server's own loop, again and again."""

    def again() -> None:
        call_later(seconds, again)
        work()

    call_later(seconds, again)


def take_upload(upload: object) -> tuple[str, bytes] | None:
    """Return the name and the bytes of an uploaded file, or None for one that was taken before.

    Streamlit's own copy is deleted. It would otherwise keep every file of the visit, replaced or not.
    """
    if not isinstance(upload, UploadedFile):
        return None
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)
    return upload.name, upload.getvalue()
