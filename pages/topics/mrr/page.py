"""The lesson on reciprocal rank, and on its mean over several lists."""

from pages.kit.lesson.example import Example
from pages.kit.ranking import settings
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.lesson import ranking_lesson, ranking_page
from pages.kit.ranking.measure import RECIPROCAL_RANK
from pages.kit.ranking.second_table import SecondTableSettings, second_table
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures
from pages.kit.ranking.table import Ranked
from pages.kit.topic import EndExercise


class MrrSettings(RankingSettings):
    kind = "mrr"
    threshold: float = settings.threshold()
    k: int | None = settings.k()
    ties: str = settings.ties()


class MrrSecondTableSettings(SecondTableSettings):
    kind = "mrr-users"


MEASURES = Measures({"mrr": RECIPROCAL_RANK})
EXAMPLE: RankingExample = Example(Ranked, MrrSettings)
LESSON = ranking_lesson(EXAMPLE, MEASURES)
TOPIC = ranking_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="MRR",
    title="Mean reciprocal rank (MRR)",
    place=30,
    exercise=EndExercise("mrr", level=2, first_seed=2),
    after_lesson=second_table(MrrSecondTableSettings, MEASURES),
)
