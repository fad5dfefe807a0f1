"""What the first four stages share: a ranked list, and a slider for its first film's score with a curve above it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from pages.kit.board import drawing, sliders
from pages.kit.board.drawing import Point
from pages.kit.board.part import Json, Part
from pages.kit.table import cells, pictures
from pages.kit.table.editor import RowView
from pages.topics.xclimf.states import EXAMPLE, FILMS, XclimfTables
from recsys_core.experiments.factors.tables import is_rating_or_gap
from recsys_core.experiments.learning_to_rank.scored_list import LARGEST_SCORE, ScoredFilms, is_score

MOVING_FILM = FILMS[0]
SCORE_COLUMN = 1
RATING_COLUMN = 2
SCORE_TITLE = f"Score of {MOVING_FILM}"
SCORE_AXIS = drawing.axis(-LARGEST_SCORE, LARGEST_SCORE, SCORE_TITLE, ticks=8) | {"step": 0.1}
CURVE_SCORES = np.linspace(-LARGEST_SCORE, LARGEST_SCORE, 41).round(1).tolist()
TANGENT_REACH = 0.8  # how far the line of a gradient runs to each side of its point


def ranked_list(tables: XclimfTables, field: str, films: ScoredFilms | None, marked: int = 1) -> Part:
    """Return the table in this field, in ranked order if it can be scored. The first `marked` films stand out."""
    typed = getattr(tables, field)
    order = films.order if films else range(len(typed))
    rows = []
    for index in order:
        _, score, *ratings = typed[index]
        faulty = [] if is_score(score) else [SCORE_COLUMN]
        faulty += [RATING_COLUMN for rating in ratings if not is_rating_or_gap(rating)]
        rows.append(RowView(index, faulty, css_class=f"marked-{index + 1}" if index < marked else "", term=index))
    ranks = pictures.words("Rank", [str(films.ranks[index]) if films else "" for index in order])
    hint = "You can also type new numbers into this table."
    return EXAMPLE.editor_of(field).part(field, "Ann’s list", rows, [ranks], hint, "scored")


def curve(films: ScoredFilms, height: Callable[[ScoredFilms], float]) -> list[Point]:
    """Return the height that the list has at each of the moving film's scores."""
    return [(score, round(height(films.with_first_score(score)), 4)) for score in CURVE_SCORES]


def tangent(films: ScoredFilms, height: float, gradient: float, y_axis: Json) -> list[Json]:
    """Return a dot at the moving film's score, and a short line through it whose slope is the gradient."""
    score = float(films.scores[0])
    ends = []
    for side in (-1, 1):
        # The line stops at the edge of the plot. An end beyond it would be drawn on the edge, with another slope.
        reaches = [TANGENT_REACH, LARGEST_SCORE - side * score]
        if gradient:
            edge = y_axis["high"] if side * gradient > 0 else y_axis["low"]
            reaches.append(abs((edge - height) / gradient))
        ends.append((score + side * min(reaches), height + side * min(reaches) * gradient))
    return [drawing.line(ends, "violet thick"), drawing.dot((score, height), "orange large")]


def slider(
    field: str, films: ScoredFilms, y_axis: Json, shapes: Sequence[Json], legend: Mapping[str, str], shows_values: bool
) -> Part:
    """Return the slider, under a plot of these shapes. Without `shows_values`, the upright axis has no numbers."""
    if not shows_values:
        y_axis = y_axis | {"ticks": []}
    finding = f"{y_axis['title']}, for each score of {MOVING_FILM}"
    plot = drawing.plot("curve", (SCORE_AXIS | {"title": ""}, y_axis), shapes, finding, legend)
    score = float(films.scores[0])
    slide = partial(_set_score, field)
    return sliders.slider(SCORE_TITLE, SCORE_AXIS, score, slide, curves=plot, name="score", is_wide=True)


def _set_score(field: str, score: float) -> None:
    editor = EXAMPLE.editor_of(field)
    first, *others = cells.lines(editor.get())
    editor.put((first.with_cell(SCORE_COLUMN, score), *others))
