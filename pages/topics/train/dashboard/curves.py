"""The curves on the dashboard, each against the epoch, and their legend. web/training/curves.js draws them.

Every upright axis starts at 0. So a loss that has hardly moved looks flat, as it should.
"""

import math
from collections.abc import Iterable, Sequence

from pages.kit import prose
from pages.kit.board import drawing
from pages.kit.board.part import Json
from pages.topics.train import differences, runs
from pages.topics.train.runs import Current, EarlierRun
from pages.topics.train.state import Training
from recsys_core.training.run import Epoch, peaks_before_collapse

HIGHEST_LOSS_DRAWN = 3  # times the first loss. A run that diverges leaves the chart there
HEADROOM = 1.08  # above the highest value
SIGNIFICANT_DIGITS = 8
METRIC_DECIMALS = 4  # as in the lessons on metrics


def charts_and_legend(state: Training, now: Current) -> Json:
    assert now.run
    earlier = runs.earlier(now)
    charts = {"loss": _loss_chart(now, earlier), "quality": _quality_chart(state.measure, now, earlier)}
    if not state.is_drawn_whole:
        raters = [frame.raters for frame in now.run.frames]
        charts["raters"] = _chart(prose.titled("raters"), raters, [], _highest(raters), decimals=1)
    last_epoch = now.setup.settings.max_epochs or 1
    return {
        "charts": charts,
        "epochAxis": drawing.axis(0, last_epoch, "Epoch", ticks=6),
        "legend": _legend(state, now, earlier),
    }


def _loss_chart(now: Current, earlier: Sequence[EarlierRun]) -> Json:
    """Return the chart of the loss. Runs with another objective are left out, since their loss is another quantity."""
    assert now.run
    losses = _curve(now.run.epochs, "loss")
    others = [
        (run.style, _curve(run.epochs, "loss")) for run in earlier if run.description.loss == now.description.loss
    ]
    highest = _highest(losses, [curve[0] for _, curve in others])  # so one that diverged cannot flatten the rest
    section = now.setup.objective if now.setup.settings.pair_term else "no-pairs"
    heading = ("Training loss (lower is better)", prose.section(f"loss-{section}"))
    return _chart(heading, losses, others, min(highest, HIGHEST_LOSS_DRAWN * losses[0]), decimals=2)


def _quality_chart(measure: str, now: Current, earlier: Sequence[EarlierRun]) -> Json:
    """Return the chart of the chosen metric, with a level line for each baseline."""
    assert now.run
    values = _curve(now.run.epochs, measure)
    # Lists of another length give another metric, such as NDCG@3 in place of NDCG@2.
    others = [(run.style, _curve(run.epochs, measure)) for run in earlier if run.k == now.run.k or measure == "pairs"]
    title, caption = prose.titled(f"measure-{measure}")
    if measure == "pairs":
        return _chart((title, caption), values, others, 1, decimals=METRIC_DECIMALS, levels={"Random": 0.5})

    levels = {"Popularity": now.run.popularity[measure], "Random": now.run.chance[measure]}
    if math.isclose(levels["Popularity"], levels["Random"]):  # as they are if every film has as many ratings
        levels = {"Popular films or random order:": levels["Random"]}
    if measure == "mrr":
        caption += f" A rating of {now.setup.split.test.scale.threshold:g} or more counts as relevant."
    highest = _highest(values, levels.values(), *(curve for _, curve in others))
    return _chart((f"{title}@{now.run.k}", caption), values, others, highest, decimals=METRIC_DECIMALS, levels=levels)


def _chart(
    heading: tuple[str, str],
    values: list[float],
    others: list[tuple[int, list[float]]],
    highest: float,
    decimals: int,
    levels: dict[str, float] | None = None,
) -> Json:
    """Return one chart. `others` has the style and the values of each earlier run, and `levels` has the baselines."""
    return {
        "heading": heading,
        "values": _sent(values),
        "others": [(style, _sent(curve)) for style, curve in others],
        "levels": [(label, level) for label, level in (levels or {}).items() if not math.isnan(level)],
        "axis": drawing.axis(0, HEADROOM * (highest or 1), ticks=4),
        "decimals": decimals,
    }


def _curve(epochs: Sequence[Epoch], name: str) -> list[float]:
    return [getattr(epoch, name) for epoch in epochs]


def _highest(*curves: Iterable[float]) -> float:
    return max((value for curve in curves for value in curve if not math.isnan(value)), default=0)


def _sent(values: list[float]) -> list[float | None]:
    """Return the values as JSON can hold them: short, and with None where the metric is undefined."""
    return [None if math.isnan(value) else float(f"{value:.{SIGNIFICANT_DIGITS}g}") for value in values]


def _legend(state: Training, now: Current, earlier: Sequence[EarlierRun]) -> list[tuple[int | None, str]]:
    """Return the style and the name of each run, if there are several. The current run is first, and has no style."""
    if not earlier:
        return []
    descriptions = [now.description, *(run.description for run in earlier)]
    assert now.run
    name = differences.name(now.description, descriptions, state)
    legend: list[tuple[int | None, str]] = [(None, name + _peak(now.run.epochs))]
    for run in earlier:
        legend.append((run.style, differences.name(run.description, descriptions, state) + _peak(run.epochs)))
    return legend


def _peak(epochs: Sequence[Epoch]) -> str:
    """Return words on a run's best NDCG if it has collapsed since, so that it is not judged by its end alone."""
    peak = peaks_before_collapse(epochs)[-1]
    return "" if peak is None else f" (best NDCG {epochs[peak].ndcg:.4f}, at epoch {peak})"
