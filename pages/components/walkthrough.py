"""One xCLiMF update at a time, on a matrix that the reader edits."""

import numpy as np
import streamlit as st

from pages.components import calculation, charts, editor, state, text
from pages.components.controls import Controls
from recsys_core import InputError
from recsys_core.examples.fields import Number
from recsys_core.examples.kinds import KINDS, as_text
from recsys_core.worked.printing import result
from recsys_core.xclimf.walkthrough import ITEMS, Walk, walk

controls = Controls("update")


def show() -> None:
    example = state.example("update")
    left, right = st.columns([5, 7], gap="medium")
    with left, st.container(gap="xsmall"):
        editor.table("update", "ratings", "Ratings: an empty cell is not rated")
        below_table = st.container()
        with st.container(horizontal=True, gap="xsmall", key="settings"):
            controls.number("learning_rate", "Learning rate γ", 0.1)
            controls.number("regularization", "Regularisation λ", 0.1)
        with st.expander("Starting vectors"):
            editor.table("update", "user_factors", "The users' starting vectors")
            editor.table("update", "item_factors", "The items' starting vectors")
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            controls.history(state.DEFAULTS["update"])
            editor.mode_switch()
    with right, st.container(border=True, gap="xsmall"):
        _stepper(example["step"])
        try:
            now = walk(example)
        except InputError as problem:
            with below_table:
                text.error(problem)
            return
        epoch, place = divmod(example["step"] - 1, now.per_epoch)
        st.markdown(f"**Epoch {epoch + 1}, update {place + 1} of {now.per_epoch}: the vector of {now.name} moves.**")
        count = calculation.unfolded(now.steps, "update")
        calculation.steps(now.steps[:count], "update")
        if count == len(now.steps):
            st.caption(f"The loss goes from {result(now.loss_before)} to {result(now.loss_after)}.")
    if count == len(now.steps):
        with below_table:
            _vectors(now)
        with right:
            calculation.take_away(as_text("update", "ratings", example), now.worked, "update")


def _stepper(step: int) -> None:
    field = KINDS["update"]["step"]
    assert isinstance(field, Number)

    def go(by: int) -> None:
        state.edit("update", "step", int(min(max(state.example("update")["step"] + by, 1), field.high)))

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Back", on_click=go, args=(-1,), disabled=step == 1, icon=":material/arrow_back:")
        st.button(
            "Next update",
            type="primary",
            on_click=go,
            args=(1,),
            disabled=step == field.high,
            icon=":material/arrow_forward:",
        )
        st.button("Ten more", on_click=go, args=(10,), disabled=step == field.high)
        st.button("Start again", on_click=go, args=(-step,), disabled=step == 1)


def _vectors(now: Walk) -> None:
    sides, traces = [np.array(side) for side in zip(*now.path)], []  # each: update, vector, coordinate
    for style, (noun, names, symbol) in enumerate((("Users", "123", "circle"), ("Items", ITEMS, "square"))):
        for x, y in sides[style].transpose(1, 2, 0).tolist():
            traces.append(charts.line("", x, y, style, showlegend=False, opacity=0.5, hoverinfo="skip"))
        x, y = sides[style][-1].T.tolist()
        marker = {"symbol": symbol, "size": 11, "color": charts.COLOURS[style]}
        labels: charts.Spec = {"mode": "markers+text", "text": list(names), "textposition": "top center"}
        traces.append(charts.line(noun, x, y, style, marker=marker, **labels))
    ring = {"symbol": "circle-open", "size": 24, "color": charts.COLOURS[2], "line": {"width": 2}}
    x, y = now.moved[:, None].tolist()
    traces.append(charts.line("Just moved", x, y, mode="markers", marker=ring))
    distance = sum(np.linalg.norm(side[-1] - side[-2]) for side in sides)
    finding = f"The vector of {now.name} moved by {distance:.3f}. The lines are the paths so far."
    reach = 1.25 * max(1, *(abs(side).max() for side in sides))
    x_axis, y_axis = (charts.axis(name, range=[-reach, reach], zeroline=True) for name in "xy")
    charts.show("vectors", traces, finding, x_axis, y_axis | {"scaleanchor": "x"}, 320)
