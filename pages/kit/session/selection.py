"""Remembering which tab is open, or which option of a menu is chosen, so that a reload brings it back.

    selection.restore("metric", options)
    st.selectbox("Metric", options, key="metric", on_change=selection.store, args=("metric",))

This suits a widget whose options depend on the data. For a field with fixed options, use controls.py.
"""

from collections.abc import Collection

import streamlit as st

from pages.kit.session import visit
from pages.kit.session.view import Selection


def choose(key: str, option: str) -> None:
    """Remember this option for the widget with this key."""
    visit.put(Selection(option=option), slot=key)


def store(key: str) -> None:
    """Remember the option that the widget with this key has now. Give this to the widget as its `on_change`."""
    choose(key, st.session_state[key])


def restore(key: str, options: Collection[str] | None = None) -> None:
    """Give the widget with this key its remembered option, if that is still offered. Call this before drawing it.

    A text box takes any text, so it has no `options`.
    """
    remembered = visit.state(Selection, slot=key).option
    if remembered is None or remembered == st.session_state.get(key):
        return
    if options is None or remembered in options:
        st.session_state[key] = remembered
