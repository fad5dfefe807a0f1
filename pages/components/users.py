"""From a mean down to one user: how a metric is spread, and any user's list worked out."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import streamlit as st

from pages.components import calculation, charts, text
from recsys_core.arrays import Floats
from recsys_core.worked import ERROR_METRICS
from recsys_core.worked.printing import result
from recsys_core.worked.steps import Worked

LABELS = {
    "ndcg": "NDCG",
    "mrr": "MRR",
    "err": "ERR",
    "precision": "Precision",
    "recall": "Recall",
    "map": "MAP",
    "mae": "MAE",
    "rmse": "RMSE",
}
LISTED = 1_000


def name(metric: str, k: int | None) -> str:
    return LABELS[metric] + (f"@{k}" if k and metric not in ERROR_METRICS else "")


def explore(metric: str, users: Sequence[str], values: Floats, work: Callable[[int], Worked], key: str) -> None:
    """`work` gives the worked calculation of the user at an index."""
    is_error = metric in ERROR_METRICS
    worst_first = np.argsort(-values if is_error else values, kind="stable")
    typical, worst_first = int(worst_first[np.count_nonzero(~np.isnan(values)) // 2]), worst_first[:LISTED]
    grid, menu = f"users-{key}-{metric}", f"user-{key}"

    def clicked() -> None:
        for row, _ in st.session_state[grid].selection.cells:
            user = int(worst_first[row])
            st.session_state[menu] = user if len(users) <= text.MOST_OPTIONS else users[user]

    left, right = st.columns([4, 8], gap="medium")
    with left:
        chosen = text.pick("User", users, menu, typical)
        st.caption("Or click a user. The worst come first.")
        frame = pd.DataFrame(
            {"User": [users[i] for i in worst_first], LABELS[metric]: map(result, values[worst_first])}
        )
        st.dataframe(
            frame,
            height=250,
            hide_index=True,
            key=grid,
            on_select=clicked,
            selection_mode="single-cell",
            alt="Users, worst first",
        )
        _spread(LABELS[metric], values[~np.isnan(values)], is_error)
    with right:
        calculation.read_only(work(chosen), "user")


def _spread(label: str, values: Floats, is_error: bool) -> None:
    if len(values):
        counts, edges = np.histogram(values, 10, (0, max(values.max(), 1e-9) if is_error else 1))
        bars = charts.bars("Users", ((edges[1:] + edges[:-1]) / 2).tolist(), counts.tolist())
        finding = f"The median user scores {result(float(np.median(values)))}, and {np.mean(values == 0):.0%} score 0."
        charts.show("spread", [bars], finding, charts.axis(label), charts.axis("Users"), 220, bargap=0.05)
