"""What the projector and the phones both show."""

from collections.abc import Sequence

import streamlit as st

from pages.kit import text
from recsys_core.practice import typeset
from recsys_core.worked import result


def question(caption: str, task: str) -> None:
    st.markdown(f"**{text.safe(caption)}**\n\n" * bool(caption) + typeset.task(task, text.safe))


def rivals(scores: dict[str, tuple[float | None, float]], name: str) -> None:
    errors: Sequence[str] = ["" if error is None else result(error) for error, _ in scores.values()]
    gains = [result(gain) for _, gain in scores.values()]
    text.table({"Model": list(scores), "MAE, lower is better": errors, "NDCG, higher is better": gains}, name, "whole")
