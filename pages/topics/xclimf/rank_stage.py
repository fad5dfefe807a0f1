"""Stage 1: a rank has no gradient. As the reader slides one score, the reciprocal rank climbs a staircase."""

from pages.kit.board import drawing
from pages.kit.board.part import Part
from pages.kit.lesson.lesson import Scene
from pages.kit.lesson.stages import Stage
from pages.kit.lesson.working import Figure, Working
from pages.topics.xclimf import sliding_score
from pages.topics.xclimf.states import XclimfSettings, XclimfTables
from recsys_core.experiments.learning_to_rank import questions, ranks
from recsys_core.experiments.learning_to_rank.scored_list import ScoredFilms, read_list
from recsys_core.worked import result


def working(films: ScoredFilms) -> Working:
    worked = ranks.worked_rank(films)
    figures = [Figure("rr", ranks.NAME, result(worked.value)), Figure("rank", questions.RANK, str(films.ranks[0]))]
    return Working(figures, [worked], verdict=ranks.flatness(films), exports_main_table=False)


def board(scene: Scene[XclimfTables, XclimfSettings, ScoredFilms]) -> list[Part]:
    films = scene.result
    drawn = [sliding_score.ranked_list(scene.table, "scores", films)]
    if films:
        here = (float(films.scores[0]), 1 / films.ranks[0])
        shapes = [drawing.line(ranks.staircase(films), "blue"), drawing.dot(here, "orange large")]
        y_axis = drawing.axis(0, 1.05, ranks.NAME, ticks=3)
        drawn.append(sliding_score.slider("scores", films, y_axis, shapes, {}, scene.visible.result))
    return [*drawn, scene.notes]


STAGE = Stage(
    tip="Why gradient descent cannot use a ranking metric",
    formula=ranks.FORMULA,
    solve=lambda tables, settings: read_list(tables.scores),
    board=board,
    working=working,
    question=questions.on_rank,
)
