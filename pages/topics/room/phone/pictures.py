"""The parts that only a phone's board has. Each function gathers a part's data, and kit/board/web/phone/ draws it."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from pages.kit import glossary
from pages.kit.board.part import Part
from pages.topics.room.phone import mathml
from recsys_core import limits, words
from recsys_core.practice import typeset
from recsys_core.room.poll import PollTally, option_letter
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

# Each open room has a question's words, its options and its explanation, and all of its phones get the same.
REMEMBERED_TEXTS = limits.ROOMS * (limits.QUESTION_OPTIONS + 2)
PUNCTUATION_AFTER_FORMULA = re.compile(r"</math></span>([.,:;?!)]+)")


def answer_box(poll_number: int, label: str, text: str, hint: str) -> Part:
    """Return a box that holds `text`. The poll's number is in its name, so the next poll gets a new and empty box."""
    return Part("entry", f"answer-{poll_number}", {"number": poll_number, "label": label, "text": text, "hint": hint})


def option_buttons(poll_number: int, options: Sequence[str], chosen: str) -> Part:
    """Return a button for each option. `chosen` is the letter of the one that the student has sent, or ""."""
    listed = [(option_letter(number), _html(option, inline=True)) for number, option in enumerate(options, start=1)]
    return Part("choices", f"answer-{poll_number}", {"number": poll_number, "options": listed, "chosen": chosen})


def option_bars(tally: PollTally, chosen: str) -> Part:
    """Return a bar for each option, of the students who chose it. The right one and the `chosen` letter are marked."""
    options = [
        {
            "letter": option.letter,
            "html": _html(option.words, inline=True),
            "count": option.count,
            "share": option.share,
            "isRight": option.is_right,
        }
        for option in tally.option_counts()
    ]
    return Part("votes", "votes", {"options": options, "chosen": chosen})


def star_buttons(survey_number: int, items: Sequence[str], stars: Sequence[int]) -> Part:
    """Return a row of five stars to press for each item. `stars` has what the student has given each so far."""
    return Part("ballot", f"rate-{survey_number}", {"number": survey_number, "items": list(zip(items, stars))})


def task(caption: str, markdown: str, text: str) -> Part:
    """Return the lecturer's `caption`, their `markdown` from a lecture, and the task's `text` with its formulas."""
    words_and_formulas = typeset.task_pieces(text)
    runs = words_and_formulas[0::2]
    formulas = [mathml.inline(latex) for latex in words_and_formulas[1::2]]
    for index, following in enumerate(runs[1:]):
        if following.startswith((".", ",")):  # it goes with the formula, or it could wrap onto a line of its own
            formulas[index] += following[0]
            runs[index + 1] = following[1:]
    return Part("task", "task", {"lead": caption, "html": _html(markdown), "words": runs, "formulas": formulas})


def explanation(markdown: str) -> Part:
    """Return the lecturer's explanation of the right answer."""
    return Part("explanation", "explanation", {"html": _html(markdown)})


@lru_cache(REMEMBERED_TEXTS)
def _html(markdown: str, inline: bool = False) -> str:
    """Return the lecturer's Markdown as HTML that is safe to put on the page."""
    written = words.to_html(markdown, mathml.from_lecturer, inline=inline)
    # A full stop goes with its formula, or it could wrap onto a line of its own.
    return PUNCTUATION_AFTER_FORMULA.sub(r"</math>\1</span>", written)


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
