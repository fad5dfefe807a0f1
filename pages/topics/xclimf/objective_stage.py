"""Stage 4: xCLiMF's objective, which has a lift term and a pair term, and puts a lower bound on a smooth ERR."""

from dataclasses import dataclass

from pages.kit import charts
from pages.kit.board import drawing
from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.lesson import Scene
from pages.kit.lesson.stages import Stage
from pages.kit.lesson.working import Figure, Working
from pages.topics.xclimf import sliding_score
from pages.topics.xclimf.sliding_score import MOVING_FILM
from pages.topics.xclimf.states import XclimfSettings, XclimfTables
from recsys_core.experiments.learning_to_rank import objective, questions, ranks
from recsys_core.experiments.learning_to_rank.objective import UserObjective, objective_of
from recsys_core.experiments.learning_to_rank.scored_list import ScoredFilms, read_list
from recsys_core.worked import Worked, result


@dataclass(frozen=True)
class ObjectiveSolution:
    films: ScoredFilms
    worked: Worked[UserObjective]
    gradient: float  # with respect to the moving film's score


def solve(tables: XclimfTables, _: XclimfSettings) -> ObjectiveSolution:
    films = read_list(tables.rated)
    return ObjectiveSolution(films, objective.worked_objective(films), objective.first_gradient(films))


def working(solution: ObjectiveSolution) -> Working:
    terms = solution.worked.intermediates
    figures = [
        Figure("objective", objective.NAME, result(terms.total)),
        Figure("lift", objective.LIFT_TERM, result(terms.lift_term)),
        Figure("pair", objective.PAIR_TERM, result(terms.pair_term)),
        Figure("gradient of F", questions.GRADIENT, result(solution.gradient)),
    ]
    if solution.gradient > 0:
        verdict = f"Unlike a loss, F should be high. Its gradient is above 0, so training raises {MOVING_FILM}'s score."
    elif solution.gradient < 0:
        verdict = f"Unlike a loss, F should be high. Its gradient is below 0, so training lowers {MOVING_FILM}'s score."
    else:
        verdict = f"The gradient is 0, so the objective does not move the score of {MOVING_FILM}."
    return Working(figures, [solution.worked], verdict=verdict, exports_main_table=False)


def board(scene: Scene[XclimfTables, XclimfSettings, ObjectiveSolution]) -> list[Part]:
    solution = scene.result
    if not solution:
        return [sliding_score.ranked_list(scene.table, "rated", None), scene.notes]
    films = solution.films
    totals = sliding_score.curve(films, lambda moved: objective_of(moved).total)
    y_axis = drawing.axis(min(-1, *(total for _, total in totals)), 0, "Objective", ticks=4)
    shapes = [
        drawing.line(sliding_score.curve(films, lambda moved: objective_of(moved).lift_term), "grey"),
        drawing.line(sliding_score.curve(films, lambda moved: objective_of(moved).pair_term), "orange dashed"),
        drawing.line(totals, "blue"),
        *sliding_score.tangent(films, solution.worked.value, solution.gradient, y_axis),
    ]
    legend = {
        "grey": objective.LIFT_TERM,
        "orange": objective.PAIR_TERM,
        "blue": "F",
        "violet": questions.GRADIENT,
    }
    slider = sliding_score.slider("rated", films, y_axis, shapes, legend, scene.visible.result)
    return [sliding_score.ranked_list(scene.table, "rated", films), slider, scene.notes]


def chart(solution: ObjectiveSolution) -> Chart:
    """Return ERR, its smooth version and the lower bound, against the moving film's score."""
    films = solution.films
    corners = [(edge, between.err()) for low, high, between in ranks.stairs(films) for edge in (low, high)]
    curves = (
        ("ERR", corners, 4),
        ("Smooth ERR", sliding_score.curve(films, lambda moved: objective_of(moved).smooth_err), 1),
        ("Lower bound from F", sliding_score.curve(films, lambda moved: objective_of(moved).bound), 0),
    )
    traces = [
        charts.line(name, [score for score, _ in points], [height for _, height in points], style)
        for name, points, style in curves
    ]
    finding = "The lower bound is calculated from F. The smooth ERR is never below it. The real ERR changes in jumps."
    return Chart("bound", traces, finding, sliding_score.SCORE_TITLE, "ERR")


STAGE = Stage(
    tip="The number that xCLiMF tries to make as large as possible",
    formula=objective.FORMULA,
    solve=solve,
    board=board,
    working=working,
    chart=chart,
    question=lambda solution: questions.on_objective(solution.films),
)
