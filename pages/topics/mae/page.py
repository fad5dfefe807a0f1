from typing import Annotated

from pages.kit import Cells, Lesson, Table, Topic, charts, number, rows
from recsys_core.data import Scale
from recsys_core.metrics.base import Terms
from recsys_core.worked import Worked, floats, result


class Accuracy(rows.Scored):
    """The table that MAE and RMSE share."""

    kind = "accuracy"
    table: Annotated[Cells, Table(("User",))] = rows.numbered("User", (4, 2, 3, 5, 2), (3, 4, 3, 4, 3))
    low: float = number("Lowest rating", 0, -1_000, 1_000)
    high: float = number("Highest rating", 5, -1_000, 1_000)

    @property
    def scale(self) -> Scale:
        return Scale(self.low, self.high)


def share_of_scale(state: Accuracy, worked: Worked[Terms]) -> dict[str, str]:
    return {"As a share of the scale": f"{worked.value / (state.high - state.low):.1%}"}


def chart(worked: Worked[Terms]) -> None:
    sizes = floats(worked.parts.sizes)
    level = charts.line(f"MAE, {result(worked.value)}", (0.5, len(sizes) + 0.5), [worked.value] * 2, 1)
    finding = f"The line is the mean height of the bars. The tallest is {result(max(sizes))}."
    x, y = charts.labelled_axis("", worked.parts.labels), charts.axis("Error", rangemode="tozero")
    charts.show("mae", [charts.bars("Absolute error", charts.places(sizes), sizes), level], finding, x, y)


MAE = Lesson("mae", Accuracy, "mae", chart, ("low", "high"), share_of_scale)
TOPIC = Topic(__file__, "MAE", "Mean absolute error", "Lessons", 10, MAE.draw, (Accuracy,))
