"""Redrawing only what an edit can change."""

from collections.abc import Callable

import streamlit as st

from pages.kit.session import address


@st.fragment
def part(draw: Callable[[], None]) -> None:
    """Reruns by itself when one of its widgets or boards changes."""
    draw()
    address.write_and_warn()
