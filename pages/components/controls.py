"""Widgets bound to the fields of an example. Their bounds and options come from the field."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from pages.components import state
from recsys_core import InputError
from recsys_core.examples.fields import Choice, Number
from recsys_core.examples.kinds import KINDS, Example


class Controls:
    def __init__(self, kind: str) -> None:
        self.kind = kind

    def number(self, name: str, label: str, step: float = 1, **options: Any) -> None:
        field, value = KINDS[self.kind][name], state.example(self.kind)[name]
        assert isinstance(field, Number)
        bound = self._bound(name)
        if field.optional:  # only an input whose default is None can be emptied
            st.session_state.setdefault(bound["key"], value)
        as_type: Any = int if field.whole else float
        low, high, step = map(as_type, (field.low, field.high, step))
        shown = "%d" if field.whole else "%g"
        st.number_input(label, low, high, None if field.optional else value, step, shown, **bound, **options)

    def slider(self, name: str, label: str, step: float) -> None:
        field = KINDS[self.kind][name]
        assert isinstance(field, Number)
        value = state.example(self.kind)[name]
        st.slider(label, float(field.low), float(field.high), value, step, "%g", **self._bound(name))

    def choice(self, name: str, label: str, names: Mapping[Any, str] | None = None, **options: Any) -> None:
        """`names` gives the options their labels and their order."""
        field = KINDS[self.kind][name]
        offered = list(field.options if names is None and isinstance(field, Choice) else names or ())
        index = offered.index(state.example(self.kind)[name])
        st.selectbox(
            label, offered, index, names.__getitem__ if names else str, filter_mode=None, **self._bound(name), **options
        )

    def switch(self, name: str, label: str, **options: Any) -> None:
        st.toggle(label, state.example(self.kind)[name], **self._bound(name), **options)

    def history(self, reset: Example, place: str = "", label: str = "Reset") -> None:
        """Reset, Undo and, after an undo, Redo."""
        now, kind = state.session(), self.kind
        st.button(label, key=f"reset-{kind}{place}", on_click=state.load, args=(kind, reset))
        st.button("Undo", key=f"undo-{kind}{place}", on_click=state.undo, args=(kind,), disabled=not now.past.get(kind))
        if now.future.get(kind):
            st.button("Redo", key=f"redo-{kind}{place}", on_click=state.redo, args=(kind,))

    def _bound(self, name: str) -> dict[str, Any]:
        key = state.key(self.kind, name)

        def store() -> None:
            try:
                state.edit(self.kind, name, KINDS[self.kind][name].checked(name, st.session_state[key]))
            except InputError as problem:  # a browser enforces the bounds, but the server does not rely on it
                state.session().problems.append(str(problem))
                state.remount()

        return {"key": key, "on_change": store}
