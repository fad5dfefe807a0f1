"""What happens once, when the server starts."""

import sys

import streamlit as st

from pages.kit import streamlit_internals

OPEN_FILES = 10_240  # the most that macOS allows


def allow_many_connections() -> None:
    """Raise the limit on open files, which also counts connections. It starts at 256 on macOS, and 1,024 on Linux.

    A phone opens up to seven connections as it loads a page, so a full room would pass either number.
    """
    if sys.platform != "win32":  # which has no such limit
        import resource

        present, highest = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(present, min(OPEN_FILES, highest)), highest))


def open_browser() -> None:
    """Open the home page, unless `--no-browser` was given. Streamlit does not do it for an app with its own routes."""
    if not st.get_option("server.headless"):
        streamlit_internals.open_in_browser()
