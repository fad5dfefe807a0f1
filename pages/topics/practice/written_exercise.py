"""The exercise at the top of Practice, with the menus that choose it."""

from functools import partial
from typing import Self

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.course import answer_form
from pages.kit.session import visit
from pages.kit.state import State, choice, number
from recsys_core import exercise_bank
from recsys_core.practice.editions import CURRENT_EDITION, FIRST_EDITION

LEVELS = {1: "1: easy", 2: "2: medium", 3: "3: hard"}
EXERCISE_COUNT = 1_000_000  # they are numbered from 0


class ChosenExercise(State):
    """Which exercise is on the page. The same four values always give the same exercise."""

    kind = "practice"
    metric: str = choice("Exercise on", "mae", exercise_bank.LABELS)
    level: int = choice("Level", 1, LEVELS)
    seed: int = number("Exercise number", 1, 0, EXERCISE_COUNT - 1)
    edition: int = choice("Edition", CURRENT_EDITION, (FIRST_EDITION, CURRENT_EDITION))

    def changed(self, **changes: object) -> Self:
        """Return a copy with these fields changed.

        An old link opens an exercise of the first edition. Choosing any other exercise moves to the current edition.
        """
        is_another_exercise = any(getattr(self, name) != value for name, value in changes.items())
        if is_another_exercise:
            changes.setdefault("edition", CURRENT_EDITION)
        return super().changed(**changes)

    @property
    def exercise_id(self) -> str:
        return f"{self.metric}-{self.level}-{self.seed}-{self.edition}"


def show() -> None:
    """Draw the chosen exercise, with the boxes for its answers and any help that the student has opened."""
    chosen = visit.state(ChosenExercise)
    _show_menus(chosen)
    exercise = exercise_bank.exercise(chosen.metric, chosen.level, chosen.seed, edition=chosen.edition)
    answer_form.show(exercise, chosen.metric, chosen.exercise_id)


def _show_menus(chosen: ChosenExercise) -> None:
    with text.row(align="bottom", key="settings"):
        controls.show(ChosenExercise, "metric", "level", "seed")
        go_to_next = partial(visit.edit, ChosenExercise, seed=(chosen.seed + 1) % EXERCISE_COUNT)
        st.button("Next exercise", key="repeatable-exercise", on_click=go_to_next)
    if chosen.edition == FIRST_EDITION and exercise_bank.is_revised(chosen.metric, chosen.level):
        st.caption(prose.section("first-edition"))
