"""Plots for a board: axes, the shapes on them, and handles to drag. web/plot.js draws them.

A shape's `css_class` is one or more classes of web/plot.css, such as "blue thick" or "orange dashed".
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

from pages.kit.board.actions import Action, MoveHandle
from pages.kit.board.part import Json, Part

Point = tuple[float, float]
ROUNDING = 1e-9  # how far floating point may leave a value short of a round number


def round_step(least: float) -> float:
    """Return the smallest 1, 2 or 5 times a power of ten that reaches `least`. 0.13 gives 0.2, and 30 gives 50."""
    power = 10.0 ** math.floor(math.log10(max(least, 1e-300)))  # 0 has no logarithm
    factor = next(factor for factor in (1, 2, 5, 10) if factor * power >= least * (1 - ROUNDING))
    return float(f"{factor * power:.1g}")  # writing it with one digit removes floating-point noise


def axis(low: float, high: float, title: str = "", ticks: int = 6, steps: int = 50) -> Json:
    """Return an axis with at most about that many `ticks`, and that many `steps` for a handle to move by."""
    marks = []
    if ticks:
        spacing = round_step((high - low) / ticks)
        first = math.ceil(low / spacing)
        last = math.floor(high / spacing + ROUNDING)
        marks = [float(f"{n * spacing:.12g}") for n in range(first, last + 1)]
    return {"low": low, "high": high, "step": round_step((high - low) / steps), "ticks": marks, "title": title}


def lanes(names: Sequence[str]) -> Json:
    """Return an upright axis with a lane for each name, the first on top. Lane n lies at the height -n."""
    margin = 0.7  # the space above the first lane and below the last, where lanes are 1 apart
    ticks = [-n for n in range(len(names))]
    return {"low": margin - len(names), "high": margin, "step": 1, "ticks": ticks, "labels": names, "title": ""}


def line(points: Iterable[Point], css_class: str) -> Json:
    return {"kind": "line", "points": list(points), "look": css_class}


def area(points: Iterable[Point], css_class: str) -> Json:
    return {"kind": "area", "points": list(points), "look": css_class}


def dot(point: Point, css_class: str, text: str = "") -> Json:
    return {"kind": "dot", "points": [point], "look": css_class, "text": text}


def handle(name: str, label: str, point: Point, css_class: str, text: str) -> Json:
    """Return a dot that can be dragged. `label` is for a screen reader, and `text` stands beside the dot."""
    return {"name": name, "label": label, "point": point, "look": css_class, "text": text}


def plot(
    name: str,
    axes: tuple[Json, Json],
    shapes: Sequence[Json],
    finding: str,
    legend: Mapping[str, str],
    handles: Sequence[Json] = (),
    move: Callable[[str, Point], None] | None = None,
) -> Part:
    """Return a plot, with a sentence on what it shows.

    `legend` has the words for each CSS class. `move` is called with a handle's name and the point that it was put on.
    """

    def act(action: Action) -> None:
        if move and isinstance(action, MoveHandle):
            move(action.handle, (action.x, action.y))

    x_axis, y_axis = axes
    data = {
        "x": x_axis,
        "y": y_axis,
        "shapes": shapes,
        "handles": handles,
        "finding": finding,
        "legend": list(legend.items()),
    }
    return Part("plot", name, data, act)
