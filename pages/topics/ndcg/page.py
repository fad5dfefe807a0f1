import math
from typing import Annotated

from pages.kit import Cells, Lesson, Table, Topic, charts, choice, number, rows
from recsys_core import limits
from recsys_core.metrics.base import DISCOUNTS, GAINS, TIES, Conventions
from recsys_core.metrics.ndcg import Gains
from recsys_core.worked import Worked, floats, result

_RATINGS = {"A": (5, 2, 4), "B": (3, 4, 5), "C": (1, 2, 4)}
USERS = tuple((user, *row) for user, actual in _RATINGS.items() for row in rows.numbered("Item", (4, 3, 2), actual))


class Ranking(rows.Scored):
    """The tables and conventions that the ranking lessons share."""

    kind = "ranking"
    table: Annotated[Cells, Table(("Item",))] = rows.numbered("Item", (4.5, 4.3, 4, 3.5, 3), (3, 4.5, 4.5, 4, 3))
    users: Annotated[Cells, Table(("User", "Item"))] = USERS
    k: int | None = number("k", None, 1, limits.LESSON_ROWS, empty="whole list")
    threshold: float = number("Relevant from", 4, 0, 100, 0.5)
    gain: str = choice("Gain", "linear", GAINS)
    discount: str = choice("Discount", "jarvelin", DISCOUNTS)
    ties: str = choice("Ties", "average", TIES)
    max_rating: float = number("Top rating", 5, 1, 100)
    measure: str = choice("Work out", "precision", {"precision": "Precision", "recall": "Recall", "ap": "AP"})

    @property
    def rules(self) -> Conventions:
        return Conventions(self.k, self.threshold, self.gain, self.discount, self.ties, self.max_rating)


def figures(_: Ranking, worked: Worked[Gains]) -> dict[str, str]:
    orders = {"Random order": worked.parts.random_order, "Worst order": worked.parts.worst_order}
    return {name: result(value) for name, value in orders.items() if not math.isnan(value)}


def chart(worked: Worked[Gains]) -> None:
    gains, ranks = worked.parts, charts.places(worked.parts.terms)
    traces = [
        charts.bars("This list", ranks, floats(gains.terms)),
        charts.bars("Ideal list", ranks, floats(gains.ideal_terms), 1),
        charts.line("Discount", ranks, floats(gains.discounts), 2, mode="lines+markers", yaxis="y2"),
    ]
    finding = "No rank has any gain."
    if not math.isnan(worked.value):
        losses = [best - got for best, got in zip(gains.ideal_terms, gains.terms)]
        where = f"falls furthest behind at rank {losses.index(max(losses)) + 1}"
        finding = f"This list {where if worked.value < 1 else 'earns as much as the ideal one'}."
    ticks = {"range": [0, 1.05], "showgrid": False, "tickmode": "linear", "dtick": 0.25}
    right = charts.axis("Discount", overlaying="y", side="right", **ticks)
    charts.show("ndcg", traces, finding, charts.rank_axis(ranks), "Gain × discount", yaxis2=right)


NDCG = Lesson("ndcg", Ranking, "ndcg", chart, ("gain", "discount", "ties", "k", "max_rating"), figures)
TOPIC = Topic(__file__, "NDCG", "Normalised discounted cumulative gain", "Lessons", 40, NDCG.draw, (Ranking,))
