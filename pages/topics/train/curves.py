"""The curves of the current run, over those of earlier runs that it can fairly be compared with."""

import streamlit as st

from pages.kit import charts
from pages.kit.session import visit
from pages.topics.train import legend, sentences
from pages.topics.train.playback import Playback
from recsys_core.recommenders.xclimf.settings import DIVERGED

LARGE, SMALL = 300, 200


def show(runs: list[Playback]) -> None:
    alike = [run for run in runs if not legend.change(run.setup, runs[0].setup)]
    epochs, k = runs[0].epochs if runs else (), runs[0].run.k if runs and runs[0].run else 10
    st.html(legend.as_html(runs))
    top, bottom = st.columns(2), st.columns(2)
    with top[0]:
        _loss(alike)
    with top[1]:
        _held_out("ndcg", f"Held-out NDCG@{k}", alike, LARGE)
    with bottom[0]:
        is_known = epochs and epochs[-1].pairs >= 0
        finding = f"{epochs[-1].pairs:.0%} of training pairs are in the right order." if is_known else ""
        _chart(
            "pairs",
            alike,
            {"Chance": 0.5},
            finding,
            charts.axis("Pairs in order", range=[0, 1], tickformat=".0%"),
            SMALL,
        )
    with bottom[1]:
        _held_out("mrr", f"Held-out MRR@{k}", alike, SMALL)


def _loss(runs: list[Playback]) -> None:
    """Different objectives have different losses, which must not share an axis."""
    y, finding = charts.axis("Loss"), ""
    drawn = [run for run in runs if legend.objective(run.setup) == legend.objective(runs[0].setup)]
    if runs and (epochs := runs[0].epochs):
        finding = sentences.loss(epochs)
        if epochs[-1].loss > 2 * epochs[0].loss:
            y["type"], finding = "log", f"{finding} The axis is logarithmic."
        else:
            drawn = [runs[0], *(run for run in drawn[1:] if run.status != DIVERGED)]
        if missing := sorted(run.number for run in runs if run not in drawn):
            finding += (
                f" Left out, being on another scale: run{'s' * (len(missing) > 1)} {', '.join(map(str, missing))}."
            )
    _chart("loss", drawn, {}, finding, y, LARGE)


def _held_out(metric: str, title: str, runs: list[Playback], height: int) -> None:
    references, finding = {}, ""
    if runs and runs[0].run and (values := [getattr(epoch, metric) for epoch in runs[0].epochs]):
        best, popular = max(values), runs[0].run.popularity[metric]
        references = {"Popularity": popular, "Random": runs[0].run.chance[metric]}
        finding = f"Now {values[-1]:.3f}; best {best:.3f} at epoch {values.index(best)}; popularity {popular:.3f}."
        if metric == "mrr":
            finding += f" {sentences.relevance(runs[0].setup.split.test.scale)}"
    _chart(metric, runs, references, finding, charts.axis(title, rangemode="tozero"), height)


def _chart(
    name: str, runs: list[Playback], references: dict[str, float], finding: str, y: charts.Spec, height: int
) -> None:
    last, traces = (runs[0].setup.settings.max_epochs or 1) if runs else 60, []
    for run in runs:
        values = [getattr(epoch, name) for epoch in run.epochs[: last + 1]]
        stroke, mode = legend.stroke(run, run is runs[0]), "lines+markers" if len(values) < 4 else "lines"
        traces.append(charts.line(f"Run {run.number}", range(len(values)), values, line=stroke, mode=mode))
    for label, level in references.items() if runs else ():
        stroke = {"color": charts.GREY, "dash": "dot", "width": 1.5}
        named = charts.line(label, (0, last), (level, level), line=stroke, cliponaxis=False)
        traces.append(named | {"mode": "lines+text", "text": ["", label], "textposition": "top left"})
    y = y if runs and runs[0].epochs else y | {"range": [0, 1]}
    height += 30 * visit.is_presenting()
    charts.show(
        charts.Chart(name, traces, finding, charts.axis("Epoch", range=[0, last]), y, height, {"showlegend": False})
    )
