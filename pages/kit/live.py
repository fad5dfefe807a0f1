"""Redrawing only what an edit can change.

A page's `part` reruns by itself when one of its widgets changes. Inside it, the `view`s rerun together, and
without the rest, when a widget in one of them changes. So an edit to a table leaves the controls round it alone.
"""

from collections.abc import Callable

import streamlit as st

from pages.kit.session import address, visit


@st.fragment
def part(draw: Callable[[], None]) -> None:
    views = visit.current().views = []
    notice = st.container(key="address-notice")
    draw()
    mount = visit.current().mount

    # One fragment for them all, since each costs as much to start as a view does to draw.
    @st.fragment
    def draw_views() -> None:
        if visit.current().mount != mount:  # a view has replaced the state, which concerns Undo too
            st.rerun()
        for place, view in (*views, (notice, address.write_and_warn)):
            with place, st.container(gap="xsmall"):
                view()

    draw_views()


def view(draw: Callable[[], None]) -> None:
    """Keeps a place here for `draw`, which must read the state from the visit each time that it runs."""
    visit.current().views.append((st.container(), draw))
