"""The lesson on xCLiMF, in six stages. recsys_core/experiments/learning_to_rank/ has the calculations."""

from pages.kit.lesson.page import lesson_page
from pages.kit.lesson.stages import staged_lesson
from pages.kit.topic import EndExercise
from pages.topics.xclimf import flaw_stage, objective_stage, pairs_stage, rank_stage, sigmoid_stage, updates_stage
from pages.topics.xclimf.states import EXAMPLE

LESSON = staged_lesson(
    EXAMPLE,
    {
        "rank": rank_stage.STAGE,
        "sigmoid": sigmoid_stage.STAGE,
        "pairs": pairs_stage.STAGE,
        "objective": objective_stage.STAGE,
        "updates": updates_stage.STAGE,
        "flaw": flaw_stage.STAGE,
    },
)
TOPIC = lesson_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="xCLiMF",
    title="xCLiMF: learning to rank",
    place=70,
    exercise=EndExercise("bpr", level=2),
    section="Models",
)
