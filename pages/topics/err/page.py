from collections.abc import Sequence

from pages.kit import Measure, Picture, RankingLesson, RankingSettings, Scored, charts, ranking
from recsys_core.metrics import METRICS
from recsys_core.metrics.err import Readers
from recsys_core.worked import Worked


class Settings(RankingSettings):
    kind = "err"
    k: int | None = ranking.k()
    ties: str = ranking.ties()


def crowd(worked: Worked[Readers]) -> list[Picture]:
    """A dot for each reader. The running total is rounded, so that there are always 100 of them."""
    readers, cells = worked.intermediates, []
    for arrive, stop in zip(readers.arrive, readers.stop):
        gone, after = round(100 * (1 - arrive)), round(100 * (1 - arrive + stop))
        cells.append({"gone": gone, "stop": after - gone, "text": f"{100 * stop:.1f}"})
    return [Picture("readers", "Of 100 readers, how many stop here", cells)]


def chart(opened: Scored, _: Sequence[Scored]) -> None:
    readers: Readers = opened.worked.intermediates
    ranks = charts.places(readers.stop)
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


ERR = Measure("ERR", "Where the reader stops", METRICS["err"].work, crowd)
LESSON = RankingLesson(Settings, measures={"err": ERR}, draw_chart=chart, needs_top=True)
TOPIC = LESSON.topic(__file__, "ERR", "Expected reciprocal rank", 60)
