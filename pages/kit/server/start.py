"""What happens once, when the server starts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from pages.kit import streamlit_internals


@asynccontextmanager
async def open_browser(app: st.App) -> AsyncIterator[None]:
    """Open the home page, unless `--no-browser` was given. Streamlit does not do it for an app with its own routes."""
    if not st.get_option("server.headless"):
        streamlit_internals.open_in_browser()
    yield
