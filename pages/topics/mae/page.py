from pages.kit import Accuracy, AccuracyLesson, AccuracySettings, charts
from recsys_core.metrics.base import Terms
from recsys_core.worked import Worked, floats, result


class Settings(AccuracySettings):
    kind = "mae"


def chart(_: Accuracy, worked: Worked[Terms]) -> None:
    sizes = floats(worked.intermediates.sizes)
    level = charts.line(f"MAE, {result(worked.value)}", (0.5, len(sizes) + 0.5), [worked.value] * 2, 1)
    finding = f"The line is the mean height of the bars. The tallest is {result(max(sizes))}."
    x, y = charts.labelled_axis("", worked.intermediates.labels), charts.axis("Error", rangemode="tozero")
    charts.show("mae", [charts.bars("Absolute error", charts.places(sizes), sizes), level], finding, x, y)


LESSON = AccuracyLesson(Settings, heading="Gap", draw_chart=chart)
TOPIC = LESSON.topic(__file__, "MAE", "Mean absolute error", 10)
