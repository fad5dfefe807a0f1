"""A plane on which the vectors of users and films are arrows from the origin. web/arrows.js draws it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from pages.kit.board import drawing
from pages.kit.board.actions import Action, MoveHandle
from pages.kit.board.drawing import Point
from pages.kit.board.part import Json, Part
from pages.kit.state import SomeState
from recsys_core.arrays import Floats
from recsys_core.experiments.factors.tables import FACTORS, LARGEST_FACTOR, Factorisation

USER_COLOUR = "blue"
FILM_COLOUR = "orange"
MOVE_COLOUR = "violet"
MARGIN = 0.1  # the least room beyond the tip of an arrow
DRAG_STEP = 0.1


def axis_around(tables: Iterable[Floats], at_least: tuple[float, float]) -> Json:
    """Return an axis that holds every factor in these tables, and covers `at_least`. Its ends are multiples of 0.5.

    It serves for both factors, so that the lengths and the angles on screen are true.
    """
    factors = np.concatenate([table.ravel() for table in tables])
    low, high = at_least
    # A tip that is dragged to the edge must not push the edge away. So only a tip beyond it makes the axis longer.
    if factors.min() < low:
        low = math.floor(2 * (factors.min() - MARGIN)) / 2
    if factors.max() > high:
        high = math.ceil(2 * (factors.max() + MARGIN)) / 2
    return drawing.axis(low, high, ticks=5) | {"step": DRAG_STEP}


def point(vector: Floats) -> Point:
    x, y = vector.round(4).tolist()
    return x, y


def move(start: Floats, end: Floats) -> Json:
    """Return a line that shows how the tip of an arrow moves."""
    return drawing.line([point(start), point(end)], f"{MOVE_COLOUR} thick")


def outline(vector: Floats, colour: str) -> Json:
    """Return a dashed line that shows where an arrow was, or where it will be."""
    return drawing.line([(0, 0), point(vector)], f"{colour} dashed outline")


def plane(
    model: Factorisation,
    axis: Json,
    finding: str,
    stressed: Sequence[str] = (),
    shapes: Sequence[Json] = (),
    legend: Mapping[str, str] | None = None,
    drag: Callable[[str, Point], None] | None = None,
) -> Part:
    """Return the plane, with an arrow for each user and each film.

    The arrows named in `stressed` are drawn thicker. `legend` has words for the `shapes`, by their CSS class.
    With `drag`, the arrows can be dragged. It is called with an arrow's name and the point that its tip was put on.
    """
    arrows = []
    for names, table, colour in ((model.users, model.U, USER_COLOUR), (model.films, model.V, FILM_COLOUR)):
        for name, vector in zip(names, table):
            label = f"The vector of {name}"
            if drag:
                label += ". Drag it, or use the arrow keys"
            css_class = f"{colour} stressed" if name in stressed else colour
            arrows.append(drawing.handle(name, label, point(vector), css_class, name))

    def act(action: Action) -> None:
        if drag and isinstance(action, MoveHandle):
            drag(action.handle, point(np.clip([action.x, action.y], -LARGEST_FACTOR, LARGEST_FACTOR)))

    ends = (axis["low"], axis["high"])
    zero_lines = [
        drawing.line([(end, 0) for end in ends], "grey thin"),
        drawing.line([(0, end) for end in ends], "grey thin"),
    ]
    data = {
        "x": axis | {"title": FACTORS[0]},
        "y": axis | {"title": FACTORS[1]},
        "shapes": [*zero_lines, *shapes],
        "handles": arrows,
        "canDrag": drag is not None,
        "finding": finding,
        "legend": list({USER_COLOUR: "Users", FILM_COLOUR: "Films", **(legend or {})}.items()),
    }
    return Part("arrows", "plane", data, act)


def with_vectors(tables: SomeState, points: Mapping[str, Point]) -> SomeState:
    """Return a copy in which each named user and film has its new vector.

    The state must have the tables `user_vectors` and `film_vectors`, whose rows are a name and two factors.
    """
    changed = {}
    for field in ("user_vectors", "film_vectors"):
        changed[field] = tuple((name, *points.get(name, factors)) for name, *factors in getattr(tables, field))
    return tables.changed(**changed)
