"""Receiving a visitor's files, and asking what a table leaves open."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.kit import text
from recsys_core.data.reading import File
from recsys_core.data.reading.options import LAYOUTS
from recsys_core.messages import InputError, Unsettled

ONE_OF_SEVERAL = ("model", "member", "score", "item")  # switches whose every choice is right, for another model
# The words on the page for each value of these switches.
VALUES: dict[str, dict[Any, str]] = {
    "layout": {name: words[0].upper() + words[1:] for name, words in LAYOUTS.items()},
    "order": {"highest-first": "Highest first", "lowest-first": "Lowest first", "rows": "As the rows come"},
    "likes": {True: "Count each as a like"},
}


@dataclass(frozen=True)
class Problem:
    """An error without its traceback, which would hold on to the table."""

    message: str
    switch: str = ""
    choices: tuple[Any, ...] = ()

    @classmethod
    def of(cls, error: InputError) -> Self:
        return cls(str(error), error.switch, tuple(error.choices)) if isinstance(error, Unsettled) else cls(str(error))

    def offer(self, settle: Callable[[str, Any], None], key: str) -> None:
        """A button for each answer to the question that it asks."""
        for number, choice in enumerate(self.choices[:30]):
            st.button(
                text.safe(self.words(choice)), f"settle-{key}-{number}", on_click=settle, args=(self.switch, choice)
            )

    def words(self, choice: Any) -> str:
        return VALUES.get(self.switch, {}).get(choice, f"Column {choice + 1}" if type(choice) is int else str(choice))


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
