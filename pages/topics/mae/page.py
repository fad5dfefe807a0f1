"""The lesson on mean absolute error."""

from dataclasses import replace

from pages.kit import charts
from pages.kit.accuracy.lesson import Accuracy, AccuracyExample, AccuracySettings, AccuracySolution, accuracy_lesson
from pages.kit.accuracy.written_link import read_link
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.page import lesson_page
from recsys_core.worked import floats, result


class MaeSettings(AccuracySettings):
    kind = "mae"


def chart(solution: AccuracySolution) -> Chart:
    """Return a bar for each row's error, with a line across them at their mean."""
    worked = solution.worked
    errors = floats(worked.intermediates.sizes)
    bars = charts.bars("Absolute error", charts.places(errors), errors)
    from_edge_to_edge = (0.5, len(errors) + 0.5)
    mean_line = charts.line(f"MAE, {result(worked.value)}", from_edge_to_edge, (worked.value, worked.value), style=1)
    return Chart(
        "mae",
        [bars, mean_line],
        finding=f"The line is the mean height of the bars. The tallest is {result(max(errors))}.",
        x=charts.labelled_axis("", worked.intermediates.labels),
        y=charts.axis("Error", rangemode="tozero"),
    )


EXAMPLE: AccuracyExample = Example(Accuracy, MaeSettings)
LESSON = accuracy_lesson(EXAMPLE, heading="Gap", chart=chart)
TOPIC = replace(
    lesson_page(__file__, LESSON, EXAMPLE, label="MAE", title="Mean absolute error", place=10, exercise="mae"),
    read_written_link=read_link,
)
