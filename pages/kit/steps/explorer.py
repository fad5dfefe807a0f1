"""From a mean down to one user: how a metric is spread, and any user's list worked out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import streamlit as st

from pages.kit import charts, text
from pages.kit.board import mount, parts
from pages.kit.steps import calculation, presenter
from recsys_core.arrays import Floats
from recsys_core.metrics.base import Metric, Needs, RankedList
from recsys_core.practice.offers import Offer
from recsys_core.practice.on_metrics.questions import question_on_lists
from recsys_core.worked import Worked, result

LISTED = 1_000


def choose(label: str, metrics: Mapping[str, Metric], key: str) -> Metric:
    """It starts on NDCG, where that is defined, and outlasts a turn of the page."""
    offered = sorted(metrics, key=lambda each: (each != "ndcg", metrics[each].needs.value))
    chosen = st.selectbox(
        label, offered, format_func=lambda each: metrics[each].label, key=key, width=300, persist_state="session"
    )
    return metrics[chosen]


def explore(
    metric: Metric, users: Sequence[str], values: Floats, lists: Callable[[int], RankedList | Worked[Any]], key: str
) -> int:
    """`lists` gives the list of the user at an index, or their calculation. Returns the user who is shown."""
    worst_first = np.argsort(-values if metric.lower_is_better else values, kind="stable")
    typical, worst_first = int(worst_first[np.count_nonzero(~np.isnan(values)) // 2]), worst_first[:LISTED]
    menu, listed = f"user-{key}", worst_first.tolist()

    def clicked(place: int) -> None:
        st.session_state[menu] = listed[place] if len(users) <= text.MOST_OPTIONS else users[listed[place]]

    left, right = st.columns([4, 8], gap="medium")
    with left:
        chosen = text.pick("User", users, menu, typical)
    is_shown = True
    with right, text.refusals():
        is_shown = _work_out(metric, lists(chosen))
    with left:
        st.caption("Or click a user. The worst come first.")
        scores = [result(value) if is_shown else "?" for value in values[worst_first]]
        columns = {"User": [users[i] for i in listed], metric.label: scores}
        place = listed.index(chosen) if chosen in listed else -1
        mount.show("users", [parts.choices("users", "Users, worst first", columns, place, clicked)])
        if is_shown:
            _spread(metric, values[~np.isnan(values)])
    return chosen


def _work_out(metric: Metric, given: RankedList | Worked[Any]) -> bool:
    """Show one user's calculation, and return whether its result is shown. A room can be asked only about a list."""
    if isinstance(given, Worked):
        return calculation.read_only(given, "user")
    worked = metric.work(given)
    ask = presenter.ask_button(lambda: Offer(question_on_lists(metric, {"": given}, [worked])), "user")
    return calculation.read_only(worked, "user", ask)


def _spread(metric: Metric, values: Floats) -> None:
    if len(values):
        span = min(values.min(), 0), max(values.max(), 1e-9 if metric.needs is Needs.RATINGS else 1)
        counts, edges = np.histogram(values, 10, span)
        bars = charts.bars("Users", ((edges[1:] + edges[:-1]) / 2).tolist(), counts.tolist())
        finding = f"The median user scores {result(float(np.median(values)))}, and {np.mean(values == 0):.0%} score 0."
        charts.show(charts.Chart("spread", [bars], finding, metric.label, "Users", 220, {"bargap": 0.05}))
