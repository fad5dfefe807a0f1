"""Parts of a page that redraw by themselves, so that an edit does not rerun the whole page."""

from collections.abc import Callable

import streamlit as st

from pages.kit import notices
from pages.kit.board import tab


def show(name: str, draw: Callable[[], object], every: float | None = None) -> None:
    """Draw a part of the page, and draw only that part again when one of its widgets or boards changes.

    With `every`, it is also drawn again after that many seconds. `name` must differ from all others on the page.
    Pages use this in place of `st.fragment`, because it also saves the reader's work after each redraw.
    """
    draw_as_fragment = st.fragment(_draw_and_save, run_every=every)  # a fragment is what Streamlit can rerun alone
    draw_as_fragment(name, draw)


def _draw_and_save(name: str, draw: Callable[[], object]) -> None:
    with tab.saving(name):
        draw()
        notices.hide_if_outdated()
