"""Stage 1: a score is a dot product. The reader drags the vectors, and watches the scores and the RMSE."""

import math
from dataclasses import dataclass

from pages.kit.board import vectors
from pages.kit.board.part import Part
from pages.kit.lesson.lesson import Scene
from pages.kit.lesson.stages import Stage
from pages.kit.lesson.working import Figure, Working
from pages.topics.factors import pictures
from pages.topics.factors.states import FactorSettings, FactorTables
from recsys_core.experiments.factors import latex, prediction, questions
from recsys_core.experiments.factors.tables import Cell, Factorisation
from recsys_core.messages import in_a_list
from recsys_core.worked import Worked, result


@dataclass(frozen=True)
class ScoreSolution:
    model: Factorisation
    cell: Cell
    worked: Worked[None]


def solve(tables: FactorTables, settings: FactorSettings) -> ScoreSolution:
    model = tables.model()
    return ScoreSolution(model, settings.cell, prediction.worked_score(model, settings.cell))


def working(solution: ScoreSolution) -> Working:
    model = solution.model
    user, film = pictures.names_in(solution.cell)
    figures = [
        Figure(f"score of {film} for {user}", "Score", result(solution.worked.value)),
        Figure("rmse", questions.RMSE, result(model.rmse())),
    ]
    if model.is_rated[solution.cell]:
        verdict = f"{user} gave {film} a rating of {latex.text(model.ratings[solution.cell])}."
    else:
        verdict = f"{user} has not rated {film}. The score is our prediction of that rating."
    heading = model.name_of(solution.cell)
    return Working(figures, [solution.worked], heading=heading, verdict=verdict, compares_two_figures=True)


def board(scene: Scene[FactorTables, FactorSettings, ScoreSolution]) -> list[Part]:
    cell = scene.settings.cell
    if not scene.result:
        return [pictures.product(scene.table, None, cell), scene.notes]
    model = scene.result.model
    axis = vectors.axis_around([model.U, model.V], pictures.LEAST_AXIS)
    return [
        pictures.product(scene.table, model, cell, hidden=[] if scene.visible.result else [cell]),
        vectors.plane(model, axis, _worst_film(model), pictures.names_in(cell), drag=pictures.drag),
        scene.notes,
    ]


def _worst_film(model: Factorisation) -> str:
    """Return a sentence that names the film with the largest sum of squared errors."""
    sums = prediction.squared_errors_by_film(model)
    if latex.exact_if_short(sums.max()) == 0:
        return "Every score equals its rating."
    worst = [film for film, total in zip(model.films, sums) if math.isclose(total, sums.max())]
    verb = "has" if len(worst) == 1 else "have"
    return f"{in_a_list(worst)} {verb} the largest sum of squared errors."


STAGE = Stage(
    tip="The product of two small tables predicts every rating",
    formula=prediction.FORMULA,
    solve=solve,
    board=board,
    working=working,
    question=lambda solution: questions.on_score(solution.model, solution.cell),
)
