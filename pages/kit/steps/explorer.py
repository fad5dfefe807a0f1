"""From a mean down to one user: how a metric is spread, and any user's list worked out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from pages.kit import charts, text
from pages.kit.steps import calculation
from recsys_core.arrays import Floats
from recsys_core.metrics.base import Metric, Needs
from recsys_core.worked import Worked, result

LISTED = 1_000


def choose(label: str, metrics: Mapping[str, Metric], key: str) -> Metric:
    """It starts on NDCG, where that is defined."""
    offered = sorted(metrics, key=lambda each: (each != "ndcg", metrics[each].needs.value))
    return metrics[st.selectbox(label, offered, format_func=lambda each: metrics[each].label, key=key, width=300)]


def explore(metric: Metric, users: Sequence[str], values: Floats, work: Callable[[int], Worked[Any]], key: str) -> None:
    """`work` gives the worked calculation of the user at an index."""
    worst_first = np.argsort(-values if metric.lower_is_better else values, kind="stable")
    typical, worst_first = int(worst_first[np.count_nonzero(~np.isnan(values)) // 2]), worst_first[:LISTED]
    grid, menu = f"users-{key}-{metric.key}", f"user-{key}"

    def clicked() -> None:
        for row, _ in st.session_state[grid].selection.cells:
            user = int(worst_first[row])
            st.session_state[menu] = user if len(users) <= text.MOST_OPTIONS else users[user]

    left, right = st.columns([4, 8], gap="medium")
    with left:
        chosen = text.pick("User", users, menu, typical)
        st.caption("Or click a user. The worst come first.")
        frame = pd.DataFrame({"User": [users[i] for i in worst_first], metric.label: map(result, values[worst_first])})
        choosing: dict[str, Any] = {"key": grid, "on_select": clicked, "selection_mode": "single-cell"}
        st.dataframe(frame, height=250, hide_index=True, alt="Users, worst first", **choosing)
        _spread(metric, values[~np.isnan(values)])
    with right:
        calculation.read_only(work(chosen), "user")


def _spread(metric: Metric, values: Floats) -> None:
    if len(values):
        span = min(values.min(), 0), max(values.max(), 1e-9 if metric.needs is Needs.RATINGS else 1)
        counts, edges = np.histogram(values, 10, span)
        bars = charts.bars("Users", ((edges[1:] + edges[:-1]) / 2).tolist(), counts.tolist())
        finding = f"The median user scores {result(float(np.median(values)))}, and {np.mean(values == 0):.0%} score 0."
        charts.show("spread", [bars], finding, metric.label, "Users", 220, bargap=0.05)
