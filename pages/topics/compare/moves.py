"""The same models under other protocols."""

from collections.abc import Collection

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.trained_models import picture
from pages.kit.trained_models.experiment import Experiment, forget
from pages.topics.compare.page import Protocol
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.standing import Standing
from recsys_core.messages import Level
from recsys_core.metrics.base import Metric, Needs

APART = " ⚠ is not comparable there. A top list, however good, leaves most of those candidates without a score."


def with_candidates(experiment: Experiment, metric: Metric, own: Collection[str]) -> None:
    st.header("How the protocol moves every score", anchor=False)
    st.subheader("Other candidates", anchor=False)
    prose.show("candidates")
    if metric.needs is Needs.RATINGS:
        st.markdown(f"{metric.label} looks at the held-out ratings alone, so it does not move. NDCG does.")
        return
    if metric.key == "kendall_tau":
        st.markdown("Kendall's tau compares the held-out items with each other, so it does not move. NDCG does.")
        return
    standings = {label: experiment.board(kind).standings.get(metric.key) for kind, label in KINDS.items()}
    columns = {label: standing for label, standing in standings.items() if standing}
    _show("Each model under each choice of candidates", columns, metric.at(experiment.conventions.k), own)


def with_split(experiment: Experiment, state: Protocol, metric: Metric, own: Collection[str]) -> None:
    """It trains every model again, so it waits to be asked."""
    st.subheader("Another split", anchor=False)
    prose.show("splits")
    controls.row(Protocol, "beside")
    is_in_use = state.beside == state.split and not state.is_ready_made
    if state.beside == "none" or is_in_use:
        forget("beside")
        forget("split-beside")
        if is_in_use:
            st.info("That is the split in use. Choose another.")
        return
    with text.refusals():
        parts = state.changed(split=state.beside).make_split("beside")
        other = Experiment("beside", parts, experiment.conventions, state.is_shared)
        other.run()
        boards = {each.split.name: each.board(state.candidates, own) for each in (experiment, other)}
        if all(metric.key in board.standings for board in boards.values()):
            columns = {f"{name}, {len(b.users):,} users": b.standings[metric.key] for name, b in boards.items()}
            _show("Each model under the two splits", columns, metric.at(experiment.conventions.k), ())
        warnings = [note for note in boards[parts.name].grading_notes if note.level is Level.WARNING]
        text.notes(other.left_out + parts.notes + other.held.notes + warnings)


def _show(name: str, columns: dict[str, Standing], metric: str, own: Collection[str]) -> None:
    st.html(picture.moves(name, columns, own))
    is_apart = any(found.apart for found in columns.values())
    st.caption(f"{metric}, all on one scale. {picture.LEGEND}{APART * is_apart}")
