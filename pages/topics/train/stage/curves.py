"""The four charts of the page Training: the loss, NDCG, the pairs in order and MRR, each against the epoch.

A chart has a curve for the current run, and one for each earlier run on the same split.
In every list of runs here, the current run comes first. The list is empty until the reader has trained.
"""

import math

import streamlit as st

from pages.kit import charts
from pages.kit.session import visit
from pages.topics.train import legend, sentences
from pages.topics.train.playback import Playback
from recsys_core.recommenders.xclimf.settings import DIVERGED

LARGE_HEIGHT = 300
SMALL_HEIGHT = 200
PRESENTER_EXTRA_HEIGHT = 30  # for the larger type
FEW_POINTS = 4  # a curve with fewer than this also gets markers, or it would be hard to see

# What the empty charts show before the first run.
USUAL_K = 10
USUAL_EPOCHS = 60


def show(runs: list[Playback]) -> None:
    """Draw the legend and the four charts."""
    comparable = [run for run in runs if legend.are_comparable(run.setup, runs[0].setup)]
    st.html(legend.as_html(runs))
    top_left, top_right = st.columns(2)
    bottom_left, bottom_right = st.columns(2)
    with top_left:
        _loss_chart(comparable)
    with top_right:
        _metric_chart("ndcg", comparable, LARGE_HEIGHT)
    with bottom_left:
        _pairs_chart(comparable)
    with bottom_right:
        _metric_chart("mrr", comparable, SMALL_HEIGHT)


def _has_curve(runs: list[Playback]) -> bool:
    """Return whether there is a current run, with something to draw."""
    return bool(runs and runs[0].epochs)


def _loss_chart(runs: list[Playback]) -> None:
    """Draw the loss of each run that can share an axis with the current run.

    Runs with another objective are left out, since their loss is on another scale. If the current loss has more than
    doubled, the axis is logarithmic. If it has not, other runs that diverged are left out too.
    """
    y_axis = charts.axis("Loss")
    drawn = [run for run in runs if legend.objective(run.setup) == legend.objective(runs[0].setup)]
    finding = ""
    if _has_curve(runs):
        current = runs[0]
        finding = sentences.loss(current.epochs)
        if current.epochs[-1].loss > sentences.LARGE_GROWTH * current.epochs[0].loss:
            y_axis["type"] = "log"
            finding += " The axis is logarithmic."
        else:  # on a linear axis, the huge loss of a diverged run would flatten the other curves
            drawn = [run for run in drawn if run is current or run.status != DIVERGED]
        left_out = sorted(run.number for run in runs if run not in drawn)
        if left_out:
            noun = "run" if len(left_out) == 1 else "runs"
            numbers = ", ".join(str(number) for number in left_out)
            finding += f" Left out, being on another scale: {noun} {numbers}."
    _chart("loss", drawn, {}, finding, y_axis, LARGE_HEIGHT)


def _pairs_chart(runs: list[Playback]) -> None:
    """Draw the share of pairs of training ratings that the model puts in the right order."""
    finding = ""
    if _has_curve(runs):
        share = runs[0].epochs[-1].pairs
        if not math.isnan(share):  # it is NaN if no user has two different ratings
            finding = f"{share:.0%} of training pairs are in the right order."
    y_axis = charts.axis("Pairs in order", range=[0, 1], tickformat=".0%")
    _chart("pairs", runs, {"Chance": 0.5}, finding, y_axis, SMALL_HEIGHT)


def _metric_chart(metric: str, runs: list[Playback], height: int) -> None:
    """Draw "ndcg" or "mrr" on the held-out ratings, with the scores of two baselines."""
    computed = runs[0].run if runs else None  # all that the current run's job has worked out so far
    k = computed.k if computed else USUAL_K
    baselines = {}
    finding = ""
    if computed and _has_curve(runs):
        values = [getattr(epoch, metric) for epoch in runs[0].epochs]
        best = max(values)
        popularity = computed.popularity[metric]
        baselines = {"Popularity": popularity, "Random": computed.chance[metric]}
        finding = f"Now {values[-1]:.3f}; best {best:.3f} at epoch {values.index(best)}; popularity {popularity:.3f}."
        if metric == "mrr":
            finding += f" {sentences.relevance(runs[0].setup.split.test.scale)}"
    y_axis = charts.axis(f"Held-out {metric.upper()}@{k}", rangemode="tozero")
    _chart(metric, runs, baselines, finding, y_axis, height)


def _chart(
    field: str, runs: list[Playback], baselines: dict[str, float], finding: str, y_axis: charts.Spec, height: int
) -> None:
    """Draw one field of Epoch for each run, and a level line for each baseline. `finding` stands beneath the chart."""
    last_epoch = USUAL_EPOCHS
    traces = []
    if runs:
        last_epoch = runs[0].setup.settings.max_epochs or 1
        traces += [_curve(run, field, last_epoch, is_current=run is runs[0]) for run in runs]
        traces += [_level_line(label, level, last_epoch) for label, level in baselines.items()]
    if not _has_curve(runs):
        y_axis = y_axis | {"range": [0, 1]}
    if visit.is_presenting():
        height += PRESENTER_EXTRA_HEIGHT
    x_axis = charts.axis("Epoch", range=[0, last_epoch])
    charts.show(charts.Chart(field, traces, finding, x_axis, y_axis, height, layout={"showlegend": False}))


def _curve(run: Playback, field: str, last_epoch: int, is_current: bool) -> charts.Spec:
    """Return one run's line for one field of Epoch, such as "loss"."""
    values = [getattr(epoch, field) for epoch in run.epochs[: last_epoch + 1]]
    mode = "lines+markers" if len(values) < FEW_POINTS else "lines"
    return charts.line(f"Run {run.number}", range(len(values)), values, line=legend.stroke(run, is_current), mode=mode)


def _level_line(label: str, level: float, last_epoch: int) -> charts.Spec:
    """Return a dotted line across the chart, with its label at the right end."""
    return charts.line(
        label,
        x=(0, last_epoch),
        y=(level, level),
        line={"color": charts.GREY, "dash": "dot", "width": 1.5},
        cliponaxis=False,
        mode="lines+text",
        text=["", label],
        textposition="top left",
    )
