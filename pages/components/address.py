"""The address bar follows the examples, so that a reload loses nothing."""

from contextlib import suppress

import streamlit as st

from pages.components import state
from recsys_core import InputError, limits
from recsys_core.examples import links


def parameters(encoded: dict[str, str]) -> dict[str, str]:
    found = encoded | ({"present": "1"} if state.session().presenting else {})
    return {"v": str(links.VERSION), **found} if found else {}


def write() -> None:
    """Every edited example that fits, this page's first."""
    now, room = state.session(), limits.LINK_CHARACTERS
    edited = [kind for kind, values in now.examples.items() if values != state.DEFAULTS[kind]]
    encoded = {}
    for kind in sorted(edited, key=lambda kind: kind not in now.kinds):
        with suppress(InputError):
            if len(parameter := links.to_parameter(kind, now.examples[kind])) <= room:
                encoded[kind], room = parameter, room - len(parameter)
    if (wanted := parameters(encoded)) != st.query_params.to_dict():
        st.query_params.from_dict(wanted)
    if left_out := [kind for kind in edited if kind not in encoded]:
        whose = "This example is" if left_out[0] in now.kinds else "Your edits on another page are"
        st.warning(f"{whose} too large for the address bar, so a reload would lose work. Save a file, under Share.")
