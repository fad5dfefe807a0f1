"""The words of each page, from pages/lessons. A line `<!-- name -->` starts the section of that name."""

import re
from functools import lru_cache
from pathlib import Path

import streamlit as st

from pages.components import state

FOLDER = Path(__file__).parents[1] / "lessons"


def section(name: str, page: str | None = None) -> str:
    path = FOLDER / f"{page or state.session().page}.md"
    missing = f"Missing section\n\nAdd a line `<!-- {name} -->` and some text to `pages/lessons/{path.name}`."
    return _sections(path, path.stat().st_mtime_ns).get(name, missing)


def titled(name: str, page: str | None = None) -> tuple[str, str]:
    """A section whose first line is its title."""
    title, _, body = section(name, page).partition("\n")
    return title.lstrip("# "), body.strip()


def show(*names: str) -> None:
    """Sections side by side. A presenter does the talking, so they are hidden then."""
    if not state.session().presenting:
        for place, name in zip(st.columns(len(names), gap="large") if len(names) > 1 else [st.container()], names):
            place.markdown(section(name), anchors=False)


def depth(*names: str) -> None:
    """Sections for the second reading, folded away."""
    if not state.session().presenting:
        for title, body in map(titled, names):
            st.expander(title).markdown(body, anchors=False)


@lru_cache(maxsize=32)
def _sections(path: Path, _modified: int) -> dict[str, str]:
    parts = re.split(r"^<!--\s*(\S+)\s*-->\s*$", path.read_text(encoding="utf-8-sig"), flags=re.MULTILINE)
    return {name: body.strip() for name, body in zip(parts[1::2], parts[2::2])}
