"""The lesson on root mean squared error."""

from dataclasses import replace

from pages.kit import charts
from pages.kit.accuracy.lesson import Accuracy, AccuracyExample, AccuracySettings, AccuracySolution, accuracy_lesson
from pages.kit.accuracy.written_link import read_link
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.page import lesson_page


class RmseSettings(AccuracySettings):
    kind = "rmse"


def chart(solution: AccuracySolution) -> Chart:
    """Return each row's share of MAE's sum beside its share of RMSE's sum.

    Squaring gives a large error a larger share. Of the errors 1 and 3, the 3 has 75% of MAE's sum and 90% of RMSE's.
    """
    of_absolute = solution.workings["mae"].intermediates.shares
    of_squared = solution.workings["rmse"].intermediates.shares
    if any(of_squared):
        finding = f"The largest error makes up {max(of_absolute):.0%} of MAE's sum and {max(of_squared):.0%} of RMSE's."
    else:
        finding = "Every prediction is exact, so there is no error to share out."
    places = charts.places(of_squared)
    return Chart(
        "rmse",
        [charts.bars("Of MAE's sum", places, of_absolute), charts.bars("Of RMSE's sum", places, of_squared, style=1)],
        finding,
        x=charts.labelled_axis("", solution.worked.intermediates.labels),
        y=charts.axis("Each row's share", tickformat=".0%"),
    )


EXAMPLE: AccuracyExample = Example(Accuracy, RmseSettings)
LESSON = accuracy_lesson(EXAMPLE, heading="Square", chart=chart, square=True)
TOPIC = replace(
    lesson_page(__file__, LESSON, EXAMPLE, label="RMSE", title="Root mean squared error", place=20, exercise="rmse"),
    read_written_link=read_link,
)
