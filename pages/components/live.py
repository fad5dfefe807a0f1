"""Redrawing only what an edit can change.

A page's `part` reruns by itself when one of its widgets changes. Inside it, the `view`s rerun together, and
without the rest, when a widget in one of them changes. So an edit to a table leaves the controls round it alone.
"""

from collections.abc import Callable
from functools import wraps

import streamlit as st

from pages.components import address, state


def part(draw: Callable[[], None]) -> Callable[[], None]:
    @wraps(draw)
    def with_views() -> None:
        views = state.session().views = []
        notice = st.container(key="address-notice")
        draw()
        mount = state.session().mount

        # One fragment for them all, since each costs as much to start as a view does to draw.
        @st.fragment
        def draw_views() -> None:
            if state.session().mount != mount:  # a view has replaced the example, which concerns Undo too
                st.rerun()
            for place, view in (*views, (notice, address.write)):
                with place, st.container(gap="xsmall"):
                    view()

        draw_views()

    return st.fragment(with_views)


def view(draw: Callable[[], None]) -> None:
    """Keeps a place here for `draw`, which must read the example from the session each time that it runs."""
    state.session().views.append((st.container(), draw))
