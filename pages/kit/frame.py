"""What every page has around it: the menu, the title, the presenter's switch, Share, and the link to the next page."""

import gc
import json
import sys
from functools import cache
from pathlib import Path

import streamlit as st

from pages.kit import controls, glossary, notices, prose, share, streamlit_internals, text
from pages.kit.board import shelf, tab
from pages.kit.course import asked_example, ending, menu
from pages.kit.jobs import waiting
from pages.kit.lecture import adding, bar, tour
from pages.kit.lecture.linked import LECTURE_PAGE
from pages.kit.notices import LinkProblems
from pages.kit.session import address, expiry, visit
from pages.kit.session.view import View
from pages.kit.topic import Topic

# The text of each file in assets/, by its name. "[!.]*" leaves out hidden files, whose names start with a dot.
ASSETS = {path.name: path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("assets/[!.]*")}
# In this order: a script may use the names of an earlier one, and an earlier one hears a click or a key first.
SCRIPTS = [
    "streamlit.js",
    "waiting.js",
    "terms.js",
    "ticks.js",
    "double-click.js",
    "typing.js",
    "navigation.js",
    "steps.js",
    "clicker.js",
    "framed-uploads.js",
]
STYLE_SHEETS = ["streamlit.css", "style.css", "lesson.css", "uploads.css", "bars.css", "lecture.css"]
ROOM_PAGE = "room"
MENU_WIDTH = 210
CURTAIN_HEIGHT = 3000  # in pixels, which is more than any screen has
NOT_IN_ADDRESS = (
    "A table was too large for this address, and this tab has no copy of it. So you see the default table. "
    "If you saved the table as a file, press Share to open that file."
)

streamlit_internals.cache_theme_options()


def show(topic: Topic, topics: list[Topic]) -> None:
    """Draw a whole page."""
    _freeze_imports(len(sys.modules))
    if not visit.has_started():
        _start_visit(topic, topics)
    _turn_to(topic)
    tour.follow()
    _set_up_page(topic)
    with tab.saving("page"):
        tab.connect()
        _sidebar(topic, topics)
        _heading(topic)
        adding.finish()
        if not tab.exchange().is_awaited:  # or else the browser tab has yet to send the example that it stored
            _body(topic, topics)
            _scroll_if_asked()
        shelf.exchange()


def _start_visit(topic: Topic, topics: list[Topic]) -> None:
    """Begin a visit from the address. That is read only now, since from now on it follows the visit."""
    query = {name: st.query_params.get_all(name) for name in st.query_params}
    new_visit = visit.Visit(topic, topics)
    problems = address.read(new_visit, query)
    visit.start(new_visit)
    expiry.watch(new_visit)
    if address.is_incomplete(query):
        tab.exchange().is_awaited = True
        problems.append(NOT_IN_ADDRESS)
    visit.memory(LinkProblems).sentences = problems


def _turn_to(topic: Topic) -> None:
    """Make this the visit's open page, and read its prose."""
    now = visit.current()
    if now.topic != topic:
        visit.renew_widgets()
        now.is_sharing = False
    now.topic = topic
    now.prose = prose.read(topic)


def _set_up_page(topic: Topic) -> None:
    """Give the browser the page's title, scripts and styles."""
    st.set_page_config(
        page_title=topic.title if topic.is_home else f"{topic.label} · RecSys Lab",
        page_icon=ASSETS["icon.svg"],
        layout="wide",
        initial_sidebar_state="collapsed" if visit.is_presenting() else MENU_WIDTH,
    )
    _add_styles(topic)
    _add_scripts()


def _add_scripts() -> None:
    """Add our scripts to the page. They are sent with every page, and run only the first time."""
    definitions = {f"#{term.anchor}": (term.heading, term.means) for term in glossary.terms()}
    as_json = json.dumps(definitions).replace("<", r"\u003c")  # Streamlit drops a script that seems to hold a tag
    code = f"window.labTerms = {as_json};" + "".join(ASSETS[name] for name in SCRIPTS)
    once = f"if (!window.hasLabScripts) {{ window.hasLabScripts = true; (() => {{ {code} }})(); }}"
    st.html(f"<script>{once}</script>", unsafe_allow_javascript=True)


def _add_styles(topic: Topic) -> None:
    """Add the style sheets that all pages share, and then the topic's own style.css if it has one.

    A browser can draw a title before it can read these. So an empty box keeps the page below the screen until then.
    """
    st.container(key="curtain").space(CURTAIN_HEIGHT)  # streamlit.css hides it
    sheets = [ASSETS[name] for name in STYLE_SHEETS]
    if visit.is_presenting():
        sheets.append(ASSETS["presenter.css"])
    if st.context.is_embedded:
        sheets.append(ASSETS["embed.css"])
    if Path(topic.file).with_name("style.css").exists():
        sheets.append(topic.read("style.css"))
    st.html(f"<style>{''.join(sheets)}</style>")


def _sidebar(topic: Topic, topics: list[Topic]) -> None:
    """Draw the menu, unless the page is embedded in another site."""
    if st.context.is_embedded:
        with st.container():
            _rerun_on_reconnecting()
        return
    with st.sidebar:
        st.html(menu.to_html(topic, topics))
        _rerun_on_reconnecting()


@st.fragment(run_every=3600)
def _rerun_on_reconnecting() -> None:
    """Give the page a timer. Without one, a browser that reconnects does not rerun it, and its edits are ignored."""


def _heading(topic: Topic) -> None:
    """Draw the title, and beside it the page's buttons or a lecture's. A bare page, such as a live room, has none."""
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(text.safe(_own_title(topic)) or topic.title, anchor=False, width="stretch")
        is_asking_the_room = topic.name == ROOM_PAGE and not tour.is_at_entry()  # which has a button that leads back
        if tour.is_on() and not is_asking_the_room:
            with st.container(key="tour", width="content"):
                bar.show()
            return
        if st.context.is_embedded or topic.is_bare:
            return
        st.toggle("Presenter", visit.is_presenting(), **controls.bind(View, "is_presenting"))
        if topic.can_be_shared:
            adding.show_page_button()
        now = visit.current()
        if topic.can_be_shared and st.button("Share", icon=":material/share:"):
            now.is_sharing = True
        if now.is_sharing:
            share.dialog()


def _own_title(topic: Topic) -> str:
    """Return the title that stands in for the page's own, or "" if there is none."""
    if tour.is_at_entry():
        return tour.entry().title
    return visit.caption().title or (topic.own_title() if topic.own_title else "")


def _body(topic: Topic, topics: list[Topic]) -> None:
    """Draw the warnings, the question, the page itself, its closing prose and exercise, and the link onward."""
    with st.container(key="notices"):
        waiting.finish_reading()  # any uploaded files that are still waiting to be read
        notices.show()
    if visit.is_asking():
        asked_example.show()
        return
    is_at_example = tour.is_at_entry() and topic.name != LECTURE_PAGE  # that page draws an entry's words itself
    if is_at_example and (words := tour.entry().words):
        bar.show_words(words)
    elif not topic.is_bare:
        _question()
    topic.draw()
    prose.closing()
    if topic.exercise and not visit.is_presenting():
        ending.show()
    has_next_page = topic.has_next_link and topic != topics[-1] and not tour.is_on()
    if has_next_page and not st.context.is_embedded:
        following = topics[topics.index(topic) + 1]
        st.page_link(following.script, label=f"**Next: {following.title}**", icon=":material/arrow_forward:")


def _scroll_if_asked() -> None:
    now = visit.current()
    if now.scroll_to:
        text.reveal(now.scroll_to)
        now.scroll_to = ""


def _question() -> None:
    """Draw the question that the page answers, and what the reader will learn. A presenter keeps only the question."""
    own_question = text.safe(visit.caption().question)
    words = f"**{own_question}**" if own_question else prose.section("question")
    if visit.is_presenting():
        st.container(key="question").markdown(words, anchors=False)
        return
    if prose.has_section("aim") and not own_question:
        line_break = "  \n"  # as Markdown writes it
        words += line_break + prose.section("aim")
    st.markdown(words, anchors=False)


@cache
def _freeze_imports(_module_count: int) -> None:
    """Hide all that has been imported from the garbage collector, which would walk it while every visitor waits.

    The cache makes this run again only after further modules have been imported.
    """
    gc.freeze()
