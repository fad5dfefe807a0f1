"""The screen on which a lecturer checks a question (a `Proposal`) before it is sent to the students' phones.

It shows what the class will read, and has a form to choose what their answers are marked against.
The class can see this screen, so the right answer is drawn only when the lecturer asks for it.

A "figure" is one of the numbers that the lesson can ask for, such as "RMSE". The special figure TYPED means that the
lecturer types the right answer. The proposal keeps that typed answer as its `key`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from pages.kit import prose, text
from pages.kit.board.actions import Action, SetField
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.session import visit
from pages.kit.session.view import Caption
from pages.topics.room import choices, common, pictures
from recsys_core import InputError, limits
from recsys_core.practice.exercise import Exercise
from recsys_core.room.proposal import TYPED, Proposal
from recsys_core.room.room import Room
from recsys_core.worked import result


def show(proposal: Proposal) -> None:
    """Draw the question as the class will get it, or as much of it as is settled."""
    question = _finished_question(proposal)
    if question:
        task = question.task
        table = question.table
    else:
        # An exercise's `conventions` are sentences, such as what counts as relevant. They hold for any question.
        task = proposal.offer.result.conventions if proposal.figure == TYPED else ""
        table = proposal.offer.table
    with st.container(border=True, gap="xsmall", key="preview"):
        st.caption(prose.section("preview"))
        common.show_question(proposal.caption, proposal.offer.result.words, task)
        if table:
            text.table(table, "The question's table")
        choices.show(proposal.offer.result.options)


def _finished_question(proposal: Proposal) -> Exercise | None:
    """Return the question, or None if something is missing. The lecturer is told what when they try to send it."""
    try:
        return proposal.question()
    except InputError:
        return None


# Showing and hiding the right answer.


@dataclass
class ShownRightAnswer:
    """Which right answer the lecturer has asked to see. Any other is hidden."""

    answer_id: tuple[int, str, int] | None = None


def _answer_id(proposal: Proposal) -> tuple[int, str, int]:
    """Return a value that changes with the proposal, with its figure, and whenever the lecturer leaves the page."""
    return proposal.number, proposal.figure, visit.current().widget_generation


def _is_right_answer_shown(proposal: Proposal) -> bool:
    return visit.memory(ShownRightAnswer).answer_id == _answer_id(proposal)


def _hide_right_answer() -> None:
    visit.memory(ShownRightAnswer).answer_id = None


def right_answer_button(proposal: Proposal) -> Button:
    """Return the button that shows the right answer, or hides it again."""

    def show_right_answer() -> None:
        if proposal.figure != TYPED:
            proposal.question()  # which raises InputError if no figure is chosen
        visit.memory(ShownRightAnswer).answer_id = _answer_id(proposal)

    if _is_right_answer_shown(proposal):
        return Button("key", "Hide the correct answer", "", _hide_right_answer)
    tip = "It appears on this screen, which the class may see. It is not sent to the phones"
    return Button("key", "Show the correct answer", tip, show_right_answer)


# The form. `badge` is the secret that proves who the lecturer is.


def form(room: Room, badge: str, proposal: Proposal) -> list[Part]:
    """Return the fields that change the proposal, followed by the right answer if it is shown."""
    board = [_caption_box(room, badge, proposal), _figure_menu(room, badge, proposal)]
    if proposal.figure == TYPED:
        board.append(_right_answer_box(room, badge, proposal))
    if _is_right_answer_shown(proposal):
        question = _finished_question(proposal)
        if question:
            board.append(_right_answer(question))
    return board


def _caption_box(room: Room, badge: str, proposal: Proposal) -> Part:
    """Return the box in which the lecturer can write a question in their own words."""

    def set_caption(words: str) -> None:
        checked = Caption.from_words({"question": words})  # raises InputError if the words are too long
        room.amend(badge, proposal.number, caption=checked.question)

    name = f"words-{proposal.number}"
    return _field(name, "Your own question", proposal.caption, set_caption, longest=limits.QUESTION_CHARACTERS)


def _figure_menu(room: Room, badge: str, proposal: Proposal) -> Part:
    """Return the menu of the figures that the answers can be marked against. A figure's option is its index."""
    figure_by_option = {str(index): figure for index, figure in enumerate(proposal.offer.names)}
    # Each option is (what the browser sends, what the lecturer reads), such as ("0", "RMSE").
    options = [("", "Choose a number"), *figure_by_option.items(), (TYPED, "Another number, which I will type")]
    figure_by_option[TYPED] = TYPED

    def choose(option: str) -> None:
        room.amend(badge, proposal.number, chosen=figure_by_option.get(option, ""))
        _hide_right_answer()

    option_by_figure = {figure: option for option, figure in figure_by_option.items()}
    chosen_option = option_by_figure.get(proposal.figure, "")
    return _field(f"figure-{proposal.number}", "Number to ask for", chosen_option, choose, options)


def _right_answer_box(room: Room, badge: str, proposal: Proposal) -> Part:
    """Return the box in which the lecturer types a right answer. style.css hides the text of a "masked-key"."""

    def set_right_answer(typed: str) -> None:
        room.amend(badge, proposal.number, key=typed[: limits.ANSWER_CHARACTERS])

    prefix = "key" if _is_right_answer_shown(proposal) else "masked-key"
    label = "The correct answer, to at least two decimal places"
    return _field(f"{prefix}-{proposal.number}", label, proposal.key, set_right_answer)


def _right_answer(question: Exercise) -> Part:
    """Return a sentence that gives the right answer, and the range of answers that are marked right."""
    lowest, highest = question.accepted
    accepted = f"An answer from {result(lowest)} to {result(highest)} counts as correct."
    return pictures.sentence("right", accepted, lead=f"The correct answer is {result(question.value)}.")


def _field(
    name: str,
    label: str,
    value: str,
    on_change: Callable[[str], None],
    options: Sequence[tuple[str, str]] = (),
    longest: int = 0,
) -> Part:
    """Return one field of the form. It calls `on_change` with each new value.

    With `options` it is a menu. With `longest`, a limit in characters, it is a box for text. Else it takes a number.
    """

    def act(action: Action) -> None:
        if isinstance(action, SetField):
            on_change(action.text)

    field = {
        "name": name,
        "label": label,
        "tip": "",
        "text": value,
        "empty": "",
        "folded": False,
        "options": options,
        "longest": longest,
    }
    return Part("fields", name, {"fields": [field]}, act)
