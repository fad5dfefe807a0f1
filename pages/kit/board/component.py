"""The Streamlit component that runs web/main.js. It draws every board, and carries data to the browser and back."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

from pages.kit import streamlit_internals

WEB = Path(__file__).with_name("web")


@cache
def component() -> Callable[..., object]:
    """Return the function that puts the component on a page.

    The scripts are served at an address that changes whenever they do, so that no browser mixes two versions.
    """
    sources = b"".join(path.read_bytes() for path in sorted(WEB.rglob("*.*")))
    version = hashlib.sha256(sources).hexdigest()[:10]  # a short hash, which changes when any file does
    folder = streamlit_internals.serve_folder(version, WEB)
    # Every component on a page imports the loader at the same time. WebKit starts only the first of them if the loader
    # has a top-level await (its bug 242740), so the waiting is inside the function.
    loader = f"""
        const main = import(new URL("{folder}/main.js", location.href));
        export default async (component) => (await main).draw(component);
    """
    return st.components.v2.component("board", js=loader, isolate_styles=False)
