"""An exercise on a page. A student calculates on paper, types the answers, and has them checked.

Practice and the end of each lesson draw it. The exercises, and the marking, are in recsys_core/practice/.
"""

from functools import partial
from string import ascii_uppercase

import streamlit as st

from pages.kit import prose, text
from pages.kit.board import mount, parts
from pages.kit.course import attempts
from pages.kit.course.attempts import AttemptRecord
from pages.kit.session import visit
from pages.kit.steps import calculation, presenter
from recsys_core import limits
from recsys_core.practice import answers, offers, typeset
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import ROUNDED, diagnosis_heading

SOLUTION = "solution"  # the name by which the presenter's buttons know the worked solution
WORDS_PAGE = "practice"  # whose prose.md has the hints, and the advice on typing an answer


def show(exercise: Exercise, kind: str, exercise_id: str) -> bool:
    """Draw an exercise, the boxes for its answers, and any help that the student has opened.

    Return whether the student has just pressed Check, and all the answers are correct.
    """
    is_solved = False
    record = attempts.in_tab(exercise_id)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _show_task(exercise)
    with right, st.container(gap="xsmall"):
        is_just_checked = _show_answer_boxes(exercise, record)
        attempt = record.read()
        with st.container(), text.refusals():
            if attempt.is_checked:
                is_solved = _show_feedback(exercise, attempt.typed)
        _show_help_buttons(record)
        if attempt.is_hint_open:
            _show_hint(exercise, kind)
    if attempt.is_solution_open:
        _show_solution(exercise, exercise_id)
    return is_just_checked and is_solved


def practice_prose(section: str, default: str = "") -> str:
    """Return a section of the prose of Practice, whichever page is open."""
    return prose.section(section, default, visit.current().topic_named(WORDS_PAGE))


def _show_task(exercise: Exercise) -> None:
    st.markdown(typeset.task(exercise.task, text.safe))
    text.table(exercise.table, "The exercise", "whole")
    if visit.is_presenting():
        ask_the_room = presenter.ask_button(partial(offers.offer_exercise, exercise), SOLUTION)
        mount.show("ask", [parts.buttons("ask", [ask_the_room])])


def _show_answer_boxes(exercise: Exercise, record: AttemptRecord) -> bool:
    """Draw a box for each answer, and the button Check. Return whether that has just been pressed.

    Enter presses Check too: kit/assets/typing.js looks for the button in the container with the key "answers".
    """
    with st.container(border=True, gap="xsmall", key="answers"):
        with text.row(align="bottom"):
            for name in exercise.answers:
                show_answer_box(record, name, label=name)
        st.caption(practice_prose("how"))
        # Check does not use `on_click`. The last answer can arrive together with the click, and must be stored first.
        is_pressed = st.button("Check", type="primary")
    if is_pressed:
        record.edit(checked=record.read().typed)
    return is_pressed


def show_answer_box(record: AttemptRecord, name: str, label: str) -> None:
    """Draw the box for the answer with this name."""
    key = visit.key("answer", record.name, name)

    def store() -> None:
        # After a reload the boxes get new keys. A late message from an old and empty box must not erase the answer.
        is_current_box = key == visit.key("answer", record.name, name)
        if is_current_box:
            record.set_answer(name, st.session_state[key])

    typed = record.read().typed.get(name, "")
    st.text_input(
        label,
        typed,
        max_chars=limits.ANSWER_CHARACTERS,
        key=key,
        on_change=store,
        autocomplete="off",
        live=True,  # send the text at each pause, so that a reload keeps even the answer that has the cursor
    )


def _show_feedback(exercise: Exercise, typed: dict[str, str]) -> bool:
    """Say which answers are wrong, and which mistakes would give them. Return whether all are correct.

    Raise InputError if an answer is not a number.
    """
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
        st.warning(f"**Almost correct: {', '.join(wrong)}.** {ROUNDED}")
    elif wrong:
        st.error(f"**Not correct yet: {', '.join(wrong)}.** {diagnosis(mistakes)}")
    elif missing:
        praise = "Correct so far. " if given else ""
        st.info(f"{praise}These answers are still missing: {', '.join(missing)}.")
    else:
        st.success("All correct.")
    return not wrong and not missing


def diagnosis(mistakes: list[str]) -> str:
    """Return the mistakes that could explain a wrong answer, as a sentence and a list in Markdown."""
    bullet_points = "".join(f"\n- {text.safe(mistake)}" for mistake in mistakes)
    return f"{diagnosis_heading(mistakes)}\n{bullet_points}"


def _show_help_buttons(record: AttemptRecord) -> None:
    attempt = record.read()
    open_hint = partial(record.edit, is_hint_open=True)
    open_solution = partial(record.edit, is_solution_open=True)
    with text.row():
        st.button("Hint", on_click=open_hint, disabled=attempt.is_hint_open)
        st.button("Worked solution", on_click=open_solution, disabled=attempt.is_solution_open)


def _show_hint(exercise: Exercise, kind: str) -> None:
    """Draw the hint for this kind of exercise. If it has none, the captions of the solution's steps serve as one."""
    captions = " ".join(step.caption for step in exercise.solution()[0].steps)
    st.info(practice_prose(f"hint-{kind}", default=captions))


def _show_solution(exercise: Exercise, exercise_id: str) -> None:
    """Draw the worked solution. If the exercise has several users, each user's working comes first, folded away."""
    *user_workings, final_working = exercise.solution()
    for user, worked in zip(ascii_uppercase, user_workings):
        with st.expander(f"User {user}"):
            calculation.panel(f"solution-{user}").markdown(calculation.steps(worked.steps))
    calculation.read_only(final_working, SOLUTION, about=exercise_id)
