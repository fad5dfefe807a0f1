"""The lesson on matrix factorisation, in three stages. recsys_core/experiments/factors/ has the calculations."""

from pages.kit.lesson.page import lesson_page
from pages.kit.lesson.stages import staged_lesson
from pages.kit.topic import EndExercise
from pages.topics.factors import descent_stage, regularisation_stage, score_stage
from pages.topics.factors.states import EXAMPLE

LESSON = staged_lesson(
    EXAMPLE, {"score": score_stage.STAGE, "descent": descent_stage.STAGE, "regularisation": regularisation_stage.STAGE}
)
TOPIC = lesson_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="Matrix factorisation",
    title="Matrix factorisation",
    place=65,
    exercise=EndExercise("descent", first_seed=3),
    section="Models",
)
