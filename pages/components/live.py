"""Redrawing only what an edit can change.

A page's `part` reruns by itself when one of its widgets changes. Inside it, a `view` shows the example but does not
edit it. If the part has views, an edit redraws those alone, which takes a fraction of the time.
"""

from collections.abc import Callable
from functools import wraps

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.components import address, state

VIEWS = "views"


def part(draw: Callable[[], None]) -> Callable[[], None]:
    @wraps(draw)
    def with_views() -> None:
        views = state.session().views = []
        notice = st.container(key="address-notice")
        draw()

        # One fragment for them all, since each costs as much to start as a view does to draw.
        @st.fragment(key=VIEWS)
        def draw_views() -> None:
            for place, view in (*views, (notice, address.write)):
                with place, st.container(gap="xsmall"):
                    view()

        draw_views()

    return st.fragment(with_views)


def view(draw: Callable[[], None]) -> None:
    """Keeps a place here for `draw`, which must read the example from the session each time that it runs."""
    state.session().views.append((st.container(), draw))


def edit(kind: str, name: str, value: object) -> None:
    """For a widget's callback, which it ends."""
    state.edit(kind, name, value)
    # An edit can arrive together with a click on another page, and that must not be turned into a redraw.
    context = get_script_run_ctx()
    if state.session().views and context and context.fragment_ids_this_run:
        st.rerun(VIEWS)
