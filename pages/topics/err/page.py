"""The lesson on expected reciprocal rank. It imagines readers who go down the list and stop when they are satisfied."""

from pages.kit import charts
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.ranking import settings
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.lesson import ranking_lesson, ranking_page
from pages.kit.ranking.measure import Measure
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures, RankingSolution
from pages.kit.ranking.table import Ranked
from pages.kit.table.pictures import Picture
from recsys_core.metrics import METRICS
from recsys_core.metrics.err import Readers
from recsys_core.worked import Worked

CROWD = 100  # the readers in the picture


class ErrSettings(RankingSettings):
    kind = "err"
    k: int | None = settings.k()
    ties: str = settings.ties()


def crowd(worked: Worked[Readers]) -> list[Picture]:
    """Return, for each rank, how many of 100 readers have already gone and how many stop there.

    The running totals are rounded, and not each rank's own count. So rounding never adds or loses a reader.
    """
    readers = worked.intermediates
    cells = []
    for share_arriving, share_stopping in zip(readers.arrive, readers.stop):
        gone_before = round(CROWD * (1 - share_arriving))
        gone_after = round(CROWD * (1 - share_arriving + share_stopping))
        cells.append({"gone": gone_before, "stop": gone_after - gone_before, "text": f"{CROWD * share_stopping:.1f}"})
    return [Picture("readers", f"Of {CROWD} readers, how many stop here", cells)]


def chart(solution: RankingSolution) -> Chart:
    """Return the share of readers who get to each rank, and the share who stop there."""
    readers: Readers = solution.opened.worked.intermediates
    ranks = charts.places(readers.stop)
    traces = [
        charts.bars("Stops here", ranks, readers.stop),
        charts.line("Gets here", ranks, readers.arrive, style=1, mode="lines+markers"),
    ]
    finding = "No reader stops."
    if any(readers.stop):
        likeliest = readers.stop.index(max(readers.stop)) + 1
        finding = f"The likeliest stop is rank {likeliest}, and {readers.never_stop:.1%} of readers never stop."
    y_axis = charts.axis("Share of readers", tickformat=".0%", range=[0, 1.05])
    return Chart("err", traces, finding, charts.rank_axis(ranks), y_axis)


MEASURES = Measures({"err": Measure("ERR", "Where the reader stops", METRICS["err"].work, crowd)}, needs_top=True)
EXAMPLE: RankingExample = Example(Ranked, ErrSettings)
LESSON = ranking_lesson(EXAMPLE, MEASURES, chart)
TOPIC = ranking_page(__file__, LESSON, EXAMPLE, label="ERR", title="Expected reciprocal rank", place=60)
