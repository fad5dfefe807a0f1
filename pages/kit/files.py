"""Receiving a visitor's files."""

import secrets
from collections.abc import Callable

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from recsys_core.reading.files.archive import File


def uploader(name: str, label: str, take: Callable[[list[File]], None], several: bool = False) -> None:
    """It gets a new key only to be emptied. A remount of the page must not drop a file that is on its way."""
    key = st.session_state.setdefault(f"uploader-{name}", secrets.token_hex(8))

    def receive() -> None:
        listed = st.session_state[key] if several else [st.session_state[key]]
        received = [each for each in listed if isinstance(each, UploadedFile)]  # not those that are being read
        context = get_script_run_ctx()
        for each in received:  # or Streamlit would keep every file of the visit, replaced or not
            if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
                context.uploaded_file_mgr.remove_file(context.session_id, each.file_id)
        if received:
            st.session_state[f"uploader-{name}"] = secrets.token_hex(8)
            take([File(each.name, each.getvalue()) for each in received])

    st.file_uploader(label, accept_multiple_files=several, key=key, on_change=receive)
