"""Axes and shapes for a board to draw. web/plot.js draws them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from pages.kit.board.mount import Action, Part
from pages.kit.board.parts import Button, press
from recsys_core import notation
from recsys_core.messages import InputError, shown

Spec = dict[str, Any]
Point = tuple[float, float]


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
            raise InputError(f"{shown(action.text)} is not on the slider. Type {along['low']:g} to {along['high']:g}.")

    data = {"label": label, "axis": along, "value": value, "ends": ends, "stops": [stop.data for stop in stops]}
    return Part("slider", "slider", data | {"plot": curves and curves.data}, act)
