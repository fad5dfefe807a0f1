"""The comparison of recommenders: its picture, its table, and the way down to one user's list."""

from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import address, controls, explorer, prose, text, visit
from pages.kit.real import picture
from pages.kit.real.experiment import ENTRANTS, Experiment
from pages.topics.compare import moves, own
from pages.topics.compare.page import TOPIC, Protocol
from recsys_core import InputError
from recsys_core.evaluation.intervals import Standing
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import Level
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Metric


def draw() -> None:
    """No fragment holds the wait, since a fragment's rerun would queue behind it instead of ending it."""
    st.html(f"<style>{TOPIC.read('style.css')}</style>")
    state, metric = visit.state(Protocol), METRICS[visit.state(Protocol).metric]
    with st.container(key="experiment"):
        top, side = st.container(gap="xsmall"), st.container(gap="xsmall")
    with side:
        names = "metric", "data", *state.split_fields, "candidates", "k", "threshold", "gain", "discount"
        controls.row(Protocol, *names, key="settings-protocol")
        address.write_and_warn()
    try:
        parts = state.parts()
    except InputError as problem:
        with top:
            text.error(problem)
        return

    headline, table = top.empty(), st.empty()
    with top:
        experiment = Experiment("compared", parts, state.rules(parts), state.is_shared)
    own.offer(parts, experiment.held, state.data == "sample")
    added, by_candidates, by_split, one_user = (st.container() for _ in range(4))
    _models()

    def show() -> Scoreboard:
        board = experiment.board(state.candidates)
        with headline.container(gap="xsmall"):
            _picture(experiment, board, metric, yours)
        if board.rows:
            _table(table, experiment, board)
        return board

    with added:
        yours, results = own.enter(experiment), st.empty()
    if yours:
        results.caption("Your results come when the other models are in.")
    experiment.run(show)
    board = show()
    with results.container(gap="xsmall"):
        own.report(parts, board, metric)
    if metric.key in board.standings:
        with by_candidates:
            moves.with_candidates(experiment, metric, yours)
        with one_user:
            _one_user(board, metric, f"{parts.name}-{parts.source}-{parts.seed}", yours)
        with by_split:
            moves.with_split(experiment, state, metric, yours)


def _picture(experiment: Experiment, board: Scoreboard, metric: Metric, yours: list[str]) -> None:
    name, standing = metric.at(board.rules.k), board.standings.get(metric.key)
    if experiment.awaited:
        sentence = (
            f"{len(ENTRANTS) - len(experiment.awaited)} of {len(ENTRANTS)} models are in. The verdict waits for all."
        )
    else:
        sentence = (
            standing.verdict(name) if standing else f"{name} is undefined for every user here. Choose another metric."
        )
    st.html(picture.headline(sentence) + picture.standing(standing, name, yours, experiment.awaited))
    lower = f" Only the models that predict ratings have an {name}." * metric.lower_is_better
    text.caption(
        f"{board.protocol(experiment.parts)} {experiment.parts.explained} Gaps are taken before rounding.{lower}"
    )
    warnings = [note for note in board.grading_notes if note.level is Level.WARNING]
    on_models = [note for model in board.rows if model not in yours for note in board.notes_on(model)]
    text.notes(experiment.left_out + experiment.parts.notes + experiment.held.notes + warnings + on_models)


def _table(place: DeltaGenerator, experiment: Experiment, board: Scoreboard) -> None:
    is_final, models = not experiment.awaited, list(board.rows)
    if ndcg := board.standings.get("ndcg"):
        models.sort(key=list(ndcg.estimates).index)
    columns = {"Model": models}
    for key, standing in board.standings.items():
        columns[METRICS[key].at(board.rules.k)] = [_cell(standing, model, is_final) for model in models]
    for key, values in board.overall.items():
        columns[METRICS[key].label] = [METRICS[key].show(values[model]) for model in models]
    with place.container():
        st.header("Every metric", anchor=False)
        text.table(columns, "Every model under every metric", "whole scoreboard")
        remarks = (text.safe(note) for note in board.grading_notes if note.level is Level.INFO)
        st.caption(" ".join([prose.section("table"), *remarks]))
        if is_final:
            st.markdown(_lesson(board))
            protocol = experiment.parts.record | {"candidates": board.candidates} | board.rules.record
            with st.container(horizontal=True):
                text.download("Results", "results", board.summary, protocol)
                text.download("Scores of each user", "scores-per-user", board.by_user, protocol)


def _cell(standing: Standing, model: str, is_final: bool) -> str:
    if model not in standing.estimates:
        return "only ranks"
    estimate, mark = standing.estimates[model], picture.mark(standing, model) if is_final else ""
    return f"{estimate.mean:.3f} {mark}".strip() + f"\n{estimate.span}"


def _lesson(board: Scoreboard) -> str:
    errors, ranking = board.standings.get("rmse"), board.standings.get("ndcg")
    if not (errors and ranking and errors.best in ranking.ranked):
        return ""
    start = f"**{text.safe(errors.best)}** {'is in the draw for' if errors.leaders[1:] else 'has'} the best RMSE"
    if errors.best in ranking.leaders:
        return f"{start}, and {'is in the draw for' if ranking.leaders[1:] else 'also has'} the best NDCG."
    return f"{start}, but comes number {ranking.place(errors.best, ranking.ranked)} of {len(ranking.ranked)} on NDCG."


@st.fragment
def _one_user(board: Scoreboard, metric: Metric, key: str, yours: list[str]) -> None:
    st.header("One user, worked out", anchor=False)
    models = list(board.standings[metric.key].estimates)
    wanted = visit.memory(list, "worked-model")  # outlasts a change in who is listed, or in their order
    chosen = next(model for model in (*wanted, *reversed(yours), *models) if model in models)
    model = st.selectbox("Model", models, models.index(chosen), key=f"compared-model-{hash(tuple(models))}", width=300)
    if model != chosen:
        wanted[:] = [model]
    values = board.rows[model].scores[metric.key].per_user
    explorer.explore(metric, board.users, values, lambda user: board.listing(metric, model, user), key)


@st.fragment
def _models() -> None:
    st.header("The recommenders", anchor=False)
    prose.show("models")
    if not visit.current().presenting:
        about = {"Model": [each.name for each in ENTRANTS], "Its score for an item": [each.about for each in ENTRANTS]}
        text.table(about, "The recommenders")
    by_name = {each.name: each for each in ENTRANTS}
    if name := st.selectbox(
        "Read the code of", by_name, None, placeholder="Choose a model", filter_mode=None, width=300
    ):
        st.code(Path(by_name[name].file).read_text(encoding="utf-8"), "python")
