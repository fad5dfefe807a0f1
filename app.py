"""`streamlit run app.py` uses this file twice: once to build the web server, and then to draw the home page."""

import streamlit as st

if __name__ == "__main__":  # Streamlit runs the file under this name for a visitor
    from pages.topics import show

    show("home")
else:
    from pages.kit.server import files, start, uploads

    app = st.App(__file__, middleware=[*files.MIDDLEWARE, *uploads.MIDDLEWARE], lifespan=start.open_browser)
