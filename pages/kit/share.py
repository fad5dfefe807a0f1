"""The dialog Share. It gives the page's example as a link, a QR code, a frame or a file, and opens such a file."""

import html
import io
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import controls, text
from pages.kit.board import mount, parts, tab
from pages.kit.course import asked_example
from pages.kit.lesson.example import replace_table
from pages.kit.session import format_1, links, visit
from pages.kit.session.links import SavedExample
from pages.kit.session.view import LONGEST_CAPTION, Caption
from pages.kit.sources import has_uploads
from pages.kit.state import State, TableState
from pages.kit.topic import Topic
from recsys_core import InputError


@dataclass(frozen=True)
class Audience:
    """Who a link is for."""

    parameters: dict[str, str]  # that a link for them gets
    effect: str  # a sentence on what they will see


AS_A_QUESTION = "As a question"
AUDIENCES = {
    "For students": Audience({}, "The link opens the whole page, with its explanations and its result."),
    AS_A_QUESTION: Audience({}, "The link shows only the table and the task. It marks the student's answer."),
    "For presenting": Audience(
        {"present": "1"}, "The link opens the page in large type. The result is hidden until you show it."
    ),
    "For a course page": Audience(
        {"embed": "true"}, "The HTML puts this page inside your course page, without the menu."
    ),
}


def _close() -> None:
    visit.current().is_sharing = False


@st.dialog("Share this example", width="large", on_dismiss=_close)
def dialog() -> None:
    topic = visit.current().topic
    states = visit.states_to_share()
    left, right = st.columns([3, 2], gap="medium")
    with tab.saving("share"), left:  # a dialog redraws by itself, as a part of a page does
        offered = [name for name in AUDIENCES if topic.offer or name != AS_A_QUESTION]
        start = offered.index(AS_A_QUESTION) if visit.is_asking() else 0
        chosen = st.radio("How should the link open?", offered, start, horizontal=True)
        st.caption(AUDIENCES[chosen].effect)
        try:
            ask = _choose_number() if chosen == AS_A_QUESTION else ""
        except InputError as problem:
            text.error(problem)
            return
        _caption_boxes()
        caption = visit.caption().changed(ask=ask)
        _link(states, caption, AUDIENCES[chosen], right)
        if has_uploads(states):
            st.info("A link or a file contains your settings. It never contains the ratings that you uploaded.")
        _files(states, caption)


def _choose_number() -> str:
    """Draw the menu of the numbers that can be asked for, and return the value of `ask` for the chosen one."""
    offer = asked_example.offer_on_screen()
    start = 0
    with suppress(InputError):  # the page is no question yet, or asks for a number that the table does not have
        start = offer.names.index(offer.name_like(visit.caption().ask))
    name = st.selectbox("Number to ask for", offer.names, start, disabled=len(offer.names) == 1, filter_mode=None)
    offer.question(name)  # raises InputError if this number is undefined
    return offer.in_link(name)


def _caption_boxes() -> None:
    """Draw the boxes for a lecturer's own title and question."""
    page = visit.current().topic.name
    for column, name in zip(st.columns([2, 3]), ("title", "question")):
        words = getattr(visit.caption(), name)
        binding = controls.bind(Caption, name, slot=page)
        column.text_input(f"Your own {name}", words, LONGEST_CAPTION[name], placeholder="Optional", **binding)


def _link(states: list[State], caption: Caption, audience: Audience, place_for_code: DeltaGenerator) -> None:
    """Draw a button that copies the link, or the HTML of a frame, and the link's QR code."""
    try:
        encoded = {state.kind: links.to_parameter(state) for state in states}
    except InputError as problem:
        text.warning(f"{problem} Save it as a file instead.")
        return
    query = links.with_version(encoded) | caption.written | audience.parameters
    url = f"{st.context.url or ''}?{urlencode(query)}"
    if "embed" in query:
        title = html.escape(caption.title or visit.current().topic.title)
        frame = f'<iframe src="{html.escape(url)}" title="{title}" width="800" height="800"></iframe>'
        mount.show("link", [parts.copy("Copy the HTML", frame)])
    else:
        mount.show("link", [parts.copy("Copy the link", url)])
        try:
            place_for_code.image(qr_code(url), width="stretch", alt="QR code of the link")
        except segno.DataOverflowError:
            place_for_code.info("This link is too long for a QR code. Shorten the question, or send the link itself.")
    warn_if_unreachable(url)


def qr_code(url: str) -> bytes:
    """Return the QR code of a link, as a PNG."""
    image = io.BytesIO()
    # "l" is the lowest level of error correction, which leaves the most room for a long link.
    segno.make(url, error="l", micro=False).save(image, kind="png", scale=8)
    return image.getvalue()


def warn_if_unreachable(url: str) -> None:
    """Draw a warning if nobody on another computer could open this link."""
    if not is_loopback(urlsplit(url).hostname):
        return
    if is_loopback(st.get_option("server.address")):
        st.warning(
            "The app accepts connections only from this computer, so other people cannot open it. "
            "Restart it with `recsys-lab --host 0.0.0.0` or `streamlit run app.py --server.address 0.0.0.0`. "
            "Then open it at this computer's network address."
        )
    else:
        st.warning("This address works only on this computer. Open the app at its network address instead.")


def is_loopback(host: str | None) -> bool:
    """Return whether this host name means "this computer"."""
    return host in ("localhost", "::1") or str(host).startswith("127.")


def _files(states: list[State], caption: Caption) -> None:
    """Draw the button that saves the example as a file, and the box that opens one."""
    now = visit.current()
    with text.refusals():
        saved = links.to_file(now.topic.name, states, caption)
        text.save("Save as a file", f"{now.topic.name}-example.json", saved, key="save-example")
    if upload := st.file_uploader("Open a saved example", key=visit.key("saved"), max_upload_size=1):
        with text.refusals():
            _open(links.from_file(upload.getvalue(), now.kinds))


def _open(saved: SavedExample) -> None:
    """Make a saved example the reader's own, and go to its page."""
    topic = _page_for(saved)
    with visit.action():
        for state in saved.states:
            if isinstance(state, TableState):
                replace_table(state)
            else:
                visit.put(state)
    visit.put(saved.caption, slot=topic.name)
    visit.renew_widgets()
    _close()
    st.switch_page(topic.script)


def _page_for(saved: SavedExample) -> Topic:
    """Return the page that a file was saved on. Format 1 does not say, so any page that can show it will do."""
    now = visit.current()
    able = [topic for topic in (now.topic, *now.topics) if type(saved.states[0]) in topic.states]
    wanted = saved.page
    if not wanted:
        wanted = now.topic.name if now.topic in able else format_1.USUAL_PAGE
    for topic in able:
        if topic.name == wanted:
            return topic
    return able[0]
