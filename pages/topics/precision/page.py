from pages.kit import Lesson, Topic, charts
from pages.topics.mrr.page import MRR, users_chart
from pages.topics.ndcg.page import Ranking
from recsys_core.metrics.base import Hits, Mean
from recsys_core.worked import Worked, floats, result

MEASURES = {"precision": "precision", "recall": "recall", "ap": "map"}


def other_measures(state: Ranking, shown: Worked[Hits]) -> dict[str, str]:
    return {each.name: result(each.value) for each in map(state.work, MEASURES.values()) if each.name != shown.name}


def mrr(state: Ranking, _: Worked[Mean]) -> dict[str, str]:
    worked = MRR.work(state)
    return {worked.name: result(worked.value)}


def chart(worked: Worked[Hits]) -> None:
    precision, ranks = floats(worked.parts.precisions), worked.parts.listing.ranks
    traces = [charts.line("Precision", ranks, precision, mode="lines+markers")]
    finding = "Nothing is relevant, so precision stays at 0 and recall is undefined."
    if worked.parts.relevant:
        traces.append(charts.line("Recall", ranks, floats(worked.parts.recalls), 1, mode="lines+markers"))
        peak = precision.index(max(precision)) + 1
        finding = f"Recall never falls as the list grows. Precision peaks at rank {peak}."
    y = charts.axis("Down to this rank", range=[-0.03, 1.05])
    charts.show("precision", traces, finding, charts.rank_axis(ranks), y)


SETTINGS = ("measure", "k", "threshold", "ties", "max_rating")
MAP = Lesson("map", Ranking, "map", users_chart, beside=mrr, table="users")
ONE = Lesson("precision", Ranking, lambda s: MEASURES[s.measure], chart, SETTINGS, other_measures, then=MAP)
TOPIC = Topic(__file__, "Precision and MAP", "Precision, recall and MAP", "Lessons", 50, ONE.draw, (Ranking,))
