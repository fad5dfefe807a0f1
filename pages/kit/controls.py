"""Streamlit's own widgets, bound to the fields of a state. The widget shows the field, and a change edits the state."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict

import streamlit as st

from pages.kit import text
from pages.kit.session import visit
from pages.kit.state import State
from recsys_core import InputError


class Binding(TypedDict):
    key: str
    on_change: Callable[[], None]


@dataclass
class WidgetKey:
    """The key of the widget that shows one field, and the field's value when the two last agreed."""

    key: str | None = None
    value: object = None


def bind(kind: type[State], name: str, slot: str = "") -> Binding:
    """Return the keywords that bind any widget to a field. Draw the widget with the field's value as its own.

        st.text_input("Title", visit.state(Sheet).title, **controls.bind(Sheet, "title"))

    A widget keeps its own value for as long as it keeps its key. So if anything else has changed the field, such as a
    button or Undo, the widget gets a new key.
    """
    widget = visit.memory(WidgetKey, f"{kind.kind}/{slot}/{name}")
    value = getattr(visit.state(kind, slot), name)
    if widget.key is None or widget.key not in st.session_state or widget.value != value:
        widget.key = f"{kind.kind}-{name}-{secrets.token_hex(4)}"
        widget.value = value
    key = widget.key

    def store() -> None:
        """Check the widget's new value, and put it into the field."""
        if key != widget.key:  # a late message from a widget that has been replaced, whose value is out of date
            return
        try:
            checked = getattr(kind.read({name: st.session_state[key]}), name)
        except InputError as problem:  # a browser enforces the bounds, but the server does not rely on it
            visit.current().problems.append(str(problem))
            widget.key = None
            return
        visit.put(visit.state(kind, slot).changed(**{name: checked}), slot)
        widget.value = checked

    return {"key": key, "on_change": store}


def show(kind: type[State], *names: str, sliders: bool = False) -> None:
    """Draw the usual widget for each of these fields: a switch, a menu, or a box or a slider for a number."""
    for name in names:
        control = kind.control(name)
        value = getattr(visit.state(kind), name)
        tip = control.tip or None
        if kind.model_fields[name].annotation is bool:
            st.toggle(control.label, value, help=tip, **bind(kind, name))
        elif control.options:
            options = list(control.options)
            index = options.index(value)
            st.selectbox(
                control.label, options, index, control.label_of, help=tip, filter_mode=None, **bind(kind, name)
            )
        else:
            _show_number(kind, name, sliders)


def row(kind: type[State], *names: str, key: str = "settings") -> None:
    """Draw the widgets of these fields side by side."""
    with text.row(align="top", key=key):
        show(kind, *names)


def _show_number(kind: type[State], name: str, as_slider: bool) -> None:
    """Draw a box or a slider for a field that holds a number."""
    control = kind.control(name)
    value = getattr(visit.state(kind), name)
    binding = bind(kind, name)
    is_whole = kind.holds_whole_numbers(name)
    as_type: Any = int if is_whole else float  # Streamlit wants the bounds and the value to be of one type
    low = as_type(control.low)
    high = as_type(control.high)
    step = as_type(control.step)
    tip = control.tip or None
    if as_slider:
        st.slider(control.label, low, high, value, step, "%g", help=tip, **binding)
        return
    if control.empty:  # only a box whose own default is None can be emptied, so its value is given in another way
        st.session_state.setdefault(binding["key"], value)
        value = None
    number_format = "%d" if is_whole else "%g"
    placeholder = control.empty or None
    st.number_input(control.label, low, high, value, step, number_format, help=tip, placeholder=placeholder, **binding)
