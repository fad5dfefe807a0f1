import math
from collections.abc import Mapping, Sequence

from pages.kit import Measure, Picture, RankingLesson, RankingSettings, Scored, charts, pictures, ranking
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import RankedList
from recsys_core.metrics.ndcg import Gains, worked_cg, worked_dcg, worked_ideal
from recsys_core.practice import offers
from recsys_core.practice.on_metrics.figures import list_figures, other_order_figures
from recsys_core.worked import Worked, floats, plain, result


def gained(worked: Worked[Gains]) -> list[Picture]:
    gains = worked.intermediates
    return [pictures.words("", ()), pictures.bars("Gain", gains.gains, gains.largest, gains.gains)]


def discounted(worked: Worked[Gains], with_ideal: bool = False) -> list[Picture]:
    gains, heading = worked.intermediates, "Adds, against the ideal" if with_ideal else "Adds, out of its gain"
    return [
        pictures.words("Discount", (f"× {plain(discount)}" for discount in gains.discounts[: len(gains.terms)])),
        pictures.bars(heading, gains.terms, gains.largest, gains.gains, gains.ideal_terms if with_ideal else ()),
    ]


STAGES = {
    "cg": Measure("1. Gain", "Add up what the items are worth", worked_cg, gained, ignores=("discount",)),
    "dcg": Measure("2. Discount", "Make an item worth less, the further down it is", worked_dcg, discounted),
    "ndcg": Measure(
        "3. Ideal", "Divide by what the best order earns", METRICS["ndcg"].work, lambda w: discounted(w, True)
    ),
}


class Settings(RankingSettings):
    kind = "ndcg"
    measure: str = ranking.measure("Build it up", "ndcg", STAGES)
    gain: str = ranking.gain()
    discount: str = ranking.discount()
    k: int | None = ranking.k()
    ties: str = ranking.ties()


def baselines(scored: Scored) -> dict[str, str]:
    orders = {
        "Random order": scored.worked.intermediates.random_order,
        "Worst order": scored.worked.intermediates.worst_order,
    }
    return {name: result(value) for name, value in orders.items() if scored.chosen == "ndcg" and not math.isnan(value)}


def more_to_ask(lists: Mapping[str, RankedList]) -> offers.Figures:
    return list_figures(METRICS["ndcg"], worked_ideal, lists) | other_order_figures(lists)


def chart(opened: Scored, _: Sequence[Scored]) -> None:
    gains: Gains = opened.worked.intermediates
    ranks = charts.places(gains.discounts)
    traces = [
        charts.bars("This list", ranks, floats(gains.terms)),
        charts.bars("Ideal list", ranks, floats(gains.ideal_terms), 1),
        charts.line("Discount", ranks, floats(gains.discounts), 2, mode="lines+markers", yaxis="y2"),
    ]
    losses = [best - got for best, got in zip(gains.ideal_terms, [*gains.terms, *[0] * len(ranks)])]
    finding = "This list earns as much as the ideal one." if any(gains.ideal_terms) else "No rank has any gain."
    if sum(losses) > 1e-12:
        finding = f"This list falls furthest behind at rank {losses.index(max(losses)) + 1}."
    ticks = {"range": [0, 1.05], "showgrid": False, "tickmode": "linear", "dtick": 0.25}
    right = charts.axis("Discount", overlaying="y", side="right", **ticks)
    charts.show("ndcg", traces, finding, charts.rank_axis(ranks), "Gain × discount", yaxis2=right)


LESSON = RankingLesson(
    Settings, measures=STAGES, together=False, draw_chart=chart, beside=baselines, more_to_ask=more_to_ask
)
TOPIC = LESSON.topic(__file__, "NDCG", "Normalised discounted cumulative gain", 40)
