"""Looking behind the mean of a metric: the users from worst to best, a histogram, and one user's score calculated.

The pages Compare and Your data both end with this.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import streamlit as st

from pages.kit import charts, text
from pages.kit.board import mount, parts
from pages.kit.session import selection
from pages.kit.steps import calculation, presenter
from recsys_core.arrays import Floats
from recsys_core.metrics.base import Metric, Needs, RankedList
from recsys_core.practice.offers import Offer
from recsys_core.practice.on_metrics.questions import question_on_lists
from recsys_core.worked import Worked, percent, result

MOST_LISTED = 1_000  # users in the table
HISTOGRAM_BARS = 10
NO_LINE = -1  # marks no line of the table as chosen


def choose(label: str, metrics: Mapping[str, Metric], key: str) -> Metric:
    """Show a menu of the metrics, and return the chosen one. NDCG comes first, if it is among them."""
    # Metrics that look at the same thing, such as the top of each list, stand together.
    offered = sorted(metrics, key=lambda metric_key: metrics[metric_key].needs.value)
    if "ndcg" in offered:
        offered.remove("ndcg")
        offered.insert(0, "ndcg")
    selection.restore(key, offered)
    chosen = st.selectbox(
        label,
        offered,
        format_func=lambda metric_key: metrics[metric_key].label,
        key=key,
        on_change=selection.store,
        args=(key,),
        width=text.MENU_WIDTH,
        persist_state="session",
    )
    return metrics[chosen]


def explore(
    metric: Metric, users: Sequence[str], values: Floats, lists: Callable[[int], RankedList | Worked[Any]], key: str
) -> int:
    """Let the reader choose a user, and work out that user's score. Return the user's index.

    `values` has each user's score, or NaN if it is undefined. `lists` takes a user's index, and returns their ranked
    list or their finished calculation. The choice is remembered under `key`, which must change when the users do.
    """
    defined_values = values[~np.isnan(values)]
    goodness = -values if metric.lower_is_better else values
    worst_first = np.argsort(goodness, kind="stable").tolist()  # NaN sorts last
    median_user = worst_first[len(defined_values) // 2]
    listed = worst_first[:MOST_LISTED]
    menu_key = f"user-{key}"

    def choose_line(line: int) -> None:
        selection.choose(menu_key, users[listed[line]])

    left, right = st.columns([4, 8], gap="medium")
    with left:
        chosen = text.pick("User", users, menu_key, start=median_user)

    # While a presenter holds back this user's result, the table and the histogram must not give it away.
    is_result_shown = True  # it stays so if the calculation is refused, and an error is shown in its place
    with right, text.refusals():
        is_result_shown = _work_out(metric, lists(chosen))

    with left:
        st.caption("You can also click a user in this table. The users with the worst results come first.")
        scores = [result(value) if is_result_shown else "?" for value in values[listed]]
        columns = {"User": [users[user] for user in listed], metric.label: scores}
        chosen_line = listed.index(chosen) if chosen in listed else NO_LINE
        mount.show("users", [parts.choices("users", "Users, worst first", columns, chosen_line, choose_line)])
        if is_result_shown and len(defined_values) > 0:
            _show_histogram(metric, defined_values)
    return chosen


def _work_out(metric: Metric, given: RankedList | Worked[Any]) -> bool:
    """Show one user's calculation, and return whether its result is shown. A room can be asked only about a list."""
    if isinstance(given, Worked):
        return calculation.read_only(given, "user")
    worked = metric.work(given)
    lists = {"": given}  # questions take lists by their names, and a single list needs none
    ask = presenter.ask_button(lambda: Offer(question_on_lists(metric, lists, [worked])), place="user")
    return calculation.read_only(worked, "user", ask)


def _show_histogram(metric: Metric, values: Floats) -> None:
    """Show how the users' scores are spread."""
    # A ranking metric's axis runs from 0 to at least 1. An error has no usual top, but its axis needs some width.
    least_top = 1e-9 if metric.needs is Needs.RATINGS else 1
    low = min(values.min(), 0)
    high = max(values.max(), least_top)
    counts, edges = np.histogram(values, HISTOGRAM_BARS, (low, high))
    centres = (edges[1:] + edges[:-1]) / 2
    bars = charts.bars("Users", centres.tolist(), counts.tolist())

    median = float(np.median(values))
    zeros = percent(float(np.mean(values == 0)))
    finding = f"The median over the users is {result(median)}. The value is 0 for {zeros} of the users."
    charts.show(charts.Chart("spread", [bars], finding, x=metric.label, y="Users", height=220, layout={"bargap": 0.05}))
