"""The two-item picture of where the original objective goes wrong, beside the repaired one."""

import streamlit as st

from pages.components import charts, state
from pages.components.controls import Controls
from recsys_core.xclimf import flaw


def show() -> None:
    controls = Controls("update")
    with st.container(horizontal=True, gap="medium"):
        controls.slider("first", "Stars for the first item", 0.5)
        controls.slider("second", "Stars for the second item", 0.5)
        controls.slider("mean", "Their mean score", 0.5)
    first, second, mean = (state.example("update")[name] for name in ("first", "second", "mean"))
    views = {"The original objective": flaw.original, "The repaired objective (our variant)": flaw.repaired}
    for column, (title, objective) in zip(st.columns(2, gap="medium"), views.items()):
        with column:
            st.markdown(f"**{title}**")
            _plot(title, objective(first, second, mean), first - second)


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
    charts.show(key, traces, f"The sum peaks at a gap of {where}: {verdict}.", x, charts.axis("Objective"), 320)
