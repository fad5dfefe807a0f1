"""Sliders for a board. A slider may have a small plot above it, of what each position would give."""

from collections.abc import Callable, Sequence

import numpy as np

from pages.kit.board import parts
from pages.kit.board.actions import Action, Slide
from pages.kit.board.part import Json, Part
from pages.kit.board.parts import Button, Setter
from pages.kit.state import State
from recsys_core import notation
from recsys_core.messages import InputError, quoted


def slider(
    label: str,
    axis: Json,
    value: float | None,
    slide: Callable[[float], None],
    ends: tuple[str, str] = ("", ""),
    stops: Sequence[Button] = (),
    curves: Part | None = None,
    name: str = "slider",
    is_wide: bool = False,
) -> Part:
    """Return a slider that calls `slide` with its new value.

    `ends` has the words at its two ends, and `stops` has buttons that jump to a value.
    With `curves` above it, it also has a box to type in. A wide one need not line up with a table above it.
    """

    def act(action: Action) -> None:
        if not isinstance(action, Slide):
            parts.press(stops, action)
            return
        number = notation.number(action.text)
        if number is None or not axis["low"] <= number <= axis["high"]:
            raise InputError(
                f"{quoted(action.text)} is not on the slider. Type a number from {axis['low']:g} to {axis['high']:g}."
            )
        slide(number)

    data = {
        "label": label,
        "axis": axis,
        "value": value,
        "ends": ends,
        "stops": [stop.data for stop in stops],
        "plot": curves.data if curves else None,
        "stations": (),
        "notch": value,  # where the handle stands
        "wide": is_wide,
    }
    return Part("slider", name, data, act)


def for_field(
    state: State,
    name: str,
    set_field: Setter,
    ends: tuple[str, str],
    stations: Sequence[float] = (),
    curves: Part | None = None,
) -> Part:
    """Return a slider for a field that holds a number.

    It moves by the field's step. With `stations`, such as 1, 10 and 100, it moves from one of those to the next.
    """
    control = state.control(name)
    value = getattr(state, name)

    def act(action: Action) -> None:
        if isinstance(action, Slide):  # the browser sends a station's value, such as 100, and not its position
            set_field(name, parts.read_field(type(state), name, action.text))

    if stations:
        axis: Json = {"low": 0, "high": len(stations) - 1, "step": 1}
    else:
        axis = {"low": control.low, "high": control.high, "step": control.step}
    data = {
        "label": control.label,
        "axis": axis,
        "value": value,
        "ends": ends,
        "stops": (),
        "plot": curves.data if curves else None,
        "stations": stations,
        "notch": position(value, stations),
        "wide": True,  # it takes the whole line, and has a box to type in
    }
    return Part("slider", name, data, act)


def position(value: float, stations: Sequence[float]) -> float:
    """Return where a value stands on a slider. Station n stands at n, and a value between two stands between them."""
    if not stations:
        return value
    return float(np.interp(value, stations, range(len(stations))))
