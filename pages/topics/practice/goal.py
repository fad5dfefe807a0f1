"""The last part of Practice. A student edits a table of ratings until its metrics meet a goal, such as RMSE = MAE."""

from dataclasses import dataclass
from functools import partial
from math import isclose
from typing import Annotated

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.board import mount, parts
from pages.kit.board.part import Part
from pages.kit.session import visit
from pages.kit.state import Cells, Columns, choice, default
from pages.kit.table import cells, editor, rated
from pages.kit.table.rated import Rated
from recsys_core import InputError
from recsys_core.practice.marking import FLOAT_ERROR
from recsys_core.worked import column, result

FEWEST_ROWS = 4
TWICE_WITHIN = 0.005  # the fraction by which RMSE may miss twice the MAE
LARGE_MAE = 2
LOW_AP = 0.7

GOALS = {  # do not rename the keys, since saved links hold them
    "twice": "Make the RMSE twice the MAE, with both above 0",
    "equal": "Make the RMSE equal to the MAE, with both above 0",
    "blind": f"Get an NDCG of 1 with an MAE of {LARGE_MAE} or more",
    "split": f"Get a reciprocal rank of 1 with an AP below {LOW_AP}",
}
GOALS_ON_ORDER = ("blind", "split")  # for these, the table is shown with the highest prediction first


@dataclass(frozen=True)
class GoalProgress:
    values: dict[str, float]  # the two metrics that the goal is about, by name
    is_met: bool


class Goal(Rated):
    """The goal that the student has chosen, and their table."""

    kind = "goal"
    goal: str = choice("Goal", "twice", GOALS)
    # Four items, with their predictions and then their actual ratings.
    table: Annotated[Cells, Columns(("Item",))] = cells.numbered("Item", (4, 2, 3, 5), (3, 4, 3, 4))

    def progress(self) -> GoalProgress:
        """Return how the table stands against the goal, or raise InputError if the table cannot be scored."""
        if len(self.rows()) < FEWEST_ROWS:
            raise InputError(f"A goal needs at least {FEWEST_ROWS} complete rows. Add more rows, or press Reset.")
        mae = self.work("mae").value
        rmse = self.work("rmse").value
        if self.goal == "twice":
            is_twice = isclose(rmse, 2 * mae, rel_tol=TWICE_WITHIN)
            return GoalProgress({"RMSE": rmse, "MAE": mae}, is_met=mae > 0 and is_twice)
        if self.goal == "equal":
            return GoalProgress({"RMSE": rmse, "MAE": mae}, is_met=mae > 0 and isclose(rmse, mae))
        if self.goal == "blind":
            ndcg = self.work("ndcg").value
            return GoalProgress({"NDCG": ndcg, "MAE": mae}, is_met=isclose(ndcg, 1) and mae >= LARGE_MAE)
        # The goal is "split".
        reciprocal_rank = self.work("mrr").value
        average_precision = self.work("map").value
        # An AP of exactly 0.7 may be computed as 0.69999..., which must not count as below 0.7.
        is_met = isclose(reciprocal_rank, 1) and average_precision < LOW_AP - FLOAT_ERROR
        return GoalProgress({"RR": reciprocal_rank, "AP": average_precision}, is_met)


def show() -> None:
    """Draw the table on the left, and the goal with its two metrics on the right."""
    st.header("Reach a goal", anchor=False)
    prose.show("goals")
    state = visit.state(Goal)
    try:
        progress = state.progress()
        notes = parts.notes(state.notes())
    except InputError as problem:
        progress = None
        notes = parts.notes((), str(problem))

    left, right = st.columns([3, 2], gap="medium")
    with left:
        reset = partial(visit.edit, Goal, table=default(Goal).table)
        tools = parts.tools({(Goal, "table")}, reset)
        mount.show("goal", [_table(state, can_be_scored=progress is not None), notes, tools])
    with right:
        controls.show(Goal, "goal")
        if progress:
            _show_progress(progress)


def _table(state: Goal, can_be_scored: bool) -> Part:
    """Return the table to edit. A row shows its rank if the goal is about the order, or else its absolute error."""
    table_editor = editor.of_field(Goal, "table", "Item")
    if state.goal in GOALS_ON_ORDER:
        return rated.ranked_part(state, table_editor)
    absolute_errors = []
    if can_be_scored:
        absolute_errors = column(state.work("mae").intermediates.sizes)
    return rated.part(state, table_editor, "Absolute error", absolute_errors)


def _show_progress(progress: GoalProgress) -> None:
    text.figures({name: result(value) for name, value in progress.values.items()})
    if progress.is_met:
        st.success("You have reached the goal.")
    else:
        st.info("The goal is not reached yet. Change a predicted or an actual rating.")
