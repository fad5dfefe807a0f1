from collections.abc import Sequence

from pages.kit import RankingSettings, Scored, TwoTableLesson, charts, pictures, ranking
from recsys_core.worked import floats, result


class Settings(RankingSettings):
    kind = "mrr"
    threshold: float = ranking.threshold()
    k: int | None = ranking.k()
    ties: str = ranking.ties()


def chart(opened: Scored, every: Sequence[Scored]) -> None:
    y = charts.axis("Reciprocal rank", range=[0, 1.05])
    if len(every) > 1:
        values = [each.worked.value for each in every]
        finding = f"The lists score from {result(min(values))} to {result(max(values))}. MRR is the bars' mean height."
        x = charts.labelled_axis("List", [each.name for each in every])
        charts.show("rr", [charts.bars("RR", charts.places(values), values)], finding, x, y)
        return
    ranks = opened.ranked_list.ranks
    traces = [
        charts.bars("This list", ranks, floats(opened.worked.intermediates.terms)),
        charts.line("1 / rank", ranks, (1 / rank for rank in ranks), 1, mode="lines+markers"),
    ]
    finding = f"The list earns {result(opened.worked.value)}. The reward halves from rank 1 to rank 2, then flattens."
    charts.show("rr", traces, finding, charts.rank_axis(ranks), y)


LESSON = TwoTableLesson(Settings, measures={"mrr": pictures.RR}, draw_chart=chart, second_measure="mrr")
TOPIC = LESSON.topic(__file__, "MRR", "Mean reciprocal rank", 30)
