"""Stage 2: the sigmoid is a smooth step, which has a gradient everywhere."""

from pages.kit.board import drawing
from pages.kit.board.part import Part
from pages.kit.lesson.lesson import Scene
from pages.kit.lesson.stages import Stage
from pages.kit.lesson.working import Figure, Working
from pages.topics.xclimf import sliding_score
from pages.topics.xclimf.states import FILMS, XclimfSettings, XclimfTables
from recsys_core.experiments.learning_to_rank import questions, smooth_step
from recsys_core.experiments.learning_to_rank.scored_list import LARGEST_SCORE, ScoredFilms, read_list
from recsys_core.worked import result

MOVING_FILM, OTHER_FILM, *_ = FILMS


def working(films: ScoredFilms) -> Working:
    worked = smooth_step.worked_sigmoid(films)
    step = worked.intermediates
    figures = [
        Figure("sigmoid", smooth_step.NAME, result(step.smooth)),
        Figure("gradient of the sigmoid", questions.GRADIENT, result(step.gradient)),
        Figure("hard", questions.HARD_STEP, str(step.hard)),
    ]
    verdict = f"The gradient is above 0, so even a small rise in the score of {MOVING_FILM} makes the sigmoid larger."
    return Working(figures, [worked], verdict=verdict, exports_main_table=False)


def board(scene: Scene[XclimfTables, XclimfSettings, ScoredFilms]) -> list[Part]:
    films = scene.result
    drawn = [sliding_score.ranked_list(scene.table, "scores", films, marked=2)]
    if films:
        step = smooth_step.step_of(films)
        edge = float(films.scores[1])
        y_axis = drawing.axis(-0.05, 1.05, f"Is {MOVING_FILM} above {OTHER_FILM}?", ticks=3)
        shapes = [
            drawing.line([(-LARGEST_SCORE, 0), (edge, 0), (edge, 1), (LARGEST_SCORE, 1)], "grey dashed"),
            drawing.line(sliding_score.curve(films, lambda moved: smooth_step.step_of(moved).smooth), "blue"),
            *sliding_score.tangent(films, step.smooth, step.gradient, y_axis),
        ]
        legend = {"grey": questions.HARD_STEP, "blue": smooth_step.NAME, "violet": questions.GRADIENT}
        drawn.append(sliding_score.slider("scores", films, y_axis, shapes, legend, scene.visible.result))
    return [*drawn, scene.notes]


STAGE = Stage(
    tip="A smooth version of the step function, which has a gradient everywhere",
    formula=smooth_step.FORMULA,
    solve=lambda tables, settings: read_list(tables.scores),
    board=board,
    working=working,
    question=questions.on_sigmoid,
)
