"""The exercise at the top of Practice. A student works it out on paper, types the answers, and has them checked.

The exercises themselves, and the marking, are in recsys_core/practice/.
"""

from functools import partial
from string import ascii_uppercase
from typing import Self

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.board import mount, parts
from pages.kit.session import visit
from pages.kit.state import State, choice, number
from pages.kit.steps import calculation, presenter
from pages.topics.practice import attempts
from recsys_core import exercise_bank
from recsys_core.practice import answers, offers, typeset
from recsys_core.practice.editions import CURRENT_EDITION, FIRST_EDITION
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import ROUNDED, diagnosis_heading

LEVELS = {1: "1: warm-up", 2: "2: usual", 3: "3: harder"}
EXERCISE_COUNT = 1_000_000  # they are numbered from 0
SOLUTION = "solution"  # the name by which the presenter's buttons know the worked solution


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
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _show_task(exercise)
    with right, st.container(gap="xsmall"):
        _show_answer_form(exercise, chosen.exercise_id)
        attempt = attempts.read(chosen.exercise_id)
        with st.container(), text.refusals():
            if attempt.is_checked:
                _show_feedback(exercise, attempt.typed)
        _show_help_buttons(chosen.exercise_id)
        if attempt.is_hint_open:
            _show_hint(exercise, chosen.metric)
    if attempt.is_solution_open:
        _show_solution(exercise, chosen.exercise_id)


def _show_menus(chosen: ChosenExercise) -> None:
    with text.row(align="bottom", key="settings"):
        controls.show(ChosenExercise, "metric", "level", "seed")
        go_to_next = partial(visit.edit, ChosenExercise, seed=(chosen.seed + 1) % EXERCISE_COUNT)
        st.button("Next exercise", key="repeatable-exercise", on_click=go_to_next)
    if chosen.edition == FIRST_EDITION and exercise_bank.is_revised(chosen.metric, chosen.level):
        st.caption(prose.section("first-edition"))


def _show_task(exercise: Exercise) -> None:
    st.markdown(f"**{typeset.task(exercise.task, text.safe)}**")
    text.table(exercise.table, "The exercise", "whole")
    if visit.is_presenting():
        ask_the_room = presenter.ask_button(partial(offers.offer_exercise, exercise), SOLUTION)
        mount.show("ask", [parts.buttons("ask", [ask_the_room])])


def _show_answer_form(exercise: Exercise, exercise_id: str) -> None:
    """Draw a box for each answer, and the button Check.

    Enter presses Check too: kit/assets/typing.js looks for the button in the container with the key "answers".
    """
    with st.container(border=True, gap="xsmall", key="answers"):
        with text.row(align="bottom"):
            for name in exercise.answers:
                _show_answer_box(exercise_id, name)
        st.caption(prose.section("how"))
        # Check does not use `on_click`. The last answer can arrive together with the click, and must be stored first.
        if st.button("Check", type="primary"):
            attempts.edit(exercise_id, checked=attempts.read(exercise_id).typed)


def _show_answer_box(exercise_id: str, name: str) -> None:
    key = visit.key("answer", exercise_id, name)

    def store() -> None:
        # After a reload the boxes get new keys. A late message from an old and empty box must not erase the answer.
        is_current_box = key == visit.key("answer", exercise_id, name)
        if is_current_box:
            attempts.set_answer(exercise_id, name, st.session_state[key])

    typed = attempts.read(exercise_id).typed.get(name, "")
    st.text_input(
        name,
        typed,
        max_chars=attempts.LONGEST_ANSWER,
        key=key,
        on_change=store,
        autocomplete="off",
        live=True,  # send the text at each pause, so that a reload keeps even the answer that has the cursor
    )


def _show_feedback(exercise: Exercise, typed: dict[str, str]) -> None:
    """Say which answers are wrong, and which mistakes would give them. Raise InputError if one is not a number."""
    given = {}
    missing = []
    for name in exercise.answers:
        if typed.get(name, "").strip():
            given[name] = answers.parse(typed[name]).value
        else:
            missing.append(name)
    wrong = exercise.wrong(given)
    mistakes = exercise.diagnose(given)

    if mistakes == [ROUNDED]:  # each mistake is a sentence. This one says that the student rounded too early
        st.warning(f"**Nearly: {', '.join(wrong)}.** {ROUNDED}")
    elif wrong:
        bullet_points = "".join(f"\n- {text.safe(mistake)}" for mistake in mistakes)
        st.error(f"**Not yet: {', '.join(wrong)}.** {diagnosis_heading(mistakes)}\n{bullet_points}")
    elif missing:
        praise = "Right so far. " if given else ""
        st.info(f"{praise}Still to fill in: {', '.join(missing)}.")
    else:
        st.success("All correct.")


def _show_help_buttons(exercise_id: str) -> None:
    attempt = attempts.read(exercise_id)
    open_hint = partial(attempts.edit, exercise_id, is_hint_open=True)
    open_solution = partial(attempts.edit, exercise_id, is_solution_open=True)
    with text.row():
        st.button("Hint", on_click=open_hint, disabled=attempt.is_hint_open)
        st.button("Worked solution", on_click=open_solution, disabled=attempt.is_solution_open)


def _show_hint(exercise: Exercise, metric: str) -> None:
    """Draw the metric's hint from prose.md. If it has none, the captions of the solution's steps serve as one."""
    captions = " ".join(step.caption for step in exercise.solution()[0].steps)
    st.info(prose.section(f"hint-{metric}", default=captions))


def _show_solution(exercise: Exercise, exercise_id: str) -> None:
    """Draw the worked solution. If the exercise has several users, each user's working comes first, folded away."""
    *user_workings, final_working = exercise.solution()
    for user, worked in zip(ascii_uppercase, user_workings):
        with st.expander(f"User {user}"):
            calculation.panel(f"solution-{user}").markdown(calculation.steps(worked.steps))
    calculation.read_only(final_working, SOLUTION, about=exercise_id)
