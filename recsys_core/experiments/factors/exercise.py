"""The exercises on matrix factorisation: a dot product, and one step of gradient descent."""

from dataclasses import replace
from functools import partial

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.experiments.factors import descent, latex, prediction
from recsys_core.experiments.factors.descent import DescentStep
from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.dice import Dice
from recsys_core.practice.exercise import Exercise, number_cells
from recsys_core.practice.generation import DrawOptions, ExerciseKind
from recsys_core.practice.solving import answers_by_mistake, try_solving
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

POSITIVE_FACTORS = (0.5, 1, 1.5, 2, 2.5)
SIGNED_FACTORS = (-1, -0.5, *POSITIVE_FACTORS)


def _draw_vector(dice: Dice, level: int, length: int) -> Floats:
    """Return a random vector. From level 2 on, a factor may be negative."""
    choices = POSITIVE_FACTORS if level == 1 else SIGNED_FACTORS
    return np.array([dice.pick(choices) for _ in range(length)], dtype=float)


def _table(u: Floats, v: Floats) -> Table:
    table = {"Vector": ["User", "Film"]}
    for number, pair in enumerate(zip(u, v), 1):
        table[f"Factor {number}"] = number_cells(pair)
    return table


# The dot product.

ADDED = "You added all the factors. Multiply each factor of the user by the same factor of the film first."
SUMS_MULTIPLIED = "You added each vector's factors, and multiplied the two sums. Multiply in pairs first, and then add."
CROSSED = "You paired the factors in the wrong order. Factor 1 of the user goes with factor 1 of the film."
MEAN = "You took the mean of the products. The dot product is their sum."
NO_SIGNS = "You left out the minus signs. A negative product lowers the score."
SCORE_MISTAKES = (ADDED, SUMS_MULTIPLIED, CROSSED, MEAN, NO_SIGNS)


def score_exercise(u: Floats, v: Floats) -> Exercise:
    """Return the exercise on the dot product of these two vectors."""
    solve = partial(_student_score, u, v)
    return Exercise(
        task="Calculate the score that matrix factorisation predicts for this user and this film.",
        table=_table(u, v),
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, SCORE_MISTAKES),
        work_out=partial(_score_solution, u, v),
        symbols=prediction.SYMBOLS,
    )


def _student_score(u: Floats, v: Floats, mistake: str) -> Answers:
    """Return the answer of a student who makes this mistake, or none."""
    mistaken = {
        ADDED: u.sum() + v.sum(),
        SUMS_MULTIPLIED: u.sum() * v.sum(),
        CROSSED: u @ v[::-1],
        MEAN: u @ v / len(u),
        NO_SIGNS: abs(u) @ abs(v),
    }
    return {"Score": float(mistaken.get(mistake, u @ v))}


def _score_solution(u: Floats, v: Floats) -> list[Worked[None]]:
    steps = prediction.dot_product_steps(u, v)
    return [Worked("Score", latex.exact_if_short(float(u @ v)), prediction.FORMULA, steps, _table(u, v), None)]


def draw_score(dice: Dice, options: DrawOptions) -> Exercise:
    """Return the exercise on two random vectors. They have one factor more at each level."""
    length = 1 + options.level
    return score_exercise(_draw_vector(dice, options.level, length), _draw_vector(dice, options.level, length))


# One step of gradient descent.

UPHILL = "You added the gradient. Gradient descent subtracts it, so that the loss falls."
OWN_VECTOR = "You multiplied the error by the vector that moves. Its gradient is the error times the other vector."
NO_RATE = "You left out the learning rate."
NO_ERROR = "You left the error out of the gradient. The gradient is the error times the other vector."
NO_HALF = "You doubled the gradient. The loss is half of the squared error, so the 2 cancels."
ONLY_USER = "You moved only the user's vector. The film's vector moves too."
IN_TURN = "You used the user's new vector in the film's gradient. Calculate both gradients before either vector moves."
STEP_MISTAKES = (UPHILL, OWN_VECTOR, NO_RATE, NO_ERROR, NO_HALF, ONLY_USER, IN_TURN)

ERROR = "Error before the step"
USER_FACTOR = "The user's new factor 1"
FILM_FACTOR = "The film's new factor 1"
ASKED_BY_LEVEL = {1: (ERROR, USER_FACTOR), 2: (ERROR, USER_FACTOR, FILM_FACTOR), 3: (ERROR, USER_FACTOR, descent.NAME)}
LEARNING_RATES = (0.1, 0.2)


def step_exercise(step: DescentStep, asked: tuple[str, ...]) -> Exercise:
    """Return the exercise on this step, which asks for the named figures."""
    solve = partial(_student_step, step, asked)
    answers = try_solving(solve)
    task = (
        f"The user gave the film a rating of {step.rating:g}. The error is the score minus the rating, and the loss is "
        "half of the squared error. Move both vectors by one step of gradient descent, with a learning rate of "
        f"{step.learning_rate:g} and no regularisation."
    )
    return Exercise(
        task=task,
        table=_table(step.u, step.v),
        answers=answers,
        mistakes=answers_by_mistake(solve, STEP_MISTAKES),
        work_out=partial(_step_solution, step, asked[-1], answers[asked[-1]]),
        symbols=descent.SYMBOLS,
        has_rounded_steps=descent.NAME in asked,
    )


def _student_step(step: DescentStep, asked: tuple[str, ...], mistake: str) -> Answers:
    """Return the answers of a student who makes this mistake, or none."""
    rate = step.learning_rate
    mistaken_multipliers = {
        UPHILL: -rate * step.error,
        NO_RATE: step.error,
        NO_ERROR: rate,
        NO_HALF: 2 * rate * step.error,
    }
    multiplier = mistaken_multipliers.get(mistake, rate * step.error)

    def moved(vector: Floats, other: Floats) -> Floats:
        direction = vector if mistake == OWN_VECTOR else other
        return np.round(vector - multiplier * direction, descent.DECIMALS)

    new_u = moved(step.u, step.v)
    new_v = moved(step.v, new_u if mistake == IN_TURN else step.u)
    if mistake == ONLY_USER:
        new_v = step.v
    figures = {
        ERROR: step.error,
        USER_FACTOR: new_u[0],
        FILM_FACTOR: new_v[0],
        descent.NAME: new_u @ new_v - step.rating,
    }
    return {name: float(figures[name]) for name in asked}


def _step_solution(step: DescentStep, name: str, value: float) -> list[Worked[DescentStep]]:
    """Return the lesson's calculation, as far as the figure of this name."""
    worked = descent.worked_step(step)
    if name == descent.NAME:
        return [worked]
    return [replace(worked, name=name, exact=latex.exact_if_short(value), steps=worked.steps[:-1])]


def draw_step(dice: Dice, options: DrawOptions) -> Exercise:
    u = _draw_vector(dice, options.level, length=2)
    v = _draw_vector(dice, options.level, length=2)
    step = DescentStep(u, v, rating=dice.pick(range(1, 6)), learning_rate=dice.pick(LEARNING_RATES))
    return step_exercise(step, ASKED_BY_LEVEL[options.level])


KINDS = [ExerciseKind("dot-product", "Dot product", draw_score), ExerciseKind("descent", "Gradient descent", draw_step)]
