from pages.kit import Lesson, Topic, charts
from pages.topics.ndcg.page import Ranking
from recsys_core.metrics.err import Readers
from recsys_core.worked import Worked


def chart(worked: Worked[Readers]) -> None:
    readers, ranks = worked.parts, charts.places(worked.parts.stop)
    traces = [
        charts.bars("Stops here", ranks, readers.stop),
        charts.line("Gets here", ranks, readers.arrive, 1, mode="lines+markers"),
    ]
    finding = "No reader stops."
    if any(readers.stop):
        likeliest = readers.stop.index(max(readers.stop)) + 1
        finding = f"The likeliest stop is rank {likeliest}, and {readers.never_stop:.1%} of readers never stop."
    y = charts.axis("Share of readers", tickformat=".0%", range=[0, 1.05])
    charts.show("err", traces, finding, charts.rank_axis(ranks), y)


ERR = Lesson("err", Ranking, "err", chart, ("k", "max_rating", "ties"))
TOPIC = Topic(__file__, "ERR", "Expected reciprocal rank", "Lessons", 60, ERR.draw, (Ranking,))
