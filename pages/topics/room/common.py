"""What several screens of a live room show: the way to the students' page, a question, and the models' scores."""

from collections.abc import Mapping

import streamlit as st

from pages.kit import text
from recsys_core.practice import typeset
from recsys_core.worked import result
from recsys_core.worked.export import Table


def show_link_for_students() -> None:
    """Draw a link to /join. It is HTML, because a link in Markdown would open another tab."""
    st.html('<p class="lab-join">Are you a student in a lecture? <a href="join">Type the room code</a></p>')


def show_question(caption: str, words: str = "", task: str = "") -> None:
    """Draw the lecturer's `caption` in bold, then their `words` from a lecture, and then the task. Any may be empty."""
    paragraphs = [f"**{text.safe(caption)}**" if caption else "", text.words(words), typeset.task(task, text.safe)]
    if any(paragraphs):
        st.container(key="room-question").markdown("\n\n".join(filter(None, paragraphs)))


def score_table(scores: Mapping[str, tuple[float | None, float]]) -> Table:
    """Return a table from each model's (MAE, NDCG). A model that predicts no ratings has None for its MAE."""
    maes = []
    ndcgs = []
    for mae, ndcg in scores.values():
        maes.append("" if mae is None else result(mae))
        ndcgs.append(result(ndcg))
    return {"Model": list(scores), "MAE (lower is better)": maes, "NDCG (higher is better)": ndcgs}
