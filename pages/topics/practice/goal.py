"""Goals to reach by editing a table."""

from functools import partial
from math import isclose
from typing import Annotated

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.board import mount, parts
from pages.kit.session import visit
from pages.kit.state import Cells, Columns, choice, default
from pages.kit.table import cells, editor, rated
from pages.kit.table.rated import Rated
from recsys_core import InputError
from recsys_core.worked import plain, result

FEWEST_ROWS = 4
WORDS = {
    "twice": "Make RMSE twice the MAE, with both above 0",
    "equal": "Make RMSE equal the MAE, with both above 0",
    "blind": "Get an NDCG of 1 with an MAE of 2 or more",
    "split": "Get an RR of 1 with an AP below 0.7",
}


class Goal(Rated):
    kind = "goal"
    goal: str = choice("Goal", "twice", WORDS)
    table: Annotated[Cells, Columns(("Item",))] = cells.numbered("Item", (4, 2, 3, 5), (3, 4, 3, 4))

    def attempt(self) -> tuple[dict[str, float], bool]:
        """The values to watch, and whether they meet the goal."""
        if len(self.rows()) < FEWEST_ROWS:
            raise InputError(f"A goal needs at least {FEWEST_ROWS} complete rows. Add some, or press Reset.")
        mae, rmse, ndcg, rr, ap = (self.work(metric).value for metric in ("mae", "rmse", "ndcg", "mrr", "map"))
        return {
            "twice": ({"RMSE": rmse, "MAE": mae}, mae > 0 and isclose(rmse, 2 * mae, rel_tol=0.005)),
            "equal": ({"RMSE": rmse, "MAE": mae}, mae > 0 and isclose(rmse, mae)),
            "blind": ({"NDCG": ndcg, "MAE": mae}, isclose(ndcg, 1) and mae >= 2),
            "split": ({"RR": rr, "AP": ap}, isclose(rr, 1) and ap < 0.7 - 1e-9),
        }[self.goal]


def show() -> None:
    prose.show("goals")
    state, is_met, problem = visit.state(Goal), False, ""
    values: dict[str, float] = {}
    try:
        values, is_met = state.attempt()
    except InputError as error:
        problem = str(error)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        gaps = [] if problem else list(map(plain, state.work("mae").intermediates.sizes))
        tools = parts.tools({(Goal, "table")}, partial(visit.edit, Goal, table=default(Goal).table))
        edits = editor.of_field(Goal, "table", "Item")
        table = (
            rated.ranked_part(state, edits)
            if state.goal in ("blind", "split")
            else rated.part(state, edits, "Gap", gaps)
        )
        mount.show("goal", [table, parts.notes(() if problem else state.notes(), problem), tools])
    with right:
        controls.show(Goal, "goal")
        if values:
            text.figures({name: result(value) for name, value in values.items()})
            (st.success if is_met else st.info)("Goal reached." if is_met else "Not there yet.")
