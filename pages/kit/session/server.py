"""Work on the server's own loop, which is the only place where another visitor's session may be touched."""

import asyncio
from collections.abc import Callable

from streamlit import runtime


def after(seconds: float, work: Callable[[], object]) -> None:
    """Does nothing without a real server."""
    if runtime.exists() and isinstance(stopped := runtime.get_instance().stopped, asyncio.Future):
        stopped.get_loop().call_soon_threadsafe(stopped.get_loop().call_later, seconds, work)


def every(seconds: float, work: Callable[[], object]) -> None:
    def again() -> None:
        after(seconds, again)
        work()

    after(seconds, again)
