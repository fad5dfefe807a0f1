"""The parts that only a phone's board has. Each function gathers a part's data, and kit/board/web/phone/ draws it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pages.kit import glossary
from pages.kit.board.part import Part
from pages.topics.room.phone import mathml
from recsys_core.practice import typeset
from recsys_core.worked import Worked
from recsys_core.worked.export import Table


def answer_box(poll_number: int, label: str, text: str, hint: str) -> Part:
    """Return a box that holds `text`. The poll's number is in its name, so the next poll gets a new and empty box."""
    return Part("entry", f"answer-{poll_number}", {"number": poll_number, "label": label, "text": text, "hint": hint})


def star_buttons(survey_number: int, items: Sequence[str], stars: Sequence[int]) -> Part:
    """Return a row of five stars to press for each item. `stars` has what the student has given each so far."""
    return Part("ballot", f"rate-{survey_number}", {"number": survey_number, "items": list(zip(items, stars))})


def task(caption: str, text: str) -> Part:
    """Return a question's task with its formulas, after the `caption`, which is the lecturer's own question."""
    words_and_formulas = typeset.task_pieces(text)
    words = words_and_formulas[0::2]
    formulas = [mathml.inline(latex) for latex in words_and_formulas[1::2]]
    for index, following in enumerate(words[1:]):
        if following.startswith((".", ",")):  # it goes with the formula, or it could wrap onto a line of its own
            formulas[index] += following[0]
            words[index + 1] = following[1:]
    return Part("task", "task", {"lead": caption, "words": words, "formulas": formulas})


def heading(name: str, text: str) -> Part:
    return Part("heading", name, {"text": text})


def paragraph(name: str, prose: str) -> Part:
    """Return a paragraph of our own, with the definition of each term that it links to. It must hold no typed text."""
    return Part("paragraph", name, {"text": prose, "definitions": _definitions(prose)})


@cache  # a whole class gets the same few paragraphs
def _definitions(prose: str) -> dict[str, tuple[str, str]]:
    """Return the heading and the meaning of each term that the prose links to, by the address of its link."""
    linked_terms = [term for term in glossary.terms() if f"(#{term.anchor})" in prose]
    return {f"#{term.anchor}": (term.heading, term.means) for term in linked_terms}


def table(name: str, title: str, columns: Table) -> Part:
    """Return a table. If it is wider than the phone, it scrolls sideways."""
    return Part("values", name, {"title": title, "headings": list(columns), "rows": list(zip(*columns.values()))})


def steps(name: str, worked: Worked[Any]) -> Part:
    """Return the numbered steps of a calculation, each with its sentence and the lines of its equation."""
    return Part("steps", name, {"steps": [(step.caption, mathml.lines(step.latex)) for step in worked.steps]})


def link(name: str, text: str, address: str) -> Part:
    """Return a link that opens another tab, so that the room stays."""
    return Part("link", name, {"text": text, "address": address})


def fold(name: str, title: str, parts: Sequence[Part]) -> Part:
    """Return parts that are out of sight until their title is pressed."""
    return Part("fold", name, {"title": title, "parts": [part.to_json() for part in parts]})
