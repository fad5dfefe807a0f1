"""Streamlit's widgets, bound to the fields of a state."""

from typing import Any

import streamlit as st

from pages.kit import text
from pages.kit.session import visit
from pages.kit.state import Control, State
from recsys_core import InputError


def show(kind: type[State], *names: str, sliders: bool = False) -> None:
    for name in names:
        control: Control = kind.about(name)
        field, value, bound = kind.model_fields[name], getattr(visit.state(kind), name), _bound(kind, name)
        as_type: Any = int if kind.is_whole(name) else float
        low, high, step = map(as_type, (control.low, control.high, control.step))
        if field.annotation is bool:
            st.toggle(control.label, value, **bound)
        elif options := list(control.options):
            st.selectbox(control.label, options, options.index(value), control.words, filter_mode=None, **bound)
        elif sliders:
            st.slider(control.label, low, high, value, step, "%g", **bound)
        else:
            if control.empty:  # only an input whose own default is None can be emptied
                st.session_state.setdefault(bound["key"], value)
                value, bound["placeholder"] = None, control.empty
            st.number_input(control.label, low, high, value, step, "%d" if as_type is int else "%g", **bound)


def row(kind: type[State], *names: str, key: str = "settings") -> None:
    with text.row(align="top", key=key):
        show(kind, *names)


def _bound(kind: type[State], name: str) -> dict[str, Any]:
    key = visit.key(kind.kind, name)

    def store() -> None:
        try:
            visit.edit(kind, **{name: getattr(kind.read({name: st.session_state[key]}), name)})
        except InputError as problem:  # a browser enforces the bounds, but the server does not rely on it
            visit.current().problems.append(str(problem))
            visit.remount()

    return {"key": key, "on_change": store, "help": kind.about(name).tip or None}
