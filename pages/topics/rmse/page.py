from pages.kit import Accuracy, AccuracyLesson, AccuracySettings, charts
from recsys_core.metrics.base import Terms
from recsys_core.worked import Worked


class Settings(AccuracySettings):
    kind = "rmse"


def chart(table: Accuracy, worked: Worked[Terms]) -> None:
    absolute, squared = table.work("mae").intermediates.shares, worked.intermediates.shares
    finding = "Every prediction is exact, so there is no error to share out."
    if any(squared):
        finding = f"The largest error makes up {max(absolute):.0%} of MAE's sum and {max(squared):.0%} of RMSE's."
    places = charts.places(squared)
    traces = [charts.bars("Of MAE's sum", places, absolute), charts.bars("Of RMSE's sum", places, squared, 1)]
    x, y = charts.labelled_axis("", worked.intermediates.labels), charts.axis("Each row's share", tickformat=".0%")
    charts.show("rmse", traces, finding, x, y)


LESSON = AccuracyLesson(Settings, heading="Square", square=True, draw_chart=chart)
TOPIC = LESSON.topic(__file__, "RMSE", "Root mean squared error", 20)
