"""The two things that the lecturer's projector and the students' phones both show: a question, and models' scores."""

from collections.abc import Mapping

import streamlit as st

from pages.kit import text
from recsys_core.practice import typeset
from recsys_core.worked import result


def show_question(caption: str, task: str) -> None:
    """Draw the task. Above it stands the `caption`, which is the lecturer's own question, if there is one."""
    markdown = typeset.task(task, text.safe)
    if caption:
        markdown = f"**{text.safe(caption)}**\n\n{markdown}"
    st.markdown(markdown)


def show_scores(scores: Mapping[str, tuple[float | None, float]], table_name: str) -> None:
    """Draw a table from each model's (MAE, NDCG). A model that predicts no ratings has None for its MAE."""
    maes = []
    ndcgs = []
    for mae, ndcg in scores.values():
        maes.append("" if mae is None else result(mae))
        ndcgs.append(result(ndcg))
    columns = {"Model": list(scores), "MAE (lower is better)": maes, "NDCG (higher is better)": ndcgs}
    text.table(columns, table_name, css_class="whole")
