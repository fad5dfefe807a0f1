"""What stands beneath the lesson: two folded appendices with the derivation and our repair."""

from functools import partial

import streamlit as st

from pages.kit import charts, live, prose
from pages.topics.xclimf import flaw_stage
from recsys_core.experiments.learning_to_rank import flaw

RATINGS = (5, 3)  # of the two films in the chart of the repair


def draw() -> None:
    live.show("appendices", _draw_folds)


def _draw_folds() -> None:
    st.subheader("Appendices", anchor=False)
    for name, draw_more in (("derivation", _draw_gradient), ("repair", _draw_repair)):
        title, body = prose.titled(f"appendix-{name}")
        fold = st.expander(title, key=f"appendix-{name}", on_change="rerun")
        if fold.open:
            with fold:
                st.markdown(body)
                draw_more()


def _draw_gradient() -> None:
    from recsys_core.experiments.learning_to_rank.derivation import gradient_lines  # sympy is slow to import

    for line in gradient_lines():
        st.latex(line, width="content")
    st.markdown(prose.section("chain-rule"))


def _draw_repair() -> None:
    traces = [
        flaw_stage.peaks("xCLiMF", partial(flaw.original, *RATINGS), style=0),
        flaw_stage.peaks("Our repair", partial(flaw.repaired, *RATINGS), style=1),
    ]
    charts.show(flaw_stage.chart_of_peaks("repair", traces))
