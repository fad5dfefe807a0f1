"""The lesson on mean absolute error."""

from dataclasses import replace

from pages.kit.accuracy.lesson import Accuracy, AccuracyExample, AccuracySettings, accuracy_lesson
from pages.kit.accuracy.written_link import read_link
from pages.kit.lesson.example import Example
from pages.kit.lesson.page import lesson_page
from pages.kit.topic import EndExercise


class MaeSettings(AccuracySettings):
    kind = "mae"


EXAMPLE: AccuracyExample = Example(Accuracy, MaeSettings)
LESSON = accuracy_lesson(EXAMPLE, heading="Absolute error")
TOPIC = replace(
    lesson_page(
        __file__, LESSON, EXAMPLE, label="MAE", title="Mean absolute error (MAE)", place=10, exercise=EndExercise("mae")
    ),
    read_written_link=read_link,
)
