"""Plotly charts. Series differ in shape as well as in colour, and each chart states its finding in a sentence.

chart = Chart("errors", [bars("Error", [1, 2], [0.5, 1])], "The second error is twice the first.", "Row", "Error")
show(chart)
"""

import html
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from pages.kit import text
from pages.kit.session import visit

Spec = dict[str, Any]  # a trace or an axis, with plotly's own keys

# One of each for a series, by its `style`. Colour-blind readers can tell them apart, on light and on dark.
COLOURS = ("#2f7fe0", "#d9730d", "#139e78", "#b967a6", "#8792a2")
DASHES = ("solid", "dash", "dashdot", "longdash", "dot")
HATCHES = ("", "/", ".", "x", "-")
GREY = COLOURS[-1]

MOST_LABELS = 15  # along an axis
FONT_SIZE = 13
PRESENTER_FONT_SIZE = 18


@dataclass(frozen=True)
class Chart:
    key: str  # no other chart on its page has this key
    traces: Sequence[Spec]
    finding: str  # what it shows. This stands beneath it, and is read out by a screen reader
    x: Spec | str  # an axis, or only its title
    y: Spec | str
    height: int = 290
    layout: Mapping[str, Any] = field(default_factory=dict)  # any further keys of plotly's layout


def bars(name: str, x: Iterable[Any], y: Iterable[Any], style: int = 0, **more: Any) -> Spec:
    marker = {"color": COLOURS[style], "pattern": {"shape": HATCHES[style], "solidity": 0.25}}
    return {"type": "bar", "name": name, "x": list(x), "y": list(y), "marker": marker, **more}


def line(name: str, x: Iterable[float], y: Iterable[float], style: int = 0, **more: Any) -> Spec:
    stroke = {"color": COLOURS[style], "dash": DASHES[style], "width": 2.5}
    return {"type": "scatter", "mode": "lines", "name": name, "x": list(x), "y": list(y), "line": stroke, **more}


def axis(title: str, **more: Any) -> Spec:
    return {"title": {"text": title}, **more}


def labelled_axis(title: str, labels: Sequence[str]) -> Spec:
    """Return an axis whose places 1, 2, ... carry the labels. So two rows with one label stay two bars."""
    if len(labels) > MOST_LABELS:
        return axis(title)
    return axis(title, tickvals=list(places(labels)), ticktext=[literal(label) for label in labels])


def literal(label: str) -> str:
    """Return a reader's label in at most two short lines, escaped so that plotly makes no markup of it."""
    wrapped = textwrap.fill(label, width=14, max_lines=2, placeholder="…")
    return html.escape(wrapped, quote=False).replace("\n", "<br>")


def places(values: Sequence[object]) -> range:
    """Return 1, 2, ... with one number for each value."""
    return range(1, len(values) + 1)


def show(chart: Chart) -> None:
    """Draw a chart, with its finding beneath it."""
    font = {"size": PRESENTER_FONT_SIZE if visit.is_presenting() else FONT_SIZE}
    layout = {
        "height": chart.height,
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10, "pad": 3},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0, "font": font},
        "dragmode": False,  # so that a finger scrolls the page
        "template": {"layout": {}},  # the browser fills it from the theme. The default one is slow to copy
        "xaxis": _with_font(chart.x, font),
        "yaxis": _with_font(chart.y, font),
        **chart.layout,
    }
    # Validation would cost several times the rest of an edit.
    figure = go.Figure({"data": list(chart.traces), "layout": layout}, _validate=False)
    st.plotly_chart(
        figure,
        key=f"chart-{chart.key}",
        height=chart.height,
        config={"displayModeBar": False},
        alt=chart.finding or chart.key,
    )
    if chart.finding:
        text.caption(chart.finding)


def _with_font(given: Spec | str, font: Spec) -> Spec:
    spec = axis(given) if isinstance(given, str) else given
    return spec | {"tickfont": font, "title": spec["title"] | {"font": font, "standoff": 6}}
