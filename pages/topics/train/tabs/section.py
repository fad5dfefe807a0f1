"""The three tabs below the dashboard: the four objectives, a top ten for the reader, and the downloads."""

import streamlit as st

from pages.kit import text
from pages.kit.board import mount
from pages.topics.train.dashboard import screen
from pages.topics.train.tabs import contest, downloads, for_you

TABS = {"Four objectives": contest.show, "For you": for_you.show, "Downloads": downloads.show}


def draw() -> None:
    """Draw the open tab. It is drawn again once the dashboard has come to rest on another run or another epoch."""
    with st.container(key="train-tabs"):
        for tab, show in zip(text.tabs(list(TABS), "training"), TABS.values()):
            if tab.open:
                with tab, text.refusals():
                    show()
        mount.follower(screen.version())
