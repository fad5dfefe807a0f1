"""The chart of each lesson, drawn from the series of its worked calculation."""

import math

from pages.components import charts
from pages.components.charts import axis, bars, labelled_axis, line
from recsys_core.worked.printing import result
from recsys_core.worked.steps import Worked


def errors(worked: Worked) -> None:
    sizes = [abs(error) for error in worked.series["error"]]
    level = line(f"MAE, {result(worked.value)}", (0.5, len(sizes) + 0.5), [worked.value] * 2, 1)
    finding = f"The line is the mean height of the bars. The tallest is {result(max(sizes))}."
    traces = [bars("Absolute error", _places(worked), sizes), level]
    charts.show("mae", traces, finding, labelled_axis("", worked.labels), axis("Error", rangemode="tozero"))


def error_shares(mae: Worked, rmse: Worked) -> None:
    absolute, squared = mae.series["share"], rmse.series["share"]
    worst = squared.index(max(squared))
    finding = (
        f"The largest error makes up {absolute[worst]:.0%} of MAE's sum and {squared[worst]:.0%} of RMSE's."
        if any(squared)
        else "Every prediction is exact, so there is no error to share out."
    )
    traces = [bars("Of MAE's sum", _places(mae), absolute), bars("Of RMSE's sum", _places(mae), squared, 1)]
    charts.show("rmse", traces, finding, labelled_axis("", mae.labels), axis("Each row's share", tickformat=".0%"))


def reciprocals(worked: Worked) -> None:
    ranks = _places(worked)
    earned = [chance / rank for rank, chance in zip(ranks, worked.series["First relevant"])]
    traces = [
        bars("This list", ranks, earned),
        line("1 / rank", ranks, (1 / r for r in ranks), 1, mode="lines+markers"),
    ]
    finding = f"The list earns {result(worked.value)}. The reward halves from rank 1 to rank 2, then flattens."
    charts.show("rr", traces, finding, _rank_axis(worked), axis("Reciprocal rank", range=[0, 1.05]))


def user_scores(worked: Worked) -> None:
    ((name, values),) = worked.series.items()
    if values:
        level = line(worked.name, (0.5, len(values) + 0.5), [worked.value] * 2, 1)
        finding = f"Users score from {result(min(values))} to {result(max(values))}. The line is their mean."
        traces = [bars(f"Each user's {name}", _places(worked), values), level]
        charts.show("users", traces, finding, labelled_axis("User", worked.labels), axis(name, range=[0, 1.05]))


def gains(worked: Worked) -> None:
    listed, ideal, discounts = (worked.series[name] for name in ("list", "ideal", "discount"))
    ranks = _places(worked)
    traces = [
        bars("This list", ranks, listed),
        bars("Ideal list", ranks, ideal, 1),
        line("Discount", ranks, discounts, 2, mode="lines+markers", yaxis="y2"),
    ]
    finding = "No rank has any gain."
    if not math.isnan(worked.value):
        losses = [best - got for best, got in zip(ideal, listed)]
        where = f"falls furthest behind at rank {losses.index(max(losses)) + 1}"
        finding = f"This list {where if worked.value < 1 else 'earns as much as the ideal one'}."
    right = axis(
        "Discount", overlaying="y", side="right", range=[0, 1.05], showgrid=False, tickmode="linear", dtick=0.25
    )
    charts.show("ndcg", traces, finding, _rank_axis(worked), axis("Gain × discount"), yaxis2=right)


def precision_and_recall(worked: Worked) -> None:
    precision, recall = worked.series["Precision so far"], worked.series["Recall so far"]
    traces = [line("Precision", _places(worked), precision, mode="lines+markers")]
    finding = "Nothing is relevant, so precision stays at 0 and recall is undefined."
    if worked.parts["relevant"]:
        traces.append(line("Recall", _places(worked), recall, 1, mode="lines+markers"))
        finding = (
            f"Recall never falls as the list grows. Precision peaks at rank {precision.index(max(precision)) + 1}."
        )
    charts.show("precision", traces, finding, _rank_axis(worked), axis("Down to this rank", range=[-0.03, 1.05]))


def stops(worked: Worked) -> None:
    chances, ranks = worked.series["Stops here"], _places(worked)
    traces = [
        bars("Stops here", ranks, chances),
        line("Gets here", ranks, worked.series["Gets here"], 1, mode="lines+markers"),
    ]
    finding = "No reader stops."
    if any(chances):
        likeliest = chances.index(max(chances)) + 1
        finding = (
            f"The likeliest stop is rank {likeliest}, and {worked.parts['Never stops']:.1%} of readers never stop."
        )
    charts.show("err", traces, finding, _rank_axis(worked), axis("Share of readers", tickformat=".0%", range=[0, 1.05]))


def _places(worked: Worked) -> range:
    return range(1, len(worked.labels) + 1)


def _rank_axis(worked: Worked) -> charts.Spec:
    return axis("Rank", dtick=max(1, len(worked.labels) // 10), tick0=0)
