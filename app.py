"""`streamlit run app.py` uses this file twice: once to build the web server, and then to draw the home page."""

import streamlit as st

if __name__ == "__main__":  # Streamlit runs the file under this name for a visitor
    from pages.topics import show

    show("home")
else:
    from collections.abc import AsyncIterator
    from contextlib import asynccontextmanager

    from pages.kit.server import files, start, uploads
    from pages.topics.room import hub
    from pages.topics.room.phone import connection, routes

    @asynccontextmanager
    async def lifespan(app: st.App) -> AsyncIterator[None]:
        """The server runs from the `yield` until it is stopped."""
        start.allow_many_connections()
        async with hub.keeping_rooms(), connection.passing_on_news():
            start.open_browser()
            yield

    middleware = [*routes.MIDDLEWARE, *files.MIDDLEWARE, *uploads.MIDDLEWARE]
    app = st.App(__file__, routes=routes.ROUTES, middleware=middleware, lifespan=lifespan)
