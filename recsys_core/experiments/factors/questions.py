"""What a live room can be asked at each stage of the lesson on matrix factorisation."""

from functools import partial

import numpy as np

from recsys_core.arrays import Flags
from recsys_core.experiments.factors import descent, exercise, latex, prediction, regularisation
from recsys_core.experiments.factors.descent import DescentStep
from recsys_core.experiments.factors.regularisation import RegularisedRun
from recsys_core.experiments.factors.tables import FACTORS, Cell, Factorisation
from recsys_core.metrics.rmse import NO_ROOT, NOT_SQUARED, ROOT_FIRST
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer, offer_exercise
from recsys_core.practice.questions import make_question
from recsys_core.worked import Step, Worked

RMSE = "RMSE"
TRAINING_RMSE = "Training RMSE"
LONGEST_VECTOR = "Largest vector length"


def on_score(model: Factorisation, cell: Cell) -> Offer:
    """Return a question on one cell's score, with the RMSE as another choice."""
    user, film = cell
    main = offer_exercise(exercise.score_exercise(model.U[user], model.V[film])).result
    return Offer(main, {RMSE: partial(_on_rmse, RMSE, model, model.is_rated)})


def on_step(model: Factorisation, step: DescentStep) -> Offer:
    """Return a question on the error after a step, with the figures on the way to it as other choices."""
    asked = (exercise.ERROR, exercise.USER_FACTOR, exercise.FILM_FACTOR, descent.NAME)
    offer = offer_exercise(exercise.step_exercise(step, asked))
    return Offer(offer.result, offer.others | {RMSE: partial(_on_rmse, RMSE, model, model.is_rated)})


def on_training(run: RegularisedRun) -> Offer:
    """Return a question on the test RMSE after training, with the lesson's other figures as other choices."""
    main = _on_rmse(regularisation.NAME, run.model, run.is_held_out)
    others = {
        TRAINING_RMSE: partial(_on_rmse, TRAINING_RMSE, run.model, run.is_training),
        LONGEST_VECTOR: partial(_on_longest_vector, run),
    }
    return Offer(main, dict(others))


def _on_rmse(name: str, model: Factorisation, among: Flags) -> Exercise:
    """Return a question on the RMSE of the flagged ratings."""
    table = dict(prediction.table_of_errors(model, among))
    del table["Error"]
    errors = model.errors[among]
    value = model.rmse(among)
    mistakes = {
        NO_ROOT: value**2,
        NOT_SQUARED: float(np.sqrt(abs(errors).mean())),
        ROOT_FIRST: float(np.linalg.norm(errors)) / len(errors),
    }
    caption = "Add the squared errors, divide by their number, and take the square root."
    step = Step(caption, prediction.rmse_equation(model, among, r"\mathrm{RMSE}"))
    solution = [Worked(name, value, "", [step], table, None)]
    task = "Calculate the RMSE of these scores."
    return make_question(name, value, task, table, solution, mistakes, has_rounded_steps=True)


def _on_longest_vector(run: RegularisedRun) -> Exercise:
    model = run.model
    table = {"Vector": [*model.users, *model.films]}
    for heading, factors in zip(FACTORS, np.vstack([model.U, model.V]).T):
        table[heading] = latex.column(factors)
    mistakes = {NO_ROOT: run.longest_vector**2}
    task = "Find the longest of these vectors, and calculate its length."
    return make_question(LONGEST_VECTOR, run.longest_vector, task, table, mistakes=mistakes)
