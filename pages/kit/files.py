"""Receiving a visitor's files."""

import secrets
from collections.abc import Callable

import streamlit as st

from pages.kit import streamlit_internals, text
from pages.kit.memory.budget import OWN_COPY
from pages.kit.session import visit
from recsys_core.reading.files.archive import File

REFUSED_NAME = "(no memory for this file)"  # of the empty file that pages/kit/server/uploads.py sends in its place
REFUSED = (
    "Your upload was not used, because the server does not have enough free memory for it. "
    f"Upload fewer or smaller files, or try again in a few minutes. {OWN_COPY}"
)


def uploader(name: str, label: str, take: Callable[[list[File]], None], several: bool = False) -> None:
    """Draw a box for uploads. The files go to `take`, and the box is then emptied.

    If the server had no memory for one of the files, none of them is used, and a message below the box says so.
    The box has a key of its own, not one from `visit.key`, so that a file on its way survives a change of the page.
    """
    key_holder = f"uploader-{name}"
    key = st.session_state.setdefault(key_holder, secrets.token_hex(8))
    refusal_key = visit.key("refused", name)

    def receive() -> None:
        uploads = st.session_state[key] if several else [st.session_state[key]]
        received = []
        for upload in uploads:
            if name_and_bytes := streamlit_internals.take_upload(upload):
                received.append(File(*name_and_bytes))
        if received:
            st.session_state[key_holder] = secrets.token_hex(8)  # a box with a new key is empty
            is_refused = any(file.name == REFUSED_NAME for file in received)
            st.session_state[refusal_key] = is_refused
            if not is_refused:
                take(received)

    st.file_uploader(label, accept_multiple_files=several, key=key, on_change=receive)
    if st.session_state.get(refusal_key):
        text.error(REFUSED)
