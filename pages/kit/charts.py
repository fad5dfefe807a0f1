"""Plotly charts. Series differ in shape as well as colour, and each chart states its finding."""

import html
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from pages.kit import text
from pages.kit.session import visit

Spec = dict[str, Any]
Axis = Spec | str  # or just its title

# Told apart by colour-blind readers, and visible on both the light and the dark background.
COLOURS = ("#2f7fe0", "#d9730d", "#139e78", "#b967a6", "#8792a2")
GREY = COLOURS[-1]
DASHES = ("solid", "dash", "dashdot", "longdash", "dot")
HATCHES = ("", "/", ".", "x", "-")


def bars(name: str, x: Iterable[Any], y: Iterable[Any], style: int = 0, **more: Any) -> Spec:
    marker = {"color": COLOURS[style], "pattern": {"shape": HATCHES[style], "solidity": 0.25}}
    return {"type": "bar", "name": name, "x": list(x), "y": list(y), "marker": marker, **more}


def line(name: str, x: Iterable[float], y: Iterable[float], style: int = 0, **more: Any) -> Spec:
    stroke = {"color": COLOURS[style], "dash": DASHES[style], "width": 2.5}
    return {"type": "scatter", "mode": "lines", "name": name, "x": list(x), "y": list(y), "line": stroke, **more}


def axis(title: str, **more: Any) -> Spec:
    return {"title": {"text": title}, **more}


def labelled_axis(title: str, labels: Sequence[str]) -> Spec:
    """Positions 1, 2, ... carry the labels, so that two rows with one label stay two bars."""
    if len(labels) > 15:
        return axis(title)
    return axis(title, tickvals=list(places(labels)), ticktext=list(map(literal, labels)))


def literal(label: str) -> str:
    """A user's label, in at most two short lines, of which plotly makes no markup."""
    return html.escape(textwrap.fill(label, 14, max_lines=2, placeholder="…"), quote=False).replace("\n", "<br>")


def places(values: Sequence[object]) -> range:
    return range(1, len(values) + 1)


def rank_axis(ranks: Sequence[int]) -> Spec:
    return axis("Rank", dtick=max(1, len(ranks) // 10), tick0=0)


def show(key: str, traces: list[Spec], finding: str, x: Axis, y: Axis, height: int = 290, **layout: Any) -> None:
    size = 18 if visit.current().presenting else 13
    font = {"font": {"size": size}}
    for name, given in (("xaxis", x), ("yaxis", y)):
        each = axis(given) if isinstance(given, str) else given
        layout[name] = each | {"tickfont": font["font"], "title": each["title"] | font | {"standoff": 6}}
    layout = {
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10, "pad": 3},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0, **font},
        "dragmode": False,  # so that a finger scrolls the page
        "template": {"layout": {}},  # the browser fills it from the theme. The default one is slow to copy
        **layout,
    }
    # Validation would cost several times the rest of an edit.
    figure = go.Figure({"data": traces, "layout": layout}, _validate=False)
    st.plotly_chart(figure, key=f"chart-{key}", height=height, config={"displayModeBar": False}, alt=finding or key)
    if finding:
        text.caption(finding)
