"""Stage 2: one step of gradient descent on one rating, with a learning rate that can overshoot."""

from dataclasses import dataclass, replace

import numpy as np

from pages.kit.board import drawing, parts, sliders, vectors
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.lesson.lesson import Scene
from pages.kit.lesson.stages import Stage
from pages.kit.lesson.working import Figure, Working
from pages.topics.factors import pictures
from pages.topics.factors.states import EXAMPLE, FactorSettings, FactorTables
from recsys_core.experiments.factors import descent, exercise, questions
from recsys_core.experiments.factors.descent import DescentStep
from recsys_core.experiments.factors.tables import Cell, Factorisation
from recsys_core.messages import Note
from recsys_core.worked import result

HIGHEST_RATE = FactorSettings.control("learning_rate").high
CURVE_RATES = np.linspace(0, HIGHEST_RATE, 26).tolist()


@dataclass(frozen=True)
class DescentSolution:
    model: Factorisation  # before the step
    chosen: Cell
    cell: Cell  # whose rating the step is on. It is the chosen cell, unless that has no rating
    step: DescentStep


def solve(tables: FactorTables, settings: FactorSettings) -> DescentSolution:
    model = tables.model()
    cell = descent.rated_cell_from(model, settings.cell)
    return DescentSolution(model, settings.cell, cell, descent.step_on(model, cell, settings.learning_rate))


def working(solution: DescentSolution) -> Working:
    model = solution.model
    step = solution.step
    heading = model.name_of(solution.cell)
    figures = [
        Figure(f"error after, {heading}", descent.NAME, result(step.new_error)),
        Figure("error before", exercise.ERROR, result(step.error)),
        Figure("rmse", questions.RMSE, result(model.rmse())),
    ]
    notes = []
    if solution.cell != solution.chosen:
        user, film = pictures.names_in(solution.chosen)
        notes.append(Note(f"{user} has not rated {film}, so that cell has no error. The step uses {heading}."))
    return Working(
        figures,
        [descent.worked_step(step)],
        notes,
        heading=f"A preview of the next step, for {heading}",
        verdict=descent.outcome(step),
    )


def board(scene: Scene[FactorTables, FactorSettings, DescentSolution]) -> list[Part]:
    solution = scene.result
    if not solution:
        return [pictures.product(scene.table, None, scene.settings.cell), scene.notes]
    curve = _error_curve(solution.step, is_shown=scene.visible.result)
    buttons = [
        Button("next-step", "Update the vectors", "Take this step of gradient descent", _take_step),
        Button(
            "epoch",
            "Train for one epoch",
            "Take one step for each rating. This is called an epoch",
            _train_for_one_epoch,
        ),
    ]
    return [
        pictures.product(scene.table, solution.model, solution.cell),
        _plane(solution),
        sliders.for_field(scene.settings, "learning_rate", EXAMPLE.set, ("0", f"{HIGHEST_RATE:g}"), curves=curve),
        parts.buttons("stepper", buttons),
        scene.notes,
    ]


def _plane(solution: DescentSolution) -> Part:
    """Return the plane, with the move that the step would make."""
    model = solution.model
    step = solution.step
    shapes = [
        vectors.outline(step.new_u, vectors.USER_COLOUR),
        vectors.outline(step.new_v, vectors.FILM_COLOUR),
        vectors.move(step.u, step.new_u),
        vectors.move(step.v, step.new_v),
    ]
    axis = vectors.axis_around([model.U, model.V, step.new_u, step.new_v], pictures.LEAST_AXIS)
    names = pictures.names_in(solution.cell)
    finding = "The dashed lines are the vectors after the step."
    return vectors.plane(model, axis, finding, names, shapes, {vectors.MOVE_COLOUR: "The step"}, pictures.drag)


def _error_curve(step: DescentStep, is_shown: bool) -> Part:
    """Return a plot of the error after the step, for every learning rate of the slider."""
    errors = [replace(step, learning_rate=rate).new_error for rate in CURVE_RATES]
    shapes = [drawing.line([(0, 0), (HIGHEST_RATE, 0)], "grey dashed thin")]
    if is_shown:
        shapes.append(drawing.line(zip(CURVE_RATES, errors), vectors.MOVE_COLOUR))
        shapes.append(drawing.dot((step.learning_rate, step.new_error), vectors.MOVE_COLOUR))
    axes = drawing.axis(0, HIGHEST_RATE, ticks=0), drawing.axis(min(*errors, -1), max(*errors, 1), ticks=4)
    legend = {vectors.MOVE_COLOUR: descent.NAME, "grey": "No error"}
    return drawing.plot("curve", axes, shapes, "The error after the step, for each learning rate", legend)


def _take_step() -> None:
    solution = solve(EXAMPLE.table, EXAMPLE.settings)
    _put_model(descent.after_steps(solution.model, [solution.cell], solution.step.learning_rate))


def _train_for_one_epoch() -> None:
    _put_model(descent.after_epoch(EXAMPLE.table.model(), EXAMPLE.settings.learning_rate))


def _put_model(model: Factorisation) -> None:
    named = zip([*model.users, *model.films], [*model.U, *model.V])
    points = {name: (float(x), float(y)) for name, (x, y) in named}
    EXAMPLE.put_table(vectors.with_vectors(EXAMPLE.table, points))


STAGE = Stage(
    tip="Move two vectors so that one error gets smaller",
    formula=descent.FORMULA,
    solve=solve,
    board=board,
    working=working,
    question=lambda solution: questions.on_step(solution.model, solution.step),
)
