"""One step of gradient descent on one rating.

    error      e = u · v - rating
    loss       L = e² / 2
    gradient   e v for the user's vector, and e u for the film's vector
    step       u' = u - learning_rate * e v
               v' = v - learning_rate * e u

Both gradients are calculated before either vector moves.
"""

from dataclasses import dataclass, replace

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.experiments.factors import latex, prediction
from recsys_core.experiments.factors.tables import FACTORS, LARGEST_FACTOR, Cell, Factorisation, flagged_cells
from recsys_core.messages import InputError
from recsys_core.worked import Step, Worked, equation
from recsys_core.worked.printing import ROUNDED

FORMULA = (
    r"{L = \tfrac{1}{2} e^2}, \quad\allowbreak {\mathbf{u}' = \mathbf{u} - \gamma \, e \, \mathbf{v}_i}, "
    r"\quad\allowbreak {\mathbf{v}_i' = \mathbf{v}_i - \gamma \, e \, \mathbf{u}}"
)
SYMBOLS = (
    r"$\mathbf{u}$ is the user's vector, and $\mathbf{v}_i$ is the film's vector. The error $e$ is their dot "
    r"product $f_i$ minus the rating. $L$ is the loss, $\gamma$ is the learning rate, and $'$ marks a new value."
)
NAME = "Error after the step"
DECIMALS = 4  # a new factor is rounded to this many, so that the reader's table can show all of it
COMPARED_DECIMALS = 10  # any further digits of an error come only from the computer's rounding


@dataclass(frozen=True)
class DescentStep:
    """One step, from the vectors `u` and `v` of a user and of a film that the user has rated."""

    u: Floats
    v: Floats
    rating: float
    learning_rate: float

    @property
    def error(self) -> float:
        return float(self.u @ self.v - self.rating)

    @property
    def user_gradient(self) -> Floats:
        return self.error * self.v

    @property
    def film_gradient(self) -> Floats:
        return self.error * self.u

    @property
    def new_u(self) -> Floats:
        return np.round(self.u - self.learning_rate * self.user_gradient, DECIMALS)

    @property
    def new_v(self) -> Floats:
        return np.round(self.v - self.learning_rate * self.film_gradient, DECIMALS)

    @property
    def new_error(self) -> float:
        return float(self.new_u @ self.new_v - self.rating)


def step_on(model: Factorisation, cell: Cell, learning_rate: float) -> DescentStep:
    """Return the step on the rating in this cell."""
    user, film = cell
    return DescentStep(model.U[user], model.V[film], float(model.ratings[cell]), learning_rate)


def after_step(model: Factorisation, cell: Cell, learning_rate: float) -> Factorisation:
    """Return the model after a step on the rating in this cell."""
    user, film = cell
    step = step_on(model, cell, learning_rate)
    U = model.U.copy()
    V = model.V.copy()
    U[user] = step.new_u
    V[film] = step.new_v
    return replace(model, U=U, V=V)


def after_steps(model: Factorisation, cells: list[Cell], learning_rate: float) -> Factorisation:
    """Return the model after a step on each of these cells in turn. Raise InputError if a vector grows too long."""
    for cell in cells:
        model = after_step(model, cell, learning_rate)
        if max(abs(model.U).max(), abs(model.V).max()) > LARGEST_FACTOR:
            raise InputError(
                f"The step on {model.name_of(cell)} would take a factor beyond ±{LARGEST_FACTOR}, so nothing was "
                "changed. The learning rate is too high. Lower it, and try again."
            )
    return model


def after_epoch(model: Factorisation, learning_rate: float) -> Factorisation:
    """Return the model after a step on every rating, row by row."""
    return after_steps(model, flagged_cells(model.is_rated), learning_rate)


def rated_cell_from(model: Factorisation, cell: Cell) -> Cell:
    """Return this cell if it has a rating, or else the next one that has. After the last cell comes the first."""
    rated = flagged_cells(model.is_rated)
    return next((candidate for candidate in rated if candidate >= cell), rated[0])


def outcome(step: DescentStep) -> str:
    """Return a sentence on what the step does to the error."""
    before = round(step.error, COMPARED_DECIMALS)
    after = round(step.new_error, COMPARED_DECIMALS)
    if before == 0:
        return "The error is already 0. So the gradient is 0, and the vectors do not move."
    if after == before:
        return "This step does not change the error."
    if after == 0:
        return "After this step, the score equals the rating."
    is_smaller = abs(after) < abs(before)
    has_changed_sign = before * after < 0
    if has_changed_sign and is_smaller:
        return "The step overshoots: the score goes past the rating. But the absolute error gets smaller."
    if has_changed_sign:
        return "The step overshoots: the score goes past the rating. The absolute error does not get smaller."
    if is_smaller:
        return "This step moves the score closer to the rating."
    return "The step is so long that the absolute error gets larger."


def worked_step(step: DescentStep) -> Worked[DescentStep]:
    """Return the error after the step, with the calculation that leads to it."""
    score = float(step.u @ step.v)
    gradients = [
        equation(r"e \, \mathbf{v}_i", latex.scaled(step.error, step.v), latex.vector(step.user_gradient)),
        equation(r"e \, \mathbf{u}", latex.scaled(step.error, step.u), latex.vector(step.film_gradient)),
    ]
    moves = [
        _move(r"\mathbf{u}'", step.u, step.learning_rate, step.user_gradient, step.new_u),
        _move(r"\mathbf{v}_i'", step.v, step.learning_rate, step.film_gradient, step.new_v),
    ]
    new_error = f"{latex.dot_product(step.new_u, step.new_v)} - {latex.operand(step.rating)}"
    steps = [
        Step("Calculate the score.", equation("f_i", latex.dot_product(step.u, step.v), latex.number(score))),
        prediction.error_step(score, step.rating),
        Step(
            "To find the gradient for one vector, multiply the other vector by the error.",
            latex.NEW_LINE.join(gradients),
        ),
        Step("Multiply each gradient by γ, and subtract it from its vector.", latex.NEW_LINE.join(moves)),
        Step("Calculate the error again.", equation("e'", new_error, latex.number(step.new_error))),
    ]
    table = {"Vector": ["User, before", "Film, before", "User, after", "Film, after"]}
    for index, heading in enumerate(FACTORS):
        table[heading] = latex.column(vector[index] for vector in (step.u, step.v, step.new_u, step.new_v))
    return Worked(NAME, latex.exact_if_short(step.new_error), FORMULA, steps, table, step)


def _move(symbol: str, old: Floats, learning_rate: float, gradient: Floats, new: Floats) -> str:
    """Return the equation for a vector after the step."""
    result = latex.vector(new)
    unrounded = old - learning_rate * gradient
    if abs(new - unrounded).max() > latex.ROUNDING_ERROR:
        result += ROUNDED
    return equation(symbol, f"{latex.vector(old)} - {latex.scaled(learning_rate, gradient)}", result)
