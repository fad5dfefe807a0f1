"""The lesson on root mean squared error."""

from dataclasses import replace

from pages.kit import charts
from pages.kit.accuracy.lesson import Accuracy, AccuracyExample, AccuracySettings, AccuracySolution, accuracy_lesson
from pages.kit.accuracy.written_link import read_link
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.page import lesson_page
from pages.kit.topic import EndExercise
from recsys_core.worked import percent


class RmseSettings(AccuracySettings):
    kind = "rmse"


def chart(solution: AccuracySolution) -> Chart:
    """Return each row's share of MAE's sum beside its share of RMSE's sum.

    Squaring gives a large error a larger share. Of the errors 1 and 3, the 3 has 75% of MAE's sum and 90% of RMSE's.
    """
    of_absolute = solution.workings["mae"].intermediates.shares
    of_squared = solution.workings["rmse"].intermediates.shares
    if any(of_squared):
        finding = (
            f"The largest error is {percent(max(of_absolute))} of the sum of absolute errors, "
            f"and {percent(max(of_squared))} of the sum of squared errors."
        )
    else:
        finding = "Every prediction is exact, so both sums are 0."
    places = charts.places(of_squared)
    return Chart(
        "rmse",
        [
            charts.bars("Absolute error (MAE)", places, of_absolute),
            charts.bars("Squared error (RMSE)", places, of_squared, style=1),
        ],
        finding,
        x=charts.labelled_axis("", solution.worked.intermediates.labels),
        y=charts.axis("Percentage of the sum", tickformat=".0%"),
    )


EXAMPLE: AccuracyExample = Example(Accuracy, RmseSettings)
LESSON = accuracy_lesson(EXAMPLE, heading="Squared error", chart=chart, square=True)
TOPIC = replace(
    lesson_page(
        __file__,
        LESSON,
        EXAMPLE,
        label="RMSE",
        title="Root mean squared error (RMSE)",
        place=20,
        exercise=EndExercise("rmse"),
    ),
    read_written_link=read_link,
)
