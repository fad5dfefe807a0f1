"""What every page has around it: the menu, the title, the presenter switch and Share."""

import gc
import sys
from functools import cache
from pathlib import Path

import streamlit as st

from pages.components import address, share, state, text
from pages.components.menu import MENU, PAGES

ASSETS = Path(__file__).parent / "assets"


def start(page: str, *kinds: str) -> None:
    """`kinds` are the kinds of example that the page shows."""
    _freeze_imports(len(sys.modules))
    now, entry = state.session(), PAGES[page]
    if now.page != page:
        state.remount()
    now.page, now.kinds, now.views = page, kinds, []
    st.set_page_config(
        page_title=entry.title if page == "home" else f"{entry.label} · RecSys Lab",
        page_icon=ASSETS / "icon.svg",
        layout="wide",
        initial_sidebar_state="collapsed" if now.presenting else 210,
    )
    sheets = ("style.css", "presenter.css") if now.presenting else ("style.css",)
    st.html(f"<script>{(ASSETS / 'history.js').read_text()}</script>", unsafe_allow_javascript=True)
    st.html("<style>" + "".join((ASSETS / sheet).read_text() for sheet in sheets) + "</style>")

    with st.sidebar.container(gap="xxsmall"):
        for heading, entries in MENU.items():
            if heading:
                st.caption(heading)
            for each in entries.values():
                st.page_link(each.script, label=each.label)

    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(entry.title, anchor=False, width="stretch")
        st.toggle("Presenter", now.presenting, key=f"presenter-{page}", on_change=_switch_presenter, args=(page,))
        if kinds and st.button("Share", icon=":material/share:"):
            share.dialog()
    with st.container(key="link-problems"):
        while now.problems:
            text.warning(now.problems.pop())
    if not kinds:
        address.write()
    _rerun_on_reconnecting()


def next_page() -> None:
    order = list(PAGES)
    following = PAGES[order[order.index(state.session().page) + 1]]
    st.page_link(following.script, label=f"Next: {following.title}", icon=":material/arrow_forward:")


@st.fragment(run_every=3600)
def _rerun_on_reconnecting() -> None:
    """A browser reruns a page on reconnecting only if it has a timer. Otherwise a new session ignores its edits."""


@cache
def _freeze_imports(_modules: int) -> None:
    """A full garbage collection would walk every library's objects while all visitors wait. Once is enough."""
    gc.freeze()


def _switch_presenter(page: str) -> None:
    state.session().presenting = st.session_state[f"presenter-{page}"]
    state.remount()
