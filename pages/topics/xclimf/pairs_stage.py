"""Stage 3: BPR turns the sigmoid into a loss for each pair of a liked film and another film."""

from pages.kit.board import drawing
from pages.kit.board.part import Part
from pages.kit.lesson.lesson import Scene
from pages.kit.lesson.stages import Stage
from pages.kit.lesson.working import Figure, Working
from pages.topics.xclimf import sliding_score
from pages.topics.xclimf.sliding_score import MOVING_FILM
from pages.topics.xclimf.states import XclimfSettings, XclimfTables
from recsys_core.experiments.learning_to_rank import pairs, questions
from recsys_core.experiments.learning_to_rank.scored_list import ScoredFilms, read_list
from recsys_core.worked import result


def working(films: ScoredFilms) -> Working:
    worked = pairs.worked_loss(films)
    figures = [
        Figure("bpr", pairs.NAME, result(worked.value)),
        Figure("gradient of the loss", questions.GRADIENT, result(worked.intermediates.gradient)),
    ]
    verdict = f"The gradient is below 0, so gradient descent raises the score of {MOVING_FILM}."
    return Working(figures, [worked], verdict=verdict, exports_main_table=False)


def board(scene: Scene[XclimfTables, XclimfSettings, ScoredFilms]) -> list[Part]:
    films = scene.result
    drawn = [sliding_score.ranked_list(scene.table, "scores", films)]
    if films:
        here = pairs.pairs_of(films)
        losses = sliding_score.curve(films, lambda moved: pairs.pairs_of(moved).loss)
        y_axis = drawing.axis(0, max(loss for _, loss in losses), pairs.NAME, ticks=4)
        shapes = [drawing.line(losses, "blue"), *sliding_score.tangent(films, here.loss, here.gradient, y_axis)]
        legend = {"blue": "The loss of all three pairs", "violet": questions.GRADIENT}
        drawn.append(sliding_score.slider("scores", films, y_axis, shapes, legend, scene.visible.result))
    return [*drawn, scene.notes]


STAGE = Stage(
    tip="A loss for each pair of films, from Bayesian personalised ranking (BPR)",
    formula=pairs.FORMULA,
    solve=lambda tables, settings: read_list(tables.scores),
    board=board,
    working=working,
    question=questions.on_pairs,
)
