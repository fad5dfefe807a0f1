"""Share: the page's example as a link, a QR code or a file, and opening such a file."""

import io
import ipaddress
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.components import address, state, text
from pages.components.menu import PAGES
from recsys_core import InputError
from recsys_core.examples import links

HOMES = {
    "accuracy": "mae",
    "ranking": "ndcg",
    "update": "xclimf",
    "train": "train",
    "compare": "compare",
    "practice": "practice",
    "goal": "practice",
}


@st.dialog("Share this example", width="large")
def dialog() -> None:
    now = state.session()
    kind = now.kinds[0]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        try:
            encoded = {each: links.to_parameter(each, state.example(each)) for each in now.kinds}
        except InputError as problem:
            text.warning(f"{problem} Save it as a file instead.")
        else:
            _link(f"{st.context.url or ''}?{urlencode(address.parameters(encoded))}", right)
        if state.example(kind).get("data") == "own":
            st.info("A link or a file carries the settings, never your uploaded ratings.")
        try:
            data = links.to_file(kind, state.example(kind))
        except InputError as problem:
            text.error(problem)
        else:
            st.download_button(
                "Save as a file", data, f"{now.page}-example.json", on_click="ignore", icon=":material/download:"
            )
        if upload := st.file_uploader("Open a saved example", key=state.key("saved"), max_upload_size=1):
            _open(upload.getvalue())


def _link(url: str, picture: DeltaGenerator) -> None:
    st.code(url, None, wrap_lines=True, height=130)
    if is_loopback(st.get_option("server.address")) and is_loopback(urlsplit(url).hostname):
        st.warning(
            "This copy listens on this computer only, so others cannot reach the link. "
            "Restart it with `recsys-lab --host 0.0.0.0`, and open it by this computer's network address."
        )
    elif is_loopback(urlsplit(url).hostname):
        st.warning("This address only works on this computer. Open the app by its network address, and share again.")
    image = io.BytesIO()
    segno.make(url, error="l", micro=False).save(image, kind="png", scale=8)
    picture.image(image.getvalue(), width="stretch", alt="QR code of the link")


def _open(data: bytes) -> None:
    try:
        kind, example = links.from_file(data)
    except InputError as problem:
        text.error(problem)
        return
    state.load(kind, example)
    if kind in state.session().kinds:
        st.rerun()
    st.switch_page(PAGES[HOMES[kind]].script)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False
