"""The page on xCLiMF, from the top: one update worked out, where its gradient comes from, and a picture of its flaw."""

import streamlit as st

from pages.kit import charts, controls, live, prose
from pages.kit.charts import Chart
from pages.kit.lesson import runner
from pages.kit.lesson.given_data import GivenData
from pages.kit.session import visit
from pages.topics.xclimf import one_update
from pages.topics.xclimf.page import Update
from recsys_core.recommenders.xclimf import flaw
from recsys_core.recommenders.xclimf.derivation import gradient_lines
from recsys_core.recommenders.xclimf.walkthrough import OBJECTIVE

EVERY_TENTH = slice(None, None, 10)  # values[EVERY_TENTH] is values[::10], which is enough for a smooth curve


def draw() -> None:
    runner.show(one_update.LESSON, GivenData("update", None, Update, exported_field="ratings"))
    prose.show("walk")

    st.header("From ERR to a gradient", anchor=False)
    prose.show("smoothing")
    if visit.is_presenting():  # otherwise the prose has it
        st.latex(OBJECTIVE, width="content")
    prose.show("gradient")
    for line in gradient_lines():
        st.latex(line, width="content")
    prose.show("update")

    st.header("The flaw", anchor=False)
    prose.show("flaw")
    live.show("flaw", _draw_flaw)


def _draw_flaw() -> None:
    """Draw each objective for a user with two items, against the gap between the two items' scores."""
    with st.container(horizontal=True, gap="medium"):
        controls.show(Update, "first", "second", "mean", sliders=True)
    state = visit.state(Update)
    objectives = {"The original objective": flaw.original, "The repaired objective (our variant)": flaw.repaired}
    for column, (title, objective) in zip(st.columns(2, gap="medium"), objectives.items()):
        landscape = objective(state.first, state.second, state.mean)
        with column:
            st.markdown(f"**{title}**")
            charts.show(_chart(title, landscape, lead_in_stars=state.first - state.second))


def _chart(key: str, landscape: flaw.Landscape, lead_in_stars: float) -> Chart:
    """Return the objective and each of its terms against the gap in scores, with a star at the objective's peak.

    `lead_in_stars` is the first item's rating less the second's. flaw.GAPS are the gaps that were tried, from -6 to 6.
    """
    gaps = flaw.GAPS[EVERY_TENTH].round(2).tolist()
    traces = []
    for style, (name, values) in enumerate({"Sum": landscape.total, **landscape.terms}.items()):
        traces.append(charts.line(name, gaps, values[EVERY_TENTH].round(4).tolist(), style))
    star = {"symbol": "star", "size": 14, "color": charts.COLOURS[0]}
    best_gap = landscape.best_gap
    traces.append(charts.line("Peak", [best_gap], [float(landscape.total.max())], mode="markers", marker=star))

    where = f"{best_gap:+.2f}"
    if abs(best_gap) == flaw.GAPS[-1]:  # the peak is at the edge of the chart
        where += " or beyond"
    finding = f"The sum peaks at a gap of {where}: {_order(best_gap, lead_in_stars)}."
    x_axis = charts.axis("First item's score − second item's score", zeroline=True)
    return Chart(key, traces, finding, x_axis, "Objective", height=320)


def _order(gap_in_scores: float, lead_in_stars: float) -> str:
    """Return words on whether the item with more stars gets the higher score."""
    if lead_in_stars == 0:
        return "with equal ratings, either order is right"
    if gap_in_scores == 0:
        return "no preference"
    have_same_sign = gap_in_scores * lead_in_stars > 0
    return "the right order" if have_same_sign else "the wrong order"
