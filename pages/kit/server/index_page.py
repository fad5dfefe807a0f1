"""The HTML with which every page starts: Streamlit's index.html, with a few lines of ours."""

from collections.abc import Iterable
from pathlib import Path

from pages.kit import streamlit_internals

ASSETS = Path(__file__).parents[1] / "assets"


def build(board_files: Iterable[str]) -> str:
    """Return the page, with the script and the notice for older browsers, and links to the board's files.

    The links make a browser fetch those files at once. It would otherwise find them one import after another, and on
    a slow connection each would wait behind plotly, which is many times larger.
    """
    page = (streamlit_internals.bundle_folder() / "index.html").read_text(encoding="utf-8")
    script = (ASSETS / "older-browsers.js").read_text(encoding="utf-8")
    notice = (ASSETS / "older-browsers.html").read_text(encoding="utf-8")
    links = "".join(_link(address) for address in board_files)
    page = page.replace("</head>", f"<script>(() => {{ {script} }})()</script>{links}</head>")
    return page.replace("<body>", f"<body>{notice}")


def _link(address: str) -> str:
    if address.endswith(".js"):
        return f'<link rel="modulepreload" href="{address}">'
    return f'<link rel="preload" as="style" href="{address}">'
