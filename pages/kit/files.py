"""Receiving a visitor's files."""

import secrets
from collections.abc import Callable

import streamlit as st

from pages.kit import streamlit_internals
from recsys_core.reading.files.archive import File


def uploader(name: str, label: str, take: Callable[[list[File]], None], several: bool = False) -> None:
    """Draw a box for uploads. The files go to `take`, and the box is then emptied.

    The box has a key of its own, not one from `visit.key`, so that a file on its way survives a change of the page.
    """
    key_holder = f"uploader-{name}"
    key = st.session_state.setdefault(key_holder, secrets.token_hex(8))

    def receive() -> None:
        uploads = st.session_state[key] if several else [st.session_state[key]]
        received = []
        for upload in uploads:
            if name_and_bytes := streamlit_internals.take_upload(upload):
                received.append(File(*name_and_bytes))
        if received:
            st.session_state[key_holder] = secrets.token_hex(8)  # a box with a new key is empty
            take(received)

    st.file_uploader(label, accept_multiple_files=several, key=key, on_change=receive)
