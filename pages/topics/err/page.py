"""The lesson on expected reciprocal rank. It imagines readers who go down the list and stop when they are satisfied."""

from pages.kit.lesson.example import Example
from pages.kit.ranking import settings
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.lesson import ranking_lesson, ranking_page
from pages.kit.ranking.measure import Measure
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures
from pages.kit.ranking.table import Ranked
from pages.kit.table.pictures import Picture
from pages.kit.topic import EndExercise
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
    return [Picture("readers", f"Users who stop here, out of {CROWD}", cells)]


MEASURES = Measures({"err": Measure("ERR", METRICS["err"].work, crowd)}, needs_top=True)
EXAMPLE: RankingExample = Example(Ranked, ErrSettings)
LESSON = ranking_lesson(EXAMPLE, MEASURES)
TOPIC = ranking_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="ERR",
    title="Expected reciprocal rank (ERR)",
    place=60,
    exercise=EndExercise("err", first_seed=4),
)
