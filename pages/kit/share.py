"""Share: the page's example as a link, a QR code, a frame for a course page or a file, and opening such a file."""

import html
import io
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import text
from pages.kit.board import mount, parts
from pages.kit.session import address, format_1, links, visit
from pages.kit.session.caption import LONGEST, Caption
from pages.kit.state import State
from recsys_core import InputError

# Whom a link is for: what it then adds, and what that does.
AUDIENCES = {
    "For students": ({}, "The whole page, with its prose and its result."),
    "For presenting": ({"present": "1"}, "Large type, and the result held back."),
    "For a course page": ({"embed": "true"}, "This page alone, without the menu."),
}


def _close() -> None:
    visit.current().sharing = False


@st.dialog("Share this example", width="large", on_dismiss=_close)
def dialog() -> None:
    now = visit.current()
    states = now.topic.example() if now.topic.example else [visit.state(kind) for kind in now.topic.states]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        audience = st.radio("Who is the link for?", AUDIENCES, horizontal=True)
        st.caption(AUDIENCES[audience][1])
        _own_words()
        try:
            encoded = {state.kind: links.to_parameter(state) for state in states}
        except InputError as problem:
            text.warning(f"{problem} Save it as a file instead.")
        else:
            query = address.parameters(encoded) | now.caption.written | AUDIENCES[audience][0]
            _link(f"{st.context.url or ''}?{urlencode(query)}", "embed" in query, right)
        if any(getattr(state, "data", None) in ("own", "files") for state in states):
            st.info("A link or a file carries the settings, never your uploaded ratings.")
        with text.refusals():
            saved = links.to_file(now.topic.name, states, now.caption)
            text.save("Save as a file", f"{now.topic.name}-example.json", saved, key="save-example")
        if upload := st.file_uploader("Open a saved example", key=visit.key("saved"), max_upload_size=1):
            with text.refusals():
                _open(*links.from_file(upload.getvalue(), now.kinds), links.caption_in(upload.getvalue()))


def _own_words() -> None:
    now = visit.current()
    keys = {name: visit.key("own", name) for name in LONGEST}

    def store() -> None:
        now.captions[now.topic.name] = Caption.read({name: st.session_state[key] for name, key in keys.items()})
        address.write()

    for column, (name, key) in zip(st.columns([2, 3]), keys.items()):
        st.session_state.setdefault(key, getattr(now.caption, name))
        column.text_input(f"Your own {name}", "", LONGEST[name], key, on_change=store, placeholder="Optional")


def _link(url: str, is_frame: bool, picture: DeltaGenerator) -> None:
    if is_frame:
        title = html.escape(visit.current().caption.title or visit.current().topic.title)
        frame = f'<iframe src="{html.escape(url)}" title="{title}" width="800" height="800"></iframe>'
        mount.show("link", [parts.copy("Copy the HTML", frame)])
    else:
        mount.show("link", [parts.copy("Copy the link", url)])
        try:
            picture.image(qr_code(url), width="stretch", alt="QR code of the link")
        except segno.DataOverflowError:
            picture.info("This link is too long for a QR code. Shorten the question, or send the link itself.")
    warn_if_unreachable(url)


def qr_code(url: str) -> bytes:
    image = io.BytesIO()
    segno.make(url, error="l", micro=False).save(image, kind="png", scale=8)
    return image.getvalue()


def warn_if_unreachable(url: str) -> None:
    if is_loopback(st.get_option("server.address")) and is_loopback(urlsplit(url).hostname):
        st.warning(
            "This copy listens on this computer only, so others cannot reach it. "
            "Restart it with `recsys-lab --host 0.0.0.0` or `streamlit run app.py --server.address 0.0.0.0`. "
            "Then open it by this computer's network address."
        )
    elif is_loopback(urlsplit(url).hostname):
        st.warning("This address only works on this computer. Open the app by its network address instead.")


def _open(page: object, states: list[State], caption: Caption) -> None:
    now = visit.current()
    showing = [topic for topic in (now.topic, *now.topics) if type(states[0]) in topic.states]
    page = page or (now.topic.name if now.topic in showing else format_1.HOME)
    with visit.action():
        for state in states:
            visit.replace(state)
    visit.remount()
    _close()
    topic = next((topic for topic in showing if topic.name == page), showing[0])
    now.captions[topic.name] = caption
    st.switch_page(topic.script)


def is_loopback(host: str | None) -> bool:
    return host in ("localhost", "::1") or str(host).startswith("127.")
