"""xCLiMF's gradient, one update at a time on a matrix that the reader edits, and a picture of its flaw."""

import numpy as np
import streamlit as st

from pages.kit import calculation, charts, controls, editor, live, prose, text, visit
from pages.topics.xclimf.page import ITEMS, USERS, Update
from recsys_core import InputError
from recsys_core.recommenders.xclimf import flaw
from recsys_core.recommenders.xclimf.derivation import gradient_lines
from recsys_core.recommenders.xclimf.walkthrough import OBJECTIVE, Walk, walk
from recsys_core.worked import result


def _work() -> None:
    st.header("One update at a time", anchor=False)
    prose.show("walk")
    _walkthrough()
    st.header("The flaw", anchor=False)
    prose.show("flaw")
    _flaw()


def draw() -> None:
    st.header("From ERR to a gradient", anchor=False)
    prose.show("smoothing")
    if visit.current().presenting:  # otherwise the prose has it
        st.latex(OBJECTIVE, width="content")
    prose.show("gradient")
    for line in gradient_lines():
        st.latex(line, width="content")
    prose.show("update")
    live.part(_work)


def _walkthrough() -> None:
    state = visit.state(Update)
    left, right = st.columns([5, 7], gap="medium")
    with left, st.container(gap="xsmall"):
        editor.table(Update, "ratings", "Ratings: an empty cell is not rated")
        below_table = st.container()
        controls.row(Update, "learning_rate", "regularization")
        with st.expander("Starting vectors"):
            editor.table(Update, "user_factors", "The users' starting vectors")
            editor.table(Update, "item_factors", "The items' starting vectors")
        controls.under_table(Update, Update.model_fields)
    with right, st.container(border=True, gap="xsmall"):
        _stepper(state.step)
        try:
            tables = state.ratings, state.user_factors, state.item_factors
            worked = walk(*tables, state.learning_rate, state.regularization, state.step)
        except InputError as problem:
            with below_table:
                text.error(problem)
            return
        now = worked.parts
        epoch, place = divmod(state.step - 1, now.per_epoch)
        st.markdown(f"**Epoch {epoch + 1}, update {place + 1} of {now.per_epoch}: the vector of {now.name} moves.**")
        count = calculation.unfolded(worked.steps, "update")
        calculation.steps(worked.steps[:count], "update")
        if count == len(worked.steps):
            st.caption(f"The loss goes from {result(now.loss_before)} to {result(worked.value)}.")
    if count == len(worked.steps):
        with below_table:
            _vectors(now)
        with right:
            calculation.take_away(state.as_text("ratings"), worked, "update")


def _stepper(step: int) -> None:
    first, last = Update.about("step").low, Update.about("step").high

    def go(by: int) -> None:
        visit.edit(Update, step=min(max(visit.state(Update).step + by, first), last))

    with text.row():
        st.button("Back", on_click=go, args=(-1,), disabled=step == first, icon=":material/arrow_back:")
        onward = ":material/arrow_forward:"
        st.button("Next update", type="primary", on_click=go, args=(1,), disabled=step == last, icon=onward)
        st.button("Ten more", on_click=go, args=(10,), disabled=step == last)
        st.button("Start again", on_click=go, args=(-step,), disabled=step == first)


def _vectors(now: Walk) -> None:
    sides, traces = [np.array(side) for side in zip(*now.path)], []  # each: update, vector, coordinate
    for style, (noun, names, symbol) in enumerate((("Users", USERS, "circle"), ("Items", ITEMS, "square"))):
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


def _flaw() -> None:
    with st.container(horizontal=True, gap="medium"):
        controls.show(Update, "first", "second", "mean", sliders=True)
    state = visit.state(Update)
    views = {"The original objective": flaw.original, "The repaired objective (our variant)": flaw.repaired}
    for column, (title, objective) in zip(st.columns(2, gap="medium"), views.items()):
        with column:
            st.markdown(f"**{title}**")
            _plot(title, objective(state.first, state.second, state.mean), state.first - state.second)


def _plot(key: str, landscape: flaw.Landscape, lead: float) -> None:
    gap, curves = landscape.best_gap, {"Sum": landscape.total, **landscape.terms}
    gaps = flaw.GAPS[::10].round(2).tolist()
    traces = [
        charts.line(name, gaps, y[::10].round(4).tolist(), style) for style, (name, y) in enumerate(curves.items())
    ]
    star = {"symbol": "star", "size": 14, "color": charts.COLOURS[0]}
    traces.append(charts.line("Peak", [gap], [float(landscape.total.max())], mode="markers", marker=star))
    verdict = "the right order" if gap * lead > 0 else "the wrong order" if gap * lead < 0 else "no preference"
    if not lead:
        verdict = "with equal ratings, either order is right"
    where = f"{gap:+.2f}" + (" or beyond" if abs(gap) == flaw.GAPS[-1] else "")
    x = charts.axis("First item's score − second item's score", zeroline=True)
    charts.show(key, traces, f"The sum peaks at a gap of {where}: {verdict}.", x, "Objective", 320)
