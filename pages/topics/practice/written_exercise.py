"""The exercise at the top of Practice, with the menus that choose it."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.board import parts
from pages.kit.course import answer_form
from pages.kit.course.chosen_exercise import EXERCISE_COUNT, ChosenExercise
from pages.kit.session import visit
from pages.kit.state import State
from recsys_core import InputError, exercise_bank
from recsys_core.practice.editions import FIRST_EDITION
from recsys_core.practice.offers import Offer, offer_exercise

FIELDS_IN_LINKS = {"exercise": "metric", "level": "level", "number": "seed"}  # by the name of their parameter


def show() -> None:
    """Draw the chosen exercise, with the boxes for its answers and any help that the student has opened."""
    chosen = visit.state(ChosenExercise)
    _show_menus(chosen)
    answer_form.show(chosen.exercise(), chosen.metric, chosen.exercise_id)


def _show_menus(chosen: ChosenExercise) -> None:
    with text.row(align="bottom", key="settings"):
        controls.show(ChosenExercise, "metric", "level", "seed")
        go_to_next = partial(visit.edit, ChosenExercise, seed=(chosen.seed + 1) % EXERCISE_COUNT)
        st.button("Next exercise", key="repeatable-exercise", on_click=go_to_next)
    if chosen.edition == FIRST_EDITION and exercise_bank.is_revised(chosen.metric, chosen.level):
        st.caption(prose.section("first-edition"))


def offer(states: Mapping[type[State], State]) -> Offer | None:
    """Return the questions on the exercise among these states. A link to another part of Practice has none."""
    chosen = states.get(ChosenExercise)
    return offer_exercise(chosen.exercise()) if isinstance(chosen, ChosenExercise) else None


def read_link(parameters: Mapping[str, str], _: Mapping[type[State], State]) -> tuple[list[State], list[str]]:
    """Return the exercise that a link such as ?exercise=ndcg&level=2&number=7 asks for, or why it cannot be used."""
    written = {field: parameters[name] for name, field in FIELDS_IN_LINKS.items() if name in parameters}
    if not written:
        return [], []
    try:
        fields = {field: parts.read_field(ChosenExercise, field, typed) for field, typed in written.items()}
    except InputError as problem:
        return [], [f"The exercise in the link could not be read, so this is the default example. {problem}"]
    return [ChosenExercise(**fields)], []
