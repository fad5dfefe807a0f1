from pages.kit import Lesson, Topic, charts
from pages.topics.ndcg.page import Ranking
from recsys_core.metrics.base import Hits, Mean
from recsys_core.worked import Worked, floats, result


def chart(worked: Worked[Hits]) -> None:
    ranks = worked.parts.listing.ranks
    traces = [
        charts.bars("This list", ranks, floats(worked.parts.terms)),
        charts.line("1 / rank", ranks, (1 / rank for rank in ranks), 1, mode="lines+markers"),
    ]
    finding = f"The list earns {result(worked.value)}. The reward halves from rank 1 to rank 2, then flattens."
    charts.show("rr", traces, finding, charts.rank_axis(ranks), charts.axis("Reciprocal rank", range=[0, 1.05]))


def users_chart(worked: Worked[Mean]) -> None:
    if values := list(worked.parts.users.values()):
        bars = charts.bars(f"Each user's {worked.parts.metric}", charts.places(values), values)
        level = charts.line(worked.name, (0.5, len(values) + 0.5), [worked.value] * 2, 1)
        finding = f"Users score from {result(min(values))} to {result(max(values))}. The line is their mean."
        x, y = charts.labelled_axis("User", list(worked.parts.users)), charts.axis(worked.parts.metric, range=[0, 1.05])
        charts.show("users", [bars, level], finding, x, y)


MRR = Lesson("mrr", Ranking, "mrr", users_chart, table="users")
RR = Lesson("rr", Ranking, "mrr", chart, ("threshold", "k", "ties", "max_rating"), then=MRR)
TOPIC = Topic(__file__, "MRR", "Mean reciprocal rank", "Lessons", 30, RR.draw, (Ranking,))
