"""Axes and shapes for a board to draw. web/plot.js draws them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from pages.kit.board.mount import Action, Part
from pages.kit.board.parts import Button, press, setting
from pages.kit.state import State
from recsys_core import notation
from recsys_core.arrays import Floats
from recsys_core.messages import InputError, quoted

Spec = dict[str, Any]
Point = tuple[float, float]

FEWEST_BINS, BINS, STAGES = 10, 36, 12  # of a histogram, and of its growth


def round_step(least: float) -> float:
    """The smallest 1, 2 or 5 times a power of ten that reaches `least`."""
    power = 10.0 ** math.floor(math.log10(max(least, 1e-300)))
    return next(float(f"{each * power:.1g}") for each in (1, 2, 5, 10) if each * power >= least * (1 - 1e-9))


def axis(low: float, high: float, title: str = "", ticks: int = 6, steps: int = 50) -> Spec:
    """With at most about that many ticks, and that many steps for a handle to move by."""
    apart = round_step((high - low) / max(ticks, 1))
    marks = [float(f"{n * apart:.12g}") for n in range(math.ceil(low / apart), math.floor(high / apart + 1e-9) + 1)]
    return {
        "low": low,
        "high": high,
        "step": round_step((high - low) / steps),
        "ticks": marks * bool(ticks),
        "title": title,
    }


def line(points: Iterable[Point], look: str) -> Spec:
    return {"kind": "line", "points": list(points), "look": look}


def area(points: Iterable[Point], look: str) -> Spec:
    return {"kind": "area", "points": list(points), "look": look}


def dot(point: Point, look: str, text: str = "") -> Spec:
    return {"kind": "dot", "points": [point], "look": look, "text": text}


def handle(name: str, label: str, point: Point, look: str, text: str) -> Spec:
    return {"name": name, "label": label, "point": point, "look": look, "text": text}


def plot(
    name: str,
    axes: tuple[Spec, Spec],
    shapes: Sequence[Spec],
    finding: str,
    legend: Mapping[str, str],
    handles: Sequence[Spec] = (),
    move: Callable[[str, Point], None] | None = None,
) -> Part:
    """`legend` has the words for each look. `move` is told where a handle was put."""

    def act(action: Action) -> None:
        x, y = map(notation.number, action.text.partition(" ")[::2])
        if move and x is not None and y is not None:
            move(action.row, (x, y))

    data = {"x": axes[0], "y": axes[1], "shapes": shapes, "handles": handles, "finding": finding}
    return Part("plot", name, data | {"legend": list(legend.items())}, act)


def slider(
    label: str,
    along: Spec,
    value: float | None,
    slide: Callable[[float], None],
    ends: tuple[str, str] = ("", ""),
    stops: Sequence[Button] = (),
    curves: Part | None = None,
) -> Part:
    """With `curves` above it, it also has a box to type in."""

    def act(action: Action) -> None:
        if action.do != "slide":
            press(stops, action)
        elif (number := notation.number(action.text)) is not None and along["low"] <= number <= along["high"]:
            slide(number)
        else:
            raise InputError(f"{quoted(action.text)} is not on the slider. Type {along['low']:g} to {along['high']:g}.")

    data: Spec = {"label": label, "axis": along, "value": value, "ends": ends, "stops": [stop.data for stop in stops]}
    data |= {"plot": curves and curves.data, "stations": (), "notch": value, "wide": False}
    return Part("slider", "slider", data, act)


def setting_slider(
    state: State,
    field: str,
    put: Callable[[str, Any], None],
    ends: tuple[str, str],
    stations: Sequence[float] = (),
    curves: Part | None = None,
) -> Part:
    """For a field that holds a number. It moves by the field's step, or from one of `stations` to the next."""
    control, value = state.about(field), getattr(state, field)
    along = {"low": control.low, "high": control.high, "step": control.step}
    if stations:
        along = {"low": 0, "high": len(stations) - 1, "step": 1}
    data = {"label": control.label, "axis": along, "value": value, "ends": ends, "stops": (), "wide": True}
    data |= {"plot": curves and curves.data, "stations": stations, "notch": notch(value, stations)}
    return Part("slider", field, data, lambda action: put(field, setting(type(state), field, action.text)))


def notch(value: float, stations: Sequence[float]) -> float:
    """Where a value stands on a slider."""
    return float(np.interp(value, stations, range(len(stations)))) if stations else value


def lanes(names: Sequence[str]) -> Spec:
    """An upright axis with a lane for each name, the first on top. Lane n lies at the height -n."""
    ticks = [-n for n in range(len(names))]
    return {"low": 0.7 - len(names), "high": 0.7, "step": 1, "ticks": ticks, "labels": names, "title": ""}


def histogram(
    name: str,
    title: str,
    series: Mapping[str, tuple[Floats, Point | None]],
    marks: Sequence[tuple[float, str, str]],
    count: int,
    finding: str,
) -> Part:
    """The first `count` draws and the interval of each look. A mark is a place, its words and its look.

    The axis suits all of the draws, so that it stands still while they come in.
    """
    ends = [end for _, interval in series.values() for end in interval or ()]
    seen = np.concatenate([ends, [at for at, _, _ in marks], *(draws for draws, _ in series.values())])
    edges = _edges(seen, next(iter(series.values()))[0])
    stages = np.unique(np.round(count * np.linspace(0, 1, STAGES) ** 2).astype(int))
    counts = {look: [np.histogram(draws[:n], edges)[0] for n in stages] for look, (draws, _) in series.items()}
    tallest = max(5, *(each[-1].max() for each in counts.values()))
    drawn = [
        {"look": look, "bars": np.round(np.transpose(counts[look]) / tallest, 3).tolist(), "interval": interval}
        for look, (_, interval) in series.items()
    ]
    data = {"axis": axis(float(edges[0]), float(edges[-1]), title), "series": drawn, "draws": count, "finding": finding}
    return Part(
        "histogram", name, data | {"marks": [{"at": at, "text": text, "look": look} for at, text, look in marks]}
    )


def _edges(seen: Floats, draws: Floats) -> Floats:
    """Means of a few round scores fall on a grid. Bins that took unequal numbers of its points would form a comb."""
    margin = max(float(np.ptp(seen)) * 0.06, 0.005)
    low, high = seen.min() - margin, seen.max() + margin
    widest = (high - low) / FEWEST_BINS
    grid = min(np.diff(np.unique(draws.round(9))), default=widest)
    grid /= math.ceil(grid / widest)  # a coarse grid is split evenly, so that its bars stand evenly apart
    width = grid * math.ceil((high - low) / BINS / grid)
    anchor = draws[0] - grid / 2
    return np.asarray(anchor + width * np.arange((low - anchor) // width, (high - anchor) // width + 2))
