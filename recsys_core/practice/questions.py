"""Questions for a link, a lecture or a live room. A question is an `Exercise` with one answer."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from recsys_core import limits
from recsys_core.messages import InputError
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import FLOAT_ERROR, TWO_DIGIT_TOLERANCE
from recsys_core.practice.solving import final_result
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

SMALL_RESULT = 0.05  # below this, two decimal places cannot tell a result from a mistake


def is_small(value: float) -> bool:
    """Return whether a result is so near 0 that an answer must be right to two significant digits."""
    return 0 < round(abs(value), 4) < SMALL_RESULT


def make_question(
    name: str,
    value: float,
    task: str,
    table: Table,
    solution: Sequence[Worked[Any]] = (),
    mistakes: Mapping[str, float] | None = None,
    *,
    symbols: str = "",
    has_rounded_steps: bool = False,
    relative_tolerance: float = 0,
) -> Exercise:
    """Return a question that asks for the figure `name`, whose right answer is `value`.

    `mistakes` has the answer that each common mistake gives. Raise InputError if it cannot be asked.
    """
    if not math.isfinite(value):
        raise InputError(f"{name} is undefined for this table, so it cannot be asked for. Change the table first.")
    row_count = max(len(column) for column in table.values())
    if row_count > limits.LESSON_ROWS:
        raise InputError(f"A question's table has a limit of {limits.LESSON_ROWS} rows. Choose a shorter table.")

    if is_small(value) and not relative_tolerance:
        relative_tolerance = TWO_DIGIT_TOLERANCE  # the answer must then be right to two significant digits

    # A room stays open after the lecturer leaves the page. So it keeps the printed steps, and not the data behind them.
    printed = [replace(worked, intermediates=None) for worked in solution]
    question = Exercise(
        task=task,
        table=table,
        answers={name: value},
        mistakes={mistake: {name: answer} for mistake, answer in (mistakes or {}).items()},
        work_out=partial(list, printed) if printed else None,  # a function that returns a copy of `printed`
        symbols=symbols,
        has_rounded_steps=has_rounded_steps,
        relative_tolerance=relative_tolerance,
    )
    return question.without_hidden_mistakes()


def ask_for_figure(exercise: Exercise, name: str) -> Exercise:
    """Return a question that asks for one of an exercise's answers: its result, or a figure on the way to it."""
    task = exercise.task
    if name != exercise.asked:
        task += f" Give only this value from your calculation: {name}."
    return make_question(
        name,
        exercise.answers[name],
        task,
        exercise.table,
        solution=exercise.solution(),
        mistakes={mistake: answers[name] for mistake, answers in exercise.mistakes.items()},
        symbols=exercise.symbols,
        has_rounded_steps=exercise.has_rounded_steps,
    )


def ask_for_worked_result(exercise: Exercise, relative_tolerance: float = 0) -> Exercise:
    """Return a question that asks for the result of the worked solution, for an exercise on a lesson's own table.

    A reader can type a table that no exercise would set, such as one with a film that has no genres. The lesson's
    working allows for that, but the short working behind the exercise's answers may not. If the two disagree, the
    lesson is right, and no mistakes are named.
    """
    solution = exercise.solution()
    worked = solution[-1]
    mistakes = {}
    if math.isclose(final_result(exercise.answers), worked.value, abs_tol=FLOAT_ERROR):
        mistakes = {mistake: final_result(answers) for mistake, answers in exercise.mistakes.items()}
    return make_question(
        worked.name,
        worked.value,
        exercise.task,
        exercise.table,
        solution,
        mistakes,
        symbols=exercise.symbols,
        has_rounded_steps=exercise.has_rounded_steps,
        relative_tolerance=relative_tolerance,
    )
