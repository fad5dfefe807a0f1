"""The page Glossary. It lists the terms of pages/kit/glossary/terms.toml, with a box to search them."""

import html

import streamlit as st

from pages.kit import glossary, live, prose
from pages.kit.glossary import Term
from pages.kit.session import visit
from pages.kit.topic import Topic

LONGEST_SEARCH = 60
SEARCH_WIDTH = 360


def search(words: str) -> list[Term]:
    """Return the terms that have these words in a name, and then those that have them in their definition."""
    wanted = _simplified(words)
    in_name = []
    in_definition = []
    for term in glossary.terms():
        if any(wanted in _simplified(name) for name in term.all_names):
            in_name.append(term)
        elif wanted in _simplified(term.means):
            in_definition.append(term)
    in_name.sort(key=lambda term: wanted not in map(_simplified, term.all_names))  # an exact name comes first
    return in_name + in_definition


def _simplified(words: str) -> str:
    """Return the words in a form in which "Cut-off" finds "cut off", and "normalized" finds "normalised"."""
    return " ".join(words.lower().replace("-", " ").replace("iz", "is").split())


def _entry(term: Term) -> str:
    """Return one term and its definition, as HTML."""
    remarks = []
    if term.also:
        remarks.append(f"Also: {html.escape(', '.join(term.also))}.")
    if term.lesson:
        lesson = visit.current().topic_named(term.lesson)
        remarks.append(lesson.link(f"Lesson: {lesson.label}"))
    definition = f"{html.escape(term.means)} <small>{' '.join(remarks)}</small>"
    return f"<div><dt>{html.escape(term.heading)}</dt><dd>{definition}</dd></div>"


def _draw_terms() -> None:
    words = st.text_input("Find a term", max_chars=LONGEST_SEARCH, width=SEARCH_WIDTH, live=True, autocomplete="off")
    found = search(words)
    if found:
        st.html(f'<dl class="lab-glossary">{"".join(_entry(term) for term in found)}</dl>')
    else:
        st.info(prose.section("nothing-found"))


def draw() -> None:
    live.show("glossary", _draw_terms)


TOPIC = Topic(
    __file__, label="Glossary", title="Glossary", section="Your turn", place=115, draw=draw, has_next_link=False
)
