"""The Streamlit component that runs web/main.js. It draws every board, and carries data to the browser and back."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

from pages.kit.server import files

WEB = Path(__file__).with_name("web")
ADDRESS = files.serve_folder("board", WEB)  # of that folder, relative to any page


@cache
def component() -> Callable[..., object]:
    """Return the function that puts the component on a page."""
    # Every component on a page imports the loader at the same time. WebKit starts only the first of them if the loader
    # has a top-level await (its bug 242740), so the waiting is inside the function.
    loader = f"""
        const main = import(new URL("{ADDRESS}/main.js", location.href));
        export default async (component) => (await main).draw(component);
    """
    return st.components.v2.component("board", js=loader, isolate_styles=False)
