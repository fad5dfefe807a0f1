"""The route on the home page: every other page with one line about it, in the sections of the menu."""

import html
from collections.abc import Sequence
from itertools import groupby

import streamlit as st

from pages.kit import prose
from pages.kit.session import visit
from pages.kit.topic import Topic

CLEAR_TICKS = '<button type="button" class="lab-clear-ticks">Clear the ticks</button>'  # for kit/assets/ticks.js


def show() -> None:
    """Draw a link to the first lesson, and then the route."""
    others = [topic for topic in visit.current().topics if not topic.is_home]
    start = others[0].link(f"Start here: {others[0].title}")
    heading = f'<div class="lab-start">{start}<span>{prose.section("ticks")} {CLEAR_TICKS}</span></div>'
    sections = [_section(name, list(topics)) for name, topics in groupby(others, lambda topic: topic.section)]
    st.html(f'{heading}<div class="lab-route">{"".join(sections)}</div>')


def _section(name: str, topics: Sequence[Topic]) -> str:
    """Return one section of the route as HTML. Lessons are numbered, and other pages are not."""
    entries = []
    for topic in topics:
        about = html.escape(prose.section("route", topic=topic))
        entries.append(f"<li>{topic.link(topic.label)} <small>{about}</small></li>")
    tag = "ol" if any(topic.exercise for topic in topics) else "ul"
    return f"<section><h2>{html.escape(name)}</h2><{tag}>{''.join(entries)}</{tag}></section>"
