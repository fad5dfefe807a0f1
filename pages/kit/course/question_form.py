"""A question with one answer, which is a number or a choice. A link with `ask=1` shows one, and so does homework.

The right answer, the worked solution and the explanation are drawn only once the student has found or asked for them.
"""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.kit import text
from pages.kit.course import answer_form
from pages.kit.course.attempts import AttemptRecord, ExerciseAttempt
from pages.kit.session import visit
from pages.kit.steps import calculation
from recsys_core import InputError
from recsys_core.practice import answers, typeset
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import ROUNDED
from recsys_core.room.poll import option_letter, right_answer
from recsys_core.sheets import solutions
from recsys_core.worked import result

LABEL = "Your answer"
ANSWER = "answer"  # the name under which an attempt keeps what was typed
HALF_A_UNIT = 0.5  # how far a number without decimals may have been rounded


def show(
    question: Exercise, record: AttemptRecord, show_way_on: Callable[[bool], None], must_answer_first: bool = False
) -> None:
    """Draw the question, the box or the options, and any help that the student has opened.

    `show_way_on` draws further buttons. It is told whether the student knows the right answer by now.
    With `must_answer_first`, the solution is offered only after one answer has been checked.
    """
    if question.table:
        left, right = st.columns([2, 3], gap="medium")
    else:
        left = right = st.container(key="own-question")
    with left:
        show_task(question)
    with right, st.container(gap="xsmall"):
        _show_answer(question, record)
        attempt = record.read()
        with st.container(), text.refusals():
            if attempt.is_checked:
                _show_feedback(question, attempt)
        has_solved = is_solved(question, attempt)
        is_answer_shown = attempt.is_solution_open or (has_solved and not question.work_out)
        with text.row():
            if not is_answer_shown:
                _show_help_buttons(question, record, bool(attempt.first_checked) or not must_answer_first)
            show_way_on(has_solved or is_answer_shown)

        if is_answer_shown and question.work_out:
            calculation.panel("solution").markdown(working(question, step_count(question)), anchors=False)
            show_explanation(question)
        elif is_answer_shown and (question.explanation or not has_solved):
            show_own_answer(question)
        elif has_solved:
            show_explanation(question)
        elif attempt.is_hint_open:
            st.info(_hint(question))


def show_task(question: Exercise) -> None:
    """Draw the lecturer's words, the task and the table. A question may lack any of them."""
    blocks = [text.words(question.words), typeset.task(question.task, text.safe)]
    starts_with_its_number = question.task.startswith(f"Calculate {question.asked}")
    names_its_number = starts_with_its_number or question.task.endswith(f"{question.asked}.")
    if question.task and not names_its_number:
        blocks.append(f"The number to give is: **{text.safe(question.asked)}**.")
    if any(blocks):
        st.markdown("\n\n".join(blocks), anchors=False)
    if question.table:
        text.table(question.table, "The question's table", "whole")


def show_options(question: Exercise) -> None:
    """Draw the options of a multiple-choice question after their letters, in a list in which nothing can be chosen."""
    if question.options:
        line_break = "  \n"  # as Markdown writes it
        st.markdown(line_break.join(_lettered(question, number) for number in range(1, len(question.options) + 1)))


def _lettered(question: Exercise, number: int) -> str:
    return f"**{option_letter(number)}.** {text.words(question.options[number - 1], inline=True)}"


def is_solved(question: Exercise, attempt: ExerciseAttempt) -> bool:
    """Return whether the answer that the student has now is checked and correct."""
    value = _value(attempt)
    return attempt.is_checked and value is not None and not question.wrong({question.asked: value})


def _value(attempt: ExerciseAttempt) -> float | None:
    """Return the number in the box, or None if it holds no number."""
    try:
        return answers.parse(attempt.typed.get(ANSWER, "")).value
    except InputError:
        return None


# Answering.


def _show_answer(question: Exercise, record: AttemptRecord) -> None:
    """Draw the box or the options, and the button Check. answer_form.py says why that has no `on_click`."""
    with st.container(border=True, gap="xsmall", key="answers"):
        if question.options:
            _show_option_buttons(question, record)
        else:
            answer_form.show_answer_box(record, ANSWER, LABEL)
            st.caption(_how_to_answer(question))
        is_pressed = st.button("Check", type="primary", key=f"check-{record.name}")
    if is_pressed:
        attempt = record.read()
        record.edit(checked=attempt.typed)
        if not attempt.first_checked and _value(attempt) is not None:
            record.edit(first_checked=attempt.typed)


def _show_option_buttons(question: Exercise, record: AttemptRecord) -> None:
    key = visit.key("option", record.name)
    labels = {str(number): _lettered(question, number) for number in range(1, len(question.options) + 1)}

    def store() -> None:
        if key == visit.key("option", record.name):  # a late message from an earlier drawing must change nothing
            record.set_answer(ANSWER, st.session_state[key] or "")

    chosen = record.read().typed.get(ANSWER)
    index = list(labels).index(chosen) if chosen in labels else None
    st.radio(LABEL, list(labels), index, lambda number: labels[number], key=key, on_change=store)


def _how_to_answer(question: Exercise) -> str:
    if question.is_whole:
        return "Type a number, with no commas between the thousands. Press Enter to check."
    if question.relative_tolerance:
        return (
            f"Type a decimal or a fraction. It counts as correct if it is within {question.relative_tolerance:.0%} "
            "of the exact value. Press Enter to check."
        )
    return answer_form.practice_prose("how")


def _show_feedback(question: Exercise, attempt: ExerciseAttempt) -> None:
    """Say whether the answer is correct, and which mistakes would give it. Raise InputError if it is no number."""
    typed = attempt.typed.get(ANSWER, "")
    if not typed.strip():
        st.info("Choose an answer first." if question.options else "Type your answer first.")
        return
    number = answers.parse(typed)
    given = {question.asked: number.value}
    mistakes = question.diagnose(given)
    may_be_rounded = abs(number.value - question.value) <= number.rounding < HALF_A_UNIT
    if not question.wrong(given):
        st.success("**Correct.**")
    elif may_be_rounded:
        others = [mistake for mistake in mistakes if mistake != ROUNDED]
        otherwise = f"\n\n{answer_form.diagnosis(others)}" if others else ""
        st.warning(f"**Not correct yet.** If you have rounded your answer, give more decimal places.{otherwise}")
    elif mistakes == [ROUNDED]:
        st.warning(f"**Almost correct.** {ROUNDED}")
    elif mistakes or question.mistakes:
        st.error(f"**Not correct yet.** {answer_form.diagnosis(mistakes)}")
    else:
        st.error("**Not correct yet.** You can try again.")


# Help.


def _show_help_buttons(question: Exercise, record: AttemptRecord, may_see_solution: bool) -> None:
    has_working = question.work_out is not None
    if has_working:
        open_hint = partial(record.edit, is_hint_open=True)
        st.button("Hint", key=f"hint-{record.name}", on_click=open_hint, disabled=record.read().is_hint_open)
    if may_see_solution:
        label = "Worked solution" if has_working else "Show the answer"
        st.button(label, key=f"solution-{record.name}", on_click=partial(record.edit, is_solution_open=True))


def _hint(question: Exercise) -> str:
    """Return the formula, its symbols, and what to do. That is the metric's hint, or else the steps' captions."""
    first = question.solution()[0]
    captions = "\n".join(f"{number}. {text.safe(step.caption)}" for number, step in enumerate(first.steps, 1))
    advice = answer_form.practice_prose(f"hint-{first.key}", default=captions or " ")
    return "\n\n".join([calculation.formulas(typeset.formulas(question)), question.symbols, advice])


def step_count(question: Exercise) -> int:
    """Return how many steps the solution has. A lecturer's own question has one, which is to show the answer."""
    return max(1, sum(len(worked.steps) for worked in question.solution()))


def working(question: Exercise, steps_shown: int) -> str:
    """Return the first steps of the worked solution, in Markdown. The result comes with the last step."""
    is_complete = steps_shown >= step_count(question)
    headline = calculation.figure(text.safe(question.asked), result(question.value) if is_complete else "?")
    calculations = [*solutions.before_the_result(question), ("", question.solution()[-1])]
    return "\n\n".join([headline, *calculation.first_steps(calculations, steps_shown)])


def show_explanation(question: Exercise) -> None:
    """Draw the lecturer's explanation of a question that has a worked solution too."""
    if explanation := text.words(question.explanation):
        st.markdown(explanation, anchors=False)


def show_own_answer(question: Exercise) -> None:
    """Draw the right answer to a lecturer's own question, and their explanation."""
    right = _lettered(question, int(question.value)) if question.options else f"**{right_answer(question)}**."
    with st.container(border=True, key="own-answer"):
        st.markdown(f"The correct answer is {right}\n\n{text.words(question.explanation)}", anchors=False)
