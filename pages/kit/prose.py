"""The words of each page, from its prose.md. A line `<!-- name -->` starts the section of that name."""

import html
import re

import streamlit as st

from pages.kit import glossary
from pages.kit.session import visit
from pages.kit.topic import Topic

SECTION_START = re.compile(r"^<!--\s*(\S+)\s*-->\s*$", re.MULTILINE)  # a line such as <!-- question -->


def read(topic: Topic) -> dict[str, str]:
    """Return the sections of a page's prose, by name. Each marked term has become a link to its definition."""
    return sections_of(glossary.link_terms(topic.read("prose.md")))


def sections_of(source: str) -> dict[str, str]:
    """Return the sections in the text of a prose.md, by name."""
    pieces = SECTION_START.split(source)  # what comes before the first, then a name and a text in turn
    names = pieces[1::2]
    texts = pieces[2::2]
    return {name: body.strip() for name, body in zip(names, texts)}


def has_section(name: str) -> bool:
    return name in visit.current().prose


def names_starting(prefix: str) -> list[str]:
    return [name for name in visit.current().prose if name.startswith(prefix)]


def section(name: str, default: str = "", topic: Topic | None = None) -> str:
    """Return a section of the open page, or of another `topic`. With no `default`, a missing one says how to add it."""
    sections = read(topic) if topic else visit.current().prose
    return sections.get(name, default or missing(name))


def missing(name: str) -> str:
    """Return the words that stand in for a section that a page lacks."""
    return f"Missing section\n\nAdd a line `<!-- {name} -->` and some text to this page's `prose.md`."


def titled(name: str, topic: Topic | None = None) -> tuple[str, str]:
    """Return the first line of a section, which is its title, and the rest."""
    title, _, body = section(name, topic=topic).partition("\n")
    return title.lstrip("# "), body.strip()


def headed(name: str) -> None:
    """Draw a section under its title. A presenter sees only the title."""
    title, body = titled(name)
    st.header(title, anchor=False)
    if not visit.is_presenting():
        st.markdown(body)


def show(*names: str) -> None:
    """Draw sections side by side. A presenter does the talking, so they are hidden then."""
    if not names or visit.is_presenting():
        return
    if len(names) == 1:
        st.markdown(section(names[0]), anchors=False)
    else:
        st.markdown(_side_by_side(list(names)), unsafe_allow_html=True, anchors=False)


def closing() -> None:
    """Draw the end of a page: the sections named `after-...`, those named `more-...`, folded away, and `last`."""
    if visit.is_presenting():
        return
    blocks = [_side_by_side(names_starting("after-"))]
    for name in names_starting("more-"):
        title, body = titled(name)
        blocks.append(f'<details class="lab-more"><summary>{html.escape(title)}</summary>\n\n{body}\n\n</details>')
    if has_section("last"):
        blocks.append(f'<div class="lab-summary">\n\n{section("last")}\n\n</div>')
    if any(blocks):
        st.markdown("\n\n".join(blocks), unsafe_allow_html=True, anchors=False)


def _side_by_side(names: list[str]) -> str:
    """Return the sections as columns of one element, since it is the number of elements that makes a page slow."""
    if not names:
        return ""
    columns = "".join(f"<div>\n\n{section(name)}\n\n</div>" for name in names)
    return f'<div class="lab-columns">{columns}</div>'
