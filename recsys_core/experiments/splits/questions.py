"""The questions that the lesson on splits can put to a live room, where students answer on their phones.

An event is one rating on a timeline. A figure is a named number that a worked calculation found, such as "Leakage".
A question is an `Exercise` that asks for only one figure.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from recsys_core.experiments.splits.events import Event, SplitFindings
from recsys_core.experiments.splits.exercise import leak_exercise
from recsys_core.experiments.splits.leak import LEAKAGE_ACROSS_USERS
from recsys_core.experiments.splits.mean_models import MODELS, TRAINING_ERROR
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import QuestionMakers
from recsys_core.practice.questions import ask_for_worked_result, make_question
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

# What a student is told when their answer is the one that a common mistake gives.
ON_TRAINING_MISTAKE = "You calculated the MAE on the training set. Calculate it on the test set."
ON_VALIDATION_MISTAKE = "You calculated the MAE on the validation set. Calculate it on the test set."


def leak_question(events: Sequence[Event]) -> Exercise:
    """Return the question about the leakage of these events, each of which is a training or a test rating."""
    # The exercise asks for a count and then for the leakage. A room takes one answer, so ask only for the leakage.
    return ask_for_worked_result(leak_exercise(events))


def held_out_error_question(worked: Worked[SplitFindings]) -> Exercise:
    """Return the question about a model's error on the test set, for either calculation in `mean_models`."""
    figures = worked.intermediates.figures
    if TRAINING_ERROR in figures:  # the calculation compares one model's training error and test error
        task = "The model predicts each film's mean training rating. Calculate its MAE on the test set."
        mistakes = {ON_TRAINING_MISTAKE: float(figures[TRAINING_ERROR])}
    else:  # the calculation chooses between two models, by their errors on the validation ratings
        task = (
            "One model predicts each film's mean training rating, and another predicts each user's. "
            "Choose the model with the lower MAE on the validation set. Calculate its MAE on the test set."
        )
        validation_errors = [float(figures[model.validation_error]) for model in MODELS]
        mistakes = {ON_VALIDATION_MISTAKE: min(validation_errors)}  # the chosen model has the lowest
    # The table already says how each rating is used, so a student does not need the days to calculate an error.
    table = {heading: cells for heading, cells in worked.table.items() if heading != "Day"}
    return make_question(
        name=worked.name,
        value=worked.value,
        task=task,
        table=table,
        solution=[worked],
        mistakes=mistakes,
        has_rounded_steps=True,
    )


def other_question_makers(worked: Worked[SplitFindings], table: Table) -> QuestionMakers:
    """Return, for each figure other than the main result, a function that makes the question about it."""
    tasks = {
        LEAKAGE_ACROSS_USERS: (
            "Calculate the fraction of the training ratings that come after the first test rating of any user."
        ),
        TRAINING_ERROR: "The model predicts each film's mean training rating. Calculate its MAE on the training set.",
    }
    for model in MODELS:
        tasks[model.validation_error] = (
            f"The model predicts each {model.noun}'s mean training rating. Calculate its MAE on the validation set."
        )

    # The steps find every figure. But the formula is for the main result, and could mislead here, so leave it out.
    solution = [replace(worked, formula="")]
    makers: QuestionMakers = {}
    for name, value in worked.intermediates.figures.items():
        if name != worked.name:
            makers[name] = partial(
                make_question,
                name=name,
                value=float(value),
                task=tasks[name],
                table=table,
                solution=solution,
                has_rounded_steps=True,
            )
    return makers
