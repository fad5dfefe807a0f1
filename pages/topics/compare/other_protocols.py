"""The section "How the design of the experiment changes the results" of the page Compare.

It scores the same models again with other candidates (the items that a model has to rank), and on another split.
A Standing holds every model's result under one metric. Each picture here has a column for each Standing.
"""

from collections.abc import Collection

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.trained_models import picture
from pages.kit.trained_models.experiment import Experiment, forget
from pages.topics.compare.page import CompareSettings
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import Level
from recsys_core.metrics.base import Metric, Needs

SECOND_SLOT = "beside"  # the name under which the visit holds the second split and its results
TRY_NDCG = "Choose NDCG in the menu Metric to see their effect."
NOT_COMPARABLE = (
    "⚠ marks a model that cannot be compared fairly in that column. "
    "For example, even a good top list gives no score to most of the sampled candidates."
)


def show_other_candidates(experiment: Experiment, metric: Metric, own_names: Collection[str]) -> None:
    """Draw each model's score under each choice of candidates. `own_names` are those of the visitor's own files."""
    st.header("How the design of the experiment changes the results", anchor=False)
    st.subheader("Other candidates", anchor=False)
    prose.show("candidates")
    if metric.needs is Needs.RATINGS:
        st.markdown(f"{metric.label} uses only the test ratings, so the candidates do not change it. {TRY_NDCG}")
        return
    if metric.key == "kendall_tau":
        st.markdown(f"Kendall's tau compares only the test items, so the candidates do not change it. {TRY_NDCG}")
        return
    boards = {label: experiment.board(candidates) for candidates, label in KINDS.items()}
    _show_picture("Each model under each choice of candidates", boards, metric, own_names)


def show_other_split(
    experiment: Experiment, settings: CompareSettings, metric: Metric, own_names: Collection[str]
) -> None:
    """Draw a menu of splits, and the scores on the chosen one. Training is slow, so none is chosen at first.

    `settings.beside` is that choice: the split to show beside the one in use.
    """
    st.subheader("Another split", anchor=False)
    prose.show("splits")
    controls.row(CompareSettings, "beside")
    is_same_split = settings.beside == settings.split and not settings.uses_uploaded_split
    if settings.beside == "none" or is_same_split:
        # Free the second experiment's results, and then the second split itself.
        forget(SECOND_SLOT)
        forget(f"split-{SECOND_SLOT}")
        if is_same_split:
            st.info("The results above already use this split. Choose a different split.")
        return
    with text.refusals():
        _compare_splits(experiment, settings, metric, own_names)


def _compare_splits(first: Experiment, settings: CompareSettings, metric: Metric, own_names: Collection[str]) -> None:
    """Train every model on the second split, and draw both results. The visitor's own files suit only the first."""
    second_split = settings.changed(split=settings.beside).make_split(SECOND_SLOT)
    second = Experiment(SECOND_SLOT, second_split, first.conventions, settings.is_shared)
    second.run()
    first_board = first.board(settings.candidates, without=own_names)
    second_board = second.board(settings.candidates, without=own_names)

    if metric.key in first_board.standings and metric.key in second_board.standings:
        boards = {}
        for split, board in ((first.split, first_board), (second_split, second_board)):
            boards[f"{split.name}, {len(board.users):,} users"] = board
        _show_picture("Each model under the two splits", boards, metric, own_names=())
    warnings = [note for note in second_board.grading_notes if note.level is Level.WARNING]
    text.notes(second.left_out + second_split.notes + second.held.notes + warnings)


def _show_picture(title: str, boards: dict[str, Scoreboard], metric: Metric, own_names: Collection[str]) -> None:
    """Draw the models' scores, with a column for each protocol, and a caption. `boards` go by their column's heading.

    A protocol whose data are too few to tell the models apart gets a sentence in place of its column.
    """
    columns = {}
    headings_by_shortage: dict[str, list[str]] = {}  # so that protocols with the same cause share a sentence
    for heading, board in boards.items():
        if shortage := board.shortage(metric.key):
            headings_by_shortage.setdefault(f"{shortage.finding} {shortage.cause}", []).append(heading)
        elif metric.key in board.standings:
            columns[heading] = board.standings[metric.key]
            metric_name = metric.at(board.conventions.k)

    if columns:
        st.html(picture.moves(title, columns, own_names))
        caption = f"The bars show {metric_name}, and all of them use the same scale. {picture.LEGEND}"
        if any(standing.apart for standing in columns.values()):  # `apart` has the models marked with ⚠
            caption += f" {NOT_COMPARABLE}"
        st.caption(caption)
    for sentences, headings in headings_by_shortage.items():
        st.markdown(f"**{text.safe('; '.join(headings))}.** {text.safe(sentences)}")
