"""The lesson on reciprocal rank, and on its mean over several lists."""

from pages.kit import charts
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.ranking import settings
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.lesson import ranking_lesson, ranking_page
from pages.kit.ranking.measure import RECIPROCAL_RANK
from pages.kit.ranking.second_table import SecondTableSettings, second_table
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures, RankingSolution
from pages.kit.ranking.table import Ranked
from recsys_core.worked import floats, result


class MrrSettings(RankingSettings):
    kind = "mrr"
    threshold: float = settings.threshold()
    k: int | None = settings.k()
    ties: str = settings.ties()


class MrrSecondTableSettings(SecondTableSettings):
    kind = "mrr-users"


def chart(solution: RankingSolution) -> Chart:
    """Return a bar for each list's reciprocal rank.

    With only one list, return a bar for what it earns, under the curve 1 / rank.
    """
    y_axis = charts.axis("Reciprocal rank", range=[0, 1.05])
    if len(solution.scored) > 1:
        values = [scored.worked.value for scored in solution.scored]
        finding = f"The lists score from {result(min(values))} to {result(max(values))}. MRR is the bars' mean height."
        x_axis = charts.labelled_axis("List", [scored.name for scored in solution.scored])
        return Chart("rr", [charts.bars("RR", charts.places(values), values)], finding, x_axis, y_axis)

    worked = solution.opened.worked
    ranks = solution.opened.ranked_list.ranks
    earned = charts.bars("This list", ranks, floats(worked.intermediates.terms))
    on_offer = charts.line("1 / rank", ranks, [1 / rank for rank in ranks], style=1, mode="lines+markers")
    finding = f"The list earns {result(worked.value)}. The reward halves from rank 1 to rank 2, then flattens."
    return Chart("rr", [earned, on_offer], finding, charts.rank_axis(ranks), y_axis)


MEASURES = Measures({"mrr": RECIPROCAL_RANK})
EXAMPLE: RankingExample = Example(Ranked, MrrSettings)
LESSON = ranking_lesson(EXAMPLE, MEASURES, chart)
TOPIC = ranking_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="MRR",
    title="Mean reciprocal rank",
    place=30,
    after_lesson=second_table(MrrSecondTableSettings, MEASURES),
)
