from pages.kit import Lesson, Topic, charts, visit
from pages.topics.mae.page import MAE, Accuracy, share_of_scale
from recsys_core.metrics.base import Terms
from recsys_core.worked import Worked, result


def figures(state: Accuracy, worked: Worked[Terms]) -> dict[str, str]:
    return share_of_scale(state, worked) | {"MAE": result(MAE.work(state).value)}


def chart(worked: Worked[Terms]) -> None:
    absolute, squared = MAE.work(visit.state(Accuracy)).parts.shares, worked.parts.shares
    finding = "Every prediction is exact, so there is no error to share out."
    if any(squared):
        finding = f"The largest error makes up {max(absolute):.0%} of MAE's sum and {max(squared):.0%} of RMSE's."
    places = charts.places(squared)
    traces = [charts.bars("Of MAE's sum", places, absolute), charts.bars("Of RMSE's sum", places, squared, 1)]
    x, y = charts.labelled_axis("", worked.parts.labels), charts.axis("Each row's share", tickformat=".0%")
    charts.show("rmse", traces, finding, x, y)


RMSE = Lesson("rmse", Accuracy, "rmse", chart, ("low", "high"), figures)
TOPIC = Topic(__file__, "RMSE", "Root mean squared error", "Lessons", 20, RMSE.draw, (Accuracy,))
