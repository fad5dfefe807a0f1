"""The lesson on NDCG. It is built up in three stages: the gain, the discount, and the ideal list.

`Gains` has a value for each rank in `gains`, in `discounts` and in `terms` (gain times discount). Its `ideal_terms`
are the terms of the best possible order. Beside the list, a `ghost` is a pale bar behind the real one.
"""

import math
from collections.abc import Mapping
from itertools import zip_longest

from pages.kit import charts
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.working import Figure
from pages.kit.ranking import settings
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.lesson import ranking_lesson, ranking_page
from pages.kit.ranking.measure import Measure
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures, RankingSolution, ScoredList
from pages.kit.ranking.table import Ranked
from pages.kit.table import pictures
from pages.kit.table.pictures import Picture
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import RankedList
from recsys_core.metrics.ndcg import Gains, worked_cg, worked_dcg, worked_ideal
from recsys_core.practice import offers
from recsys_core.practice.on_metrics.figures import list_question_makers, other_order_question_makers
from recsys_core.worked import Worked, floats, plain, result

ROUNDING = 1e-12  # a smaller gap to the ideal list is only an error of floating point, and counts as no gap


def gain_pictures(worked: Worked[Gains]) -> list[Picture]:
    """Return the columns beside the list at stage 1: a bar for each item's gain."""
    gains = worked.intermediates
    room_for_discounts = pictures.words("", ())  # so that the bars stay where they are at the next stage
    return [room_for_discounts, pictures.bars("Gain", gains.gains, gains.largest, ghosts=gains.gains)]


def discount_pictures(worked: Worked[Gains]) -> list[Picture]:
    """Return the columns at stage 2: each rank's discount, and a bar for what is left of the gain."""
    gains = worked.intermediates
    return [_discounts(gains), pictures.bars("Adds, out of its gain", gains.terms, gains.largest, ghosts=gains.gains)]


def ideal_pictures(worked: Worked[Gains]) -> list[Picture]:
    """Return the columns at stage 3. They are those of stage 2, with a mark at what the ideal list earns."""
    gains = worked.intermediates
    heading = "Adds, against the ideal"
    bars = pictures.bars(heading, gains.terms, gains.largest, ghosts=gains.gains, ticks=gains.ideal_terms)
    return [_discounts(gains), bars]


def _discounts(gains: Gains) -> Picture:
    of_this_list = gains.discounts[: len(gains.terms)]  # the ideal list may be longer
    return pictures.words("Discount", [f"× {plain(discount)}" for discount in of_this_list])


STAGES = {
    "cg": Measure(
        "1. Gain", "Add up what the items are worth", worked_cg, gain_pictures, unused_settings=("discount",)
    ),
    "dcg": Measure("2. Discount", "Make an item worth less, the further down it is", worked_dcg, discount_pictures),
    "ndcg": Measure("3. Ideal", "Divide by what the best order earns", METRICS["ndcg"].work, ideal_pictures),
}


class NdcgSettings(RankingSettings):
    kind = "ndcg"
    measure: str = settings.measure("Build it up", "ndcg", STAGES)
    gain: str = settings.gain()
    discount: str = settings.discount()
    k: int | None = settings.k()
    ties: str = settings.ties()


def baselines(scored: ScoredList) -> list[Figure]:
    """Return the NDCG of the same items in a random order and in the worst, where those are defined."""
    if scored.chosen != "ndcg":
        return []
    gains: Gains = scored.worked.intermediates
    figures = []
    for key, name, value in (
        ("random", "Random order", gains.random_order),
        ("worst", "Worst order", gains.worst_order),
    ):
        if not math.isnan(value):
            figures.append(Figure(key, name, result(value), is_extra=True))
    return figures


def further_questions(lists: Mapping[str, RankedList]) -> offers.QuestionMakers:
    """Return what else a live room can be asked: the ideal DCG, and the NDCG of other orders."""
    return list_question_makers(METRICS["ndcg"], worked_ideal, lists) | other_order_question_makers(lists)


def chart(solution: RankingSolution) -> Chart:
    """Return what each rank earns in this list and in the ideal one, under the curve of the discount."""
    gains: Gains = solution.opened.worked.intermediates
    ranks = charts.places(gains.discounts)
    traces = [
        charts.bars("This list", ranks, floats(gains.terms)),
        charts.bars("Ideal list", ranks, floats(gains.ideal_terms), style=1),
        charts.line("Discount", ranks, floats(gains.discounts), style=2, mode="lines+markers", yaxis="y2"),
    ]
    right_axis = charts.axis(
        "Discount", overlaying="y", side="right", range=[0, 1.05], showgrid=False, tickmode="linear", dtick=0.25
    )
    return Chart(
        "ndcg", traces, _finding(gains), charts.rank_axis(ranks), "Gain × discount", layout={"yaxis2": right_axis}
    )


def _finding(gains: Gains) -> str:
    """Return a sentence that says at which rank the list loses most against the ideal one."""
    if not any(gains.ideal_terms):
        return "No rank has any gain."
    # The two lists may differ in length. `zip_longest` fills the shorter one with 0.
    losses = [ideal - earned for ideal, earned in zip_longest(gains.ideal_terms, gains.terms, fillvalue=0)]
    if sum(losses) <= ROUNDING:
        return "This list earns as much as the ideal one."
    return f"This list falls furthest behind at rank {losses.index(max(losses)) + 1}."


MEASURES = Measures(STAGES, are_shown_together=False, further_figures=baselines, further_questions=further_questions)
EXAMPLE: RankingExample = Example(Ranked, NdcgSettings)
LESSON = ranking_lesson(EXAMPLE, MEASURES, chart)
TOPIC = ranking_page(__file__, LESSON, EXAMPLE, label="NDCG", title="Normalised discounted cumulative gain", place=40)
