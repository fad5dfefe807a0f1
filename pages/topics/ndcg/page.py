"""The lesson on NDCG. Beneath the reader's list stands the ideal list, with the same columns.

`Gains` has a value for each rank in `gains`, in `discounts` and in `terms` (gain times discount). Its `ideal_terms`
are the terms of the best possible order. Beside the list, a `ghost` is a pale bar behind the real one.
"""

import math
from collections.abc import Mapping
from dataclasses import replace

from pages.kit.board.part import Part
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
from pages.kit.topic import EndExercise
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import RankedList
from recsys_core.metrics.ndcg import IDEAL_TABLE, Gains, worked_cg, worked_dcg, worked_ideal
from recsys_core.practice import offers
from recsys_core.practice.on_metrics.figures import list_question_makers, other_order_question_makers
from recsys_core.worked import Worked, column, result

SWAP_CHANGES_NOTHING = (
    "You swapped ranks 1 and 2, and the result did not change. This is because both ranks have the discount 1. "
    "Move an item to rank 3 or lower, or choose the other discount under More settings."
)


def gain_pictures(worked: Worked[Gains]) -> list[Picture]:
    """Return the column beside the list for CG: a bar for each item's gain."""
    gains = worked.intermediates
    return [pictures.bars("Gain", gains.gains, gains.largest, ghosts=gains.gains)]


def discount_pictures(worked: Worked[Gains]) -> list[Picture]:
    """Return the columns for DCG and NDCG: each rank's discount, and a bar for what is left of the gain."""
    gains = worked.intermediates
    discounts = column(gains.discounts[: len(gains.terms)])  # the ideal list may be longer
    return [
        pictures.words("Discount", [f"× {discount}" for discount in discounts]),
        pictures.bars("Discounted gain", gains.terms, gains.largest, ghosts=gains.gains),
    ]


def ideal_list(worked: Worked[Gains]) -> Part:
    """Return the ideal list, as a table that cannot be edited."""
    gains = worked.intermediates
    columns = {
        "Ideal list": [f"{rank}. {row.label}" for rank, row in enumerate(gains.ideal_rows, 1)],
        "Gain": column(gains.ideal_gains),
        "Discount": [f"× {discount}" for discount in column(gains.discounts)],
    }
    bars = pictures.bars("Discounted gain", gains.ideal_terms, gains.largest, ghosts=gains.ideal_gains)
    return pictures.read_only_table(IDEAL_TABLE, "The ideal list", columns, [bars])


BY_KEY = {
    "cg": Measure("CG", worked_cg, gain_pictures, unused_settings=("discount",)),
    "dcg": Measure("DCG", worked_dcg, discount_pictures),
    "ndcg": Measure("NDCG", METRICS["ndcg"].work, discount_pictures, plot=ideal_list, plot_gives_result_away=True),
}


class NdcgSettings(RankingSettings):
    kind = "ndcg"
    measure: str = settings.measure("ndcg", BY_KEY)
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
        ("random", "NDCG of a random order", gains.random_order),
        ("worst", "NDCG of the worst order", gains.worst_order),
    ):
        if not math.isnan(value):
            figures.append(Figure(key, name, result(value), is_extra=True))
    return figures


def further_questions(lists: Mapping[str, RankedList]) -> offers.QuestionMakers:
    """Return what else a live room can be asked: the ideal DCG, and the NDCG of other orders."""
    return list_question_makers(METRICS["ndcg"], worked_ideal, lists) | other_order_question_makers(lists)


def remark(before: RankingSolution, now: RankingSolution) -> str:
    """Return why nothing has changed, if the reader has swapped the top two items and these have one discount."""
    old_order = [(row.label, row.actual) for row in before.opened.ranked_list.top]
    new_order = [(row.label, row.actual) for row in now.opened.ranked_list.top]
    top_two = old_order[:2]
    is_swapped = new_order != old_order and new_order == [*reversed(top_two), *old_order[2:]]
    has_equal_discounts = now.opened.chosen != "cg" and now.opened.worked.intermediates.discounts[:2] == [1, 1]
    is_unchanged = result(now.opened.worked.value) == result(before.opened.worked.value)
    return SWAP_CHANGES_NOTHING if is_swapped and has_equal_discounts and is_unchanged else ""


MEASURES = Measures(BY_KEY, are_shown_together=False, further_figures=baselines, further_questions=further_questions)
STEP_SETTINGS = {
    "move": {"measure": "ndcg"},
    "dcg": {"measure": "dcg"},
    "ideal": {"measure": "ndcg"},
    "conventions": {"measure": "ndcg"},
}
EXAMPLE: RankingExample = Example(Ranked, NdcgSettings, STEP_SETTINGS)
LESSON = replace(ranking_lesson(EXAMPLE, MEASURES), remark=remark)
TOPIC = ranking_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="NDCG",
    title="Normalised discounted cumulative gain (NDCG)",
    place=40,
    exercise=EndExercise("ndcg"),
)
