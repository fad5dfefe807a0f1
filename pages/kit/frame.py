"""What every page has around it: the menu, the title, the presenter switch, Share, and the way on."""

import gc
import sys
from functools import cache
from itertools import groupby
from pathlib import Path

import streamlit as st
from streamlit import config

from pages.kit import prose, share, text
from pages.kit.jobs import waiting
from pages.kit.session import absence, address, visit
from pages.kit.topic import Topic

ASSETS = {path.name: path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("assets/[!.]*")}
# In this order: a script may use the names of an earlier one, and an earlier one hears a click or a key first.
SCRIPTS = ["streamlit.js", "waiting.js", "double-click.js", "typing.js", "navigation.js", "steps.js", "clicker.js"]
STYLE_SHEETS = ["streamlit.css", "style.css", "lesson.css", "uploads.css", "bars.css"]

# Before every run, Streamlit searches all of its options for each of six themes: a fifth of a small run's time.
config.get_options_for_section = cache(config.get_options_for_section)


def show(topic: Topic, topics: list[Topic]) -> None:
    _freeze_imports(len(sys.modules))
    if "visit" not in st.session_state:
        fresh = visit.Visit(topic, topics)
        address.read(fresh)
        absence.watch(fresh)
        st.session_state["visit"] = fresh
    now = visit.current()
    if now.topic != topic:
        visit.remount()
        now.sharing = False
    now.topic, now.prose = topic, prose.read(topic)
    st.set_page_config(
        page_title=f"{topic.label} · RecSys Lab" if topic.section else topic.title,
        page_icon=ASSETS["icon.svg"],
        layout="wide",
        initial_sidebar_state="collapsed" if now.presenting else 210,
    )
    is_framed = bool(st.context.is_embedded)
    _add_scripts()
    _add_styles(topic, now.presenting, is_framed)

    with st.container() if is_framed else st.sidebar:
        if not is_framed:
            st.html(_menu(topic, topics))
        _rerun_on_reconnecting()

    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(text.safe(now.caption.title) or topic.title, anchor=False, width="stretch")
        if not (is_framed or topic.is_bare):
            _switches(topic)
    with st.container(key="notices"):
        waiting.finish_reading()
        while now.problems:
            text.warning(now.problems.pop())
        address.show_link_problems()

    if not topic.is_bare:
        _question()
    topic.draw()
    prose.closing()
    if not topic.states:  # the others write it where they redraw
        address.write_and_warn()
    if topic.leads_on and topic != topics[-1] and not is_framed:
        following = topics[topics.index(topic) + 1]
        st.page_link(following.script, label=f"Next: {following.title}", icon=":material/arrow_forward:")


def _add_scripts() -> None:
    """Add our scripts to the page. They are sent with every page, and run only the first time."""
    code = "".join(ASSETS[name] for name in SCRIPTS)
    once = f"if (!window.hasLabScripts) {{ window.hasLabScripts = true; (() => {{ {code} }})(); }}"
    st.html(f"<script>{once}</script>", unsafe_allow_javascript=True)


def _add_styles(topic: Topic, is_presenting: bool, is_framed: bool) -> None:
    """Add the style sheets that all pages share, and then the topic's own style.css if it has one."""
    sheets = [ASSETS[name] for name in STYLE_SHEETS]
    if is_presenting:
        sheets.append(ASSETS["presenter.css"])
    if is_framed:
        sheets.append(ASSETS["embed.css"])
    if Path(topic.file).with_name("style.css").exists():
        sheets.append(topic.read("style.css"))
    st.html(f"<style>{''.join(sheets)}</style>")


def _switches(topic: Topic) -> None:
    now = visit.current()
    st.toggle("Presenter", now.presenting, key=f"presenter-{topic.name}", on_change=_switch_presenter)
    if topic.states and st.button("Share", icon=":material/share:"):
        now.sharing = True
    if now.sharing:
        share.dialog()


def _question() -> None:
    """A presenter keeps it, unlike the other prose."""
    own = text.safe(visit.current().caption.question)
    place = st.container(key="question") if visit.current().presenting else st
    place.markdown(f"**{own}**" if own else prose.section("question"), anchors=False)


def _menu(current: Topic, topics: list[Topic]) -> str:
    """One element, where st.page_link would make twenty for the server to send and every edit to redraw."""
    entries = []
    for section, group in groupby(topics, lambda each: each.section):
        entries += [f"<span>{section}</span>"] * bool(section)
        entries += [each.link(each.label, is_current=each == current) for each in group]
    return f'<nav class="lab-menu" aria-label="Pages">{"".join(entries)}</nav>'


@st.fragment(run_every=3600)
def _rerun_on_reconnecting() -> None:
    """A browser reruns a page on reconnecting only if it has a timer. Otherwise a new session ignores its edits."""


@cache
def _freeze_imports(_modules: int) -> None:
    """A full garbage collection would walk every library's objects while all visitors wait. Once is enough."""
    gc.freeze()


def _switch_presenter() -> None:
    now = visit.current()
    now.presenting = st.session_state[f"presenter-{now.topic.name}"]
    visit.remount()
