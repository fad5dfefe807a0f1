"""Every model under every metric."""

import streamlit as st

from pages.kit import prose, text
from pages.kit.trained_models import picture
from pages.kit.trained_models.experiment import Experiment
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.evaluation.standing import Standing
from recsys_core.messages import Level
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Metric, Needs


def show(experiment: Experiment, board: Scoreboard) -> None:
    is_final, models = not experiment.awaited, list(board.rows)
    if ndcg := board.standings.get("ndcg"):
        models.sort(key=list(ndcg.estimates).index)
    of_top, of_rest = {"Model": models}, {"Model": models}
    for key, standing in board.standings.items():
        metric = METRICS[key]
        columns = of_top if metric.cut and metric.needs is Needs.RANKS else of_rest
        columns[metric.at(board.conventions.k)] = [_cell(standing, model, metric, is_final) for model in models]
    for key, values in board.overall.items():
        of_top[METRICS[key].label] = [METRICS[key].show(values[model]) for model in models]

    st.header("Every metric", anchor=False)
    st.subheader(f"Metrics of each user's top {board.conventions.k}", anchor=False)
    text.table(of_top, "Every model under the metrics of the top k", "whole scoreboard")
    st.caption(prose.section("table"))
    st.subheader("Metrics of the whole ranking, and of predicted ratings", anchor=False)
    text.table(of_rest, "Every model under the other metrics", "whole scoreboard")
    remarks = (text.safe(note) for note in board.grading_notes if note.level is Level.INFO)
    st.caption(" ".join([prose.section("other-table"), *remarks]))
    if is_final:
        st.markdown(_lesson(board))
        protocol = experiment.split.record | {"candidates": board.candidates} | board.conventions.record
        with st.container(horizontal=True):
            text.download("Results", "results", board.summary, protocol)
            text.download("Scores of each user", "scores-per-user", board.by_user, protocol)


def _cell(standing: Standing, model: str, metric: Metric, is_final: bool) -> str:
    if model not in standing.estimates:
        return "only ranks" if metric.needs is Needs.RATINGS else "no value"
    estimate, mark = standing.estimates[model], picture.mark(standing, model) if is_final else ""
    return f"{standing.printed[model]} {mark}".strip() + f"\n{estimate.span}"


def _lesson(board: Scoreboard) -> str:
    errors, ranking = board.standings.get("rmse"), board.standings.get("ndcg")
    if not (errors and ranking and errors.best in ranking.ranked):
        return ""
    start = f"**{text.safe(errors.best)}** {'is in the draw for' if errors.leaders[1:] else 'has'} the best RMSE"
    if errors.best in ranking.leaders:
        return f"{start}, and {'is in the draw for' if ranking.leaders[1:] else 'also has'} the best NDCG."
    return f"{start}, but comes number {ranking.place(errors.best, ranking.ranked)} of {len(ranking.ranked)} on NDCG."
