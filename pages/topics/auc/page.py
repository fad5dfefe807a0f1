"""The lesson on the measures that count pairs of items in the right order: AUC and Kendall's tau.

A `Tally` counts the pairs of one item that are in the right order, in the wrong order, or tied.
The ROC curve is a `Walk` down the list: a step up for a relevant item, and a step right for any other. Its `corners`
are the points (other items so far, relevant items so far). So its last corner has the totals of both.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from pages.kit import charts
from pages.kit.board import drawing
from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.forms import with_second_form
from pages.kit.lesson.working import Figure
from pages.kit.ranking import settings
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.lesson import ranking_lesson, ranking_page
from pages.kit.ranking.measure import Measure
from pages.kit.ranking.solution import Measures, RankingSolution, ScoredList
from pages.kit.ranking.table import Ranked
from pages.kit.table.pictures import Picture
from pages.kit.topic import EndExercise
from pages.topics.auc import ranks
from recsys_core.metrics import METRICS
from recsys_core.metrics.auc import Walk
from recsys_core.metrics.base import RankedList, Tally
from recsys_core.metrics.textbook import spearman
from recsys_core.practice import offers
from recsys_core.practice.on_metrics.figures import list_question_makers
from recsys_core.worked import Worked, result

MOST_GRID_LINES = 25
MOST_TICKS = 5
NO_PAIRS = Tally()  # all of its counts are 0


def _squares(heading: str, tallies: Sequence[Tally], labels: Sequence[str]) -> Picture:
    """Return a square for each pair that an item is in. The wrong ones come first, as in the grid beneath the list."""
    cells = []
    for tally, label in zip(tallies, labels):
        counts = [("wrong", tally.wrong), ("tied", tally.tied), ("right", tally.right)]
        cells.append({"counts": counts, "text": label})
    return Picture("pairs", heading, cells)


def auc_pictures(worked: Worked[Walk]) -> list[Picture]:
    """Return, for each relevant item, how many of its pairs with the other items are in the right order."""
    tallies = worked.intermediates.tallies
    not_relevant, _ = worked.intermediates.corners[-1]
    labels = []
    for tally in tallies:
        if tally != NO_PAIRS:
            labels.append(f"{tally.wins:g} of {not_relevant}")
        else:
            labels.append("not relevant" if not_relevant else "")
    return [_squares("Pairs in the right order", tallies, labels)]


def tau_pictures(worked: Worked[list[Tally]]) -> list[Picture]:
    """Return, for each item, how many of its pairs with the items beneath it are in the right order."""
    tallies = worked.intermediates
    labels = [f"{tally.right} right, {tally.wrong} wrong" if tally != NO_PAIRS else "" for tally in tallies]
    return [_squares("Pairs with the items below", tallies, labels)]


def roc_grid(worked: Worked[Walk]) -> Part:
    """Return the ROC curve on a grid, in which each square is a pair of a relevant item and another."""
    corners = worked.intermediates.corners
    not_relevant, relevant = corners[-1]
    width = max(not_relevant, 1)
    height = max(relevant, 1)

    shapes = [drawing.area([*corners, (not_relevant, 0)], "blue")]
    if width <= MOST_GRID_LINES:
        shapes += [drawing.line([(x, 0), (x, height)], "grey thin") for x in range(1, width)]
    if height <= MOST_GRID_LINES:
        shapes += [drawing.line([(0, y), (width, y)], "grey thin") for y in range(1, height)]
    shapes.append(drawing.line(corners, "blue thick"))
    if len(corners) <= MOST_GRID_LINES:
        shapes += [drawing.dot(corner, "blue") for corner in corners]

    finding = "The ROC curve goes up at a relevant item, and to the right at an item that is not relevant."
    has_slant = any(x != next_x and y != next_y for (x, y), (next_x, next_y) in pairwise(corners))
    if has_slant:
        finding += " Tied items give a diagonal line, and their pair counts as one half."
    finding += " Each square is one pair. The AUC is the fraction of the squares that are blue."
    x_axis = drawing.axis(0, width, "Not relevant items", min(width, MOST_TICKS))
    y_axis = drawing.axis(0, height, "Relevant items", min(height, MOST_TICKS))
    legend = {"right": "Right order: the relevant item is higher", "wrong": "Wrong order: the relevant item is lower"}
    return drawing.plot("roc", (x_axis, y_axis), shapes, finding, legend)


BY_KEY = {
    "auc": Measure(
        label="AUC",
        work=METRICS["auc"].work,
        pictures=auc_pictures,
        marks_hits="by colour",
        plot=roc_grid,
    ),
    "kendall_tau": Measure("Kendall's tau", METRICS["kendall_tau"].work, tau_pictures),
    "spearman": Measure(
        label="Spearman's rho",
        work=spearman.worked_for_ratings,
        pictures=lambda worked: [],
        is_rare=True,
        companions=("kendall_tau", "auc"),
        metric=replace(METRICS["kendall_tau"], recipe=None, symbols=spearman.SYMBOLS),
    ),
}


class AucSettings(ranks.RanksSettings):
    kind = "auc"
    measure: str = settings.measure("auc", BY_KEY)
    threshold: float = settings.threshold()
    form: str = settings.form(ranks.FORM, "two rankings")


def average_precision(scored: ScoredList) -> list[Figure]:
    """Return AP, for contrast: it depends on where in the list a wrong pair is, and AUC does not."""
    value = METRICS["map"].work(scored.ranked_list).value
    return [Figure("map", "AP", result(value), is_extra=True)]


def further_questions(lists: Mapping[str, RankedList]) -> offers.QuestionMakers:
    """Return what else a live room can be asked about these lists: their average precision."""
    return list_question_makers(METRICS["map"], METRICS["map"].work, lists)


def chart(solution: RankingSolution) -> Chart:
    """Return the ROC curve in shares, of the open list or of both lists if there are two."""
    curves = []
    shown_lists = solution.scored if solution.has_two_lists else [solution.opened]
    for style, scored in enumerate(shown_lists):
        corners = scored.workings["auc"].intermediates.corners
        not_relevant, relevant = corners[-1]
        if not_relevant and relevant:
            across = [x / not_relevant for x, _ in corners]
            up = [y / relevant for _, y in corners]
            curves.append(charts.line(charts.literal(scored.name), across, up, style, mode="lines+markers"))
    finding = "The ROC curve, with both axes from 0 to 1. A random order follows the diagonal, with an AUC of 0.5."
    if not curves:
        finding = "An ROC curve needs a relevant item and an item that is not relevant."
    return Chart(
        "roc",
        [*curves, charts.line("Random order", (0, 1), (0, 1), style=4)],
        finding,
        x=charts.axis("False positive rate", range=[-0.03, 1.03]),
        y=charts.axis("True positive rate (recall)", range=[-0.03, 1.05]),
    )


STEP_SETTINGS = {
    "move": {"measure": "auc"},
    "roc": {"measure": "auc"},
    "top": {"measure": "auc"},
    "tau": {"measure": "kendall_tau"},
}
EXAMPLE: RankingExample = Example(Ranked, AucSettings, STEP_SETTINGS)
MEASURES = Measures(
    BY_KEY,
    further_figures=average_precision,
    further_questions=further_questions,
    further_parts=partial(ranks.offer_to_read_as_ranks, EXAMPLE),
    read_second_form=ranks.read_text,
    paste_examples=[("Ranks: 1 4 2 3", "the true ranks, in the predicted order. 1 is the best")],
)
ON_LISTS = ranking_lesson(EXAMPLE, MEASURES, chart)
LESSON = with_second_form(ON_LISTS, ranks.lesson(EXAMPLE, MEASURES))
_PAGE = ranking_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="AUC and tau",
    title="AUC and Kendall's tau",
    place=97,
    section="Going further",
    exercise=EndExercise("auc"),
    read_own_link=ranks.read_link,
)
TOPIC = replace(_PAGE, written_parameters=(*_PAGE.written_parameters, "ranks"))
