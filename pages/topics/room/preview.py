"""Before a question is sent: what the class will read, and what their answers will be marked against.

The class can see this screen, so the right answer is drawn only when the lecturer asks for it.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from pages.kit import prose, text
from pages.kit.board.actions import Action, SetField
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.session import visit
from pages.kit.session.view import Caption
from pages.topics.room import blocks, pictures
from recsys_core import InputError, limits
from recsys_core.practice.exercise import Exercise
from recsys_core.room.proposal import TYPED, Proposal
from recsys_core.room.room import Room
from recsys_core.worked import result

LONGEST_KEY = 40


@dataclass
class OpenKey:
    """Which right answer the lecturer has opened. Any other is hidden."""

    of: tuple[int, str, int] | None = None


def _identity(proposal: Proposal) -> tuple[int, str, int]:
    """The visit's mount is part of it, so that a key is hidden again after a turn of the page."""
    return proposal.number, proposal.figure, visit.current().widget_generation


def _hide_key() -> None:
    visit.memory(OpenKey).of = None


def _is_key_open(proposal: Proposal) -> bool:
    return visit.memory(OpenKey).of == _identity(proposal)


def key_button(proposal: Proposal) -> Button:
    def show_key() -> None:
        if proposal.figure != TYPED:
            proposal.question()  # which refuses if no figure is chosen
        visit.memory(OpenKey).of = _identity(proposal)

    if _is_key_open(proposal):
        return Button("key", "Hide the right answer", "", _hide_key)
    return Button("key", "Show the right answer", "On this screen, which the class may see. Not on a phone", show_key)


def form(room: Room, badge: str, proposal: Proposal) -> list[Part]:
    """Return the boxes for the lecturer's words, the figure and a typed key, and then the key if it is open."""
    number, names = proposal.number, proposal.offer.names
    figures = {str(place): name for place, name in enumerate(names)} | {TYPED: TYPED}

    def write(words: str) -> None:
        room.amend(badge, number, caption=Caption.from_words({"question": words}).question)

    def choose(option: str) -> None:
        room.amend(badge, number, chosen=figures.get(option, ""))
        _hide_key()

    def type_key(key: str) -> None:
        room.amend(badge, number, key=key[:LONGEST_KEY])

    options = [("", "Choose a number"), *((str(place), name) for place, name in enumerate(names))]
    options.append((TYPED, "Another number, which I will type"))
    option = next((option for option, name in figures.items() if name == proposal.figure), "")
    board = [
        _field(f"words-{number}", "Your own question", proposal.caption, write, longest=limits.QUESTION_CHARACTERS),
        _field(f"figure-{number}", "Mark the answers against", option, choose, options),
    ]
    if proposal.figure == TYPED:
        name = f"key-{number}" if _is_key_open(proposal) else f"masked-key-{number}"
        board.append(_field(name, "The right answer, to two decimals or more", proposal.key, type_key))
    if _is_key_open(proposal) and (question := _question(proposal)):
        low, high = map(result, question.accepted)
        accepted = f"An answer from {low} to {high} is marked right."
        board.append(pictures.words("right", accepted, lead=f"{question.asked} is {result(question.value)}."))
    return board


def _field(
    name: str,
    label: str,
    value: str,
    changed: Callable[[str], None],
    options: Sequence[tuple[str, str]] = (),
    longest: int = 0,
) -> Part:
    """Return a menu if there are `options`, a box for text if it has a `longest`, and otherwise one for a number."""

    def act(action: Action) -> None:
        if isinstance(action, SetField):
            changed(action.text)

    field = {"name": name, "label": label, "tip": "", "text": value, "empty": "", "folded": False}
    return Part("fields", name, {"fields": [field | {"options": options, "longest": longest}]}, act)


def _question(proposal: Proposal) -> Exercise | None:
    with suppress(InputError):  # the lecturer is told what is missing when they try to send it
        return proposal.question()
    return None


def show(proposal: Proposal) -> None:
    """Draw the question as the class will get it."""
    question, offer = _question(proposal), proposal.offer
    with st.container(border=True, gap="xsmall", key="preview"):
        st.caption(prose.section("preview"))
        if question:
            blocks.question(proposal.caption, question.task)
        else:
            blocks.question(proposal.caption, offer.result.conventions if proposal.figure == TYPED else "")
        text.table(question.table if question else offer.table, "The question's table")
