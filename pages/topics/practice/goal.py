"""Goals to reach by editing a table."""

from math import isclose
from typing import Annotated

import streamlit as st

from pages.kit import Cells, Table, choice, controls, editor, prose, rows, text, visit
from recsys_core import InputError
from recsys_core.worked import result

FEWEST_ROWS = 4
WORDS = {
    "twice": "Make RMSE twice the MAE, with both above 0",
    "equal": "Make RMSE equal the MAE, with both above 0",
    "blind": "Get an NDCG of 1 with an MAE of 2 or more",
    "split": "Get an RR of 1 with an AP below 0.7",
}


class Goal(rows.Scored):
    kind = "goal"
    goal: str = choice("Goal", "twice", WORDS)
    table: Annotated[Cells, Table(("Item",))] = rows.numbered("Item", (4, 2, 3, 5), (3, 4, 3, 4))

    def attempt(self) -> tuple[dict[str, float], bool]:
        """The values to watch, and whether they meet the goal."""
        if len(self.lists("table")[0][None]) < FEWEST_ROWS:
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
    left, right = st.columns([2, 3], gap="medium")
    with left, st.container(gap="xsmall"):
        editor.table(Goal, "table", "The table to edit")
        controls.under_table(Goal, ["table"])
    with right, text.refusals():
        controls.show(Goal, "goal")
        values, is_met = visit.state(Goal).attempt()
        text.figures({name: result(value) for name, value in values.items()})
        (st.success if is_met else st.info)("Goal reached." if is_met else "Not there yet.")
        text.notes(visit.state(Goal).lists("table")[1])
