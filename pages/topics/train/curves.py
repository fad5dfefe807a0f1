"""The curves of the current run, over those of earlier runs that it can fairly be compared with."""

import streamlit as st

from pages.kit import charts, text, visit
from pages.topics.train.playback import Playback
from recsys_core.recommenders.xclimf.settings import DIVERGED
from recsys_core.recommenders.xclimf.training import Setup

HEIGHT = 205


def show(runs: list[Playback]) -> None:
    current = runs[0] if runs else None
    alike = [run for run in runs if current and run.setup.split == current.setup.split]
    k = current.run.k if current and current.run else 10
    top, bottom = st.columns(2), st.columns(2)
    with top[0]:
        # Different objectives have different losses, which must not share an axis.
        _loss([run for run in alike if _objective(run.setup) == _objective(alike[0].setup)])
    with top[1]:
        _held_out("ndcg", f"Held-out NDCG@{k}", alike)
    with bottom[0]:
        finding = ""
        if current and current.epochs and (share := current.epochs[-1].pairs) >= 0:
            finding = f"{share:.0%} of training pairs are in the right order."
        y = charts.axis("Pairs in order", range=[0, 1], tickformat=".0%")
        _chart("pairs", alike, {"Chance": 0.5}, finding, y)
    with bottom[1]:
        _held_out("mrr", f"Held-out MRR@{k}", alike)
    for run in runs:
        hidden = "" if run in alike else " Not drawn: its split differs."
        text.caption(f"Run {run.number}: {describe(run.setup)}.{hidden}")


def describe(setup: Setup) -> str:
    s = setup.settings
    return (
        f"{_objective(setup)}, {s.factors} factors, rate {s.learning_rate:.3g}, regularisation {s.regularization:.3g}, "
        f"{setup.split.name}, seed {setup.split.seed}"
    )


def _objective(setup: Setup) -> str:
    if setup.objective == "repaired":
        return "repaired (our variant)"
    return "original" if setup.settings.pair_term else "original without the pair term"


def _name(run: Playback, runs: list[Playback]) -> str:
    """Short, with the rate where that tells runs of one objective apart."""
    settings = run.setup.settings
    rates = {each.setup.settings.learning_rate for each in runs if each.setup.objective == run.setup.objective}
    rate = f", rate {settings.learning_rate:.2g}" if len(rates) > 1 else ""
    return f"{run.number}: {run.setup.objective if settings.pair_term else 'no pair term'}{rate}"


def _loss(runs: list[Playback]) -> None:
    y, finding = charts.axis("Loss"), ""
    if runs and (losses := [epoch.loss for epoch in runs[0].epochs]):
        change = losses[-1] / losses[0] - 1 if losses[0] else 0
        if change > 1:
            y["type"], finding = "log", f"The loss has grown {change + 1:.3g}-fold. The axis is logarithmic."
        else:
            finding = f"The loss is {losses[-1]:,.2f}, {'up' if change > 0 else 'down'} {abs(change):.2%}."
            runs = [runs[0], *(run for run in runs[1:] if run.status != DIVERGED)]
    _chart("loss", runs, {}, finding, y)


def _held_out(metric: str, title: str, runs: list[Playback]) -> None:
    references, finding = {}, ""
    if runs and runs[0].run and (values := [getattr(epoch, metric) for epoch in runs[0].epochs]):
        best, popular = max(values), runs[0].run.popularity[metric]
        references = {"Popularity": popular, "Random": runs[0].run.chance[metric]}
        finding = f"Now {values[-1]:.3f}; best {best:.3f} at epoch {values.index(best)}; popularity {popular:.3f}."
    _chart(metric, runs, references, finding, charts.axis(title, rangemode="tozero"))


def _chart(name: str, runs: list[Playback], references: dict[str, float], finding: str, y: charts.Spec) -> None:
    traces = [
        charts.line(_name(run, runs), range(len(run.epochs)), (getattr(epoch, name) for epoch in run.epochs), style)
        for style, run in enumerate(runs)
    ]
    if traces and len(runs[0].epochs) < 4:
        traces[0]["mode"] = "lines+markers"
    last = max([runs[0].setup.settings.max_epochs or 1, *(len(run.epochs) - 1 for run in runs)]) if runs else 60
    for label, level in references.items() if runs else ():
        stroke = {"color": charts.GREY, "dash": "dot", "width": 1.5}
        named = charts.line(label, (0, last), (level, level), line=stroke, showlegend=False, cliponaxis=False)
        traces.append(named | {"mode": "lines+text", "text": ["", label], "textposition": "top left"})
    height = HEIGHT + 50 * visit.current().presenting
    y = y if runs and runs[0].epochs else y | {"range": [0, 1]}
    charts.show(name, traces, finding, charts.axis("Epoch", range=[0, last]), y, height, showlegend=len(runs) > 1)
