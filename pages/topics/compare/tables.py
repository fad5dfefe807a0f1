"""The folded section "All the metrics" of the page Compare: tables with a row for each model.

The numbers come from a Scoreboard. For each metric it has a Standing, which holds every model's mean and interval.
"""

import streamlit as st

from pages.kit import prose, text
from pages.kit.jobs import downloads
from pages.kit.trained_models import picture
from pages.kit.trained_models.experiment import Experiment
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.evaluation.standing import Standing
from recsys_core.messages import Level
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Metric, Needs

TableColumns = dict[str, list[str]]  # the cells of each column, by its heading


def show(experiment: Experiment, board: Scoreboard) -> None:
    """Draw the tables. The winners' marks, the conclusion and the downloads wait until every model has finished.

    A metric on which the data are too few to tell the models apart gets no column, and a table with none is left out.
    """
    is_final = not experiment.awaited
    top_k_columns, other_columns = _columns(board, is_final)

    if board.short_of_data and is_final:
        st.markdown(
            f"The test set is too small to show which model is better on {board.metric_names(board.short_of_data)}. "
            "Those results are only in the downloads. To see the cause, choose such a metric in the menu Metric."
        )
    if top_k_columns:
        st.subheader(f"Metrics of each user's top {board.conventions.k}", anchor=False)
        text.table(top_k_columns, "Every model under the metrics of the top k", "whole scoreboard")
        st.caption(prose.section("table"))

    remarks = [text.safe(note) for note in board.grading_notes if note.level is Level.INFO]
    if other_columns:
        st.subheader("Metrics of the whole ranking, and of predicted ratings", anchor=False)
        text.table(other_columns, "Every model under the other metrics", "whole scoreboard")
        remarks.insert(0, prose.section("other-table"))
    if top_k_columns or other_columns:
        st.caption(" ".join(remarks))
    if top_k_columns and board.overall:
        st.subheader("Metrics beyond accuracy", anchor=False)
        columns = _overall_columns(board, top_k_columns["Model"])
        text.table(columns, "Every model under the metrics beyond accuracy", "overall")
        st.caption(prose.section("overall-table"))

    if is_final:
        st.markdown(rmse_against_ndcg(board))
        protocol = experiment.split.record | {"candidates": board.candidates} | board.conventions.record
        with st.container(horizontal=True):
            text.download("Results", "results", board.summary, protocol)
            shape = (len(board.rows) * len(board.users), len(METRICS))
            downloads.table("Scores of each user", "scores-per-user", board.by_user, protocol, shape)


def _columns(board: Scoreboard, is_final: bool) -> tuple[TableColumns, TableColumns]:
    """Return the table of the metrics that judge each user's top k items, and the table of the other metrics.

    A table is empty if it has no measure of accuracy to show.
    """
    standings = _standings_to_show(board)
    models = list(board.rows)
    if ndcg := standings.get("ndcg"):
        best_first = list(ndcg.estimates)
        models.sort(key=best_first.index)

    top_k_columns: TableColumns = {}
    other_columns: TableColumns = {}
    for key, standing in standings.items():
        metric = METRICS[key]
        heading = metric.at(board.conventions.k)
        cells = [_cell(standing, model, metric, is_final) for model in models]
        judges_top_k = metric.stops_at_k and metric.needs is Needs.RANKS
        columns = top_k_columns if judges_top_k else other_columns
        columns.setdefault("Model", models)
        columns[heading] = cells
    return top_k_columns, other_columns


def _overall_columns(board: Scoreboard, models: list[str]) -> TableColumns:
    """Return the table of the metrics that judge all the lists together, such as coverage."""
    columns = {"Model": models}
    for key, by_model in board.overall.items():
        metric = METRICS[key]
        columns[metric.label] = [metric.show(by_model[model]) for model in models]
    return columns


def _standings_to_show(board: Scoreboard) -> dict[str, Standing]:
    """Return the standings for which the data are enough, by the metric's key."""
    return {key: standing for key, standing in board.standings.items() if key not in board.short_of_data}


def _cell(standing: Standing, model: str, metric: Metric, is_final: bool) -> str:
    """Return a model's mean and any mark such as ★, with its interval on a second line."""
    if model not in standing.estimates:
        return "only ranks" if metric.needs is Needs.RATINGS else "no value"
    mark = picture.mark(standing, model) if is_final else ""
    first_line = f"{standing.printed[model]} {mark}".strip()
    return f"{first_line}\n{standing.printed_interval(model)}"


def rmse_against_ndcg(board: Scoreboard) -> str:
    """Return a sentence on how well the model with the best RMSE ranks items, or "" if that is not known.

    A standing's `leaders` are the best model and any that are not significantly worse. With several, none wins.
    """
    standings = _standings_to_show(board)
    rmse = standings.get("rmse")
    ndcg = standings.get("ndcg")
    if not rmse or not ndcg:
        return ""
    model = rmse.best
    if model not in ndcg.ranked:
        return ""

    first = f"**{text.safe(model)}** has the best RMSE"
    if len(rmse.leaders) > 1:
        first += ", although it is not the clear winner"
    if model not in ndcg.leaders:
        place = f"{ndcg.place(model, ndcg.ranked)} of {len(ndcg.ranked)}"
        return f"{first}. But on NDCG, it is in place {place}. The best predictions do not always make the best lists."
    if len(ndcg.leaders) > 1:
        return f"{first}. On NDCG there is no clear winner, and this model is among the best."
    return f"{first}. It also wins on NDCG."
